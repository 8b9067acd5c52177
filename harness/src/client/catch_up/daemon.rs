//! Staying up: a pass at the start, and another whenever something may be waiting.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;

use super::contract::Contract;
use super::pass::Outcome;
use super::wakes;

/// How soon a pass that failed is tried again. Nothing else may come to wake it.
const RETRY: Duration = Duration::from_secs(1);

/// Whether the runtime stays up, and how it learns of activity.
#[derive(Debug, clap::Args)]
#[group(id = "daemon", multiple = false)]
pub struct Options {
    /// Stay up, and look for notifications this often, such as `15s`
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    poll: Option<Duration>,
    /// Stay up, and take wakes at this address, such as `127.0.0.1:0`
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<SocketAddr>,
}

impl Options {
    /// Makes one pass, or passes for ever. A scan is owed until one has succeeded.
    pub async fn run(
        &self,
        world: &Contract,
        mut scan: bool,
        woken: &Arc<Notify>,
        pass: impl AsyncFn(bool) -> Outcome,
    ) -> Outcome {
        match (self.poll, self.listen) {
            (None, None) => return pass(scan).await,
            (_, Some(address)) => wakes::listen(world, address, woken.clone()).await?,
            (Some(_), None) => {}
        }
        loop {
            let pause = match pass(scan).await {
                Ok(()) => {
                    scan = false;
                    self.poll
                }
                Err(failure) => {
                    super::complain(&failure);
                    failure.retry_after.max(Some(self.poll.unwrap_or(RETRY)))
                }
            };
            match pause {
                Some(pause) => tokio::time::sleep(pause).await,
                None => woken.notified().await,
            }
        }
    }
}
