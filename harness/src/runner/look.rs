//! Looks at the whole world, so that a step can be held to what it must not change.

use std::sync::Arc;

use serde_json::{Value, json};

use super::cast::Actor;
use super::paging::Extent;
use super::play::{Halt, Lane, Play};
use super::request::{Answered, Asker};
use crate::contract::{Call, Id, Op, limits};
use crate::judge::{Picture, conversation_of, field};

/// The newest conversations whose entries a look reads. The list shows the latest sequence of the rest.
const READ_WHOLE: usize = 4;

/// The rows of a scan; none if it was refused.
pub(super) fn take_rows(answered: Answered, name: &str) -> Vec<Value> {
    match answered.outcome.ok().and_then(|mut result| result.get_mut(name).map(Value::take)) {
        Some(Value::Array(rows)) => rows,
        _ => Vec::new(),
    }
}

impl Play<'_> {
    /// The world as it stands, once its notifications have settled.
    pub(super) async fn look(&self, lane: &mut Lane) -> Result<Arc<Picture>, Halt> {
        if let Some(picture) = self.state.lock().picture.clone() {
            return Ok(picture);
        }
        let mut picture = Picture::default();
        let mut feeds = self.settle(lane).await?;
        let (actors, workplaces) = {
            let cast = &self.state.lock().cast;
            (
                cast.actors.iter().filter(|actor| actor.active && actor.watched).cloned().collect::<Vec<_>>(),
                cast.workplaces.clone(),
            )
        };
        for actor in actors {
            let feed = match feeds.remove(&actor.part.handle) {
                Some(feed) => feed,
                None => self.feed(lane, &actor).await?,
            };
            let cast = &self.state.lock().cast;
            let own = feed
                .into_iter()
                .filter_map(|row| Some((conversation_of(&row).filter(|id| cast.owns(Some(*id)))?, row)));
            picture.inboxes.insert(actor.part.handle, own.collect());
        }
        for workplace in workplaces {
            let admin = self.state.lock().cast.active(workplace).find(|actor| actor.part.role.administers()).cloned();
            if let Some(admin) = admin {
                self.look_at_conversations(lane, &admin, &mut picture).await?;
            }
        }
        let picture = Arc::new(picture);
        self.state.lock().picture = Some(picture.clone());
        Ok(picture)
    }

    /// Among existing accounts others are at work too, so only the scenario's own conversations are looked at.
    async fn look_at_conversations(&self, lane: &mut Lane, admin: &Actor, picture: &mut Picture) -> Result<(), Halt> {
        let asker = Asker::errand(admin.caller());
        let shared = self.context.target.existing_accounts;
        if !shared {
            let list = Call::new(Op::List).with("limit", limits::PAGE_MAX);
            let listed = take_rows(self.scan(lane, &asker, list, Extent::default()).await?, "conversations");
            let settling = &self.state.lock().settling;
            let by_id = listed.into_iter().filter_map(|row| Some((field(&row, "conversationId")?, row)));
            picture.conversations.extend(by_id.filter(|(id, _)| !settling.is_sentinel(*id)));
        }
        let newest: Vec<Id> = {
            let made = &self.state.lock().cast.conversations;
            made.iter().rev().filter(|it| it.1 == admin.workplace).take(READ_WHOLE).map(|it| it.0).collect()
        };
        for id in newest {
            let of = |op| Call::new(op).with("conversationId", id.to_string());
            if shared {
                picture
                    .conversations
                    .extend(self.call(lane, &asker, &of(Op::Read)).await?.outcome.map(|read| (id, read)));
            }
            let entries =
                self.scan(lane, &asker, of(Op::Entries).with("limit", limits::PAGE_MAX), Extent::default()).await?;
            picture.entries.insert(id, json!({"entries": take_rows(entries, "entries")}));
        }
        Ok(())
    }
}
