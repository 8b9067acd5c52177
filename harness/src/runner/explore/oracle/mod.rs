//! Plays moves on the reference model, and writes down what it says as the claims of steps.
//!
//! The model decides every outcome. This room adds only what the model can't know: where a server is free to differ
//! from it, and which requirement a difference would break.

mod accounts;
mod changes;
mod finales;
mod inboxes;
mod lists;
mod reads;
mod refusals;
mod retries;
mod wakes;
mod world;

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

pub use self::world::World;
use self::{inboxes::Inboxes, lists::Scan, retries::Used};
use super::moves::{Action, Manner, Move, STRANGER};
use super::script::{Script, Step};
use crate::contract::{Command, Id, Op, Refusal, Reply};
use crate::workplace::{Conversation, Notice, Workplace};

/// What the claims of a scenario may rely on.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// The requirements that the server is known to break. Nothing is claimed of them.
    pub muted: BTreeSet<String>,
    /// Whether the accounts were there before, with names and roles of their own.
    pub existing_accounts: bool,
}

/// The model, and the scenario so far.
pub struct Oracle<'a> {
    terms: &'a Terms,
    pub world: World,
    script: Script,
    notes: HashMap<Id, Note>,
    inboxes: Inboxes,
    scans: HashMap<String, Scan>,
    operations: HashMap<String, Used>,
    /// What a surplus conversation would break.
    surplus: &'static str,
    /// A should that a server may have broken unseen. Any later difference may be its echo.
    suspect: Option<&'static str>,
    ended: bool,
}

/// What is known of a conversation beside its state.
#[derive(Debug, Clone, Default)]
struct Note {
    /// As the scenario wrote it.
    topic: Value,
    /// What a difference in its entries would break, going by the last thing that happened to it.
    entries: Option<&'static str>,
    /// The same for its participants.
    roster: Option<&'static str>,
    /// Who took part when it was deleted.
    last_members: Vec<Id>,
}

/// A call, and what the model made of it. The oracle's own model is still as it was before.
struct Case<'a> {
    mv: &'a Move,
    op: Op,
    caller: Id,
    command: Command,
    reply: Reply,
    notices: Vec<Notice>,
    after: Workplace,
}

impl Case<'_> {
    /// The conversation that it names or makes.
    fn conversation(&self) -> Option<Id> {
        match self.reply {
            Reply::Created { conversation_id, .. } | Reply::Deleted { conversation_id, .. } => Some(conversation_id),
            _ => self.command.conversation(),
        }
    }

    fn watched(&self) -> bool {
        self.mv.manner == Manner::Watched
    }
}

impl<'a> Oracle<'a> {
    /// An empty workplace, and no steps.
    pub fn new(terms: &'a Terms) -> Self {
        Self {
            terms,
            world: World::new(),
            script: Script::default(),
            notes: HashMap::new(),
            inboxes: Inboxes::default(),
            scans: HashMap::new(),
            operations: HashMap::new(),
            surplus: Op::List.row().basis,
            suspect: None,
            ended: false,
        }
    }

    /// The scenario of those of these moves that make sense.
    pub fn script_of(terms: &'a Terms, moves: impl IntoIterator<Item = Move>) -> Script {
        let mut oracle = Self::new(terms);
        for mv in moves {
            oracle.take(mv);
        }
        oracle.finish()
    }

    /// The scenario.
    pub fn finish(self) -> Script {
        Script { accounts: self.world.handles, ..self.script }
    }

    /// The moves that it has taken.
    pub fn moves(&self) -> &[Move] {
        &self.script.moves
    }

    /// Whether it takes no more moves.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Adds a move, unless nothing sure can be said of it here.
    pub fn take(&mut self, mv: Move) -> bool {
        if self.ended {
            return false;
        }
        mv.accounts().for_each(|handle| self.world.admit(handle));
        let steps = match mv.action {
            Action::Call(op) => self.call(&mv, op),
            Action::Notification => self.observe(&mv).map(|step| vec![step]),
            Action::NextSequence => self.next_sequence(&mv).map(|step| vec![step]),
            Action::Clock => self.clock(&mv).map(|step| vec![step]),
            Action::Finale(finale) => self.finale(&mv, finale).and_then(|steps| self.end_with(steps)),
        };
        let Some(steps) = steps else { return false };
        for step in steps {
            let step = self.tempered(step);
            self.script.steps.push((self.script.moves.len(), step));
        }
        self.script.moves.push(mv);
        true
    }

