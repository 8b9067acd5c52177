//! Searches for the bugs that no written scenario names.
//!
//! [`generate`] makes up moves, and the [`oracle`] plays them on the reference model to make an ordinary scenario.
//! The ordinary interpreter runs it, so the freedoms, the settling and the standing checks are those of any run.

mod generate;
mod moves;
mod oracle;
mod script;
mod search;
mod shrink;
mod trial;
mod yaml;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use sha2::{Digest, Sha256};
use tokio::sync::Notify;
use tokio::task::JoinError;
use tokio::time::Instant;

use self::oracle::Terms;
use self::search::Search;
use self::trial::{Bench, Failure};
use super::{Context, Outcome, Settings};
use crate::driver::Target;
use crate::evidence::{Report, ScenarioResult, counted};
use crate::scenario::{LoadError, Loader, Source, Suite};

/// How long shrinking may go on after the time is up.
const OVERTIME: Duration = Duration::from_secs(15);
/// How long a smaller case waits for a notification, on a server whose notifications have never been late.
const HASTE: Duration = Duration::from_millis(100);
/// Runs that the smallest case gets to fail again in.
const CONFIRMATIONS: usize = 8;

/// What to explore, and for how long.
#[derive(Debug, Clone)]
pub struct Quest {
    /// Decides the scenarios.
    pub seed: u64,
    /// The longest search.
    pub duration: Duration,
    /// The steps after which no new scenario is begun.
    pub steps: Option<usize>,
    /// The folder that a failing scenario is named into.
    pub out: PathBuf,
    /// The requirements that the server is known to break.
    pub known: BTreeSet<String>,
}

/// How far an exploration has come.
#[derive(Debug, Default)]
pub struct Tally {
    /// Scenarios that have ended.
    pub scenarios: AtomicUsize,
    /// Their steps.
    pub steps: AtomicUsize,
    /// Their requests.
    pub requests: AtomicUsize,
    /// The steps of the smallest failure so far; 0 while there is none.
    pub shrunk_to: AtomicUsize,
    /// Told when a failure is found.
    pub found: Notify,
}

/// What an exploration gives.
#[derive(Debug)]
pub struct Explored {
    /// Its result: one scenario that stands for all that passed, and the failing one.
    pub report: Report,
    /// The failing scenario, to be written where it says.
    pub failure: Option<Source>,
    /// How long it searched, without shrinking.
    pub searched: Duration,
}

/// Explores a target. Of the suite it uses only the catalogue.
pub async fn explore(
    suite: &Suite,
    target: Arc<dyn Target>,
    mut settings: Settings,
    quest: &Quest,
    tally: &Tally,
) -> Result<Explored, LoadError> {
    let (started, info) = (Instant::now(), target.info().clone());
    let mut report = Outcome::empty(&Suite { scenarios: Vec::new(), ..suite.clone() }, &info, settings.strict).report;
    settings.jobs = if info.existing_accounts { 1 } else { settings.jobs };
    let terms = Terms { muted: quest.known.clone(), existing_accounts: info.existing_accounts };
    let mut search = Search::new(quest, tally, terms);
    let bench = Arc::new(Bench { target, loader: Loader::new(suite.sources.clone())?, clock: Default::default() });
    let (user, deadline) = (settings.clone(), started + quest.duration);
    let mut context = Arc::new(Context::new(settings, info));
    let (searched, found) = loop {
        context = phase(&context, &user, deadline);
        let found = search.next_failure(&bench, &context).await;
        let (searched, Some(found)) = (started.elapsed(), found) else { break (started.elapsed(), None) };
        tally.found.notify_one();
        let closer = Closer { bench: &bench, context: &context, user: &user, terms: &search.terms, tally };
        match closer.close_in(found, deadline.max(Instant::now() + OVERTIME)).await {
            Ok(closed) => break (searched, Some(closed)),
            Err(note) if report.notes.is_empty() => report.notes.push(note),
            Err(_) => {}
        }
        tally.shrunk_to.store(0, Relaxed);
    };
    let (mut summary, notes) = search.summary();
    summary.duration_ms = searched.as_millis() as u64;
    report.notes.extend(notes);
    let failure = found.map(|(failure, text)| {
        // What looked like a broken should may have been the echo of this failure.
        summary.findings.clear();
        let (result, source) = file(failure, text, &bench, quest);
        report.notes.push(format!("shrunk to {}: {}", counted(tally.shrunk_to.load(Relaxed), "step"), source.file));
        report.scenarios.push(result);
        source
    });
    report.scenarios.push(summary);
    let interrupted = user.stop.is_cancelled().then_some("the search was interrupted");
    report.aborted = context.cause_of_abort().or(interrupted).filter(|_| failure.is_none()).map(str::to_owned);
    report.duration_ms = started.elapsed().as_millis() as u64;
    report.conclude();
    Ok(Explored { report, failure, searched })
}

