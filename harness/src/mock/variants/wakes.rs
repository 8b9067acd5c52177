//! What a server is free to do with wakes.

use std::time::Duration;

use http::HeaderValue;
use serde_json::json;

use crate::contract::{Id, Op, wake};
use crate::mock::twist::{Hook::*, Twist};

const WAKES: &[&str] = &["wake"];

pub const VARIANTS: &[Twist] = &[
    Twist::variant("wakes-twice", "Every wake is sent twice", Wake(|_, sent| sent.copies = 2)).bearing_on(WAKES),
    Twist::variant(
        "wakes-late",
        "A wake arrives a moment late, even after an acknowledgement, a departure or its endpoint's removal",
        Wake(|world, sent| sent.hold = Duration::from_millis(world.chance.rng.u64(10..80))),
    )
    .bearing_on(WAKES),
    Twist::variant(
        "wakes-spelled-otherwise",
        "A wake is indented, and has an ID header of its own, a second signature and the workplace's time",
        Wake(|world, sent| {
            sent.id = format!("msg_{}", sent.id.replace('-', ""));
            sent.timestamp = world.chance.now.0.as_second();
            sent.write = |body| format!("{body:#}\n");
            sent.finish = |request| {
                if let Some(signature) = request.headers_mut().get_mut(wake::SIGNATURE_HEADER)
                    && let Ok(both) = HeaderValue::from_bytes(&[b"v1,b2xkZXIga2V5 ", signature.as_bytes()].concat())
                {
                    *signature = both;
                }
            };
        }),
    )
    .bearing_on(WAKES),
    Twist::variant(
        "wakes-only-for-new-activity",
        "A new endpoint is not woken for what was already unread, and a test wake's ID is not the `testId`",
        Each(&[
            Around(&[Op::RegisterEndpoint], |turn| {
                let reply = turn.run()?;
                let workplace = &mut turn.world.workplace;
                if let Some((_, endpoint)) = workplace.endpoints.last_mut() {
                    endpoint.woken_through = workplace.accounts[&endpoint.account].inbox.position.number;
                }
                Ok(reply)
            }),
            Json(&[Op::TestEndpoint], |_, result| result["testId"] = json!(Id::random())),
        ]),
    )
    .bearing_on(WAKES),
    Twist::variant(
        "wakes-remind",
        "While anything is unread, a new wake comes every minute",
        Wake(|world, sent| {
            if let Some(endpoint) = world.workplace.endpoints.get_mut(&sent.attempt.endpoint) {
                endpoint.woken_through = 0;
            }
        }),
    )
    .bearing_on(WAKES),
];
