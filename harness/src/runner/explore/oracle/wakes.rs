//! The set piece on wake endpoints, which the model does not have. It says only who has activity to be woken for.

use serde_json::{Value, json};

use crate::contract::limits;
use crate::runner::explore::moves::Move;
use crate::runner::explore::script::Step;

const ENDPOINTS: &str = "wake.endpoints";
const DELIVERY: &str = "wake.delivery";

/// The actor registers `times` endpoints, and then the `cause` happens, in which `other` has a hand.
pub(super) fn wakes(mv: &Move, other: &str, other_administers: bool) -> Option<Vec<Step>> {
    let by = |actor: &str, action: &str, input: Value| Step::new(json!({ "as": actor, action: input }));
    let own = |action, input| by(mv.actor, action, input);
    let register = |hook: &str| match mv.input.get("bearer") {
        Some(_) => {
            json!({ "url": format!("{hook}.url"), "profile": { "kind": "bearer" }, "token": format!("{hook}.token") })
        }
        None => json!({ "url": format!("{hook}.url"), "profile": { "kind": "standard" } }),
    };
    let woken = |hook: &str, kind: &str, why| {
        Step::new(json!({ "wakes": { "url": format!("{hook}.url") } }))
            .expect(why, json!({ kind: { "count": { "at_least": 1 } } }))
    };
    let each = |step: Step| step.with("for", json!({ "hook": "$hooks" }));
    let (chat, first) = (&mv.input["conversation"], json!({ "endpoint": "$made.0.endpoint.id" }));
    let mut steps = vec![
        // A wake for older activity would put off the next one for a minute.
        own("status", json!({})).with("save", "before"),
        own("ack_all", json!({ "through": "$before.position" })),
        Step::new(json!({ "receiver": {}, "times": mv.times, "save": "hooks" })),
        each(own("register_endpoint", register("$hook"))).with("save", "made").succeeds(ENDPOINTS),
    ];
    match mv.text("cause")? {
        "post" => steps.extend([
            by(other, "post", json!({ "conversation": chat, "text": "Wake up" })),
            each(woken("$hook", "automatic", DELIVERY)),
            own("notification", json!({ "conversation": chat })).expect(DELIVERY, json!({ "read": false })),
        ]),
        "create" => steps.extend([
            by(other, "create", json!({ "accounts": [format!("${other}"), format!("${}", mv.actor)] })),
            each(woken("$hook", "automatic", DELIVERY)),
        ]),
        "test" => {
            steps.extend([own("test_endpoint", first).succeeds(ENDPOINTS), woken("$hooks.0", "tests", ENDPOINTS)])
        }
        "surplus" if mv.times == limits::ENDPOINTS => steps.extend([
            Step::new(json!({ "receiver": {}, "save": "spare" })),
            own("register_endpoint", register("$spare")).expect(ENDPOINTS, "refused"),
        ]),
        "intruder" if !other_administers => steps.extend([
            by(other, "endpoints", json!({ "account": format!("${}", mv.actor) })).expect(ENDPOINTS, "refused"),
            // A removal may answer alike for every ID that the caller does not have.
            by(other, "remove_endpoint", first.clone()).may_refuse(true),
            own("inspect_endpoint", first).succeeds(ENDPOINTS),
        ]),
        _ => return None,
    }
    Some(steps)
}
