//! Mistakes about who is calling.

use crate::contract::{Call, Id, Op, Reply, Role};
use crate::mock::host::{Caller, Host};
use crate::mock::twist::{Hook::*, Twist};
use crate::workplace::Workplace;

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "delete-needs-no-key",
        "auth.required",
        "The route that deletes a conversation is outside the check of keys",
        Identify(&[Op::Delete], |host, call, caller| caller.is_none().then(|| admin_of_conversation(host, call))?),
    ),
    Twist::defect(
        "profile-needs-no-key",
        "auth.required",
        "A profile can be read without a valid key",
        Identify(&[Op::Profile], |host, call, caller| caller.is_none().then(|| admin_of_account(host, call))?),
    ),
    Twist::defect(
        "removed-key-still-reads",
        "auth.required",
        "The key of a removed account still lists its notifications",
        Around(&[Op::Notifications], |turn| {
            let removed_at = turn.world.workplace.accounts[&turn.caller].removed_at.take();
            let outcome = turn.run();
            turn.world.workplace.accounts[&turn.caller].removed_at = removed_at;
            outcome
        }),
    ),
    Twist::defect(
        "any-admin-reads-entries",
        "auth.workplace-isolation",
        "The admin of one workplace reads the entries of another",
        Identify(&[Op::Entries], |host, call, caller| {
            is_admin_without(caller?, |it| {
                call.parsed("conversationId").is_some_and(|id| it.conversations.contains_key(&id))
            })
            .then(|| admin_of_conversation(host, call))?
        }),
    ),
    Twist::defect(
        "any-admin-inspects",
        "auth.workplace-isolation",
        "The admin of one workplace sees the status of another's accounts",
        Identify(&[Op::Status], |host, call, caller| {
            let account: Id = call.parsed("accountId")?;
            is_admin_without(caller?, |it| it.accounts.contains_key(&account)).then(|| admin_of_account(host, call))?
        }),
    ),
    Twist::defect(
        "owner-called-admin",
        "auth.account-status",
        "An owner's status says `admin`",
        Json(&[Op::Whoami], |_, result| {
            if result["role"] == "owner" {
                result["role"] = "admin".into();
            }
        }),
    ),
    Twist::defect(
        "status-role-cached",
        "auth.account-status",
        "The caller's status keeps the role that it first showed",
        Around(&[Op::Whoami], |turn| {
            turn.run_then(|turn, reply| {
                let (caller, role) = (turn.caller, turn.role());
                let first = *turn.memory::<foldhash::HashMap<Id, Role>>().entry(caller).or_insert(role);
                if let Reply::Json(status) = reply {
                    status["role"] = serde_json::json!(first);
                }
            })
        }),
    ),
];

/// Whether the caller is an admin of a workplace that does not hold the thing.
fn is_admin_without(caller: &Caller, holds: impl Fn(&Workplace) -> bool) -> bool {
    let workplace = &caller.hosted.world.lock().workplace;
    workplace.administers(caller.account) && !holds(workplace)
}

fn admin_of_conversation(host: &Host, call: &Call) -> Option<Caller> {
    let id: Id = call.parsed("conversationId")?;
    admin_where(host, |workplace| workplace.conversations.contains_key(&id))
}

fn admin_of_account(host: &Host, call: &Call) -> Option<Caller> {
    let id: Id = call.parsed("accountId")?;
    admin_where(host, |workplace| workplace.accounts.contains_key(&id))
}

fn admin_where(host: &Host, holds: impl Fn(&Workplace) -> bool) -> Option<Caller> {
    let hosted = host.workplaces().into_iter().find(|hosted| holds(&hosted.world.lock().workplace))?;
    let account = hosted.members.iter().find(|member| member.role.administers())?.id;
    Some(Caller { hosted, account })
}
