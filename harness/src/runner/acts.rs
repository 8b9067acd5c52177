//! Does what a step says, once.

use std::sync::Arc;

use http::Method;
use serde_json::{Map, Value, json};

use super::paging::Extent;
use super::play::{Halt, Lane, Play};
use super::request::{Answered, Asker};
use super::settle::whole_feed;
use crate::contract::{Call, Op, Place, Request};
use crate::driver::Action;
use crate::evidence::{Caller, Happening};
use crate::judge::{conversation_of, rows};
use crate::scenario::{Act, Aid, Inputs, Paging, text_of};

/// Bytes of a value that a `value` step makes.
const VALUE_BYTES: usize = 32 << 20;

/// A step's inputs, worked out once, so that a repeat sends the same.
pub(super) type Input = Map<String, Value>;

impl Play<'_> {
    /// Works out a step's inputs.
    pub(super) fn input(&self, lane: &Lane, act: &Act) -> Result<Input, Halt> {
        let resolve = |inputs: &Inputs| -> Result<Input, Halt> {
            inputs.iter().map(|(name, value)| Ok(((*name).to_owned(), self.resolve(lane, value)?))).collect()
        };
        let (op, mut input) = match act {
            Act::Call(op, inputs, _) => (op, resolve(inputs)?),
            Act::Aid(_, inputs) => return resolve(inputs),
            Act::Clock(duration) => {
                return Ok(Input::from_iter([("advanceSeconds".to_owned(), duration.as_secs().into())]));
            }
            _ => return Ok(Input::new()),
        };
        for known in op.row().inputs {
            if known.name == "operationId" {
                let id = lane.names.operation(input.get(known.name).map(text_of).as_deref());
                input.insert(known.name.to_owned(), id.to_string().into());
            } else if known.place != Place::Body && input.get(known.name).is_some_and(Value::is_null) {
                return Err(self.lacking(lane, format!("`{}` is null", known.step)));
            }
        }
        Ok(input)
    }

    /// Does the action.
    pub(super) async fn act(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        act: &Act,
        input: &Input,
    ) -> Result<Answered, Halt> {
        self.state.lock().picture = None;
        match act {
            Act::Call(op, _, paging) => {
                self.operation(lane, asker, Call { op: *op, input: input.clone() }, paging).await
            }
            Act::Aid(Aid::Notification, _) => self.notification(lane, asker, input).await,
            Act::Aid(Aid::Request, _) => {
                let request = raw_request(input).map_err(|mistake| self.lacking(lane, mistake))?;
                self.request(lane, asker, &request).await
            }
            Act::Aid(aid @ (Aid::Wait | Aid::Watch | Aid::Listen), _) => {
                self.vigil(lane, &asker.caller, *aid, input).await
            }
            Act::Aid(Aid::Fill, _) => self.fill(lane, asker, input).await,
            Act::Aid(Aid::Follow, _) => self.follow(lane, asker, input).await,
            Act::Aid(Aid::Receiver, _) => self.receiver(lane, input).await,
            Act::Aid(Aid::Wakes, _) => self.wakes(lane, input).await,
            Act::Aid(aid @ (Aid::NextSequence | Aid::NextPosition | Aid::Notify | Aid::Fault), _) => {
                let (route, body) = self.control_request(*aid, input.clone());
                self.control(lane, &route, &body).await
            }
            Act::Clock(_) => {
                // What is owed arrives before time moves, or it would be as new as the day it arrived.
                self.settle(lane).await?;
                self.control(lane, "/clock", &input.clone().into()).await
            }
            Act::Value(template) => match self.resolve(lane, template)? {
                value if value.to_string().len() > VALUE_BYTES => {
                    Err(self.lacking(lane, "the value is larger than 32 MiB"))
                }
                value => Ok(Answered::with(value)),
            },
            Act::Pass(_) | Act::Ring(_) => Err(self.lacking(lane, "a runtime's step has no answer")),
            Act::Steps(steps) => self.steps(lane, steps).await.map(Arc::unwrap_or_clone).map(Answered::with),
            Act::Together(steps) => self.together(lane, steps).await.map(|()| Answered::with(Value::Null)),
        }
    }

    async fn operation(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        call: Call,
        paging: &Paging,
    ) -> Result<Answered, Halt> {
        // A scan that goes on is not disturbed by a sentinel.
        let continues = paging.resume.is_some() || call.input.contains_key("after");
        if matches!(call.op, Op::Notifications | Op::Status | Op::Ack | Op::AckAll) && !continues {
            self.settle(lane).await?;
        }
        let earlier = paging.resume.as_ref().map(|scan| self.resolve(lane, scan)).transpose()?;
        let extent = Extent { pages: paging.pages, until: paging.until.as_ref(), earlier };
        let mut answered = self.scan(lane, asker, call, extent).await?;
        answered.outcome.iter_mut().for_each(|result| self.keep_own(result));
        Ok(answered)
    }

    async fn notification(&self, lane: &mut Lane, asker: &Asker<'_>, input: &Input) -> Result<Answered, Halt> {
        self.settle(lane).await?;
        let mut call = whole_feed();
        call.input.extend(input.get("account").map(|account| ("accountId".to_owned(), account.clone())));
        let conversation = text_of(&input["conversation"]).parse().ok();
        let mut answered = self.scan(lane, asker, call, Extent::default()).await?;
        if let Ok(result) = &mut answered.outcome {
            let found = rows(result, "notifications")
                .iter()
                .find(|row| conversation.is_some() && conversation_of(row) == conversation);
            *result = found.cloned().unwrap_or_default();
        }
        Ok(answered)
    }

    /// The route, below the workplace's, and the body of a step of the control API.
    fn control_request(&self, aid: Aid, mut body: Input) -> (String, Value) {
        if let Some(next) = body.get_mut("next") {
            *next = text_of(next).into();
        }
        let mut take = |name: &str| body.remove(name).map(|value| text_of(&value).into_owned()).unwrap_or_default();
        let route = match aid {
            Aid::NextSequence => format!("/conversations/{}/sequence", take("conversation")),
            Aid::NextPosition => format!("/accounts/{}/position", take("account")),
            Aid::Notify => format!("/accounts/{}/notifications", take("account")),
            _ => "/faults".to_owned(),
        };
        if let Some(account) = body.get_mut("account")
            && let Some(actor) = self.state.lock().cast.actor(&text_of(account))
        {
            *account = actor.part.handle.as_str().into();
        }
        (route, body.into())
    }

    /// Posts to the control API of the scenario's main workplace. Its failure is no finding.
    pub(super) async fn control(&self, lane: &mut Lane, route: &str, body: &Value) -> Result<Answered, Halt> {
        let workplace = self.state.lock().cast.workplaces.first().copied().ok_or(Halt::Failed)?;
        let target = format!("/_conformance/workplaces/{workplace}{route}");
        let request = Request { method: Method::POST, target, body: body.to_string().into() };
        match self.perform(lane, Action::Send(&Caller::Control, &request)).await? {
            Happening::Exchange(exchange) if exchange.success().is_some() => {
                if let Some(seconds) = body["advanceSeconds"].as_u64() {
                    self.state.lock().witness.wakes.clock_moved(&exchange, seconds);
                }
                Ok(Answered::with(json!({})))
            }
            Happening::Exchange(exchange) => {
                Err(Halt::Blocked(format!("the control API failed: {}", exchange.summary())))
            }
            _ => Err(Halt::Blocked("the driver sent no request".into())),
        }
    }
}

fn raw_request(input: &Input) -> Result<Request, String> {
    let method = text_of(&input["method"]).to_uppercase().parse().map_err(|_| "`method` is no HTTP method")?;
    let target = text_of(&input["path"]).into_owned();
    if !target.starts_with('/') {
        return Err("`path` starts with a slash".into());
    }
    let body =
        input.get("raw").map(|raw| text_of(raw).into_owned()).or_else(|| input.get("body").map(Value::to_string));
    Ok(Request { method, target, body: body.unwrap_or_default().into() })
}

/// The operation that an action mostly sends.
pub(super) fn op_of(act: &Act, input: &Input) -> Option<Op> {
    match act {
        Act::Call(op, ..) => Some(*op),
        Act::Aid(Aid::Notification, _) => Some(Op::Notifications),
        Act::Aid(Aid::Fill, _) => Some(Op::Post),
        Act::Aid(Aid::Follow, _) => Some(Op::Entries),
        Act::Aid(Aid::Request, _) => {
            let request = raw_request(input).ok()?;
            Op::route(request.method.as_str(), request.target.split('?').next()?).map(|(op, _)| op)
        }
        _ => None,
    }
}
