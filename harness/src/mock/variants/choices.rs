//! Other answers to what neither the guides nor the published clients settle.

use crate::contract::{Command, Content, Op, Refusal, Reply};
use crate::mock::twist::{Hook::*, Twist};

pub const VARIANTS: &[Twist] = &[
    Twist::variant(
        "creator-unnamed",
        "Leaves the creator out of the `created` entry's `accountIds`",
        Around(&[Op::Create], |turn| {
            turn.run_rewriting(|_, entry| {
                if let Content::Created { account_ids } = &mut entry.content {
                    account_ids.retain(|account| *account != entry.actor_id);
                }
            })
        }),
    )
    .bearing_on(&["create.first", "accounts.summaries", "list.activity"]),
    Twist::variant(
        "first-join-counts",
        "Keeps the `joinedSequence` of an agent's first join",
        Around(&[Op::Add], |turn| {
            turn.run_then(|turn, _| {
                let id = turn.command.conversation();
                let Some(conversation) = id.and_then(|id| turn.world.workplace.conversations.get_mut(&id)) else {
                    return;
                };
                for participant in &mut conversation.participants {
                    let first = conversation
                        .entries
                        .iter()
                        .find(|entry| entry.accounts().any(|it| it == participant.account_id));
                    participant.joined_sequence = first.map_or(participant.joined_sequence, |entry| entry.sequence);
                }
            })
        }),
    )
    .bearing_on(&["membership.roster", "readd"]),
    Twist::variant(
        "silent-account-removal",
        "Takes a removed account out of its conversations without an entry",
        Around(&[Op::RemoveAccount], |turn| {
            let Command::RemoveAccount { account } = turn.command else { return turn.run() };
            let conversations = turn.world.workplace.conversations.values();
            let before: Vec<_> =
                conversations.filter(|it| it.has(account)).map(|it| (it.id, it.latest_sequence)).collect();
            turn.run_then(|turn, _| {
                for (id, latest) in before {
                    turn.world.workplace.conversations.entry(id).and_modify(|conversation| {
                        conversation.entries.pop();
                        conversation.latest_sequence = latest;
                    });
                }
            })
        }),
    )
    .bearing_on(&["accounts.removed", "departed.attribution", "add.active"]),
    Twist::variant(
        "takes-future-positions",
        "Takes a position that is ahead of the account for its newest",
        Around(&[Op::Ack, Op::AckAll], |turn| turn.run_waiving(true, &["ack.future"])),
    )
    .bearing_on(&["ack.future"]),
    Twist::variant(
        "checks-references",
        "Refuses references to files and mail that don't exist",
        Around(&[Op::Post], |turn| match &turn.command {
            Command::Post { references, .. } if !references.is_empty() && turn.takes_part() => {
                Err(Refusal::other(400, "invalid_input", "there is no such file or mail"))
            }
            _ => turn.run(),
        }),
    )
    .bearing_on(&["post.references", "wire.shape", "operation.changed"])
    .bending(&["post.references"]),
    Twist::variant(
        "deletes-again",
        "Answers a second delete as the first, and cleans up later",
        Around(&[Op::Delete], |turn| {
            let outcome = turn.run();
            let deleted = turn.command.conversation().and_then(|id| turn.world.workplace.deleted.get_key_value(&id));
            match deleted.filter(|_| turn.role().administers()) {
                Some((&conversation_id, &deleted_at)) => {
                    Ok(Reply::Deletion { conversation_id, deleted_at, storage_released: true, cleanup: "pending" })
                }
                None => outcome,
            }
        }),
    )
    .bearing_on(&["delete", "errors.status"]),
];
