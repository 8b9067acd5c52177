//! From findings to verdicts: on each scenario and on each requirement.

use std::collections::{HashMap, HashSet};

use super::{Finding, Report, RequirementStatus, ScenarioResult, ScenarioStatus};
use crate::scenario::Level;

impl Report {
    /// Sets every verdict from the findings. It can be called again after scenarios are added.
    pub fn conclude(&mut self) {
        self.scenarios.sort_by(|a, b| a.id.cmp(&b.id));
        self.dismiss_shadowed();
        self.mark_known();
        let failing: HashSet<&str> = self
            .requirements
            .iter()
            .filter(|result| self.strict || result.requirement.level == Level::Must)
            .map(|result| result.requirement.id.as_str())
            .collect();
        for scenario in &mut self.scenarios {
            scenario.status =
                status_of(scenario, |finding| finding.breaks() && failing.contains(&*finding.requirement));
        }
        self.conclude_requirements();
    }

    /// A requirement that fails its own scenarios explains the other failures of the steps where it shows.
    fn dismiss_shadowed(&mut self) {
        let causes: HashSet<String> = self
            .scenarios
            .iter()
            .flat_map(|scenario| scenario.findings.iter().map(move |finding| (scenario, finding)))
            .filter(|(_, finding)| finding.shadowed_by.is_none() && finding.breaks())
            .filter(|(scenario, finding)| scenario.proves.contains(&finding.requirement))
            .map(|(_, finding)| finding.requirement.clone())
            .collect();
        for finding in self.scenarios.iter_mut().flat_map(|scenario| &mut scenario.findings) {
            finding.dismissed = finding.shadowed_by.as_ref().is_some_and(|cause| causes.contains(cause));
        }
    }

    /// A shard or a filter may leave out the scenarios that would dismiss a finding. The list of known failures
    /// then stands in for them.
    fn mark_known(&mut self) {
        let left_out: HashSet<String> = self
            .requirements
            .iter()
            .filter(|result| result.scenarios.iter().any(|id| self.scenario(id).is_none()))
            .map(|result| result.requirement.id.clone())
            .collect();
        for scenario in &mut self.scenarios {
            let listed = |id: &str| self.gate.known_failures.iter().any(|known| known.covers(id, &scenario.id));
            for finding in &mut scenario.findings {
                let cause = finding.shadowed_by.as_deref().filter(|id| finding.dismissed || left_out.contains(*id));
                finding.known = finding.is_broken() && (listed(&finding.requirement) || cause.is_some_and(listed));
            }
        }
    }

    fn conclude_requirements(&mut self) {
        let mut broken = HashSet::new();
        let mut held: HashMap<&str, HashSet<&str>> = HashMap::new();
        for scenario in &self.scenarios {
            let findings = || scenario.findings.iter();
            broken.extend(findings().filter(|finding| finding.breaks()).map(|finding| finding.requirement.as_str()));
            for requirement in &scenario.judged {
                if !findings().any(|finding| finding.dismissed && finding.requirement == *requirement) {
                    held.entry(requirement).or_default().insert(&scenario.id);
                }
            }
        }
        for result in &mut self.requirements {
            let id = result.requirement.id.as_str();
            result.status = match held.get(id) {
                _ if broken.contains(id) => RequirementStatus::Failed,
                None => RequirementStatus::Untested,
                Some(held) if result.scenarios.iter().all(|id| held.contains(id.as_str())) => RequirementStatus::Passed,
                Some(_) => RequirementStatus::Partial,
            };
        }
    }

    /// Whether that finding fails the run.
    pub fn fails(&self, finding: &Finding) -> bool {
        let should = self.requirement(&finding.requirement).is_some_and(|it| it.requirement.level == Level::Should);
        finding.breaks() && !finding.known && (self.strict || !should)
    }
}

/// The runner says whether a scenario was skipped or blocked. The rest follows from what it found.
fn status_of(scenario: &ScenarioResult, fails: impl Fn(&Finding) -> bool) -> ScenarioStatus {
    let failed = scenario.findings.iter().any(fails) || scenario.snapshot.as_ref().is_some_and(|diff| diff.fails);
    match scenario.status {
        ScenarioStatus::Blocked => ScenarioStatus::Blocked,
        _ if failed => ScenarioStatus::Failed,
        ScenarioStatus::Skipped => ScenarioStatus::Skipped,
        _ if scenario.findings.is_empty() => ScenarioStatus::Passed,
        _ => ScenarioStatus::Warned,
    }
}
