//! The one interpreter of steps: order, repetition, concurrency, and what a failure ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::{BoxFuture, join_all};
use serde_json::Value;

use super::acts::{Input, op_of};
use super::claims::{Judged, refusal};
use super::play::{Halt, Lane, Play};
use super::request::{Asker, Purpose};
use crate::contract::Op;
use crate::evidence::Caller;
use crate::judge::{Transcript, field};
use crate::scenario::{Act, Aid, Claim, EXECUTIONS, KeyUse, Repeat, Step, Template};

impl Play<'_> {
    /// Runs steps in order, and gives the result of the last.
    pub(super) fn steps<'a>(
        &'a self,
        lane: &'a mut Lane,
        steps: &'a [Step],
    ) -> BoxFuture<'a, Result<Arc<Value>, Halt>> {
        Box::pin(async move {
            let mut last = None;
            for step in steps {
                let result = last.insert(Arc::new(self.repeated(lane, step).await?));
                step.save.iter().for_each(|name| lane.names.share(name, result.clone()));
            }
            Ok(last.unwrap_or_default())
        })
    }

    /// Runs steps all at once.
    pub(super) async fn together(&self, lane: &mut Lane, steps: &[Step]) -> Result<(), Halt> {
        self.race(lane, steps.iter().map(|step| (step, None)).collect()).await.map(drop)
    }

    /// Runs each step, or each numbered copy of one, on a lane of its own, and gives the copies' results.
    fn race<'a>(
        &'a self,
        lane: &'a mut Lane,
        runs: Vec<(&'a Step, Option<usize>)>,
    ) -> BoxFuture<'a, Result<Value, Halt>> {
        Box::pin(async move {
            let follows = |step: &Step| matches!(step.act, Act::Aid(Aid::Follow, _));
            let workers = runs.iter().filter(|(step, _)| !follows(step)).count();
            let at_work =
                lane.at_work.clone().filter(|_| workers == 0).unwrap_or_else(|| Arc::new(AtomicUsize::new(workers)));
            let transcript = self.state.lock().transcript.take();
            let lanes = runs.iter().enumerate().map(|(index, (step, copy))| {
                let mut branch = Lane {
                    guarded: true,
                    at_work: Some(at_work.clone()),
                    ..lane.branch(format!("{}/{index}", lane.path))
                };
                let at_work = &at_work;
                async move {
                    let result = match copy {
                        Some(n) => self.numbered(&mut branch, step, *n).await,
                        None => self.steps(&mut branch, std::slice::from_ref(step)).await.map(|_| Value::Null),
                    };
                    at_work.fetch_sub(usize::from(!follows(step)), Ordering::Relaxed);
                    (result, branch.names)
                }
            });
            let (results, names): (Vec<_>, Vec<_>) = join_all(lanes.collect::<Vec<_>>()).await.into_iter().unzip();
            lane.names.merge(names);
            if let Some(mut transcript) = transcript {
                transcript.race(runs.len());
                self.state.lock().transcript = Some(transcript);
            }
            results.into_iter().collect()
        })
    }

    async fn numbered(&self, lane: &mut Lane, step: &Step, n: usize) -> Result<Value, Halt> {
        lane.names.set("n", n.into());
        self.once(lane, step).await
    }

    /// Runs a step as often as it says, and gives its result or the list of them.
    async fn repeated(&self, lane: &mut Lane, step: &Step) -> Result<Value, Halt> {
        let mut results = Vec::new();
        match &step.repeat {
            None => return self.once(lane, step).await,
            Some(Repeat::Copies(copies)) => {
                return self.race(lane, (1..=*copies).map(|n| (step, Some(n))).collect()).await;
            }
            Some(Repeat::Times(times)) => {
                locate(lane, step);
                let times = self.resolve(lane, times)?.as_u64();
                let times = times.ok_or_else(|| self.lacking(lane, "`times` is not a whole number"))? as usize;
                let mark = self.transcribe(|transcript| transcript.mark()).unwrap_or_default();
                for n in 1..=times {
                    let result = self.numbered(lane, step, n).await?;
                    results.extend(step.save.is_some().then_some(result));
                }
                self.transcribe(|transcript| transcript.fold(mark, times));
            }
            Some(Repeat::For(lists)) => self.combinations(lane, step, lists, &mut results).await?,
        }
        Ok(results.into())
    }

    /// Runs a step for each combination of values. A list may depend on the values chosen from those before it.
    fn combinations<'a>(
        &'a self,
        lane: &'a mut Lane,
        step: &'a Step,
        lists: &'a [(String, Template)],
        results: &'a mut Vec<Value>,
    ) -> BoxFuture<'a, Result<(), Halt>> {
        Box::pin(async move {
            let Some(((name, list), rest)) = lists.split_first() else {
                let result = self.once(lane, step).await?;
                results.extend(step.save.is_some().then_some(result));
                return Ok(());
            };
            locate(lane, step);
            let values = match self.resolve(lane, list)? {
                Value::Array(values) if !values.is_empty() => values,
                _ => return Err(self.lacking(lane, format!("`{name}` has no list of values"))),
            };
            for value in values {
                lane.names.set(name, value);
                self.combinations(lane, step, rest, results).await?;
            }
            Ok(())
        })
    }

    /// Does a step once, judges it, and gives its result.
    async fn once(&self, lane: &mut Lane, step: &Step) -> Result<Value, Halt> {
        self.begin(lane, step)?;
        if matches!(step.act, Act::Pass(_) | Act::Ring(_)) {
            return self.runtime_step(lane, step).await;
        }
        let input = self.input(lane, &step.act)?;
        let op = op_of(&step.act, &input);
        let basis = op.map(|op| match step.act {
            Act::Aid(Aid::Notification, _) => "notify.message",
            _ => op.row().basis,
        });
        let set_up = basis.filter(|_| step.claims.is_empty());
        let set_up = set_up.map(|basis| Claim { requirement: basis.into(), given: true, ..Claim::default() });
        let claims = if set_up.is_some() { set_up.as_slice() } else { &step.claims };
        let asker = Asker {
            caller: self.caller(lane, step)?,
            blame: refusal(claims).or(claims.first()).map(|claim| claim.requirement.as_str()),
            purpose: if claims.iter().all(|claim| claim.given) { Purpose::SetUp } else { Purpose::Proof },
            step: Some(step),
        };
        let premises = self.premises(claims, basis);
        let claims = premises.as_deref().unwrap_or(claims);
        let asker = Asker { blame: asker.blame.filter(|_| premises.is_none()), ..asker };
        let mutates = op.is_some_and(Op::mutates);
        let looks = claims.iter().any(Claim::looks) || (mutates && !lane.guarded && refusal(claims).is_some());
        let before = if looks { Some(self.look(lane).await?) } else { None };

        let guarded = lane.guarded;
        lane.guarded |= claims.iter().any(|claim| claim.no_effect);
        let judged = self.attempt(lane, &asker, step, claims, &input).await;
        lane.guarded = guarded;
        let mut judged = judged?;
        if !step.inner().is_empty() {
            locate(lane, step);
        }
        if let Some(before) = before.filter(|_| !judged.wrong_outcome) {
            self.judge_world(lane, claims, &input, &before, &mut judged).await?;
        }
        self.transcribe(|transcript| transcribe(transcript, step, &asker.caller, input, &judged));
        self.conclude(lane, step, mutates, judged)
    }

    fn begin(&self, lane: &mut Lane, step: &Step) -> Result<(), Halt> {
        locate(lane, step);
        let executions = &mut self.state.lock().executions;
        *executions += 1;
        if *executions > EXECUTIONS {
            Err(Halt::Blocked(format!("it ran more than {EXECUTIONS} steps")))
        } else {
            Ok(())
        }
    }

    fn caller(&self, lane: &Lane, step: &Step) -> Result<Caller, Halt> {
        Ok(match (step.key, &step.actor) {
            (KeyUse::Wrong, _) => Caller::WrongKey,
            (KeyUse::Almost, Some(actor)) => Caller::AlmostKey(self.actor(lane, actor)?.part.handle),
            (KeyUse::Own, Some(actor)) => self.actor(lane, actor)?.caller(),
            _ => Caller::NoKey,
        })
    }

    /// Keeps a step's findings, and ends the scenario if its later steps would mean nothing.
    fn conclude(&self, lane: &Lane, step: &Step, mutates: bool, judged: Judged<'_>) -> Result<Value, Halt> {
        let Judged { answered, failures, wrong_outcome } = judged;
        let broken_set_up = failures.iter().find(|(claim, finding)| claim.given && finding.breaks());
        let blocked = broken_set_up.map(|(claim, _)| Halt::SetUpBroke(claim.requirement.clone()));
        for (_, finding) in failures {
            self.find(lane, answered.shows(finding));
        }
        if let Some(halt) = blocked.or((wrong_outcome && mutates).then_some(Halt::Failed)) {
            return Err(halt);
        }
        let result = answered.outcome.unwrap_or_default();
        Ok(if matches!(step.act, Act::Call(Op::Create, ..)) { result["conversationId"].clone() } else { result })
    }
}

