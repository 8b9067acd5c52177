//! Mistakes about retries.

use std::collections::VecDeque;
use std::time::Instant;

use foldhash::HashMap;

use super::COMMIT_TIME;
use crate::contract::{Id, Op, Refusal, Reply};
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::Around, Ops, Twist};
use crate::workplace::{CHAT_MESSAGE, Outcome};

const MUTATIONS: Ops = &[Op::Create, Op::Post, Op::Add, Op::Leave, Op::Remove];
/// Operations of one account that a cache holds.
const CACHED: usize = 50;

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "retry-brings-back-the-deleted",
        "delete.retry",
        "A conversation's operations go with it, so a retried create makes it again",
        Around(&[Op::Create], |turn| match turn.run()? {
            Reply::Deleted { .. } => {
                turn.forget();
                turn.run()
            }
            reply => Ok(reply),
        }),
    ),
    Twist::defect(
        "retried-post-finds-nothing",
        "delete.retry",
        "A post that is retried after deletion gets 404",
        Around(&[Op::Post], |turn| match turn.run()? {
            Reply::Deleted { .. } => Err(Refusal::other(404, "not_found", "there is no such conversation")),
            reply => Ok(reply),
        }),
    ),
    Twist::defect(
        "retry-notifies-again",
        "operation.replay",
        "A retried post answers as before, but notifies again",
        Around(&[Op::Post], |turn| {
            let retry = turn.is_retry();
            turn.run().inspect(|_| {
                if retry {
                    turn.notify_participants(CHAT_MESSAGE)
                }
            })
        }),
    ),
    Twist::defect(
        "operations-in-a-cache",
        "operation.replay",
        "Only an account's last 50 operations are remembered",
        Around(MUTATIONS, |turn| {
            turn.run_then(|turn, _| {
                let (caller, operation) = (turn.caller, turn.command.operation());
                let recent = turn.memory::<HashMap<Id, VecDeque<Id>>>().entry(caller).or_default();
                recent.extend(operation);
                if let Some(oldest) = (recent.len() > CACHED).then(|| recent.pop_front()).flatten() {
                    turn.world.workplace.accounts[&caller].operations.remove(&oldest);
                }
            })
        }),
    ),
    Twist::defect(
        "retried-add-says-unchanged",
        "operation.same-result",
        "A retried add answers as a no-op",
        Around(&[Op::Add], |turn| {
            let retried = turn.command.conversation().filter(|_| turn.is_retry());
            turn.run().map(|reply| retried.map_or(reply, |id| Reply::membership(id, None)))
        }),
    ),
    Twist::defect(
        "no-op-removal-forgotten",
        "operation.no-op-durable",
        "A removal that changes nothing is not remembered",
        Around(&[Op::Remove], |turn| {
            turn.run_then(|turn, reply| {
                if reply.entry().is_none() {
                    turn.forget();
                }
            })
        }),
    ),
    Twist::defect(
        "check-then-insert",
        "operation.concurrent",
        "The first message of a conversation is slow to commit, and until then a retry is not seen as one",
        Around(&[Op::Post], check_then_insert),
    ),
    Twist::defect(
        "other-text-gets-the-first-result",
        "operation.changed-input",
        "An operation ID that is reused with another text gets the first result",
        Around(&[Op::Post], |turn| turn.run_waiving(true, &["operation.changed-input"])),
    ),
    Twist::defect(
        "operations-shared-by-accounts",
        "operation.per-account",
        "A create is known by its operation ID alone, whoever sends it",
        Around(&[Op::Create], |turn| {
            let operation = turn.command.operation();
            let mut accounts = turn.world.workplace.accounts.values();
            let first = accounts.find(|it| operation.is_some_and(|id| it.operations.contains_key(&id))).map(|it| it.id);
            turn.caller = first.unwrap_or(turn.caller);
            turn.run()
        }),
    ),
    Twist::defect(
        "operations-expire",
        "operation.replay",
        "A post is remembered for only as long as a notification lasts",
        Around(&[Op::Post], |turn| {
            let (now, window) = (turn.world.chance.now.0, turn.world.workplace.policy.notification_window);
            let newest = turn.conversation().and_then(|it| it.entries.last());
            if turn.is_retry() && newest.is_some_and(|entry| entry.fields().created_at.0 + window < now) {
                turn.forget();
            }
            turn.run()
        }),
    ),
];

/// When each slow operation commits.
#[derive(Clone, Default)]
struct Committing(HashMap<Option<Id>, Instant>);

fn check_then_insert(turn: &mut Turn) -> Outcome {
    let operation = turn.command.operation();
    if turn.memory::<Committing>().0.get(&operation).is_some_and(|commits| *commits > Instant::now()) {
        turn.forget();
    } else if turn.conversation().is_some_and(|it| it.entries.len() == 1) {
        turn.hold = COMMIT_TIME;
        turn.memory::<Committing>().0.insert(operation, Instant::now() + COMMIT_TIME);
    }
    turn.run()
}
