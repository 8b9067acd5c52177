//! A world that makes the clean loop commit one mistake.

use std::cell::RefCell;
use std::collections::HashMap;

use serde_json::{Value, json};

use super::Defect::{self, *};
use super::{change_rows, text};
use crate::client::Failure;
use crate::client::catch_up::pass::{Marker, Outcome, World, field, may_pass};
use crate::contract::{Call, Id, Op, Position, Sequence};

pub struct Flawed<'a, W> {
    world: &'a W,
    defect: Defect,
    memory: RefCell<Memory>,
}

/// What a defect remembers within a pass. The loop works on one conversation at a time.
#[derive(Default)]
struct Memory {
    me: String,
    conversation: String,
    /// The sequence that is saved in place of the loop's own.
    pinned: Option<Sequence>,
    unsaved: Option<Marker>,
    worked: bool,
    /// Replies that a defect has forgotten, by conversation.
    forgiven: HashMap<String, u64>,
}

impl<'a, W: World> Flawed<'a, W> {
    pub fn new(world: &'a W, defect: Defect) -> Self {
        Self { world, defect, memory: RefCell::default() }
    }

    fn move_marker(&self, conversation: &str, handled: Sequence) -> Outcome {
        self.world.save(conversation, &Marker { handled, ..self.world.load(conversation)? })
    }

    /// A fact that lasts between passes, kept as a marker under a name of its own.
    fn note(&self, fact: &str) -> Outcome {
        self.move_marker(&format!("noted-{fact}"), Sequence::FIRST)
    }

    fn noted(&self, fact: &str) -> bool {
        self.world.load(&format!("noted-{fact}")).is_ok_and(|marker| marker.handled == Sequence::FIRST)
    }

    async fn notifications(&self, call: Call) -> Outcome<Value> {
        let mut page = self.world.call(call).await?;
        for notification in field::<Vec<Value>>(&page, "notifications")? {
            let ack = Call::new(Op::Ack).with("notificationId", text(&notification, "id"));
            match (self.defect, notification["subject"]["kind"] == "conversation") {
                (AcknowledgesFirst, true) | (AcknowledgesForeign, false) => {
                    self.world.call(ack.with("through", text(&notification, "position"))).await?;
                }
                (ForeignFails, false) => return Err(Failure::local("unexpected", "not a conversation")),
                _ => {}
            }
        }
        if self.defect == DeduplicatesOnId {
            change_rows(&mut page, "notifications", |rows| rows.retain(|row| !self.noted(text(row, "id"))));
        }
        Ok(page)
    }

    async fn entries(&self, mut call: Call) -> Outcome<Value> {
        let conversation = call.text("conversationId").unwrap_or_default().to_owned();
        let after: Sequence = call.parsed("after").unwrap_or_default();
        let me = self.memory.borrow().me.clone();
        match self.defect {
            NullCloses if self.noted(&conversation) => return Ok(json!({"entries": []})),
            KnowsItselfByName => call = call.with("include", "accounts"),
            SkipsTheTimeAway => {
                let read = self.world.call(Call::new(Op::Read).with("conversationId", &*conversation)).await?;
                for own in field::<Vec<Value>>(&read, "participants")?.iter().filter(|it| it["accountId"] == me) {
                    call = call.with("after", after.max(field(own, "joinedSequence")?).to_string());
                }
            }
            _ => {}
        }
        let mut page = loop {
            match (self.world.call(call.clone()).await, self.defect) {
                (Ok(page), _) => break page,
                (Err(failure), ErrorMeansStale) => return Err(Failure { status: Some(404), code: None, ..failure }),
                (Err(failure), _) if may_pass(&failure) => return Err(failure),
                (Err(failure), StaleFails) => return Err(Failure { status: None, ..failure }),
                (Err(_), StaleLoops) => {}
                (Err(failure), ForgetsWhenRemoved) => {
                    return self.move_marker(&conversation, Sequence::START).and(Err(failure));
                }
                (Err(failure), _) => return Err(failure),
            }
        };
        let mut entries: Vec<Value> = field(&page, "entries")?;
        let last = page["nextAfter"].is_null();
        match self.defect {
            NewestFirst => {
                self.memory.borrow_mut().pinned = entries.last().and_then(|entry| field(entry, "sequence").ok());
                entries.reverse();
            }
            ShortPageIsTheEnd if entries.len() < 20 => page["nextAfter"] = Value::Null,
            ForgetsTheFinalPage => self.memory.borrow_mut().pinned = last.then_some(after),
            MarkerToLatest => {
                self.memory.borrow_mut().pinned = field(&page, "latestSequence")?;
                self.move_marker(&conversation, field(&page, "latestSequence")?)?;
            }
            NullCloses if last => self.note(&conversation)?,
            SequencesAsText => entries.retain(|entry| text(entry, "sequence") > after.to_string().as_str()),
            WaitsAtAGap => {
                let mut expected = after.get() + 1..;
                entries.retain(|entry| text(entry, "sequence").parse().ok() == expected.next());
            }
            KnowsItselfByName => {
                let name = |id: &str| page["accounts"].as_array()?.iter().find(|it| it["accountId"] == id)?.get("name");
                let own = self.world.call(Call::new(Op::Profile).with("accountId", &*me)).await?;
                entries.retain(|entry| name(text(entry, "actorId")) != own.get("name"));
            }
            _ => {}
        }
        page["entries"] = entries.into();
        Ok(page)
    }

