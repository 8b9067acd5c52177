//! Waits until the notifications of all earlier changes have arrived.
//!
//! Silence can't be waited for. So the runner causes a later notification for every agent, in a sentinel
//! conversation, and waits for that. Deliveries may overtake each other, so it also waits out the longest lag seen.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::cast::Actor;
use super::paging::Extent;
use super::play::{Halt, Lane, Play};
use super::request::Asker;
use crate::contract::{Call, Id, Kind, Op, limits};
use crate::judge::{conversation_of, field};

/// Every notification of each account, by handle.
pub(super) type Feeds = BTreeMap<String, Vec<Value>>;

/// Where a scenario's notifications stand.
#[derive(Debug, Default)]
pub(super) struct Settling {
    /// Whether something has happened since they last settled.
    stirred: bool,
    stirred_at: Option<Instant>,
    /// The sentinel conversation of each workplace.
    sentinels: HashMap<Id, Id>,
    /// The position at which each account last had the sentinel.
    positions: HashMap<String, Value>,
}

impl Settling {
    /// Notes a change that may notify.
    pub fn stir(&mut self) {
        self.stirred = true;
        self.stirred_at = Some(Instant::now());
    }

    /// Whether this conversation is a sentinel.
    pub fn is_sentinel(&self, conversation: Id) -> bool {
        self.sentinels.values().any(|sentinel| *sentinel == conversation)
    }

    /// When a notification that is still missing counts as lost.
    pub fn deadline(&self, settle: Duration) -> Instant {
        self.stirred_at.unwrap_or_else(Instant::now) + settle
    }
}

/// How long to wait before the next look, if there is time for one. Looks thin out as the wait goes on.
pub(super) fn next_look(since: Instant, deadline: Instant) -> Option<Duration> {
    let left = deadline.checked_duration_since(Instant::now())?;
    Some((since.elapsed() / 4).max(Duration::from_millis(4)).min(left))
}

impl Play<'_> {
    /// Settles, if anything has happened since the last time. It returns the feeds that it read on the way.
    pub(super) async fn settle(&self, lane: &mut Lane) -> Result<Feeds, Halt> {
        let mut feeds = Feeds::new();
        if !self.scenario.sentinels || !lane.path.is_empty() || !std::mem::take(&mut self.state.lock().settling.stirred)
        {
            return Ok(feeds);
        }
        let workplaces = self.state.lock().cast.workplaces.clone();
        let mut last_sent = Instant::now();
        for workplace in workplaces {
            let agent = |actor: &&Actor| actor.watched && actor.part.kind == Kind::Agent;
            let agents: Vec<Actor> =
                self.state.lock().cast.active(workplace).filter(agent).take(limits::PARTICIPANTS).cloned().collect();
            if agents.len() < 2 {
                continue;
            }
            let sentinel = self.send_sentinel(lane, workplace, &agents).await?;
            last_sent = Instant::now();
            for agent in &agents {
                feeds.insert(agent.part.handle.clone(), self.await_sentinel(lane, agent, sentinel, last_sent).await?);
            }
        }
        let grace = self.context.grace();
        if self.pause(lane, (!grace.is_zero()).then(|| grace.saturating_sub(last_sent.elapsed()))).await? {
            for (handle, feed) in &mut feeds {
                let actor = self.state.lock().cast.actor(handle).cloned();
                *feed = self.feed(lane, actor.as_ref().ok_or(Halt::Failed)?).await?;
            }
        }
        let settling = &mut self.state.lock().settling;
        for (handle, feed) in &feeds {
            let row = feed.iter().find(|row| conversation_of(row).is_some_and(|id| settling.is_sentinel(id)));
            settling.positions.extend(row.map(|row| (handle.clone(), row["position"].clone())));
        }
        Ok(feeds)
    }

    /// Two agents post, since a message does not notify its author.
    async fn send_sentinel(&self, lane: &mut Lane, workplace: Id, agents: &[Actor]) -> Result<Option<Id>, Halt> {
        let operation = |lane: &Lane, op| Call::new(op).with("operationId", lane.names.operation(None).to_string());
        let mut sentinel = self.state.lock().settling.sentinels.get(&workplace).copied();
        if sentinel.is_none() {
            let accounts: Vec<Id> = agents.iter().map(|agent| agent.id).collect();
            let create =
                operation(lane, Op::Create).with("accountIds", json!(accounts)).with("topic", "awconform sentinel");
            let created = self.call(lane, &Asker::errand(agents[0].caller()), &create).await?;
            sentinel = created.outcome.ok().and_then(|result| field(&result, "conversationId"));
            self.state.lock().settling.sentinels.extend(sentinel.map(|sentinel| (workplace, sentinel)));
        }
        let Some(conversation) = sentinel else { return Ok(None) };
        for author in &agents[..2] {
            let post = operation(lane, Op::Post)
                .with("conversationId", conversation.to_string())
                .with("text", "This is a conformance test. No reply is expected.");
            self.call(lane, &Asker::errand(author.caller()), &post).await?;
        }
        Ok(sentinel)
    }

    /// A sentinel that never comes is blamed on nobody: having waited the whole time is as good as its arrival.
    async fn await_sentinel(
        &self,
        lane: &mut Lane,
        agent: &Actor,
        sentinel: Option<Id>,
        sent: Instant,
    ) -> Result<Vec<Value>, Halt> {
        let earlier = self.state.lock().settling.positions.get(&agent.part.handle).cloned();
        let arrived = |row: &Value| {
            sentinel.is_some_and(|sentinel| conversation_of(row) == Some(sentinel))
                && row["reason"] == "chat_message"
                && Some(&row["position"]) != earlier.as_ref()
        };
        let mut missing_after = None;
        loop {
            let lag = sent.elapsed();
            let feed = self.feed(lane, agent).await?;
            if feed.iter().any(arrived) {
                missing_after.into_iter().for_each(|lag| self.context.saw_lag(lag));
                return Ok(feed);
            }
            missing_after = Some(lag);
            // The last look starts after the deadline, however long the ones before it took.
            let patience = self.context.patience();
            let wait = (lag < patience).then(|| next_look(sent, sent + patience).unwrap_or_default());
            if !self.pause(lane, wait).await? {
                self.context.lost_sentinel();
                return Ok(feed);
            }
        }
    }

    /// Every notification of an account, read or not.
    pub(super) async fn feed(&self, lane: &mut Lane, actor: &Actor) -> Result<Vec<Value>, Halt> {
        let answered = self.scan(lane, &Asker::errand(actor.caller()), whole_feed(), Extent::default()).await?;
        Ok(super::look::take_rows(answered, "notifications"))
    }
}

/// The call that lists every notification of the caller, in as few pages as may be.
pub(super) fn whole_feed() -> Call {
    Call::new(Op::Notifications).with("filter", "all").with("limit", limits::NOTIFICATIONS_MAX)
}
