//! A request to the API itself: its route, its key, any fault, the model, and the journal.

use super::{
    answer::Answer,
    courier::Courier,
    host::{Caller, Host},
    server::Arrival,
    turn::Turn,
    twist::{Hook, covers},
};
use crate::contract::{Call, Capability, Command, Op, Refusal};

/// Answers a request outside the control API.
pub async fn answer(host: &Host, arrival: &Arrival) -> Answer {
    let (method, uri) = (&arrival.head.method, &arrival.head.uri);
    let caller = arrival.bearer().and_then(|key| host.caller(key));
    let Some((op, id)) = Op::route(method.as_str(), uri.path()) else {
        let answer =
            Refusal::not_found("wire.strict-input", format!("there is no route {method} {}", uri.path())).into();
        if let Some(Caller { hosted, account }) = caller {
            hosted.journal.lock().record(account, None, arrival, &answer, None);
        }
        return answer;
    };
    let call = Call::read(op, id, uri.query().unwrap_or_default(), &arrival.body);
    let mut answer = match identify(host, call.as_ref().ok(), caller) {
        Some(caller) => serve(host, &caller, op, call, arrival).await,
        None => Refusal::access_denied("auth.required", "send a valid key as `Authorization: Bearer KEY`").into(),
    };
    for hook in &host.hooks {
        if let Hook::Http(ops, change) = hook
            && covers(ops, op)
        {
            change(arrival, &mut answer);
        }
    }
    answer
}

fn identify(host: &Host, call: Option<&Call>, caller: Option<Caller>) -> Option<Caller> {
    let mistaken = host.hooks.iter().find_map(|hook| match (hook, call) {
        (Hook::Identify(ops, mistake), Some(call)) if covers(ops, call.op) => mistake(host, call, caller.as_ref()),
        _ => None,
    });
    mistaken.or(caller)
}

async fn serve(host: &Host, caller: &Caller, op: Op, call: Result<Call, Refusal>, arrival: &Arrival) -> Answer {
    let fault = caller.hosted.faults.lock().take(op, caller.account, call.as_ref().ok());
    let carry_out = || call.and_then(|call| perform(host, caller, call)).unwrap_or_else(Answer::from);
    let answer = match &fault {
        None => carry_out(),
        Some(fault) => fault.strike(arrival, carry_out).await,
    };
    caller.hosted.journal.lock().record(caller.account, Some(op), arrival, &answer, fault.map(|fault| fault.kind));
    answer
}

/// Carries a call out, past any fault and unseen by the journal.
pub fn perform(host: &Host, caller: &Caller, mut call: Call) -> Result<Answer, Refusal> {
    let op = call.op;
    for hook in &host.hooks {
        if let Hook::Input(ops, change) = hook
            && covers(ops, op)
        {
            change(&mut call);
        }
    }
    let orders = op == Op::List && (call.input.contains_key("order") || call.input.contains_key("include"));
    if let Some(capability) = op.row().needs.or(orders.then_some(Capability::Activity)) {
        host.require(capability)?;
    }
    let command = Command::try_from(&call)?;
    if let Some(operation) = command.operation()
        && let Err(full) = host.store.require_room()
        // A retry stores nothing, and its sender must learn that the first attempt took effect.
        && !caller.hosted.world.lock().workplace.account(caller.account)?.operations.contains_key(&operation)
    {
        return Err(full);
    }
    if op == Op::RegisterEndpoint {
        caller.hosted.courier.get_or_init(|| Courier::start(&caller.hosted, host.outbound.clone(), host.hooks.clone()));
    }
    let (outcome, hold) =
        caller.hosted.with_world(&host.store, |world| Turn::play(world, &host.hooks, caller.account, &call, command));
    let reply = outcome?;
    let body = op.row().result.map(|_| reply.to_bytes()).unwrap_or_default();
    let mut answer = Answer { hold, ..Answer::json(op.row().status, body) };
    for hook in &host.hooks {
        if let Hook::Json(ops, change) = hook
            && covers(ops, op)
        {
            answer.edit(|result| change(&call, result));
        }
    }
    Ok(answer)
}
