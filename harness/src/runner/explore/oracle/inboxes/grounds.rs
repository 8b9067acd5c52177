//! How far the model's word on each notification binds a server, and under which requirement.

use std::collections::{HashMap, HashSet};

use jiff::SignedDuration;

use super::subject;
use crate::contract::{Command, Id, Instant, Notification, Op};
use crate::runner::explore::moves::Move;
use crate::runner::explore::oracle::changes::no_op;
use crate::runner::explore::oracle::{Case, Oracle, World};
use crate::workplace::Account;

/// An unread notification is surely there this long after its latest activity.
const LASTS: SignedDuration = SignedDuration::from_hours(29 * 24);
/// Any notification should be gone after this long.
const GONE: SignedDuration = SignedDuration::from_hours(40 * 24);
const UNTOUCHED: &str = "notify.no-implicit-ack";

/// Why an account's notification for a conversation must be as the model has it. Only new activity restores a
/// ground that is not firm.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// This must says so.
    Firm(&'static str),
    /// Only this should says so.
    Soft(&'static str),
    /// Nothing does.
    Free,
}

/// A notification or a status that the scenario saved.
#[derive(Debug, Clone)]
pub struct Observation {
    name: String,
    account: Id,
    /// The notification, if it was one.
    notification: Option<Id>,
    /// The account's position in the model at the time.
    pub horizon: u64,
}

/// What is known of notifications beside their state.
#[derive(Debug, Default)]
pub struct Inboxes {
    /// By account and conversation.
    grounds: HashMap<(Id, Id), Ground>,
    /// When each had its latest activity, also after the model has let it expire.
    activity: HashMap<(Id, Id), Instant>,
    observations: Vec<Observation>,
    acknowledgers: HashSet<Id>,
}

impl Observation {
    /// How a step refers to its position.
    pub fn place(&self) -> String {
        format!("${}.position", self.name)
    }
}

impl Inboxes {
    pub fn ground(&self, account: Id, conversation: Id) -> Ground {
        self.grounds.get(&(account, conversation)).copied().unwrap_or(Ground::Firm("notify.message"))
    }

    pub fn observe(&mut self, mv: &Move, account: &Account, notification: Option<&Notification>) {
        let (notification, horizon) = (notification.map(|it| it.id), account.inbox.position.number);
        self.observations.push(Observation { name: mv.name.clone(), account: account.id, notification, horizon });
    }

    pub fn observation(&self, name: &str) -> Option<&Observation> {
        self.observations.iter().find(|observation| observation.name == name)
    }

    /// What the scenario saved of an account, oldest first.
    pub fn observed(&self, account: Id) -> impl DoubleEndedIterator<Item = &Observation> {
        self.observations.iter().filter(move |observation| observation.account == account)
    }

    pub fn has_acknowledged(&self, account: Id) -> bool {
        self.acknowledgers.contains(&account)
    }

    /// Something happened that must leave a notification as the model has it, to the extent of `ground`.
    fn touch(&mut self, account: Id, conversation: Id, ground: Ground) {
        if matches!(self.ground(account, conversation), Ground::Firm(_)) || ground == Ground::Free {
            self.grounds.insert((account, conversation), ground);
        }
    }

    /// An account may have acknowledged any of its notifications.
    pub fn release(&mut self, world: &World, account: Id) {
        world.conversations.iter().for_each(|conversation| self.touch(account, *conversation, Ground::Free));
        self.acknowledgers.insert(account);
    }

    /// Touches every account's notification of a conversation.
    pub fn touch_all(&mut self, world: &World, conversation: Id, why: &'static str) {
        world.model.accounts.keys().for_each(|account| self.touch(*account, conversation, Ground::Firm(why)));
    }
}

impl Oracle<'_> {
    pub(in crate::runner::explore::oracle) fn note_inboxes(&mut self, case: &Case<'_>) {
        match (&case.command, case.conversation()) {
            (Command::Ack { .. } | Command::AckAll { .. }, _) => self.note_acknowledgement(case),
            (Command::Notifications(query), _) => {
                let why = if query.account.is_some() { "notify.admin-inspects" } else { UNTOUCHED };
                for id in &self.world.conversations {
                    self.inboxes.touch(query.account.unwrap_or(case.caller), *id, Ground::Firm(why));
                }
            }
            (_, Some(id)) if case.op.mutates() => self.note_activity(case, id),
            (_, Some(id)) => self.inboxes.touch(case.caller, id, Ground::Firm(UNTOUCHED)),
            (_, None) => {}
        }
    }

    fn note_activity(&mut self, case: &Case<'_>, id: Id) {
        let before = self.world.model.conversations.get(&id);
        let departed = |account| before.is_some_and(|conversation| conversation.departed.contains(&account));
        for (&account, state) in &self.world.model.accounts {
            let takes_part = before.is_some_and(|conversation| conversation.has(account));
            let told = case.notices.iter().any(|notice| notice.account == account);
            let ground = match (case.op, case.reply.entry()) {
                (Op::Create, _) if account == case.caller => Ground::Free,
                (Op::Create, _) => Ground::Firm("notify.added"),
                (Op::Delete, _) => Ground::Firm(UNTOUCHED),
                (op, None) => Ground::Firm(no_op(op)),
                (Op::Post, _) if account == case.caller => Ground::Firm("notify.own-post"),
                (Op::Post, _) if departed(account) => Ground::Firm("departed.no-notifications"),
                (Op::Post, _) if state.inbox.about(id).is_some_and(|it| it.read) => Ground::Firm("notify.grouped"),
                (Op::Post, _) => Ground::Firm("notify.message"),
                (Op::Add, _) if takes_part => Ground::Soft("membership.join-silent"),
                (Op::Add, _) if told && departed(account) => Ground::Firm("readd.notifies"),
                (Op::Add, _) => Ground::Firm("notify.added"),
                (_, Some(entry)) if entry.affected.contains(&account) => Ground::Firm(UNTOUCHED),
                (_, Some(_)) => Ground::Firm("membership.departure-silent"),
            };
            if let Some(now) = case.after.accounts[&account].inbox.about(id).filter(|_| told) {
                self.inboxes.grounds.remove(&(account, id));
                self.inboxes.activity.insert((account, id), now.updated_at);
            }
            self.inboxes.touch(account, id, ground);
        }
    }

    fn note_acknowledgement(&mut self, case: &Case<'_>) {
        let Some(through) = self.observation(case.mv, "through").cloned() else { return };
        let only = if let Command::Ack { notification, .. } = case.command { Some(notification) } else { None };
        let mut grounds = Vec::new();
        for was in self.world.model.accounts[&case.caller].inbox.before(u64::MAX, false) {
            let newer = was.position.number > through.horizon;
            // Deliveries may overtake each other, so one notification's position says nothing of another's.
            let unordered = !newer && through.notification.is_some_and(|id| id != was.id);
            let ground = match only {
                Some(id) if id != was.id => Ground::Firm("ack.one"),
                _ if was.read && (newer || unordered) => Ground::Soft("ack.monotonic"),
                _ if unordered => Ground::Free,
                Some(_) if newer => Ground::Firm("ack.keeps-newer"),
                Some(_) if self.may_have_a_new_id(case, was) == Some(true) => Ground::Free,
                _ => Ground::Firm(case.op.row().basis),
            };
            grounds.extend(subject(was).map(|conversation| (conversation, ground)));
        }
        grounds.into_iter().for_each(|(conversation, ground)| self.inboxes.touch(case.caller, conversation, ground));
        self.inboxes.acknowledgers.insert(case.caller);
    }

    /// Time has moved on to `now`.
    pub(in crate::runner::explore::oracle) fn age_inboxes(&mut self, now: Instant) {
        self.inboxes.observations.clear();
        for ((account, conversation), since) in self.inboxes.activity.clone() {
            let inbox = self.world.model.inbox(account, now);
            let unread = inbox.and_then(|inbox| inbox.about(conversation)).is_some_and(|it| !it.read);
            let ground = match now.0.duration_since(since.0) {
                age if age >= GONE => Ground::Soft("notify.expiry"),
                age if age <= LASTS && unread => Ground::Firm("notify.window"),
                _ => Ground::Free,
            };
            self.inboxes.touch(account, conversation, ground);
        }
    }
}
