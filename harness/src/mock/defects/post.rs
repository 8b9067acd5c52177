//! Mistakes in creating a conversation and in posting to one.

use serde_json::Value;

use crate::contract::{Command, Content, Op, Reference, Refusal, Sequence, limits};
use crate::mock::twist::{Hook::*, Twist};

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "first-named-is-creator",
        "create.first-entry",
        "The actor of a `created` entry is the first account that was named",
        Around(&[Op::Create], |turn| turn.run_rewriting(|_, entry| entry.actor_id = entry.content.affected()[0])),
    ),
    Twist::defect(
        "creator-need-not-take-part",
        "create.participants",
        "An agent creates a conversation for others, without itself",
        Around(&[Op::Create], |turn| {
            let all_fit = turn.named().into_iter().all(|account| turn.is_active_agent(account));
            turn.run_waiving(all_fit, &["create.participants"])
        }),
    ),
    Twist::defect(
        "hundred-and-first-added",
        "create.participants",
        "An add checks the limit of 100 before it counts the newcomers",
        Around(&[Op::Add], |turn| {
            turn.run_waiving(turn.headcount() < Some(limits::PARTICIPANTS), &["create.participants"])
        }),
    ),
    Twist::defect(
        "newcomer-posts-as-its-adder",
        "post.actor",
        "A newcomer's message is put down to whoever added it, if it follows the join",
        Around(&[Op::Post], |turn| {
            turn.run_rewriting(|conversation, entry| {
                let previous = &conversation.entries[conversation.entries.len() - 2];
                if previous.sequence != Sequence::FIRST && previous.affected.contains(&entry.actor_id) {
                    entry.actor_id = previous.actor;
                }
            })
        }),
    ),
    Twist::defect(
        "line-ends-normalised",
        "post.text-exact",
        "CRLF in a message becomes LF",
        Input(&[Op::Post], |call| {
            if let Some(Value::String(text)) = call.input.get_mut("text") {
                *text = text.replace("\r\n", "\n");
            }
        }),
    ),
    Twist::defect(
        "topic-loses-its-mark",
        "post.text-exact",
        "A topic loses a leading byte-order mark",
        Input(&[Op::Create], |call| {
            if let Some(Value::String(topic)) = call.input.get_mut("topic") {
                *topic = topic.trim_start_matches('\u{feff}').to_owned();
            }
        }),
    ),
    Twist::defect(
        "text-limit-counts-characters",
        "post.text-limits",
        "A message within 64,000 characters is taken, and cut to what its column holds",
        Input(&[Op::Post], |call| {
            if let Some(Value::String(text)) = call.input.get_mut("text")
                && text.chars().count() <= limits::TEXT_BYTES
            {
                text.truncate(text.floor_char_boundary(limits::TEXT_BYTES));
            }
        }),
    ),
    Twist::defect(
        "longest-topic-refused",
        "post.text-limits",
        "A topic of exactly 1,000 bytes is refused",
        Around(&[Op::Create], |turn| match turn.call.text("topic").map(str::len) {
            Some(limits::TOPIC_BYTES) => Err(Refusal::other(400, "invalid_input", "`topic` is too long")),
            _ => turn.run(),
        }),
    ),
    Twist::defect(
        "references-grouped-by-kind",
        "post.references",
        "A message's files come back before its mail",
        Around(&[Op::Post], |turn| {
            turn.run_rewriting(|_, entry| {
                if let Content::Message { references, .. } = &mut entry.content {
                    references.sort_by_key(|reference| matches!(reference, Reference::MailMessage { .. }));
                }
            })
        }),
    ),
    Twist::defect(
        "outsider-reads-with-summaries",
        "post.participants-only",
        "With `include=accounts`, anyone reads a conversation's participants",
        Around(&[Op::Read], |turn| {
            turn.run_waiving(matches!(turn.command, Command::Read { summaries: true, .. }), &["post.participants-only"])
        }),
    ),
    Twist::defect(
        "outsider-reads-later-pages",
        "post.participants-only",
        "Only the first page of entries is kept from outsiders",
        Around(&[Op::Entries], |turn| turn.run_waiving(turn.continues(), &["post.participants-only"])),
    ),
    Twist::defect(
        "admin-posts-from-outside",
        "post.admin-outside",
        "An admin posts to a conversation that it never took part in",
        Around(&[Op::Post], |turn| turn.run_waiving(!turn.has_departed(), &["post.admin-outside"])),
    ),
];
