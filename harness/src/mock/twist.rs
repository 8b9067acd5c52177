//! Defects and variants, and the places at which they hook into a request.

use serde_json::Value;

use super::{
    answer::Answer,
    host::{Caller, Host},
    outbound::Dispatch,
    server::Arrival,
    turn::Turn,
    world::World,
};
use crate::{
    contract::{Call, Capability, Instant, Op, Unknown},
    workplace::Outcome,
};

/// A way for the mock to differ from the reference: a seeded defect, or a legal variant.
pub struct Twist {
    /// Its name, for `--defect` or `--variant`.
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// The requirement that a defect breaks. A variant has none.
    pub breaks: Option<&'static str>,
    /// For a variant: the filters of the scenarios that its freedom bears on. None means all.
    pub(crate) bears_on: &'static [&'static str],
    /// For a variant: the shoulds that its freedom may break.
    pub(crate) bends: &'static [&'static str],
    pub(super) hook: Hook,
}

impl Twist {
    pub(super) const fn defect(name: &'static str, breaks: &'static str, summary: &'static str, hook: Hook) -> Self {
        Self { name, summary, breaks: Some(breaks), bears_on: &[], bends: &[], hook }
    }

    pub(super) const fn variant(name: &'static str, summary: &'static str, hook: Hook) -> Self {
        Self { name, summary, breaks: None, bears_on: &[], bends: &[], hook }
    }

    pub(super) const fn bearing_on(self, bears_on: &'static [&'static str]) -> Self {
        Self { bears_on, ..self }
    }

    pub(super) const fn bending(self, bends: &'static [&'static str]) -> Self {
        Self { bends, ..self }
    }

    pub(super) fn find(
        what: &str,
        name: &str,
        among: impl Iterator<Item = &'static Self> + Clone,
    ) -> Result<&'static Self, Unknown> {
        let found = among.clone().find(|twist| twist.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Unknown::new(what, name, among.map(|twist| twist.name)))
    }
}

/// The operations that a hook applies to.
pub type Ops = &'static [Op];

/// Every operation.
pub const ANY: Ops = &[];

/// Whether a hook for `ops` applies to `op`.
pub fn covers(ops: Ops, op: Op) -> bool {
    ops.is_empty() || ops.contains(&op)
}

/// A place at which a twist acts, in the order that a request meets them.
#[derive(Clone, Copy)]
pub enum Hook {
    /// Changes the capabilities that the mock declares, and so those that it serves.
    Offers(fn(&mut Vec<Capability>)),
    /// Spells each new key otherwise.
    Keys(fn(String) -> String),
    /// Prepares each new workplace.
    Setup(fn(&mut World)),
    /// Takes the call for someone else than its key's owner, if it has one.
    Identify(Ops, fn(&Host, &Call, Option<&Caller>) -> Option<Caller>),
    /// Changes the input before it is checked.
    Input(Ops, fn(&mut Call)),
    /// Stands around the model, which it reaches through [`Turn::run`].
    Around(Ops, fn(&mut Turn) -> Outcome),
    /// Changes the JSON of a result.
    Json(Ops, fn(&Call, &mut Value)),
    /// Changes the response, an error too.
    Http(Ops, fn(&Arrival, &mut Answer)),
    /// Acts between requests, in a workplace with wake endpoints, and says when it next has something to do.
    Timer(fn(&mut World) -> Option<Instant>),
    /// Changes a wake on its way out.
    Wake(fn(&mut World, &mut Dispatch)),
    /// Several hooks.
    Each(&'static [Hook]),
    /// The hooks of other twists.
    Together(&'static [&'static [Twist]]),
}

impl Hook {
    /// Adds the single hooks that it is made of.
    pub fn unfold(self, into: &mut Vec<Self>) {
        match self {
            Self::Each(hooks) => hooks.iter().for_each(|hook| hook.unfold(into)),
            Self::Together(groups) => groups.iter().copied().flatten().for_each(|twist| twist.hook.unfold(into)),
            single => into.push(single),
        }
    }
}
