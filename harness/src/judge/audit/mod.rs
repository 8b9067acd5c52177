//! Judges captured traffic. A capture may lack any exchange, so a finding rests only on those that it has.

mod acknowledgements;
mod discretion;
mod history;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value;

use self::discretion::Discretion;
use super::{Reply, Witness, conform, field};
use crate::contract::{Call, Id, Key, Op};
use crate::evidence::{Caller, Capture, Captured, Finding, ScenarioResult, counted};

/// Findings that are kept for each requirement and server.
const FINDINGS_EACH: usize = 10;
/// What only this API says, by which its servers are told from others that have some of the same routes.
const MARKS: [&str; 5] = ["\"conversationId\"", "\"latestSequence\"", "\"workplaceId\"", "\"np1.", "\"conversations\""];

/// A captured call, and what its answer amounts to.
struct Event<'a> {
    captured: &'a Captured,
    call: Call,
    reply: Reply,
    /// Whether a standing check failed on it, which may explain whatever else is wrong with it.
    faulted: bool,
}

/// A finding, and the events that prove it, in order.
struct Proof<'a> {
    finding: Finding,
    events: Vec<&'a Captured>,
}

impl<'a> Event<'a> {
    /// Its result, if it is a call of one of these operations that succeeded.
    fn result_of(&self, ops: &[Op]) -> Option<&Value> {
        if let Reply::Success(result) = &self.reply { ops.contains(&self.call.op).then_some(result) } else { None }
    }

    /// Whether it was over before the other began.
    fn precedes(&self, other: &Self) -> bool {
        let (this, other) = (self.captured, other.captured);
        (this.exchange.ended, this.number) < (other.exchange.started, other.number)
    }

    /// Its place in the order in which requests were sent.
    fn start(&self) -> (u64, usize) {
        (self.captured.exchange.started, self.captured.number)
    }

    fn conversation(&self) -> Option<Id> {
        self.call.parsed("conversationId")
    }
}

fn proof<'a>(requirement: &str, message: String, events: &[&Event<'a>]) -> Proof<'a> {
    Proof { finding: Finding::new(requirement, message), events: events.iter().map(|event| event.captured).collect() }
}

/// A result for each server of this API in the capture, or for the one that is named, and notes on what was left out.
pub fn audit(mut capture: Capture, file: &str, named: Option<&str>) -> (Vec<ScenarioResult>, Vec<String>) {
    name_callers(&mut capture.calls);
    capture.calls.sort_by_key(|captured| captured.exchange.ended);
    let mut servers: BTreeMap<&str, Vec<&Captured>> = BTreeMap::new();
    capture.calls.iter().for_each(|captured| servers.entry(&captured.server).or_default().push(captured));
    let (ours, others): (Vec<_>, Vec<_>) = servers.into_iter().partition(|(server, calls)| match named {
        Some(named) => named == *server,
        None => calls.iter().any(|captured| is_of_this_api(captured)),
    });
    let calls = || ours.iter().flat_map(|(_, calls)| calls);
    let (related, unanswered) = (calls().count(), calls().filter(|it| it.exchange.response().is_none()).count());
    let mut notes =
        vec![format!("{related} of {} in {file} are calls of the API", counted(capture.entries, "request"))];
    if unanswered > 0 {
        notes.push(format!(
            "{unanswered} of them could not be judged: the response is missing, cut, cached or a redirect"
        ));
    }
    if named.is_none() {
        notes.extend(others.iter().map(|(server, _)| {
            format!(
                "{server} has some of the API's routes, but no answer like the API's; name it with --server to judge it"
            )
        }));
    }
    let discretion = Discretion::of(&capture);
    let results = ours.iter().map(|(server, calls)| judge(&discretion.text(server), calls, file, &discretion));
    (results.collect(), notes.iter().map(|note| discretion.text(note)).collect())
}

/// Callers are numbered by their keys.
fn name_callers(calls: &mut [Captured]) {
    let mut numbers: HashMap<Key, usize> = HashMap::new();
    for captured in calls {
        let next = numbers.len() + 1;
        let number = captured.key.clone().map(|key| *numbers.entry(key).or_insert(next));
        captured.exchange.caller =
            Caller::Account(number.map_or("someone".into(), |number| format!("caller {number}")));
    }
}

