//! The fault layer: failures that a test arms, for the requests that it names.

use std::time::Duration;

use http::header::{LOCATION, RETRY_AFTER};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    answer::{Answer, Delivery},
    hosted::Hosted,
    server::Arrival,
};
use crate::contract::{Call, Id, Op, Refusal, Unknown, limits::CAPACITY_CODES};

/// Faults that one workplace can have armed.
const ARMED: usize = 1_000;
/// The longest delay.
pub const DELAY_MILLISECONDS: u64 = 600_000;

/// What goes wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    LoseResponse,
    DropRequest,
    Truncate,
    Delay,
    RateLimit,
    ServerError,
    Capacity,
    Redirect,
    NotJson,
    BareError,
    UnknownFields,
    OtherSuccess,
    ShortPages,
    AwkwardCursors,
}

/// A fault, as the control API takes it.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Fault {
    #[serde(rename = "fault")]
    pub kind: FaultKind,
    operation: Option<String>,
    /// A handle or an ID.
    account: Option<String>,
    #[serde(alias = "conversation")]
    conversation_id: Option<Id>,
    /// How many matching requests pass first.
    #[serde(default)]
    skip: u64,
    times: Option<u64>,
    /// Whether the request is carried out before the fault strikes, where the kind leaves that open.
    commit: Option<bool>,
    status: Option<u16>,
    code: Option<String>,
    /// In seconds.
    retry_after: Option<u64>,
    milliseconds: Option<u64>,
    rows: Option<usize>,
}

/// A workplace's armed faults, in the order of their arming.
#[derive(Default, Clone)]
pub struct Faults(Vec<Armed>);

#[derive(Clone)]
struct Armed {
    op: Option<Op>,
    account: Option<Id>,
    skip: u64,
    times: u64,
    fault: Fault,
}

impl Faults {
    /// Each, with what is left of its `skip` and `times`.
    pub fn show(&self) -> Vec<Value> {
        let show = |Armed { account, skip, times, fault, .. }: &Armed| {
            let Fault { kind, operation, .. } = fault;
            json!({ "fault": kind, "operation": operation, "accountId": account, "skip": skip, "times": times })
        };
        self.0.iter().map(show).collect()
    }

    /// The fault that strikes this request: the first that it matches, and that has no more to skip.
    pub fn take(&mut self, op: Op, account: Id, call: Option<&Call>) -> Option<Fault> {
        let mut struck = None;
        self.0.retain_mut(|armed| {
            let matches = armed.op.is_none_or(|wanted| wanted == op)
                && armed.account.is_none_or(|wanted| wanted == account)
                && armed
                    .fault
                    .conversation_id
                    .is_none_or(|id| call.and_then(|call| call.parsed("conversationId")) == Some(id));
            if matches && armed.skip > 0 {
                armed.skip -= 1;
            } else if matches && struck.is_none() {
                struck = Some(armed.fault.clone());
                armed.times -= 1;
            }
            armed.times > 0
        });
        struck
    }
}

