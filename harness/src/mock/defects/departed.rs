//! Mistakes about those who departed, and those who are added back.

use super::forbid;
use crate::contract::{Content, Entry, EntryFields, Id, Op, Role};
use crate::mock::insight::is_message;
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::Around, Twist};
use crate::workplace::{CHAT_MESSAGE, Outcome};

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "leaver-still-reads-entries",
        "departed.no-access",
        "A removal ends access to entries, but a leave does not",
        Around(&[Op::Entries], |turn| {
            let left = turn.departures(turn.caller).last().is_some_and(|it| matches!(it.content, Content::Left { .. }));
            turn.run_waiving(left, &["departed.no-access"])
        }),
    ),
    Twist::defect(
        "departed-adds-itself",
        "departed.no-access",
        "A member who departed adds itself back",
        Around(&[Op::Add], |turn| {
            let slips = turn.has_departed() && turn.role() == Role::Member && turn.named() == [turn.caller];
            turn.run_waiving(slips && turn.headcount() > Some(0), &["departed.no-access", "add.participants-only"])
        }),
    ),
    Twist::defect(
        "second-departure-keeps-access",
        "departed.no-access",
        "An agent that departs for the second time can still read the conversation",
        Around(&[Op::Read], |turn| turn.run_waiving(turn.departures(turn.caller).len() > 1, &["departed.no-access"])),
    ),
    Twist::defect(
        "departed-admin-notified",
        "departed.no-notifications",
        "Messages notify everyone who took part and can still read them, so departed admins too",
        Around(&[Op::Post], |turn| {
            turn.run_then(|turn, _| {
                let mut departed = turn.conversation().map(|it| it.departed.clone()).unwrap_or_default();
                departed.retain(|account| turn.world.workplace.administers(*account));
                turn.notify(departed, CHAT_MESSAGE);
            })
        }),
    ),
    Twist::defect(
        "departed-author-replaced",
        "departed.attribution",
        "The messages of an account that left the workplace are put down to whoever reads them",
        Around(&[Op::Entries], |turn| {
            let accounts = turn.world.workplace.accounts.values();
            let (gone, actor_id): (Vec<Id>, _) =
                (accounts.filter(|it| !it.is_active()).map(|it| it.id).collect(), turn.caller);
            turn.run_viewing(|entry| {
                let orphaned = is_message(entry) && gone.contains(&entry.actor);
                Some(if orphaned { Entry::new(&EntryFields { actor_id, ..entry.fields() }) } else { entry.clone() })
            })
        }),
    ),
    Twist::defect(
        "departed-messages-hidden",
        "departed.attribution",
        "Entries are joined to the participants, so a departed author's messages go",
        Around(&[Op::Entries], |turn| {
            let departed = turn.conversation().map(|it| it.departed.clone()).unwrap_or_default();
            turn.run_viewing(|entry| (!is_message(entry) || !departed.contains(&entry.actor)).then(|| entry.clone()))
        }),
    ),
    Twist::defect(
        "only-one-return",
        "readd.not-a-ban",
        "An agent that has departed twice can't be added back",
        Around(&[Op::Add], |turn| {
            let twice = turn.named().into_iter().any(|account| turn.departures(account).len() > 1);
            if twice && turn.takes_part() && !turn.is_retry() {
                forbid("this agent has been here before")
            } else {
                turn.run()
            }
        }),
    ),
    Twist::defect(
        "time-away-hidden",
        "readd.history",
        "An agent that was added back can't read the messages of its time away",
        Around(&[Op::Entries], time_away_hidden),
    ),
    Twist::defect(
        "return-is-silent",
        "readd.notifies",
        "An agent that is added back after a leave is not notified",
        Around(&[Op::Add], |turn| {
            turn.run_then(|turn, _| {
                let has_left = |account: &Id| {
                    turn.departures(*account).last().is_some_and(|it| matches!(it.content, Content::Left { .. }))
                };
                let returning: Vec<Id> = turn.named().into_iter().filter(has_left).collect();
                turn.notices.retain(|notice| !returning.contains(&notice.account));
            })
        }),
    ),
    Twist::defect(
        "old-add-runs-again",
        "readd.fresh-action",
        "A repeated add is carried out again if its agent has departed since",
        Around(&[Op::Add], |turn| {
            if turn.conversation().is_some_and(|it| turn.named().iter().all(|account| it.departed.contains(account)))
                && turn.takes_part()
            {
                turn.forget();
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "old-leave-runs-again",
        "readd.fresh-action",
        "A repeated leave is carried out again if its agent is back",
        Around(&[Op::Leave], |turn| {
            if turn.takes_part() {
                turn.forget();
            }
            turn.run()
        }),
    ),
];

fn time_away_hidden(turn: &mut Turn) -> Outcome {
    let seat = turn.conversation().and_then(|it| it.participants.iter().find(|it| it.account_id == turn.caller));
    let Some((back, left)) = seat.map(|it| it.joined_sequence).zip(turn.departures(turn.caller).pop()) else {
        return turn.run();
    };
    turn.run_viewing(|entry| {
        (!is_message(entry) || !(left.sequence..back).contains(&entry.sequence)).then(|| entry.clone())
    })
}
