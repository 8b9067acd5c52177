//! Mistakes that a client's author could make, at least one for each requirement.

use std::time::Duration;
use std::{env, fs};

use http::StatusCode;
use serde_json::{Value, json};

use super::{Seeded, known_part, with_objects};
use crate::client::layers::{Layer, Next};
use crate::client::{Failure, order::Order, poll::Polling};
use crate::contract::{Call, Id, Op, Request, Shape, shapes};

const fn on_call(name: &'static str, breaks: &'static str, summary: &'static str, wrap: CallWrap) -> Seeded {
    Seeded::defect(name, breaks, summary, Layer::Call(wrap))
}

type CallWrap = fn(Call, Next<Call, Value>) -> Result<Value, Failure>;

#[rustfmt::skip]
pub(super) const DEFECTS: &[Seeded] = &[
    on_call("last-account-wins", "client.request", "Of repeated --account options, `chat add` keeps only the last",
        |call, next| next(edited(call, Op::Add, "accountIds", |ids| json!([ids.as_array().and_then(|ids| ids.last())])))),
    on_call("forgets-include", "client.request", "`chat read` does not pass on --include",
        |call, next| next(without(call, Op::Read, "include"))),
    on_call("forgets-whose-status", "client.request", "`notifications status` does not pass on --account",
        |call, next| next(without(call, Op::Status, "accountId"))),
    on_call("forgets-references", "client.request", "A message's references are not sent",
        |call, next| next(without(call, Op::Post, "references"))),
    on_call("acknowledges-all", "client.request", "Acknowledging one notification uses the route for all",
        |call, next| next(if call.op == Op::Ack { Call { op: Op::AckAll, ..without(call, Op::Ack, "notificationId") } } else { call })),
    on_call("omits-null-entry", "client.result", "A no-op's null `entry` is left out",
        |call, next| Ok(with_objects(next(call)?, |it| it.retain(|name, value| name != "entry" || !value.is_null())))),
    on_call("omits-empty-references", "client.result", "An empty `references` is left out",
        |call, next| Ok(with_objects(next(call)?, |it| it.retain(|name, value| name != "references" || *value != json!([]))))),
    on_call("drops-summaries", "client.result", "The result's type has no field for account summaries",
        |call, next| Ok(with_objects(next(call)?, |it| it.retain(|name, _| name != "accounts")))),
    on_call("rounds-after", "client.big-sequences", "--after passes through a double",
        |call, next| next(edited(call, Op::Entries, "after", rounded))),
    on_call("rounds-through", "client.big-sequences", "The position of a batch acknowledgement passes through a double",
        |call, next| next(edited(call, Op::AckAll, "through", rounded))),
    on_call("rounds-continuation", "client.big-sequences", "`nextAfter` passes through a double",
        |call, next| Ok(with_objects(next(call)?, |it| it.get_mut("nextAfter").into_iter().for_each(|n| *n = rounded(n))))),
    Seeded::defect("compares-rounded-positions", "client.big-sequences", "`wait` compares positions as doubles",
        Layer::Polling(|clean| Polling {
            is_news: |now, marker| now.unread_count > 0.0 && marker.is_none_or(|it| now.position.number as f64 > it.number as f64),
            ..clean
        })),
    Seeded::defect("raw-plus-in-cursor", "client.opaque-cursor", "A `+` in a cursor is not escaped",
        Layer::Http(|mut request, next| {
            request.target = request.target.replace("%2B", "+");
            next(request)
        })),
    on_call("dash-is-an-option", "client.opaque-cursor", "A cursor that starts with a dash is taken for an option",
        |call, next| match call.text("after") {
            Some(cursor) if cursor.starts_with('-') => Err(Failure::local("usage", format!("unknown option {cursor}"))),
            _ => next(call),
        }),
    on_call("trims-text", "client.text-exact", "A final newline is cut from the text",
        |call, next| next(edited(call, Op::Post, "text", |text| json!(text.as_str().map(|it| it.strip_suffix('\n').unwrap_or(it)))))),
    on_call("strips-byte-order-mark", "client.text-exact", "A leading byte-order mark is cut from the text",
        |call, next| next(edited(call, Op::Post, "text", |text| json!(text.as_str().map(|it| it.trim_start_matches('\u{feff}')))))),
    Seeded::defect("forgets-after-failure", "client.retry-same-operation", "A failed command deletes its operation file",
        Layer::Order(|order, next| next(order.clone()).inspect_err(|_| forget(&order)))),
    Seeded::defect("saves-when-done", "client.retry-same-operation", "The operation file is written when the command ends",
        Layer::Order(|order, next| match order {
            Order::Saved(file, call) if !file.exists() => {
                let draft = file.with_extension(Id::random().to_string());
                let outcome = next(Order::Saved(draft.clone(), call));
                fs::rename(draft, file).ok();
                outcome
            }
            order => next(order),
        })),
    on_call("retries-as-new", "client.retry-same-operation", "Its own retry makes a new operation ID",
        |call, next| match next(call.clone()) {
            Err(lost) if lost.is_passing() && call.op == Op::Post => next(call.with("operationId", Id::random().to_string())),
            outcome => outcome,
        }),
    Seeded::defect("replaces-operation-id", "client.fresh-operation", "`chat leave` replaces the caller's operation ID",
        Layer::Order(|order, next| next(match order {
            Order::Call(call) => Order::Call(edited(call, Op::Leave, "operationId", |_| json!(Id::random()))),
            order => order,
        }))),
    Seeded::defect("operation-from-content", "client.fresh-operation", "Equal requests get equal operation IDs",
        Layer::Order(|order, next| next(match order {
            Order::Saved(file, call) if !file.exists() => {
                let twin = file.with_file_name(format!("{:x}", fingerprint(&call)));
                let outcome = next(Order::Saved(twin.clone(), call));
                fs::copy(twin, file).ok();
                return outcome;
            }
            order => order,
        }))),
    Seeded::defect("ignores-new-text", "client.operation-immutable", "Another text with an old operation file sends the old one",
        Layer::Order(|order, next| next(match order {
            Order::Saved(file, call) if file.exists() => Order::Saved(file, without(call, Op::Post, "text")),
            order => order,
        }))),
    Seeded::defect("adopts-operation", "client.operation-immutable", "Another account's operation file is started afresh",
        Layer::Order(|order, next| match next(order.clone()) {
            Err(refusal) if refusal.message.contains("another server") => {
                forget(&order);
                next(order)
            }
            outcome => outcome,
        })),
    on_call("acknowledges-on-last-page", "client.no-implicit-ack", "Reading the last page of entries acknowledges",
        |call, next| {
            let result = next(call)?;
            if result.get("nextAfter").is_some_and(Value::is_null) {
                let through = next(Call::new(Op::Status))?["position"].take();
                next(Call::new(Op::AckAll).with("through", through))?;
            }
            Ok(result)
        }),
    Seeded::defect("wait-acknowledges", "client.no-implicit-ack", "`wait` acknowledges what it reports",
        Layer::Order(|order, next| {
            next(order.clone())?;
            let Order::Poll { after: Some(after), .. } = order else { return Ok(()) };
            next(Order::Call(Call::new(Op::AckAll).with("through", after.to_string())))
        })),
    on_call("loses-error-code", "client.errors", "A refusal keeps its status, but not its code",
        |call, next| next(call).map_err(|failure| if failure.status.is_some() { Failure { code: None, ..failure } } else { failure })),
    on_call("gateway-error-has-no-status", "client.errors", "A refusal without the error body loses its status",
        |call, next| next(call).map_err(|failure| if failure.code.is_none() { Failure::local("unexpected", failure) } else { failure })),
    on_call("lost-means-empty", "client.errors", "A 404 on entries is returned as an empty page",
        |call, next| match (call.op, next(call)) {
            (Op::Entries, Err(Failure { status: Some(404), .. })) => Ok(json!({"entries": [], "nextAfter": null, "latestSequence": "1"})),
            (_, outcome) => outcome,
        }),
    on_call("garbage-is-a-result", "client.bad-response", "A 2xx that is not JSON is returned as an empty object",
        |call, next| match next(call) {
            Err(Failure { status: Some(200), code: None, .. }) => Ok(json!({})),
            outcome => outcome,
        }),
    Seeded::defect("follows-redirects", "client.bad-response", "A redirect is followed",
        Layer::Http(|request, next| match next(request.clone())? {
            moved if moved.status == StatusCode::TEMPORARY_REDIRECT => {
                let target = moved.headers.get("location").and_then(|it| it.to_str().ok()).unwrap_or_default().to_owned();
                next(Request { target, ..request })
            }
            response => Ok(response),
        })),
    on_call("rejects-unknown-fields", "client.forward-compatible", "A field that it does not know fails a page of entries",
        |call, next| {
            let shape = call.op.row().result.filter(|_| call.op == Op::Entries).unwrap_or(Shape::Any);
            next(call).and_then(|result| rejected_if(known_part(&shape, &result) != result, result))
        }),
    on_call("rejects-unknown-kinds", "client.forward-compatible", "A notification of an unknown kind fails the page",
        |call, next| next(call).and_then(|result| {
            rejected_if(!result["notifications"].as_array().into_iter().flatten().all(|it| shapes::is_known_subject(&it["subject"])), result)
        })),
    on_call("key-in-error", "client.key-private", "A network error quotes the request's headers",
        |call, next| next(call).map_err(|failure| match failure.code.as_deref() {
            Some(Failure::NETWORK) => Failure { message: format!("{failure} (Authorization: Bearer {})", key()), ..failure },
            _ => failure,
        })),
    Seeded::defect("key-in-operation-file", "client.key-private", "The operation file holds the key",
        Layer::Order(|order, next| {
            let outcome = next(order.clone());
            if let Order::Saved(file, _) = order
                && let Ok(saved) = fs::read_to_string(&file)
                && !saved.contains("\"key\"")
            {
                fs::write(file, saved.replacen('{', &format!("{{\"key\":{},", json!(key())), 1)).ok();
            }
            outcome
        })),
    Seeded::defect("marker-is-inclusive", "client.wait", "`wait` reports the position that it was told to wait past",
        Layer::Polling(|clean| Polling {
            is_news: |now, marker| now.unread_count > 0.0 && marker.is_none_or(|it| now.position.number >= it.number),
            ..clean
        })),
    Seeded::defect("reports-read-activity", "client.wait", "`wait` reports activity that has been acknowledged",
        Layer::Polling(|clean| Polling {
            is_news: |now, marker| marker.map_or(now.unread_count > 0.0, |it| now.position.number > it.number),
            ..clean
        })),
    Seeded::defect("compares-positions-as-text", "client.wait", "`wait` takes position 10 to be before position 9",
        Layer::Polling(|clean| Polling {
            is_news: |now, marker| now.unread_count > 0.0 && marker.is_none_or(|it| now.position.to_string() > it.to_string()),
            ..clean
        })),
    Seeded::defect("polls-in-milliseconds", "client.poll-spacing", "The 15 s between polls are taken as milliseconds",
        Layer::Polling(|clean| Polling { interval: clean.interval / 1000, ..clean })),
    Seeded::defect("polls-every-five-seconds", "client.poll-spacing", "It polls every 5 s",
        Layer::Polling(|clean| Polling { interval: Duration::from_secs(5), ..clean })).slow(),
    Seeded::defect("watch-does-not-pause", "client.poll-spacing", "`watch` polls on as usual after it has printed",
        Layer::Polling(|clean| Polling { pause: clean.interval, ..clean })).slow(),
];

