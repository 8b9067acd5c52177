//! How a run ends, and why.

use super::{
    Finding, KnownFailure, Profile, Report, RequirementResult, RequirementStatus, ScenarioResult, ScenarioStatus,
    counted, some_of,
};

/// IDs that one reason names.
const NAMES: usize = 8;

/// The exit code of a command that judges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// Every must that was tested holds.
    Held = 0,
    /// Something is broken.
    Broken = 1,
    /// Bad usage, or a bad file.
    Usage = 2,
    /// Nothing is broken, but the run could not judge.
    Unjudged = 3,
}

impl From<Exit> for std::process::ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// The verdict on a whole run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    /// Its exit code.
    pub exit: Exit,
    /// Why, the weightiest reason first.
    pub reasons: Vec<String>,
}

impl Report {
    /// The run's exit code.
    pub fn exit(&self) -> Exit {
        self.outcome().exit
    }

    /// How the run ends, and why.
    pub fn outcome(&self) -> Outcome {
        let (breakage, doubts) = (self.breakage(), self.doubts());
        match (breakage.is_empty(), doubts.is_empty()) {
            (false, _) => Outcome { exit: Exit::Broken, reasons: [breakage, doubts].concat() },
            (true, false) => Outcome { exit: Exit::Unjudged, reasons: doubts },
            (true, true) => Outcome { exit: Exit::Held, reasons: vec![self.success()] },
        }
    }

    /// The musts of that profile that no scenario judged.
    pub fn untested(&self, profile: Profile) -> impl Iterator<Item = &RequirementResult> {
        self.requirements
            .iter()
            .filter(move |result| profile.demands(&result.requirement) && result.status == RequirementStatus::Untested)
    }

    /// The known failures that this run shows to be gone.
    pub fn fixed(&self) -> impl Iterator<Item = &KnownFailure> {
        self.gate.known_failures.iter().filter(|known| self.is_fixed(known))
    }

    /// Whether a known failure is what blocked that scenario.
    pub fn is_excused(&self, scenario: &ScenarioResult) -> bool {
        let known = |finding: &Finding| finding.known && scenario.blocked_by.as_ref() == Some(&finding.requirement);
        scenario.findings.iter().any(known)
    }

    fn breakage(&self) -> Vec<String> {
        let findings = self.scenarios.iter().flat_map(|scenario| &scenario.findings);
        let mut broken: Vec<_> = findings.filter(|it| self.fails(it)).map(|it| it.requirement.as_str()).collect();
        broken.sort_unstable();
        broken.dedup();
        let changed = self.ids(|scenario| scenario.snapshot.as_ref().is_some_and(|snapshot| snapshot.fails));
        let fixed: Vec<_> = self.fixed().map(|known| format!("`{known}`")).collect();
        let newly = if self.gate.known_failures.is_empty() { "" } else { " newly" };
        let reasons = [
            reason(&broken, "requirement", &format!("{newly} broken")),
            reason(&changed, "snapshot", " changed"),
            reason(&fixed, "known failure", " now passing, to be taken off the list"),
        ];
        reasons.into_iter().flatten().collect()
    }

    fn doubts(&self) -> Vec<String> {
        use ScenarioStatus::{Blocked, Failed, Passed, Warned};
        if let Some(cause) = &self.aborted {
            return vec![cause.clone()];
        }
        let blocked = self.ids(|scenario| scenario.status == Blocked && !self.is_excused(scenario));
        let mut doubts = Vec::from_iter(reason(&blocked, "scenario", " blocked"));
        if blocked.is_empty() && self.ids(|scenario| matches!(scenario.status, Passed | Warned | Failed)).is_empty() {
            doubts.push("no scenario ran to a verdict".to_owned());
        }
        // A shard holds only some of each requirement's scenarios, so its profiles are checked when it is merged.
        for profile in self.gate.require.iter().filter(|_| self.gate.shard.is_none()) {
            if !self.requirements.iter().any(|result| profile.demands(&result.requirement)) {
                doubts.push(format!("the profile {profile} is required, but this run judges no {}", profile.subject()));
            }
            let untested = self.untested(*profile).filter(|result| !self.is_hidden_by_known_failure(result));
            let untested: Vec<_> = untested.map(|result| &result.requirement.id).collect();
            doubts.extend(reason(&untested, "must", &format!(" of {profile} untested")));
        }
        doubts
    }

    fn success(&self) -> String {
        let level = if self.strict { "requirement" } else { "must" };
        let any_known = self.scenarios.iter().flat_map(|scenario| &scenario.findings).any(|finding| finding.known);
        let exception = if any_known { ", apart from the known failures" } else { "" };
        let part = self.gate.shard.as_ref().map(|shard| format!(" in shard {}/{}", shard.index, shard.count));
        format!("every {level} that was tested{} holds{exception}", part.unwrap_or_default())
    }

    fn ids(&self, wanted: impl Fn(&ScenarioResult) -> bool) -> Vec<&str> {
        self.scenarios.iter().filter(|scenario| wanted(scenario)).map(|scenario| scenario.id.as_str()).collect()
    }

    fn is_hidden_by_known_failure(&self, result: &RequirementResult) -> bool {
        let mut own = result.scenarios.iter().filter_map(|id| self.scenario(id));
        own.any(|scenario| scenario.findings.iter().any(|finding| finding.known))
    }

    /// Not failing is not enough: every place where it could have failed must have been reached.
    fn is_fixed(&self, known: &KnownFailure) -> bool {
        let shows = |scenario: &ScenarioResult| {
            let mut findings = scenario.findings.iter();
            findings.any(|finding| finding.is_broken() && known.covers(&finding.requirement, &scenario.id))
        };
        if known.flaky || self.aborted.is_some() || self.scenarios.iter().any(shows) {
            return false;
        }
        let reached = |scenario: &ScenarioResult| {
            let whole = !matches!(scenario.status, ScenarioStatus::Skipped | ScenarioStatus::Blocked)
                && scenario.judged.len() == scenario.proves.len();
            whole || scenario.judged.contains(&known.requirement)
        };
        let Some(result) = self.requirement(&known.requirement) else { return false };
        match &known.scenario {
            Some(only) => self.scenario(only).is_some_and(reached),
            None => {
                let settled =
                    |scenario: &ScenarioResult| reached(scenario) || scenario.status == ScenarioStatus::Skipped;
                self.gate.shard.is_none()
                    && result.status != RequirementStatus::Untested
                    && result.scenarios.iter().all(|id| self.scenario(id).is_some_and(settled))
            }
        }
    }
}

/// Such as `2 scenarios blocked: a, b`, if there are any.
fn reason(names: &[impl AsRef<str>], noun: &str, state: &str) -> Option<String> {
    (!names.is_empty()).then(|| format!("{}{state}: {}", counted(names.len(), noun), some_of(names, NAMES)))
}
