//! Why a message was never handled, as far as the history shows.

use super::ledger::Standing;
use super::verdict::Kind;
use super::{Page, Referee};
use crate::contract::{Op, Sequence};

impl Referee {
    /// Reports the first of the messages that a conversation lost, and each cause that the history shows.
    pub(super) fn judge_loss(&mut self, index: usize, sequence: Sequence, count: usize) {
        let conversation = &self.ledger.conversations[index];
        let entry = &conversation.entries[&sequence];
        let others = if count > 1 { format!(", nor were {} later ones", count - 1) } else { String::new() };
        let lost = format!("entry {sequence} of {} was never handled{others}", conversation.label);
        let causes = self.causes(index, sequence);
        let cause = causes.first().map(|(requirement, _)| *requirement).or_else(|| self.suspect(index));
        let unannounced = entry.unannounced;
        let own = match entry.standing {
            _ if unannounced => self.round.online.then_some(("runtime.rediscovers", "; its notification had expired")),
            Standing::Missed => Some(("runtime.rejoin", "; it came while the runtime was out of the conversation")),
            _ if entry.acknowledged => Some(("runtime.no-loss", "; its notification is acknowledged")),
            _ => Some(("runtime.no-loss", "")),
        };
        if let Some((requirement, circumstance)) = own {
            let finding = self.report(requirement, Some(index), format!("{lost}{circumstance}"));
            if let Some(finding) = finding.filter(|_| requirement != "runtime.no-loss") {
                finding.shadowed_by = cause.filter(|cause| *cause != "runtime.no-jump").map(str::to_owned);
            }
        }
        // Finding a conversation without a notification is only a should, whatever the step is about.
        if !unannounced || !causes.is_empty() {
            self.symptom(Kind::Loss, Some(index), lost.clone(), cause);
        }
        for (requirement, how) in causes {
            self.report(requirement, Some(index), format!("{lost}: {how}"));
        }
    }

    /// A marker shows only when the runtime reads again, which may be a pass after the loss.
    pub(super) fn judge_earlier_losses(&mut self) {
        for index in 0..self.ledger.conversations.len() {
            let conversation = &self.ledger.conversations[index];
            let lost = conversation.entries.iter().find(|(_, entry)| entry.written_off && entry.owed());
            if let Some((sequence, marker)) = lost.map(|(sequence, _)| *sequence).zip(self.marker(index))
                && marker >= sequence
            {
                let message =
                    format!("entry {sequence} of {} was never handled: it resumed after {marker}", conversation.label);
                self.report("runtime.no-jump", Some(index), message);
            }
        }
    }

    fn causes(&self, index: usize, lost: Sequence) -> Vec<(&'static str, String)> {
        let conversation = &self.ledger.conversations[index];
        let mut causes =
            Vec::from_iter(self.position_as_sequence(index).map(|how| ("runtime.marker-not-position", how)));
        if let Some(marker) = self.marker(index).filter(|marker| *marker >= lost) {
            causes.push(("runtime.no-jump", format!("it resumed after {marker}")));
        } else if conversation.worked_past(lost) {
            causes.push(("runtime.no-jump", "it went on to later messages".into()));
        }
        let unfollowed = match self.reads(index).max_by_key(|page| page.after) {
            Some(last) => last.next.is_some_and(|next| next < lost).then_some("entries"),
            None if conversation.entries[&lost].unannounced => {
                self.left_unfollowed(Op::List).then_some("conversations")
            }
            None => self.left_unfollowed(Op::Notifications).then_some("notifications"),
        };
        if let Some(rows) = unfollowed.filter(|_| self.round.failure.is_none()) {
            causes.push(("runtime.follows-pages", format!("it did not follow the continuation of a page of {rows}")));
        }
        causes
    }

    /// A requirement that would explain a loss with no visible cause, if its own scenarios fail too.
    fn suspect(&self, index: usize) -> Option<&'static str> {
        let read_before = self.pages.iter().any(|page| page.op == Op::Entries && page.conversation == Some(index));
        if self.round.failure.is_some() {
            Some("runtime.finishes")
        } else if !self.pages.iter().any(|page| page.op == Op::Entries) {
            Some("runtime.no-loss")
        } else {
            (read_before && self.marker(index).is_none()).then_some("runtime.null-not-closed")
        }
    }

    /// The latest pass's pages of that conversation.
    fn reads(&self, conversation: usize) -> impl Iterator<Item = &Page> {
        self.latest_pages(Op::Entries).filter(move |page| page.conversation == Some(conversation))
    }

    fn latest_pages(&self, op: Op) -> impl Iterator<Item = &Page> {
        self.pages.iter().filter(move |page| page.op == op && page.round == self.rounds.len())
    }

    /// Where the latest pass resumed that conversation, if it read it.
    pub(super) fn marker(&self, conversation: usize) -> Option<Sequence> {
        self.reads(conversation).map(|page| page.after).min()
    }

    /// Whether the latest pass never came to the last page of that list.
    fn left_unfollowed(&self, list: Op) -> bool {
        self.latest_pages(list).last().is_some_and(|last| last.continues)
    }

    /// How the latest pass read that conversation from a number that is a position, and none of its sequences.
    pub(super) fn position_as_sequence(&self, conversation: usize) -> Option<String> {
        let entries = &self.ledger.conversations[conversation].entries;
        let after =
            self.marker(conversation).filter(|after| *after > Sequence::FIRST && !entries.contains_key(after))?;
        self.ledger.positions.contains(&after.get()).then(|| format!("it resumed after {after}, which is a position"))
    }
}
