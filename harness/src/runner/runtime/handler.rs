//! Stands in for a runtime's real work.

use std::collections::HashMap;

use serde_json::Value;

use crate::judge::{self, runtime::Handed};
use crate::scenario::{Names, Pass, Replies, Wording};

/// The handler of one copy of the runtime.
#[derive(Debug, Default)]
pub struct Handler {
    /// For each entry that got a reply: that reply's number, and how often it was asked for.
    replies: HashMap<Handed, (usize, usize)>,
}

impl Handler {
    /// The reply that it wants to that entry, if any. Each wording of a reply begins with its first.
    pub fn reply(&mut self, pass: &Pass, names: &Names, handed: Handed, entry: &Value) -> Option<String> {
        let wanted = match &pass.replies {
            Replies::None => false,
            Replies::All => handed.from_another,
            Replies::OwnToo => handed.is_message,
            Replies::Matching(matcher) => handed.from_another && judge::check(matcher, entry, names).is_ok(),
        };
        if !wanted {
            return None;
        }
        let next = self.replies.len() + 1;
        let (number, times) = self.replies.entry(handed).or_insert((next, 0));
        *times += 1;
        Some(match pass.wording {
            Wording::Same => "That is done.".to_owned(),
            Wording::Changing if *times > 1 => format!("Here is answer {number}. This is my wording {times} of it."),
            Wording::Distinct | Wording::Changing => format!("Here is answer {number}."),
        })
    }
}
