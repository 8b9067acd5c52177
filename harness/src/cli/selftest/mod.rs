//! `awconform selftest`: the suite against implementations whose verdicts are known.

mod cases;
mod clients;
mod explore;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use futures_util::{StreamExt, stream};

use self::cases::Case;
use self::verdict::Verdict;
use super::{Ended, Failure, print, stop_on_signal, target};
use crate::contract::Unknown;
use crate::evidence::{Exit, counted, printable};
use crate::runner::{self, Settings};
use crate::scenario::{Scenario, Sources, Subject, Suite};

/// How late a defect's notifications may be. The mock's are never late, and each claim that fails waits this out.
const DEFECT_SETTLE: Duration = Duration::from_millis(200);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Try only those whose name or requirement starts with this, or a group such as `server` or `client/variants`
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Run the whole suite against each, rather than the scenarios that bear on it
    #[arg(long)]
    full: bool,
    /// Use `explore` on the server's defects and variants, and no written scenario
    #[arg(long, conflicts_with_all = ["full", "slow"])]
    explore: bool,
    /// Include the scenarios that wait in real time
    #[arg(long)]
    slow: bool,
    /// Defects and variants at a time
    #[arg(long, short, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=64))]
    jobs: u16,
}

/// A case names its target as a user of `run` would.
#[derive(Debug, Parser)]
#[command(no_binary_name = true)]
struct Named {
    #[command(flatten)]
    target: target::Args,
}

pub async fn main(args: Args) -> Ended {
    let suite = Suite::load(Sources::built_in())?;
    let cases = select(cases::all()?, &args.filters)?;
    let settings = Settings { slow: args.slow, stop: stop_on_signal()?, ..Settings::default() };
    if args.explore {
        return explore::main(&suite, &cases, args.filters.is_empty(), settings.stop).await;
    }
    let trials = stream::iter(cases.chunk_by(|a, b| a.subject == b.subject)).flat_map(|alike| {
        // Under --slow, a client's case spends nearly all its time waiting for the next poll.
        let crowding = if args.slow && alike[0].subject == Subject::Client { 4 } else { 1 };
        let trials = stream::iter(alike).map(|case| try_case(case, &suite, args.full, settings.clone()));
        trials.buffered(usize::from(args.jobs) * crowding)
    });
    let mut trials = trials.zip(stream::iter(&cases));
    let width = cases.iter().map(|case| case.name.len()).max().unwrap_or_default();
    let mut verdicts = Vec::new();
    while let Some((verdict, case)) = trials.next().await {
        if settings.stop.is_cancelled() {
            return Err(Failure(Exit::Unjudged, "the selftest was interrupted".into()));
        }
        let verdict = verdict?;
        print(&row(case, &verdict, width));
        verdicts.push((case, verdict));
    }
    print(&format!("\n{}", verdicts.chunk_by(|a, b| a.0.subject == b.0.subject).map(totals).collect::<String>()));
    if verdicts.iter().any(|(_, verdict)| verdict.is_wrong()) {
        Ok(Exit::Broken)
    } else if verdicts.iter().all(|(_, verdict)| matches!(verdict, Verdict::Skipped)) {
        Err(Failure(Exit::Unjudged, "nothing was tried".into()))
    } else {
        Ok(Exit::Held)
    }
}

fn select(mut cases: Vec<Case>, filters: &[String]) -> Result<Vec<Case>, Unknown> {
    if let Some(idle) = filters.iter().find(|filter| !cases.iter().any(|case| case.is_selected(filter))) {
        return Err(Unknown::new("defect, variant or requirement", idle, cases.iter().flat_map(Case::names)));
    }
    cases.retain(|case| filters.is_empty() || filters.iter().any(|filter| case.is_selected(filter)));
    Ok(cases)
}

async fn try_case(case: &Case, suite: &Suite, full: bool, mut settings: Settings) -> Result<Verdict, Failure> {
    if case.slow && !settings.slow {
        return Ok(Verdict::Skipped);
    }
    if case.breaks.is_some() {
        settings.settle = DEFECT_SETTLE;
    }
    let scenarios = if full { suite.scenarios.clone() } else { bearing_on(case, suite)? };
    let reached = Named::try_parse_from(&case.target)?.target.reach(Settings::JOBS.into()).await?;
    let outcome = runner::run(suite, &scenarios, reached.target.clone(), settings, &|_, _| {}).await;
    Ok(Verdict::of(case, &outcome.report))
}

fn bearing_on(case: &Case, suite: &Suite) -> Result<Vec<Arc<Scenario>>, Unknown> {
    match case.breaks {
        Some(id) => Ok(suite.scenarios.iter().filter(|scenario| scenario.proves().contains(id)).cloned().collect()),
        None => suite.select(&case.bears_on.iter().map(|filter| (*filter).to_owned()).collect::<Vec<_>>()),
    }
}

/// A line of the matrix, and the command that shows more if the suite was wrong.
fn row(case: &Case, verdict: &Verdict, width: usize) -> String {
    let Case { subject, name, breaks, target, .. } = case;
    let blame = breaks.unwrap_or("(legal)");
    let line = format!("{:7}  {subject:7}  {name:width$}  {blame:28}  {}", verdict.word(), verdict.remark());
    let again = verdict.is_wrong().then(|| format!("  again:  awconform run {}\n", shell_words::join(target)));
    format!("{}\n{}", printable(line.trim_end()), again.unwrap_or_default())
}

/// The figures of one kind of target.
fn totals(verdicts: &[(&Case, Verdict)]) -> String {
    let tried = verdicts.iter().filter(|(_, verdict)| !matches!(verdict, Verdict::Skipped));
    let (defects, variants): (Vec<_>, Vec<_>) = tried.partition(|(case, _)| case.breaks.is_some());
    let dragged_in = |(_, verdict): &&(&Case, Verdict)| match verdict {
        Verdict::Caught(others) => Some(others.len()),
        _ => None,
    };
    let caught: Vec<usize> = defects.iter().filter_map(dragged_in).collect();
    let passed = variants.iter().filter(|(_, verdict)| !verdict.is_wrong()).count();
    let mut parts = Vec::new();
    if !defects.is_empty() {
        let alone = caught.iter().filter(|others| **others == 0).count();
        let mean = caught.iter().sum::<usize>() as f64 / caught.len().max(1) as f64;
        let all = counted(defects.len(), "defect");
        parts.push(format!("{} of {all} caught ({alone} alone; {mean:.1} others dragged in on average)", caught.len()));
    }
    if !variants.is_empty() {
        parts.push(format!("{passed} of {} passed", counted(variants.len(), "variant")));
    }
    match verdicts.len() - defects.len() - variants.len() {
        0 => {}
        skipped => parts.push(format!("{skipped} skipped")),
    }
    format!("{}: {}\n", verdicts[0].0.subject, parts.join(", "))
}
