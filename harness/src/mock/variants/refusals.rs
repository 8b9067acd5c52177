//! How a server refuses, and where it may.

use foldhash::HashSet;
use http::header::RETRY_AFTER;
use serde_json::json;

use crate::contract::{Command, Id, Op, Refusal, Reply, limits};
use crate::mock::turn::Turn;
use crate::mock::twist::{ANY, Hook::*, Twist};
use crate::workplace::Outcome;

/// One request in so many is put off.
const LIMITED_EVERY: u64 = 23;

pub const VARIANTS: &[Twist] = &[
    Twist::variant(
        "rate-limited",
        "Puts some requests off with 429 and `Retry-After`",
        Each(&[
            Around(ANY, limit_rate),
            Http(ANY, |_, answer| {
                if answer.status == 429 {
                    // Most waits are over at once, or a run would be nothing but waiting.
                    match fastrand::u8(..100) {
                        0 => answer.set(RETRY_AFTER, 1),
                        1..50 => answer.set(RETRY_AFTER, httpdate::fmt_http_date(std::time::SystemTime::now())),
                        _ => answer.set(RETRY_AFTER, 0),
                    }
                }
            }),
        ]),
    )
    .bearing_on(&["operation", "auth.required"]),
    Twist::variant(
        "other-refusals",
        "Refuses with other statuses, codes and messages",
        Http(ANY, |_, answer| {
            let status = match answer.status {
                400 => 422,
                401 => 403,
                403 => 404,
                404 => 410,
                409 => 412,
                _ => return,
            };
            answer.edit(|body| {
                if !limits::CAPACITY_CODES.iter().any(|code| body["error"]["code"] == *code) {
                    body["error"] = json!({ "message": "Nein <b>✗</b>", "code": "declined", "details": [status] });
                }
            });
            answer.status = status;
        }),
    )
    .bearing_on(&["errors", "auth.required", "departed.no-access"])
    .bending(&["errors.status"]),
    Twist::variant(
        "refuses-after-the-newest",
        "Refuses an `after` beyond the newest entry",
        Around(&[Op::Entries], |turn| {
            let reply = turn.run()?;
            let beyond = turn.call.parsed("after") > turn.conversation().map(|it| it.latest_sequence);
            if beyond {
                Err(Refusal::other(400, "invalid_input", "`after` is beyond the newest entry"))
            } else {
                Ok(reply)
            }
        }),
    )
    .bearing_on(&["entries.after", "entries.big", "entries.latest"]),
    Twist::variant(
        "refuses-idle-departures",
        "Refuses to leave again, and to remove one who takes no part",
        Around(&[Op::Leave, Op::Remove], |turn| {
            let idle = turn.conversation().is_some_and(|it| !it.has(turn.named()[0])) && !turn.is_retry();
            match turn.run()? {
                _ if idle => {
                    turn.forget();
                    Err(Refusal::other(404, "not_found", "there is no such participant"))
                }
                reply => Ok(reply),
            }
        }),
    )
    .bearing_on(&["membership.no-op", "operation.no-op"]),
    Twist::variant(
        "refuses-retries-of-the-departed",
        "Checks access before it looks for a retry",
        Around(&[Op::Create, Op::Post, Op::Add, Op::Leave], |turn| {
            let (retry, departed) = (turn.is_retry(), turn.has_departed());
            let reply = turn.run()?;
            let created = match (&turn.command, &reply) {
                (Command::Create { .. }, Reply::Created { conversation_id, .. }) => {
                    turn.world.workplace.conversations.get(conversation_id)
                }
                _ => None,
            };
            if retry && (departed || created.is_some_and(|it| !it.has(turn.caller))) {
                return Err(Refusal::other(404, "not_found", "the caller has no access to this conversation"));
            }
            Ok(reply)
        }),
    )
    .bearing_on(&["operation.replay", "readd.fresh", "empty.no-revival"]),
    Twist::variant(
        "refuses-a-scan-after-a-removal",
        "Refuses to go on with a scan once its account was removed from a conversation, or changed role",
        Each(&[
            Around(&[Op::Remove, Op::SetRole], |turn| {
                turn.run_then(|turn, _| {
                    let account = turn.call.parsed::<Id>("accountId");
                    turn.memory::<Unsettled>().0.extend(account);
                })
            }),
            Around(&[Op::List], |turn| {
                let (caller, continues) = (turn.caller, turn.continues());
                let Unsettled(accounts) = turn.memory();
                if continues && accounts.contains(&caller) {
                    return Err(Refusal::other(400, "invalid_input", "access has changed; start a new scan"));
                }
                accounts.remove(&caller);
                turn.run()
            }),
        ]),
    )
    .bearing_on(&["list"]),
];

#[derive(Clone, Default)]
struct Requests(u64);

fn limit_rate(turn: &mut Turn) -> Outcome {
    let Requests(count) = turn.memory();
    *count += 1;
    if *count % LIMITED_EVERY == 0 { Err(Refusal::other(429, "rate_limited", "slow down")) } else { turn.run() }
}

/// The accounts that have lost access since they last began a scan.
#[derive(Clone, Default)]
struct Unsettled(HashSet<Id>);
