//! The steps that make a wake receiver, and look at what has come to it.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::acts::Input;
use super::look::take_rows;
use super::play::{Halt, Lane, Play, is_mild};
use super::request::{Answered, Asker};
use super::settle::next_look;
use crate::contract::{Call, Capability, Op};
use crate::driver::{Action, Manner};
use crate::evidence::Happening;
use crate::scenario::text_of;

/// The longest that a receiver takes over an answer, and the furthest that one look moves the clock.
const LONGEST: Duration = Duration::from_secs(86_400);
/// The shortest wait for a wake, however short `--settle` is.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

impl Play<'_> {
    /// Makes a receiver. Its result has its URL, and a token for a `bearer` endpoint.
    pub(super) async fn receiver(&self, lane: &Lane, input: &Input) -> Result<Answered, Halt> {
        let fails = input.get("fails").map_or(Some(0), Value::as_u64);
        let fails = fails.ok_or_else(|| self.lacking(lane, "`fails` is not a whole number"))? as usize;
        let manner = Manner { fails, delay: self.duration(lane, input, "delay")?.unwrap_or_default() };
        match self.perform(lane, Action::Listen(manner)).await? {
            Happening::Listening { url, token } => Ok(Answered::with(json!({ "url": url, "token": token }))),
            _ => Err(Halt::Blocked("the driver made no receiver".into())),
        }
    }

    /// Runs the standing checks on what has come to a receiver since the last look, and gives all its wakes.
    pub(super) async fn wakes(&self, lane: &mut Lane, input: &Input) -> Result<Answered, Halt> {
        let url = input["url"].as_str().ok_or_else(|| self.lacking(lane, "`url` is not the URL of a `receiver`"))?;
        if let Some(step) = self.duration(lane, input, "advance")? {
            self.control(lane, "/clock", &json!({ "advanceSeconds": step.as_secs() })).await?;
        }
        let Happening::Delivered(deliveries) = self.perform(lane, Action::Collect(url)).await? else {
            return Err(Halt::Blocked("the driver did not look for wakes".into()));
        };
        // A test build without a clock may well shorten the spacing instead.
        let spaced = self.scenario.needs.contains(&Capability::Clock);
        for delivery in &deliveries {
            let findings = {
                let state = &mut *self.state.lock();
                state.witness.wakes.observe(url, delivery, &state.cast.workplaces, spaced)
            };
            for finding in findings {
                if !is_mild(&finding) && finding.requirement != "wake.spacing" {
                    lane.root_cause.get_or_insert_with(|| finding.requirement.clone());
                }
                self.find(lane, finding);
            }
        }
        Ok(Answered::with(self.state.lock().witness.wakes.at(url)))
    }

    /// Waits for another look, unless the last one began too late for a wake. A wake may lag behind its
    /// notification as that lags behind its cause.
    pub(super) async fn await_wakes(
        &self,
        lane: &mut Lane,
        input: &Input,
        begun: Instant,
        looked: Instant,
    ) -> Result<bool, Halt> {
        let deadline = begun + (self.context.settings.settle * 2).max(LEAST_PATIENCE);
        if self.pause(lane, (looked < deadline).then(|| next_look(begun, deadline).unwrap_or_default())).await? {
            return Ok(true);
        }
        self.rule_out_the_network(lane, input["url"].as_str().unwrap_or_default()).await.map(|()| false)
    }

    /// A server that has gone away, or that can't reach the runner, sends no wakes either. That is no finding.
    async fn rule_out_the_network(&self, lane: &mut Lane, url: &str) -> Result<(), Halt> {
        let owner = {
            let state = self.state.lock();
            state.witness.wakes.owner(url).and_then(|account| state.cast.actor(&account.to_string()).cloned())
        };
        let Some(owner) = owner else { return Ok(()) };
        let listed = self.call(lane, &Asker::errand(owner.caller()), &Call::new(Op::Endpoints)).await?;
        let unreached = self.state.lock().witness.wakes.none_came(url);
        let endpoint = take_rows(listed, "endpoints").into_iter().find(|endpoint| endpoint["url"] == url);
        match endpoint.as_ref().and_then(|endpoint| endpoint["lastError"].as_str()) {
            Some(error @ ("connection" | "invalid_target" | "timeout" | "tls")) if unreached => {
                Err(Halt::Blocked(format!(
                    "the server can't reach the runner's wake receiver at {url}: its lastError is `{error}`. \
                 For a server in a container, set --callback-bind and --callback-url"
                )))
            }
            _ => Ok(()),
        }
    }

    fn duration(&self, lane: &Lane, input: &Input, name: &str) -> Result<Option<Duration>, Halt> {
        let parse = |value| {
            let duration = humantime::parse_duration(&text_of(value).to_lowercase()).ok().filter(|it| *it <= LONGEST);
            duration
                .ok_or_else(|| self.lacking(lane, format!("`{name}` is not a duration of at most a day, such as `1s`")))
        };
        input.get(name).map(parse).transpose()
    }
}
