//! One recorded scenario, and how far a client has come in it.

use std::collections::HashMap;

use super::question::Question;
use crate::contract::{Id, Op};
use crate::evidence::{Caller, Event, Exchange, Happening, Member};

/// A scenario's accounts, and the answers that they got.
pub struct Reel {
    /// The scenario's ID.
    pub id: String,
    /// Each account, with its workplace.
    pub accounts: Vec<(Member, Id)>,
    /// In the recorded order.
    pub takes: Vec<Take>,
    by_question: HashMap<Question, Vec<usize>>,
    /// The furthest change that has been served. An answer from before it would be out of date.
    changed_at: usize,
    /// The take that answered each of the client's operation IDs.
    operations: HashMap<String, usize>,
}

/// One recorded exchange with a whole response.
pub struct Take {
    pub exchange: Exchange,
    pub question: Question,
    operation: Option<String>,
    served: bool,
}

impl Reel {
    /// Leaves out the control API, and attempts that got no whole response.
    pub fn new(id: String, events: Vec<Event>) -> Self {
        let (mut accounts, mut exchanges) = (Vec::new(), Vec::new());
        for event in events {
            match event.happening {
                Happening::Opened { workplace_id, members } => {
                    accounts.extend(members.into_iter().map(|member| (member, workplace_id)));
                }
                Happening::Exchange(exchange) => exchanges.push(exchange),
                Happening::Used(usage) => exchanges.extend(usage.exchanges),
                _ => {}
            }
        }
        exchanges.retain(|exchange| exchange.caller != Caller::Control && exchange.response().is_some());
        let (mut takes, mut by_question) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for exchange in exchanges {
            let (question, operation) = Question::of(&exchange.method, &exchange.target, &exchange.request.0);
            by_question.entry(question.clone()).or_default().push(takes.len());
            takes.push(Take { exchange, question, operation, served: false });
        }
        Self { id, accounts, takes, by_question, changed_at: 0, operations: HashMap::new() }
    }

    /// The account with this handle, or else the first that made a request.
    pub fn account(&self, handle: Option<&str>) -> Option<&(Member, Id)> {
        let named = |handle: &str| self.accounts.iter().find(|(member, _)| member.handle == handle);
        let first = || self.takes.iter().find_map(|take| named(&take.exchange.caller.to_string()));
        handle.and_then(named).or_else(first)
    }

    /// The next answer that one of these callers got to this question. After the last, that one repeats.
    pub fn next(&mut self, question: &Question, operation: Option<&str>, from: &Callers) -> Option<&Exchange> {
        let asked = self.by_question.get(question)?.iter().copied();
        let candidates: Vec<usize> = asked.filter(|index| from.include(&self.takes[*index].exchange.caller)).collect();
        let changes = question.op.is_some_and(Op::mutates);
        let unserved = |index: &&usize| !self.takes[**index].served && (changes || **index >= self.changed_at);
        let first = operation.and_then(|id| self.operations.get(id)).filter(|first| candidates.contains(first));
        let index = *match first {
            // A retry goes on only to what the recorded operation's own retries got.
            Some(first) => {
                let retry = |index: &&usize| self.takes[**index].operation == self.takes[*first].operation;
                candidates.iter().filter(retry).find(unserved).unwrap_or(first)
            }
            None => candidates.iter().find(unserved).or(candidates.last())?,
        };
        self.operations.extend(operation.map(|id| (id.to_owned(), index)));
        let take = &mut self.takes[index];
        take.served = true;
        if changes && take.exchange.success().is_some() {
            self.changed_at = self.changed_at.max(index);
        }
        Some(&take.exchange)
    }
}

/// Whose recorded answers a request may get.
pub enum Callers {
    /// Only this one's.
    Only(Caller),
    /// Those of every account.
    Accounts,
}

impl Callers {
    fn include(&self, caller: &Caller) -> bool {
        match self {
            Self::Only(only) => only == caller,
            Self::Accounts => matches!(caller, Caller::Account(_)),
        }
    }
}
