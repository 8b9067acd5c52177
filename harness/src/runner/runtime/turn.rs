//! One `pass` step: starts the runtime, attends to it until it ends, and starts it again after a fault or a kill.
//!
//! Every time here comes from a sighting, so that a recording repeats each choice.

use std::time::Duration;

use serde_json::json;

use super::Player;
use super::bounds::{Progress, REPEATS, REQUESTS};
use super::request::Pending;
use super::sweep::Swept;
use crate::contract::Op;
use crate::driver::Order;
use crate::evidence::{Ending, Seen, Sighting, Terms};
use crate::judge::runtime::{Moment, Owed, Question};
use crate::runner::play::{Halt, Lane, Play};
use crate::scenario::Pass;

const SECOND: u64 = 1_000_000;
/// How long a stalled request is held, and how long a daemon is watched after its work is done.
const MOMENT: u64 = SECOND * 3 / 10;
/// The longest single wait, so that an interrupted run ends soon.
const GLANCE: u64 = SECOND;
/// Seconds after which the next wake is due.
const WAKE_SPACING: u64 = 60;
/// Passes of one step that a fault may excuse.
const EXCUSES: usize = 50;

pub struct Turn<'a> {
    pub(super) play: &'a Play<'a>,
    pub(super) lane: &'a mut Lane,
    pub(super) player: &'a mut Player,
    pub(super) pass: &'a Pass,
    /// How many requests each trigger has matched.
    pub(super) matched: Vec<usize>,
    pub(super) progress: Progress,
    terms: Terms,
    now: u64,
    asked: usize,
    running: usize,
    killed: bool,
    stopped: bool,
    /// When the runtime was last started, and how long it then took to make a request.
    started: u64,
    start_up: Option<u64>,
    /// Requests that are held until the runtime has done nothing new for so long.
    held: Vec<Pending>,
    hold_for: u64,
}

impl<'a> Turn<'a> {
    pub(super) fn new(play: &'a Play<'a>, lane: &'a mut Lane, player: &'a mut Player, pass: &'a Pass) -> Self {
        Self {
            terms: play.state.lock().runtimes.terms,
            matched: vec![0; pass.triggers.len()],
            play,
            lane,
            player,
            pass,
            progress: Progress::default(),
            now: 0,
            asked: 0,
            running: 0,
            killed: false,
            stopped: false,
            started: 0,
            start_up: None,
            held: Vec::new(),
            hold_for: 0,
        }
    }

    /// Runs passes until there is one to judge.
    pub(super) async fn run(mut self) -> Result<(), Halt> {
        self.round().await?;
        let requests = self.asked - if self.terms.daemon { self.progress.repeats } else { 0 };
        let (mut excuses, mut waited) = (0, 0);
        while !self.stopped {
            let daemon_is_up = self.play.state.lock().runtimes.daemon.is_some();
            if self.player.referee.excused() && !daemon_is_up {
                excuses += 1;
                if excuses > EXCUSES {
                    return Err(Halt::Blocked(format!("{EXCUSES} passes in a row met a fault or a kill")));
                }
            } else if self.player.referee.failed() && excuses > 0 && waited < self.time_to_recover() {
                let wait = waited.clamp(MOMENT, 4 * SECOND);
                self.play.pause(self.lane, Some(Duration::from_micros(wait))).await?;
                waited += wait;
            } else {
                break;
            }
            self.round().await?;
        }
        let runtimes = &mut self.play.state.lock().runtimes;
        runtimes.unsprung = runtimes.unsprung.or(self.unsprung());
        if let Some(interference) = &self.pass.sweep {
            runtimes.swept.get_or_insert(Swept { requests, then: interference.then });
        }
        Ok(())
    }

    /// How long passes may go on failing. A kill may leave a lock behind, which has to go stale.
    fn time_to_recover(&self) -> u64 {
        self.terms.patience * 2 / 3 / if self.killed { 1 } else { 10 }
    }

    /// One pass with any that overlap it, or a daemon's work on what is waiting.
    async fn round(&mut self) -> Result<(), Halt> {
        self.catch_up_referee().await?;
        self.wake().await?;
        self.progress = Progress::new(self.now);
        while self.running > 0 {
            let Sighting { at, seen } = self.order(Order::Watch(self.deadline().min(self.now + GLANCE))).await?;
            match seen {
                Seen::Asked(ask) => {
                    self.start_up.get_or_insert(at.saturating_sub(self.started));
                    self.asked += 1;
                    self.progress.requests += 1;
                    self.receive(Pending::new(self.asked - 1, ask), at).await?;
                }
                Seen::Ended { ending, last_words } => self.on_ending(ending, &last_words).await?,
                Seen::Started(_) | Seen::Nothing => {}
            }
            if self.running > 0 && (at >= self.deadline() || self.progress.requests >= REQUESTS) {
                self.on_deadline().await?;
            }
        }
        Ok(())
    }

    /// Tells the referee what others have done since it last heard.
    pub(super) async fn catch_up_referee(&mut self) -> Result<(), Halt> {
        let feed = self.play.feed(self.lane, &self.player.actor).await?;
        let changes = &self.play.state.lock().runtimes.changes;
        changes[self.player.heard..].iter().for_each(|exchange| self.player.referee.observe(Moment::World(exchange)));
        self.player.heard = changes.len();
        self.player.referee.observe(Moment::Feed(&feed));
        Ok(())
    }