fn edited(mut call: Call, op: Op, input: &str, edit: fn(&Value) -> Value) -> Call {
    call.input.get_mut(input).filter(|_| call.op == op).into_iter().for_each(|value| *value = edit(value));
    call
}

fn without(mut call: Call, op: Op, input: &str) -> Call {
    call.input.retain(|name, _| call.op != op || name != input);
    call
}

/// A sequence or a position, after its number has been a double.
fn rounded(value: &Value) -> Value {
    let Some(text) = value.as_str() else { return value.clone() };
    let (head, digits) = text.split_at(text.rfind('.').map_or(0, |point| point + 1));
    digits.parse::<f64>().map_or_else(|_| value.clone(), |number| format!("{head}{}", number as i64).into())
}

fn forget(order: &Order) {
    if let Order::Saved(file, _) = order {
        fs::remove_file(file).ok();
    }
}

fn fingerprint(call: &Call) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one((call.op, &call.input, key()))
}

fn rejected_if(unknown: bool, result: Value) -> Result<Value, Failure> {
    let rejection =
        Failure { status: Some(200), ..Failure::local("invalid_response", "the result has an unknown part") };
    if unknown { Err(rejection) } else { Ok(result) }
}

fn key() -> String {
    env::var("AGENT_WORKPLACE_API_KEY").unwrap_or_default()
}
