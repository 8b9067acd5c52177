//! Staying up: a pass at the start, and another whenever something may be waiting.

use std::time::Duration;

use super::contract::Contract;
use super::pass::Outcome;

/// Whether the runtime stays up, and how it learns of activity.
#[derive(Debug, clap::Args)]
#[group(id = "daemon")]
pub struct Options {
    /// Stay up, and look for notifications this often, such as `15s`
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    poll: Option<Duration>,
}

impl Options {
    /// Makes one pass, or passes for ever. A scan is owed until one has succeeded.
    pub async fn run(&self, _world: &Contract, mut scan: bool, pass: impl AsyncFn(bool) -> Outcome) -> Outcome {
        let Some(poll) = self.poll else { return pass(scan).await };
        loop {
            match pass(scan).await {
                Ok(()) => scan = false,
                Err(failure) => super::complain(&failure),
            }
            tokio::time::sleep(poll).await;
        }
    }
}
