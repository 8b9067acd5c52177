//! Compares a run's transcripts with snapshots, or writes them.

use std::path::PathBuf;

use crate::evidence::{SnapshotDiff, check_writable, counted, write_whole};
use crate::judge::snapshot;
use crate::runner::Outcome;
use crate::scenario::Suite;

#[derive(Debug, Clone, clap::Args)]
#[group(id = "snapshot")]
pub struct Args {
    /// Fail when a transcript differs from its snapshot in this folder
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    /// Write the snapshots instead
    #[arg(long, requires = "snapshots")]
    update_snapshots: bool,
}

impl Args {
    /// Whether there is anything to compare transcripts with.
    pub fn wanted(&self, suite: &Suite) -> bool {
        self.snapshots.is_some() || suite.sources.built_in
    }

    /// Refuses, before the run, a folder that would fail after it.
    pub fn check(&self) -> Result<(), String> {
        match &self.snapshots {
            Some(folder) if self.update_snapshots => check_writable(&folder.join(snapshot::file_name("any"))),
            Some(folder) if !folder.is_dir() => {
                Err(format!("there are no snapshots in {}; write them with --update-snapshots", folder.display()))
            }
            _ => Ok(()),
        }
    }

    /// The words that name them again.
    pub fn words(&self) -> Vec<String> {
        self.snapshots.iter().flat_map(|folder| ["--snapshots".to_owned(), folder.display().to_string()]).collect()
    }

    pub fn apply(&self, outcome: &mut Outcome) -> Result<(), String> {
        // Among existing accounts nearly every list differs from the mock's.
        if self.snapshots.is_none() && outcome.report.target.existing_accounts {
            return Ok(());
        }
        let mut written = 0;
        for scenario in &mut outcome.report.scenarios {
            let Some(transcript) = outcome.transcripts.get(&scenario.id) else { continue };
            let Some(folder) = &self.snapshots else {
                let drift = snapshot::built_in(&scenario.id).and_then(|file| snapshot::diff(file, transcript));
                scenario.snapshot = drift.map(|diff| SnapshotDiff { fails: false, diff });
                continue;
            };
            let path = folder.join(snapshot::file_name(&scenario.id));
            let diff = match std::fs::read_to_string(&path) {
                Ok(file) => snapshot::diff(&file, transcript),
                Err(error) => Some(format!("can't read {}: {error}; write it with --update-snapshots", path.display())),
            };
            if diff.is_some() && self.update_snapshots {
                write_whole(&path, snapshot::file(&scenario.id, transcript).as_bytes())?;
                written += 1;
            } else {
                scenario.snapshot = diff.map(|diff| SnapshotDiff { fails: true, diff });
            }
        }
        if self.update_snapshots {
            outcome.report.notes.push(format!("wrote {}", counted(written, "snapshot")));
        }
        outcome.report.conclude();
        Ok(())
    }
}