/// Findings from here on are this step's.
fn locate(lane: &mut Lane, step: &Step) {
    if *lane.location.file != *step.file {
        lane.location.file = step.file.to_string();
    }
    lane.location.line = step.line;
    lane.root_cause = None;
}

fn transcribe(transcript: &mut Transcript, step: &Step, caller: &Caller, mut input: Input, judged: &Judged<'_>) {
    let outcome = judged.answered.outcome.as_ref().map_err(|status| *status);
    let heading = match &step.act {
        Act::Call(op, ..) => format!("{caller}: {}", op.row().step),
        Act::Aid(aid, _) if step.actor.is_none() && step.key == KeyUse::Own => aid.keyword().to_owned(),
        Act::Aid(aid, _) => format!("{caller}: {}", aid.keyword()),
        Act::Clock(_) => "clock".to_owned(),
        _ => return,
    };
    if let (Act::Call(Op::Create, ..), Some(name), None, Ok(result)) = (&step.act, &step.save, &step.repeat, outcome) {
        field(result, "conversationId").into_iter().for_each(|id| transcript.name(id, name));
    }
    if matches!(step.act, Act::Call(Op::List | Op::Notifications, ..))
        && let Some(cursor) = input.remove("after")
    {
        input.insert("cursor".to_owned(), cursor);
    }
    transcript.step(&heading, &input.into(), outcome);
}
