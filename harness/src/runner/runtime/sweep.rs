//! Runs a scenario again for each side of each request of one pass, and interferes there.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use futures_util::future::join_all;
use parking_lot::Mutex;

use crate::driver::{Action, Order};
use crate::evidence::{Finding, counted};
use crate::runner::play::{Halt, Lane, Play, State};
use crate::scenario::{Mishap, Timing};

/// Requests of one pass that are swept.
const REQUESTS: usize = 200;

/// A pass that has run undisturbed, and is to be swept.
#[derive(Debug, Clone, Copy)]
pub struct Swept {
    /// How many requests and handler calls it made.
    pub requests: usize,
    pub then: Option<Mishap>,
}

/// One side of one request.
#[derive(Debug, Clone)]
pub struct Point {
    /// Its place in the sweep, from 1.
    number: usize,
    /// How many requests come before its own.
    index: usize,
    timing: Timing,
    /// The request in words, once it has been made.
    pub reached: Option<String>,
}

/// What came of one point.
struct Trial {
    point: Point,
    state: State,
    ended: Result<(), Halt>,
}

impl Point {
    /// Whether it is that side of the request with this index, and still lies ahead.
    pub fn is(&self, index: usize, timing: Timing) -> bool {
        self.reached.is_none() && (self.index, self.timing) == (index, timing)
    }

    fn describe(&self, swept: Swept) -> String {
        let side = if self.timing == Timing::Before { "before" } else { "after" };
        let request = self.reached.as_deref().unwrap_or("do something that it never did");
        format!("{} {} ({side} its request to {request} took effect)", swept.noun(), self.number)
    }
}

impl Swept {
    /// For steps alone, just after one request is the same as just before the next.
    fn points(self) -> impl Iterator<Item = Point> {
        let sides = if self.then.is_some() { &[Timing::Before, Timing::After][..] } else { &[Timing::Before] };
        let places =
            (0..self.requests.min(REQUESTS)).flat_map(move |index| sides.iter().map(move |side| (index, *side)));
        places.zip(1..).map(|((index, timing), number)| Point { number, index, timing, reached: None })
    }

    fn noun(self) -> &'static str {
        match self.then {
            Some(Mishap::Kill) => "crash point",
            Some(_) => "fault point",
            None => "interleaving",
        }
    }
}

impl Play<'_> {
    /// Tries every point. Each requirement that breaks is reported at the first point that shows it.
    pub(super) async fn sweep(&self, lane: &mut Lane, swept: Swept) -> Result<(), Halt> {
        self.order(lane, Order::Leave).await?;
        let failing = AtomicBool::new(false);
        let trials = swept.points().map(|point| self.try_point(lane, point, &failing));
        let trials: Vec<Trial> = join_all(trials.collect::<Vec<_>>()).await;
        let breaking = |requirement: &str| {
            trials.iter().filter(|trial| trial.state.findings.iter().any(|it| it.requirement == requirement)).count()
        };
        let reached = trials.iter().filter(|trial| trial.point.reached.is_some()).count();
        let mut state = self.state.lock();
        state.notes.push(format!("tried {}", counted(reached, swept.noun())));
        for trial in &trials {
            state.requests += trial.state.requests;
            for finding in &trial.state.findings {
                let alike =
                    |it: &Finding| (&it.requirement, &it.shadowed_by) == (&finding.requirement, &finding.shadowed_by);
                if !state.findings.iter().any(alike) {
                    let (point, count) = (trial.point.describe(swept), breaking(&finding.requirement));
                    let message = format!("{point}: {}\nThis broke at {count} of {reached} points.", finding.message);
                    state.findings.push(Finding { message, ..finding.clone() });
                }
            }
        }
        trials.into_iter().try_for_each(|trial| trial.ended)
    }

    /// The driver decides how many points run at once. After a pass has failed, the rest would only wait as long.
    async fn try_point(&self, lane: &Lane, point: Point, failing: &AtomicBool) -> Trial {
        let play = Play { state: Mutex::default(), ..*self };
        play.state.lock().runtimes.point = Some(point.clone());
        let mut lane = lane.branch(format!("#{}", point.number));
        lane.location.step = 0;
        let mut ended = play.order(&lane, Order::Time).await.map(drop);
        if ended.is_ok() && !failing.load(Relaxed) {
            ended = Box::pin(play.all(&mut lane, &|_| false)).await;
        }
        failing.fetch_or(ended.is_err(), Relaxed);
        // Even after the run was given up, its seat must be freed for those that wait.
        self.driver.perform(&lane.path, Action::Runtime(Order::Leave)).await;
        let mut state = play.state.into_inner();
        let point = state.runtimes.point.take().unwrap_or(point);
        Trial { point, state, ended }
    }
}
