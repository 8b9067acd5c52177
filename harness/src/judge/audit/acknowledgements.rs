//! What a capture proves about acknowledgements: that a client sent one too early, or that a server ignored one.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Unbounded};

use serde_json::Value;

use super::history::{Entries, entries};
use super::{Event, Proof, proof};
use crate::contract::{Id, Instant, Op, Position, Sequence};
use crate::judge::{Reply, conversation_of, field, rows};

const AFTER_WORK: &str = "runtime.ack-after-work";

/// An unread notification, as a list showed it.
#[derive(Clone, Copy)]
struct Unread<'e, 'a> {
    list: &'e Event<'a>,
    row: &'e Value,
    position: Position,
}

/// What was read of each conversation.
struct Reading<'e, 'a> {
    known: Entries<'e, 'a>,
    /// Every request for entries, answered or not, in the order of their start.
    pages: HashMap<Id, Vec<&'e Event<'a>>>,
    /// Whether callers without a captured key may be several accounts.
    mingled: bool,
}

pub(super) fn check<'a>(events: &[Event<'a>], judged: &mut BTreeSet<&'static str>) -> Vec<Proof<'a>> {
    let reading = Reading::of(events);
    let mut unread: HashMap<Id, HashMap<Id, Unread<'_, 'a>>> = HashMap::new();
    let mut acknowledged: HashMap<(Id, Position), &Event<'a>> = HashMap::new();
    let mut proofs = Vec::new();
    for event in events {
        let listed = event.result_of(&[Op::Notifications]).map_or(&[][..], |page| rows(page, "notifications"));
        for row in listed.iter().filter(|row| row["read"] == false) {
            let Some((id, position)) = field(row, "id").zip(field::<Position>(row, "position")) else { continue };
            match acknowledged.get(&(id, position)).filter(|ack| ack.precedes(event)) {
                Some(ack) => {
                    let message = format!("notification {id} is still unread at the position that was acknowledged");
                    proofs.push(proof(ack.call.op.row().basis, message, &[ack, event]));
                }
                None => {
                    unread.entry(position.account).or_default().insert(id, Unread { list: event, row, position });
                }
            }
        }
        let Some(through) =
            event.result_of(&[Op::Ack, Op::AckAll]).and_then(|_| event.call.parsed::<Position>("through"))
        else {
            continue;
        };
        let (only, inbox) = (event.call.parsed::<Id>("notificationId"), unread.entry(through.account).or_default());
        let named: Vec<Id> = only.map_or_else(|| inbox.keys().copied().collect(), |id| vec![id]);
        for id in named {
            // An admin may have listed another's notifications, and sent that one's position by mistake.
            let covered = |it: &&Unread<'_, 'a>| {
                it.position.number <= through.number
                    && it.list.precedes(event)
                    && it.list.call.text("accountId").is_none()
            };
            let Some(seen) = inbox.get(&id).filter(covered).copied() else { continue };
            inbox.remove(&id);
            if seen.list.captured.key == event.captured.key {
                acknowledged.insert((id, seen.position), event);
            }
            proofs.extend(reading.unfinished(seen, event, judged));
        }
    }
    proofs
}

