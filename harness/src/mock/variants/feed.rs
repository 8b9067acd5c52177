//! What else may be in an account's notifications, and when they come.

use std::collections::VecDeque;
use std::sync::Arc;

use jiff::SignedDuration;
use serde_json::json;

use crate::contract::{Command, Id, Instant, Kind, Op, Reply, Subject};
use crate::mock::turn::Turn;
use crate::mock::twist::{ANY, Hook::*, Twist};
use crate::mock::world::World;
use crate::workplace::{CHAT_ADDED, Notice, Outcome};

/// The longest that a notification is late, in milliseconds.
const LATEST: i64 = 60;

pub const VARIANTS: &[Twist] = &[
    Twist::variant(
        "late-notifications",
        "Delivers each notification up to 60 ms after its cause",
        Each(&[Around(ANY, deliver_late), Timer(deliver_due)]),
    )
    .bearing_on(&["notify.message", "notify.added", "add.no-op", "ack.keeps", "wake"]),
    Twist::variant(
        "notifies-the-creator",
        "Notifies the creator of a conversation too",
        Around(&[Op::Create], |turn| {
            turn.run_then(|turn, reply| {
                if let Reply::Created { conversation_id, .. } = reply {
                    turn.notices.push(Notice::chat(turn.caller, *conversation_id, CHAT_ADDED));
                }
            })
        }),
    )
    .bearing_on(&["notify.added", "notify.own", "notify.status"]),
    Twist::variant(
        "mail-in-the-feed",
        "Mixes Mail and unknown notifications into the feed",
        Around(&[Op::Create, Op::Post, Op::Add, Op::Leave, Op::Remove], |turn| {
            turn.run_then(|turn, _| {
                let World { workplace, chance, .. } = &mut *turn.world;
                for account in workplace.accounts.keys().take(8).filter(|_| chance.rng.u8(..8) == 0).collect::<Vec<_>>()
                {
                    let (id, mailbox) = (chance.new_id(), chance.new_id());
                    let (subject, reason) = if chance.rng.bool() {
                        (json!({ "kind": "mail_message", "mailboxId": mailbox, "id": id }), "mail_received")
                    } else {
                        (json!({ "kind": "calendar_event", "id": id }), "event_starts_soon")
                    };
                    turn.notices.push(Notice {
                        account: *account,
                        subject: Subject::Other(Arc::new(subject)),
                        reason: reason.into(),
                    });
                }
            })
        }),
    )
    .bearing_on(&["notify.status", "notify.pages", "ack.batch"]),
    Twist::variant("lived-in", "Has conversations and unread notifications before the run begins", Setup(live_in))
        .bearing_on(&["list", "page.default", "notify.status", "ack.batch"]),
    Twist::variant(
        "new-notification-ids",
        "Gives a read notification a new ID when it becomes unread",
        Setup(|world| world.workplace.policy.keeps_read_ids = false),
    )
    .bearing_on(&["notify.grouped", "ack"]),
];

/// Notices that are on their way, with when each arrives, the soonest first.
#[derive(Clone, Default)]
struct Underway(VecDeque<(Instant, Notice)>);

/// Delivers the notices whose time has come, and says when the next one's is.
fn deliver_due(World { workplace, chance, memory, .. }: &mut World) -> Option<Instant> {
    let Underway(queue) = memory.get_mut()?;
    let now = chance.now;
    while let Some((due, notice)) = queue.pop_front_if(|(due, _)| *due <= now) {
        chance.now = due;
        workplace.deliver(notice, chance);
    }
    chance.now = now;
    queue.front().map(|(due, _)| *due)
}

/// Notices overtake each other, except those of one account about one subject.
fn deliver_late(turn: &mut Turn) -> Outcome {
    deliver_due(turn.world);
    let Underway(mut queue) = std::mem::take(turn.memory());
    let now = turn.world.chance.now;
    let outcome = turn.run();
    for notice in std::mem::take(&mut turn.notices) {
        let due = Instant(now.0 + SignedDuration::from_millis(turn.world.chance.rng.i64(LATEST / 2..=LATEST)));
        let earlier = queue.iter().rfind(|(_, it)| it.account == notice.account && it.subject == notice.subject);
        let due = earlier.map_or(due, |(earlier, _)| due.max(*earlier));
        queue.insert(queue.partition_point(|(other, _)| *other <= due), (due, notice));
    }
    *turn.memory() = Underway(queue);
    outcome
}

/// Each of the first agents has begun a conversation with the next.
fn live_in(World { workplace, chance, .. }: &mut World) {
    let agents: Vec<Id> =
        workplace.accounts.values().filter(|it| it.kind == Kind::Agent).map(|it| it.id).take(6).collect();
    for pair in agents.windows(2).chain(agents.rchunks_exact(2).take(1)) {
        let create = Command::Create { operation: chance.new_id(), accounts: pair.to_vec(), topic: None };
        workplace.apply(pair[1], &create, chance).expect("two agents may begin a conversation");
    }
}
