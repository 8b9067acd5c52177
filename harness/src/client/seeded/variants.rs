//! What a client is free to do. The suite must pass each of these, and all of them together.

use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use super::{Seeded, known_part, with_objects};
use crate::client::layers::{Layer, Next};
use crate::client::{Failure, order::Order, poll::Polling};
use crate::contract::{Call, Id, Op, Shape, shapes};

/// How long the lock of a killed command lasts.
const STALE: Duration = Duration::from_secs(2);

pub(super) const VARIANTS: &[Seeded] = &[
    Seeded::variant("omits-defaults", "Leaves out each input that has its default value", Layer::Call(omit_defaults)),
    Seeded::variant("sends-defaults", "Sends the default of each input that is not given", Layer::Call(send_defaults)),
    Seeded::variant(
        "drops-unknown-fields",
        "Returns only the documented fields, in an order of its own",
        Layer::Call(|call, next| {
            let shape = call.op.row().result.unwrap_or(Shape::Any);
            Ok(known_part(&shape, &next(call)?))
        }),
    ),
    Seeded::variant("names-unknowns", "Hands on unknown kinds and reasons as `unknown`", Layer::Call(name_unknowns)),
    Seeded::variant(
        "reads-status-first",
        "Reads the caller's status before each call, and stops if that fails",
        Layer::Call(|call, next| next(Call::new(Op::Whoami)).and_then(|_| next(call))),
    ),
    Seeded::variant(
        "reads-conversation-first",
        "Looks at a conversation before it posts there",
        Layer::Call(|call, next| {
            if let (Op::Post, Some(id)) = (call.op, call.text("conversationId")) {
                next(Call::new(Op::Read).with("conversationId", id)).ok();
            }
            next(call)
        }),
    ),
    Seeded::variant("lower-cases-ids", "Sends each ID in lower case", Layer::Call(lower_case_ids)),
    Seeded::variant(
        "retries-by-itself",
        "Repeats a request after a passing failure, with the same operation",
        Layer::Call(|call, next| match next(call.clone()) {
            Err(failure) if failure.is_passing() && failure.retry_after.is_none() && call.op != Op::Status => {
                next(call)
            }
            outcome => outcome,
        }),
    ),
    Seeded::variant(
        "refuses-locally",
        "Refuses a creation that leaves out the caller without sending it",
        Layer::Call(|call, next| {
            if let (Op::Create, Some(accounts)) = (call.op, call.input.get("accountIds")) {
                let caller = next(Call::new(Op::Whoami))?;
                if !accounts.to_string().to_lowercase().contains(&caller["accountId"].to_string()) {
                    return Err(Failure::local("invalid_input", "the caller must take part"));
                }
            }
            next(call)
        }),
    ),
    Seeded::variant(
        "escapes-its-json",
        "Sends indented JSON, and a space in a query as %20",
        Layer::Http(|mut request, next| {
            request.target = request.target.replace('+', "%20");
            if let Ok(body) = serde_json::from_slice::<Value>(&request.body) {
                request.body = format!("{body:#}\n").replace('/', "\\/").into();
            }
            next(request)
        }),
    ),
    Seeded::variant(
        "fails-on-lock",
        "Fails while the lock of a killed command is fresh",
        Layer::Order(|order, next| {
            locked(order, next, "lock", |_| Err(Failure::local("cli_error", "the file is busy")))
        }),
    ),
    Seeded::variant(
        "blocks-on-lock",
        "Waits until the lock of a killed command is stale",
        Layer::Order(|order, next| {
            locked(order, next, "held", |left| {
                thread::sleep(left);
                Ok(())
            })
        }),
    ),
    Seeded::variant(
        "polls-slowly",
        "Polls every 20 s, and pauses for 70 s",
        Layer::Polling(|clean| Polling { interval: Duration::from_secs(20), pause: Duration::from_secs(70), ..clean }),
    )
    .slow(),
];

fn omit_defaults(mut call: Call, next: Next<Call, Value>) -> Result<Value, Failure> {
    for (name, default) in call.op.defaults() {
        call.input.retain(|given, value| given != name || *value != default);
    }
    next(call)
}

fn send_defaults(mut call: Call, next: Next<Call, Value>) -> Result<Value, Failure> {
    // Servers without the activity order refuse `order`, even its default.
    for (name, default) in call.op.defaults().into_iter().filter(|(name, _)| *name != "order") {
        call.input.entry(name).or_insert(default);
    }
    next(call)
}

fn name_unknowns(call: Call, next: Next<Call, Value>) -> Result<Value, Failure> {
    Ok(with_objects(next(call)?, |fields| {
        let Some(reason) = fields.get("reason").and_then(Value::as_str) else { return };
        if !shapes::REASONS.contains(&reason) {
            fields["reason"] = json!("unknown");
        }
        if !fields.get("subject").is_some_and(shapes::is_known_subject) {
            fields.insert("subject".into(), json!({"kind": "unknown"}));
        }
    }))
}

fn lower_case_ids(mut call: Call, next: Next<Call, Value>) -> Result<Value, Failure> {
    fn lower(value: &mut Value) {
        match value {
            Value::String(id) if id.parse::<Id>().is_ok() => id.make_ascii_lowercase(),
            Value::Array(items) => items.iter_mut().for_each(lower),
            Value::Object(fields) => fields.values_mut().for_each(lower),
            _ => {}
        }
    }
    call.input
        .iter_mut()
        .filter(|(name, _)| !["text", "topic", "after"].contains(&name.as_str()))
        .for_each(|it| lower(it.1));
    next(call)
}

/// Holds a lock beside the operation file, which only a kill leaves behind. `busy` is told how long that has left.
fn locked(
    order: Order,
    next: Next<Order, ()>,
    extension: &str,
    busy: fn(Duration) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let Order::Saved(file, _) = &order else { return next(order) };
    let lock = file.with_extension(extension);
    let age = fs::metadata(&lock).and_then(|lock| lock.modified()).ok().and_then(|made| made.elapsed().ok());
    age.and_then(|age| STALE.checked_sub(age)).map(busy).transpose()?;
    fs::write(&lock, "").ok();
    let outcome = next(order);
    fs::remove_file(&lock).ok();
    outcome
}
