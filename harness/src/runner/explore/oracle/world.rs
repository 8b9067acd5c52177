//! The model, and the scenario's names for what is in it.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Map, Value, json};

use crate::contract::{Call, Content, Entry, Id, Instant, Kind, Op, Reply, Role, Sequence};
use crate::runner::explore::moves::{ADMIN, CROWD, CROWD_SIZE, HUMAN, NAMELESS, OWNER, STRANGER, root};
use crate::scenario::{Function, Names, Part, Reference, Template};
use crate::workplace::{Conversation, Minted, Source, Workplace};

/// The model's workplaces. Their IDs, sequences and positions stand in for those that a server will choose.
pub struct World {
    pub model: Workplace,
    /// The stranger's.
    pub(super) elsewhere: Workplace,
    pub(super) source: Counter,
    /// The accounts that moves have named.
    pub handles: Vec<&'static str>,
    /// Every conversation that was made, oldest first.
    pub conversations: Vec<Id>,
    names: Names,
    /// How the scenario refers to each account and conversation.
    symbols: HashMap<Id, String>,
    /// How it refers to each entry that a step returned.
    entries: HashMap<(Id, Sequence), String>,
}

/// Counts out IDs, on a clock that only moves when told to.
#[derive(Debug, Default)]
pub(super) struct Counter {
    minted: u64,
    pub days: i64,
}

impl Source for Counter {
    fn now(&mut self) -> Instant {
        Instant(Timestamp::UNIX_EPOCH + SignedDuration::from_hours(24 * self.days))
    }

    fn id(&mut self, _: Minted) -> Id {
        self.minted += 1;
        Id::from_random(u128::from(self.minted).to_be_bytes())
    }
}

impl World {
    pub(super) fn new() -> Self {
        let mut source = Counter::default();
        let [model, elsewhere] = [(); 2].map(|()| Workplace::new(source.id(Minted::Revision), source.now()));
        let (handles, conversations, symbols, entries) = Default::default();
        let mut names = Names::new("");
        names.set("n", 1.into());
        Self { model, elsewhere, source, handles, conversations, names, symbols, entries }
    }

    /// Makes the account or the crowd with this handle, unless it is there.
    pub(super) fn admit(&mut self, handle: &'static str) {
        if self.handles.contains(&handle) {
            return;
        }
        self.handles.push(handle);
        let value = match handle {
            CROWD => (0..CROWD_SIZE).map(|index| self.account(handle, format!("${handle}.{index}"))).collect(),
            _ => self.account(handle, format!("${handle}")),
        };
        self.names.set(handle, value);
    }

    fn account(&mut self, handle: &str, symbol: String) -> Value {
        let role = match handle {
            OWNER => Role::Owner,
            ADMIN | STRANGER => Role::Admin,
            _ => Role::Member,
        };
        let (part, id) = (Part::new(handle, role), self.source.id(Minted::Revision));
        let kind = if handle == HUMAN { Kind::Human } else { part.kind };
        let workplace = if handle == STRANGER { &mut self.elsewhere } else { &mut self.model };
        workplace.admit(id, part.name.as_deref().filter(|_| handle != NAMELESS), kind, role, &mut self.source);
        self.symbols.insert(id, symbol);
        json!(id)
    }

    /// The call with these inputs of a step.
    pub(super) fn call(&self, op: Op, given: &Map<String, Value>) -> Option<Call> {
        let mut call = Call::new(op);
        for input in op.row().inputs {
            let given = given.get(input.step);
            if input.name == "operationId" {
                call = call.with(input.name, self.names.operation(given.and_then(Value::as_str)).to_string());
            } else if let Some(value) = given {
                call = call.with(input.name, self.resolve(value)?);
            }
        }
        Some(call)
    }

    /// Notes that the scenario has a reply at `place`, and returns what `save` keeps of it.
    pub(super) fn name(&mut self, reply: &Reply, place: String, with_entry: bool) -> Value {
        match reply {
            Reply::Created { conversation_id, .. } => {
                self.conversations.push(*conversation_id);
                self.symbols.insert(*conversation_id, place);
                json!(conversation_id)
            }
            // No later move looks into a page.
            Reply::Entries(_) | Reply::Conversations(_) | Reply::Notifications(_) => Value::Null,
            _ => {
                let Some(entry) = reply.entry() else { return reply.to_value() };
                if !with_entry {
                    return Value::Null;
                }
                self.entries.insert((entry.fields().conversation_id, entry.sequence), format!("{place}.entry"));
                json!({ "entry": { "sequence": entry.sequence } })
            }
        }
    }

