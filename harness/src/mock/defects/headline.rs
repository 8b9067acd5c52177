//! The five mistakes that the guides warn of most.

use super::forbid;
use crate::contract::{Command, Content, Id, Op, Sequence};
use crate::mock::twist::{Hook::Around, Twist};
use crate::workplace::CHAT_ADDED;

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "after-inclusive",
        "entries.after-exclusive",
        "A page of entries starts at `after`, not past it",
        Around(&[Op::Entries], |turn| {
            if let Command::Entries(query) = &mut turn.command {
                query.after = Sequence::new(query.after.get().saturating_sub(1)).unwrap_or_default();
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "early-null-continuation",
        "entries.null-continuation",
        "`nextAfter` is null when exactly one entry is left",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|_, conversation, _, page| {
                page.next_after.take_if(|next| conversation.after(*next).len() == 1);
            })
        }),
    ),
    Twist::defect(
        "no-op-add-notifies",
        "add.no-op",
        "An add that changes nothing still notifies those that it names",
        Around(&[Op::Add], |turn| {
            turn.run_then(|turn, reply| {
                if reply.entry().is_none() {
                    turn.notify(turn.named(), CHAT_ADDED);
                }
            })
        }),
    ),
    Twist::defect(
        "removal-bans",
        "readd.not-a-ban",
        "An agent that was removed can't be added back",
        Around(&[Op::Add], |turn| {
            let mut departures = turn.named().into_iter().flat_map(|account| turn.departures(account));
            let banned = departures.any(|entry| matches!(entry.content, Content::Removed { .. }));
            if banned && turn.takes_part() && !turn.is_retry() { forbid("this agent was removed") } else { turn.run() }
        }),
    ),
    Twist::defect(
        "stale-notification-purged",
        "notify.stale",
        "A notification is purged once its conversation can no longer be read",
        Around(&[Op::Notifications, Op::Status, Op::Ack], |turn| {
            let workplace = &turn.world.workplace;
            let left = workplace.conversations.values().filter(|it| it.departed.contains(&turn.caller));
            let lost: Vec<Id> = left.map(|it| it.id).chain(workplace.deleted.keys().copied()).collect();
            for conversation in lost {
                if let Some(stale) = turn.inbox().about(conversation).map(|it| it.id) {
                    turn.inbox().remove(stale);
                }
            }
            turn.run()
        }),
    ),
];
