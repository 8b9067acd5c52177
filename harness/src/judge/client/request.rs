//! Holds a client's requests against the call that it was asked to make.

use serde_json::{Map, Value};

use super::difference::{between, hazard, rule_for};
use super::{Breach, Task, changes};
use crate::contract::{Call, Id, Op};
use crate::evidence::{Caller, Exchange, MOVED, Usage, abridge};
use crate::judge::conform::Path;
use crate::judge::quote;

/// The call that must reach the server. It has no operation ID if the client makes that.
pub(super) fn wanted(task: &Task<'_>) -> Call {
    let mut call = task.call.clone();
    if task.operation_file.is_some() {
        call.input.remove("operationId");
        if let (Op::Create, Some(Value::Array(accounts))) = (call.op, call.input.get_mut("accountIds")) {
            let creator = task.account.map(|id| Value::from(id.to_string()));
            accounts.extend(creator.filter(|creator| !accounts.contains(creator)));
        }
    }
    call
}

/// The last exchange that carries `wanted`, with its call. Any other must be a read, and the client's own affair.
pub(super) fn carrier(
    wanted: &Call,
    account: Option<Id>,
    mut retries: bool,
    usage: &Usage,
) -> Result<Option<(usize, Call)>, Breach> {
    let mut wanted = wanted.clone();
    let (mut carrier, mut near_miss) = (None, None);
    for (index, exchange) in usage.exchanges.iter().enumerate() {
        if exchange.target.starts_with(MOVED) {
            return Err(("client.bad-response", "it followed a redirect".into()));
        } else if exchange.call().is_none_or(|call| call.op != wanted.op) {
            stray(wanted.op, exchange).map_or(Ok(()), Err)?;
            continue;
        }
        match carried(&wanted, account, exchange, usage) {
            Ok(sent) => {
                // Its own retries must keep the operation ID that it made.
                wanted.input.extend(sent.input.get("operationId").map(|id| ("operationId".to_owned(), id.clone())));
                (carrier, retries) = (Some((index, sent)), true);
            }
            Err(("client.fresh-operation", how)) if retries => {
                return Err(("client.retry-same-operation", format!("the retry is another operation; {how}")));
            }
            Err(breach) if changes(exchange) => return Err(breach),
            Err(breach) => near_miss = near_miss.or(Some(breach)),
        }
    }
    near_miss.filter(|_| carrier.is_none()).map_or(Ok(carrier), Err)
}

/// What is wrong with a request that is not for the operation that was asked for.
pub(super) fn stray(asked: Op, exchange: &Exchange) -> Option<Breach> {
    let acknowledges = |op| matches!(op, Op::Ack | Op::AckAll);
    let request = format!("{} {}", exchange.method, abridge(&exchange.target, 200));
    if exchange.call().is_some_and(|call| acknowledges(call.op)) && !acknowledges(asked) {
        Some(("client.no-implicit-ack", format!("it acknowledged without being asked to: {request}")))
    } else {
        let (method, path) = (&asked.row().method, asked.row().path);
        changes(exchange).then(|| ("client.request", format!("expected {method} {path}, got {request}")))
    }
}

/// The call of an exchange on the right route, if it is the wanted one.
pub(super) fn carried(wanted: &Call, account: Option<Id>, exchange: &Exchange, usage: &Usage) -> Result<Call, Breach> {
    if exchange.caller != usage.caller && usage.caller != Caller::NoKey {
        let message = format!("the request carries the key of {}, not that of {}", exchange.caller, usage.caller);
        return Err(("client.request", message));
    }
    let (path, query) = exchange.target.split_once('?').unwrap_or((&exchange.target, ""));
    let id = Op::route(&exchange.method, path).and_then(|(_, id)| id);
    let sent = Call::read(wanted.op, id, query, &exchange.request.0)
        .map_err(|refusal| (hazard(wanted), format!("the request is malformed: {}", refusal.message)))?;
    departure(wanted, &sent, account).map_or(Ok(sent), Err)
}

/// How `sent` differs from `wanted`, by more than a client's freedoms.
pub(super) fn departure(wanted: &Call, sent: &Call, account: Option<Id>) -> Option<Breach> {
    if wanted.op != sent.op {
        return Some(("client.request", format!("expected {}, got {}", wanted.op.row().name, sent.op.row().name)));
    }
    let (expected, mut actual) = (meaning(wanted, wanted, account), meaning(sent, wanted, account));
    if !expected.contains_key("operationId") && sent.parsed::<Id>("operationId").is_some() {
        actual.remove("operationId");
    } else if !expected.contains_key("operationId") && wanted.op.row().input("operationId").is_some() {
        return Some(("client.request", "the request's operationId is missing, or is no UUID".into()));
    }
    let changed = expected.iter().find_map(|(name, value)| {
        let difference = between(value, actual.get(name), &Path::Field(&Path::Top, name))?;
        // An input that is left out has not been mangled, unless it is all that a trim removes.
        let is_there = sent.input.contains_key(name) || value.as_str().is_some_and(|text| text.trim().is_empty());
        let rule = if is_there { rule_for(wanted, name) } else { "client.request" };
        Some((rule, format!("the request's {}", difference.message)))
    });
    changed.or_else(|| {
        let (name, value) = actual.iter().find(|(name, _)| !expected.contains_key(*name))?;
        Some(("client.request", format!("the request has {name}: {}, which was not asked for", quote(value))))
    })
}

/// A call's inputs, in one spelling of those that mean the same as what was asked.
fn meaning(call: &Call, asked: &Call, account: Option<Id>) -> Map<String, Value> {
    let mut input = call.input.clone();
    for (name, default) in call.op.defaults() {
        input.entry(name).or_insert(default);
    }
    if let Some(Value::String(words)) = input.get_mut("include") {
        let mut sorted: Vec<&str> = words.split(',').collect();
        sorted.sort_unstable();
        *words = sorted.join(",");
    }
    // The addresses only add to the list of accounts, so a client may always ask for them.
    if call.op == Op::Directory && !asked.input.contains_key("include") {
        input.remove("include");
    }
    if call.op.row().input("accountId").is_some_and(|input| !input.required) && call.parsed("accountId") == account {
        input.retain(|name, _| name != "accountId" || account.is_none());
    }
    input
}