    fn call(&mut self, mv: &Move, op: Op) -> Option<Vec<Step>> {
        let case = match self.predict(mv, op)? {
            Ok(case) => case,
            Err(refusal) => return self.refused(mv, op, &refusal).map(|step| vec![step]),
        };
        if matches!(mv.manner, Manner::NoKey | Manner::WrongKey | Manner::UnknownInput) {
            return self.spoiled(&case).map(|step| vec![step]);
        } else if mv.text("operation").is_some_and(|name| self.operations.contains_key(name)) {
            return self.retry(&case);
        }
        let step = self.step(mv, op);
        let step = match case.command {
            Command::List(_) => self.list(&case, step)?,
            Command::Read { .. } | Command::Entries(_) => self.read(&case, step)?,
            Command::Notifications(_) | Command::Status { .. } => self.inbox(&case, step)?,
            Command::Ack { .. } | Command::AckAll { .. } => self.acknowledgement(&case, step)?,
            _ if case.conversation().is_some() => self.change(&case, step)?,
            _ => self.account(&case, step)?,
        };
        let steps = match mv.manner {
            Manner::Overlapping => self.overlapping(&case, step)?,
            _ => vec![step],
        };
        if !steps.iter().all(|step| self.allows(step)) {
            return None;
        }
        if mv.manner == Manner::UpperCase {
            self.suspect("wire.id-case")?;
        }
        self.commit(case);
        Some(steps)
    }

    /// What the model makes of a call; nothing if the call uses a name that does not exist.
    fn predict<'m>(&mut self, mv: &'m Move, op: Op) -> Option<Result<Case<'m>, Refusal>> {
        let caller = self.world.id_of(mv.actor)?;
        let call = self.world.call(op, &mv.input)?;
        Some(Command::try_from(&call).and_then(|command| {
            let mut after = if mv.actor == STRANGER { &self.world.elsewhere } else { &self.world.model }.clone();
            let mut notices = Vec::new();
            let reply = after.commit(caller, &command, &mut self.world.source, &mut notices)?;
            notices.iter().for_each(|notice| after.deliver(notice.clone(), &mut self.world.source));
            Ok(Case { mv, op, caller, command, reply, notices, after })
        }))
    }

    /// Makes a call's effect the model's own, as often as its move says.
    fn commit(&mut self, first: Case<'_>) {
        let (mv, op) = (first.mv, first.op);
        let (mut results, mut next) = (Vec::new(), Some(first));
        while let Some(case) = next.take() {
            self.remember_operation(&case);
            self.note_change(&case);
            self.note_inboxes(&case);
            self.note_scans(&case);
            let place = if mv.times > 1 { format!("${}.{}", mv.name, results.len()) } else { format!("${}", mv.name) };
            results.push(self.world.name(&case.reply, place, mv.manner != Manner::Overlapping));
            if mv.actor != STRANGER {
                self.world.model = case.after;
            }
            if results.len() < mv.times {
                next = self.predict(mv, op).and_then(Result::ok);
            }
        }
        self.world.save(&mv.name, if mv.times > 1 { results.into() } else { results.swap_remove(0) });
    }

    /// The step of a call, without claims.
    fn step(&self, mv: &Move, op: Op) -> Step {
        let mut input = mv.input.clone();
        if mv.manner == Manner::UpperCase {
            let is_id = |name: &str| ["conversation", "account", "accounts"].contains(&name);
            input.iter_mut().filter(|(name, _)| is_id(name)).for_each(|(_, ids)| to_upper(ids));
        }
        let step = Step::new(json!({ "as": mv.actor })).with(op.row().step, input);
        if mv.times > 1 { step.with("times", mv.times) } else { step }.with("save", mv.name.as_str())
    }

    /// A server that is known to get a step's outcome wrong would part ways with the model there.
    fn allows(&self, step: &Step) -> bool {
        step.claims.first().is_none_or(|claim| !self.terms.muted.contains(&claim.requirement))
    }

    fn suspect(&mut self, should: &'static str) -> Option<()> {
        (!self.terms.muted.contains(should)).then(|| self.suspect = Some(should))
    }

    fn end_with(&mut self, steps: Vec<Step>) -> Option<Vec<Step>> {
        self.ended = self.suspect.is_none() && steps.iter().all(|step| self.allows(step));
        self.ended.then_some(steps)
    }

    /// The step, less the claims that the terms rule out.
    fn tempered(&self, mut step: Step) -> Step {
        step.claims.retain(|claim| !self.terms.muted.contains(&claim.requirement));
        if let Some(should) = self.suspect {
            step.claims.iter_mut().for_each(|claim| should.clone_into(&mut claim.requirement));
        }
        step
    }

    /// The conversation that a move names, if it exists.
    fn conversation(&self, mv: &Move) -> Option<&Conversation> {
        self.world.model.conversations.get(&self.world.id(mv.input.get("conversation")?)?)
    }
}

fn to_upper(ids: &mut Value) {
    match ids {
        Value::Array(ids) => ids.iter_mut().for_each(to_upper),
        Value::String(id) if id.starts_with('$') => *ids = json!({ "upper": id }),
        _ => {}
    }
}
