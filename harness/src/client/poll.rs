//! `notifications wait` and `watch`: poll the status, and report unread activity. Neither acknowledges anything.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::{Failure, session::Session};
use crate::contract::{Call, Op, Position};

const LONGEST_BACK_OFF: Duration = Duration::from_secs(300);

/// When to look, and what counts as news.
#[derive(Debug, Clone, Copy)]
pub(super) struct Polling {
    pub interval: Duration,
    /// The wait after `watch` has printed.
    pub pause: Duration,
    pub is_news: fn(Status, Option<Position>) -> bool,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Status {
    pub position: Position,
    pub unread_count: f64,
}

impl Default for Polling {
    fn default() -> Self {
        Self {
            interval: Duration::from_secs(15),
            pause: Duration::from_secs(60),
            is_news: |status, marker| {
                status.unread_count > 0.0 && marker.is_none_or(|marker| status.position.number > marker.number)
            },
        }
    }
}

impl Polling {
    /// Hands each status that is news to `report`, until that breaks off.
    pub fn run(
        self,
        session: &Session,
        mut marker: Option<Position>,
        report: impl Fn(&Value) -> Result<ControlFlow<()>, Failure>,
    ) -> Result<(), Failure> {
        loop {
            let result = self.look(session)?;
            let status = Status::deserialize(&result).map_err(|why| Failure::local("unexpected", why))?;
            let Position { account, number } = status.position;
            if marker.is_some_and(|marker| marker.account != account || marker.number > number) {
                return Err(Failure::local("cli_error", "--after is ahead of this account, or is another account's"));
            }
            if !(self.is_news)(status, marker) {
                session.sleep(self.interval)?;
            } else if report(&result)?.is_break() {
                return Ok(());
            } else {
                marker = Some(status.position);
                session.sleep(self.pause)?;
            }
        }
    }

    /// The status, however many passing failures come first.
    fn look(self, session: &Session) -> Result<Value, Failure> {
        let mut back_off = self.interval;
        loop {
            match session.call(Call::new(Op::Status)) {
                Err(failure) if failure.is_passing() => {
                    session.sleep(back_off.max(failure.retry_after.unwrap_or_default()).min(LONGEST_BACK_OFF))?;
                    back_off = LONGEST_BACK_OFF.min(back_off * 2);
                }
                outcome => return outcome,
            }
        }
    }
}
