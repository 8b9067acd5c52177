//! What a reader should see of a result, and in what order. Each format only lays this out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::evidence::{Exit, Finding, Report, RequirementStatus, ScenarioResult, ScenarioStatus};
use crate::scenario::Requirement;

/// What a finding does to the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It fails the run.
    Fails,
    /// It is only a warning.
    Warns,
    /// It is on the list of known failures.
    Known,
}

/// The findings of one weight against one requirement.
pub struct Group<'a> {
    pub id: &'a str,
    pub requirement: Option<&'a Requirement>,
    pub weight: Weight,
    /// Its scenarios, the one that shows it most simply first.
    pub cases: Vec<Case<'a>>,
}

/// One scenario's findings in a group.
pub struct Case<'a> {
    pub scenario: &'a ScenarioResult,
    pub findings: Vec<&'a Finding>,
    /// Whether nothing had gone wrong in the scenario before.
    first: bool,
}

/// Scenarios that gave no verdict, for one reason.
pub struct Reason<'a> {
    pub text: &'a str,
    pub scenarios: Vec<&'a str>,
}

impl Weight {
    /// The weight of a finding in that report.
    pub fn of(report: &Report, finding: &Finding) -> Self {
        match (report.fails(finding), finding.known) {
            (true, _) => Self::Fails,
            (false, true) => Self::Known,
            (false, false) => Self::Warns,
        }
    }

    /// Its word in a heading.
    pub fn label(self) -> &'static str {
        match self {
            Self::Fails => "FAIL",
            Self::Warns => "WARN",
            Self::Known => "KNOWN",
        }
    }
}

impl Group<'_> {
    /// The requirement's ID and level.
    pub fn heading(&self) -> String {
        self.requirement.map_or_else(|| self.id.to_owned(), |rule| format!("{} ({})", self.id, rule.level))
    }

    /// A cause breaks its own scenarios before anything else does, and is the first thing wrong in many.
    fn likelihood(&self) -> (bool, usize) {
        let firsts = || self.cases.iter().filter(|case| case.first);
        (firsts().any(|case| case.proves(self.id)), firsts().count())
    }
}

impl Case<'_> {
    fn proves(&self, requirement: &str) -> bool {
        self.scenario.proves.iter().any(|id| id == requirement)
    }
}

/// The findings that count, by requirement: failures before warnings, and the likely root cause first.
pub fn groups(report: &Report) -> Vec<Group<'_>> {
    let mut cases: BTreeMap<(Weight, &str), Vec<Case<'_>>> = BTreeMap::new();
    for scenario in &report.scenarios {
        let mut clean = true;
        for finding in scenario.findings.iter().filter(|finding| !finding.dismissed) {
            let weight = Weight::of(report, finding);
            let cases = cases.entry((weight, &finding.requirement)).or_default();
            match cases.last_mut().filter(|case| case.scenario.id == scenario.id) {
                Some(case) => case.findings.push(finding),
                None => cases.push(Case { scenario, findings: vec![finding], first: clean }),
            }
            clean &= weight != Weight::Fails;
        }
    }
    let mut groups: Vec<Group<'_>> = cases
        .into_iter()
        .map(|((weight, id), mut cases)| {
            cases.sort_by_key(|case| (!case.proves(id), !case.first, case.scenario.requests));
            Group { id, requirement: report.requirement(id).map(|result| &result.requirement), weight, cases }
        })
        .collect();
    groups.sort_by_key(|group| (group.weight, Reverse(group.likelihood())));
    groups
}

/// Why scenarios were skipped, or blocked by something other than a finding; the commonest reason first.
pub fn reasons(report: &Report, status: ScenarioStatus) -> Vec<Reason<'_>> {
    let mut by_text: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for scenario in report.scenarios.iter().filter(|scenario| scenario.status == status) {
        if !report.is_excused(scenario) && !scenario.findings.iter().any(|finding| report.fails(finding)) {
            by_text.entry(scenario.reason.as_deref().unwrap_or("no reason given")).or_default().push(&scenario.id);
        }
    }
    let mut reasons: Vec<_> = by_text.into_iter().map(|(text, scenarios)| Reason { text, scenarios }).collect();
    reasons.sort_by_key(|reason| Reverse(reason.scenarios.len()));
    reasons
}

/// The scenarios whose transcripts differ from the user's snapshots (`fails`) or the built-in ones, with the diffs.
pub fn diffs(report: &Report, fails: bool) -> Vec<(&str, &str)> {
    let scenarios = report.scenarios.iter();
    scenarios
        .filter_map(|scenario| Some((&scenario.id, scenario.snapshot.as_ref()?)))
        .filter(|(_, snapshot)| snapshot.fails == fails)
        .map(|(id, snapshot)| (id.as_str(), snapshot.diff.as_str()))
        .collect()
}

/// Where a finding showed, in words.
pub fn place(finding: &Finding) -> Option<String> {
    let location = finding.location.as_ref()?;
    let step = if location.step == 0 { "in its fixture".to_owned() } else { format!("step {}", location.step) };
    Some(format!("{step}, {}:{}", location.file, location.line))
}

/// What the IDs in a finding are, if the scenario has names for any.
pub fn legend(finding: &Finding) -> Option<String> {
    let mut names: Vec<_> = finding.names.iter().map(|(id, name)| format!("{name} = {id}")).collect();
    names.sort();
    (!names.is_empty()).then(|| format!("where {}", names.join("; ")))
}

/// Such as `140 passed, 2 failed`.
pub fn scenario_tally(report: &Report) -> String {
    use ScenarioStatus::{Blocked, Failed, Passed, Skipped, Warned};
    tally([Passed, Warned, Failed, Blocked, Skipped], report.scenarios.iter().map(|scenario| scenario.status))
}

/// Such as `90 passed, 1 failed, 9 untested`.
pub fn requirement_tally(report: &Report) -> String {
    use RequirementStatus::{Failed, Partial, Passed, Untested};
    tally([Passed, Partial, Failed, Untested], report.requirements.iter().map(|result| result.status))
}

fn tally<S: PartialEq + std::fmt::Display, const N: usize>(
    kinds: [S; N],
    statuses: impl Iterator<Item = S> + Clone,
) -> String {
    let counts = kinds.map(|kind| (statuses.clone().filter(|status| *status == kind).count(), kind));
    let parts: Vec<_> = counts.iter().filter(|(count, _)| *count > 0).map(|(n, kind)| format!("{n} {kind}")).collect();
    if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
}

/// The run's verdict, in a word.
pub fn verdict(exit: Exit) -> &'static str {
    match exit {
        Exit::Held => "PASSED",
        Exit::Broken => "FAILED",
        Exit::Usage | Exit::Unjudged => "NOT JUDGED",
    }
}

/// Such as `1.24 s`.
pub fn seconds(milliseconds: u64) -> String {
    format!("{:.2} s", milliseconds as f64 / 1000.0)
}
