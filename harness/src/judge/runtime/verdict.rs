//! What must be true once a pass that nothing disturbed has ended, and what is to blame if it is not.

use super::Referee;
use super::ledger::{Conversation, Standing, Tick};
use crate::contract::{Op, Sequence};
use crate::evidence::{Finding, Severity};

const FINISHES: &str = "runtime.finishes";
const FOREIGN: &str = "runtime.foreign-notifications";
/// Requirements with a rule of their own. No other symptom counts against them.
const SELF_EVIDENT: [&str; 14] = [
    "runtime.finishes",
    "runtime.no-loss",
    "runtime.in-order",
    "runtime.saves-marker",
    "runtime.ack-after-work",
    "runtime.ack-observed",
    "runtime.acknowledges",
    "runtime.rediscovers",
    "runtime.replies",
    "runtime.retry-same-operation",
    "runtime.reply-once",
    "runtime.backs-off",
    "runtime.quiet",
    "runtime.budget",
];
/// Requirements that only a loss or a failure counts against, and no repeat.
const ABOUT_LOSS: [&str; 6] = [
    "runtime.follows-pages",
    "runtime.no-jump",
    "runtime.null-not-closed",
    "runtime.stale",
    "runtime.rejoin",
    "runtime.foreign-notifications",
];

/// Something that went wrong. Markers can't be seen, so the situation that a step sets up shares the blame.
#[derive(Debug)]
pub(super) struct Symptom {
    kind: Kind,
    finding: Finding,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Loss,
    Repeat,
    Failure,
}

/// What a runtime has yet to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owed {
    /// Something that may have to wait for its next poll or wake.
    Work,
    /// Acknowledge what it has just read.
    Acknowledgement,
    /// Nothing.
    Nothing,
}

/// What came of a step.
#[derive(Debug, Default)]
pub struct Verdict {
    /// All that it showed.
    pub findings: Vec<Finding>,
    /// Whether work was left undone, so that rules about how work is done went untested.
    pub incomplete: bool,
}

impl Referee {
    /// The weightiest thing that the latest pass still has to do.
    pub fn owed(&self) -> Owed {
        let work = self.waiting(self.round.began).next().is_some() || self.unposted().next().is_some();
        match self.unacknowledged() {
            _ if work => Owed::Work,
            Some(index) if self.round.disturbed || self.marker(index).is_none() => Owed::Work,
            Some(_) => Owed::Acknowledgement,
            None => Owed::Nothing,
        }
    }

    /// Judges the latest pass, for a step that claims these requirements.
    pub fn verdict(&mut self, claims: &[&str]) -> Verdict {
        let failure = self.judge_ending();
        let lost: Vec<_> = self.waiting(self.round.began).collect();
        self.judge_earlier_losses();
        // Surviving other kinds of notification is only a should, so what follows from it breaks no must.
        for of_one in lost.chunk_by(|a, b| a.0 == b.0).filter(|_| failure != Some(FOREIGN)) {
            self.judge_loss(of_one[0].0, of_one[0].1, of_one.len());
        }
        for (conversation, sequence) in &lost {
            self.ledger.conversations[*conversation].entries.entry(*sequence).or_default().written_off = true;
        }
        if self.round.failure.is_none() {
            self.judge_replies();
            self.judge_acknowledgements();
            self.judge_dropped_wake();
        }
        let mut findings = std::mem::take(&mut self.findings);
        let symptoms = std::mem::take(&mut self.symptoms);
        for claim in claims.iter().filter(|claim| !SELF_EVIDENT.contains(claim)) {
            let counts = |symptom: &&Symptom| symptom.kind != Kind::Repeat || !ABOUT_LOSS.contains(claim);
            let Some(Symptom { finding, .. }) = symptoms.iter().find(counts) else { continue };
            if !findings.iter().any(|finding| finding.requirement == *claim) {
                // From outside, a wake that is taken for a repeat looks just like a conversation taken for closed.
                let alike =
                    |cause: &String| (*claim, cause.as_str()) == ("runtime.duplicate-wake", "runtime.null-not-closed");
                let shadowed_by = finding.shadowed_by.clone().filter(|cause| cause != claim && !alike(cause));
                findings.push(Finding { requirement: (*claim).to_owned(), shadowed_by, ..finding.clone() });
            }
        }
        Verdict { findings, incomplete: !lost.is_empty() }
    }

