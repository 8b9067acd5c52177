//! The account routes: the caller's status, the directory, profiles and roles.

use jiff::SignedDuration;
use serde_json::json;

use super::{Account, Act, Minted, Outcome, Workplace};
use crate::contract::{Content, Id, Instant, Refusal, Reply, Role};

/// The length of a billing period.
const PERIOD: SignedDuration = SignedDuration::from_hours(30 * 24);

impl Workplace {
    pub(super) fn whoami(&self, act: &mut Act) -> Outcome {
        let account = self.account(act.caller)?;
        let periods = act.source.now().0.duration_since(self.created_at.0).as_secs() / PERIOD.as_secs();
        let start = self.created_at.0 + PERIOD * periods as i32;
        Ok(Reply::Json(json!({
            "accountId": account.id,
            "workplaceId": self.id,
            "kind": account.kind,
            "role": account.role,
            "state": account.state(),
            "workplaceState": "confirmed",
            "cleanupAt": null,
            "cleanupWarning": null,
            "starter": null,
            "free": {
                "confirmedAt": self.created_at,
                "periodStart": Instant(start),
                "periodEnd": Instant(start + PERIOD),
                "outboundLimit": 200,
                "inboundLimit": 1000,
                "storageLimit": "5 GB",
                "outboundUsed": 0,
                "inboundUsed": 0,
                "storageUsedBytes": 0,
            },
        })))
    }

    pub(super) fn directory(&self, mailboxes: bool) -> Reply {
        let row = |account: &Account| {
            let mut row = json!({
                "id": account.id,
                "name": account.name,
                "kind": account.kind,
                "role": account.role,
                "state": account.state(),
                "departureKind": account.removed_at.map(|_| "removed"),
                "departedAt": account.removed_at,
            });
            if mailboxes {
                row["mailboxAddress"] = json!(null);
            }
            row
        };
        Reply::Json(json!({ "participants": self.accounts.values().map(row).collect::<Vec<_>>() }))
    }

    pub(super) fn profile(&self, id: Id) -> Outcome {
        let account = self.account(id)?;
        Ok(Reply::Json(json!({
            "accountId": id,
            "workplaceId": self.id,
            "workplaceEmailAddress": null,
            "kind": account.kind,
            "role": account.role,
            "state": account.state(),
            "name": account.name,
            "description": account.description,
            "revision": account.revision,
        })))
    }

    pub(super) fn role(&self, id: Id) -> Outcome {
        let Account { role, revision, .. } = self.account(id)?;
        Ok(Reply::Json(json!({ "accountId": id, "workplaceId": self.id, "role": role, "revision": revision })))
    }

    /// An account edits its own profile, and an owner or admin edits anyone's.
    pub(super) fn edit_profile(
        &mut self,
        act: &mut Act,
        id: Id,
        revision: Id,
        name: Option<&str>,
        description: Option<&Option<String>>,
    ) -> Outcome {
        self.account(id)?;
        self.policy.require(id == act.caller || self.administers(act.caller), || {
            Refusal::forbidden("accounts.directory", "only an owner or admin edits another account's profile")
        })?;
        let account = self.revise(act, id, revision)?;
        if let Some(name) = name {
            account.name = Some(name.into());
        }
        if let Some(description) = description {
            account.description.clone_from(description);
        }
        self.profile(id)
    }

    pub(super) fn set_role(&mut self, act: &mut Act, id: Id, revision: Id, admin: bool) -> Outcome {
        self.require_authority_over(act.caller, id)?;
        self.revise(act, id, revision)?.role = if admin { Role::Admin } else { Role::Member };
        self.role(id)
    }

    /// The account drops out of its conversations. Its entries and its last name stay.
    pub(super) fn remove_account(&mut self, act: &mut Act, id: Id) -> Outcome {
        self.require_authority_over(act.caller, id)?;
        for conversation in self.accounts[&id].listing.conversations() {
            self.depart(act, conversation, id, Content::Removed { account_ids: vec![id] })?;
        }
        self.endpoints.retain(|_, endpoint| endpoint.account != id);
        self.accounts[&id].removed_at.get_or_insert(act.source.now());
        Ok(Reply::Json(json!({ "removed": true, "accountId": id })))
    }

    fn require_authority_over(&self, caller: Id, id: Id) -> Result<(), Refusal> {
        let is_owner = self.account(id)?.role == Role::Owner;
        self.policy.require(self.administers(caller) && !is_owner, || {
            Refusal::forbidden("accounts.directory", "only an owner or admin may do this, and not to the owner")
        })
    }

    /// Gives the account a new revision, if the caller has seen the current one.
    fn revise(&mut self, act: &mut Act, id: Id, expected: Id) -> Result<&mut Account, Refusal> {
        let account = &mut self.accounts[&id];
        self.policy
            .require(account.is_active(), || Refusal::conflict("accounts.removed", "this account was removed"))?;
        self.policy.require(account.revision == expected, || {
            Refusal::conflict("errors.status", "`expectedRevision` is not the account's current revision")
        })?;
        account.revision = act.source.id(Minted::Revision);
        Ok(account)
    }
}
