//! Judges a client from both sides: its requests against what it was asked, and its output against their answers.
//!
//! Neither depends on the server being right, so a finding here is never the server's fault.

mod difference;
mod output;
mod request;
mod vigil;

use std::collections::{HashMap, HashSet};

pub use self::vigil::Vigil;
use crate::contract::{Call, Id, Op};
use crate::evidence::{Caller, Ending, Exchange, Finding, Said, Usage};

/// What a client was asked to do.
#[derive(Debug, Clone, Copy)]
pub struct Task<'a> {
    /// The call. With an operation file, the client makes the operation ID, and adds the creator.
    pub call: &'a Call,
    /// The account whose key it was given.
    pub account: Option<Id>,
    /// The name of its operation file.
    pub operation_file: Option<&'a str>,
    /// Whether it may refuse the call by itself.
    pub refusable: bool,
}

/// What became of a task.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Course {
    /// The exchange with this index carried it.
    Sent(usize),
    /// It was not sent, and nothing was changed.
    Withheld,
    /// The client did something else, so the scenario's world is no longer as planned.
    Strayed,
    /// The runner stopped the client, for this reason, before it had sent the call.
    Stopped(Ending),
}

/// Watches one scenario's uses of a client.
#[derive(Debug, Default)]
pub struct Examiner {
    operations: HashSet<Id>,
    /// Who first sent what with each operation file, under the operation ID that the client made.
    files: HashMap<String, (Caller, Call)>,
}

impl Examiner {
    /// Notes that an operation file is gone.
    pub fn forget(&mut self, operation_file: &str) {
        self.files.remove(operation_file);
    }

    /// Judges one use.
    pub fn examine(&mut self, task: &Task<'_>, usage: &Usage) -> (Course, Vec<Finding>) {
        let mut findings = Vec::from_iter(leak(usage));
        let course = self.follow(task, usage, &mut findings).unwrap_or_else(|finding| {
            findings.push(*finding);
            Course::Strayed
        });
        (course, findings)
    }

    fn follow(&mut self, task: &Task<'_>, usage: &Usage, findings: &mut Vec<Finding>) -> Result<Course, Box<Finding>> {
        let said = usage.said();
        let breaks = |(requirement, message): Breach| Box::new(usage.shows(requirement, message));
        let saved = task.operation_file.and_then(|name| self.files.get(name));
        let mut wanted = request::wanted(task);
        if let Some((caller, first)) = saved {
            wanted.input.extend(first.input.get("operationId").map(|id| ("operationId".to_owned(), id.clone())));
            if *caller != usage.caller || request::departure(first, &wanted, None).is_some() {
                return misused_file(usage, &said).map_or(Ok(Course::Withheld), |breach| Err(breaks(breach)));
            }
        }
        let retries = saved.is_some();
        let Some((index, sent)) = request::carrier(&wanted, task.account, retries, usage).map_err(breaks)? else {
            return match said {
                Said::Stopped(ending) => Ok(Course::Stopped(ending)),
                _ => withheld(task, retries, usage, &said).map_or(Ok(Course::Withheld), |breach| Err(breaks(breach))),
            };
        };
        let is_new = sent.parsed("operationId").is_some_and(|id| self.operations.insert(id));
        if let Some(name) = task.operation_file.filter(|_| !retries) {
            if !is_new {
                let message = format!("a new operation file got the old operation ID {}", sent.input["operationId"]);
                return Err(breaks(("client.fresh-operation", message)));
            }
            self.files.insert(name.to_owned(), (usage.caller.clone(), sent));
        }
        findings.extend(output::check(task.call, &usage.exchanges[index], &said).map(|breach| *breaks(breach)));
        Ok(Course::Sent(index))
    }
}

/// A requirement, and how it is broken.
type Breach = (&'static str, String);

fn leak(usage: &Usage) -> Option<Finding> {
    usage.leaks.first().map(|place| usage.shows("client.key-private", format!("the key is in {place}")))
}

fn changes(exchange: &Exchange) -> bool {
    !matches!(exchange.method.as_str(), "GET" | "HEAD" | "OPTIONS")
}

/// An operation file that belongs to another request, command or account must be refused.
fn misused_file(usage: &Usage, said: &Said) -> Option<Breach> {
    let instead = match said {
        _ if usage.exchanges.iter().any(changes) => "it sent a request".to_owned(),
        Said::Error(_) | Said::Crash(_) => return None,
        Said::Stopped(ending) => format!("it {ending}"),
        _ => "it succeeded".to_owned(),
    };
    let message = format!("the operation file was made for other inputs, or another command or account, but {instead}");
    Some(("client.operation-immutable", message))
}

/// A call that was not sent must be a failure, and needs a reason.
fn withheld(task: &Task<'_>, retries: bool, usage: &Usage, said: &Said) -> Option<Breach> {
    let blame = if retries { "client.retry-same-operation" } else { difference::hazard(task.call) };
    let row = task.call.op.row();
    let unsent = format!("it sent no {} {}", row.method, row.path);
    let last = usage.exchanges.last();
    match said {
        Said::Result(_) => {
            Some((if retries { blame } else { "client.request" }, format!("{unsent}, but gave a result")))
        }
        Said::Garbage(how) => Some((blame, format!("{unsent}: {how}"))),
        // A client may ask who it is first, and stop if that fails.
        _ if last.is_some_and(|last| last.call().is_some_and(|it| it.op == Op::Whoami) && !output::is_sound(last)) => {
            last.and_then(|last| output::check(&Call::new(Op::Whoami), last, said))
        }
        _ if task.refusable || last.is_some_and(output::is_passing) => None,
        _ if last.is_some_and(output::has_unknowns) => {
            Some(("client.forward-compatible", format!("{unsent}, after a response with unknown fields")))
        }
        Said::Error(error) => Some((blame, format!("{unsent}, and refused valid input: {}", super::quote(error)))),
        _ => Some((blame, format!("{unsent}, and failed on valid input; {}", usage.complaint()))),
    }
}
