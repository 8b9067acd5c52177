//! Whether the suite said of a case what it should have.

use std::collections::BTreeSet;

use super::cases::Case;
use crate::evidence::{Exit, Report, RequirementStatus, ScenarioStatus, counted, some_of};
use crate::scenario::Level;

/// Requirements that one line names.
const NAMES: usize = 4;

/// What came of one case.
#[derive(Debug)]
pub enum Verdict {
    /// A defect failed its own requirement, and dragged these others in.
    Caught(Vec<String>),
    /// A variant passed, with warnings about these requirements and so many scenarios skipped.
    Passed(BTreeSet<String>, usize),
    /// A defect did not fail its own requirement.
    Missed(String),
    /// The suite found fault where there is none.
    Unfair(String),
    /// It shows only under `--slow`.
    Skipped,
}

impl Verdict {
    pub fn of(case: &Case, report: &Report) -> Self {
        match case.breaks {
            Some(requirement) => Self::of_defect(requirement, report),
            None => Self::of_variant(case, report),
        }
    }

    fn of_defect(requirement: &str, report: &Report) -> Self {
        let (own, others): (Vec<_>, Vec<_>) = broken(report).partition(|id| id == requirement);
        let is_should = report.requirement(requirement).is_some_and(|it| it.requirement.level == Level::Should);
        if own.is_empty() && others.is_empty() {
            Self::Missed(report.outcome().reasons.join("; "))
        } else if own.is_empty() {
            Self::Missed(format!("blamed on {}", some_of(others, NAMES)))
        } else if is_should && report.exit() != Exit::Held {
            Self::Unfair(format!("a should failed the run: {}", report.outcome().reasons.join("; ")))
        } else {
            Self::Caught(others)
        }
    }

    fn of_variant(case: &Case, report: &Report) -> Self {
        let accused: Vec<String> = broken(report).filter(|id| !case.bends.contains(&id.as_str())).collect();
        if report.exit() != Exit::Held {
            return Self::Unfair(report.outcome().reasons.join("; "));
        } else if !accused.is_empty() {
            return Self::Unfair(format!("warned about {}", some_of(accused, NAMES)));
        }
        let findings = report.scenarios.iter().flat_map(|scenario| &scenario.findings);
        let skipped = report.scenarios.iter().filter(|scenario| scenario.status == ScenarioStatus::Skipped);
        Self::Passed(findings.map(|finding| finding.requirement.clone()).collect(), skipped.count())
    }

    /// Whether the suite was wrong.
    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Missed(_) | Self::Unfair(_))
    }

    /// Its word in the matrix.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Caught(_) => "caught",
            Self::Passed(..) => "passed",
            Self::Missed(_) => "MISSED",
            Self::Unfair(_) => "UNFAIR",
            Self::Skipped => "skipped",
        }
    }

    /// What else there is to say of it.
    pub fn remark(&self) -> String {
        match self {
            Self::Caught(others) if others.is_empty() => String::new(),
            Self::Caught(others) => format!("+{}: {}", others.len(), some_of(others, NAMES)),
            Self::Passed(warned, skipped) => {
                let warned = (!warned.is_empty()).then(|| format!("warns of {}", some_of(warned, NAMES)));
                let skipped = (*skipped > 0).then(|| format!("{} skipped", counted(*skipped, "scenario")));
                warned.into_iter().chain(skipped).collect::<Vec<_>>().join("; ")
            }
            Self::Missed(why) | Self::Unfair(why) => why.clone(),
            Self::Skipped => "it shows only under --slow".into(),
        }
    }
}

fn broken(report: &Report) -> impl Iterator<Item = String> {
    let failed = report.requirements.iter().filter(|result| result.status == RequirementStatus::Failed);
    failed.map(|result| result.requirement.id.clone())
}
