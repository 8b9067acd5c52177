//! A scenario, as the runner gets it.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::{Invocation, Matcher, Part, Subject, Template};
use crate::contract::{Capability, Op};

/// A scenario or a fixture, with the accounts and steps of its own fixture folded in.
#[derive(Debug, Clone, Default)]
pub struct Scenario {
    /// Its path below its folder, without the extension.
    pub id: String,
    /// Its file, as reports name it.
    pub file: Arc<str>,
    /// The behaviour that it tests, or the world that it makes.
    pub title: String,
    /// For a fixture: what to try with it.
    pub try_it: Option<String>,
    /// What it judges.
    pub judges: Subject,
    /// Its accounts.
    pub parts: Vec<Part>,
    /// What a target must declare to run it.
    pub needs: BTreeSet<Capability>,
    /// Whether it must not run through a client.
    pub http_only: bool,
    /// Whether it waits in real time.
    pub slow: bool,
    /// Whether the runner may send sentinels.
    pub sentinels: bool,
    /// Its fixture's steps.
    pub setup: Vec<Step>,
    /// Its own steps.
    pub steps: Vec<Step>,
}

/// One thing that happens, and what is claimed of it.
#[derive(Debug, Clone)]
pub struct Step {
    /// Its file.
    pub file: Arc<str>,
    /// Its line, from 1.
    pub line: usize,
    /// Who acts: a handle or an account's ID.
    pub actor: Option<Template>,
    /// Which key is sent.
    pub key: KeyUse,
    /// What is done.
    pub act: Act,
    /// How it is repeated.
    pub repeat: Option<Repeat>,
    /// The name for its result.
    pub save: Option<String>,
    /// What must hold. A step without claims is set-up.
    pub claims: Vec<Claim>,
    /// Whether a refusal will do.
    pub may_refuse: Leniency,
    /// Whether it is repeated until its claims hold.
    pub eventually: bool,
    /// How it is given to a command line.
    pub invocation: Invocation,
}

/// Named inputs.
pub type Inputs = Vec<(&'static str, Template)>;

/// What a step does.
#[derive(Debug, Clone)]
pub enum Act {
    /// An operation of the API, with inputs by their wire names.
    Call(Op, Inputs, Paging),
    /// Something that the runner does with several requests, or through the control API.
    Aid(Aid, Inputs),
    /// The workplace's time moves on.
    Clock(Duration),
    /// Nothing; this is the result.
    Value(Template),
    /// A pass of the runtime.
    Pass(Box<super::Pass>),
    /// Runtimes and peers that answer each other.
    Ring(Box<super::Ring>),
    /// These steps, in order.
    Steps(Vec<Step>),
    /// These steps, all at once.
    Together(Vec<Step>),
}

/// The actions that take named inputs and are not operations of the API.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aid {
    Notification,
    Request,
    Fill,
    Follow,
    NextSequence,
    NextPosition,
    Notify,
    Fault,
    Receiver,
    Wakes,
    Wait,
    Watch,
    Listen,
}

/// How far a paged read goes.
#[derive(Debug, Clone, Default)]
pub struct Paging {
    /// The most pages to read; all of them if none is given.
    pub pages: Option<usize>,
    /// Stop after the page with a row like this.
    pub until: Option<Matcher>,
    /// A saved scan to go on with.
    pub resume: Option<Template>,
}

/// Which key a step sends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum KeyUse {
    /// Its account's.
    #[default]
    Own,
    /// None.
    None,
    /// One that is nobody's.
    Wrong,
    /// Its account's, with more characters after it.
    Almost,
}

/// How a step is repeated.
#[derive(Debug, Clone)]
pub enum Repeat {
    /// So many times, in order.
    Times(Template),
    /// So many times, at once.
    Copies(usize),
    /// Once for each combination of these lists.
    For(Vec<(String, Template)>),
}

/// Whether a refusal will do in place of the expected result.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Leniency {
    /// It will not.
    #[default]
    No,
    /// It will, with a warning.
    Warn,
    /// It will.
    Yes,
}

/// What must hold of a step, and the requirement that says so.
#[derive(Debug, Clone, Default)]
pub struct Claim {
    /// The requirement's ID.
    pub requirement: String,
    /// Whether set-up only relies on it: it then proves nothing, and its failure blocks the scenario.
    pub given: bool,
    /// What the step must answer. If nothing is said, it must succeed, unless another claim expects a refusal.
    pub expect: Option<Expect>,
    /// The accounts that must have new activity, each with its reason.
    pub notifies: Vec<(Template, String)>,
    /// The accounts that must have none.
    pub silent: Option<Whom>,
    /// The accounts whose notifications must stay as they were.
    pub keeps: Option<Whom>,
    /// Whether everything must stay as it was.
    pub no_effect: bool,
}

/// What a step must answer.
#[derive(Debug, Clone)]
pub enum Expect {
    /// A result like this.
    Result(Matcher),
    /// A refusal, which should have this status.
    Refused(Option<u16>),
    /// A status that agrees with the account's list of notifications.
    AgreesWithList,
}

/// Some accounts.
#[derive(Debug, Clone)]
pub enum Whom {
    /// Every one.
    All,
    /// All that no claim of the step says are notified.
    Others,
    /// These.
    These(Vec<Template>),
}

impl Claim {
    /// The requirement that `refused with STATUS` proves as well.
    pub const STATUS: &str = "errors.status";

    /// Whether it compares the world before and after its step.
    pub fn looks(&self) -> bool {
        self.no_effect || !self.notifies.is_empty() || self.silent.is_some() || self.keeps.is_some()
    }
}

impl Step {
    /// The steps inside it.
    pub fn inner(&self) -> &[Step] {
        match &self.act {
            Act::Steps(steps) | Act::Together(steps) => steps,
            _ => &[],
        }
    }

    /// Whether it, or a step inside it, is this operation.
    pub fn sends(&self, op: Op) -> bool {
        matches!(self.act, Act::Call(own, ..) if own == op) || self.inner().iter().any(|step| step.sends(op))
    }

    /// Whether it, or a step inside it, asks of a client what only a command line has.
    pub fn needs_command_line(&self) -> bool {
        self.invocation != Invocation::default()
            || matches!(self.act, Act::Aid(Aid::Wait | Aid::Watch, _))
            || matches!(self.act, Act::Call(op, ..) if !op.row().adapter && !op.row().command.is_empty())
            || self.inner().iter().any(Self::needs_command_line)
    }

    /// Adds the requirements that it and the steps inside it prove.
    pub fn collect_proves<'a>(&'a self, proves: &mut BTreeSet<&'a str>) {
        for claim in self.claims.iter().filter(|claim| !claim.given) {
            proves.insert(&claim.requirement);
            if matches!(claim.expect, Some(Expect::Refused(Some(_)))) {
                proves.insert(Claim::STATUS);
            }
        }
        self.inner().iter().for_each(|step| step.collect_proves(proves));
    }
}

impl Scenario {
    /// The requirements that it proves.
    pub fn proves(&self) -> BTreeSet<&str> {
        self.proves_from(0)
    }

    /// The requirements that its steps prove, from the one with this index on.
    pub fn proves_from(&self, index: usize) -> BTreeSet<&str> {
        let mut proves = BTreeSet::new();
        self.steps.iter().skip(index).for_each(|step| step.collect_proves(&mut proves));
        proves
    }
}
