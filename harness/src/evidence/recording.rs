//! A recording on disk: all that is needed to judge a run again without its target.
//!
//! | File | Holds |
//! |---|---|
//! | `recording.json` | The [`Manifest`] |
//! | `suite.json` | The files of the suite that was run |
//! | `events/ID.jsonl` | One scenario's events, one a line, in the order in which they ended |

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Event, Staging, SuiteInfo, TargetInfo, read_stored, read_versioned, write_whole};
use crate::scenario::Sources;

const MANIFEST: &str = "recording.json";
const SUITE: &str = "suite.json";
const EVENTS: &str = "events";

/// What was run, on what, and with which of the choices that shape its requests.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    /// The version of this format.
    pub format_version: u32,
    /// The suite that was run.
    pub suite: SuiteInfo,
    /// What it was run on.
    pub target: TargetInfo,
    /// When, in ISO 8601.
    pub started_at: String,
    /// What made its operation IDs differ from those of other runs.
    pub salt: String,
    /// Whether scenarios that wait in real time were run.
    pub slow: bool,
    /// Why the run could not go on, if it could not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aborted: Option<String>,
    /// The IDs of the scenarios that were selected. One that was skipped may have no events.
    pub scenarios: Vec<String>,
}

/// A finished recording.
#[derive(Debug, Clone)]
pub struct Recording {
    folder: PathBuf,
    /// What it is a recording of.
    pub manifest: Manifest,
}

/// A recording that is being made. An earlier one in its folder stays whole until this one is finished.
#[derive(Debug)]
pub struct Draft(Staging);

impl Recording {
    /// The version of the format that this release writes.
    pub const FORMAT_VERSION: u32 = 1;

    /// Opens the recording in that folder.
    pub fn open(folder: &Path) -> Result<Self, String> {
        if !Self::is_in(folder) {
            return Err(format!("{} is no recording: it has no {MANIFEST}", folder.display()));
        }
        let manifest = read_versioned(&folder.join(MANIFEST), "recording", Self::FORMAT_VERSION)?;
        Ok(Self { folder: folder.to_owned(), manifest })
    }

    /// Whether that folder holds a recording.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(MANIFEST).exists()
    }

    /// The scenario whose events are in this file.
    pub fn scenario_of(&self, file: &Path) -> Option<&str> {
        let holds = |id: &&str| events_path(&self.folder, id).is_ok_and(|path| path == file);
        self.manifest.scenarios.iter().map(String::as_str).find(holds)
    }

    /// Whether it has the files of its suite. One of built-in scenarios may do without them.
    pub fn has_sources(&self) -> bool {
        !self.manifest.suite.built_in || self.folder.join(SUITE).exists()
    }

    /// The files of the suite that was run.
    pub fn sources(&self) -> Result<Sources, String> {
        let path = self.folder.join(SUITE);
        serde_json::from_slice(&read_stored(&path)?).map_err(|error| format!("{}: {error}", path.display()))
    }

    /// One scenario's events.
    pub fn events(&self, scenario: &str) -> Result<Vec<Event>, String> {
        let path = events_path(&self.folder, scenario)?;
        let events = serde_json::Deserializer::from_slice(&read_stored(&path)?).into_iter().collect::<Result<_, _>>();
        events.map_err(|error| format!("{}: {error}", path.display()))
    }
}

impl Draft {
    /// Starts a recording in that folder, unless it would replace something that is no recording.
    pub fn start(folder: &Path) -> Result<Self, String> {
        Staging::start(folder, &[MANIFEST, SUITE, EVENTS]).map(Self)
    }

    /// Keeps one scenario's events.
    pub fn add(&self, scenario: &str, events: &[Event]) -> Result<(), String> {
        let mut lines = Vec::new();
        for event in events {
            serde_json::to_writer(&mut lines, event).map_err(|error| error.to_string())?;
            lines.push(b'\n');
        }
        write_whole(&events_path(self.0.path(), scenario)?, lines)
    }

    /// Puts the recording in place of any earlier one.
    pub fn finish(&self, manifest: &Manifest, sources: &Sources) -> Result<(), String> {
        let files =
            [(SUITE, serde_json::to_string_pretty(sources)), (MANIFEST, serde_json::to_string_pretty(manifest))];
        for (name, json) in files {
            write_whole(&self.0.path().join(name), json.map_err(|error| error.to_string())? + "\n")?;
        }
        self.0.publish()
    }
}

/// A recording may come from anyone, so an ID must not lead out of its folder.
fn events_path(folder: &Path, scenario: &str) -> Result<PathBuf, String> {
    if Path::new(scenario).components().all(|part| matches!(part, Component::Normal(_))) {
        Ok(folder.join(EVENTS).join(format!("{scenario}.jsonl")))
    } else {
        Err(format!("`{scenario}` is not a scenario's ID"))
    }
}
