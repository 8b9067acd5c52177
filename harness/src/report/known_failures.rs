//! The known-failures file: a requirement's ID on each line, optionally followed by a scenario's, and by `flaky`.

use std::collections::BTreeSet;
use std::path::Path;

use crate::contract::Unknown;
use crate::evidence::{KnownFailure, Report, ScenarioResult, write_whole};
use crate::scenario::{Source, Suite};

const HEADER: &str = "# Failures that don't fail a run: a requirement's ID, then a scenario's if it fails only there.";
/// The requirements that only a race can break. Which of their scenarios shows that changes from run to run.
const RACES: [&str; 3] = ["entries.no-gaps-under-load", "operation.concurrent", "runtime.overlap"];

/// A known-failures file, line by line, so that it can be updated without losing its comments.
#[derive(Debug, Clone)]
pub struct KnownFailures {
    lines: Vec<(String, Option<KnownFailure>)>,
}

/// The IDs that the file may name.
#[derive(Debug)]
pub struct Ids<'a> {
    requirements: Vec<&'a str>,
    scenarios: Vec<&'a str>,
}

impl<'a> Ids<'a> {
    /// Those of a suite.
    pub fn of(suite: &'a Suite) -> Self {
        Self {
            requirements: suite.catalogue.iter().map(|requirement| requirement.id.as_str()).collect(),
            scenarios: suite.scenarios.iter().map(|scenario| scenario.id.as_str()).collect(),
        }
    }

    /// These, and those of the suite that gave a report.
    pub fn with(mut self, report: &'a Report) -> Self {
        for result in &report.requirements {
            self.requirements.push(&result.requirement.id);
            self.scenarios.extend(result.scenarios.iter().map(String::as_str));
        }
        self
    }
}

impl Default for KnownFailures {
    fn default() -> Self {
        Self { lines: vec![(HEADER.to_owned(), None)] }
    }
}

impl KnownFailures {
    /// Reads the file. An ID that the suite does not have is an error, since it could never be seen to pass.
    pub fn read(path: &Path, ids: &Ids<'_>) -> Result<Self, String> {
        let source = Source::read(path).map_err(|error| error.to_string())?;
        let line = |(index, line): (usize, &str)| match entry(line, ids) {
            Ok(entry) => Ok((line.to_owned(), entry)),
            Err(cause) => Err(format!("{}:{}: {cause}", source.file, index + 1)),
        };
        Ok(Self { lines: source.text.lines().enumerate().map(line).collect::<Result<_, _>>()? })
    }

    /// What it lists, each once.
    pub fn entries(&self) -> Vec<KnownFailure> {
        let entries: BTreeSet<_> = self.lines.iter().filter_map(|(_, entry)| entry.clone()).collect();
        entries.into_iter().collect()
    }

    /// Takes off what this run shows to be fixed, adds what would fail it, and judges it again on those terms.
    /// Lines about what the run did not reach stay. Returns how many lines were added and removed.
    pub fn update(&mut self, report: &mut Report) -> (usize, usize) {
        let before = self.lines.len();
        let fixed: BTreeSet<_> = report.fixed().collect();
        self.lines.retain(|(_, entry)| entry.as_ref().is_none_or(|entry| !fixed.contains(entry)));
        let kept = self.lines.len();
        self.lines.extend(unlisted(report).into_iter().map(|entry| (entry.to_string(), Some(entry))));
        report.gate.known_failures = self.entries();
        report.conclude();
        (self.lines.len() - kept, before - kept)
    }

    /// Writes the file, whole or not at all.
    pub fn write(&self, path: &Path) -> Result<(), String> {
        write_whole(path, self.lines.iter().flat_map(|(line, _)| [line, "\n"]).collect::<String>())
    }
}

fn entry(line: &str, Ids { requirements, scenarios }: &Ids<'_>) -> Result<Option<KnownFailure>, String> {
    let content = line.split('#').next().unwrap_or_default().trim();
    let unmarked = content.rsplit_once(char::is_whitespace).filter(|(_, last)| last.eq_ignore_ascii_case("flaky"));
    let (content, flaky) = unmarked.map_or((content, false), |(ids, _)| (ids, true));
    let (requirement, scenario) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
    if requirement.is_empty() {
        return Ok(None);
    }
    let find = |what, given: &str, known: &[&str]| {
        let found = known.iter().find(|id| id.eq_ignore_ascii_case(given));
        found.map(|id| (*id).to_owned()).ok_or_else(|| Unknown::new(what, given, known).to_string())
    };
    let requirement = find("requirement", requirement, requirements).map_err(|unknown| {
        let misplaced = format!("`{requirement}` is a scenario; put the ID of the requirement that it breaks first");
        if find("scenario", requirement, scenarios).is_ok() { misplaced } else { unknown }
    })?;
    let scenario = Some(scenario.trim()).filter(|id| !id.is_empty());
    let scenario = scenario.map(|id| find("scenario", id, scenarios)).transpose()?;
    Ok(Some(KnownFailure { requirement, scenario, flaky }))
}

/// A line for each scenario, so that the same requirement breaking somewhere else is still news. One that fails
/// in all its own scenarios has nowhere else to break, and gets one line.
fn unlisted(report: &Report) -> BTreeSet<KnownFailure> {
    let shows = |scenario: &ScenarioResult, id: &str| {
        scenario.findings.iter().any(|finding| finding.is_broken() && finding.requirement == id)
    };
    let everywhere = |id: &str| {
        let own = report.requirement(id).map_or(&[][..], |result| &result.scenarios);
        own.iter().all(|own| report.scenario(own).is_some_and(|scenario| shows(scenario, id)))
    };
    let mut entries = BTreeSet::new();
    for scenario in &report.scenarios {
        for finding in scenario.findings.iter().filter(|finding| !finding.known) {
            let blocks = scenario.blocked_by.as_ref() == Some(&finding.requirement);
            let requirement = match &finding.shadowed_by {
                Some(cause) if finding.dismissed && blocks => cause,
                _ if blocks || report.fails(finding) => &finding.requirement,
                _ => continue,
            };
            let scenario =
                (!everywhere(requirement) && !RACES.contains(&requirement.as_str())).then(|| scenario.id.clone());
            entries.insert(KnownFailure { requirement: requirement.clone(), scenario, flaky: false });
        }
    }
    entries
}