impl Fault {
    /// Checks it, and sets it waiting in that workplace.
    pub fn arm(self, hosted: &Hosted) -> Result<(), Refusal> {
        self.check().map_err(|message| Refusal::other(400, "invalid_input", message))?;
        let op = self.operation.as_deref().map(|name| {
            let unknown = || Unknown::new("operation", name, Op::table().iter().map(|row| row.name)).to_string();
            Op::named(name).ok_or_else(|| Refusal::other(400, "invalid_input", unknown()))
        });
        let op = op.transpose()?;
        let account = self.account.as_deref().map(|name| hosted.member(name)).transpose()?.map(|member| member.id);
        match self.kind {
            FaultKind::ShortPages => hosted.world.lock().paging.rows = Some(self.rows.unwrap_or(1)),
            FaultKind::AwkwardCursors => hosted.world.lock().paging.awkward_cursors = true,
            _ => {
                let Faults(armed) = &mut *hosted.faults.lock();
                if armed.len() >= ARMED {
                    let message = format!("a workplace has at most {ARMED} armed faults");
                    return Err(Refusal::other(409, "storage_limited", message));
                }
                armed.push(Armed { op, account, skip: self.skip, times: self.times.unwrap_or(1), fault: self });
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        use FaultKind::*;
        let per_request = !matches!(self.kind, ShortPages | AwkwardCursors);
        let is = |kinds: &[FaultKind]| kinds.contains(&self.kind);
        let options = [
            ("operation", self.operation.is_some(), per_request),
            ("account", self.account.is_some(), per_request),
            ("conversationId", self.conversation_id.is_some(), per_request),
            ("skip", self.skip > 0, per_request),
            ("times", self.times.is_some(), per_request),
            ("commit", self.commit.is_some(), is(&[Delay, RateLimit, ServerError, Redirect, NotJson, BareError])),
            ("status", self.status.is_some(), is(&[ServerError, Capacity, Redirect, NotJson, BareError, OtherSuccess])),
            ("code", self.code.is_some(), is(&[Capacity])),
            ("retryAfter", self.retry_after.is_some(), is(&[RateLimit, ServerError, Capacity, BareError])),
            ("milliseconds", self.milliseconds.is_some(), is(&[Delay])),
            ("rows", self.rows.is_some(), is(&[ShortPages])),
        ];
        if let Some((name, ..)) = options.iter().find(|(_, given, applies)| *given && !applies) {
            return Err(format!("`{name}` does not apply to the fault {}", json!(self.kind)));
        }
        match self {
            Self { times: Some(0), .. } | Self { rows: Some(0), .. } => Err("`times` and `rows` are at least 1".into()),
            Self { status: Some(..200 | 600..), .. } => Err("`status` is from 200 to 599".into()),
            Self { milliseconds: Some(long), .. } if *long > DELAY_MILLISECONDS => {
                Err(format!("`milliseconds` is at most {DELAY_MILLISECONDS}"))
            }
            Self { code: Some(code), .. } if !CAPACITY_CODES.contains(&code.as_str()) => {
                Err(Unknown::new("code", code, CAPACITY_CODES).to_string())
            }
            _ => Ok(()),
        }
    }

    /// The answer to a request that it strikes. `carry_out` commits the request, and gives the true answer.
    pub async fn strike(&self, arrival: &Arrival, carry_out: impl FnOnce() -> Answer) -> Answer {
        let mut answer = match (self.kind, self.substitute(arrival)) {
            (_, Some(substitute)) => {
                if self.commit.unwrap_or(self.kind == FaultKind::NotJson) {
                    carry_out();
                }
                substitute
            }
            (FaultKind::Delay, None) => {
                let delay = Duration::from_millis(self.milliseconds.unwrap_or(1_000));
                if self.commit == Some(false) {
                    tokio::time::sleep(delay).await;
                    carry_out()
                } else {
                    Answer { hold: delay, ..carry_out() }
                }
            }
            (FaultKind::LoseResponse, None) => Answer { delivery: Delivery::Dropped, ..carry_out() },
            (FaultKind::Truncate, None) => Answer { delivery: Delivery::Truncated, ..carry_out() },
            (FaultKind::OtherSuccess, None) => match carry_out() {
                answer if answer.status == 200 => Answer { status: self.status.unwrap_or(201), ..answer },
                answer => answer,
            },
            (_, None) => {
                let mut answer = carry_out();
                answer.edit(add_unknown_fields);
                answer
            }
        };
        if let Some(seconds) = self.retry_after.or((self.kind == FaultKind::RateLimit).then_some(1)) {
            answer.set(RETRY_AFTER, seconds);
        }
        answer
    }

    /// What is said in place of the true answer, for the kinds that make no use of that.
    fn substitute(&self, arrival: &Arrival) -> Option<Answer> {
        let status = |default| self.status.unwrap_or(default);
        let error = |default, code| Answer::from(Refusal::other(status(default), code, "an armed fault struck"));
        Some(match self.kind {
            FaultKind::DropRequest => Answer { delivery: Delivery::Dropped, ..Answer::json(500, "") },
            FaultKind::RateLimit => error(429, "rate_limited"),
            FaultKind::ServerError if self.status == Some(503) => error(503, "service_unavailable"),
            FaultKind::ServerError => error(500, "internal_error"),
            FaultKind::Capacity => {
                let chosen = CAPACITY_CODES.into_iter().find(|code| Some(*code) == self.code.as_deref());
                error(409, chosen.unwrap_or(CAPACITY_CODES[0]))
            }
            FaultKind::Redirect => {
                // It points back at the same request, so that a client which follows it gets a result, and shows.
                let mut answer = Answer::new(status(307), "text/plain", "");
                answer.set(LOCATION, &arrival.head.uri);
                answer
            }
            FaultKind::NotJson => Answer::new(status(200), "text/html", "<!doctype html><title>Sign in</title>"),
            FaultKind::BareError => Answer::new(status(502), "text/plain", "The gateway did not pass this on."),
            _ => return None,
        })
    }
}

/// Gives every object a field that no client knows, except a notification's subject, where none is allowed.
fn add_unknown_fields(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(add_unknown_fields),
        Value::Object(fields) => {
            fields.iter_mut().filter(|(name, _)| *name != "subject").for_each(|(_, field)| add_unknown_fields(field));
            fields.insert("addedLater".into(), json!({ "note": ["from a newer server", 1, null] }));
        }
        _ => {}
    }
}