/// A context that knows what an earlier one learnt, and that stops at the deadline or when the user says so.
fn phase(earlier: &Context, settings: &Settings, deadline: Instant) -> Arc<Context> {
    let stop = settings.stop.child_token();
    let timer = stop.clone();
    tokio::spawn(async move {
        timer.run_until_cancelled(tokio::time::sleep_until(deadline)).await;
        timer.cancel();
    });
    Arc::new(earlier.sequel(Settings { stop, ..settings.clone() }))
}

fn rejoin<T>(joined: Result<T, JoinError>) -> T {
    joined.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}

/// Takes a failure from its discovery to its text.
struct Closer<'a> {
    bench: &'a Arc<Bench>,
    context: &'a Context,
    user: &'a Settings,
    terms: &'a Arc<Terms>,
    tally: &'a Tally,
}

impl Closer<'_> {
    /// The smallest form that fails again, with its text; or why the failure is not held against the server.
    async fn close_in(&self, found: Failure, deadline: Instant) -> Result<(Failure, String), String> {
        let lags = !self.context.grace().is_zero();
        let settle = if lags { self.user.settle } else { self.user.settle.min(HASTE) };
        let hasty = phase(self.context, &Settings { settle, ..self.user.clone() }, deadline);
        let smallest = shrink::shrink(found.clone(), self.bench, &hasty, self.terms, self.tally).await;
        let patient = phase(&hasty, self.user, deadline.max(Instant::now() + OVERTIME));
        let focused = Failure { script: smallest.script.focused_on(&smallest.broken.id), ..smallest.clone() };
        let mut closed = None;
        for form in [&focused, &smallest, &found] {
            if closed.is_none() {
                closed = self.confirm(form, &patient).await;
            }
        }
        let mut failure = match closed {
            Some(confirmed) => confirmed,
            None if patient.aborted().is_some() => smallest,
            // A delivery that overtook a sentinel, within `--settle`, can make one run of a correct server look wrong.
            None if lags && !found.script.races() => {
                let id = found.broken.id;
                return Err(format!(
                    "{id} seemed broken once, on a server whose notifications are late, but never again"
                ));
            }
            None => {
                let mut once = found;
                once.result.notes.push(format!("it failed once, and not in {CONFIRMATIONS} more runs"));
                once
            }
        };
        self.tally.shrunk_to.store(failure.script.steps.len(), Relaxed);
        failure.result.title = failure.broken.rule.trim_end_matches('.').to_owned();
        let text = failure.script.readable(&failure.broken);
        Ok((failure, text))
    }

    /// Runs the very text that would be written, as `run` would.
    async fn confirm(&self, form: &Failure, context: &Context) -> Option<Failure> {
        let scenario = self.bench.load("confirm", form.script.readable(&form.broken))?;
        for _ in (0..CONFIRMATIONS).take_while(|_| context.aborted().is_none()) {
            let result = self.bench.run(scenario.clone(), context, self.terms).await.result;
            let failure = self.bench.failure(form.script.clone(), &result, context.settings.strict, self.terms);
            if failure.is_some() {
                return failure;
            }
        }
        None
    }
}

/// Names a failure's file after its requirement and its text, so that it overwrites no other.
fn file(
    Failure { broken, mut result, .. }: Failure,
    text: String,
    bench: &Bench,
    quest: &Quest,
) -> (ScenarioResult, Source) {
    result.id = format!("{}-{}", broken.id.replace('.', "-"), hex::encode(&Sha256::digest(&text)[..3]));
    result.file = quest.out.join(format!("{}.yaml", result.id)).display().to_string();
    let line = bench.load(&result.id, text.clone()).and_then(|scenario| Some(scenario.steps.last()?.line)).unwrap_or(1);
    for location in result.findings.iter_mut().filter_map(|finding| finding.location.as_mut()) {
        (location.file, location.line) = (result.file.clone(), line);
    }
    let source = Source { file: result.file.clone(), text: text.into() };
    (result, source)
}