    async fn post(&self, call: Call) -> Outcome<Value> {
        let call =
            if self.defect == NewOperationOnRetry { call.with("operationId", Id::random().to_string()) } else { call };
        let posted = self.world.call(call).await;
        match (self.defect, &posted) {
            (DropsFailedReplies, Err(_)) => return Ok(Value::Null),
            (MarkerToOwnReply, Ok(posted)) => self.memory.borrow_mut().pinned = field(&posted["entry"], "sequence")?,
            _ => {}
        }
        posted
    }

    async fn acknowledge(&self, mut call: Call) -> Outcome<Value> {
        let (conversation, unsaved, worked) = {
            let mut memory = self.memory.borrow_mut();
            (memory.conversation.clone(), memory.unsaved.take(), memory.worked)
        };
        match self.defect {
            NeverAcknowledges => return Ok(Value::Null),
            AcknowledgesOnlyNewWork if !worked => return Ok(Value::Null),
            DeduplicatesOnId => self.note(call.text("notificationId").unwrap_or_default())?,
            AcknowledgesTheLatest => {
                call = call.with("through", self.world.call(Call::new(Op::Status)).await?["position"].take());
            }
            PositionAsMarker => {
                let position = call.parsed::<Position>("through").and_then(|it| Sequence::new(it.number));
                self.move_marker(&conversation, position.unwrap_or_default())?;
            }
            _ => {}
        }
        let acknowledged = self.world.call(call).await?;
        unsaved.map_or(Ok(()), |marker| self.world.save(&conversation, &marker))?;
        Ok(acknowledged)
    }
}

impl<W: World> World for Flawed<'_, W> {
    async fn call(&self, call: Call) -> Outcome<Value> {
        let op = call.op;
        let outcome = match op {
            Op::Notifications => self.notifications(call).await,
            Op::Entries => self.entries(call).await,
            Op::Post => self.post(call).await,
            Op::Ack => self.acknowledge(call).await,
            _ => self.world.call(call).await,
        };
        let heeded = |failure: &Failure| failure.retry_after.filter(|_| self.defect != IgnoresRetryAfter);
        let mut result = outcome.map_err(|failure| Failure { retry_after: heeded(&failure), ..failure })?;
        match (self.defect, op) {
            (AnswersItself, Op::Whoami) => result["accountId"] = Value::Null,
            (_, Op::Whoami) => self.memory.borrow_mut().me = field(&result, "accountId")?,
            (OnePageOfEntries, Op::Entries) => result["nextAfter"] = Value::Null,
            (OnePageOfConversations, Op::List) | (OnePageOfNotifications, Op::Notifications) => {
                result["nextCursor"] = Value::Null;
            }
            _ => {}
        }
        Ok(result)
    }

    async fn handle(&self, entry: &Value) -> Outcome<Option<String>> {
        let conversation = text(entry, "conversationId");
        self.memory.borrow_mut().worked = true;
        let voice = format!("{conversation}-{}", text(entry, "actorId"));
        match self.defect {
            SavesBeforeTheWork => self.move_marker(conversation, field(entry, "sequence")?)?,
            BudgetPerPeer if !self.noted(&voice) => {
                self.note(&voice)?;
                self.memory.borrow_mut().forgiven.insert(conversation.into(), self.world.load(conversation)?.replies);
            }
            _ => {}
        }
        match (self.world.handle(entry).await, self.defect) {
            (Err(_), SkipsFailedWork) => Ok(None),
            (Ok(None), PostsNoReply) => Ok(Some("No reply is needed.".into())),
            (outcome, _) => outcome,
        }
    }

    fn load(&self, conversation: &str) -> Outcome<Marker> {
        let mut marker = self.world.load(conversation)?;
        let mut memory = self.memory.borrow_mut();
        (memory.conversation, memory.pinned, memory.worked) = (conversation.into(), None, false);
        if self.defect == BudgetPerPass {
            marker.replies = 0;
        }
        Ok(marker)
    }

    fn save(&self, conversation: &str, marker: &Marker) -> Outcome {
        let mut memory = self.memory.borrow_mut();
        let mut marker = Marker { handled: memory.pinned.unwrap_or(marker.handled), ..marker.clone() };
        marker.replies -= memory.forgiven.get(conversation).copied().unwrap_or(0).min(marker.replies);
        match self.defect {
            MarkerAsFloat => {
                marker.handled = Sequence::new(marker.handled.get() as f64 as u64).unwrap_or(Sequence::MAX)
            }
            NoOutbox if marker.outbox.is_some() => return Ok(()),
            AcknowledgesBeforeSaving => {
                memory.unsaved = Some(marker.clone());
                marker.handled = self.world.load(conversation)?.handled;
            }
            _ => {}
        }
        self.world.save(conversation, &marker)
    }
}
