//! What must hold of every page of entries.

use super::Seen;
use super::history::History;
use super::size::NEARLY_FULL;
use crate::contract::{Id, Sequence};
use crate::judge::{field, rows};

/// A page, as far as its order goes.
struct Page {
    conversation: Id,
    after: Sequence,
    sequences: Vec<Sequence>,
    next: Option<Sequence>,
}

pub(super) fn check(seen: &mut Seen<'_>, history: &mut History) {
    let entries = rows(seen.result, "entries");
    let sequences: Option<Vec<Sequence>> = entries.iter().map(|entry| field(entry, "sequence")).collect();
    let (Some(conversation), Some(sequences)) = (seen.call.parsed("conversationId"), sequences) else { return };
    let next = field(seen.result, "nextAfter");
    if !seen.result["entries"].is_array() || (next.is_none() && !seen.result["nextAfter"].is_null()) {
        return;
    }
    let page = Page { conversation, after: seen.call.parsed("after").unwrap_or_default(), sequences, next };
    if let Some(stray) =
        entries.iter().position(|it| field(it, "conversationId").is_some_and(|id: Id| id != conversation))
    {
        return seen.breaks("entries.complete", format!("entries[{stray}] belongs to another conversation"));
    }
    // A page that is out of order breaks the later rules only as a result.
    if let Some((requirement, message)) = disorder(&page) {
        return seen.breaks(requirement, message);
    }
    if let Some((requirement, message)) = loss(seen, &page, history) {
        if seen.bytes() > NEARLY_FULL {
            seen.breaks("entries.size-limit", format!("a page that was cut for size loses work: {message}"));
        }
        seen.breaks(requirement, message);
    } else if let Some(message) = wrong_latest(seen, &page, history) {
        seen.breaks("entries.latest-sequence", message);
    }
    for (sequence, entry) in page.sequences.iter().zip(entries) {
        history.shown(seen, conversation, *sequence, entry);
    }
}

impl Page {
    /// Where a reader's marker stands after it.
    fn marker(&self) -> Sequence {
        self.sequences.last().copied().unwrap_or(self.after)
    }
}

fn disorder(page: &Page) -> Option<(&'static str, String)> {
    let Page { after, sequences, .. } = page;
    if let Some(index) = sequences.windows(2).position(|pair| pair[0] >= pair[1]) {
        let (earlier, later) = (sequences[index], sequences[index + 1]);
        let message = format!("entries[{}].sequence: expected more than \"{earlier}\", got \"{later}\"", index + 1);
        return Some(("entries.ascending", message));
    }
    let first = sequences.first().filter(|first| *first <= after)?;
    Some(("entries.after-exclusive", format!("entries[0].sequence: expected more than \"{after}\", got \"{first}\"")))
}

/// How a reader who follows this page would miss or repeat an entry.
fn loss(seen: &Seen<'_>, page: &Page, history: &History) -> Option<(&'static str, String)> {
    let marker = page.marker();
    let absent = |sequence: &Sequence| page.sequences.binary_search(sequence).is_err();
    match (history.before(seen.exchange, page.conversation, page.after).find(absent), page.next) {
        (Some(missing), _) if missing < marker => {
            Some(("entries.complete", format!("entry {missing} exists, but the page skips it and goes on to {marker}")))
        }
        (Some(missing), Some(next)) if missing <= next => {
            Some(("entries.complete", format!("nextAfter is \"{next}\", which skips entry {missing}")))
        }
        (Some(missing), None) => Some((
            "entries.null-continuation",
            format!("nextAfter is null, but entry {missing} exists and was not returned"),
        )),
        (_, Some(next)) if next <= page.after => {
            Some(("entries.complete", format!("nextAfter is \"{next}\", which does not advance past `after`")))
        }
        (_, Some(next)) if next < marker => {
            Some(("entries.complete", format!("nextAfter is \"{next}\", which would repeat entry {marker}")))
        }
        _ => None,
    }
}

/// While others write, the page and its `latestSequence` may each be a moment older than the other.
fn wrong_latest(seen: &Seen<'_>, page: &Page, history: &History) -> Option<String> {
    let latest: Sequence = field(seen.result, "latestSequence")?;
    let known = history.before(seen.exchange, page.conversation, Sequence::START).next_back();
    let newest = known.max(page.sequences.last().copied().filter(|_| seen.alone))?;
    if latest < newest {
        Some(format!("latestSequence: expected at least \"{newest}\", which exists, got \"{latest}\""))
    } else if seen.alone && page.next.is_none() && latest > page.marker() {
        Some(format!("latestSequence is \"{latest}\", but the entries end at \"{newest}\""))
    } else {
        None
    }
}
