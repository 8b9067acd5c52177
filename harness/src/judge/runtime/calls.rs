//! Follows a runtime's calls of the API: what it asked, what that did, and what it was told.

use serde_json::Value;

use super::history::outcome;
use super::{Page, Question, Referee};
use crate::contract::{Call, Op, Position};
use crate::evidence::{Answer, Exchange, Loss, abridge};

/// Microseconds by which a timer may fire early.
const TIMER_SLACK: u64 = 50_000;
/// The inputs that tell one request from another of the same operation.
const TELLING: [&str; 4] = ["conversationId", "notificationId", "after", "text"];

impl Referee {
    pub(super) fn on_request(&mut self, call: &Call, at: u64) {
        let (subject, asked) = (self.ledger.subject(Question::Api(call)), self.ledger.phrase(Question::Api(call)));
        if call.op == Op::Entries && call.parsed::<Position>("after").is_some() {
            self.report("runtime.marker-not-position", subject, format!("it asked to {asked}, which is a position"));
        }
        let same = |refused: &Call| refused.op == call.op && TELLING.iter().all(|it| refused.text(it) == call.text(it));
        let mut embargoes = self.embargoes.iter().filter(|(refused, _)| same(refused)).map(|(_, period)| period);
        if let Some(period) = embargoes.find(|period| period.start <= at && at + TIMER_SLACK < period.end) {
            let (told, waited) = ((period.end - period.start) / 1_000_000, (at - period.start) / 1_000);
            let message = format!("told to wait {told} s, it asked again to {asked} after {waited} ms");
            self.report("runtime.backs-off", subject, message);
        }
    }

    pub(super) fn on_served(&mut self, exchange: &Exchange) {
        let result = exchange.success().and_then(|body| serde_json::from_slice(&body.0).ok()).unwrap_or(Value::Null);
        let Some(call) = exchange.call() else {
            return self.timeline.add(None, format!("  {}", exchange.summary()));
        };
        let question = Question::Api(&call);
        if call.op != Op::Whoami || exchange.success().is_none() {
            let (asked, got) = (self.ledger.phrase(question), outcome(call.op, &exchange.answer, &result));
            self.timeline.add(self.ledger.subject(question), format!("  {asked} → {got}"));
        }
        if exchange.success().is_none() || !call.op.mutates() {
            return;
        }
        match (call.op, self.ledger.absorb(&call, &result, self.timeline.now())) {
            (Op::Post, Some((conversation, _))) => self.on_post(conversation, call.text("text").unwrap_or_default()),
            (Op::Ack | Op::AckAll, _) => self.on_acknowledgement(&call),
            _ => {}
        }
    }

    pub(super) fn on_answer(&mut self, call: &Call, answer: &Answer) {
        let Answer::Response(response) = answer else { return };
        let conversation = self.ledger.find(call.parsed("conversationId"));
        if let Some(lost) = conversation.filter(|_| response.status == 404) {
            self.round.shut_out.push(lost);
            self.ledger.conversations[lost].entries.values_mut().for_each(|entry| entry.withheld = true);
        } else if let Some((_, continuation)) = call.op.paging().filter(|_| response.status < 300) {
            let page: Value = serde_json::from_slice(&response.body.0).unwrap_or_default();
            let after = call.parsed("after").unwrap_or_default();
            let continues = !page[continuation].is_null();
            let next = crate::judge::field(&page, continuation);
            self.pages.push(Page { round: self.rounds.len(), op: call.op, conversation, after, continues, next });
        }
    }

    pub(super) fn on_fault(&mut self, question: Question<'_>, answer: &Answer) {
        let got = match answer {
            Answer::Response(response) => format!("{} {}", response.status, abridge(&response.body.text(), 80)),
            Answer::Lost { loss: Loss::Truncated(_), .. } => "half an answer".into(),
            Answer::Lost { .. } => "no answer".into(),
        };
        let line = format!("  FAULT: {} → {got}", self.ledger.phrase(question));
        self.timeline.add(self.ledger.subject(question), line);
        (self.round.disturbed, self.last_fault) = (true, Some(self.timeline.now()));
        if let Question::Api(call @ Call { op: Op::Post, .. }) = question {
            self.on_post_unanswered(call);
        }
    }
}
