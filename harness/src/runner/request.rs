//! Gets a definite answer to one request: waits out rate limits, and repeats what may only be a passing failure.

use std::time::Duration;

use serde_json::Value;

use super::play::{Halt, Lane, Play, is_mild};
use crate::contract::{Call, Op, Request};
use crate::driver::Action;
use crate::evidence::{Caller, Excerpt, Exchange, Finding, Happening, Loss};
use crate::judge::{Observation, Reply};
use crate::scenario::{Step, Subject};

/// How long one request may be put off by `Retry-After`, in all.
const THROTTLED: Duration = Duration::from_secs(120);
/// How often one request may be put off.
const THROTTLED_TIMES: u32 = 50;
/// Failed attempts before the runner checks that other requests work.
const BEFORE_PROBE: u32 = 4;
/// Failed attempts in all.
const ATTEMPTS: u32 = 6;

/// Who sends a request, and why.
#[derive(Debug, Clone)]
pub(super) struct Asker<'a> {
    pub caller: Caller,
    /// The requirement that is broken if the server can't answer; else the basic one of the operation.
    pub blame: Option<&'a str>,
    pub purpose: Purpose,
    /// The step that it is for, unless it is the runner's own.
    pub step: Option<&'a Step>,
}

/// Why a request is sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It is a step that proves something.
    Proof,
    /// It is a step of the set-up.
    SetUp,
    /// It is the runner's own: a sentinel, or a look at the world.
    Errand,
}

impl Asker<'_> {
    /// The runner, with this key.
    pub fn errand(caller: Caller) -> Self {
        Self { caller, blame: None, purpose: Purpose::Errand, step: None }
    }
}

/// A definite answer.
#[derive(Debug, Clone)]
pub(super) struct Answered {
    /// The result, or the status of the refusal.
    pub outcome: Result<Value, u16>,
    /// The exchanges that gave it, or the last of them.
    pub exchanges: Vec<Exchange>,
}

impl Answered {
    /// A result that needed no request.
    pub fn with(result: Value) -> Self {
        Self { outcome: Ok(result), exchanges: Vec::new() }
    }

    /// A finding that this answer shows.
    pub fn shows(&self, finding: Finding) -> Finding {
        Finding { exchanges: self.exchanges.iter().map(Excerpt::from).collect(), ..finding }
    }
}

