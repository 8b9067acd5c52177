//! Mistakes in shapes, in the checking of input, and in errors.

use serde_json::{Value, json};

use crate::contract::{Op, Refusal};
use crate::mock::insight::objects;
use crate::mock::twist::{ANY, Hook::*, Twist};

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "joined-sequence-as-number",
        "wire.shape",
        "A read gives `joinedSequence` as a number, for those who joined later",
        Json(&[Op::Read], |_, result| {
            for participant in objects(result, "participants") {
                let sequence = &mut participant["joinedSequence"];
                if let Some(number @ 2..) = sequence.as_str().and_then(|text| text.parse::<u64>().ok()) {
                    *sequence = number.into();
                }
            }
        }),
    ),
    Twist::defect(
        "null-topic-left-out",
        "wire.shape",
        "The list leaves out a `topic` that is null",
        Json(&[Op::List], |_, result| {
            for conversation in objects(result, "conversations").filter_map(Value::as_object_mut) {
                conversation.retain(|name, value| name != "topic" || !value.is_null());
            }
        }),
    ),
    Twist::defect(
        "deleted-at-with-offset",
        "wire.shape",
        "A retry after deletion writes `deletedAt` with `+00:00`",
        Json(&[Op::Create, Op::Post], |_, result| {
            if let Some(Value::String(instant)) = result.get_mut("deletedAt") {
                *instant = instant.replace('Z', "+00:00");
            }
        }),
    ),
    Twist::defect(
        "removal-echoes-its-operation",
        "wire.no-extra-fields",
        "The result of a removal also has its `operationId`",
        Json(&[Op::Remove], |call, result| result["operationId"] = call.text("operationId").into()),
    ),
    Twist::defect(
        "leading-zeros-accepted",
        "wire.strict-input",
        "`after=01` is read as 1",
        Input(&[Op::Entries], |call| {
            if let Some(number) =
                call.parsed::<u64>("after").filter(|_| call.text("after").is_some_and(|it| it.starts_with('0')))
            {
                call.input["after"] = number.to_string().into();
            }
        }),
    ),
    Twist::defect(
        "notification-limit-clamped",
        "wire.strict-input",
        "A `limit` of over 100 notifications is taken for 100",
        Input(&[Op::Notifications], |call| {
            if let Some(limit) = call.input.get_mut("limit").filter(|limit| limit.as_u64() > Some(100)) {
                *limit = 100.into();
            }
        }),
    ),
    Twist::defect(
        "leave-ignores-unknown-fields",
        "wire.unknown-input",
        "A leave ignores fields that it does not know",
        Input(&[Op::Leave], |call| call.input.retain(|name, _| Op::Leave.row().input(name).is_some())),
    ),
    Twist::defect(
        "status-ignores-unknown-parameters",
        "wire.unknown-input",
        "The status of notifications ignores parameters that it does not know",
        Input(&[Op::Status], |call| call.input.retain(|name, _| name == "accountId")),
    ),
    Twist::defect(
        "upper-case-operation-is-new",
        "wire.id-case",
        "A post's operation ID is another one in upper case",
        Input(&[Op::Post], |call| {
            if let Some(Value::String(id)) = call.input.get_mut("operationId")
                && id.contains(|it: char| it.is_ascii_uppercase())
                && let Some(first) = id.get_mut(..8)
            {
                let reversed: String = first.chars().rev().collect();
                id.replace_range(..8, &reversed);
            }
        }),
    ),
    Twist::defect(
        "upper-case-account-unknown",
        "wire.id-case",
        "An add does not find an account by its ID in upper case",
        Around(&[Op::Add], |turn| {
            if turn.call.input["accountIds"].to_string().contains(|it: char| it.is_ascii_uppercase()) {
                return Err(Refusal::other(400, "invalid_input", "there is no such agent"));
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "bare-401",
        "errors.envelope",
        "The Notifications routes refuse a key without the error body",
        Http(&[Op::Notifications, Op::Status, Op::Ack, Op::AckAll], |_, answer| {
            if answer.status == 401 {
                answer.body = "Unauthorized".into();
            }
        }),
    ),
    Twist::defect(
        "conflict-without-envelope",
        "errors.envelope",
        "The `error` of a 409 is only its message",
        Http(ANY, |_, answer| {
            if answer.status == 409 {
                answer.edit(|body| *body = json!({ "error": body["error"]["message"] }));
            }
        }),
    ),
    Twist::defect(
        "lost-conversation-403",
        "errors.status",
        "A conversation that was lost answers 403, which shows that it exists",
        Around(&[Op::Read, Op::Entries], |turn| {
            let departed = turn.has_departed();
            turn.run().map_err(
                |refusal| if departed { Refusal { status: 403, code: "forbidden", ..refusal } } else { refusal },
            )
        }),
    ),
];
