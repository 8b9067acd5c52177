//! The five mistakes that the guides warn of most.

use crate::contract::{Command, Content, Op, Refusal, Reply, Sequence};
use crate::mock::twist::{Hook::Around, Twist};
use crate::workplace::{CHAT_ADDED, Notice};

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
            let mut reply = turn.run()?;
            if let (Reply::Entries(page), Some(conversation)) = (&mut reply, turn.conversation()) {
                page.next_after.take_if(|next| conversation.after(*next).len() == 1);
            }
            Ok(reply)
        }),
    ),
    Twist::defect(
        "no-op-add-notifies",
        "add.no-op",
        "An add that changes nothing still notifies those that it names",
        Around(&[Op::Add], |turn| {
            let retry = turn.is_retry();
            let reply = turn.run()?;
            if let (Command::Add { conversation, accounts, .. }, None, false) = (&turn.command, reply.entry(), retry) {
                let others = accounts.iter().filter(|account| **account != turn.caller);
                turn.notices.extend(others.map(|account| Notice::chat(*account, *conversation, CHAT_ADDED)));
            }
            Ok(reply)
        }),
    ),
    Twist::defect(
        "removal-bans",
        "readd.not-a-ban",
        "An agent that was removed can't be added back",
        Around(&[Op::Add], |turn| {
            let entries = turn.conversation().into_iter().flat_map(|conversation| &conversation.entries);
            let mut removals = entries.filter(|entry| matches!(entry.fields().content, Content::Removed { .. }));
            let banned = removals.any(|removal| turn.named().contains(&removal.affected[0]));
            if banned && turn.takes_part() && !turn.is_retry() {
                return Err(Refusal::other(403, "forbidden", "this agent was removed from the conversation"));
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "stale-notification-purged",
        "notify.stale",
        "A notification is purged when its account is found to have lost access to the conversation",
        Around(&[Op::Notifications, Op::Status, Op::Ack], |turn| {
            let (caller, workplace) = (turn.caller, &mut turn.world.workplace);
            let inbox = &workplace.accounts[&caller].inbox;
            let left = workplace.conversations.values().filter(|it| !it.has(caller)).map(|it| it.id);
            let lost = left.chain(workplace.deleted.keys().copied());
            let stale: Vec<_> = lost.filter_map(|id| Some(inbox.about(id)?.id)).collect();
            for id in stale {
                workplace.accounts[&caller].inbox.remove(id);
            }
            turn.run()
        }),
    ),
];