impl Play<'_> {
    /// Makes one call.
    pub(super) async fn call(&self, lane: &mut Lane, asker: &Asker<'_>, call: &Call) -> Result<Answered, Halt> {
        if let Some(step) = self.for_client(lane, asker, call)
            && let Some(answered) = self.through_client(lane, &asker.caller, step, call).await?
        {
            return Ok(answered);
        }
        self.request(lane, asker, &call.request()).await
    }

    /// Sends one request over HTTP until it succeeds or is refused.
    pub(super) async fn request(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        request: &Request,
    ) -> Result<Answered, Halt> {
        let (mut failures, mut throttled, mut waited) = (0, 0, Duration::ZERO);
        loop {
            let (exchange, Observation { call, reply, .. }) = self.send(lane, asker, request).await?;
            let asked = exchange.response().and_then(|it| crate::client::retry_after(it.retry_after.as_deref()?));
            let blocked = |why: &str| format!("{why}: {}", exchange.summary());
            let wait = match reply {
                Reply::Success(result) => return Ok(Answered { outcome: Ok(result), exchanges: vec![exchange] }),
                Reply::Refused(_) if failures > 0 && call.as_ref().is_some_and(cannot_be_repeated) => {
                    return Err(Halt::Blocked(blocked("an attempt failed, and may have taken effect")));
                }
                Reply::Refused(status) => return Ok(Answered { outcome: Err(status), exchanges: vec![exchange] }),
                Reply::OutOfCapacity => return Err(Halt::Blocked(blocked("the workplace is out of capacity"))),
                Reply::Unusable | Reply::Lost(Loss::TooLarge) => {
                    return Err(self.lacking(lane, blocked("no usable answer")));
                }
                Reply::Lost(Loss::TimedOut) => {
                    self.probe(lane, &exchange).await?;
                    return Err(self.stalled(blocked("the server does not answer")));
                }
                Reply::Throttled => {
                    throttled += 1;
                    asked.unwrap_or_default().max(backoff(throttled))
                }
                Reply::Failing | Reply::Lost(_) => {
                    failures += 1;
                    if failures == BEFORE_PROBE || failures == ATTEMPTS {
                        self.probe(lane, &exchange).await?;
                    }
                    if failures == ATTEMPTS {
                        return Err(self.keeps_failing(lane, asker, call.as_ref(), &exchange));
                    }
                    asked.unwrap_or_default().max(backoff(failures))
                }
            };
            waited += wait.min(THROTTLED * 2);
            if !self.pause(lane, (waited <= THROTTLED && throttled <= THROTTLED_TIMES).then_some(wait)).await? {
                return Err(self.stalled(blocked("the server keeps putting off a request")));
            }
        }
    }

    /// Sends a request once.
    async fn send(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        request: &Request,
    ) -> Result<(Exchange, Observation), Halt> {
        let Happening::Exchange(exchange) = self.perform(lane, Action::Send(&asker.caller, request)).await? else {
            return Err(Halt::Blocked("the driver sent no request".into()));
        };
        let observation = self.observe(lane, &exchange, asker.purpose);
        Ok((exchange, observation))
    }

    /// Runs the standing checks on an exchange, whoever sent it, and keeps up with what it did.
    pub(super) fn observe(&self, lane: &mut Lane, exchange: &Exchange, purpose: Purpose) -> Observation {
        let mut state = self.state.lock();
        state.requests += 1;
        if self.scenario.judges == crate::scenario::Subject::Runtime {
            state.runtimes.witness(exchange);
        }
        let mut observation = state.witness.observe(exchange, lane.path.is_empty());
        if purpose != Purpose::Errand {
            state.trail.mark(&lane.location, exchange, &observation.reply);
        }
        if let Some(call) = observation.call.as_ref().filter(|_| purpose != Purpose::Errand) {
            if call.op.mutates() && !matches!(call.op, Op::Ack | Op::AckAll) {
                state.settling.stir();
            }
            if let Reply::Success(result) = &observation.reply {
                state.cast.learn(&exchange.caller, call, result);
            }
        }
        drop(state);
        // Other scenarios have the server misbehave on purpose.
        for finding in observation.findings.drain(..).filter(|_| self.scenario.judges == Subject::Server) {
            if !is_mild(&finding) {
                lane.root_cause.get_or_insert_with(|| finding.requirement.clone());
            }
            self.find(lane, finding);
        }
        observation
    }

    /// Ends the run unless the server answers some other request.
    async fn probe(&self, lane: &mut Lane, failed: &Exchange) -> Result<(), Halt> {
        let actor = self.state.lock().cast.actors.iter().find(|actor| actor.active).cloned();
        let asker = Asker::errand(actor.map_or(Caller::NoKey, |actor| actor.caller()));
        let others =
            [Op::Whoami, Op::Status, Op::List].into_iter().filter(|op| !failed.target.starts_with(op.row().path));
        for op in others {
            match self.send(lane, &asker, &Call::new(op).request()).await?.1.reply {
                Reply::Success(_) | Reply::Refused(_) | Reply::Throttled => return Ok(()),
                Reply::Lost(Loss::TimedOut) => break,
                _ => {}
            }
        }
        let reason = format!("the server stopped answering: {}", failed.summary());
        self.context.abort(reason.clone());
        Err(Halt::Blocked(reason))
    }

    fn stalled(&self, reason: String) -> Halt {
        self.context.strike(&reason);
        Halt::Blocked(reason)
    }

    /// A 5xx on every attempt, while other requests work, is the server's bug. A lost connection may be anyone's.
    fn keeps_failing(&self, lane: &Lane, asker: &Asker<'_>, call: Option<&Call>, exchange: &Exchange) -> Halt {
        let status = exchange.response().map(|response| response.status).filter(|status| *status >= 500);
        let Some((status, blame)) = status.zip(asker.blame.or(call.map(|call| call.op.row().basis))) else {
            return Halt::Blocked(format!("no answer in {ATTEMPTS} attempts: {}", exchange.summary()));
        };
        let message = format!("got {status} on each of {ATTEMPTS} attempts, while other requests worked");
        self.find(lane, Finding::new(blame, message).shown_by(exchange));
        if asker.purpose == Purpose::Proof { Halt::Failed } else { Halt::SetUpBroke(blame.to_owned()) }
    }
}

/// Without an operation ID, the repeat of a change that took effect is rightly refused.
fn cannot_be_repeated(call: &Call) -> bool {
    matches!(call.op, Op::Delete | Op::EditProfile | Op::SetRole | Op::RemoveAccount | Op::RemoveEndpoint)
}

fn backoff(attempt: u32) -> Duration {
    Duration::from_millis(5 << attempt.min(8))
}
