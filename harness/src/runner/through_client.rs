//! Sends the calls that prove something through the client under test, and has both sides judged.
//!
//! The scenario goes on with the server's answer, as the proxy saw it. So a client's mistake is never the server's.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::claims::refusal;
use super::play::{Halt, Lane, Play};
use super::request::{Answered, Asker, Purpose};
use crate::contract::{Call, Op, limits};
use crate::driver::{Action, Use};
use crate::evidence::{Caller, Ending, Happening, Said, Unsent, Usage};
use crate::judge::{Course, Examiner, Reply, Task, Vigil};
use crate::scenario::{Act, Aid, Claim, Leniency, Step, Subject};

/// The status of a failure that has none.
const NO_STATUS: u16 = 0;
/// The wait before a command that failed on a lock is tried again.
const LOCK_PAUSE: Duration = Duration::from_secs(1);

/// What a scenario has seen of its client.
#[derive(Default)]
pub(super) struct ClientState {
    examiner: Examiner,
    /// The kinds of call that each step has sent through it.
    tried: HashSet<(usize, Op, Vec<String>)>,
    /// When a command with each operation file was last killed.
    killed: HashMap<String, u64>,
    /// The `wait` or `watch` that is running, and whose it is.
    pub vigil: Option<(Caller, Vigil)>,
    /// Why the scenario can't count as run, if the client lacked something that it needed.
    unsupported: Option<String>,
    /// Whether it has been used at all.
    used: bool,
}

