//! Shows on stderr that a long run is getting on: a bar in a terminal, and now and then a line in a log.

use std::convert::Infallible;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::evidence::{ScenarioResult, counted};

/// A run that is over by then shows no bar.
const BAR_AFTER: Duration = Duration::from_millis(500);
const BAR_EVERY: Duration = Duration::from_millis(100);
const LINE_EVERY: Duration = Duration::from_secs(15);

/// How far a run has come.
#[derive(Debug)]
pub struct Progress {
    total: usize,
    done: AtomicUsize,
    unwell: AtomicUsize,
}

impl Progress {
    /// A run of so many scenarios.
    pub fn new(total: usize) -> Self {
        Self { total, done: AtomicUsize::new(0), unwell: AtomicUsize::new(0) }
    }

    /// Counts a scenario that has ended.
    pub fn count(&self, result: &ScenarioResult) {
        self.done.fetch_add(1, Relaxed);
        self.unwell.fetch_add(result.findings.iter().any(|finding| finding.breaks()).into(), Relaxed);
    }

    /// Shows the counts for as long as that work takes.
    pub async fn during<T>(&self, work: impl Future<Output = T>) -> T {
        during(&|elapsed| self.standing(elapsed), work).await
    }

    fn standing(&self, elapsed: Duration) -> Standing {
        let (done, total) = (self.done.load(Relaxed), counted(self.total, "scenario"));
        let words =
            format!("{done} of {total} after {} s, {} with findings", elapsed.as_secs(), self.unwell.load(Relaxed));
        Standing { share: done as f64 / self.total.max(1) as f64, words }
    }
}

/// Where some work stands.
pub struct Standing {
    /// How much of it is done, from 0 to 1.
    pub share: f64,
    pub words: String,
}

/// Says where the work stands after so much time.
type Watch<'a> = &'a (dyn Fn(Duration) -> Standing + Sync);

/// Shows where that work stands, for as long as it takes.
pub async fn during<T>(watch: Watch<'_>, work: impl Future<Output = T>) -> T {
    let show = async { if std::io::stderr().is_terminal() { bar(watch).await } else { lines(watch).await } };
    tokio::select! {
        result = work => result,
        never = show => match never {},
    }
}

async fn bar(watch: Watch<'_>) -> Infallible {
    tokio::time::sleep(BAR_AFTER).await;
    let style = ProgressStyle::with_template("{bar:30} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
    loop {
        let Standing { share, words } = watch(bar.elapsed() + BAR_AFTER);
        bar.set_position((share * 100.0) as u64);
        bar.set_message(words);
        tokio::time::sleep(BAR_EVERY).await;
    }
}

async fn lines(watch: Watch<'_>) -> Infallible {
    let started = Instant::now();
    loop {
        tokio::time::sleep(LINE_EVERY).await;
        anstream::eprintln!("{}", watch(started.elapsed()).words);
    }
}
