//! The reference runtime. `pass.rs` is the loop, to be read beside the catch-up guide.

mod contract;
mod daemon;
mod pass;
mod seeded;
mod wakes;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use tokio::sync::Notify;
use url::Url;

use self::contract::Contract;
use self::pass::{Outcome, Settings};
pub use self::seeded::Seed;
use self::seeded::Seeds;
use super::{Api, Failure};
use crate::evidence::printable;

/// The options of `awconform catch-up`. The key comes from `AGENT_WORKPLACE_API_KEY`.
#[derive(Debug, clap::Args)]
pub struct Options {
    /// The server
    #[arg(long, env = "AGENT_WORKPLACE_API_URL", value_name = "URL")]
    api_url: String,
    /// Where each entry is posted, to be handled
    #[arg(long, env = "AWCONFORM_HANDLER_URL", value_name = "URL")]
    handler_url: Url,
    /// Where the markers are kept
    #[arg(long, env = "AWCONFORM_STATE_DIR", value_name = "DIR")]
    state_dir: PathBuf,
    /// Why it runs: on `start` it also scans for conversations whose notifications have expired
    #[arg(long, env = "AWCONFORM_TRIGGER", default_value = "start", value_parser = ["start", "wake"])]
    trigger: String,
    /// The most messages that it ever posts to one conversation
    #[arg(long, env = "AWCONFORM_REPLY_BUDGET", default_value_t = 10, value_name = "N")]
    reply_budget: u64,
    #[command(flatten)]
    daemon: daemon::Options,
    #[command(flatten)]
    seeds: Seeds,
}

/// Runs the reference runtime.
pub fn main(options: Options) -> ExitCode {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    match runtime.map_err(|error| Failure::local("unexpected", error)).and_then(|it| it.block_on(run(options))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            complain(&failure);
            ExitCode::FAILURE
        }
    }
}

async fn run(options: Options) -> Outcome {
    let key = std::env::var("AGENT_WORKPLACE_API_KEY");
    let key = key.map_err(|_| Failure::local("usage", "set AGENT_WORKPLACE_API_KEY to the agent's key"))?;
    let world = Contract::new(Api::new(&options.api_url, key.into())?, options.handler_url, options.state_dir)?;
    // It holds one wake that comes during a pass. Any more would tell nothing new.
    let woken = Arc::new(Notify::new());
    let one_pass = async |scan| {
        let settings = Settings { scan, budget: options.reply_budget, at_once: 1 };
        if !options.seeds.is_empty() {
            return options.seeds.pass(&world, settings, &woken).await;
        }
        // Two passes at once would handle the same entries, so the second waits.
        let turn = world.lock_file()?;
        turn.lock().map_err(|error| Failure::local("local_file", error))?;
        pass::pass(&world, settings).await
    };
    options.daemon.run(&world, options.trigger == "start", &woken, one_pass).await
}

fn complain(failure: &Failure) {
    eprintln!("awconform catch-up: {}", printable(&failure.message));
}
