//! `awconform merge`.

use std::path::PathBuf;

use super::{Ended, gate, reports};
use crate::report::{self, Ids};
use crate::scenario::{Sources, Suite};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The JSON report of each shard
    #[arg(value_name = "REPORT", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    gate: gate::Args,
    #[command(flatten)]
    reports: reports::Args,
}

pub fn main(args: &Args) -> Ended {
    let mut report = report::merge(&args.shards)?;
    // One file may serve the gates of a server and a client, and a report names only what binds its own target.
    let built_in = Suite::load(Sources::built_in())?;
    let terms = args.gate.terms(&Ids::of(&built_in).with(&report))?;
    args.reports.check(args.shards.iter().chain(&args.gate.known_failures))?;
    terms.apply(&mut report)?;
    args.reports.finish(&report)
}
