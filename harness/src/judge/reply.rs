//! What an answer amounts to.

use serde_json::Value;

use crate::contract::limits;
use crate::evidence::{Answer, Exchange, Loss};

/// What an answer amounts to.
#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    /// A 2xx with this JSON, less its undocumented fields.
    Success(Value),
    /// A 4xx other than 408 and 429.
    Refused(u16),
    /// A 429: not now.
    Throttled,
    /// A 5xx or a 408, which may pass.
    Failing,
    /// The workplace is out of capacity, which is no refusal.
    OutOfCapacity,
    /// A response that no client could use: a redirect, or a 2xx that is not JSON.
    Unusable,
    /// No whole response.
    Lost(Loss),
}

impl Reply {
    /// Classifies an exchange, and parses its body if that is a success.
    pub(super) fn to(exchange: &Exchange) -> Self {
        let response = match &exchange.answer {
            Answer::Response(response) => response,
            Answer::Lost { loss, .. } => return Self::Lost(*loss),
        };
        let json = || serde_json::from_str::<Value>(std::str::from_utf8(&response.body.0).ok()?).ok();
        let out_of_capacity =
            || json().is_some_and(|body| limits::CAPACITY_CODES.iter().any(|code| body["error"]["code"] == *code));
        match response.status {
            204 => Self::Success(Value::Null),
            200..300 => json().map_or(Self::Unusable, Self::Success),
            400.. if out_of_capacity() => Self::OutOfCapacity,
            429 => Self::Throttled,
            408 | 500.. => Self::Failing,
            status @ 400..500 => Self::Refused(status),
            _ => Self::Unusable,
        }
    }
}
