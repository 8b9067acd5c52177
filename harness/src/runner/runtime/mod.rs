//! Runs a runtime's passes, interferes with them as the scenario says, and tells a referee all that happens.

mod answers;
mod bounds;
mod handler;
mod request;
mod ring;
mod sweep;
mod triggers;
mod turn;

use std::collections::HashMap;

use serde_json::Value;

use self::handler::Handler;
use self::sweep::{Point, Swept};
use self::turn::Turn;
use super::cast::Actor;
use super::play::{Halt, Lane, Play};
use crate::driver::{Action, Order};
use crate::evidence::{Exchange, Happening, Sighting, Terms};
use crate::judge::runtime::{Moment, Referee};
use crate::scenario::{Act, Pass, Step, Subject};

/// The reply budget of a scenario that names none.
const BUDGET: u64 = 50;

/// What a scenario knows of its runtimes.
#[derive(Default)]
pub(super) struct Runtimes {
    /// Every request that changed something, whoever made it.
    changes: Vec<Exchange>,
    /// The copy that each account runs, by handle, while it is not that copy's turn.
    players: HashMap<String, Player>,
    /// Known from the first start.
    terms: Terms,
    /// The handle of the daemon that is up.
    daemon: Option<String>,
    /// The pass that is to be swept.
    swept: Option<Swept>,
    /// In a copy of the scenario that a sweep runs: where it interferes.
    point: Option<Point>,
    /// Whether work was left undone, so that the rules about how it is done went untested.
    incomplete: bool,
    /// The line of a trigger whose request never came.
    unsprung: Option<usize>,
}

/// One account's copy of the runtime.
struct Player {
    actor: Actor,
    referee: Referee,
    handler: Handler,
    /// How many of the changes its referee has heard of.
    heard: usize,
    budget: u64,
}

impl Runtimes {
    /// Keeps an exchange, if it changed something.
    pub fn witness(&mut self, exchange: &Exchange) {
        if exchange.method != "GET" && exchange.success().is_some() {
            self.changes.push(exchange.clone());
        }
    }
}

impl Play<'_> {
    /// Does a step that runs a runtime, and judges it.
    pub(super) async fn runtime_step(&self, lane: &mut Lane, step: &Step) -> Result<Value, Halt> {
        if !self.context.target.subjects.contains(&Subject::Runtime) {
            // A scenario that is only served leaves all its messages waiting, for the user's own runtime.
            return Ok(Value::Null);
        } else if lane.at_work.is_some() {
            return Err(self.lacking(lane, "a runtime can't run in a concurrent block; use `then: overlap`"));
        }
        // What a runtime does is up to it, so it has no place in a transcript.
        let transcript = self.state.lock().transcript.take();
        let claims: Vec<&str> = step.claims.iter().map(|claim| claim.requirement.as_str()).collect();
        let ended = match (&step.act, &step.actor) {
            (Act::Pass(pass), Some(actor)) => self.pass(lane, self.actor(lane, actor)?, pass, &claims).await.map(drop),
            (Act::Ring(ring), _) => self.ring(lane, ring, &claims).await,
            _ => Err(self.lacking(lane, "`pass` needs `as`, the runtime's account")),
        };
        self.state.lock().transcript = transcript;
        ended.map(|()| Value::Null)
    }

    /// Runs a pass as that account, and judges it. It gives the number of messages that the runtime posted.
    async fn pass(&self, lane: &mut Lane, actor: Actor, pass: &Pass, claims: &[&str]) -> Result<usize, Halt> {
        let handle = actor.part.handle.clone();
        self.retire_daemon(lane, &handle, pass.online).await?;
        let known = self.state.lock().runtimes.players.remove(&handle);
        let mut player = known.unwrap_or_else(|| Player {
            referee: Referee::new(actor.id),
            actor,
            handler: Handler::default(),
            heard: 0,
            budget: BUDGET,
        });
        player.budget = pass.budget.unwrap_or(player.budget);
        let earlier = player.referee.posts();
        Turn::new(self, lane, &mut player, pass).run().await?;

        let verdict = player.referee.verdict(claims);
        for finding in verdict.findings {
            lane.root_cause = finding.shadowed_by.clone();
            self.find(lane, if pass.lenient { finding.tolerated() } else { finding });
        }
        let (failed, posts) = (player.referee.failed(), player.referee.posts() - earlier);
        let runtimes = &mut self.state.lock().runtimes;
        runtimes.players.insert(handle, player);
        runtimes.incomplete |= verdict.incomplete;
        if failed { Err(Halt::Failed) } else { Ok(posts) }
    }

    /// Kills the daemon that is up, if this turn is another's or needs a new start. A sweep can't wait for polls.
    async fn retire_daemon(&self, lane: &Lane, next: &str, online: bool) -> Result<(), Halt> {
        {
            let Runtimes { daemon, players, point, .. } = &mut self.state.lock().runtimes;
            let Some(up) = daemon.take_if(|up| online || up != next || point.is_some()) else { return Ok(()) };
            players.get_mut(&up).into_iter().for_each(|player| player.referee.observe(Moment::Killed(None)));
        }
        self.order(lane, Order::Kill).await.map(drop)
    }

    /// Ends a scenario of runtimes. One that fell short of its situation has proved nothing.
    pub(super) async fn finish_runtimes(&self, lane: &mut Lane) -> Result<(), Halt> {
        let Runtimes { incomplete, unsprung, swept, point, .. } = std::mem::take(&mut self.state.lock().runtimes);
        if let Some(point) = point {
            self.state.lock().runtimes.point = Some(point);
            return Ok(());
        }
        let found = !self.state.lock().findings.is_empty();
        let ended = match (unsprung, swept) {
            _ if incomplete => Err(Halt::Failed),
            (Some(_), _) if found => Err(Halt::Failed),
            (Some(line), _) => {
                Err(Halt::Skipped(format!("the runtime never made the request that line {line} waits for")))
            }
            (None, Some(swept)) => self.sweep(lane, swept).await,
            (None, None) => Ok(()),
        };
        ended.inspect_err(|_| lane.location.step = 1)
    }

    async fn order(&self, lane: &Lane, order: Order<'_>) -> Result<Sighting, Halt> {
        match self.perform(lane, Action::Runtime(order)).await? {
            Happening::Runtime(sighting) => Ok(sighting),
            _ => Err(Halt::Blocked("the driver runs no runtime".into())),
        }
    }
}