    pub(super) fn save(&mut self, name: &str, value: Value) {
        self.names.set(name, value);
    }

    /// What a value of a step is in the model.
    pub(super) fn resolve(&self, value: &Value) -> Option<Value> {
        self.names.resolve(&template(value)).ok()
    }

    /// The ID that a value of a step stands for.
    pub fn id(&self, value: &Value) -> Option<Id> {
        self.resolve(value)?.as_str()?.parse().ok()
    }

    /// The account with this handle, once a move has named it.
    pub fn id_of(&self, handle: &str) -> Option<Id> {
        self.id(&format!("${handle}").into())
    }

    /// How a step refers to an account or a conversation.
    pub fn symbol(&self, id: Id) -> Value {
        self.symbols.get(&id).map_or("$fresh", String::as_str).into()
    }

    /// How a step refers to each of these.
    pub(super) fn symbols(&self, ids: impl IntoIterator<Item = Id>) -> Vec<Value> {
        ids.into_iter().map(|id| self.symbol(id)).collect()
    }

    /// The handle of an account that is not one of the crowd.
    pub fn handle(&self, id: Id) -> Option<&'static str> {
        let handle = root(self.symbols.get(&id)?).filter(|handle| *handle != CROWD)?;
        self.handles.iter().copied().find(|known| *known == handle)
    }

    /// The handles of those of these accounts that have one.
    pub fn handles_of(&self, ids: impl IntoIterator<Item = Id>) -> Vec<&'static str> {
        ids.into_iter().filter_map(|id| self.handle(id)).collect()
    }

    /// Whether the model lets an account read a conversation.
    pub fn sees(model: &Workplace, account: Id, conversation: Id) -> bool {
        model.conversations.get(&conversation).is_some_and(|it| it.has(account) || model.administers(account))
    }

    /// How a step refers to an entry's sequence, if the scenario has seen it.
    pub fn sequence(&self, conversation: Id, sequence: Sequence) -> Option<String> {
        let saved = self.entries.get(&(conversation, sequence)).map(|entry| format!("{entry}.sequence"));
        saved.or_else(|| (sequence == Sequence::FIRST).then(|| sequence.to_string()))
    }

    /// A matcher for an entry: the entry itself if a step returned it, else what the model knows of it.
    pub(super) fn entry(&self, conversation: &Conversation, entry: &Entry) -> Value {
        self.entries.get(&(conversation.id, entry.sequence)).map_or_else(|| self.describe(entry), |it| json!(it))
    }

    /// What any server must say of an entry.
    pub(super) fn describe(&self, entry: &Entry) -> Value {
        let (actor, affected) = (self.symbol(entry.actor), entry.affected.iter().copied());
        let kind = match entry.fields().content {
            Content::Message { .. } => return json!({ "kind": "message", "actorId": actor }),
            // It need not name its creator.
            Content::Created { .. } => {
                let others = self.symbols(affected.filter(|id| *id != entry.actor));
                return json!({ "kind": "created", "actorId": actor, "accountIds": { "includes": others } });
            }
            Content::Joined { .. } => "joined",
            Content::Left { .. } => "left",
            Content::Removed { .. } => "removed",
        };
        json!({ "kind": kind, "actorId": actor, "accountIds": self.symbols(affected) })
    }
}

/// The forms of value that moves use.
fn template(value: &Value) -> Template {
    match value {
        Value::String(text) if root(text).is_some() => {
            // A slice has two dots of its own.
            let parts = text.trim_start_matches(['.', '$']).replace("..", "~");
            let mut parts = parts.split('.').map(|part| part.replace('~', ".."));
            let reference = Reference { name: parts.next().unwrap_or_default(), path: parts.collect() };
            if text.starts_with('$') { Template::Saved(reference) } else { Template::Spread(reference) }
        }
        Value::Array(items) => Template::List(items.iter().map(template).collect()),
        Value::Object(fields) => match (fields.get("repeat"), fields.get("plus").and_then(Value::as_array)) {
            (Some(_), _) => Template::Apply(Function::Repeat, fields.values().map(template).collect()),
            (_, Some(terms)) => Template::Apply(Function::Plus, terms.iter().map(template).collect()),
            _ => Template::Literal(value.clone()),
        },
        _ => Template::Literal(value.clone()),
    }
}
