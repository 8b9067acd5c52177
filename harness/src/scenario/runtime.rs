//! The steps that run a runtime.

use super::{Matcher, Step, Template};
use crate::contract::Op;

/// One pass of a runtime, with all the restarts that its faults and kills call for.
#[derive(Debug, Clone, Default)]
pub struct Pass {
    /// Whether it comes online, rather than being woken.
    pub online: bool,
    /// Its reply budget, from now on.
    pub budget: Option<u64>,
    /// The entries to which the handler wants a reply.
    pub replies: Replies,
    /// How the handler words them.
    pub wording: Wording,
    /// What happens at chosen requests.
    pub triggers: Vec<Trigger>,
    /// What happens at every request in turn, each time in a new copy of the scenario.
    pub sweep: Option<Interference>,
    /// Whether what it finds is only a warning, since no source shows that its situation occurs.
    pub lenient: bool,
}

/// The entries to which the handler wants a reply.
#[derive(Debug, Clone, Default)]
pub enum Replies {
    /// No entry.
    #[default]
    None,
    /// Every message of another account.
    All,
    /// Every message, even the runtime's own.
    OwnToo,
    /// Those messages of other accounts that match.
    Matching(Matcher),
}

/// How the handler words its replies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Wording {
    /// Each entry has a reply of its own.
    #[default]
    Distinct,
    /// All replies are the same.
    Same,
    /// Asked again about an entry, it says something else.
    Changing,
}

/// When the runtime makes this request, do that.
#[derive(Debug, Clone)]
pub struct Trigger {
    /// Its line in the file.
    pub line: usize,
    /// Which side of the request.
    pub timing: Timing,
    /// The operation, or none for the handler's work on another account's message.
    pub op: Option<Op>,
    /// The conversation that the request must be about.
    pub conversation: Option<Template>,
    /// What the handler's message must match.
    pub message: Option<Matcher>,
    /// How many such requests pass first.
    pub skip: usize,
    /// How many it then strikes.
    pub times: usize,
    /// What it does.
    pub interference: Interference,
}

/// A side of a request. The runtime waits for its answer on both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// It has not taken effect.
    Before,
    /// It has.
    After,
}

/// What is done while a request waits.
#[derive(Debug, Clone)]
pub struct Interference {
    /// Steps of other accounts.
    pub steps: Vec<Step>,
    /// What then becomes of the request, unless it goes on as usual.
    pub then: Option<Mishap>,
}

/// What can become of a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mishap {
    /// The runtime is killed.
    Kill,
    /// It gets an error with this status.
    Fail(u16),
    /// It gets a 429, with seconds in `Retry-After`.
    RateLimit,
    /// It gets a 429, with a date in `Retry-After`.
    RateLimitByDate,
    /// It is refused, since the workplace is out of capacity.
    Capacity,
    /// It gets a 200 that is not JSON.
    Garble,
    /// Its connection is dropped.
    Drop,
    /// Its response is cut short.
    Truncate,
    /// It waits a moment, while the runtime's other requests are served.
    Stall,
    /// It waits while the runtime is woken a second time.
    Overlap,
}

/// Accounts that answer each other in one conversation, until they all fall silent.
#[derive(Debug, Clone)]
pub struct Ring {
    /// Where they talk.
    pub conversation: Template,
    /// Those that each run a copy of the runtime, whose handler wants to answer everything.
    pub runtimes: Vec<Template>,
    /// Those that answer whatever a runtime posts.
    pub peers: Vec<Template>,
    /// What the peers say.
    pub text: Template,
    /// Each runtime's reply budget.
    pub budget: u64,
}