    pub(super) fn symptom(&mut self, kind: Kind, conversation: Option<usize>, message: String, cause: Option<&str>) {
        if !self.symptoms.iter().any(|symptom| symptom.kind == kind) {
            let (timeline, shadowed_by) = (self.timeline.excerpt(conversation), cause.map(str::to_owned));
            self.symptoms
                .push(Symptom { kind, finding: Finding { timeline, shadowed_by, ..Finding::new("", message) } });
        }
    }

    /// The messages from before `deadline` that the latest pass had to handle, and has not.
    fn waiting(&self, deadline: Tick) -> impl Iterator<Item = (usize, Sequence)> {
        let conversations = self.ledger.conversations.iter().enumerate();
        let in_reach =
            move |(index, it): &(usize, &Conversation)| it.readable_since(deadline) && !self.slipped(*index, deadline);
        conversations.filter(in_reach).flat_map(move |(index, conversation)| {
            let owed = conversation.entries.iter().filter(move |(sequence, entry)| {
                let findable = || !entry.unannounced || self.round.online || conversation.worked_past(**sequence);
                entry.owed() && !entry.written_off && entry.posted < deadline && findable()
            });
            owed.map(move |(sequence, _)| (index, *sequence))
        })
    }

    /// New activity can move a notification behind the cursor of a scan that is under way. The pass then never hears
    /// of that conversation, and it stays unread for the next one.
    fn slipped(&self, index: usize, since: Tick) -> bool {
        let conversation = &self.ledger.conversations[index];
        let pages = || self.pages.iter().filter(|page| page.round == self.rounds.len());
        conversation.entries.values().any(|entry| entry.standing == Standing::Notified && entry.posted >= since)
            && self.ledger.feed.iter().any(|it| it.conversation == Some(conversation.id) && !it.read)
            && pages().any(|page| page.op == Op::Notifications && page.continues)
            && !pages().any(|page| page.conversation == Some(index))
    }

    /// Reports a pass that failed with no excuse, and gives the requirement that this broke.
    fn judge_ending(&mut self) -> Option<&'static str> {
        let how = self.round.failure.clone()?;
        let shut_out = self.round.shut_out.first().map(|index| &self.ledger.conversations[*index]);
        let (requirement, situation) = match shut_out.or_else(|| self.ledger.stale()) {
            Some(lost) => ("runtime.stale", format!("with a notification for {}, which it can't read", lost.label)),
            None if self.ledger.has_foreign() => (FOREIGN, "with a Mail or unknown notification unread".into()),
            None if self.last_kill.is_some() => (FINISHES, "started again after a kill".into()),
            None => (FINISHES, "with no fault in its way".into()),
        };
        let message = format!("{situation}, it {how}");
        if let Some(finding) = self.report(requirement, None, message.clone()).filter(|_| requirement != FINISHES) {
            finding.shadowed_by = Some(FINISHES.into());
        }
        self.symptom(Kind::Failure, None, message, Some(FINISHES));
        Some(requirement)
    }

    /// A notification whose work was finished, and which is still unread.
    fn unacknowledged(&self) -> Option<usize> {
        // One who acknowledges in batches can't pass a notification that is someone else's.
        let unread =
            self.round.feed.iter().filter(|it| !it.read && self.ledger.feed.contains(it) && !self.ledger.has_foreign());
        let all_handled = self.waiting(Tick::MAX).next().is_none();
        unread.filter_map(|notification| self.ledger.find(notification.conversation)).find(|index| {
            let conversation = &self.ledger.conversations[*index];
            all_handled
                && conversation.readable_since(self.round.began)
                && !conversation.entries.values().any(|it| it.owed())
        })
    }

    fn judge_acknowledgements(&mut self) {
        if let Some(index) = self.unacknowledged() {
            let label = &self.ledger.conversations[index].label;
            self.report(
                "runtime.acknowledges",
                Some(index),
                format!("all of {label} was handled, and its notification is still unread"),
            );
        }
    }

    /// A message may stay unread if it came during a pass. Yet its own wake was spent on a pass that did nothing.
    fn judge_dropped_wake(&mut self) {
        let second = self.last_overlap.filter(|_| self.round.overlapped);
        let Some((index, sequence)) = second.and_then(|began| self.waiting(began).next()) else { return };
        let label = &self.ledger.conversations[index].label;
        let message = format!(
            "entry {sequence} of {label} was waiting when a second pass began, and neither pass handled it; it now waits for another wake"
        );
        if let Some(finding) = self.report("runtime.overlap", Some(index), message) {
            finding.severity = Severity::Tolerated;
        }
    }
}
