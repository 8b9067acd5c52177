//! The rules that each handler call and each acknowledgement must keep.

use serde_json::Value;

use super::ledger::{Handed, Standing, Work};
use super::verdict::Kind;
use super::{Question, Referee};
use crate::contract::{Call, Id, Op, Position, Sequence};

impl Referee {
    pub(super) fn on_handled(&mut self, handed: &Value, reply: Option<&str>) {
        let Some(Handed { conversation: index, sequence, .. }) = self.ledger.identify(handed) else {
            let asked = self.ledger.phrase(Question::Handler(handed));
            return self.timeline.add(None, format!("  {asked} → 400, since that is no entry"));
        };
        self.ledger.conversations[index].entries.entry(sequence).or_default();
        let wanted = if reply.is_some() { "done, with a reply" } else { "done" };
        self.timeline.add(Some(index), format!("  {} → {wanted}", self.ledger.phrase(Question::Handler(handed))));
        let conversation = &self.ledger.conversations[index];
        let entry = &conversation.entries[&sequence];
        match entry.work {
            Some(earlier) => self.on_repeat(index, sequence, earlier),
            None if entry.is_from_another() && conversation.worked_past(sequence) => {
                let message =
                    format!("entry {sequence} of {} first succeeded after a later message had", conversation.label);
                self.report("runtime.in-order", Some(index), message);
            }
            None => {}
        }
        let work = Work { tick: self.timeline.now(), round: self.rounds.len(), told: false };
        self.ledger.conversations[index].entries.entry(sequence).or_default().work = Some(work);
        if let Some(text) = reply {
            self.want(index, sequence, text);
        }
    }

    pub(super) fn on_told(&mut self, handed: &Value) {
        let Some(Handed { conversation: index, sequence, .. }) = self.ledger.identify(handed) else { return };
        if let Some(work) = &mut self.ledger.conversations[index].entries.entry(sequence).or_default().work {
            work.told = true;
        }
        self.on_reply_told(index, sequence);
    }

    /// Work may be repeated after a crash or a failure, unless it was acknowledged.
    fn on_repeat(&mut self, index: usize, sequence: Sequence, earlier: Work) {
        let conversation = &self.ledger.conversations[index];
        let then = self.rounds.get(earlier.round).unwrap_or(&self.round);
        let repeat =
            format!("entry {sequence} of {} was handled at step {}, and again", conversation.label, earlier.tick);
        let acknowledged = conversation.entries[&sequence].acknowledged;
        // A daemon's passes can't be told apart, so any later crash or fault may have cut that one short.
        let cut_short = self.daemon && !acknowledged && self.last_kill.max(self.last_fault) > Some(earlier.tick);
        // Any two wakes may have started two of them at once.
        let at_once = self.daemon && earlier.round == self.rounds.len();
        if at_once || then.overlapped || self.round.overlapped {
            if !then.disturbed {
                self.report("runtime.overlap", Some(index), format!("{repeat} after two passes may have run at once"));
            }
        } else if cut_short || then.shut_out.contains(&index) {
            // That work was never finished.
        } else if then.clean() {
            let when = if earlier.round == self.rounds.len() {
                "in the same pass"
            } else {
                "after that pass had ended cleanly"
            };
            let message = format!("{repeat} {when}");
            if !self.round.had_work && !self.round.online {
                self.report("runtime.duplicate-wake", Some(index), format!("{message}, on a wake with nothing unread"));
            }
            self.repeated(index, message);
        } else if acknowledged && earlier.told {
            let message = format!("{repeat} after it had been acknowledged, so its marker was not saved by then");
            self.report("runtime.ack-after-work", Some(index), message);
        }
    }

    fn repeated(&mut self, index: usize, message: String) {
        if let Some(after) = self.position_as_sequence(index) {
            self.report("runtime.marker-not-position", Some(index), format!("{message}; {after}"));
        }
        self.report("runtime.saves-marker", Some(index), message.clone());
        self.symptom(Kind::Repeat, Some(index), message, Some("runtime.saves-marker"));
    }

    pub(super) fn on_acknowledgement(&mut self, call: &Call) {
        let Some(Position { number: through, .. }) = call.parsed("through") else { return };
        let only: Option<Id> = call.parsed("notificationId").filter(|_| call.op == Op::Ack);
        for at in 0..self.ledger.feed.len() {
            let notification = &mut self.ledger.feed[at];
            if notification.read || only.is_some_and(|id| id != notification.id) {
                continue;
            }
            notification.read = notification.position <= through;
            match (notification.conversation, notification.read) {
                (None, true) => {
                    let message = format!(
                        "position {through} covers a notification that is not about a conversation, and it was acknowledged"
                    );
                    self.report("runtime.foreign-notifications", None, message);
                }
                (conversation, _) => self.ledger.find(conversation).into_iter().for_each(|it| self.cover(it, through)),
            }
        }
    }

    /// An acknowledgement covers the messages of that conversation, up to a position.
    fn cover(&mut self, index: usize, through: u64) {
        let conversation = &mut self.ledger.conversations[index];
        if !conversation.member {
            return;
        }
        let mut unhandled = None;
        for (sequence, entry) in &mut conversation.entries {
            // What it found unreadable it may acknowledge, even if it has been added back since.
            if entry.is_from_another() && !entry.withheld && entry.position.is_some_and(|position| position <= through)
            {
                if entry.owed() && !entry.acknowledged && !entry.unannounced && entry.standing == Standing::Notified {
                    unhandled = unhandled.or(Some((*sequence, entry.posted)));
                }
                entry.acknowledged = true;
            }
        }
        let Some((sequence, posted)) = unhandled else { return };
        let (label, now) = (&conversation.label, self.timeline.now());
        let message = format!(
            "it acknowledged position {through} at step {now}; entry {sequence} of {label} had not been handled"
        );
        if posted > self.round.began {
            self.report("runtime.ack-observed", Some(index), format!("{message}, and came during the work"));
        }
        self.report("runtime.ack-after-work", Some(index), message);
    }
}
