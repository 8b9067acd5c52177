//! Holds a step's answer, and the world after it, to the step's claims.

use std::time::Instant;

use serde_json::Value;

use super::acts::{Input, op_of};
use super::look::take_rows;
use super::paging::Extent;
use super::play::{Halt, Lane, Play};
use super::request::{Answered, Asker};
use super::settle::{next_look, whole_feed};
use crate::contract::{Id, Op};
use crate::evidence::Finding;
use crate::judge::{self, Mismatch, Picture, field};
use crate::scenario::{Act, Aid, Claim, Expect, Leniency, Step, Whom, text_of};

/// A step that has been done, and the claims that it failed.
pub(super) struct Judged<'a> {
    pub answered: Answered,
    pub failures: Vec<(&'a Claim, Finding)>,
    /// Whether it succeeded where it should have been refused, or the reverse.
    pub wrong_outcome: bool,
}

/// The claim that expects a refusal, if one does.
pub(super) fn refusal(claims: &[Claim]) -> Option<&Claim> {
    claims.iter().find(|claim| matches!(claim.expect, Some(Expect::Refused(_))))
}

impl Play<'_> {
    /// Does a step and judges its answer. A read of what may come late is repeated while its claims fail.
    pub(super) async fn attempt<'a>(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        step: &Step,
        claims: &'a [Claim],
        input: &Input,
    ) -> Result<Judged<'a>, Halt> {
        let begun = Instant::now();
        let late = step.eventually
            || matches!(step.act, Act::Aid(Aid::Wakes, _))
            || matches!(op_of(&step.act, input), Some(Op::Notifications | Op::Status));
        let agreeing = claims.iter().find(|claim| matches!(claim.expect, Some(Expect::AgreesWithList)));
        loop {
            let looked = Instant::now();
            let before = if agreeing.is_some() { self.list_for_status(lane, asker, input).await? } else { Vec::new() };
            let answered = self.act_with_authority(lane, asker, &step.act, input).await?;
            let mut judged = self.judge_answer(lane, step, claims, answered)?;
            if let (Some(claim), Ok(status)) = (agreeing, &judged.answered.outcome) {
                let fault = judge::status_disagrees(&before, status, &self.list_for_status(lane, asker, input).await?);
                judged.failures.extend(fault.map(|fault| (claim, Finding::new(&claim.requirement, fault))));
            }
            let mendable = late && !judged.wrong_outcome && judged.failures.iter().any(|(_, it)| it.breaks());
            let again = match step.act {
                _ if !mendable => false,
                Act::Aid(Aid::Wakes, _) => self.await_wakes(lane, input, begun, looked).await?,
                _ => self.look_again(lane, begun, looked, step.eventually).await?,
            };
            if !again {
                return Ok(judged);
            }
        }
    }

    /// Waits for another look, unless the last one began after a late notification would have arrived.
    async fn look_again(&self, lane: &Lane, begun: Instant, looked: Instant, afresh: bool) -> Result<bool, Halt> {
        let settle = self.context.settings.settle;
        let deadline =
            if afresh { begun + settle } else { self.state.lock().settling.deadline(settle).min(begun + settle) };
        self.pause(lane, (looked < deadline).then(|| next_look(begun, deadline).unwrap_or_default())).await
    }

    async fn list_for_status(&self, lane: &mut Lane, asker: &Asker<'_>, input: &Input) -> Result<Vec<Value>, Halt> {
        self.settle(lane).await?;
        let mut call = whole_feed();
        call.input.extend(input.clone());
        Ok(take_rows(
            self.scan(lane, &Asker::errand(asker.caller.clone()), call, Extent::default()).await?,
            "notifications",
        ))
    }

    fn judge_answer<'a>(
        &self,
        lane: &Lane,
        step: &Step,
        claims: &'a [Claim],
        answered: Answered,
    ) -> Result<Judged<'a>, Halt> {
        let mut failures = Vec::new();
        let mut fail =
            |claim: &'a Claim, message: String| failures.push((claim, Finding::new(&claim.requirement, message)));
        let wrong_outcome = match (&answered.outcome, refusal(claims)) {
            (Ok(_), Some(claim)) => {
                fail(claim, "expected a refusal, but the request succeeded".into());
                true
            }
            (Err(status), Some(claim)) => {
                // A client that refuses by itself has no status to judge.
                if let Some(Expect::Refused(Some(wanted))) = claim.expect
                    && (400..500).contains(status)
                    && wanted != *status
                {
                    self.find(
                        lane,
                        answered.shows(Finding::new(Claim::STATUS, format!("expected {wanted}, got {status}"))),
                    );
                }
                false
            }
            (Err(status), None) => {
                let finding = |claim: &Claim| {
                    Finding::new(&claim.requirement, format!("expected success, but it was refused with {status}"))
                };
                match (claims.first(), step.may_refuse) {
                    (Some(claim), Leniency::No) => failures.push((claim, finding(claim))),
                    (Some(claim), Leniency::Warn) => failures.push((claim, finding(claim).tolerated())),
                    _ => {}
                }
                step.may_refuse == Leniency::No
            }
            (Ok(result), None) => {
                for claim in claims {
                    match &claim.expect {
                        Some(Expect::Result(matcher)) => match judge::check(matcher, result, &lane.names) {
                            Err(Mismatch::Differs(how)) => fail(claim, how),
                            Err(Mismatch::Unknown(missing)) => return Err(self.lacking(lane, missing)),
                            Ok(()) => {}
                        },
                        None if result.is_null() && matches!(step.act, Act::Aid(Aid::Notification, _)) => {
                            fail(claim, "expected a notification for the conversation, but there is none".into());
                        }
                        _ => {}
                    }
                }
                false
            }
        };
        Ok(Judged { answered, failures, wrong_outcome })
    }

    /// Looks at the world after a step, and adds the claims that it fails. A notification that is owed may still come.
    pub(super) async fn judge_world<'a>(
        &self,
        lane: &mut Lane,
        claims: &'a [Claim],
        input: &Input,
        before: &Picture,
        judged: &mut Judged<'a>,
    ) -> Result<(), Halt> {
        let given = input.get("conversationId").and_then(|id| text_of(id).parse().ok());
        let conversation: Option<Id> =
            given.or_else(|| field(judged.answered.outcome.as_ref().ok()?, "conversationId"));
        let mut owed = Vec::new();
        for claim in claims.iter().filter(|_| judged.answered.outcome.is_ok()) {
            for (account, reason) in &claim.notifies {
                owed.push((claim, self.actor(lane, account)?.part.handle, reason));
            }
        }
        let begun = Instant::now();
        let after = loop {
            let looked = Instant::now();
            self.state.lock().picture = None;
            let after = self.look(lane).await?;
            let missing = owed.iter().filter_map(|(claim, handle, reason)| {
                Some((
                    *claim,
                    Finding::new(&claim.requirement, before.unnotified(&after, handle, conversation, reason)?),
                ))
            });
            let missing: Vec<_> = missing.collect();
            if missing.is_empty() || !self.look_again(lane, begun, looked, false).await? {
                judged.failures.extend(missing);
                break after;
            }
        };
        let handles = |whom: &Option<Whom>| -> Result<Vec<String>, Halt> {
            let all = before.inboxes.keys().cloned();
            match whom {
                None => Ok(Vec::new()),
                Some(Whom::All) => Ok(all.collect()),
                Some(Whom::Others) => Ok(all.filter(|handle| !owed.iter().any(|it| it.1 == *handle)).collect()),
                Some(Whom::These(accounts)) => {
                    accounts.iter().map(|it| Ok(self.actor(lane, it)?.part.handle)).collect()
                }
            }
        };
        for claim in claims {
            let unchanged = claim.no_effect || matches!(claim.expect, Some(Expect::Refused(_)));
            let faults = [
                unchanged.then(|| before.changed(&after)).flatten(),
                handles(&claim.silent)?.iter().find_map(|handle| before.notified(&after, handle)),
                handles(&claim.keeps)?.iter().find_map(|handle| before.disturbed(&after, handle)),
            ];
            judged
                .failures
                .extend(faults.into_iter().flatten().map(|fault| (claim, Finding::new(&claim.requirement, fault))));
        }
        Ok(())
    }
}