impl Play<'_> {
    /// The step that makes this call, if the call goes through the client.
    ///
    /// A process start is dear. So a step of a server scenario sends one call of each kind that way, and sends its
    /// repetitions and further pages over HTTP, with malformed input and all that runs concurrently.
    pub(super) fn for_client<'a>(&self, lane: &Lane, asker: &Asker<'a>, call: &Call) -> Option<&'a Step> {
        let step = asker.step.filter(|step| matches!(step.act, Act::Call(..) | Act::Aid(Aid::Notification, _)))?;
        let eligible = self.context.target.subjects.contains(&Subject::Client)
            && asker.purpose == Purpose::Proof
            && !self.scenario.http_only
            && lane.path.is_empty();
        let is_first =
            || self.state.lock().client.tried.insert((step.line, call.op, call.input.keys().cloned().collect()));
        (eligible && (self.scenario.judges == Subject::Client || (call.validate().is_ok() && is_first())))
            .then_some(step)
    }

    /// In a client scenario, a call's claims as what they then are. The client judge finds the client's faults, so a
    /// claim that still fails is a premise that the server broke.
    pub(super) fn premises(&self, claims: &[Claim], basis: Option<&str>) -> Option<Vec<Claim>> {
        let basis = basis.filter(|_| self.scenario.judges == Subject::Client)?;
        let premise = |claim: &Claim| match Subject::of(&claim.requirement) {
            Subject::Client => Claim { requirement: basis.to_owned(), given: true, ..claim.clone() },
            _ => claim.clone(),
        };
        Some(claims.iter().map(premise).collect())
    }

    /// Has the client make a call. It gives nothing if the call is still to be made over HTTP.
    pub(super) async fn through_client(
        &self,
        lane: &mut Lane,
        caller: &Caller,
        step: &Step,
        call: &Call,
    ) -> Result<Option<Answered>, Halt> {
        let refusable = refusal(&step.claims).is_some() || step.may_refuse != Leniency::No;
        // In a client scenario a failure is an outcome. A server scenario needs the server's own word.
        let failed = |status| {
            let is_outcome = self.scenario.judges == Subject::Client && refusable;
            is_outcome.then(|| Answered { outcome: Err(status), exchanges: Vec::new() })
        };
        let operation_file = step.invocation.operation_file.as_deref();
        let usage = match self.use_past_lock(lane, caller, step, call).await? {
            Ok(usage) => usage,
            Err(unsent) => return self.unsent(unsent, operation_file.is_some()).map(|()| failed(NO_STATUS)),
        };
        let course = self.examine(lane, step, call, refusable, &usage);
        let carrier = match course {
            Course::Sent(index) => Some(index),
            Course::Withheld => None,
            Course::Strayed => return Err(Halt::Failed),
            Course::Stopped(ending) => {
                let reason = format!("`{}` {ending} before it sent its request; {}", usage.command, usage.complaint());
                return Err(Halt::Blocked(reason));
            }
        };
        let mut answered = None;
        for (index, exchange) in usage.exchanges.iter().enumerate() {
            let carries = Some(index) == carrier;
            let purpose = if carries || call.op.mutates() { Purpose::Proof } else { Purpose::Errand };
            let outcome = match self.observe(lane, exchange, purpose).reply {
                Reply::Success(result) if carries => Ok(result),
                Reply::Refused(status) if carries => Err(status),
                _ => continue,
            };
            answered = Some(Answered { outcome, exchanges: vec![exchange.clone()] });
        }
        match answered.or_else(|| failed(NO_STATUS)) {
            None if operation_file.is_some() => {
                Err(Halt::Blocked(format!("`{}` got no definite answer", usage.command)))
            }
            answered => Ok(answered),
        }
    }

    /// Uses the client, and again for as long as it may be failing on the lock of a command that was killed.
    async fn use_past_lock(
        &self,
        lane: &Lane,
        caller: &Caller,
        step: &Step,
        call: &Call,
    ) -> Result<Result<Box<Usage>, Unsent>, Halt> {
        loop {
            let usage = self.use_client(lane, caller, Use::Call(call, &step.invocation)).await?;
            let (Ok(used), Some(file)) = (&usage, &step.invocation.operation_file) else { return Ok(usage) };
            if used.ending == Some(Ending::Killed) {
                self.state.lock().client.killed.insert(file.clone(), used.ended);
            }
            let killed = self.state.lock().client.killed.get(file).copied();
            let locked = killed
                .is_some_and(|at| Duration::from_micros(used.ended.saturating_sub(at)) <= limits::LOCK + LOCK_PAUSE)
                && matches!(used.said(), Said::Error(_) | Said::Crash(_))
                && used.leaks.is_empty()
                && used.exchanges.iter().all(|exchange| exchange.method == "GET");
            if !locked || !self.pause(lane, Some(LOCK_PAUSE)).await? {
                return Ok(usage);
            }
        }
    }

    /// Uses the client once. An interrupted run does not wait for it.
    pub(super) async fn use_client(
        &self,
        lane: &Lane,
        caller: &Caller,
        wanted: Use<'_>,
    ) -> Result<Result<Box<Usage>, Unsent>, Halt> {
        let performed = self.context.settings.stop.run_until_cancelled(self.perform(lane, Action::Use(caller, wanted)));
        match performed.await.transpose()? {
            Some(Happening::Used(usage)) => {
                self.state.lock().client.used = true;
                Ok(Ok(usage))
            }
            Some(Happening::Unsent(unsent)) => Ok(Err(unsent)),
            _ => Err(Halt::Blocked(self.context.aborted().unwrap_or("the target is no client").to_owned())),
        }
    }

    /// A client scenario goes on past what the client lacks, where it can, since its other steps may find a fault.
    pub(super) fn unsent(&self, unsent: Unsent, is_vital: bool) -> Result<(), Halt> {
        let Unsent::Unsupported(what) = unsent else { return Ok(()) };
        let reason = format!("the client does not support {what}");
        if is_vital || self.scenario.judges != Subject::Client {
            return Err(Halt::Skipped(reason));
        }
        self.state.lock().client.unsupported.get_or_insert(reason);
        Ok(())
    }

    /// Why a scenario that has run to its end has not judged the client, if that is all that it could judge.
    pub(super) fn unjudged_client(&self) -> Option<String> {
        let client = &mut self.state.lock().client;
        let idle = !client.used && self.context.target.subjects == [Subject::Client];
        client.unsupported.take().or_else(|| idle.then(|| "none of its steps goes through a client".to_owned()))
    }

    fn examine(&self, lane: &Lane, step: &Step, call: &Call, refusable: bool, usage: &Usage) -> Course {
        let operation_file = step.invocation.operation_file.as_deref();
        let (course, findings) = {
            let mut state = self.state.lock();
            let account = state.cast.actor(&usage.caller.to_string()).map(|actor| actor.id);
            let examiner = &mut state.client.examiner;
            operation_file.filter(|_| step.invocation.anew).into_iter().for_each(|name| examiner.forget(name));
            examiner.examine(&Task { call, account, operation_file, refusable }, usage)
        };
        findings.into_iter().for_each(|finding| self.find(lane, finding));
        if let Some(ending @ (Ending::TimedOut | Ending::Flooded | Ending::Forked)) = usage.ending {
            self.context.strike(&format!("`{}` {ending}; {}", usage.command, usage.complaint()));
        }
        course
    }
}
