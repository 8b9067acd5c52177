//! Mistakes in reading entries.

use std::time::Instant;

use jiff::SignedDuration;

use super::COMMIT_TIME;
use crate::contract::{Command, Content, Entry, EntryFields, Id, Op, Reply, Sequence, limits};
use crate::mock::insight::is_message;
use crate::mock::turn::Turn;
use crate::mock::twist::{Hook::*, Twist};
use crate::workplace::Outcome;

/// What is left free in a page for its own fields and its summaries.
const ENVELOPE_ROOM: usize = 20_000;

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "after-a-departure-inclusive",
        "entries.after-exclusive",
        "A page that starts after a leave or a removal repeats that entry",
        Around(&[Op::Entries], |turn| {
            let after = turn.call.parsed("after").and_then(|after| turn.conversation()?.entry(after));
            let departure =
                after.filter(|entry| matches!(entry.fields().content, Content::Left { .. } | Content::Removed { .. }));
            let earlier = departure.and_then(|entry| Sequence::new(entry.sequence.get() - 1));
            if let (Command::Entries(query), Some(earlier)) = (&mut turn.command, earlier) {
                query.after = earlier;
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "sequences-sorted-as-text",
        "entries.ascending",
        "A page is sorted by its sequences as text, so 10 comes before 9",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|_, _, _, page| page.entries.sort_by_key(|entry| entry.sequence.to_string()))
        }),
    ),
    Twist::defect(
        "third-page-skips-an-entry",
        "entries.complete",
        "From the second page on, the entry that was read ahead becomes `nextAfter`",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|turn, conversation, _, page| {
                if let Some(next) = page.next_after.as_mut().filter(|_| turn.continues()) {
                    *next = conversation.after(*next)[0].sequence;
                }
            })
        }),
    ),
    Twist::defect(
        "only-messages-continue",
        "entries.null-continuation",
        "`nextAfter` is null when only system entries are left",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|_, conversation, _, page| {
                page.next_after.take_if(|next| !conversation.after(*next).iter().any(|entry| is_message(entry)));
            })
        }),
    ),
    Twist::defect(
        "latest-sequence-of-messages",
        "entries.latest-sequence",
        "`latestSequence` is that of the newest message",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|_, conversation, _, page| page.latest_sequence = conversation.headline)
        }),
    ),
    Twist::defect(
        "empty-page-has-latest-one",
        "entries.latest-sequence",
        "An empty page has 1 for `latestSequence`",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|_, _, _, page| {
                if page.entries.is_empty() {
                    page.latest_sequence = Sequence::FIRST;
                }
            })
        }),
    ),
    Twist::defect(
        "size-leaves-out-the-envelope",
        "entries.size-limit",
        "The size limit counts the entries, but not the JSON around them",
        Setup(|world| world.workplace.policy.page_bytes += 50),
    ),
    Twist::defect(
        "size-leaves-out-escapes",
        "entries.size-limit",
        "The size limit counts texts as they are stored, before they are escaped",
        Around(&[Op::Entries], size_leaves_out_escapes),
    ),
    Twist::defect(
        "continuation-past-the-cut",
        "entries.size-limit",
        "`nextAfter` points past the entries that were cut for size",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|_, conversation, query, page| {
                let uncut = conversation.after(query.after).iter().take(query.limit).next_back();
                page.next_after = page.next_after.and(uncut.map(|entry| entry.sequence));
            })
        }),
    ),
    Twist::defect(
        "after-through-a-double",
        "entries.big-sequences",
        "`after` is read as a floating-point number",
        Around(&[Op::Entries], |turn| {
            if let Command::Entries(query) = &mut turn.command {
                query.after = rounded(query.after);
            }
            turn.run()
        }),
    ),
    Twist::defect(
        "read-through-a-double",
        "entries.big-sequences",
        "A conversation's own `latestSequence` passes through a floating-point number",
        Around(&[Op::Read], |turn| {
            turn.run_then(|_, reply| {
                if let Reply::Conversation(view) = reply {
                    view.latest_sequence = rounded(view.latest_sequence);
                }
            })
        }),
    ),
    Twist::defect(
        "removed-is-its-own-actor",
        "entries.system",
        "The actor of a `removed` entry is the account that was removed",
        Around(&[Op::Remove], |turn| turn.run_rewriting(|_, entry| entry.actor_id = entry.content.affected()[0])),
    ),
    Twist::defect(
        "join-returns-another-id",
        "entries.immutable",
        "The `joined` entry that an add returns has another `entryId` than the stored one",
        Around(&[Op::Add], |turn| {
            turn.run_then(|turn, reply| {
                if let Reply::Membership { entry: Some(entry), .. } = reply {
                    *entry = Entry::new(&EntryFields { entry_id: turn.world.chance.new_id(), ..entry.fields() });
                }
            })
        }),
    ),
    Twist::defect(
        "messages-expire",
        "entries.retention",
        "The job that purges notifications also purges messages of that age",
        Around(&[Op::Entries], |turn| {
            let cutoff = turn.world.chance.now.0 - SignedDuration::from_hours(24 * limits::NOTIFICATION_DAYS as i64);
            if turn.conversation().is_none_or(|conversation| conversation.created_at.0 > cutoff) {
                return turn.run();
            }
            turn.run_viewing(|entry| {
                (!is_message(entry) || entry.fields().created_at.0 > cutoff).then(|| entry.clone())
            })
        }),
    ),
    Twist::defect(
        "sequence-before-commit",
        "entries.no-gaps-under-load",
        "A message takes its sequence before it commits, so a reader can pass it",
        Each(&[Around(&[Op::Post], commit_slowly), Around(&[Op::Entries], read_committed)]),
    ),
];

fn size_leaves_out_escapes(turn: &mut Turn) -> Outcome {
    turn.run_paging(|turn, conversation, query, page| {
        let waiting = conversation.after(query.after);
        let mut bytes = 0;
        let fitting = waiting.iter().take(query.limit).take_while(|entry| {
            let escapes = serde_json::to_string(entry).unwrap_or_default().matches('\\').count();
            bytes += entry.bytes() - escapes;
            bytes <= limits::PAGE_BYTES - ENVELOPE_ROOM
        });
        let count = fitting.count().max(page.entries.len());
        *page = turn.world.workplace.page(conversation, &waiting[..count], query.summaries);
    })
}

fn rounded(sequence: Sequence) -> Sequence {
    Sequence::new(sequence.get() as f64 as u64).unwrap_or(Sequence::MAX)
}

/// Entries that have their sequence, and when each commits.
#[derive(Clone, Default)]
struct Uncommitted(Vec<(Id, Sequence, Instant)>);

/// A write is slow when an index has to grow for it.
fn commit_slowly(turn: &mut Turn) -> Outcome {
    turn.run_then(|turn, reply| {
        if let Some((id, entry)) = turn.command.conversation().zip(reply.entry())
            && matches!(entry.sequence.get(), 8 | 16 | 32)
        {
            turn.hold = COMMIT_TIME;
            turn.memory::<Uncommitted>().0.push((id, entry.sequence, Instant::now() + COMMIT_TIME));
        }
    })
}

fn read_committed(turn: &mut Turn) -> Outcome {
    let conversation = turn.command.conversation();
    let Uncommitted(writes) = turn.memory();
    writes.retain(|(.., commits)| *commits > Instant::now());
    let hidden: Vec<Sequence> = writes.iter().filter(|it| Some(it.0) == conversation).map(|it| it.1).collect();
    turn.run_viewing(|entry| (!hidden.contains(&entry.sequence)).then(|| entry.clone()))
}
