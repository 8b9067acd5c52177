//! The set piece on wake endpoints, which the model does not have. It says only who has activity to be woken for.

use serde_json::{Value, json};

use crate::contract::limits;
use crate::runner::explore::moves::Move;
use crate::runner::explore::script::Step;

const ENDPOINTS: &str = "wake.endpoints";
const DELIVERY: &str = "wake.delivery";
const SPACING: &str = "wake.spacing";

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
    let cause = mv.text("cause")?;
    let receiver = if cause == "failure" { json!({ "fails": 1 }) } else { json!({}) };
    let post = |author| by(author, "post", json!({ "conversation": chat, "text": "Wake up" }));
    let look = || own("notification", json!({ "conversation": chat }));
    let later = |advance: &str| Step::new(json!({ "wakes": { "url": "$hooks.0.url", "advance": advance } }));
    let test = || [own("test_endpoint", first.clone()).succeeds(ENDPOINTS), woken("$hooks.0", "tests", ENDPOINTS)];
    let mut steps = vec![
        // A wake for older activity would put off the next one for a minute.
        own("status", json!({})).with("save", "before"),
        own("ack_all", json!({ "through": "$before.position" })),
        Step::new(json!({ "receiver": receiver, "times": mv.times, "save": "hooks" })),
        each(own("register_endpoint", register("$hook"))).with("save", "made").succeeds(ENDPOINTS),
    ];
    match cause {
        "post" => steps.extend([
            post(other),
            each(woken("$hook", "automatic", DELIVERY)),
            look().expect(DELIVERY, json!({ "read": false })),
        ]),
        "own post" => {
            let only_newer = json!({ "automatic": { "each": { "position": { "above": "$before.position" } } } });
            steps.push(post(mv.actor));
            steps.extend(test());
            steps.push(Step::new(json!({ "wakes": { "url": "$hooks.0.url" } })).expect(DELIVERY, only_newer));
        }
        "failure" => steps.extend([
            post(other),
            woken("$hooks.0", "automatic", DELIVERY),
            later("2 minutes").expect("wake.retry", json!({ "taken": { "count": { "at_least": 1 } } })),
        ]),
        "two posts" => {
            steps.extend([post(other), woken("$hooks.0", "automatic", DELIVERY), look().with("save", "early")]);
            steps.extend(mv.input.get("batch").map(|_| own("ack_all", json!({ "through": "$early.position" }))));
            steps.extend([post(other), look().with("save", "late"), Step::new(json!({ "clock": mv.text("gap")? }))]);
            // A standing check sees a wake that came too soon, and it is there once a later one is.
            steps.extend(test());
            let owed = json!({ "automatic": { "contains": { "position": { "at_least": "$late.position" } } } });
            steps.extend([Step::new(json!({ "clock": "60s" })), later("1s").expect(SPACING, owed)]);
        }
        "inspection" => steps.extend([
            own("endpoints", json!({})).expect(ENDPOINTS, json!({ "endpoints": { "count": mv.times } })),
            own("inspect_endpoint", first).succeeds(ENDPOINTS),
        ]),
        "create" => steps.extend([
            by(other, "create", json!({ "accounts": [format!("${other}"), format!("${}", mv.actor)] })),
            each(woken("$hook", "automatic", DELIVERY)),
        ]),
        "test" => steps.extend(test()),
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
