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
        let show = async { if std::io::stderr().is_terminal() { self.bar().await } else { self.lines().await } };
        tokio::select! {
            result = work => result,
            never = show => match never {},
        }
    }

    async fn bar(&self) -> Infallible {
        tokio::time::sleep(BAR_AFTER).await;
        let style = ProgressStyle::with_template("{bar:30} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(self.total as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        loop {
            bar.set_position(self.done.load(Relaxed) as u64);
            bar.set_message(self.words(bar.elapsed() + BAR_AFTER));
            tokio::time::sleep(BAR_EVERY).await;
        }
    }

    async fn lines(&self) -> Infallible {
        let started = Instant::now();
        loop {
            tokio::time::sleep(LINE_EVERY).await;
            anstream::eprintln!("{}", self.words(started.elapsed()));
        }
    }

    fn words(&self, elapsed: Duration) -> String {
        let (done, total) = (self.done.load(Relaxed), counted(self.total, "scenario"));
        format!("{done} of {total} after {} s, {} with findings", elapsed.as_secs(), self.unwell.load(Relaxed))
    }
}
