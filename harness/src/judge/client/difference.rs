//! Where a value that has passed through a client differs from the one that went in, and which rule that touches.

use serde_json::Value;

use crate::contract::{Call, Id, Instant, Op, Position};
use crate::judge::conform::Path;
use crate::judge::matching::{self, VERBATIM};
use crate::judge::quote;

/// The largest whole number below which a double is exact.
const EXACT: u64 = (1 << 53) - 1;

/// The first place where two values differ.
pub(super) struct Difference {
    /// The place, and expected against actual.
    pub message: String,
    /// Whether a number that a double can't hold is there, but changed.
    pub rounded: bool,
}

/// Whether `actual` has all of `wanted`, with the same types. It may have more fields.
pub(super) fn between(wanted: &Value, actual: Option<&Value>, path: &Path<'_>) -> Option<Difference> {
    match (wanted, actual) {
        (Value::Object(fields), Some(Value::Object(object))) => {
            fields.iter().find_map(|(name, field)| between(field, object.get(name), &Path::Field(path, name)))
        }
        (Value::Array(wanted), Some(Value::Array(items))) if wanted.len() == items.len() => {
            let pairs = in_order(wanted, path).into_iter().zip(in_order(items, path));
            pairs.enumerate().find_map(|(index, (wanted, item))| between(wanted, Some(item), &Path::Item(path, index)))
        }
        (Value::Array(wanted), Some(Value::Array(items))) => Some(Difference {
            message: format!(
                "{path}: expected {} items, got {}: {}",
                wanted.len(),
                items.len(),
                quote(&items[..].into())
            ),
            rounded: false,
        }),
        (_, Some(actual)) if same(wanted, actual, path) => None,
        _ => {
            let long = actual.filter(|it| it.is_string()).and_then(|actual| matching::differs_at(wanted, actual, path));
            let got = actual.map_or_else(|| "no such field".into(), quote);
            Some(Difference {
                message: long.unwrap_or_else(|| format!("{path}: expected {}, got {got}", quote(wanted))),
                rounded: is_big(wanted) && !path.is_one_of(&VERBATIM) && actual.is_some_and(|it| !it.is_null()),
            })
        }
    }
}

/// The items, sorted if they are accounts, whose order means nothing.
fn in_order<'a>(items: &'a [Value], path: &Path<'_>) -> Vec<&'a Value> {
    let mut items: Vec<&Value> = items.iter().collect();
    if path.is_one_of(&["accountIds", "participants", "accounts"]) {
        let id = |item: &&Value| item.get("accountId").or(item.get("id")).unwrap_or(item).as_str()?.parse::<Id>().ok();
        items.sort_by_cached_key(id);
    }
    items
}

fn same(wanted: &Value, actual: &Value, path: &Path<'_>) -> bool {
    match (wanted, actual) {
        (Value::String(a), Value::String(b))
            if !path.is_one_of(&VERBATIM) && !path.is_one_of(&["after", "nextCursor"]) =>
        {
            a == b || matching::both::<Id>(a, b) || matching::both::<Instant>(a, b)
        }
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        _ => wanted == actual,
    }
}

/// Whether it is, or holds, a sequence or a position that a double can't hold.
pub(super) fn is_big(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            text.parse().ok().or(text.parse().ok().map(|it: Position| it.number)).is_some_and(|n: u64| n > EXACT)
        }
        Value::Array(items) => items.iter().any(is_big),
        Value::Object(fields) => fields.iter().any(|(name, it)| !VERBATIM.contains(&name.as_str()) && is_big(it)),
        _ => false,
    }
}

/// The rule for an input that is there, but changed.
pub(super) fn rule_for(call: &Call, input: &str) -> &'static str {
    match input {
        "text" | "topic" => "client.text-exact",
        "after" if call.op != Op::Entries => "client.opaque-cursor",
        "operationId" => "client.fresh-operation",
        _ if call.input.get(input).is_some_and(is_big) => "client.big-sequences",
        _ => "client.request",
    }
}

/// The rule for a call that a client would not or could not send: that of its most unusual input.
pub(super) fn hazard(call: &Call) -> &'static str {
    let is_plain = |text: &str, others: &str| {
        text.starts_with(char::is_alphanumeric)
            && text.len() <= 256
            && text.chars().all(|char| char.is_ascii_alphanumeric() || others.contains(char))
    };
    let unusual = call.input.iter().find(|(name, value)| match (name.as_str(), value.as_str()) {
        ("text" | "topic", Some(text)) => !is_plain(text, " .,-"),
        ("after", Some(cursor)) if call.op != Op::Entries => !is_plain(cursor, "_-"),
        _ => is_big(value),
    });
    unusual.map_or("client.request", |(name, _)| rule_for(call, name))
}
