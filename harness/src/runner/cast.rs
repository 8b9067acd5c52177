//! The accounts that play a scenario's parts, and the conversations that they make.

use std::collections::HashSet;

use serde_json::Value;

use super::play::{Halt, Lane, Play};
use crate::contract::{Call, Capability, Id, Kind, Op, Role};
use crate::driver::Action;
use crate::evidence::{Caller, Happening};
use crate::judge::field;
use crate::scenario::{Part, Template, text_of};

/// An account that plays a part.
#[derive(Debug, Clone)]
pub(super) struct Actor {
    pub part: Part,
    pub id: Id,
    pub workplace: Id,
    /// Whether it is still in its workplace.
    pub active: bool,
    /// Whether looks at the world take in its notifications.
    pub watched: bool,
}

/// Who is in a scenario, and what they have made.
#[derive(Debug, Default)]
pub(super) struct Cast {
    pub actors: Vec<Actor>,
    /// The main one first.
    pub workplaces: Vec<Id>,
    /// The scenario's own conversations, oldest first, each with its workplace.
    pub conversations: Vec<(Id, Id)>,
    own: HashSet<Id>,
}

impl Actor {
    pub fn caller(&self) -> Caller {
        Caller::Account(self.part.handle.clone())
    }
}

impl Cast {
    /// The actor with this handle or ID.
    pub fn actor(&self, name: &str) -> Option<&Actor> {
        let id = name.parse().ok();
        self.actors.iter().find(|actor| actor.part.handle == name || Some(actor.id) == id)
    }

    /// The active accounts of a workplace.
    pub fn active(&self, workplace: Id) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(move |actor| actor.active && actor.workplace == workplace)
    }

    /// Whether the scenario's own steps made this conversation.
    pub fn owns(&self, conversation: Option<Id>) -> bool {
        conversation.is_some_and(|id| self.own.contains(&id))
    }

    /// Keeps up with a step's call that succeeded.
    pub fn learn(&mut self, caller: &Caller, call: &Call, result: &Value) {
        let subject = call.parsed("accountId").and_then(|id: Id| self.actors.iter().position(|actor| actor.id == id));
        match (call.op, subject) {
            (Op::Create, _) => {
                let workplace = self.actor(&caller.to_string()).map(|actor| actor.workplace);
                let made = field(result, "conversationId").filter(|id| self.own.insert(*id));
                self.conversations.extend(made.zip(workplace.or(self.workplaces.first().copied())));
            }
            (Op::RemoveAccount, Some(index)) => self.actors[index].active = false,
            (Op::SetRole, Some(index)) => {
                self.actors[index].part.role =
                    if call.text("role") == Some("admin") { Role::Admin } else { Role::Member };
            }
            _ => {}
        }
    }
}

impl Play<'_> {
    /// Gets accounts for each of the scenario's workplaces, and names their IDs.
    pub(super) async fn cast(&self, lane: &mut Lane) -> Result<(), Halt> {
        let mut labels: Vec<&str> = self.scenario.parts.iter().map(|part| part.workplace.as_str()).collect();
        labels.sort_unstable();
        labels.dedup();
        for label in labels {
            let mut parts: Vec<Part> =
                self.scenario.parts.iter().filter(|part| part.workplace == label).cloned().collect();
            let written = parts.len();
            self.add_overseers(label, &mut parts);
            let Happening::Opened { workplace_id, members } = self.perform(lane, Action::Open(&parts)).await? else {
                return Err(Halt::Blocked("the target gave no accounts".into()));
            };
            let mut state = self.state.lock();
            state.cast.workplaces.push(workplace_id);
            for (index, part) in parts.into_iter().enumerate() {
                let member = members.iter().find(|member| member.handle == part.handle);
                let id = member
                    .ok_or_else(|| Halt::Blocked(format!("the target gave no account `{}`", part.handle)))?
                    .account_id;
                state.witness.introduce(&part.handle, id);
                state.transcript.iter_mut().for_each(|transcript| transcript.name(id, &part.handle));
                let watched = index < written && part.crowd.is_none();
                state.cast.actors.push(Actor { part, id, workplace: workplace_id, active: true, watched });
            }
        }
        let state = self.state.lock();
        for group in state.cast.actors.chunk_by(|a, b| a.part.crowd.is_some() && a.part.crowd == b.part.crowd) {
            let mut ids = group.iter().map(|actor| Value::from(actor.id.to_string()));
            match &group[0].part.crowd {
                Some(crowd) => lane.names.set(crowd, ids.collect()),
                None => lane.names.set(&group[0].part.handle, ids.next().unwrap_or_default()),
            }
        }
        Ok(())
    }

    /// A workplace has a human owner where the server has humans, and always someone who sees every conversation.
    fn add_overseers(&self, label: &str, parts: &mut Vec<Part>) {
        let humans = self.context.target.capabilities.contains(&Capability::Humans);
        let wanted = if humans && !self.context.target.existing_accounts { Role::Owner } else { Role::Admin };
        if !parts.iter().any(|part| part.role == wanted || (part.role == Role::Owner && part.kind == Kind::Human)) {
            let mut handle = format!("{label}{}", if wanted == Role::Owner { "owner" } else { "admin" });
            while self.scenario.parts.iter().any(|part| part.handle == handle) {
                handle.push('2');
            }
            parts.push(Part { workplace: label.to_owned(), ..Part::new(&handle, wanted) });
        }
    }

    /// The actor that a template names, by handle or by ID.
    pub(super) fn actor(&self, lane: &Lane, template: &Template) -> Result<Actor, Halt> {
        let name = self.resolve(lane, template)?;
        let actor = self.state.lock().cast.actor(&text_of(&name)).cloned();
        actor.ok_or_else(|| self.lacking(lane, format!("{name} is not one of the scenario's accounts")))
    }

    /// The value of a template.
    pub(super) fn resolve(&self, lane: &Lane, template: &Template) -> Result<Value, Halt> {
        lane.names.resolve(template).map_err(|missing| self.lacking(lane, missing))
    }
}
