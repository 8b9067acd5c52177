//! What all the scenarios of one run share.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use crate::contract::Id;
use crate::evidence::TargetInfo;

/// Scenarios that may stall or lose their accounts before the run gives up on the target.
const STRIKES: usize = 16;
/// Sentinels that may fail to arrive before the run stops waiting long for them.
const LOST_SENTINELS: usize = 8;

/// How a run behaves.
#[derive(Debug, Clone)]
pub struct Settings {
    /// Scenarios at a time.
    pub jobs: usize,
    /// How late a notification may be.
    pub settle: Duration,
    /// Whether to run the scenarios that wait in real time.
    pub slow: bool,
    /// Whether a broken should fails the run.
    pub strict: bool,
    /// Whether to write transcripts.
    pub transcripts: bool,
    /// What operation IDs are drawn from. It is new for each run, or a second run would be one long replay.
    pub salt: String,
    /// Ends the run early. Requests under way finish, and scenarios clean up.
    pub stop: CancellationToken,
}

impl Settings {
    /// Scenarios at a time, unless the user says otherwise.
    pub const JOBS: u16 = 16;
    /// How late a notification may be, unless the user says otherwise.
    pub const SETTLE: &str = "2s";
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            jobs: Self::JOBS.into(),
            settle: humantime::parse_duration(Self::SETTLE).unwrap_or_default(),
            slow: false,
            strict: false,
            transcripts: false,
            salt: Id::random().to_string(),
            stop: CancellationToken::new(),
        }
    }
}

/// A run's settings, and what it has learnt about its target.
#[derive(Debug)]
pub struct Context {
    /// How it behaves.
    pub settings: Settings,
    /// What it judges.
    pub target: TargetInfo,
    aborted: OnceLock<String>,
    strikes: AtomicUsize,
    lag_micros: AtomicU64,
    lost_sentinels: AtomicUsize,
}

impl Context {
    /// A run that has learnt nothing yet.
    pub fn new(settings: Settings, target: TargetInfo) -> Self {
        let (strikes, lag_micros, lost_sentinels) = Default::default();
        Self { settings, target, aborted: OnceLock::new(), strikes, lag_micros, lost_sentinels }
    }

    /// A run with other settings, which knows how late this one found notifications to be.
    pub(super) fn sequel(&self, settings: Settings) -> Self {
        let (lag_micros, lost_sentinels) = (self.lag_micros.load(Relaxed), self.lost_sentinels.load(Relaxed));
        let fresh = Self::new(settings, self.target.clone());
        Self { lag_micros: lag_micros.into(), lost_sentinels: lost_sentinels.into(), ..fresh }
    }

    /// Why the run can't go on, if it can't.
    pub fn aborted(&self) -> Option<&str> {
        self.cause_of_abort().or_else(|| self.settings.stop.is_cancelled().then_some("the run was interrupted"))
    }

    /// Why the run gave up on its target, if it did.
    pub(super) fn cause_of_abort(&self) -> Option<&str> {
        self.aborted.get().map(String::as_str)
    }

    /// Ends the run, so that one cause is reported once.
    pub fn abort(&self, reason: String) {
        self.aborted.get_or_init(|| reason);
    }

    /// Counts a failure that is slow or likely to recur, and ends the run after too many.
    pub(super) fn strike(&self, reason: &str) {
        if self.strikes.fetch_add(1, Relaxed) + 1 >= STRIKES {
            self.abort(format!("gave up after {STRIKES} scenarios could not go on; the last: {reason}"));
        }
    }

    /// Notes that a notification was still missing this long after its cause.
    pub(super) fn saw_lag(&self, lag: Duration) {
        self.lag_micros.fetch_max((lag.as_micros() as u64).max(1), Relaxed);
    }

    /// How long after its cause any notification has surely arrived, going by those seen so far.
    pub(super) fn grace(&self) -> Duration {
        match self.lag_micros.load(Relaxed) {
            0 => Duration::ZERO,
            lag => (Duration::from_micros(lag) * 3 / 2 + Duration::from_millis(25)).min(self.settings.settle),
        }
    }

    /// Notes that a sentinel never arrived.
    pub(super) fn lost_sentinel(&self) {
        self.lost_sentinels.fetch_add(1, Relaxed);
    }

    /// How long to wait for a sentinel. A server that keeps losing them is failing its scenarios already.
    pub(super) fn patience(&self) -> Duration {
        if self.lost_sentinels.load(Relaxed) < LOST_SENTINELS { self.settings.settle } else { self.grace() }
    }
}
