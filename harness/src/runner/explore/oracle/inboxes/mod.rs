//! Claims on notifications, where servers have the most freedom.

mod grounds;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use self::grounds::Observation;
pub(super) use self::grounds::{Ground, Inboxes};
use super::lists::one_of;
use super::{Case, Oracle};
use crate::contract::{Command, Id, Notification, Subject};
use crate::runner::explore::moves::{Move, STRANGER, root};
use crate::runner::explore::script::Step;

impl Oracle<'_> {
    /// A list of notifications, or a status.
    pub(super) fn inbox(&mut self, case: &Case<'_>, step: Step) -> Option<Step> {
        let (whose, unread_only) = match &case.command {
            Command::Notifications(query) => (query.account, Some(query.unread_only)),
            Command::Status { account } => (*account, None),
            _ => return None,
        };
        let account = self.world.model.accounts.get(&whose.unwrap_or(case.caller)).filter(|it| it.is_active())?;
        let own = account.id == case.caller;
        let step = step.succeeds(if own { case.op.row().basis } else { "notify.admin-inspects" });
        let Some(unread_only) = unread_only else {
            let mut step = step.expect(case.op.row().basis, "agrees with the list");
            if let Some(earlier) = self.inboxes.observed(account.id).next_back() {
                step = step.expect("notify.position", json!({ "position": { "at_least": earlier.place() } }));
            }
            self.inboxes.observe(case.mv, account, None);
            return Some(step);
        };
        let mut groups: BTreeMap<&str, (Vec<Value>, Vec<Value>)> = BTreeMap::new();
        for id in self.world.conversations.iter().copied() {
            let (Ground::Firm(why) | Ground::Soft(why)) = self.inboxes.ground(account.id, id) else { continue };
            let (present, absent) = groups.entry(why).or_default();
            let symbol = self.world.symbol(id);
            match account.inbox.about(id).filter(|it| !(unread_only && it.read)) {
                Some(it) => present.push(json!({ "subject": { "id": symbol }, "reason": it.reason, "read": it.read })),
                None => absent.push(symbol),
            }
        }
        let rows = |matcher| json!({ "expect": { "notifications": matcher } });
        Some(groups.into_iter().fold(step, |step, (why, (present, absent))| {
            step.claim_of(present, why, |present| rows(json!({ "includes": present }))).claim_of(
                absent,
                why,
                |absent| rows(json!({ "lacks": { "subject": { "id": one_of(absent) } } })),
            )
        }))
    }

    /// Looks up a notification that every server must have.
    pub(super) fn observe(&mut self, mv: &Move) -> Option<Step> {
        let account = self.world.model.accounts.get(&self.world.id_of(mv.actor)?).filter(|it| it.is_active())?;
        let conversation = self.world.id(mv.input.get("conversation")?)?;
        let notification = account.inbox.about(conversation)?;
        let Ground::Firm(why) = self.inboxes.ground(account.id, conversation) else { return None };
        let mut step = Step::new(json!({ "as": mv.actor, "notification": mv.input, "save": mv.name }))
            .expect(why, json!({ "reason": notification.reason, "read": notification.read }));
        let number = notification.position.number;
        if let Some(earlier) = self.inboxes.observed(account.id).rfind(|earlier| earlier.horizon < number) {
            step = step.expect("notify.position", json!({ "position": { "above": earlier.place() } }));
        }
        self.allows(&step).then_some(())?;
        let saved = json!(notification);
        self.inboxes.observe(mv, account, Some(notification));
        self.world.save(&mv.name, saved);
        Some(step)
    }

    /// Whether the notifications and positions that a move uses can still be relied on.
    pub(super) fn may_use_observations(&self, mv: &Move) -> bool {
        let known = |input| mv.text(input).and_then(root).is_none_or(|name| self.inboxes.observation(name).is_some());
        let foreign = mv.actor == STRANGER && mv.input.contains_key("through");
        known("notification") && known("through") && !foreign
    }

    pub(super) fn acknowledgement(&self, case: &Case<'_>, step: Step) -> Option<Step> {
        self.observation(case.mv, "through")?;
        let Command::Ack { notification, .. } = case.command else { return Some(step.succeeds(case.op.row().basis)) };
        let now = self.world.model.accounts[&case.caller].inbox.get(notification)?;
        let stale = !super::World::sees(&self.world.model, case.caller, subject(now)?);
        let step = step.may_refuse(self.may_have_a_new_id(case, now)?);
        Some(step.succeeds(if stale { "notify.stale" } else { case.op.row().basis }))
    }

    fn observation(&self, mv: &Move, input: &str) -> Option<&Observation> {
        self.inboxes.observation(root(mv.text(input)?)?)
    }

    /// A notification that was read may get a new ID when it becomes unread.
    fn may_have_a_new_id(&self, case: &Case<'_>, now: &Notification) -> Option<bool> {
        let seen = self.observation(case.mv, "notification")?;
        let firm = matches!(self.inboxes.ground(case.caller, subject(now)?), Ground::Firm(_));
        Some(self.inboxes.has_acknowledged(case.caller) && !(firm && now.position.number <= seen.horizon))
    }
}

fn subject(notification: &Notification) -> Option<Id> {
    if let Subject::Conversation { id } = notification.subject { Some(id) } else { None }
}
