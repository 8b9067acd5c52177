//! One scenario's line between a client and the server: its address, its folder, and the traffic on it.

use std::pin::Pin;
use std::time::Duration;

use tempfile::TempDir;

use super::Using;
use crate::contract::Op;
use crate::driver::process::Killer;
use crate::driver::{Callback, Proxy, micros, private_folder};
use crate::evidence::{Answer, Caller, Ending, Exchange, Usage, abridge};
use crate::scenario::Kill;

/// Requests for one call, after which a client is taken to be in a loop.
const REQUESTS: usize = 200;
/// How much longer a client may be silent after a failure, since it may be backing off.
const BACK_OFF: Duration = Duration::from_secs(20);
/// Characters that are kept of the output of a client that flooded it.
const FLOOD_CHARS: usize = 4_000;

/// The address stays the same for the whole scenario, since an operation file names it.
pub(super) struct Line {
    pub proxy: Proxy,
    pub folder: TempDir,
}

/// A request at which the traffic stops being served.
#[derive(Clone, Copy)]
pub(super) enum Until<'a> {
    /// None.
    End,
    /// One for this operation, once it is answered.
    Answered(Op),
    /// One for this operation, whose sender is killed instead.
    Killed(Op, Kill, &'a Killer),
}

/// What was seen while a client was at work.
pub(super) struct Served<T> {
    /// What its work gave, unless it fell silent or the awaited request came.
    pub done: Option<T>,
    pub exchanges: Vec<Exchange>,
}

impl Line {
    pub async fn open(callback: &Callback) -> Result<Self, String> {
        Ok(Self { proxy: Proxy::open(callback).await?, folder: private_folder()? })
    }

    /// A line that nobody serves.
    pub async fn dead_end() -> Result<Self, String> {
        Self::open(&Callback::default()).await
    }
}

impl Using {
    /// Passes requests on until `work` is done. The client may be silent for `patience`, anew after each answer.
    pub(super) async fn serve<F: Future + ?Sized>(
        &self,
        line: &Line,
        mut work: Pin<&mut F>,
        patience: Duration,
        until: Until<'_>,
    ) -> Served<F::Output> {
        let mut exchanges = Vec::new();
        let mut silence = patience;
        while exchanges.len() < REQUESTS {
            let arrival = tokio::select! {
                biased;
                done = &mut work => return Served { done: Some(done), exchanges },
                arrival = line.proxy.next() => arrival,
                () = tokio::time::sleep(silence) => break,
            };
            let is = |op| arrival.op() == Some(op);
            let mut exchange = match until {
                Until::Killed(op, Kill::BeforeCommit, _) if is(op) => arrival.withheld(&self.session),
                _ => arrival.pass_on(&self.session).await,
            };
            exchange.started = arrival.at;
            let failed = exchange.success().is_none() && !is_refusal(&exchange.answer);
            silence = patience + if failed { BACK_OFF } else { Duration::ZERO };
            let awaited = matches!(until, Until::Answered(op) if is(op));
            match until {
                Until::Killed(op, _, killer) if is(op) => killer.kill(),
                _ => arrival.answer(&exchange.answer),
            }
            exchanges.push(exchange);
            if awaited {
                break;
            }
        }
        Served { done: None, exchanges }
    }

    /// A use that has just ended, with no output yet.
    pub(super) fn usage(&self, caller: &Caller, command: &str, exchanges: Vec<Exchange>) -> Usage {
        Usage {
            caller: caller.clone(),
            command: abridge(command, FLOOD_CHARS),
            id: None,
            exchanges,
            ending: None,
            stdout: String::new(),
            stderr: String::new(),
            leaks: Vec::new(),
            ended: micros(),
        }
    }

    /// Adds a client's output to its use, without keys.
    pub(super) fn with_output(&self, mut usage: Usage, ending: Option<Ending>, stdout: &[u8], stderr: &[u8]) -> Usage {
        let kept = if ending == Some(Ending::Flooded) { FLOOD_CHARS } else { usize::MAX };
        usage.stdout = abridge(&self.screen(&mut usage, "stdout", stdout), kept);
        usage.stderr = abridge(&self.screen(&mut usage, "stderr", stderr), kept);
        Usage { ending, ..usage }
    }

    /// The text without keys. If it had one, its place is noted.
    pub(super) fn screen(&self, usage: &mut Usage, place: &str, bytes: &[u8]) -> String {
        let text = String::from_utf8_lossy(bytes);
        let wrong_key = self.session.key(&usage.caller).filter(|_| usage.caller == Caller::WrongKey);
        if self.session.holds_key(&text) || wrong_key.is_some_and(|key| text.contains(key.reveal())) {
            usage.leaks.push(place.to_owned());
        }
        self.session.redact(&text)
    }
}

fn is_refusal(answer: &Answer) -> bool {
    matches!(answer, Answer::Response(response) if matches!(response.status, 400..=407 | 410..=428))
}
