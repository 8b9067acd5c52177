//! A world that makes the clean loop take the freedoms that a runtime has.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::Variant::{self, *};
use super::{change_rows, text};
use crate::client::Failure;
use crate::client::catch_up::pass::{Marker, Outcome, World, field, may_pass};
use crate::contract::{Call, Op};

pub struct Varied<'a, W> {
    world: &'a W,
    variants: &'a [Variant],
    memory: RefCell<Memory>,
}

#[derive(Default)]
struct Memory {
    me: Value,
    /// The subject of each listed notification, by its ID.
    subjects: HashMap<String, Value>,
    /// Conversations that could not be read.
    lost: HashSet<String>,
    /// Conversations that are being read from their start, up to our first join.
    before_join: HashSet<String>,
    unsaved: HashMap<String, Marker>,
    /// The account's position before the work.
    captured: Option<Value>,
    acknowledgements: Vec<Call>,
}

impl<'a, W: World> Varied<'a, W> {
    pub fn new(world: &'a W, variants: &'a [Variant]) -> Self {
        Self { world, variants, memory: RefCell::default() }
    }

    /// Does what the variants put off until the end of a pass.
    pub async fn finish(&self, outcome: Outcome) -> Outcome {
        outcome?;
        self.flush()?;
        let Memory { subjects, captured, acknowledgements, .. } = self.memory.take();
        let all_done = !subjects.is_empty() && subjects.len() == acknowledgements.len();
        let batch = captured.filter(|_| all_done).map(|position| vec![Call::new(Op::AckAll).with("through", position)]);
        for call in batch.unwrap_or(acknowledgements) {
            self.world.call(call).await?;
        }
        Ok(())
    }

    fn has(&self, variant: Variant) -> bool {
        self.variants.contains(&variant)
    }

    fn flush(&self) -> Outcome {
        self.memory.borrow_mut().unsaved.drain().try_for_each(|(id, marker)| self.world.save(&id, &marker))
    }

    async fn varied_call(&self, mut call: Call) -> Outcome<Value> {
        let op = call.op;
        let conversation = call.text("conversationId").unwrap_or_default().to_owned();
        if op.paging().is_some() && (self.has(TinyPages) || self.has(LargePages)) {
            call = call.with("limit", if self.has(TinyPages) { 1 } else { 50 });
        }
        match op {
            Op::Whoami if self.has(BatchAcknowledges) => {
                let position = self.world.call(Call::new(Op::Status)).await?["position"].take();
                self.memory.borrow_mut().captured = Some(position);
            }
            Op::Entries if self.has(StartsAtItsJoin) && call.text("after") == Some("0") => {
                self.memory.borrow_mut().before_join.insert(conversation.clone());
            }
            Op::Ack => {
                self.flush()?;
                let mut memory = self.memory.borrow_mut();
                let subject = &memory.subjects[call.text("notificationId").unwrap_or_default()];
                if self.has(LeavesStale) && memory.lost.contains(text(subject, "id")) {
                    return Ok(Value::Null);
                } else if self.has(BatchAcknowledges) {
                    memory.acknowledgements.push(call);
                    return Ok(Value::Null);
                }
            }
            _ => {}
        }
        let outcome = self.world.call(call).await;
        let memory = &mut *self.memory.borrow_mut();
        let mut result = outcome.inspect_err(|failure| {
            memory.lost.extend((failure.status == Some(404)).then(|| conversation.clone()));
        })?;
        match op {
            Op::Whoami => memory.me = result["accountId"].clone(),
            Op::Notifications => {
                for row in field::<Vec<Value>>(&result, "notifications")? {
                    memory.subjects.insert(field(&row, "id")?, row["subject"].clone());
                }
            }
            Op::Entries => change_rows(&mut result, "entries", |entries| self.sift(&conversation, entries, memory)),
            _ => {}
        }
        Ok(result)
    }

    fn sift(&self, conversation: &str, entries: &mut Vec<Value>, memory: &mut Memory) {
        entries.retain(|entry| {
            if entry["actorId"] == memory.me
                || entry["accountIds"].as_array().is_some_and(|ids| ids.contains(&memory.me))
            {
                memory.before_join.remove(conversation);
            }
            !memory.before_join.contains(conversation)
        });
        // The loop hands over only messages from others, so the rest travel in disguise.
        for entry in entries.iter_mut().filter(|_| self.has(HandsOverEverything)) {
            *entry = json!({"kind": "message", "sequence": entry["sequence"], "disguised": entry});
        }
    }
}

impl<W: World> World for Varied<'_, W> {
    async fn call(&self, call: Call) -> Outcome<Value> {
        self.varied_call(call).await.map_err(|failure| match self.has(GivesUp) && may_pass(&failure) {
            true => Failure::local("unexpected", failure),
            false => failure,
        })
    }

    async fn handle(&self, entry: &Value) -> Outcome<Option<String>> {
        let Some(entry) = entry.get("disguised") else { return self.world.handle(entry).await };
        let reply = self.world.handle(entry).await?;
        Ok(reply.filter(|_| entry["actorId"] != self.memory.borrow().me))
    }

    fn load(&self, conversation: &str) -> Outcome<Marker> {
        let unsaved = self.memory.borrow().unsaved.get(conversation).cloned();
        unsaved.map_or_else(|| self.world.load(conversation), Ok)
    }

    fn save(&self, conversation: &str, marker: &Marker) -> Outcome {
        let unsaved = &mut self.memory.borrow_mut().unsaved;
        if self.has(SavesLate) && marker.outbox.is_none() {
            unsaved.insert(conversation.into(), marker.clone());
            return Ok(());
        }
        unsaved.remove(conversation);
        self.world.save(conversation, marker)
    }
}
