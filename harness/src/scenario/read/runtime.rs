//! Reads the steps that run a runtime.

use super::Reader;
use crate::contract::Op;
use crate::scenario::grammar;
use crate::scenario::runtime::{Interference, Mishap, Pass, Replies, Ring, Timing, Trigger, Wording};
use crate::scenario::yaml::{Keyed, Node, Read};
use crate::scenario::{Act, Step, Template};

/// The largest reply budget, and the most requests that a trigger skips or strikes.
const MOST: usize = 1_000;

impl Reader<'_> {
    pub(super) fn pass(&mut self, node: &Node) -> Read<Pass> {
        let keys = node.keyed("input", grammar::names(grammar::PASS))?;
        let wordings = [("distinct", Wording::Distinct), ("same", Wording::Same), ("changing", Wording::Changing)];
        let triggers = keys.get("when").map(Node::items).unwrap_or_default();
        Ok(Pass {
            online: keys.read("trigger", |it| it.choice("trigger", &[("start", true), ("wake", false)]))? == Some(true),
            budget: keys.read("budget", |node| up_to_most(node, 0))?.map(|budget| budget as u64),
            replies: keys.read("replies", |node| self.replies(node))?.unwrap_or_default(),
            wording: keys.read("wording", |node| node.choice("wording", &wordings))?.unwrap_or_default(),
            triggers: triggers.iter().map(|node| self.trigger(node)).collect::<Read<_>>()?,
            lenient: keys.read("lenient", Node::flag)?.unwrap_or(false),
            sweep: keys.read("sweep", |node| {
                self.interference(&node.keyed("key", grammar::names(grammar::INTERFERENCE))?, Timing::After)
            })?,
        })
    }

    pub(super) fn ring(&mut self, node: &Node) -> Read<Ring> {
        let keys = node.keyed("input", grammar::names(grammar::RING))?;
        let accounts = |node: &Node| node.items().iter().map(|item| self.account(item)).collect::<Read<Vec<_>>>();
        let text = keys.read("text", |node| self.text_template(node))?;
        let ring = Ring {
            conversation: self.template(keys.need("conversation")?)?,
            runtimes: accounts(keys.need("runtimes")?)?,
            peers: keys.read("peers", accounts)?.unwrap_or_default(),
            text: text.unwrap_or_else(|| Template::Literal("Thank you. Is there anything else?".into())),
            budget: up_to_most(keys.need("budget")?, 0)? as u64,
        };
        if ring.runtimes.is_empty() { Err(node.mistake("`runtimes` names no account")) } else { Ok(ring) }
    }

    fn replies(&self, node: &Node) -> Read<Replies> {
        if node.text().is_err() {
            return Ok(Replies::Matching(self.matcher(node, Some(grammar::result_fields(Op::Entries)))?));
        }
        let choices = [("none", &Replies::None), ("all", &Replies::All), ("own-too", &Replies::OwnToo)];
        node.choice("value", &choices).cloned()
    }

    fn trigger(&mut self, node: &Node) -> Read<Trigger> {
        let keys = node.keyed("key", grammar::names(grammar::TRIGGER).chain(grammar::names(grammar::INTERFERENCE)))?;
        let (timing, request) = match (keys.get("before"), keys.get("after")) {
            (Some(request), None) => (Timing::Before, request),
            (None, Some(request)) => (Timing::After, request),
            _ => return Err(node.mistake("a trigger has either `before` or `after`")),
        };
        let requests = Op::table().iter().map(|row| (row.step, Some(row.op))).chain([("handle", None)]);
        let op = request.choice("request", &requests.collect::<Vec<_>>())?;
        if let Some(message) = keys.get("message").filter(|_| op.is_some()) {
            return Err(message.mistake("only `handle` has a `message`"));
        }
        Ok(Trigger {
            line: node.line,
            timing,
            op,
            conversation: keys.read("conversation", |node| self.template(node))?,
            message: keys.read("message", |node| self.matcher(node, Some(grammar::result_fields(Op::Entries))))?,
            skip: keys.read("skip", |node| up_to_most(node, 0))?.unwrap_or(0),
            times: keys.read("times", |node| up_to_most(node, 1))?.unwrap_or(1),
            interference: self.interference(&keys, timing)?,
        })
    }

    /// `latest` is the latest side of a request at which it may happen.
    fn interference(&mut self, keys: &Keyed<'_>, latest: Timing) -> Read<Interference> {
        let status = keys.read("status", |node| match node.count(599) {
            Ok(status @ 400..) => Ok(status as u16),
            _ => Err(node.mistake("an error's status is from 400 to 599")),
        })?;
        let mishaps = [
            ("kill", Mishap::Kill),
            ("fail", Mishap::Fail(status.unwrap_or(500))),
            ("rate-limit", Mishap::RateLimit),
            ("rate-limit-by-date", Mishap::RateLimitByDate),
            ("capacity", Mishap::Capacity),
            ("garble", Mishap::Garble),
            ("drop", Mishap::Drop),
            ("truncate", Mishap::Truncate),
            ("stall", Mishap::Stall),
            ("overlap", Mishap::Overlap),
        ];
        let then = keys.read("then", |node| node.choice("value", &mishaps))?;
        let steps = keys.read("do", |node| self.steps(node))?.unwrap_or_default();
        let mistake = match then {
            None if steps.is_empty() => "nothing happens here; add `do` or `then`",
            Some(Mishap::Stall | Mishap::Overlap) if latest == Timing::After => "`stall` and `overlap` need `before`",
            _ if status.is_some() && !matches!(then, Some(Mishap::Fail(_))) => "`status` goes with `then: fail`",
            _ if steps.iter().any(runs_a_runtime) => "`do` can't run the runtime; `then: overlap` starts a second pass",
            _ => return Ok(Interference { steps, then }),
        };
        Err(keys.node.mistake(mistake))
    }
}

/// Whether that step, or one inside it, runs a runtime.
pub(super) fn runs_a_runtime(step: &Step) -> bool {
    matches!(step.act, Act::Pass(_) | Act::Ring(_)) || step.inner().iter().any(runs_a_runtime)
}

fn up_to_most(node: &Node, least: usize) -> Read<usize> {
    let number = node.text()?.trim().parse().ok().filter(|number| (least..=MOST).contains(number));
    number.ok_or_else(|| node.mistake(format!("expected a whole number from {least} to {MOST}")))
}