fn is_of_this_api(captured: &Captured) -> bool {
    let Some((body, call)) = captured.exchange.success().zip(captured.exchange.call()) else { return false };
    let (text, chat) = (body.text(), call.op.row().name.starts_with("chat."));
    let marked = MARKS.iter().any(|mark| text.contains(mark) && (chat || !mark.contains("conversation")));
    let fits =
        |shape| serde_json::from_slice(&body.0).is_ok_and(|mut json| conform(shape, &mut json).malformed.is_none());
    marked || call.op.row().result.as_ref().is_some_and(fits)
}

fn judge(server: &str, calls: &[&Captured], file: &str, discretion: &Discretion) -> ScenarioResult {
    let mut witness = Witness::default();
    introduce(calls, &mut witness);
    let (mut events, mut proofs, mut judged) = (Vec::new(), Vec::new(), BTreeSet::new());
    for captured in calls {
        let observation = witness.observe(&captured.exchange, false);
        let Some(call) = observation.call else { continue };
        judged.extend(standing(&call, &observation.reply));
        let faulted = observation.findings.iter().any(|it| it.breaks() && it.requirement.starts_with("entries."));
        proofs.extend(observation.findings.into_iter().map(|finding| Proof { finding, events: vec![captured] }));
        events.push(Event { captured, call, reply: observation.reply, faulted });
    }
    proofs.extend(history::check(&events));
    proofs.extend(acknowledgements::check(&events, &mut judged));
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    proofs.retain(|proof| {
        let count = counts.entry(proof.finding.requirement.clone()).or_default();
        *count += 1;
        *count <= FINDINGS_EACH
    });
    let judged: Vec<String> = judged.into_iter().map(str::to_owned).collect();
    let cut = counts.iter().filter(|(_, count)| **count > FINDINGS_EACH);
    let mut result = ScenarioResult {
        file: file.to_owned(),
        requests: calls.len(),
        proves: judged.clone(),
        judged,
        findings: proofs.into_iter().map(|proof| discretion.show(proof, file)).collect(),
        notes: cut
            .map(|(id, count)| format!("{id} is broken {count} times; the first {FINDINGS_EACH} are kept"))
            .collect(),
        ..ScenarioResult::new(server, counted(calls.len(), "captured call"))
    };
    if result.judged.is_empty() && result.findings.is_empty() {
        result.status = crate::evidence::ScenarioStatus::Skipped;
        result.reason = Some("the capture holds no response of this server; save it with content".into());
    }
    result
}

/// A key belongs to an account if every status that it asked for names that one.
fn introduce(calls: &[&Captured], witness: &mut Witness) {
    let mut accounts: HashMap<&Caller, BTreeSet<Id>> = HashMap::new();
    for Captured { exchange, .. } in
        calls.iter().filter(|it| it.key.is_some() && it.exchange.target == Op::Whoami.row().path)
    {
        let status = exchange.success().and_then(|body| serde_json::from_slice(&body.0).ok());
        accounts.entry(&exchange.caller).or_default().extend(status.and_then(|it| field::<Id>(&it, "accountId")));
    }
    for (caller, ids) in accounts.into_iter().filter(|(_, ids)| ids.len() == 1) {
        ids.into_iter().for_each(|id| witness.introduce(&caller.to_string(), id));
    }
}

/// The requirements that one exchange is held to, whatever else was captured.
fn standing(call: &Call, reply: &Reply) -> Vec<&'static str> {
    let particular: &[&str] = match (reply, call.op) {
        (Reply::Refused(_), _) => return vec!["errors.envelope"],
        (Reply::Success(_), Op::Entries) => &["entries.after-exclusive", "entries.ascending", "entries.size-limit"],
        (Reply::Success(_), Op::Notifications) => &["notify.pages"],
        (Reply::Success(_), Op::Post) if call.text("text").is_some() => &["post.text-exact"],
        (Reply::Success(_), _) => &[],
        _ => return Vec::new(),
    };
    let limited = matches!(call.op, Op::Entries | Op::List) && call.input.contains_key("limit");
    let summarised = call.text("include").is_some_and(|words| words.contains("accounts"));
    let optional = [("page.limit", limited), ("accounts.summaries", summarised)].into_iter().filter(|it| it.1);
    ["wire.shape", "wire.no-extra-fields"].iter().chain(particular).copied().chain(optional.map(|it| it.0)).collect()
}
