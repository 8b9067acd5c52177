//! Splitting a run into shards, and joining their reports.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::evidence::{Report, Shard, read_versioned, some_of};

/// Shards of one run.
const SHARDS: usize = 10_000;

/// A shard that is asked for as `I/N`.
#[derive(Debug, Clone, Copy)]
pub struct Share {
    index: usize,
    count: usize,
}

impl FromStr for Share {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let numbers = |(index, count): (&str, &str)| index.trim().parse().ok().zip(count.trim().parse().ok());
        match given.split_once('/').and_then(numbers) {
            Some((index, count)) if (1..=count).contains(&index) && count <= SHARDS => Ok(Self { index, count }),
            _ => Err(format!("expected I/N, such as 2/3, with I from 1 to N, and N at most {SHARDS}")),
        }
    }
}

impl Share {
    /// Keeps this shard's part of the scenarios, which are in order of ID. They are dealt out in turn, so that
    /// a slow topic is spread over all shards.
    pub fn deal<S>(self, scenarios: &mut Vec<S>, id: impl Fn(&S) -> &str) -> Shard {
        let selection = digest(scenarios.iter().map(id));
        let mut turns = (1..=self.count).cycle();
        scenarios.retain(|_| turns.next() == Some(self.index));
        Shard { index: self.index, count: self.count, selection }
    }
}

fn digest<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    hex::encode(ids.fold(Sha256::new(), |hash, id| hash.chain_update(id).chain_update("\n")).finalize())
}

/// The report that one whole run would have given, or why these files are not the shards of one run.
pub fn merge(paths: &[PathBuf]) -> Result<Report, String> {
    let mut parts = Vec::new();
    for path in paths {
        parts.push((path.as_path(), read_versioned::<Report>(path, "JSON report", Report::FORMAT_VERSION)?));
    }
    parts.sort_by_key(|(_, report)| place(report));
    check(&parts)?;
    let mut reports = parts.into_iter().map(|(_, report)| report);
    let mut whole = reports.next().ok_or("there is no report to merge")?;
    for part in reports {
        if whole.target.capabilities.is_empty() && whole.aborted.is_some() {
            whole.target = part.target;
        }
        whole.started_at = whole.started_at.min(part.started_at);
        whole.duration_ms = whole.duration_ms.max(part.duration_ms);
        whole.aborted = whole.aborted.or(part.aborted);
        whole.scenarios.extend(part.scenarios);
        whole.notes.extend(part.notes);
    }
    whole.notes.sort();
    whole.notes.dedup();
    let selection = whole.gate.shard.take().map(|shard| shard.selection);
    whole.conclude();
    let found = digest(whole.scenarios.iter().map(|scenario| scenario.id.as_str()));
    if whole.aborted.is_none() && selection.is_some_and(|selection| selection != found) {
        return Err("the shards' reports do not hold the scenarios that were shared out among them".to_owned());
    }
    Ok(whole)
}

/// A whole run is its own only shard.
fn place(report: &Report) -> (usize, usize) {
    report.gate.shard.as_ref().map_or((1, 1), |shard| (shard.index, shard.count))
}

fn check(parts: &[(&Path, Report)]) -> Result<(), String> {
    for (index, (path, report)) in parts.iter().enumerate() {
        for (earlier_path, earlier) in [&parts[0], &parts[index.saturating_sub(1)]].into_iter().filter(|_| index > 0) {
            if let Some(difference) = mismatch(earlier, report) {
                return Err(format!("can't merge {} and {}: {difference}", earlier_path.display(), path.display()));
            }
        }
    }
    let count = parts.first().map_or(0, |(_, report)| place(report).1.min(SHARDS));
    let absent = |index: &usize| parts.binary_search_by_key(index, |(_, report)| place(report).0).is_err();
    let missing: Vec<_> = (1..=count).filter(absent).map(|index| format!("{index}/{count}")).collect();
    if missing.is_empty() { Ok(()) } else { Err(format!("can't merge: missing shard {}", some_of(missing, 10))) }
}

/// Each shard may have a server of its own, so their URLs are not compared.
fn mismatch(a: &Report, b: &Report) -> Option<String> {
    let selection = |report: &Report| report.gate.shard.as_ref().map(|shard| shard.selection.clone());
    let reached = a.aborted.is_none() && b.aborted.is_none();
    let ((index, count), (other_index, other_count)) = (place(a), place(b));
    Some(if a.suite != b.suite {
        let name = |report: &Report| format!("{:.12} in awconform {}", report.suite.digest, report.suite.version);
        format!("they come from different suites, {} and {}", name(a), name(b))
    } else if count != other_count || index == other_index {
        format!("they are shard {index}/{count} and shard {other_index}/{other_count}")
    } else if selection(a) != selection(b) {
        "their filters or targets select different scenarios".to_owned()
    } else if reached && (a.target.subjects != b.target.subjects || a.target.capabilities != b.target.capabilities) {
        "their targets differ in kind or in capabilities".to_owned()
    } else if (a.strict, &a.gate.require, &a.gate.known_failures) != (b.strict, &b.gate.require, &b.gate.known_failures)
    {
        "they differ in --strict, --require or --known-failures".to_owned()
    } else {
        return None;
    })
}
