//! The two actions that work a conversation's entries over many requests: `fill` and `follow`.

use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::paging::Extent;
use super::play::{Halt, Lane, Play};
use super::request::{Answered, Asker, Purpose};
use crate::contract::{Call, Op, limits};
use crate::judge::rows;
use crate::scenario::text_of;

/// Bytes that `fill` may be asked for.
const FILL_BYTES: u64 = 16 << 20;

/// The entries call that these inputs describe.
fn entries(input: &Map<String, Value>) -> Call {
    let mut call = Call::new(Op::Entries).with("conversationId", input["conversation"].clone());
    call.input.extend(
        input
            .iter()
            .filter(|(name, _)| ["include", "limit"].contains(&name.as_str()))
            .map(|(name, value)| (name.clone(), value.clone())),
    );
    call
}

fn json_bytes(value: &Value) -> usize {
    value.to_string().len()
}

impl Play<'_> {
    /// Posts until one page of all the entries would be exactly so many bytes. Servers spend different amounts on an
    /// entry, so it measures a short message of its own first.
    pub(super) async fn fill(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        input: &Map<String, Value>,
    ) -> Result<Answered, Halt> {
        let asker = Asker { purpose: Purpose::SetUp, ..asker.clone() };
        let goal = input["bytes"].as_u64().filter(|bytes| *bytes <= FILL_BYTES);
        let goal = goal.ok_or_else(|| self.lacking(lane, "`bytes` is a number, up to 16 MiB"))? as usize;
        let unit = input.get("with").map(|with| text_of(with).into_owned()).filter(|unit| !unit.is_empty());
        let unit = unit.unwrap_or_else(|| "x".into());
        let unit_bytes = json_bytes(&unit.as_str().into()) - 2;
        let post = |lane: &Lane, text: String| {
            let operation = lane.names.operation(None).to_string();
            Call::new(Op::Post)
                .with("conversationId", input["conversation"].clone())
                .with("operationId", operation)
                .with("text", text)
        };
        self.call(lane, &asker, &post(lane, "x".into())).await?;
        let read = self.scan(lane, &asker, entries(input).with("limit", limits::PAGE_MAX), Extent::default()).await?;
        let Ok(Value::Object(mut page)) = read.outcome else { return Ok(read) };
        page.remove("pages");
        let mut page = Value::Object(page);
        let mut all = rows(&page, "entries").to_vec();
        let mut size = json_bytes(&page);
        // The most that one message holds of the filler, less room for the padding that makes a size exact.
        let most = (limits::TEXT_BYTES.saturating_sub(unit_bytes + 1_000) / unit.len()) * unit_bytes;
        while let Some(mut next) = all.last().cloned().filter(|_| size < goal) {
            let number = text_of(&next["sequence"]).parse::<u64>().unwrap_or_default().saturating_add(1);
            let growth = |sequence: &Value| json_bytes(sequence).saturating_sub(json_bytes(&page["latestSequence"]));
            let Some(fields) = next.as_object_mut() else { break };
            fields.extend([("text".into(), "".into()), ("sequence".into(), number.to_string().into())]);
            let overhead = json_bytes(&next) + 1 + growth(&next["sequence"]);
            let Some(room) = (goal - size).checked_sub(overhead).filter(|room| *room > 0) else { break };
            // The last two messages share what is left, so that the last is never too short to exist.
            let bytes = if room <= most { room } else { most.min(room / 2 + room / 4) };
            let text = unit.repeat(bytes / unit_bytes) + &"x".repeat(bytes % unit_bytes);
            let posted = self.call(lane, &asker, &post(lane, text)).await?;
            let entry = match &posted.outcome {
                Ok(result) if result["entry"].is_object() && all.len() < 1_000 => result["entry"].clone(),
                _ => return Ok(posted),
            };
            size += json_bytes(&entry) + 1 + growth(&entry["sequence"]);
            page["latestSequence"] = entry["sequence"].clone();
            all.push(entry);
        }
        Ok(Answered::with(json!({"entries": all})))
    }

    /// Resumes from its last entry, as the guide says, until the other lanes have ended; then once more.
    pub(super) async fn follow(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        input: &Map<String, Value>,
    ) -> Result<Answered, Halt> {
        let asker = Asker { purpose: Purpose::SetUp, ..asker.clone() };
        let mut seen: Vec<Value> = Vec::new();
        loop {
            let busy = lane.at_work.as_ref().is_some_and(|lanes| lanes.load(Ordering::Relaxed) > 0);
            let again = self.pause(lane, busy.then_some(Duration::ZERO)).await?;
            let marker = seen.last().map_or_else(|| "0".into(), |entry| entry["sequence"].clone());
            let mut read = self.scan(lane, &asker, entries(input).with("after", marker), Extent::default()).await?;
            let Ok(result) = &mut read.outcome else { return Ok(read) };
            seen.extend_from_slice(rows(result, "entries"));
            if !again {
                *result = json!({"entries": seen});
                return Ok(read);
            }
        }
    }
}
