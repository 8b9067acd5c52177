//! Takes one request of a runtime from its arrival to its answer.

use serde_json::Value;

use super::answers::{self, RETRY_AFTER};
use super::turn::Turn;
use crate::contract::Call;
use crate::driver::{Action, Order};
use crate::evidence::{Answer, Ask, Happening};
use crate::judge::runtime::{Moment, Question};
use crate::runner::play::Halt;
use crate::runner::request::Purpose;
use crate::scenario::{Mishap, Timing};

/// A request that waits for its answer.
#[derive(Debug)]
pub struct Pending {
    /// How many came before it in this step.
    pub index: usize,
    ask: Ask,
    meaning: Meaning,
}

#[derive(Debug)]
enum Meaning {
    Api(Call),
    Handler(Value),
    Other(String),
}

impl Pending {
    pub fn new(index: usize, ask: Ask) -> Self {
        let other = || Meaning::Other(format!("{} {}", ask.method, ask.target));
        let meaning = match ask.handler {
            true => Meaning::Handler(serde_json::from_slice(&ask.body.0).unwrap_or_default()),
            false => Call::of(&ask.method, &ask.target, &ask.body.0).map_or_else(other, Meaning::Api),
        };
        Self { index, ask, meaning }
    }

    pub fn question(&self) -> Question<'_> {
        match &self.meaning {
            Meaning::Api(call) => Question::Api(call),
            Meaning::Handler(entry) => Question::Handler(entry),
            Meaning::Other(words) => Question::Other(words),
        }
    }
}

impl Turn<'_> {
    /// Deals with a request that came at this time.
    pub(super) async fn receive(&mut self, pending: Pending, at: u64) -> Result<(), Halt> {
        if let Question::Api(call) = pending.question() {
            self.player.referee.observe(Moment::Asked(call, at));
        }
        match self.spring(&pending, Timing::Before).await? {
            Some(mishap) => self.befall(pending, mishap).await,
            None => self.carry_out(pending).await,
        }
    }

    /// Lets a request take effect, and answers it.
    pub(super) async fn carry_out(&mut self, pending: Pending) -> Result<(), Halt> {
        let answer = match pending.question() {
            Question::Handler(entry) => self.handle(entry),
            _ => self.serve(pending.ask.number).await?,
        };
        if let Some(mishap) = self.spring(&pending, Timing::After).await? {
            return self.befall(pending, mishap).await;
        }
        let at = self.order(Order::Answer(pending.ask.number, pending.ask.handler.then_some(&answer))).await?.at;
        self.progress.answered(&pending.ask, &answer, at);
        // A fault that the scenario armed on the mock excuses as much as one of the runner's.
        let faulty = !matches!(&answer, Answer::Response(response) if response.status != 429 && response.status < 500);
        let question = pending.question();
        self.player.referee.observe(if faulty {
            Moment::Failed(question, &answer)
        } else {
            Moment::Told(question, &answer)
        });
        self.check_for_loop(&pending).await
    }

    fn handle(&mut self, entry: &Value) -> Answer {
        let Some(handed) = self.player.referee.identify(entry) else {
            self.player.referee.observe(Moment::Handled(entry, None));
            return answers::error(400, "the body is not the JSON of an entry", None);
        };
        let reply = self.player.handler.reply(self.pass, &self.lane.names, handed, entry);
        self.player.referee.observe(Moment::Handled(entry, reply.as_deref()));
        answers::success(reply.as_deref())
    }

    async fn serve(&mut self, number: u64) -> Result<Answer, Halt> {
        let Happening::Exchange(exchange) = self.play.perform(self.lane, Action::Runtime(Order::Serve(number))).await?
        else {
            return Err(Halt::Blocked("the driver passed no request on".into()));
        };
        self.play.observe(self.lane, &exchange, Purpose::Errand);
        self.player.heard = self.play.state.lock().runtimes.changes.len();
        self.player.referee.observe(Moment::Served(&exchange));
        Ok(exchange.answer)
    }

    async fn befall(&mut self, pending: Pending, mishap: Mishap) -> Result<(), Halt> {
        let Some(answer) = answers::substitute(mishap) else {
            return match mishap {
                Mishap::Kill => self.kill(Moment::Killed(Some(pending.question()))).await,
                _ => self.hold(pending, mishap == Mishap::Overlap).await,
            };
        };
        let at = self.order(Order::Answer(pending.ask.number, Some(&answer))).await?.at;
        self.progress.renew(at);
        self.player.referee.observe(Moment::Failed(pending.question(), &answer));
        if let (Mishap::RateLimit | Mishap::RateLimitByDate, Question::Api(call)) = (mishap, pending.question()) {
            self.player.referee.observe(Moment::ToldToWait(call, at..at + RETRY_AFTER.as_micros() as u64));
        }
        Ok(())
    }
}
