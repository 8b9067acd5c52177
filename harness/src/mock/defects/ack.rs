//! Mistakes in acknowledging.

use foldhash::HashMap;

use crate::contract::{Command, Id, Op, Position};
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::*, Twist};
use crate::workplace::Outcome;

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "one-covers-the-older",
        "ack.one",
        "Acknowledging one notification acknowledges all that are older",
        Around(&[Op::Ack], |turn| {
            turn.run()?;
            if let Command::Ack { through, .. } = turn.command {
                turn.command = Command::AckAll { through };
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "only-its-exact-position",
        "ack.one",
        "A notification is acknowledged only through exactly its own position",
        Around(&[Op::Ack], |turn| {
            let own =
                turn.call.parsed("notificationId").and_then(|id| turn.inbox().get(id)).map(|it| it.position.number);
            run_through(turn, |through, _| if Some(through) == own { through } else { 0 })
        }),
    ),
    Twist::defect(
        "one-ignores-its-position",
        "ack.keeps-newer",
        "Acknowledging a notification covers whatever it has by then",
        Around(&[Op::Ack], |turn| run_through(turn, |_, newest| newest)),
    ),
    Twist::defect(
        "one-position-too-far",
        "ack.keeps-newer",
        "Acknowledging a notification also covers the next position",
        Around(&[Op::Ack], |turn| run_through(turn, |through, newest| newest.min(through + 1))),
    ),
    Twist::defect(
        "batch-leaves-its-last",
        "ack.batch",
        "A batch covers what is before its position, but not what is at it",
        Around(&[Op::AckAll], |turn| run_through(turn, |through, _| through.saturating_sub(1))),
    ),
    Twist::defect(
        "batch-stops-at-a-page",
        "ack.batch",
        "A batch covers at most 100 notifications",
        Around(&[Op::AckAll], |turn| {
            let unread: Vec<u64> = turn.inbox().before(u64::MAX, true).map(|it| it.position.number).collect();
            run_through(turn, |through, _| unread.iter().rev().nth(99).map_or(through, |last| through.min(*last)))
        }),
    ),
    Twist::defect(
        "batch-ignores-its-position",
        "ack.batch",
        "A batch covers everything that has arrived by then",
        Around(&[Op::AckAll], |turn| run_through(turn, |_, newest| newest)),
    ),
    Twist::defect(
        "older-position-unreads",
        "ack.monotonic",
        "The position that was acknowledged is overwritten, even by an older one",
        Around(&[Op::Ack], |turn| {
            turn.run_then(|turn, _| {
                if let Command::Ack { notification, through } = turn.command {
                    turn.inbox().edit(notification, |it| it.read = it.position.number <= through.number);
                }
            })
        }),
    ),
    Twist::defect(
        "future-position-swallows",
        "ack.future",
        "A batch through a position that is still ahead covers what comes until then",
        Each(&[Around(&[Op::AckAll], keep_watermark), Around(&[Op::Notifications, Op::Status], apply_watermark)]),
    ),
];

fn through<'a>(turn: &'a mut Turn) -> Option<&'a mut Position> {
    match &mut turn.command {
        Command::Ack { through, .. } | Command::AckAll { through } => Some(through),
        _ => None,
    }
}

/// Runs a valid acknowledgement through another number, made from the given one and the account's newest.
fn run_through(turn: &mut Turn, change: impl FnOnce(u64, u64) -> u64) -> Outcome {
    let newest = turn.inbox().position.number;
    if let Some(through) = through(turn).filter(|through| through.number <= newest) {
        through.number = change(through.number, newest);
    }
    turn.run()
}

/// The highest number that each account has acknowledged in a batch.
#[derive(Clone, Default)]
struct Watermarks(HashMap<Id, u64>);

fn keep_watermark(turn: &mut Turn) -> Outcome {
    let given = through(turn).copied();
    turn.run_waiving(true, &["ack.future"]).inspect(|_| {
        turn.memory::<Watermarks>().0.extend(given.map(|given| (given.account, given.number)));
    })
}

fn apply_watermark(turn: &mut Turn) -> Outcome {
    let caller = turn.caller;
    let watermark = turn.memory::<Watermarks>().0.get(&caller).copied().unwrap_or_default();
    let covered: Vec<Id> = turn.inbox().before(watermark + 1, true).map(|it| it.id).collect();
    covered.into_iter().for_each(|id| turn.inbox().edit(id, |it| it.read = true));
    turn.run()
}
