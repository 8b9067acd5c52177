//! Adding, leaving and removing. Removal is not a ban, and a no-op makes no entry and notifies nobody.

use super::{Act, CHAT_ADDED, Outcome, Workplace};
use crate::contract::{Content, Id, Kind, Participant, Refusal, Reply, Sequence, limits};

impl Workplace {
    /// Any participant adds active agents, those who left or were removed too. Only newcomers are named and told.
    pub(super) fn add(&mut self, act: &mut Act, id: Id, accounts: &[Id]) -> Outcome {
        let conversation = self.visible(act.caller, id, "add.participants-only")?;
        self.policy.require(conversation.has(act.caller), || {
            let keeps = if conversation.participants.is_empty() { "empty.no-revival" } else { "add.participants-only" };
            Refusal::forbidden(keeps, "only a participant adds others")
        })?;
        self.require_active_agents(accounts, "add.active-agents-only")?;
        let newcomers: Vec<Id> = accounts.iter().copied().filter(|account| !conversation.has(*account)).collect();
        if newcomers.is_empty() {
            return Ok(Reply::membership(id, None));
        }
        self.policy.require(conversation.participants.len() + newcomers.len() <= limits::PARTICIPANTS, || {
            let message = format!("a conversation has at most {} participants", limits::PARTICIPANTS);
            Refusal::invalid_input("create.participants", message)
        })?;
        let entry = self.append(act, id, Content::Joined { account_ids: newcomers.clone() })?;
        newcomers.iter().for_each(|account| self.seat(id, *account, entry.sequence));
        act.notify(newcomers, id, CHAT_ADDED);
        Ok(Reply::membership(id, Some(entry)))
    }

    /// A participant leaves for itself. Leaving again is a no-op, although access is lost by then.
    pub(super) fn leave(&mut self, act: &mut Act, id: Id) -> Outcome {
        if !self.conversations.get(&id).is_some_and(|conversation| conversation.departed.contains(&act.caller)) {
            self.visible(act.caller, id, "post.participants-only")?;
        }
        self.depart(act, id, act.caller, Content::Left { account_ids: vec![act.caller] })
    }

    /// Owners and admins remove, from inside the conversation or not.
    pub(super) fn remove(&mut self, act: &mut Act, id: Id, account: Id) -> Outcome {
        self.visible(act.caller, id, "remove.admin-only")?;
        self.policy.require(self.administers(act.caller), || {
            Refusal::forbidden("remove.admin-only", "only an owner or admin removes a participant")
        })?;
        self.depart(act, id, account, Content::Removed { account_ids: vec![account] })
    }

    /// The account loses access and future notifications. Nobody is notified.
    pub(super) fn depart(&mut self, act: &mut Act, id: Id, account: Id, content: Content) -> Outcome {
        if !self.conversations[&id].has(account) {
            return Ok(Reply::membership(id, None));
        }
        let entry = self.append(act, id, content)?;
        self.unseat(id, account);
        Ok(Reply::membership(id, Some(entry)))
    }

    /// Makes that account a participant, with no entry and no notification.
    pub fn seat(&mut self, id: Id, account_id: Id, joined_sequence: Sequence) {
        if let Some((conversation, account)) = self.conversations.get_mut(&id).zip(self.accounts.get_mut(&account_id)) {
            conversation.participants.push(Participant { account_id, joined_sequence });
            conversation.departed.retain(|departed| *departed != account_id);
            account.listing.insert(conversation);
        }
    }

    /// Makes a participant a departed one, with no entry.
    pub fn unseat(&mut self, id: Id, account_id: Id) {
        if let Some((conversation, account)) = self.conversations.get_mut(&id).zip(self.accounts.get_mut(&account_id)) {
            conversation.participants.retain(|participant| participant.account_id != account_id);
            conversation.departed.push(account_id);
            account.listing.remove(conversation);
        }
    }

    /// Humans, removed accounts and strangers never take part.
    pub(super) fn require_active_agents(&self, accounts: &[Id], keeps: &'static str) -> Result<(), Refusal> {
        accounts.iter().try_for_each(|id| {
            let fit = self.accounts.get(id).is_some_and(|account| account.is_active() && account.kind == Kind::Agent);
            let unfit = || Refusal::invalid_input(keeps, format!("{id} is not an active agent of this workplace"));
            self.policy.require(fit, unfit)
        })
    }
}
