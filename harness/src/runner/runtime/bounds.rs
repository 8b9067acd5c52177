//! Tells a pass that is getting somewhere from one that hangs or loops.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::evidence::{Answer, Ask};

/// Requests and handler calls of one pass.
pub const REQUESTS: usize = 5_000;
/// Requests in a row that bring nothing new.
pub const REPEATS: usize = 100;

/// What one pass has asked and been told.
#[derive(Debug, Default)]
pub struct Progress {
    hasher: RandomState,
    known: HashSet<u64>,
    latest: u64,
    /// When it last got somewhere.
    pub at: u64,
    /// How many requests it has made.
    pub requests: usize,
    /// How many of the latest were made before, with the same answer.
    pub repeats: usize,
    /// How many of the latest were one and the same.
    pub streak: usize,
}

impl Progress {
    /// A pass that begins at this time.
    pub fn new(at: u64) -> Self {
        Self { at, ..Self::default() }
    }

    /// Notes a request that was answered truly at this time.
    pub fn answered(&mut self, ask: &Ask, answer: &Answer, at: u64) {
        let response = match answer {
            Answer::Response(response) => Some(&response.body.0),
            Answer::Lost { .. } => None,
        };
        let exchange = self.hasher.hash_one((&ask.target, &ask.body.0, response));
        self.streak = if std::mem::replace(&mut self.latest, exchange) == exchange { self.streak + 1 } else { 0 };
        if self.known.insert(exchange) { self.renew(at) } else { self.repeats += 1 }
    }

    /// Gives it its whole time again.
    pub fn renew(&mut self, at: u64) {
        (self.at, self.repeats) = (at, 0);
    }
}
