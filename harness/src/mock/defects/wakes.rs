//! Mistakes with wake endpoints, and with what is sent to them.

use jiff::SignedDuration;
use serde_json::json;

use crate::contract::wake::{self, Credential};
use crate::contract::{Command, Id, Op, Reply};
use crate::mock::turn::Turn;
use crate::mock::twist::{ANY, Hook::*, Twist};
use crate::workplace::{CHAT_ADDED, Notice, Outcome};

const ENDPOINTS: &str = "wake.endpoints";
const DELIVERY: &str = "wake.delivery";
const SPACING: &str = "wake.spacing";

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "four-endpoints",
        ENDPOINTS,
        "An account can have one endpoint too many",
        Setup(|world| world.workplace.policy.endpoints += 1),
    ),
    Twist::defect(
        "secret-shown-again",
        ENDPOINTS,
        "Inspecting a `standard` endpoint shows its secret",
        Around(&[Op::InspectEndpoint], |turn| {
            let mut reply = turn.run()?;
            if let (Reply::Json(result), Some(Credential::Secret(secret))) = (&mut reply, credential(turn)) {
                result["secret"] = secret.reveal().into();
            }
            Ok(reply)
        }),
    ),
    Twist::defect(
        "token-echoed",
        ENDPOINTS,
        "Registering a `bearer` endpoint shows its token",
        Json(&[Op::RegisterEndpoint], |call, result| {
            if let Some(token) = call.text("token") {
                result["endpoint"]["profile"]["token"] = token.into();
            }
        }),
    ),
    Twist::defect(
        "members-manage-any-endpoint",
        ENDPOINTS,
        "With `accountId`, a member manages another account's endpoints",
        Setup(|world| world.workplace.policy.waived = &[ENDPOINTS]),
    ),
    Twist::defect(
        "anyone-removes-an-endpoint",
        ENDPOINTS,
        "A removal finds its endpoint by ID alone",
        Around(&[Op::RemoveEndpoint], |turn| {
            if let Command::RemoveEndpoint { endpoint, account: None } = turn.command {
                turn.caller = turn.world.workplace.endpoints.get(&endpoint).map_or(turn.caller, |it| it.account);
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "test-wake-needs-unread",
        ENDPOINTS,
        "A test wake is accepted, but not sent when nothing is unread",
        Wake(|_, sent| sent.copies = usize::from(sent.attempt.wake.unread_count > 0)),
    ),
    Twist::defect(
        "signed-with-the-secrets-text",
        DELIVERY,
        "Wakes are signed with the secret's characters, not with the bytes that they stand for",
        Wake(|_, sent| {
            if let Credential::Secret(secret) = &mut sent.attempt.credential {
                *secret = wake::secret(secret.reveal().as_bytes());
            }
        }),
    ),
    Twist::defect(
        "timestamp-in-milliseconds",
        DELIVERY,
        "A signature's timestamp counts milliseconds",
        Wake(|_, sent| sent.timestamp *= 1_000),
    ),
    Twist::defect(
        "token-padding-stripped",
        DELIVERY,
        "A bearer token loses its final `=`",
        Wake(|_, sent| {
            if let Credential::Token(token) = &mut sent.attempt.credential {
                *token = token.reveal().trim_end_matches('=').to_owned().into();
            }
        }),
    ),
    Twist::defect(
        "wake-count-as-text",
        DELIVERY,
        "A wake's `unreadCount` is a string",
        Wake(|_, sent| sent.body["unreadCount"] = sent.attempt.wake.unread_count.to_string().into()),
    ),
    Twist::defect(
        "wake-counts-one",
        DELIVERY,
        "A wake's `unreadCount` is only that of the activity which caused it",
        Wake(|_, sent| sent.body["unreadCount"] = sent.attempt.wake.unread_count.min(1).into()),
    ),
    Twist::defect(
        "wake-counts-read-ones",
        DELIVERY,
        "A wake's `unreadCount` takes in the notifications that were read",
        Wake(|world, sent| {
            let inbox = &world.workplace.accounts[&sent.attempt.wake.account_id].inbox;
            sent.body["unreadCount"] = inbox.before(u64::MAX, false).count().into();
        }),
    ),
    Twist::defect(
        "wake-acknowledges",
        DELIVERY,
        "Sending a wake marks its activity read",
        Wake(|world, sent| {
            let through = sent.attempt.wake.position;
            let _ = world.workplace.apply(through.account, &Command::AckAll { through }, &mut world.chance);
        }),
    ),
    Twist::defect(
        "only-first-endpoint-woken",
        DELIVERY,
        "Activity wakes only an account's oldest endpoint",
        Wake(|world, sent| {
            let first = world.workplace.endpoints.values().find(|it| it.account == sent.attempt.wake.account_id);
            sent.copies = usize::from(sent.attempt.wake.test || first.is_some_and(|it| it.id == sent.attempt.endpoint));
        }),
    ),
    Twist::defect(
        "being-added-wakes-nobody",
        DELIVERY,
        "Only messages send wakes",
        Wake(|world, sent| {
            let inbox = &world.workplace.accounts[&sent.attempt.wake.account_id].inbox;
            let message = inbox.before(u64::MAX, true).any(|unread| unread.reason != CHAT_ADDED);
            sent.copies = usize::from(sent.attempt.wake.test || message);
        }),
    ),
    Twist::defect(
        "author-woken",
        DELIVERY,
        "A message wakes its author too",
        Around(&[Op::Post], |turn| {
            let reply = turn.run()?;
            let status = turn.world.workplace.accounts[&turn.caller].inbox.status();
            let world = &mut *turn.world;
            for endpoint in world.workplace.endpoints.values_mut().filter(|it| it.account == turn.caller) {
                endpoint.owe(world.workplace.id, status, false, &mut world.chance);
            }
            Ok(reply)
        }),
    ),
    Twist::defect(
        "wake-before-commit",
        DELIVERY,
        "A wake goes out before its activity can be read",
        Around(ANY, wake_early),
    ),
    Twist::defect(
        "retry-has-new-id",
        DELIVERY,
        "Each attempt at a wake has a new ID",
        Wake(|_, sent| {
            sent.id = Id::random().to_string();
            sent.body["id"] = json!(sent.id);
        }),
    ),
    Twist::defect(
        "retry-has-new-body",
        DELIVERY,
        "Each attempt at a wake has a new `createdAt`",
        Wake(|world, sent| sent.body["createdAt"] = json!(world.chance.now)),
    ),
    Twist::defect(
        "failed-wake-dropped",
        "wake.retry",
        "A wake that its receiver failed is never sent again",
        Wake(|_, sent| sent.copies = usize::from(sent.attempt.failures == 0)),
    ),
    Twist::defect(
        "wakes-fifty-seconds-apart",
        SPACING,
        "The spacing is 50 s",
        Setup(|world| world.workplace.policy.wake_spacing = SignedDuration::from_secs(50)),
    ),
    Twist::defect(
        "spacing-discards",
        SPACING,
        "Activity within the spacing loses its wake, instead of waiting",
        Around(&[Op::Post, Op::Create, Op::Add], |turn| {
            let reply = turn.run()?;
            let world = &mut *turn.world;
            turn.notices.drain(..).for_each(|notice| world.workplace.deliver(notice, &mut world.chance));
            world.workplace.owe_wakes(&mut world.chance);
            for endpoint in world.workplace.endpoints.values_mut() {
                endpoint.woken_through = world.workplace.accounts[&endpoint.account].inbox.position.number;
            }
            Ok(reply)
        }),
    ),
    Twist::defect(
        "acknowledging-ends-the-spacing",
        SPACING,
        "After an acknowledgement, the next wake goes out at once",
        Around(&[Op::Ack, Op::AckAll], |turn| {
            let own = turn.world.workplace.endpoints.values_mut().filter(|it| it.account == turn.caller);
            own.for_each(|endpoint| endpoint.woken_at = None);
            turn.run()
        }),
    ),
];

fn credential(turn: &Turn) -> Option<Credential> {
    let endpoint = turn.world.workplace.endpoints.get(&turn.call.parsed::<Id>("endpointId")?)?;
    Some(endpoint.credential.clone())
}

/// Notifications whose wakes are out already.
#[derive(Clone)]
struct Uncommitted(Vec<Notice>);

/// The notifications arrive only after the next request, which is what a quick reader sees of a slow commit.
fn wake_early(turn: &mut Turn) -> Outcome {
    let late = turn.world.memory.remove::<Uncommitted>();
    let outcome = turn.run();
    if let Some(Uncommitted(notices)) = late {
        turn.notices.splice(..0, notices);
    } else if !turn.notices.is_empty() && !turn.world.workplace.endpoints.is_empty() {
        let (mut ahead, mut chance) = (turn.world.workplace.clone(), turn.world.chance.clone());
        turn.notices.iter().for_each(|notice| ahead.deliver(notice.clone(), &mut chance));
        ahead.owe_wakes(&mut turn.world.chance);
        turn.world.workplace.endpoints = ahead.endpoints;
        turn.world.memory.insert(Uncommitted(std::mem::take(&mut turn.notices)));
    }
    outcome
}
