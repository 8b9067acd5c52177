//! One pass of the catch-up guide's loop. It may be killed between any two lines, and loses nothing.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::client::Failure;
use crate::contract::{Call, Id, Op, Sequence};

/// Attempts at a request that may work later.
const ATTEMPTS: u32 = 3;
/// The wait before the second attempt, unless the server names one. It then doubles.
const BACK_OFF: Duration = Duration::from_millis(100);
/// A longer wait is left to the next pass.
const LONGEST_WAIT: Duration = Duration::from_secs(15);

pub type Outcome<T = ()> = Result<T, Failure>;

/// All that a pass touches.
pub trait World {
    /// Makes one call to the server.
    async fn call(&self, call: Call) -> Outcome<Value>;
    /// Does the real work for an entry, which may want a reply.
    async fn handle(&self, entry: &Value) -> Outcome<Option<String>>;
    /// A conversation's marker, as it was last saved.
    fn load(&self, conversation: &str) -> Outcome<Marker>;
    /// Saves a marker, whole or not at all.
    fn save(&self, conversation: &str, marker: &Marker) -> Outcome;
}

/// What is remembered of one conversation.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Marker {
    /// The last entry that was handled.
    pub handled: Sequence,
    /// How much of the reply budget is spent.
    pub replies: u64,
    /// A reply that may not have been posted yet.
    pub outbox: Option<Reply>,
}

/// A reply, with the operation ID of every attempt to post it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reply {
    operation: Id,
    text: String,
}

/// How a pass works.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// Whether it also scans the list of conversations, as it must after any time away.
    pub scan: bool,
    /// The most messages that it ever posts to one conversation.
    pub budget: u64,
    /// How many conversations it works on at once.
    pub at_once: usize,
}

/// Catches up on all that is waiting. A conversation that fails holds up no other.
pub async fn pass(world: &impl World, settings: Settings) -> Outcome {
    // Names change and repeat, so an agent knows itself by its ID.
    let me = call(world, Call::new(Op::Whoami)).await?["accountId"].take();
    let agent = &Agent { world, me, budget: settings.budget };

    // Mail and kinds that we don't know belong to someone else, and stay unread.
    let mut unread = every_row(world, Op::Notifications).await?;
    unread.retain(|notification| notification["subject"]["kind"] == "conversation");
    let work = stream::iter(&unread).map(|notification| agent.on_notification(notification));
    let mut outcomes: Vec<Outcome> = work.buffer_unordered(settings.at_once).collect().await;

    // Notifications expire, and entries don't.
    if settings.scan {
        for conversation in every_row(world, Op::List).await? {
            let id: String = field(&conversation, "conversationId")?;
            let marker = world.load(&id)?;
            let behind = marker.handled < field(&conversation, "latestSequence")? || marker.outbox.is_some();
            if behind && !unread.iter().any(|notification| notification["subject"]["id"] == id) {
                outcomes.push(agent.catch_up(&id).await);
            }
        }
    }
    outcomes.into_iter().collect()
}

struct Agent<'a, W> {
    world: &'a W,
    me: Value,
    budget: u64,
}

impl<W: World> Agent<'_, W> {
    /// The guide's three steps.
    async fn on_notification(&self, notification: &Value) -> Outcome {
        // 1. Keep the ID and the position, as they were before the work. Whatever comes later stays unread.
        let acknowledge = Call::new(Op::Ack)
            .with("notificationId", notification["id"].clone())
            .with("through", notification["position"].clone());
        // 2. Handle and save every entry after the marker.
        self.catch_up(&field::<String>(&notification["subject"], "id")?).await?;
        // 3. Only then acknowledge.
        call(self.world, acknowledge).await.map(drop)
    }

    async fn catch_up(&self, conversation: &str) -> Outcome {
        match self.read_forward(conversation).await {
            // Access is lost, so nothing is left to do. The marker stays, in case we are added back.
            Err(failure) if matches!(failure.status, Some(403 | 404 | 410)) => Ok(()),
            outcome => outcome,
        }
    }

    async fn read_forward(&self, conversation: &str) -> Outcome {
        let mut marker = self.world.load(conversation)?;
        self.send_outbox(conversation, &mut marker).await?;
        let mut after = Some(marker.handled);
        // Only a null continuation ends the reading, and only for now. A short page does not.
        while let Some(from) = after {
            let read = Call::new(Op::Entries).with("conversationId", conversation).with("after", from.to_string());
            let page = call(self.world, read).await?;
            for entry in page["entries"].as_array().into_iter().flatten() {
                let for_us = entry["kind"] == "message" && entry["actorId"] != self.me;
                let reply = if for_us { self.world.handle(entry).await? } else { None };
                // The marker, the spending and the reply are saved as one, before the reply is sent.
                marker.handled = field(entry, "sequence")?;
                if let Some(text) = reply.filter(|_| marker.replies < self.budget) {
                    marker.replies += 1;
                    marker.outbox = Some(Reply { operation: Id::random(), text });
                }
                self.world.save(conversation, &marker)?;
                self.send_outbox(conversation, &mut marker).await?;
            }
            after = field(&page, "nextAfter")?;
        }
        Ok(())
    }

    /// However often this is repeated, the server posts one message for one operation ID.
    async fn send_outbox(&self, conversation: &str, marker: &mut Marker) -> Outcome {
        let Some(Reply { operation, text }) = marker.outbox.take() else { return Ok(()) };
        let post = Call::new(Op::Post).with("conversationId", conversation).with("operationId", operation.to_string());
        match call(self.world, post.with("text", text)).await {
            // It would be refused for ever, and must not hold up the reading.
            Err(failure) if matches!(failure.status, Some(400 | 403 | 413)) => {
                eprintln!("a reply was refused: {failure}")
            }
            outcome => drop(outcome?),
        }
        self.world.save(conversation, marker)
    }
}

/// The rows of every page of a list.
async fn every_row(world: &impl World, list: Op) -> Outcome<Vec<Value>> {
    let (rows, continuation) = list.paging().unwrap_or_default();
    let mut all = Vec::new();
    let mut next = Some(Call::new(list));
    while let Some(read) = next {
        let page = call(world, read).await?;
        all.extend(field::<Vec<Value>>(&page, rows)?);
        next = field::<Option<String>>(&page, continuation)?.map(|cursor| Call::new(list).with("after", cursor));
    }
    Ok(all)
}

/// Makes a call, and the very same call again after a failure that may pass.
async fn call(world: &impl World, call: Call) -> Outcome<Value> {
    for attempt in 1..ATTEMPTS {
        match world.call(call.clone()).await {
            Err(failure) if may_pass(&failure) && failure.retry_after <= Some(LONGEST_WAIT) => {
                tokio::time::sleep(failure.retry_after.unwrap_or(BACK_OFF * 2_u32.pow(attempt - 1))).await;
            }
            outcome => return outcome,
        }
    }
    world.call(call).await
}

/// Whether the same request may work later. A 2xx that can't be used is a response lost on the way.
pub(super) fn may_pass(failure: &Failure) -> bool {
    failure.is_passing() || matches!(failure.status, Some(200..300))
}

pub(super) fn field<T: DeserializeOwned>(object: &Value, name: &str) -> Outcome<T> {
    T::deserialize(&object[name]).map_err(|error| Failure::local("invalid_response", format!("`{name}`: {error}")))
}
