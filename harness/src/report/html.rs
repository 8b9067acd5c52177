//! One HTML page that loads nothing: the verdict, the findings, and the matrix of requirements.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::outline::{self, Group, Reason, Weight};
use crate::evidence::{Outcome, Report, RequirementResult, RequirementStatus, ScenarioStatus, printable};

const STYLE: &str = include_str!("page/report.css");
const SCRIPT: &str = include_str!("page/report.js");

/// Scenarios shown in full for one requirement, and findings for each. The JSON report has them all.
const CASES: usize = 25;
const FINDINGS: usize = 5;

/// What a page says above the result, in place of the run's verdict.
pub struct Banner {
    pub title: String,
    pub facts: Vec<(&'static str, String)>,
    pub caveat: &'static str,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report,
    banner: Option<&'a Banner>,
    outcome: Outcome,
    groups: Vec<Group<'a>>,
    blocked: Vec<Reason<'a>>,
}

/// The report as a page.
pub fn html(report: &Report, banner: Option<&Banner>) -> Result<String, String> {
    let (groups, blocked) = (outline::groups(report), outline::reasons(report, ScenarioStatus::Blocked));
    let page = Page { report, banner, outcome: report.outcome(), groups, blocked };
    page.render().map(|page| printable(&page)).map_err(|error| error.to_string())
}

impl Page<'_> {
    fn code(&self) -> u8 {
        self.outcome.exit as u8
    }

    /// The requirements, by the first part of their IDs.
    fn topics(&self) -> Vec<&[RequirementResult]> {
        fn topic(result: &RequirementResult) -> &str {
            result.requirement.id.split('.').next().unwrap_or_default()
        }
        self.report.requirements.chunk_by(|a, b| topic(a) == topic(b)).collect()
    }

    /// What one scenario says of one requirement: a cell of the matrix.
    fn cell(&self, result: &RequirementResult, scenario: &str) -> RequirementStatus {
        let id = &result.requirement.id;
        let Some(scenario) = self.report.scenario(scenario) else { return RequirementStatus::Untested };
        let mut findings = scenario.findings.iter().filter(|finding| finding.requirement == *id);
        if findings.clone().any(|finding| finding.breaks()) {
            RequirementStatus::Failed
        } else if scenario.judged.contains(id) && !findings.any(|finding| finding.dismissed) {
            RequirementStatus::Passed
        } else {
            RequirementStatus::Untested
        }
    }

    /// The first group of findings against that requirement.
    fn group_of(&self, result: &RequirementResult) -> Option<usize> {
        self.groups.iter().position(|group| group.id == result.requirement.id)
    }
}

/// The page's policy lets only its own script run.
fn script_hash() -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(SCRIPT)))
}

/// The pieces of a text, each with whether it stood between backticks.
fn spans(text: &str) -> impl Iterator<Item = (bool, &str)> {
    [false, true].into_iter().cycle().zip(text.split('`'))
}

fn tone(weight: Weight) -> &'static str {
    match weight {
        Weight::Fails => "failed",
        Weight::Warns => "warned",
        Weight::Known => "skipped",
    }
}
