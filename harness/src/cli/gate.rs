//! The terms on which a run passes.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::evidence::{Profile, Report, check_writable, counted};
use crate::report::{Ids, KnownFailures};

#[derive(Debug, Clone, clap::Args)]
#[group(id = "gate")]
#[command(next_help_heading = "Gate")]
pub struct Args {
    /// Fail on a broken should too
    #[arg(long)]
    pub strict: bool,
    /// Exit 3 if a must of this profile is untested: server-core, server-full, client-core, client or runtime. Repeatable
    #[arg(long, value_name = "PROFILE")]
    pub require: Vec<Profile>,
    /// Pass in spite of the failures that this file lists, and fail when one of them is fixed
    #[arg(long, value_name = "FILE")]
    pub known_failures: Option<PathBuf>,
    /// Make or update that file: add what fails, and take off what is fixed
    #[arg(long, requires = "known_failures")]
    update_known_failures: bool,
}

/// The options, and the file that they name.
pub struct Terms<'a> {
    args: &'a Args,
    known: Option<KnownFailures>,
}

impl Args {
    /// Reads the known failures, which must be among those IDs.
    pub fn terms(&self, ids: &Ids<'_>) -> Result<Terms<'_>, String> {
        let Some(path) = &self.known_failures else { return Ok(Terms { args: self, known: None }) };
        if self.update_known_failures {
            check_writable(path)?;
        }
        let known = match (path.exists(), self.update_known_failures) {
            (true, _) => KnownFailures::read(path, ids)?,
            (false, true) => KnownFailures::default(),
            (false, false) => {
                return Err(format!("there is no {}; make it with --update-known-failures", path.display()));
            }
        };
        Ok(Terms { args: self, known: Some(known) })
    }
}

impl Terms<'_> {
    /// The requirements that are known to fail somewhere.
    pub fn known_requirements(&self) -> BTreeSet<String> {
        self.known.iter().flat_map(KnownFailures::entries).map(|known| known.requirement).collect()
    }

    /// Judges the report on these terms. Where there is no option, a merged report keeps the terms of its shards.
    pub fn apply(self, report: &mut Report) -> Result<(), String> {
        report.strict |= self.args.strict;
        report.gate.require.extend(&self.args.require);
        report.gate.require.sort();
        report.gate.require.dedup();
        if let Some(known) = &self.known {
            report.gate.known_failures = known.entries();
        }
        report.conclude();
        let updated = self.args.known_failures.as_ref().filter(|_| self.args.update_known_failures);
        let Some((mut known, path)) = self.known.zip(updated) else { return Ok(()) };
        if report.aborted.is_some() {
            report.notes.push(format!("{} was left as it is, since the run was cut short", path.display()));
            return Ok(());
        }
        let (added, removed) = known.update(report);
        known.write(path)?;
        report.notes.push(format!("{}: added {}, and took off {removed}", path.display(), counted(added, "line")));
        Ok(())
    }
}
