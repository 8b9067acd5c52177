//! Mistakes in leaving, removing and deleting, and in what a change of participants tells whom.

use foldhash::HashMap;

use super::forbid;
use crate::contract::{Content, Id, Op, Participant, Reply, Role, Sequence};
use crate::mock::twist::{Hook::*, Twist};
use crate::workplace::{CHAT_ADDED, CHAT_MESSAGE, Conversation};

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "admins-leave-as-removed",
        "leave.self",
        "An admin's leave is recorded as its own removal",
        Around(&[Op::Leave], |turn| {
            let administers = turn.role().administers();
            turn.run_rewriting(|_, entry| {
                if administers {
                    entry.content = Content::Removed { account_ids: vec![entry.actor_id] };
                }
            })
        }),
    ),
    Twist::defect(
        "creator-cannot-leave",
        "leave.self",
        "The creator can't leave while others remain",
        Around(&[Op::Leave], |turn| {
            if turn.is_creator() && turn.takes_part() && turn.headcount() > Some(1) {
                forbid("the creator leaves last")
            } else {
                turn.run()
            }
        }),
    ),
    Twist::defect(
        "creator-removes",
        "remove.admin-only",
        "A member removes others from a conversation that it made",
        Around(&[Op::Remove], |turn| turn.run_as(turn.is_creator() && turn.takes_part(), Role::Admin)),
    ),
    Twist::defect(
        "member-removes-itself",
        "remove.admin-only",
        "A member uses `remove` on itself",
        Around(&[Op::Remove], |turn| turn.run_as(turn.named() == [turn.caller] && turn.takes_part(), Role::Admin)),
    ),
    Twist::defect(
        "list-keeps-the-departed",
        "membership.roster",
        "In the list, `participants` still has those who departed",
        Around(&[Op::List], |turn| {
            turn.run_then(|turn, reply| {
                let Reply::Conversations(page) = reply else { return };
                for row in page.conversations.iter_mut().filter(|_| page.accounts.is_none()) {
                    let departed = &turn.world.workplace.conversations[&row.conversation_id].departed;
                    row.participants.extend(
                        departed.iter().map(|id| Participant { account_id: *id, joined_sequence: Sequence::FIRST }),
                    );
                }
            })
        }),
    ),
    Twist::defect(
        "second-removal-makes-an-entry",
        "membership.no-op",
        "Removing an agent who has departed makes another `removed` entry",
        Around(&[Op::Remove], |turn| {
            let account = turn.named()[0];
            let left = turn.conversation().filter(|it| it.departed.contains(&account)).map(|it| it.id);
            if let Some(id) = left.filter(|_| turn.role().administers() && !turn.is_retry()) {
                turn.world.workplace.seat(id, account, Sequence::FIRST);
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "removal-notifies-the-removed",
        "membership.departure-silent",
        "A removal notifies the agent that was removed",
        Around(&[Op::Remove], |turn| {
            turn.run_then(|turn, reply| {
                if reply.entry().is_some() {
                    turn.notify(turn.named(), CHAT_MESSAGE);
                }
            })
        }),
    ),
    Twist::defect(
        "leave-notifies-the-last",
        "membership.departure-silent",
        "A leave notifies the one participant that it leaves alone",
        Around(&[Op::Leave], |turn| {
            turn.run_then(|turn, reply| {
                if reply.entry().is_some() && turn.headcount() == Some(1) {
                    turn.notify_participants(CHAT_MESSAGE);
                }
            })
        }),
    ),
    Twist::defect(
        "join-notifies-the-creator",
        "membership.join-silent",
        "A join also notifies the conversation's creator",
        Around(&[Op::Add], |turn| {
            turn.run_then(|turn, reply| {
                let creator =
                    turn.conversation().and_then(|it| Some(it.entries[0].actor).filter(|creator| it.has(*creator)));
                let unnamed = creator.filter(|creator| !turn.named().contains(creator) && reply.entry().is_some());
                turn.notify(unnamed, CHAT_ADDED);
            })
        }),
    ),
    Twist::defect(
        "alone-cannot-post",
        "alone.still-active",
        "A post needs someone to read it",
        Around(&[Op::Post], |turn| {
            if turn.takes_part() && turn.headcount() == Some(1) && !turn.is_retry() {
                forbid("nobody else takes part")
            } else {
                turn.run()
            }
        }),
    ),
    Twist::defect(
        "empty-cannot-be-deleted",
        "empty.admin-reads",
        "A conversation with no participants can't be deleted",
        Around(&[Op::Delete], |turn| turn.run_as(turn.headcount() == Some(0), Role::Member)),
    ),
    Twist::defect(
        "admin-revives-the-empty",
        "empty.no-revival",
        "An admin adds agents to a conversation with no participants",
        Around(&[Op::Add], |turn| turn.run_waiving(true, &["empty.no-revival"])),
    ),
    Twist::defect(
        "creator-deletes",
        "delete.admin-only",
        "A member deletes a conversation that it made",
        Around(&[Op::Delete], |turn| turn.run_as(turn.is_creator() && turn.takes_part(), Role::Admin)),
    ),
    Twist::defect(
        "deleted-entries-still-served",
        "delete.admin-only",
        "Deleting only marks a conversation, and the route of entries misses the mark",
        Each(&[
            Around(&[Op::Delete], |turn| {
                let kept = turn.conversation().map(|it| (it.id, it.clone()));
                turn.run_then(|turn, _| turn.memory::<HashMap<Id, Conversation>>().extend(kept))
            }),
            Around(&[Op::Entries], |turn| {
                let id = turn.command.conversation();
                let Some(kept) = id.and_then(|id| turn.memory::<HashMap<Id, Conversation>>().get(&id).cloned()) else {
                    return turn.run();
                };
                let id = kept.id;
                turn.world.workplace.conversations.insert(id, kept);
                let outcome = turn.run();
                turn.world.workplace.conversations.remove(&id);
                outcome
            }),
        ]),
    ),
];
