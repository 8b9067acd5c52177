//! What must hold of every page, of every conversation on one, and of every notification.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::Seen;
use super::size::{NEARLY_FULL, escaped_bytes};
use crate::contract::{Id, Op, Position, Sequence, limits, shapes};
use crate::judge::{conversation_of, field, rows};

/// A page that held fewer rows than were asked for, yet had a continuation.
#[derive(Debug)]
pub(super) struct Short {
    rows: usize,
    limit: usize,
    bytes: usize,
    latest: Option<Sequence>,
}

/// A page is no longer than was asked, and is short only for a reason. That shows on the page after it.
pub(super) fn page(seen: &mut Seen<'_>, short: &mut HashMap<(Option<Id>, String), Short>) {
    let Some((name, continuation)) = seen.call.op.paging() else { return };
    let page = rows(seen.result, name);
    let asked = seen.call.input.get("limit").and_then(Value::as_u64).map(|limit| limit as usize);
    let (limit, requirement) = match (seen.call.op, asked) {
        (Op::Notifications, _) => (asked.unwrap_or(limits::NOTIFICATIONS_DEFAULT), "notify.pages"),
        (_, Some(limit)) => (limit, "page.limit"),
        (_, None) => (limits::PAGE_DEFAULT, "page.default"),
    };
    if page.len() > limit {
        seen.breaks(requirement, format!("{name}: expected at most {limit}, got {}", page.len()));
    }
    if seen.call.op == Op::Notifications {
        return;
    }
    let conversation = seen.call.parsed("conversationId");
    if let Some(earlier) = seen.call.text("after").and_then(|after| short.remove(&(conversation, after.to_owned())))
        && let Some(next) = page.first()
        && field::<Sequence>(next, "sequence") <= earlier.latest
        && earlier.bytes + escaped_bytes(next) <= NEARLY_FULL
    {
        let message = format!(
            "the page before this one held {} of {} {name}, though more were there",
            earlier.rows, earlier.limit
        );
        seen.breaks("page.full", message);
    }
    // Without a limit, a short page is a wrong default, which has a requirement of its own.
    if let Some(next) = seen.result[continuation].as_str().filter(|_| page.len() < limit && asked.is_some()) {
        let latest = field(seen.result, "latestSequence");
        short.insert((conversation, next.to_owned()), Short { rows: page.len(), limit, bytes: seen.bytes(), latest });
    }
}

fn first_repeat(ids: impl Iterator<Item = Id>) -> Option<Id> {
    let mut met = HashSet::new();
    ids.into_iter().find(|id| !met.insert(*id))
}

pub(super) fn conversations(seen: &mut Seen<'_>) {
    let page = rows(seen.result, "conversations");
    if let Some(id) = first_repeat(page.iter().filter_map(|row| field(row, "conversationId"))) {
        seen.breaks("list.complete", format!("conversation {id} is on the page twice"));
    }
    let asked = seen.includes("latest_entry");
    if let Some(index) = page.iter().position(|row| row.get("latestEntry").is_some() != asked) {
        let fault = if asked { "was asked for, but is missing" } else { "is there, but was not asked for" };
        seen.breaks("list.activity", format!("conversations[{index}].latestEntry {fault}"));
    }
    page.iter().for_each(|conversation| roster(seen, conversation));
}

pub(super) fn roster(seen: &mut Seen<'_>, conversation: &Value) {
    let participants = rows(conversation, "participants");
    if let Some(id) = first_repeat(participants.iter().filter_map(|row| field(row, "accountId"))) {
        seen.breaks("membership.roster", format!("participants lists {id} twice"));
    } else if participants.len() > limits::PARTICIPANTS {
        let message = format!("participants: expected at most {}, got {}", limits::PARTICIPANTS, participants.len());
        seen.breaks("create.participants", message);
    }
}

pub(super) fn notifications(seen: &mut Seen<'_>) {
    let page = rows(seen.result, "notifications");
    if let Some(id) = first_repeat(page.iter().filter_map(|row| field(row, "id"))) {
        seen.breaks("notify.pages", format!("notification {id} is on the page twice"));
    } else if let Some(id) = first_repeat(page.iter().filter_map(conversation_of)) {
        seen.breaks("notify.grouped", format!("there are two notifications for conversation {id}"));
    }
    for (index, notification) in page.iter().enumerate() {
        let (kind, reason) = (&notification["subject"]["kind"], &notification["reason"]);
        let own_kind = kind_of(reason.as_str().unwrap_or_default());
        if own_kind.is_some_and(|own| kind != own) && shapes::is_known_subject(&notification["subject"]) {
            seen.breaks(
                "wire.shape",
                format!("notifications[{index}]: the reason {reason} does not go with the kind {kind}"),
            );
        }
        if notification["read"] == true && seen.call.text("filter") != Some("all") {
            seen.breaks("notify.pages", format!("notifications[{index}] is read, but only unread ones were asked for"));
        }
        position(seen, notification);
    }
}

/// The kind of subject that a known reason goes with.
fn kind_of(reason: &str) -> Option<&'static str> {
    match reason {
        _ if !shapes::REASONS.contains(&reason) => None,
        "chat_added" | "chat_message" => Some("conversation"),
        "mail_received" => Some("mail_message"),
        "mail_omitted" => Some("mailbox"),
        _ => Some("mail_send"),
    }
}

/// Whether the caller may ask about another account is for a scenario to judge.
pub(super) fn position(seen: &mut Seen<'_>, holder: &Value) {
    let Some((position, caller)) = field::<Position>(holder, "position").zip(seen.caller) else { return };
    if position.account != caller && Some(position.account) != seen.call.parsed("accountId") {
        seen.breaks("notify.position", format!("position \"{position}\" is not that of the account, {caller}"));
    }
}
