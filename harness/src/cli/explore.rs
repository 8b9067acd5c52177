//! `awconform explore`.

use std::convert::Infallible;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::progress::{self, Standing};
use super::{Ended, Failure, config, gate, reports, run, serve, stop_on_signal, target};
use crate::evidence::{Exit, ScenarioResult, check_writable, counted, write_whole};
use crate::report::Ids;
use crate::runner::explore::{Explored, Quest, Tally, explore};
use crate::runner::{Outcome, Settings};
use crate::scenario::{Sources, Subject, Suite};

#[derive(Debug, Clone, clap::Args)]
#[group(id = "explore")]
pub struct Args {
    /// How long to search
    #[arg(long, value_name = "DURATION", default_value = "30s", value_parser = target::duration)]
    duration: Duration,
    /// Stop sooner, once about so many steps have passed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    steps: Option<u32>,
    /// The folder for the scenario that fails, if one does
    #[arg(long, value_name = "DIR", default_value = "explored")]
    out: PathBuf,
    #[command(flatten)]
    pace: run::Pace,
    #[command(flatten)]
    target: target::Args,
    #[command(flatten)]
    gate: gate::Args,
    #[command(flatten)]
    reports: reports::Args,
    #[command(flatten)]
    config: config::Args,
}

pub async fn main(args: Args) -> Ended {
    let (suite, tally) = (Suite::load(Sources::built_in())?, Tally::default());
    let standing = |elapsed| args.standing(&tally, elapsed);
    let explored = tokio::select! {
        explored = progress::during(&standing, args.explore(&suite, &tally, stop_on_signal()?)) => explored?,
        never = announce(&tally) => match never {},
    };
    let Some(failure) = &explored.failure else { return args.reports.finish(&explored.report) };
    let written = write_whole(Path::new(&failure.file), &*failure.text);
    args.reports.say(&format!("{}\n", failure.text));
    let ended = args.reports.finish(&explored.report);
    written.map_err(Failure::from).and(ended)
}

/// A log has no bar to show that the search has turned to shrinking.
async fn announce(tally: &Tally) -> Infallible {
    loop {
        tally.found.notified().await;
        if !std::io::stderr().is_terminal() {
            anstream::eprintln!("a scenario failed after {}; shrinking it", counted(tally.steps.load(Relaxed), "step"));
        }
    }
}

impl Args {
    /// Does the exploration, but writes nothing.
    pub async fn explore(&self, suite: &Suite, tally: &Tally, stop: CancellationToken) -> Result<Explored, Failure> {
        if self.target.info().subjects != [Subject::Server] {
            return Err("`explore` judges only servers; name one with --server".into());
        }
        let terms = self.gate.terms(&Ids::of(suite))?;
        self.reports
            .check(self.gate.known_failures.iter().chain(&self.target.accounts).chain([&self.config.file()]))?;
        self.check_out()?;
        let quest = Quest {
            seed: self.target.seed.unwrap_or_else(|| fastrand::u32(..).into()),
            duration: self.duration,
            steps: self.steps.map(|steps| steps as usize),
            out: self.out.clone(),
            known: terms.known_requirements(),
        };
        let settings = Settings { strict: self.gate.strict, ..self.pace.settings(stop) };
        let interrupted = || Err(Failure(Exit::Unjudged, "the search was interrupted".into()));
        let mut explored =
            match settings.stop.run_until_cancelled(self.target.reach(settings.jobs)).await.unwrap_or_else(interrupted)
            {
                Ok(reached) => {
                    let mut explored = explore(suite, reached.target.clone(), settings, &quest, tally).await?;
                    explored.report.notes.extend(reached.notes.iter().cloned());
                    explored
                }
                Err(Failure(Exit::Unjudged, reason)) => {
                    let mut report = Outcome::empty(suite, &self.target.info(), settings.strict).report;
                    report.aborted = Some(reason);
                    Explored { report, failure: None, searched: Duration::ZERO }
                }
                Err(failure) => return Err(failure),
            };
        terms.apply(&mut explored.report)?;
        for scenario in explored.report.scenarios.iter_mut().filter(|scenario| !scenario.findings.is_empty()) {
            scenario.again = Some(self.again(&scenario.file, quest.seed));
            scenario.reproduce =
                serve::reproduce(&ScenarioResult { id: scenario.file.clone(), ..scenario.clone() }, &[]);
        }
        Ok(explored)
    }

    /// A search that finds nothing leaves no folder behind, so the nearest one that exists is tried.
    fn check_out(&self) -> Result<(), String> {
        let out = std::path::absolute(&self.out).map_err(|error| format!("--out: {error}"))?;
        check_writable(&out.ancestors().find(|folder| folder.exists()).unwrap_or(&out).join("scenario.yaml"))
    }

    /// The command that runs a written scenario again or, where there is none, shrinks a warning into one.
    fn again(&self, file: &str, seed: u64) -> String {
        let (seed, strict) = (seed.to_string(), self.gate.strict.then_some("--strict"));
        let (command, last) = match file {
            "" => ("explore", vec!["--seed", &seed, "--strict"]),
            file => ("run", ["--scenarios", file].into_iter().chain(strict).collect()),
        };
        let options = [self.config.words(), self.target.words(), self.pace.words()].concat();
        shell_words::join(["awconform", command].into_iter().chain(options.iter().map(String::as_str)).chain(last))
    }

    fn standing(&self, tally: &Tally, elapsed: Duration) -> Standing {
        let steps = tally.steps.load(Relaxed);
        let by_steps = self.steps.map_or(0.0, |most| steps as f64 / f64::from(most));
        let state = match tally.shrunk_to.load(Relaxed) {
            0 => "no failure".to_owned(),
            steps => format!("shrinking a failure of {}", counted(steps, "step")),
        };
        let (steps, requests) = (counted(steps, "step"), counted(tally.requests.load(Relaxed), "request"));
        let words = format!("{steps} and {requests} after {} s, {state}", elapsed.as_secs());
        Standing { share: elapsed.div_duration_f64(self.duration).max(by_steps), words }
    }
}
