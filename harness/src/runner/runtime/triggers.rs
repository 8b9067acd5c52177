//! Which of a pass's triggers a request springs.

use super::request::Pending;
use super::turn::Turn;
use crate::contract::Op;
use crate::judge::{self, runtime::Question};
use crate::runner::play::Halt;
use crate::scenario::{Interference, Mishap, Timing, Trigger, text_of};

impl<'a> Turn<'a> {
    /// Runs the steps of each trigger that the request springs, and says what then becomes of it.
    pub(super) async fn spring(&mut self, pending: &Pending, timing: Timing) -> Result<Option<Mishap>, Halt> {
        let mut sprung = Vec::from_iter(self.swept_here(pending, timing));
        for (index, trigger) in self.pass.triggers.iter().enumerate() {
            if trigger.timing == timing && self.matches(trigger, pending.question())? {
                self.matched[index] += 1;
                if (trigger.skip + 1..=trigger.skip + trigger.times).contains(&self.matched[index]) {
                    sprung.push(&trigger.interference);
                }
            }
        }
        for interference in sprung.iter().filter(|it| !it.steps.is_empty()) {
            let location = self.lane.location.clone();
            self.play.steps(self.lane, &interference.steps).await?;
            self.lane.location = location;
            self.catch_up_referee().await?;
        }
        Ok(sprung.iter().find_map(|interference| interference.then))
    }

    /// The line of a trigger that has not been sprung.
    pub(super) fn unsprung(&self) -> Option<usize> {
        let mut triggers = self.pass.triggers.iter().zip(&self.matched);
        triggers.find(|(trigger, matched)| **matched <= trigger.skip).map(|(trigger, _)| trigger.line)
    }

    fn swept_here(&self, pending: &Pending, timing: Timing) -> Option<&'a Interference> {
        let interference = self.pass.sweep.as_ref()?;
        let runtimes = &mut self.play.state.lock().runtimes;
        let point = runtimes.point.as_mut().filter(|point| point.is(pending.index, timing))?;
        point.reached = Some(self.player.referee.phrase(pending.question()));
        Some(interference)
    }

    fn matches(&self, trigger: &Trigger, question: Question<'_>) -> Result<bool, Halt> {
        let referee = &self.player.referee;
        let kind = match (trigger.op, question) {
            // A runtime chooses how it acknowledges.
            (Some(Op::Ack), Question::Api(call)) if call.op == Op::AckAll => return Ok(true),
            (Some(op), Question::Api(call)) => call.op == op,
            (None, Question::Handler(entry)) => {
                referee.identify(entry).is_some_and(|handed| handed.from_another)
                    && trigger.message.as_ref().is_none_or(|it| judge::check(it, entry, &self.lane.names).is_ok())
            }
            _ => false,
        };
        let Some(conversation) = trigger.conversation.as_ref().filter(|_| kind) else { return Ok(kind) };
        Ok(text_of(&self.play.resolve(self.lane, conversation)?).parse().ok() == referee.conversation_of(question))
    }
}