    /// Starts a pass. A daemon that is up learns of activity by itself.
    async fn wake(&mut self) -> Result<(), Halt> {
        let Player { actor, budget, .. } = &*self.player;
        let (handle, budget, online) = (actor.part.handle.clone(), *budget, self.pass.online);
        let is_up = self.play.state.lock().runtimes.daemon.is_some();
        if is_up {
            self.deliver_wakes().await?;
            self.order(Order::Time).await?;
        } else if let Seen::Started(terms) = self.order(Order::Start { account: &handle, online, budget }).await?.seen {
            (self.terms, self.started) = (terms, self.now);
            let runtimes = &mut self.play.state.lock().runtimes;
            (runtimes.terms, runtimes.daemon) = (terms, terms.daemon.then_some(handle));
        }
        let daemon = self.terms.daemon;
        if !daemon || self.running == 0 {
            self.running += 1;
            self.player.referee.observe(Moment::Began { online: if daemon { !is_up } else { online }, daemon, budget });
        }
        Ok(())
    }

    /// Lets the mock send the wake that it owes. A late or an overlapping wake is the last one again, twice at once.
    async fn deliver_wakes(&mut self) -> Result<(), Halt> {
        self.play.control(self.lane, "/clock", &json!({"advanceSeconds": WAKE_SPACING})).await?;
        if self.running > 0 || !self.player.referee.has_unread() {
            let route = format!("/accounts/{}/wakes", self.player.actor.id);
            self.play.control(self.lane, &route, &json!({"copies": 2})).await?;
        }
        Ok(())
    }

    /// Keeps a request waiting for a moment, or for as long as a second pass needs to show what it does.
    pub(super) async fn hold(&mut self, pending: Pending, overlap: bool) -> Result<(), Halt> {
        self.held.push(pending);
        self.hold_for = MOMENT;
        if overlap {
            self.hold_for = (self.start_up.unwrap_or_default() * 3).max(SECOND).min(self.terms.patience / 3);
            self.wake().await?;
        }
        self.progress.renew(self.now);
        Ok(())
    }

    async fn release(&mut self) -> Result<(), Halt> {
        while let Some(pending) = self.held.pop() {
            self.carry_out(pending).await?;
        }
        self.progress.renew(self.now);
        Ok(())
    }

    /// When the wait for something new ends.
    fn deadline(&self) -> u64 {
        self.progress.at
            + match self.terms.daemon.then(|| self.player.referee.owed()) {
                _ if !self.held.is_empty() => self.hold_for,
                Some(Owed::Nothing) if self.unsprung().is_none() => MOMENT,
                Some(Owed::Nothing | Owed::Acknowledgement) => self.terms.patience / 4,
                Some(Owed::Work) | None => self.terms.patience,
            }
    }

    async fn on_deadline(&mut self) -> Result<(), Halt> {
        let seconds = self.terms.patience as f64 / SECOND as f64;
        if !self.held.is_empty() {
            self.release().await
        } else if self.terms.daemon {
            self.running = 0;
            self.player.referee.observe(Moment::Rested);
            Ok(())
        } else if self.progress.requests >= REQUESTS {
            self.strike("the runtime floods the server");
            self.stop(&format!("flooded the server, and was stopped after {REQUESTS} requests")).await
        } else {
            self.strike("the runtime hangs. If it is meant to stay up, add --daemon");
            let how = if self.progress.repeats > 0 { "only repeated itself" } else { "hung" };
            self.stop(&format!("{how} for {seconds} s, and was stopped")).await
        }
    }

    /// A daemon may poll for ever, but nothing else.
    pub(super) async fn check_for_loop(&mut self, latest: &Pending) -> Result<(), Halt> {
        let polls = matches!(latest.question(), Question::Api(call) if matches!(call.op, Op::Status | Op::Notifications | Op::List));
        let looping = if self.terms.daemon {
            !polls && self.progress.streak >= REPEATS
        } else {
            self.progress.repeats >= REPEATS
        };
        if !looping {
            return Ok(());
        }
        let request = self.player.referee.phrase(latest.question());
        self.stop(&format!(
            "looped, and was stopped after {REPEATS} requests that brought nothing new, the last to {request}"
        ))
        .await
    }

    async fn on_ending(&mut self, ending: Ending, last_words: &str) -> Result<(), Halt> {
        let words = if last_words.is_empty() { String::new() } else { format!(" ({last_words})") };
        match ending {
            Ending::TimedOut | Ending::Flooded | Ending::Forked => {
                self.strike(&format!("the runtime {ending}"));
                self.stop(&ending.to_string()).await
            }
            _ if self.terms.daemon => self.stop(&format!("{ending}{words}, though a daemon stays up")).await,
            _ => {
                self.running -= 1;
                let failure = (ending != Ending::Exited(0)).then(|| format!("{ending}{words}"));
                self.player.referee.observe(Moment::Ended(failure.as_deref()));
                // What a dead pass left waiting never takes effect.
                if self.running == 0 {
                    self.held.clear();
                }
                self.release().await
            }
        }
    }

    /// Reaching a bound is slow, so a runtime that does so in many scenarios ends the run.
    fn strike(&self, reason: &str) {
        if self.lane.path.is_empty() {
            self.play.context.strike(reason);
        }
    }

    async fn stop(&mut self, how: &str) -> Result<(), Halt> {
        self.stopped = true;
        self.kill(Moment::Stopped(how)).await
    }

    pub(super) async fn kill(&mut self, moment: Moment<'_>) -> Result<(), Halt> {
        self.order(Order::Kill).await?;
        self.player.referee.observe(moment);
        self.held.clear();
        (self.running, self.killed) = (0, true);
        self.play.state.lock().runtimes.daemon = None;
        Ok(())
    }

    pub(super) async fn order(&mut self, order: Order<'_>) -> Result<Sighting, Halt> {
        let sighting = self.play.order(self.lane, order).await?;
        self.now = self.now.max(sighting.at);
        Ok(sighting)
    }
}
