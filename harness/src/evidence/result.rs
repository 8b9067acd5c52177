//! The one result model. Every report is a view of it, and the JSON report is the model itself.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, Gate};
use crate::contract::Capability;
use crate::scenario::{Requirement, Subject};

/// The result of a run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The version of this format.
    pub format_version: u32,
    /// The suite that was run.
    pub suite: SuiteInfo,
    /// What was judged.
    pub target: TargetInfo,
    /// When the run began, in ISO 8601.
    pub started_at: String,
    /// How long it took.
    pub duration_ms: u64,
    /// Whether a broken should fails it.
    pub strict: bool,
    /// The other terms on which it passes.
    #[serde(default)]
    pub gate: Gate,
    /// Why the run could not go on, if it could not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aborted: Option<String>,
    /// What its reader should know that changes no verdict, such as a failed clean-up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Each scenario that was selected, in order of ID.
    pub scenarios: Vec<ScenarioResult>,
    /// Each requirement that binds this kind of target, in the catalogue's order.
    pub requirements: Vec<RequirementResult>,
}

/// Which suite a run used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SuiteInfo {
    /// The version of awconform.
    pub version: String,
    /// The SHA-256 of its scenarios, fixtures and catalogue.
    pub digest: String,
    /// Whether it is the built-in suite, or the user's own.
    pub built_in: bool,
}

/// What a run judged.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TargetInfo {
    /// The kinds of implementation: a client and a server when the pair is judged, else one.
    pub subjects: Vec<Subject>,
    /// Its URL or command, in words.
    pub description: String,
    /// What the server declared.
    #[schemars(with = "Vec<String>")]
    pub capabilities: Vec<Capability>,
    /// Whether the run used accounts that were already there, and so ran one scenario at a time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub existing_accounts: bool,
    /// Whether its client is an SDK behind an adapter, which has no operation files and no `wait`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adapter: bool,
}

/// What came of one scenario.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ScenarioResult {
    /// Such as `entries/after-is-exclusive`.
    pub id: String,
    /// The behaviour that it tests.
    pub title: String,
    /// Its verdict.
    pub status: ScenarioStatus,
    /// Why it was skipped or blocked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The requirement that its set-up broke, if that is what blocked it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
    /// Its file.
    pub file: String,
    /// How long it took.
    pub duration_ms: u64,
    /// How many requests it made.
    pub requests: usize,
    /// The requirements that it is meant to prove.
    pub proves: Vec<String>,
    /// Those of them whose every claim was judged.
    pub judged: Vec<String>,
    /// What it found, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// What it measured or noticed, such as a number of crash points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// How its transcript differs from its snapshot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<SnapshotDiff>,
    /// The command that runs it again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub again: Option<String>,
    /// The command that serves the world as it stood just before the first finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reproduce: Option<String>,
}

/// A scenario's verdict.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ScenarioStatus {
    /// All its claims hold.
    #[default]
    Passed,
    /// It broke a should, or met something that is only tolerated.
    Warned,
    /// It broke a must, a should in a strict run, or the user's snapshot.
    Failed,
    /// The target can't run it.
    Skipped,
    /// Its set-up broke, or it could not be judged.
    Blocked,
}

/// How a transcript differs from its snapshot.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SnapshotDiff {
    /// True for the user's own snapshot, which fails the scenario; false for drift from a built-in one.
    pub fails: bool,
    /// A unified diff, from the snapshot to the transcript.
    pub diff: String,
}

/// What came of one requirement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RequirementResult {
    /// The requirement.
    #[serde(flatten)]
    pub requirement: Requirement,
    /// Its verdict, whatever its level.
    pub status: RequirementStatus,
    /// Every scenario of the suite that is meant to prove it, selected or not.
    pub scenarios: Vec<String>,
}

/// A requirement's verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RequirementStatus {
    /// It held in all its scenarios.
    Passed,
    /// It held in those of its scenarios that could run.
    Partial,
    /// It is broken.
    Failed,
    /// None of its scenarios could run.
    Untested,
}

impl ScenarioResult {
    /// The result of something that is not a written scenario, with no finding yet.
    pub fn new(id: &str, title: String) -> Self {
        Self { id: id.to_owned(), title, ..Self::default() }
    }
}

impl Report {
    /// The version of the JSON report that this release writes.
    pub const FORMAT_VERSION: u32 = 1;

    /// The result of the requirement with this ID.
    pub fn requirement(&self, id: &str) -> Option<&RequirementResult> {
        self.requirements.iter().find(|result| result.requirement.id == id)
    }

    /// The result of the scenario with this ID, once the report is concluded.
    pub fn scenario(&self, id: &str) -> Option<&ScenarioResult> {
        self.scenarios.binary_search_by(|scenario| scenario.id.as_str().cmp(id)).ok().map(|at| &self.scenarios[at])
    }
}

impl fmt::Display for ScenarioStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for RequirementStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
