//! Judges a runtime by its history alone: never by its files, and never by one expected order of calls.

mod calls;
mod history;
mod ledger;
mod losses;
mod replies;
mod verdict;
mod work;

use serde_json::Value;

use self::history::Timeline;
pub use self::history::{Moment, Question};
pub use self::ledger::Handed;
use self::ledger::{Ledger, Notification, Tick};
use self::replies::Wanted;
pub use self::verdict::Owed;
use crate::contract::{Call, Id, Op, Sequence};
use crate::evidence::{Exchange, Finding};
use crate::judge::field;

/// Follows one runtime's history.
#[derive(Debug)]
pub struct Referee {
    ledger: Ledger,
    timeline: Timeline,
    /// The rounds that are over.
    rounds: Vec<Round>,
    round: Round,
    budget: u64,
    daemon: bool,
    wanted: Vec<Wanted>,
    /// Pages that the runtime has been given.
    pages: Vec<Page>,
    /// Calls that it was told not to repeat, each from one time until another.
    embargoes: Vec<(Call, std::ops::Range<u64>)>,
    last_kill: Option<Tick>,
    last_overlap: Option<Tick>,
    last_fault: Option<Tick>,
    findings: Vec<Finding>,
    /// Losses, repeats and failures that the step's own claims have yet to answer for.
    symptoms: Vec<verdict::Symptom>,
}

/// One pass, or several that overlap.
#[derive(Debug, Default)]
struct Round {
    began: Tick,
    online: bool,
    running: usize,
    /// Whether it met a fault or a kill.
    disturbed: bool,
    overlapped: bool,
    /// Whether anything was waiting when it began.
    had_work: bool,
    /// The conversations that it was refused, having lost access.
    shut_out: Vec<usize>,
    /// How it failed, if it did.
    failure: Option<String>,
    /// The feed as it was at the beginning.
    feed: Vec<Notification>,
}

/// A page that the runtime was given.
#[derive(Debug)]
struct Page {
    round: usize,
    op: Op,
    conversation: Option<usize>,
    /// Whether it has a continuation.
    continues: bool,
    /// For a page of entries: where it starts, and its continuation.
    after: Sequence,
    next: Option<Sequence>,
}

impl Round {
    fn clean(&self) -> bool {
        !self.disturbed && self.failure.is_none()
    }
}

impl Referee {
    /// A referee for the runtime of this account.
    pub fn new(account: Id) -> Self {
        Self {
            ledger: Ledger::new(account),
            timeline: Timeline::default(),
            rounds: Vec::new(),
            round: Round::default(),
            budget: 0,
            daemon: false,
            wanted: Vec::new(),
            pages: Vec::new(),
            embargoes: Vec::new(),
            last_kill: None,
            last_overlap: None,
            last_fault: None,
            findings: Vec::new(),
            symptoms: Vec::new(),
        }
    }

    /// Takes in the next moment.
    pub fn observe(&mut self, moment: Moment<'_>) {
        match moment {
            Moment::World(exchange) => self.on_world(exchange),
            Moment::Feed(rows) => self.ledger.refresh(rows.iter().filter_map(Notification::of).collect()),
            Moment::Began { online, daemon, budget } => {
                (self.daemon, self.budget) = (daemon, budget);
                self.on_beginning(online);
            }
            Moment::Asked(call, at) => self.on_request(call, at),
            Moment::Served(exchange) => self.on_served(exchange),
            Moment::Handled(entry, reply) => self.on_handled(entry, reply),
            Moment::Told(Question::Handler(entry), _) => self.on_told(entry),
            Moment::Told(Question::Api(call), answer) => self.on_answer(call, answer),
            Moment::Told(Question::Other(_), _) => {}
            Moment::Failed(question, answer) => self.on_fault(question, answer),
            // Several workers may each ask who they are, or for the status, without repeating one another.
            Moment::ToldToWait(call, _) if matches!(call.op, Op::Whoami | Op::Status) => {}
            Moment::ToldToWait(call, period) => self.embargoes.push((call.clone(), period)),
            Moment::Killed(question) => self.on_kill(question),
            Moment::Ended(failure) => self.on_ending(failure),
            Moment::Rested => self.round.running = 0,
            Moment::Stopped(how) => {
                self.timeline.add(None, format!("the runtime {how}"));
                (self.round.failure, self.round.disturbed, self.round.running) = (Some(how.to_owned()), false, 0);
            }
        }
    }

