//! The options that name a runtime to judge.

use std::time::Duration;

use super::target::{command, duration};
use crate::driver::process::Program;
use crate::driver::{Callback, Runtime, RuntimeOptions, Server};
use crate::evidence::TargetInfo;
use crate::scenario::Subject;

/// A pass may make no progress for this many times `--timeout`. By default that outlasts a back-off of 15 s.
const TIMEOUTS: u32 = 3;
/// A poll of 15 s, a pause of 60 s, and time for the work.
const DAEMON_WAIT: Duration = Duration::from_secs(90);

#[derive(Debug, Clone, clap::Args)]
#[group(id = "agent")]
pub struct Args {
    /// The agent runtime to judge, against the built-in mock
    #[arg(long, value_name = "COMMAND", value_parser = command, conflicts_with_all = ["server", "cli", "adapter", "defect"], group = "named")]
    runtime: Option<String>,
    /// The runtime stays up, and polls or registers an endpoint for wakes
    #[arg(long, requires = "runtime")]
    daemon: bool,
    /// How long a daemon may take to notice activity [default: 90s]
    #[arg(long, value_name = "DURATION", value_parser = duration, requires = "daemon")]
    daemon_wait: Option<Duration>,
}

impl Args {
    /// What is known of the runtime, if one is named.
    pub fn info(&self) -> Option<TargetInfo> {
        let description =
            format!("the {} `{}`", if self.daemon { "daemon" } else { "runtime" }, self.runtime.as_ref()?);
        Some(TargetInfo { subjects: vec![Subject::Runtime], description, ..TargetInfo::default() })
    }

    /// The runtime as a target, if one is named.
    pub fn against(
        &self,
        server: &Server,
        callback: Callback,
        timeout: Duration,
        jobs: usize,
    ) -> Result<Option<Runtime>, String> {
        let Some((command, TargetInfo { description, .. })) = self.runtime.as_ref().zip(self.info()) else {
            return Ok(None);
        };
        let patience = if self.daemon { self.daemon_wait.unwrap_or(DAEMON_WAIT) } else { timeout * TIMEOUTS };
        let options = RuntimeOptions { daemon: self.daemon, patience, jobs, callback, description };
        Ok(Some(Runtime::new(server.clone(), Program::new(command, &[])?, options)))
    }

    /// The words that name it again.
    pub fn words(&self) -> Vec<String> {
        let mut words: Vec<String> =
            self.runtime.iter().flat_map(|command| ["--runtime".into(), command.clone()]).collect();
        words.extend(self.daemon.then(|| "--daemon".into()));
        words.extend(self.daemon_wait.map(|wait| format!("--daemon-wait={}ms", wait.as_millis())));
        words
    }
}
