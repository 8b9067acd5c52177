//! `awconform selftest --explore`: exploration, with no written scenario, against servers whose verdicts are known.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use clap::Parser;
use tokio_util::sync::CancellationToken;

use super::Named;
use super::cases::Case;
use crate::cli::{Ended, Failure, explore, print};
use crate::evidence::{Exit, Report, counted, printable, some_of};
use crate::runner::explore::{Explored, Tally};
use crate::runner::{self, Settings};
use crate::scenario::{Level, Loader, Source, Subject, Suite};

/// How long each defect is searched for.
const SEARCH: &str = "--duration=10s";
/// The percentage of the defects that must be found.
const FOUND_PERCENT: usize = 85;
/// Steps against the mock itself.
const CLEAN_STEPS: &str = "--steps=100000";
/// Steps against each variant.
const VARIANT_STEPS: &str = "--steps=5000";

#[derive(Debug, Parser)]
#[command(no_binary_name = true)]
struct Options {
    #[command(flatten)]
    args: explore::Args,
}

struct Judge<'a> {
    suite: &'a Suite,
    stop: CancellationToken,
    width: usize,
    /// The length of each shrunk scenario.
    lengths: Vec<usize>,
    blamed_rightly: usize,
    missed: Vec<String>,
    wrong: bool,
}

/// Explores each server among the cases, one at a time, since time is measured; and the mock, if `whole`.
pub async fn main(suite: &Suite, cases: &[Case], whole: bool, stop: CancellationToken) -> Ended {
    let servers: Vec<&Case> = cases.iter().filter(|case| case.subject == Subject::Server).collect();
    let width = servers.iter().map(|case| case.name.len()).max().ok_or("--explore takes only a server's cases")?;
    let mut judge =
        Judge { suite, stop, width, lengths: Vec::new(), blamed_rightly: 0, missed: Vec::new(), wrong: false };
    for case in servers {
        match case.breaks {
            Some(requirement) => judge.defect(case, requirement).await?,
            None => judge.legal(&case.name, &case.target, VARIANT_STEPS, case.bends).await?,
        }
    }
    if whole {
        judge.legal("(the mock)", &[], CLEAN_STEPS, &[]).await?;
    }
    Ok(judge.totals())
}

impl Judge<'_> {
    async fn explore(&self, target: &[String], options: &[&str]) -> Result<(Explored, Tally), Failure> {
        let words = target.iter().map(String::as_str).chain(["--seed=1"]).chain(options.iter().copied());
        let tally = Tally::default();
        let explored = Options::try_parse_from(words)?.args.explore(self.suite, &tally, self.stop.clone()).await?;
        if self.stop.is_cancelled() {
            return Err(Failure(Exit::Unjudged, "the selftest was interrupted".into()));
        }
        Ok((explored, tally))
    }

    async fn defect(&mut self, case: &Case, breaks: &str) -> Result<(), Failure> {
        let is_should = self.suite.catalogue.iter().any(|it| it.id == breaks && it.level == Level::Should);
        let options: Vec<&str> = [SEARCH].into_iter().chain(is_should.then_some("--strict")).collect();
        let (Explored { report, failure, searched }, tally) = self.explore(&case.target, &options).await?;
        let effort = format!("{:.1} s, {}", searched.as_secs_f64(), counted(tally.steps.load(Relaxed), "step"));
        let Some(source) = failure else {
            self.missed.push(case.name.clone());
            self.row("missed", &case.name, &format!("{breaks}; {effort}"));
            return Ok(());
        };
        let (length, blamed) = (tally.shrunk_to.load(Relaxed), broken(&report).join(", "));
        let word = if self.run(&source, &[]).await? != Exit::Held {
            self.wrong = true;
            "UNFAIR"
        } else if self.run(&source, &case.target).await? != Exit::Broken {
            self.missed.push(case.name.clone());
            "fickle"
        } else {
            self.lengths.push(length);
            self.blamed_rightly += usize::from(blamed == breaks);
            "found"
        };
        let blame = if blamed == breaks { blamed } else { format!("{breaks}, as {blamed}") };
        self.row(word, &case.name, &format!("{blame}; {effort}; shrunk to {length}"));
        Ok(())
    }

    /// How a strict run of a written scenario ends.
    async fn run(&self, source: &Source, target: &[String]) -> Result<Exit, Failure> {
        let scenario = Arc::new(Loader::new(self.suite.sources.clone())?.file("found", source)?);
        let reached = Named::try_parse_from(target)?.target.reach(1).await?;
        let settings = Settings { strict: true, settle: super::DEFECT_SETTLE, ..Settings::default() };
        Ok(runner::run(self.suite, &[scenario], reached.target.clone(), settings, &|_, _| {}).await.report.exit())
    }

    async fn legal(&mut self, name: &str, target: &[String], steps: &str, bends: &[&str]) -> Result<(), Failure> {
        let (Explored { report, searched, .. }, tally) = self.explore(target, &["--duration=1h", steps]).await?;
        let accused: Vec<&str> = broken(&report).into_iter().filter(|id| !bends.contains(id)).collect();
        if report.exit() != Exit::Held || !accused.is_empty() {
            self.wrong = true;
            self.row("UNFAIR", name, &format!("{}: {}", report.outcome().reasons.join("; "), accused.join(", ")));
            return Ok(());
        }
        let (steps, requests) = (tally.steps.load(Relaxed), tally.requests.load(Relaxed));
        let rate = requests as f64 / searched.max(Duration::from_millis(1)).as_secs_f64();
        self.row("passed", name, &format!("{steps} steps, {requests} requests, {rate:.0} a second"));
        Ok(())
    }

    fn row(&self, word: &str, name: &str, remark: &str) {
        print(&format!("{word:7}  {name:width$}  {}\n", printable(remark), width = self.width));
    }

    fn totals(mut self) -> Exit {
        self.lengths.sort_unstable();
        let (found, tried) = (self.lengths.len(), self.lengths.len() + self.missed.len());
        if let Some(median) = self.lengths.get(found / 2) {
            let (all, rightly) = (counted(tried, "defect"), self.blamed_rightly);
            print(&format!(
                "\n{found} of {all} found ({rightly} under their own requirement), in a median of {median} steps\n"
            ));
        }
        if !self.missed.is_empty() {
            print(&format!("missed: {}\n", some_of(&self.missed, usize::MAX)));
        }
        if self.wrong || found * 100 < tried * FOUND_PERCENT { Exit::Broken } else { Exit::Held }
    }
}

fn broken(report: &Report) -> Vec<&str> {
    let findings = report.scenarios.iter().flat_map(|scenario| &scenario.findings);
    findings.filter(|finding| finding.breaks()).map(|finding| finding.requirement.as_str()).collect()
}
