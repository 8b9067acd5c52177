//! One command's way to the model, through the hooks that stand around it.

use std::time::Duration;

use super::{
    paging,
    twist::{Hook, covers},
    world::World,
};
use crate::{
    contract::{Call, Command, Id, Op},
    workplace::{Notice, Outcome},
};

/// A command in hand, with its workplace locked. A hook may change any of it.
pub struct Turn<'a> {
    pub world: &'a mut World,
    pub caller: Id,
    pub call: &'a Call,
    pub command: Command,
    /// What is delivered when the turn ends.
    pub notices: Vec<Notice>,
    /// How long the answer waits before it is sent.
    pub hold: Duration,
    /// The hooks that are still between here and the model.
    hooks: &'a [Hook],
}

impl<'a> Turn<'a> {
    /// Carries a command out. Beside the outcome, it returns how long to hold the answer.
    pub fn play(
        world: &'a mut World,
        hooks: &'a [Hook],
        caller: Id,
        call: &'a Call,
        command: Command,
    ) -> (Outcome, Duration) {
        let mut turn = Self { world, caller, call, command, notices: Vec::new(), hold: Duration::ZERO, hooks };
        let outcome = paging::around(&mut turn);
        let World { workplace, chance, .. } = turn.world;
        turn.notices.into_iter().for_each(|notice| workplace.deliver(notice, chance));
        (outcome, turn.hold)
    }

    /// Hands the command on, to the next hook or to the model.
    pub fn run(&mut self) -> Outcome {
        let hooks = self.hooks;
        for (index, hook) in hooks.iter().enumerate() {
            if let Hook::Around(ops, around) = hook
                && covers(ops, self.op())
            {
                self.hooks = &hooks[index + 1..];
                let outcome = around(self);
                self.hooks = hooks;
                return outcome;
            }
        }
        self.world.workplace.commit(self.caller, &self.command, &mut self.world.chance, &mut self.notices)
    }

    /// The operation that was asked for.
    pub fn op(&self) -> Op {
        self.call.op
    }
}
