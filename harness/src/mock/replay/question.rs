//! A request, less all that may differ between two clients that ask the same thing.

use serde_json::Value;

use crate::contract::{Call, Op};

/// What a request asks.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Question {
    /// Its operation, if its route is documented.
    pub op: Option<Op>,
    /// Its input in one spelling, or else the whole request.
    pub text: String,
}

impl Question {
    /// The question, and the operation ID that it leaves out.
    pub fn of(method: &str, target: &str, body: &[u8]) -> (Self, Option<String>) {
        let is_object = body.is_empty() || serde_json::from_slice(body).is_ok_and(|body: Value| body.is_object());
        let Some(Call { op, mut input }) = Call::of(method, target, body).filter(|_| is_object) else {
            return (Self { op: None, text: format!("{method} {target} {}", String::from_utf8_lossy(body)) }, None);
        };
        // A malformed one stays, since its refusal answers no other request.
        let operation = input.get("operationId").and_then(|id| id.as_str()?.parse::<crate::contract::Id>().ok());
        if operation.is_some() {
            input.insert("operationId".into(), true.into());
        }
        for (name, default) in op.defaults() {
            input.entry(name).or_insert(default);
        }
        for (name, value) in &mut input {
            respell(name, value);
        }
        let mut input = Value::Object(input);
        input.sort_all_objects();
        (Self { op: Some(op), text: input.to_string() }, operation.map(|id| id.to_string()))
    }
}

/// IDs mean the same in either letter case, and sets in any order. Tokens are in no recording.
fn respell(name: &str, value: &mut Value) {
    match (name, value) {
        ("token", Value::String(token)) => token.clear(),
        ("include", Value::String(words)) => {
            let mut sorted: Vec<&str> = words.split(',').collect();
            sorted.sort_unstable();
            *words = sorted.join(",");
        }
        ("accountIds", Value::Array(ids)) => {
            ids.iter_mut().for_each(|id| respell("accountId", id));
            ids.sort_by_key(Value::to_string);
        }
        (_, Value::String(id)) if name.ends_with("Id") => id.make_ascii_lowercase(),
        _ => {}
    }
}
