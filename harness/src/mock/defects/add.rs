//! Mistakes in adding agents.

use super::forbid;
use crate::contract::{Command, Content, Id, Kind, Op, Reply, Sequence};
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::Around, Twist};
use crate::workplace::{CHAT_ADDED, Outcome};

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "only-founders-add",
        "add.by-participant",
        "An agent that was added later can't add others",
        Around(&[Op::Add], |turn| {
            let founder = turn
                .conversation()
                .is_none_or(|it| it.entry(Sequence::FIRST).is_some_and(|it| it.affected.contains(&turn.caller)));
            if turn.takes_part() && !founder {
                forbid("only those who began a conversation add others")
            } else {
                turn.run()
            }
        }),
    ),
    Twist::defect(
        "admin-adds-from-outside",
        "add.participants-only",
        "An admin adds agents to a conversation that it takes no part in",
        Around(&[Op::Add], |turn| turn.run_waiving(turn.role().administers(), &["add.participants-only"])),
    ),
    Twist::defect(
        "removed-account-added",
        "add.active-agents-only",
        "An add checks that an account is an agent, but not that it is active",
        Around(&[Op::Add], |turn| {
            let is_agent = |id: &Id| turn.world.workplace.accounts.get(id).is_some_and(|it| it.kind == Kind::Agent);
            turn.run_waiving(turn.named().iter().all(is_agent), &["add.active-agents-only"])
        }),
    ),
    Twist::defect(
        "only-the-first-is-checked",
        "add.active-agents-only",
        "An add checks the kind of only the first account that it names",
        Around(&[Op::Add], |turn| {
            let named = turn.named();
            let exist = named.iter().all(|id| turn.world.workplace.accounts.contains_key(id));
            turn.run_waiving(exist && turn.is_active_agent(named[0]), &["add.active-agents-only"])
        }),
    ),
    Twist::defect(
        "adds-up-to-the-bad-one",
        "add.all-or-nothing",
        "A refused add keeps those that it named before the bad account",
        Around(&[Op::Add], adds_up_to_the_bad_one),
    ),
    Twist::defect(
        "no-op-add-makes-an-entry",
        "add.no-op",
        "Adding several who all take part makes a `joined` entry",
        Around(&[Op::Add], |turn| {
            let named = turn.named();
            let present = turn.conversation().filter(|it| named.iter().all(|account| it.has(*account)));
            if let Some(id) = present.map(|it| it.id)
                && named.len() > 1
                && turn.takes_part()
                && !turn.is_retry()
            {
                let other = named.into_iter().find(|account| *account != turn.caller);
                other.into_iter().for_each(|account| turn.world.workplace.unseat(id, account));
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "mixed-add-names-everyone",
        "add.partial",
        "The entry of a mixed add also names those who were there",
        Around(&[Op::Add], |turn| {
            let account_ids = turn.named();
            turn.run_rewriting(|_, entry| entry.content = Content::Joined { account_ids })
        }),
    ),
    Twist::defect(
        "mixed-add-notifies-everyone",
        "add.partial",
        "A mixed add also notifies those that it names who were there",
        Around(&[Op::Add], |turn| {
            turn.run_then(|turn, reply| {
                if let Reply::Membership { changed: true, .. } = reply {
                    turn.notify(turn.named(), CHAT_ADDED);
                }
            })
        }),
    ),
];

fn adds_up_to_the_bad_one(turn: &mut Turn) -> Outcome {
    let outcome = turn.run();
    let good: Vec<Id> = turn.named().into_iter().take_while(|account| turn.is_active_agent(*account)).collect();
    if let (Err(refusal), Some(conversation)) = (&outcome, turn.command.conversation())
        && refusal.keeps == "add.active-agents-only"
    {
        turn.command = Command::Add { conversation, operation: turn.world.chance.new_id(), accounts: good };
        turn.run()?;
    }
    outcome
}
