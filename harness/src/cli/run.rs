//! `awconform run`.

use std::time::Duration;

use super::{Ended, Failure, print, snapshots, stop_on_signal, suite, target};
use crate::evidence::{Exit, Report, ScenarioStatus};
use crate::report::{self, Output};
use crate::runner::{self, Outcome, Settings};

#[derive(Debug, Clone, clap::Args)]
pub struct Args {
    /// Run only scenarios whose ID, or one of whose requirements, starts with this
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    #[command(flatten)]
    suite: suite::Args,
    #[command(flatten)]
    pace: Pace,
    /// Fail on a broken should too
    #[arg(long)]
    strict: bool,
    /// Also write a report: json, junit, html or markdown. Repeatable
    #[arg(long = "report", value_name = "FORMAT=PATH")]
    reports: Vec<Output>,
    /// Show every scenario, and drift in full
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    snapshots: snapshots::Args,
    #[command(flatten)]
    target: target::Args,
}

/// How fast a run goes, and how long it waits.
#[derive(Debug, Clone, clap::Args)]
pub struct Pace {
    /// Scenarios at a time
    #[arg(long, short, value_name = "N", default_value_t = Settings::JOBS, value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: u16,
    /// How late a notification may be
    #[arg(long, value_name = "DURATION", default_value = Settings::SETTLE, value_parser = target::duration)]
    settle: Duration,
    /// Include the scenarios that wait in real time
    #[arg(long)]
    slow: bool,
}

impl Pace {
    /// The settings of a run at this pace, which a signal stops.
    pub fn settings(&self) -> std::io::Result<Settings> {
        let Self { jobs, settle, slow } = *self;
        Ok(Settings { jobs: jobs.into(), settle, slow, stop: stop_on_signal()?, ..Settings::default() })
    }
}

pub async fn main(args: Args) -> Ended {
    let suite = args.suite.load()?;
    let scenarios = suite.select(&args.filters)?;
    args.reports.iter().try_for_each(Output::check)?;
    args.snapshots.check()?;
    let settings =
        Settings { strict: args.strict, transcripts: args.snapshots.wanted(&suite), ..args.pace.settings()? };
    let reached = settings.stop.run_until_cancelled(args.target.reach()).await;
    let mut outcome = match reached.unwrap_or_else(|| Err(Failure(Exit::Unjudged, "the run was interrupted".into()))) {
        Ok(reached) => runner::run(&suite, &scenarios, reached.target.clone(), settings, &|_, _| {}).await,
        Err(Failure(Exit::Unjudged, reason)) => {
            let mut outcome = Outcome::empty(&suite, &args.target.info(), args.strict);
            outcome.report.aborted = Some(reason);
            outcome
        }
        Err(failure) => return Err(failure),
    };
    args.snapshots.apply(&mut outcome)?;
    args.offer_commands(&mut outcome.report);
    args.reports.iter().try_for_each(|output| output.write(&outcome.report))?;
    print(&report::terminal(&outcome.report, args.verbose));
    Ok(outcome.report.exit())
}

impl Args {
    /// Gives each scenario that did not pass the command that runs it again.
    fn offer_commands(&self, report: &mut Report) {
        let mut words = vec!["awconform".to_owned(), "run".to_owned()];
        words.extend(self.target.words().into_iter().chain(self.suite.words()).chain(self.snapshots.words()));
        if self.pace.settle != Settings::default().settle {
            words.extend(["--settle".to_owned(), format!("{}ms", self.pace.settle.as_millis())]);
        }
        let flags = [("--slow", self.pace.slow), ("--strict", self.strict)];
        words.extend(flags.into_iter().filter(|(_, on)| *on).map(|(flag, _)| flag.to_owned()));
        let unwell = report
            .scenarios
            .iter_mut()
            .filter(|it| !matches!(it.status, ScenarioStatus::Passed | ScenarioStatus::Skipped));
        for scenario in unwell {
            scenario.again = Some(shell_words::join(words.iter().chain([&scenario.id])));
        }
    }
}
