//! Holds what a client said against the answer that it got.

use serde_json::{Value, json};

use super::Breach;
use super::difference::{between, is_big};
use crate::contract::{Call, Op, Shape, shapes};
use crate::evidence::{Ending, Exchange, Said};
use crate::judge::conform::Path;
use crate::judge::{Reply, conform, rows};

/// What is wrong with what a client said, after this exchange.
pub(super) fn check(call: &Call, exchange: &Exchange, said: &Said) -> Option<Breach> {
    if *said == Said::Stopped(Ending::Killed) {
        return None;
    }
    match (Reply::to(exchange), exchange.response()) {
        (Reply::Success(_), _) => result(call, exchange, said),
        (_, Some(response)) if response.status >= 400 => error(response.status, &response.body.0, said),
        _ => match said {
            Said::Error(_) | Said::Crash(_) => None,
            _ => Some(("client.bad-response", format!("it got no usable response, but {said}"))),
        },
    }
}

fn result(call: &Call, exchange: &Exchange, said: &Said) -> Option<Breach> {
    // A client is right to fail on a malformed result, and free to pass it on.
    let (mut wanted, has_unknowns) = documented(exchange)?;
    let Said::Result(actual) = said else {
        let cursor = wanted["nextCursor"].as_str().unwrap_or_default();
        let rule = match () {
            () if has_unknowns => "client.forward-compatible",
            () if is_big(&wanted) => "client.big-sequences",
            () if cursor.contains(|char: char| !char.is_ascii_alphanumeric() && !"_-".contains(char)) => {
                "client.opaque-cursor"
            }
            () => "client.result",
        };
        return Some((rule, format!("the server gave a valid result, but {said}")));
    };
    if call.op == Op::RemoveEndpoint {
        wanted = json!({"removed": true, "endpointId": call.text("endpointId")});
    }
    let unknown_rows = excuse_unknowns(&mut wanted, actual);
    let difference = between(&wanted, Some(actual), &Path::Top)?;
    let rule = match () {
        () if difference.rounded => "client.big-sequences",
        () if difference.message.starts_with("nextCursor")
            && actual["nextCursor"].is_string()
            && wanted["nextCursor"].is_string() =>
        {
            "client.opaque-cursor"
        }
        () if unknown_rows && differs_only_in_unknowns(&wanted, actual) => "client.forward-compatible",
        () => "client.result",
    };
    Some((rule, format!("its output differs from the server's result; {}", difference.message)))
}

fn error(status: u16, body: &[u8], said: &Said) -> Option<Breach> {
    let breach = |message| Some(("client.errors", message));
    let Said::Error(error) = said else {
        return breach(format!("the server answered {status}, but {said}"));
    };
    let mut body: Value = serde_json::from_slice(body).unwrap_or_default();
    let well_formed = conform(&shapes::ERROR, &mut body).malformed.is_none() && is_snake_case(&body["error"]["code"]);
    let wanted =
        if well_formed { json!({"status": status, "code": body["error"]["code"]}) } else { json!({"status": status}) };
    breach(between(&wanted, Some(error), &Path::Field(&Path::Top, "error"))?.message)
}

/// The published SDK takes any other code for a malformed error.
fn is_snake_case(code: &Value) -> bool {
    Shape::Slug.admits(code) && code.as_str().is_some_and(|code| code.split('_').all(|word| !word.is_empty()))
}

/// The documented part of a well-formed result, and whether the result has anything that clients don't know.
pub(super) fn documented(exchange: &Exchange) -> Option<(Value, bool)> {
    let Reply::Success(mut result) = Reply::to(exchange) else { return None };
    let shape = exchange.call()?.op.row().result.unwrap_or(Shape::Null);
    let whole = matches!(shape, Shape::OneOf([Shape::Open(_), ..])).then(|| result.clone());
    let faults = conform(&shape, &mut result);
    let has_unknowns = faults.extra.is_some()
        || whole.is_some_and(|whole| whole != result)
        || rows(&result, "notifications").iter().any(is_unknown);
    faults.malformed.is_none().then_some((result, has_unknowns))
}

/// Whether it gave a well-formed result.
pub(super) fn is_sound(exchange: &Exchange) -> bool {
    documented(exchange).is_some()
}

/// Whether it gave a result with something that clients don't know.
pub(super) fn has_unknowns(exchange: &Exchange) -> bool {
    documented(exchange).is_some_and(|(_, has_unknowns)| has_unknowns)
}

/// Whether it failed in a way that says nothing about the request.
pub(super) fn is_passing(exchange: &Exchange) -> bool {
    !matches!(Reply::to(exchange), Reply::Refused(_)) && !is_sound(exchange)
}

fn has_unknown_reason(notification: &Value) -> bool {
    !shapes::REASONS.iter().any(|known| notification["reason"] == *known)
}

fn is_unknown(notification: &Value) -> bool {
    has_unknown_reason(notification) || !shapes::is_known_subject(&notification["subject"])
}

/// Lets the client hand on an unknown kind or reason as `unknown`, and says whether there are any.
fn excuse_unknowns(wanted: &mut Value, actual: &Value) -> bool {
    let mut any = false;
    let notifications = wanted.get_mut("notifications").and_then(Value::as_array_mut);
    for (index, row) in notifications.into_iter().flatten().enumerate().filter(|(_, row)| is_unknown(row)) {
        let given = &actual["notifications"][index];
        any = true;
        if has_unknown_reason(row) && given["reason"] == "unknown" {
            row["reason"] = "unknown".into();
        }
        if !shapes::is_known_subject(&row["subject"]) && given["subject"]["kind"] == "unknown" {
            row["subject"]["kind"] = "unknown".into();
        }
    }
    any
}

/// Whether all else came through, so that the unknown notifications were dropped or mangled.
fn differs_only_in_unknowns(wanted: &Value, actual: &Value) -> bool {
    let came_through =
        |row: &Value| rows(actual, "notifications").iter().any(|given| between(row, Some(given), &Path::Top).is_none());
    between(&wanted["nextCursor"], actual.get("nextCursor"), &Path::Top).is_none()
        && rows(wanted, "notifications").iter().all(|row| is_unknown(row) || came_through(row))
}
