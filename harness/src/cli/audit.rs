//! `awconform audit`.

use std::path::PathBuf;
use std::time::Instant;

use url::Url;

use super::{Ended, gate, reports, target};
use crate::evidence::{Capture, TargetInfo};
use crate::judge;
use crate::report::Ids;
use crate::runner::Outcome;
use crate::scenario::{Sources, Subject, Suite};

#[derive(Debug, clap::Args)]
#[group(id = "audit")]
pub struct Args {
    /// A HAR file, saved with content from a browser or a proxy
    file: PathBuf,
    /// Judge only the calls to this base URL. It is not contacted
    #[arg(long, value_name = "URL", value_parser = target::base_url)]
    server: Option<Url>,
    #[command(flatten)]
    gate: gate::Args,
    #[command(flatten)]
    reports: reports::Args,
}

pub fn main(args: &Args) -> Ended {
    let (started, suite) = (Instant::now(), Suite::load(Sources::built_in())?);
    let terms = args.gate.terms(&Ids::of(&suite))?;
    args.reports.check(args.gate.known_failures.iter().chain([&args.file]))?;
    let file = args.file.display().to_string();
    let named = args.server.as_ref().map(|url| url.as_str().trim_end_matches('/'));
    let (scenarios, notes) = judge::audit(Capture::read(&args.file)?, &file, named);
    let subjects = vec![Subject::Server, Subject::Runtime];
    let target = TargetInfo { subjects, description: format!("the capture {file}"), ..TargetInfo::default() };
    // The suite's own scenarios stay on each requirement, so what holds in a capture counts only as partial.
    let mut report = Outcome::empty(&suite, &target, args.gate.strict).report;
    report.aborted = scenarios.is_empty().then(|| format!("{file} holds no answered call of the API"));
    (report.scenarios, report.notes) = (scenarios, notes);
    report.duration_ms = started.elapsed().as_millis() as u64;
    terms.apply(&mut report)?;
    args.reports.finish(&report)
}
