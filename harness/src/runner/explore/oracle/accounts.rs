//! Claims on the account routes.

use serde_json::{Value, json};

use super::{Case, Oracle};
use crate::contract::{Command, Id};
use crate::runner::explore::moves::STRANGER;
use crate::runner::explore::script::Step;

impl Oracle<'_> {
    pub(super) fn account(&self, case: &Case<'_>, step: Step) -> Option<Step> {
        let (basis, model) = (case.op.row().basis, &self.world.model);
        let expected = match case.command {
            _ if case.mv.actor == STRANGER => return None,
            Command::Whoami => self.particulars(case, case.caller, "accountId", &["kind", "role"])?,
            Command::Directory { .. } => {
                let row = |id: &Id| self.particulars(case, *id, "id", &["name", "kind", "role", "state"]);
                json!({ "participants": { "includes": model.accounts.keys().filter_map(row).collect::<Value>() } })
            }
            // Whether a removed account still has a profile, no source says.
            Command::Profile { account } | Command::Role { account } | Command::RemoveAccount { account }
                if !model.accounts[&account].is_active() =>
            {
                return None;
            }
            Command::Profile { account } | Command::EditProfile { account, .. } => {
                self.particulars(case, account, "accountId", &["name", "kind", "role"])?
            }
            Command::Role { account } | Command::SetRole { account, .. } => {
                self.particulars(case, account, "accountId", &["role"])?
            }
            // What becomes of its conversations is the mock's own choice, so it must have none.
            Command::RemoveAccount { account } if !model.conversations.values().any(|it| it.has(account)) => {
                json!({ "removed": true })
            }
            _ => return None,
        };
        Some(step.expect(basis, expected))
    }

    /// A matcher for these fields of an account, as the call leaves it.
    fn particulars(&self, case: &Case<'_>, id: Id, key: &str, fields: &[&str]) -> Option<Value> {
        self.world.handle(id)?;
        let account = case.after.accounts.get(&id)?;
        let all = json!({ "name": account.name, "kind": account.kind, "role": account.role, "state": account.state() });
        let mut matcher = json!({ key: self.world.symbol(id) });
        for field in fields.iter().filter(|_| !self.terms.existing_accounts) {
            if *field != "role" || account.is_active() {
                matcher[field] = all[field].clone();
            }
        }
        Some(matcher)
    }
}
