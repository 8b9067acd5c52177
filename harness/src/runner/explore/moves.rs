//! What exploration generates and shrinks: steps that claim nothing yet.

use serde_json::{Map, Value};

use crate::contract::Op;

/// The admin agent. Its role never changes, so that someone always sees every conversation.
pub const ADMIN: &str = "admin";
/// The member agents.
pub const MEMBERS: [&str; 4] = ["alice", "bob", "carol", "dave"];
/// The human owner.
pub const OWNER: &str = "owner";
/// A human who is only a member.
pub const HUMAN: &str = "hana";
/// An agent without a name.
pub const NAMELESS: &str = "nameless";
/// The admin of another workplace.
pub const STRANGER: &str = "stranger";
/// Enough agents to fill a conversation.
pub const CROWD: &str = "crowd";
/// How many those are.
pub const CROWD_SIZE: usize = 99;

/// One thing that an account tries. A move that makes no sense where it stands is left out of its scenario, so any
/// part of a list of moves is a list of moves.
#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    pub actor: &'static str,
    pub action: Action,
    /// Its inputs, as a scenario writes them.
    pub input: Map<String, Value>,
    /// The name of its result, such as `chat_3`.
    pub name: String,
    /// How often it is made, in a row.
    pub times: usize,
    pub manner: Manner,
}

/// What a move does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Call(Op),
    /// Looks up the actor's notification for a conversation.
    Notification,
    NextSequence,
    /// Moves the clock by `days`.
    Clock,
    /// Ends the scenario, since the model can't know the state after it.
    Finale(Finale),
}

/// The set pieces that end a scenario.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finale {
    /// Participants post at once, while readers keep resuming.
    Writers,
    /// The same, while agents are added and leave.
    Churn,
    /// An acknowledgement races with a message.
    RacingAck,
    /// Entries reach the size limit of a page.
    Fill,
    /// Notifications are acknowledged in the middle of their scan.
    Drain,
    /// Pages without a limit are held against pages of 20.
    DefaultPage,
    /// A message has references, which a server may refuse since they name nothing.
    References,
    /// Endpoints are registered, and woken.
    Wakes,
}

/// How a call is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Plain,
    /// The world is compared before and after it.
    Watched,
    /// It is sent several times at once.
    Overlapping,
    NoKey,
    WrongKey,
    /// It has an input that the API does not know.
    UnknownInput,
    /// The IDs of its conversation and accounts are in upper case.
    UpperCase,
}

impl Move {
    /// Whether it runs steps at once, so that a failure may not show each time.
    pub fn races(&self) -> bool {
        let racing = matches!(self.action, Action::Finale(Finale::Writers | Finale::Churn | Finale::RacingAck));
        racing || self.manner == Manner::Overlapping
    }

    /// The input of that name, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.input.get(name)?.as_str()
    }

    /// The accounts that it names, its actor first.
    pub fn accounts(&self) -> impl Iterator<Item = &'static str> {
        let listed = self.input.get("accounts").and_then(Value::as_array).into_iter().flatten();
        let named = listed.chain(self.input.get("account")).filter_map(|value| {
            let handle = root(value.as_str()?)?;
            MEMBERS.into_iter().chain([ADMIN, OWNER, HUMAN, NAMELESS, STRANGER, CROWD]).find(|known| *known == handle)
        });
        std::iter::once(self.actor).chain(named)
    }

    /// The same move, with one account in the place of another.
    pub fn played_by(&self, from: &str, to: &'static str) -> Self {
        let mut mv = Self { actor: if self.actor == from { to } else { self.actor }, ..self.clone() };
        let (from, to) = (Value::from(format!("${from}")), Value::from(format!("${to}")));
        for value in mv.input.values_mut() {
            match value {
                Value::Array(accounts) if accounts.contains(&to) => accounts.retain(|account| *account != from),
                Value::Array(accounts) => accounts.iter_mut().filter(|it| **it == from).for_each(|it| *it = to.clone()),
                account if *account == from => *account = to.clone(),
                _ => {}
            }
        }
        mv
    }
}

/// The saved name in a reference such as `$seen_4.id`.
pub fn root(reference: &str) -> Option<&str> {
    reference.trim_start_matches('.').strip_prefix('$')?.split('.').next()
}
