//! One account's notifications, indexed so that no request looks at more of them than it returns or changes.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::contract::{Id, Instant, Notification, Position, Status, Subject};

/// An account's notifications and its position.
#[derive(Debug, Clone)]
pub struct Inbox {
    /// Its latest activity. Acknowledging does not move it.
    pub position: Position,
    /// The number that its next position is to have, where that is not simply the next one.
    pub skip_to: u64,
    notifications: HashMap<Id, Notification>,
    by_conversation: HashMap<Id, Id>,
    by_position: BTreeMap<u64, Id>,
    unread_by_position: BTreeMap<u64, Id>,
    unread_by_age: BTreeSet<(Instant, Id)>,
}

impl Inbox {
    pub(super) fn new(account: Id) -> Self {
        Self {
            position: Position { account, number: 0 },
            skip_to: 0,
            notifications: HashMap::default(),
            by_conversation: HashMap::default(),
            by_position: BTreeMap::new(),
            unread_by_position: BTreeMap::new(),
            unread_by_age: BTreeSet::new(),
        }
    }

    /// Where it stands.
    pub fn status(&self) -> Status {
        let oldest_unread_at = self.unread_by_age.first().map(|(since, _)| *since);
        Status { position: self.position, unread_count: self.unread_by_position.len(), oldest_unread_at }
    }

    /// The notification with that ID.
    pub fn get(&self, id: Id) -> Option<&Notification> {
        self.notifications.get(&id)
    }

    /// The one notification of that conversation.
    pub fn about(&self, conversation: Id) -> Option<&Notification> {
        self.get(*self.by_conversation.get(&conversation)?)
    }

    /// Those below that position number, newest first.
    pub fn before(&self, number: u64, unread_only: bool) -> impl Iterator<Item = &Notification> {
        let index = if unread_only { &self.unread_by_position } else { &self.by_position };
        index.range(..number).rev().map(|(_, id)| &self.notifications[id])
    }

    /// Files a notification, whose ID and position no other has.
    pub fn insert(&mut self, notification: Notification) {
        let Notification { id, position, .. } = notification;
        if let Subject::Conversation { id: conversation } = notification.subject {
            self.by_conversation.insert(conversation, id);
        }
        self.by_position.insert(position.number, id);
        if !notification.read {
            self.unread_by_position.insert(position.number, id);
            self.unread_by_age.insert((notification.unread_since, id));
        }
        self.notifications.insert(id, notification);
    }

    /// Takes a notification out.
    pub fn remove(&mut self, id: Id) -> Option<Notification> {
        let notification = self.notifications.remove(&id)?;
        if let Subject::Conversation { id: conversation } = notification.subject {
            self.by_conversation.remove(&conversation);
        }
        self.by_position.remove(&notification.position.number);
        self.unread_by_position.remove(&notification.position.number);
        self.unread_by_age.remove(&(notification.unread_since, id));
        Some(notification)
    }

    /// Changes a notification in place.
    pub fn edit(&mut self, id: Id, change: impl FnOnce(&mut Notification)) {
        if let Some(mut notification) = self.remove(id) {
            change(&mut notification);
            self.insert(notification);
        }
    }

    /// Drops those with no activity since `cutoff`. Positions rise with time, so they are the first ones.
    pub fn expire(&mut self, cutoff: Instant) {
        while let Some((_, &oldest)) = self.by_position.first_key_value()
            && self.notifications[&oldest].updated_at < cutoff
        {
            self.remove(oldest);
        }
    }
}
