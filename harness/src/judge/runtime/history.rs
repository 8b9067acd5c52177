//! What the runner saw of a runtime, in one order: it lets one request or handler call take effect at a time.

use serde_json::Value;

use super::ledger::{Ledger, Tick};
use crate::contract::{Call, Op, Position};
use crate::evidence::{Answer, Exchange, abridge, some_of};

/// Lines of the timeline in a finding.
const SHOWN: usize = 18;

/// One moment of the history.
#[derive(Debug)]
pub enum Moment<'a> {
    /// The scenario made this request.
    World(&'a Exchange),
    /// These are all the notifications of the runtime's account.
    Feed(&'a [Value]),
    /// A pass began, or a daemon was given its turn.
    Began {
        /// Whether it came online, rather than being woken.
        online: bool,
        /// Whether it stays up.
        daemon: bool,
        /// Its reply budget.
        budget: u64,
    },
    /// The runtime made this request, at this time.
    Asked(&'a Call, u64),
    /// Its request took effect.
    Served(&'a Exchange),
    /// The handler succeeded on this entry, and wants this reply.
    Handled(&'a Value, Option<&'a str>),
    /// The runtime was given the true answer to this request or handler call.
    Told(Question<'a>, &'a Answer),
    /// It was given this failure instead.
    Failed(Question<'a>, &'a Answer),
    /// That failure told it not to repeat this call during these microseconds.
    ToldToWait(&'a Call, std::ops::Range<u64>),
    /// The runner killed it.
    Killed(Option<Question<'a>>),
    /// A pass ended: in this way, unless it exited 0.
    Ended(Option<&'a str>),
    /// A daemon's work is done, or its time is up.
    Rested,
    /// It did this, which no fault excuses, and all its passes were ended.
    Stopped(&'a str),
}

/// What a runtime waits for.
#[derive(Debug, Clone, Copy)]
pub enum Question<'a> {
    /// A call of the API.
    Api(&'a Call),
    /// A request to a route that is not in the table, in words.
    Other(&'a str),
    /// The handler's work on this entry.
    Handler(&'a Value),
}

/// The history in words.
#[derive(Debug, Default)]
pub struct Timeline(Vec<(Option<usize>, String)>);

impl Timeline {
    /// The number of the latest moment.
    pub fn now(&self) -> Tick {
        self.0.len()
    }

    /// Adds a line, which may be about one conversation.
    pub fn add(&mut self, conversation: Option<usize>, line: String) {
        self.0.push((conversation, line));
    }

    /// The latest lines that bear on that conversation, or on any, each with its number.
    pub fn excerpt(&self, conversation: Option<usize>) -> Vec<String> {
        let bears = |about: &Option<usize>| about.is_none() || conversation.is_none() || *about == conversation;
        let numbered = self.0.iter().enumerate().filter(|(_, (about, _))| bears(about));
        let mut lines: Vec<_> =
            numbered.rev().take(SHOWN).map(|(at, (_, line))| format!("{:>3}  {line}", at + 1)).collect();
        lines.reverse();
        lines
    }
}

impl Ledger {
    /// The conversation that a question is about.
    pub(super) fn subject(&self, question: Question<'_>) -> Option<usize> {
        self.find(match question {
            Question::Api(call) => call.parsed("conversationId").or_else(|| {
                let id = call.parsed("notificationId")?;
                self.feed.iter().find(|notification| notification.id == id)?.conversation
            }),
            Question::Handler(entry) => return self.identify(entry).map(|handed| handed.conversation),
            Question::Other(_) => None,
        })
    }

    /// A question in words, such as `read "Release" after 3`.
    pub(super) fn phrase(&self, question: Question<'_>) -> String {
        let label = self.subject(question).map_or("something else", |index| &self.conversations[index].label);
        let call = match question {
            Question::Api(call) => call,
            Question::Other(request) => return format!("send {}", abridge(request, 80)),
            Question::Handler(entry) if self.identify(entry).is_none() => {
                return format!("handle {}", abridge(&entry.to_string(), 80));
            }
            Question::Handler(entry) => return format!("handle entry {} of {label}", plain(&entry["sequence"])),
        };
        let position = || call.parsed::<Position>("through").map_or("?".into(), |it| it.number.to_string());
        let more = if call.text("after").is_some() { "more " } else { "" };
        match call.op {
            Op::Entries => format!("read {label} after {}", abridge(call.text("after").unwrap_or("0"), 70)),
            Op::Post => format!("post to {label}"),
            Op::Leave => format!("leave {label}"),
            Op::Ack => format!("acknowledge {label} through position {}", position()),
            Op::AckAll => format!("acknowledge all through position {}", position()),
            Op::Notifications => format!("list {more}notifications"),
            Op::List => format!("list {more}conversations"),
            Op::Whoami => "learn who it is".into(),
            Op::Status => "get the status".into(),
            op => format!("call {}", op.row().name),
        }
    }
}

/// What came of a call, in a few words.
pub fn outcome(op: Op, answer: &Answer, result: &Value) -> String {
    let response = match answer {
        Answer::Response(response) => response,
        Answer::Lost { .. } => return "no answer".into(),
    };
    let Some((rows, continuation)) = op.paging().filter(|_| response.status < 300) else {
        return result
            .get("entry")
            .map_or(response.status.to_string(), |entry| format!("entry {}", plain(&entry["sequence"])));
    };
    let rows = result[rows].as_array().map(Vec::as_slice).unwrap_or_default();
    let shown = match rows {
        [] => "none".into(),
        _ if op == Op::Entries => some_of(rows.iter().map(|row| plain(&row["sequence"])), 5),
        _ => rows.len().to_string(),
    };
    if result[continuation].is_null() { shown } else { format!("{shown}, with a continuation") }
}

fn plain(value: &Value) -> String {
    abridge(&value.as_str().map_or_else(|| value.to_string(), str::to_owned), 24)
}
