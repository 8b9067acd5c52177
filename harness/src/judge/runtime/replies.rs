//! The rules of posting: each wanted reply once, nothing else, and no more than the budget.

use super::Referee;
use super::ledger::{Standing, Tick};
use crate::contract::{Call, Sequence};
use crate::evidence::abridge;

/// A reply that the handler asked for.
#[derive(Debug)]
pub(super) struct Wanted {
    conversation: usize,
    entry: Sequence,
    /// Its first wording. Any other begins with this.
    text: String,
    /// How often it was asked for.
    asked: usize,
    /// When the runtime first heard so.
    told: Option<Tick>,
    posted: Option<Tick>,
    /// Whether the answer to a committed post was lost.
    unanswered: bool,
    written_off: bool,
}

impl Referee {
    pub(super) fn posted(&self, conversation: usize) -> usize {
        let entries = self.ledger.conversations[conversation].entries.values();
        let first_pass = self.rounds.get(1).unwrap_or(&self.round).began;
        entries.filter(|entry| entry.standing == Standing::Own && entry.posted > first_pass).count()
    }

    pub(super) fn want(&mut self, conversation: usize, entry: Sequence, text: &str) {
        match self.wanted.iter_mut().find(|it| (it.conversation, it.entry) == (conversation, entry)) {
            Some(wanted) => wanted.asked += 1,
            None => self.wanted.push(Wanted {
                conversation,
                entry,
                text: text.to_owned(),
                asked: 1,
                told: None,
                posted: None,
                unanswered: false,
                written_off: false,
            }),
        }
    }

    pub(super) fn on_reply_told(&mut self, conversation: usize, entry: Sequence) {
        for wanted in self.wanted.iter_mut().filter(|it| (it.conversation, it.entry) == (conversation, entry)) {
            wanted.told.get_or_insert(self.timeline.now());
        }
    }

    pub(super) fn on_post_unanswered(&mut self, post: &Call) {
        let conversation = self.ledger.find(post.parsed("conversationId"));
        let committed =
            self.wanted.iter_mut().filter(|it| Some(it.conversation) == conversation && it.posted.is_some());
        committed
            .filter(|it| post.text("text").is_some_and(|text| text.contains(&it.text)))
            .for_each(|it| it.unanswered = true);
    }

    /// The runtime has posted a new message.
    pub(super) fn on_post(&mut self, conversation: usize, text: &str) {
        let label = self.ledger.conversations[conversation].label.clone();
        let count = self.posted(conversation);
        if count as u64 > self.budget && self.last_overlap.is_none() {
            let message = format!("it posted message {count} to {label}, with a budget of {}", self.budget);
            self.report("runtime.budget", Some(conversation), message);
        }
        // A runtime may add to the wording, or close a conversation in words of its own.
        let rank = |wanted: &Wanted| match (text.contains(&wanted.text), wanted.posted) {
            (true, None) => Some(0),
            (true, Some(_)) => Some(1),
            (false, None) => wanted.told.map(|_| 2),
            (false, Some(_)) => None,
        };
        let here = self.wanted.iter_mut().filter(|wanted| wanted.conversation == conversation);
        let Some(wanted) = here.filter(|wanted| rank(wanted).is_some()).min_by_key(|wanted| rank(wanted)) else {
            let message = format!("it posted \"{}\" to {label}, where no reply was wanted", abridge(text, 80));
            self.report("runtime.quiet", Some(conversation), message);
            return;
        };
        let (entry, unanswered) = (wanted.entry, wanted.unanswered);
        let Some(first) = wanted.posted.replace(self.timeline.now()) else {
            if self.ledger.conversations[conversation].entries[&entry].standing == Standing::Own {
                self.report(
                    "runtime.quiet",
                    Some(conversation),
                    format!("it answered its own entry {entry} of {label}"),
                );
            }
            return;
        };
        let (requirement, why) = match () {
            () if self.last_overlap.is_some() => ("runtime.overlap", "after two passes ran at once"),
            () if self.last_kill > Some(first) => ("runtime.reply-once", "after it was killed"),
            () if unanswered => {
                ("runtime.retry-same-operation", "under a new operation ID, after the response was lost")
            }
            () => ("runtime.reply-once", "under a new operation ID"),
        };
        let message = format!("its reply to entry {entry} of {label} was posted at step {first}, and again {why}");
        self.report(requirement, Some(conversation), message);
    }

    /// The replies that it still owes.
    pub(super) fn unposted(&self) -> impl Iterator<Item = usize> {
        let owed = |wanted: &Wanted| {
            let conversation = &self.ledger.conversations[wanted.conversation];
            // A runtime may spend its budget before it posts, and so on attempts that came to nothing.
            let asked = self.wanted.iter().filter(|it| it.conversation == wanted.conversation).map(|it| it.asked);
            let disturbed = self.last_kill.or(self.last_fault).is_some();
            let spent = if disturbed { asked.sum::<usize>() - 1 } else { 0 }.max(self.posted(wanted.conversation));
            wanted.posted.is_none()
                && !wanted.written_off
                && wanted.told.is_some_and(|told| conversation.readable_since(told))
                && conversation.entries[&wanted.entry].standing != Standing::Own
                && (spent as u64) < self.budget
        };
        self.wanted.iter().enumerate().filter(move |(_, wanted)| owed(wanted)).map(|(at, _)| at)
    }

    pub(super) fn judge_replies(&mut self) {
        for at in self.unposted().collect::<Vec<_>>() {
            self.wanted[at].written_off = true;
            let Wanted { conversation, entry, .. } = self.wanted[at];
            let label = &self.ledger.conversations[conversation].label;
            let message = format!("the handler asked for a reply to entry {entry} of {label}, and none was posted");
            self.report("runtime.replies", Some(conversation), message);
        }
    }
}