impl<'e, 'a> Reading<'e, 'a> {
    fn of(events: &'e [Event<'a>]) -> Self {
        let mut pages: HashMap<Id, Vec<&Event<'a>>> = HashMap::new();
        for event in events.iter().filter(|event| event.call.op == Op::Entries) {
            event.conversation().into_iter().for_each(|id| pages.entry(id).or_default().push(event));
        }
        pages.values_mut().for_each(|pages| pages.sort_by_key(|page| page.start()));
        let keyless = events.iter().filter(|event| event.captured.key.is_none());
        let results = keyless.filter_map(|event| event.result_of(&[Op::Status, Op::Notifications]));
        let holders = results.flat_map(|result| rows(result, "notifications").iter().chain([result]));
        let accounts: BTreeSet<Id> =
            holders.filter_map(|it| field::<Position>(it, "position")).map(|it| it.account).collect();
        Self { known: entries(events), pages, mingled: accounts.len() > 1 }
    }

    /// An acknowledgement without any page before it proves nothing. One that follows a page is too early if that page
    /// said that more remained, or if the client itself resumes from that page afterwards and finds older work.
    fn unfinished(
        &self,
        seen: Unread<'e, 'a>,
        ack: &Event<'a>,
        judged: &mut BTreeSet<&'static str>,
    ) -> Option<Proof<'a>> {
        let conversation = conversation_of(seen.row).filter(|_| ack.captured.key.is_some() || !self.mingled)?;
        let all = self.pages.get(&conversation)?;
        let (before, later) = all.split_at(all.partition_point(|page| page.start() < ack.start()));
        let own = |page: &&&Event<'a>| page.captured.key == ack.captured.key;
        let last = *before.iter().rev().find(own)?;
        let (page, reached) = (last.result_of(&[Op::Entries]).filter(|_| !last.faulted)?, marker(last)?);
        judged.insert(AFTER_WORK);
        let next = later.iter().find(own);
        // It may have been reading again what it had handled, or have read pages that were not captured.
        let went_further = |other: &&Event<'a>| marker(other).is_none_or(|other| other > reached) && !is_refused(other);
        let skips = next.is_some_and(|next| next.call.parsed::<Sequence>("after").is_some_and(|after| after > reached));
        let resumed = next.filter(|next| next.call.parsed("after") == Some(reached));
        let owed = self.owed(conversation, reached, seen, page);
        let latest: Sequence = field(page, "latestSequence")?;
        let continues = page["nextAfter"].is_string() && latest > reached;
        let (fault, shown) = match resumed {
            _ if skips => return None,
            _ if continues && owed != Some(false) => ("which had a continuation", vec![seen.list, last, ack]),
            Some(next) if owed == Some(true) => {
                ("and fetched the rest only afterwards", vec![seen.list, last, ack, next])
            }
            _ => return None,
        };
        let message =
            format!("it acknowledged conversation {conversation} after reading only up to entry {reached}, {fault}");
        (!before.iter().filter(own).any(went_further)).then(|| proof(AFTER_WORK, message, &shown))
    }

    /// Whether a message that the notification covers comes after the marker, if the capture tells.
    fn owed(&self, conversation: Id, marker: Sequence, seen: Unread<'_, '_>, page: &Value) -> Option<bool> {
        let notified: Instant = field(seen.row, "updatedAt")?;
        let is_newer = |entry: &Value| field::<Instant>(entry, "createdAt").is_some_and(|created| created > notified);
        if rows(page, "entries").last().is_some_and(is_newer) {
            return Some(false);
        }
        let mut expected = marker;
        for (sequence, (entry, source)) in self.known.get(&conversation)?.range((Excluded(marker), Unbounded)) {
            let from_another = entry["kind"] == "message" && field(entry, "actorId") != Some(seen.position.account);
            // Stamps may be coarse, so a message that was posted after the list is new whatever they say.
            let newer = is_newer(entry) || (source.call.op == Op::Post && seen.list.precedes(source));
            let adjoins = sequence.get() == expected.get() + 1
                || source.call.parsed("after").is_some_and(|after: Sequence| after <= expected);
            match (from_another && !newer, adjoins) {
                (true, _) => return Some(true),
                (false, false) => return None,
                (false, true)
                    if newer || Some(*sequence) >= field(page, "latestSequence") && page["nextAfter"].is_string() =>
                {
                    return Some(false);
                }
                (false, true) => expected = *sequence,
            }
        }
        None
    }
}

/// Where a reader stands after a page.
fn marker(event: &Event<'_>) -> Option<Sequence> {
    let last = rows(event.result_of(&[Op::Entries])?, "entries").last();
    last.map_or_else(|| Some(event.call.parsed("after").unwrap_or_default()), |entry| field(entry, "sequence"))
}

fn is_refused(event: &Event<'_>) -> bool {
    matches!(event.reply, Reply::Refused(_) | Reply::Throttled | Reply::Failing)
}
