//! What two or more exchanges prove of a server, whatever happened unseen between them.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound::Excluded;

use serde_json::Value;

use super::{Event, Proof, proof};
use crate::contract::{Id, Instant, Op, Position, Sequence};
use crate::judge::{field, rows};

pub(super) const MUTATIONS: [Op; 5] = [Op::Create, Op::Post, Op::Add, Op::Leave, Op::Remove];
/// Conversations that are made at once may be stamped in another order than they are committed in, by this much.
const STAMP_SLACK: jiff::SignedDuration = jiff::SignedDuration::from_secs(1);

/// Each entry that was shown, by conversation, with the first event that showed it.
pub(super) type Entries<'e, 'a> = HashMap<Id, BTreeMap<Sequence, (&'e Value, &'e Event<'a>)>>;

pub(super) fn check<'a>(events: &[Event<'a>]) -> Vec<Proof<'a>> {
    [skipped, repeated, undeleted, receding, scans].into_iter().flat_map(|check| check(events)).collect()
}

pub(super) fn entries<'e, 'a>(events: &'e [Event<'a>]) -> Entries<'e, 'a> {
    let mut known = Entries::new();
    for event in events {
        let paged = event.result_of(&[Op::Entries]).map_or(&[][..], |page| rows(page, "entries"));
        for entry in paged.iter().chain(event.result_of(&MUTATIONS).map(|result| &result["entry"])) {
            if let Some((conversation, sequence)) = field(entry, "conversationId").zip(field(entry, "sequence")) {
                known.entry(conversation).or_default().entry(sequence).or_insert((entry, event));
            }
        }
    }
    known
}

/// A page went past an entry that only shows later. A reader who resumes from that page never gets it.
fn skipped<'a>(events: &[Event<'a>]) -> Vec<Proof<'a>> {
    let known = entries(events);
    let check = |event: &Event<'a>| {
        let page = event.result_of(&[Op::Entries]).filter(|_| !event.faulted)?;
        let shown: Vec<Sequence> =
            rows(page, "entries").iter().map(|it| field(it, "sequence")).collect::<Option<_>>()?;
        let after = if event.call.input.contains_key("after") { event.call.parsed("after")? } else { Sequence::START };
        let marker = shown.last().copied().filter(|last| *last > after)?;
        let mut between = known.get(&event.conversation()?)?.range((Excluded(after), Excluded(marker)));
        let (missing, (_, source)) = between.find(|(sequence, _)| !shown.contains(sequence))?;
        let racing = source.call.op.mutates() && !event.precedes(source);
        let message = format!("entry {missing} exists, but the page skips it and goes on to {marker}");
        Some(proof(if racing { "entries.no-gaps-under-load" } else { "entries.complete" }, message, &[event, source]))
    };
    events.iter().filter_map(check).collect()
}

/// One operation made two entries, or two conversations.
fn repeated<'a>(events: &[Event<'a>]) -> Vec<Proof<'a>> {
    let mut firsts = HashMap::new();
    let check = |event: &'_ Event<'a>| {
        let result = event.result_of(&MUTATIONS)?;
        let made: Id = match event.call.op {
            Op::Create => field(result, "conversationId")?,
            _ => field(&result["entry"], "entryId")?,
        };
        let operation: Id = event.call.parsed("operationId")?;
        let sender = (event.captured.key.clone(), field::<Id>(&result["entry"], "actorId"));
        Some((operation, sender, made))
    };
    let mut proofs = Vec::new();
    for (event, (operation, sender, made)) in events.iter().filter_map(|event| Some((event, check(event)?))) {
        let (first, earlier) = *firsts.entry((operation, sender)).or_insert((event, made));
        if earlier != made && first.call == event.call {
            let requirement = if first.precedes(event) { "operation.replay" } else { "operation.concurrent" };
            proofs.push(proof(
                requirement,
                format!("operation {operation} made both {earlier} and {made}"),
                &[first, event],
            ));
        }
    }
    proofs
}

/// A conversation was read after it was deleted.
fn undeleted<'a>(events: &[Event<'a>]) -> Vec<Proof<'a>> {
    let deletions = events.iter().rev().filter(|event| event.result_of(&[Op::Delete]).is_some());
    let deletions: HashMap<Id, &Event<'a>> =
        deletions.filter_map(|event| Some((event.conversation()?, event))).collect();
    let check = |event: &Event<'a>| {
        let result = event.result_of(&[Op::Read, Op::Entries, Op::List])?;
        let mut shown = rows(result, "conversations")
            .iter()
            .filter_map(|row| field(row, "conversationId"))
            .chain(event.conversation());
        let (id, deletion) = shown.find_map(|id| Some((id, *deletions.get(&id).filter(|it| it.precedes(event))?)))?;
        Some(proof(
            "delete.admin-only",
            format!("conversation {id} is still there after its deletion"),
            &[deletion, event],
        ))
    };
    events.iter().filter_map(check).collect()
}