    /// Whether the latest pass is excused by a fault, a kill or another pass, so that one more must be judged.
    pub fn excused(&self) -> bool {
        self.round.disturbed || self.round.overlapped && self.round.failure.is_some()
    }

    /// Whether the latest pass failed.
    pub fn failed(&self) -> bool {
        self.round.failure.is_some()
    }

    /// Whether any of the account's notifications is unread.
    pub fn has_unread(&self) -> bool {
        self.ledger.feed.iter().any(|notification| !notification.read)
    }

    /// The entry that this JSON stands for, if there is one.
    pub fn identify(&self, entry: &Value) -> Option<Handed> {
        self.ledger.identify(entry)
    }

    /// The conversation that a question is about.
    pub fn conversation_of(&self, question: Question<'_>) -> Option<Id> {
        self.ledger.subject(question).map(|index| self.ledger.conversations[index].id)
    }

    /// A question in words.
    pub fn phrase(&self, question: Question<'_>) -> String {
        self.ledger.phrase(question)
    }

    /// How many messages the runtime has posted.
    pub fn posts(&self) -> usize {
        (0..self.ledger.conversations.len()).map(|index| self.posted(index)).sum()
    }

    fn on_world(&mut self, exchange: &Exchange) {
        let Some(call) = exchange.call().filter(|call| call.op.mutates()) else { return };
        let Some(result) = exchange.success().and_then(|body| serde_json::from_slice::<Value>(&body.0).ok()) else {
            return;
        };
        let made = self.ledger.absorb(&call, &result, self.timeline.now() + 1);
        let index = self.ledger.find(field(&result, "conversationId")).or(made.map(|made| made.0));
        let Some(conversation) = index.map(|index| &self.ledger.conversations[index]) else { return };
        let (who, label) = (&exchange.caller, &conversation.label);
        let entry = made.map(|(_, sequence)| format!(" (entry {sequence})")).unwrap_or_default();
        let access = match conversation.access_changed == Some(self.timeline.now() + 1) && call.op != Op::Create {
            true if conversation.member => "; the runtime joins",
            true => "; the runtime loses access",
            false => "",
        };
        self.timeline.add(index, format!("{who}: {} in {label}{entry}{access}", call.op.row().step));
    }

    fn on_beginning(&mut self, online: bool) {
        self.embargoes.clear();
        if self.round.running > 0 {
            self.timeline.add(None, "a second pass begins meanwhile".into());
            (self.round.overlapped, self.last_overlap) = (true, Some(self.timeline.now()));
        } else {
            let line = match (online, self.daemon) {
                (true, _) => "the runtime starts, with the trigger `start`",
                (false, false) => "the runtime starts, with the trigger `wake`",
                (false, true) => "the daemon is still up",
            };
            self.timeline.add(None, line.into());
            let feed = self.ledger.feed.clone();
            let had_work = self.has_unread();
            let round = Round { began: self.timeline.now(), online, had_work, feed, ..Round::default() };
            self.rounds.push(std::mem::replace(&mut self.round, round));
        }
        self.round.running += 1;
    }

    fn on_kill(&mut self, question: Option<Question<'_>>) {
        let waiting = question.map(|it| format!(", waiting to {}", self.ledger.phrase(it))).unwrap_or_default();
        self.timeline.add(None, format!("KILLED{waiting}"));
        self.round.disturbed |= std::mem::take(&mut self.round.running) > 0;
        self.last_kill = Some(self.timeline.now());
    }

    fn on_ending(&mut self, failure: Option<&str>) {
        self.round.running = self.round.running.saturating_sub(1);
        self.timeline.add(None, format!("the runtime {}", failure.unwrap_or("exited with 0")));
        self.round.failure = self.round.failure.take().or(failure.map(str::to_owned));
    }

    /// Records a finding, unless that requirement has one already.
    fn report(&mut self, requirement: &str, conversation: Option<usize>, message: String) -> Option<&mut Finding> {
        if self.findings.iter().any(|finding| finding.requirement == requirement && finding.breaks()) {
            return None;
        }
        self.findings
            .push(Finding { timeline: self.timeline.excerpt(conversation), ..Finding::new(requirement, message) });
        self.findings.last_mut()
    }
}