/// An account's status went back behind a position that it had shown.
fn receding<'a>(events: &[Event<'a>]) -> Vec<Proof<'a>> {
    let mut highest: HashMap<Id, (u64, &Event<'a>)> = HashMap::new();
    let mut proofs = Vec::new();
    for event in events {
        let Some(result) = event.result_of(&[Op::Status, Op::Notifications]) else { continue };
        for position in
            rows(result, "notifications").iter().chain([result]).filter_map(|it| field::<Position>(it, "position"))
        {
            let (number, earlier) = highest.entry(position.account).or_insert((position.number, event));
            if position.number > *number {
                (*number, *earlier) = (position.number, event);
            } else if position.number < *number && event.call.op == Op::Status && earlier.precedes(event) {
                let requirement = if earlier.call.op == Op::Status { "notify.position" } else { "notify.status" };
                let message = format!("position: expected at least {number}, as shown before, got {}", position.number);
                proofs.push(proof(requirement, message, &[earlier, event]));
            }
        }
    }
    proofs
}

/// The pages of a scan in the order of creation, joined by their cursors.
fn scans<'a>(events: &[Event<'a>]) -> Vec<Proof<'a>> {
    let creations =
        events.iter().rev().filter_map(|it| Some((field(it.result_of(&[Op::Create])?, "conversationId")?, it)));
    let creations: HashMap<Id, &Event<'a>> = creations.collect();
    let mut open: HashMap<_, (&Event<'a>, Option<&Value>)> = HashMap::new();
    let mut proofs = Vec::new();
    for event in events.iter().filter(|event| event.call.text("order").is_none_or(|order| order == "created")) {
        let Some(page) = event.result_of(&[Op::List]) else { continue };
        let earlier = event.call.text("after").and_then(|after| open.get(&(&event.captured.key, after))).copied();
        let listed: Vec<&Value> = earlier.and_then(|it| it.1).into_iter().chain(rows(page, "conversations")).collect();
        let fault = listed.windows(2).find_map(|pair| disorder(pair[0], pair[1], &creations));
        let shown: Vec<&Event<'a>> = earlier.map(|it| it.0).into_iter().chain([event]).collect();
        proofs.extend(fault.map(|(requirement, message)| proof(requirement, message, &shown)));
        if let Some((previous, _)) = earlier {
            let stamp = |row: &Value| field::<Instant>(row, "createdAt");
            let late = rows(page, "conversations").iter().find_map(|row| {
                let creation = creations.get(&field(row, "conversationId")?).filter(|it| previous.precedes(it))?;
                // The create may be a retry, so the conversation's own stamp must agree.
                let begun = previous.captured.exchange.started;
                stamp(row).filter(|it| it.0.as_microsecond() >= begun as i64 / 1_000 * 1_000).map(|_| *creation)
            });
            let message = "the scan shows a conversation that was created after it began";
            proofs.extend(late.map(|creation| proof("list.upper-bound", message.into(), &[previous, creation, event])));
        }
        if let Some(cursor) = page["nextCursor"].as_str() {
            open.insert((&event.captured.key, cursor), (event, listed.last().copied()));
        }
    }
    proofs
}

/// What is wrong with two rows that follow each other in a scan.
fn disorder(first: &Value, second: &Value, creations: &HashMap<Id, &Event<'_>>) -> Option<(&'static str, String)> {
    let (a, b): (Id, Id) = field(first, "conversationId").zip(field(second, "conversationId"))?;
    if a == b {
        return Some(("list.complete", format!("conversation {a} comes twice in one scan")));
    }
    let ahead = field::<Instant>(first, "createdAt")?.0.duration_since(field::<Instant>(second, "createdAt")?.0);
    let made_later = creations.get(&a).zip(creations.get(&b)).is_some_and(|(a, b)| b.precedes(a));
    let wrong = ahead > STAMP_SLACK || (made_later && ahead.is_positive());
    wrong.then(|| ("list.order", format!("conversation {a} comes before {b}, which is older")))
}
