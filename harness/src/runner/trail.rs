//! What led up to a finding, told in the scenario's own names, so that its reader needs no other file.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::Value;

use crate::contract::Id;
use crate::evidence::{Body, Caller, Exchange, Finding, Location, abridge, counted};
use crate::judge::Reply;
use crate::scenario::{Names, Part};

/// Requests that are kept.
const KEPT: usize = 40;
/// Requests in a row from one line of a file, after which only the newest is kept.
const ALIKE: usize = 6;
/// Characters of a path or a body.
const CHARS: usize = 140;
const SENTINEL: &str = "the runner's sentinel (left out of results)";

static IDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}").expect("the pattern is valid"));

/// The newest requests of a scenario's steps.
#[derive(Debug, Default)]
pub(super) struct Trail {
    marks: VecDeque<Mark>,
    forgotten: usize,
}

#[derive(Debug)]
struct Mark {
    /// The step and the line that sent it.
    place: (usize, usize),
    /// Requests from the same line just before it that were not kept.
    skipped: usize,
    caller: Caller,
    request: String,
    sent: Body,
    outcome: String,
}

/// What a scenario calls the IDs that it knows.
pub(super) struct Glossary<'a>(BTreeMap<&'a str, &'a str>);

impl Trail {
    /// Notes a request of the step at that location. A read that is repeated stands as its last attempt.
    pub fn mark(&mut self, location: &Location, exchange: &Exchange, reply: &Reply) {
        let place = (location.step, location.line);
        let mut skipped = 0;
        let request = format!("{} {}", exchange.method, exchange.target);
        let is_poll = |last: &mut Mark| {
            exchange.method == "GET" && (last.place, &last.caller, &last.request) == (place, &exchange.caller, &request)
        };
        if let Some(earlier_look) = self.marks.pop_back_if(is_poll) {
            skipped = earlier_look.skipped;
        } else if self.marks.iter().rev().take_while(|mark| mark.place == place).nth(ALIKE - 1).is_some() {
            skipped = self.marks.pop_back().map_or(0, |mark| mark.skipped + 1);
        } else if self.marks.len() == KEPT {
            self.forgotten += self.marks.pop_front().map_or(0, |mark| mark.skipped + 1);
        }
        let status = exchange.response().map_or_else(|| "no response".to_owned(), |it| it.status.to_string());
        let gist = if let Reply::Success(result) = reply { gist(result) } else { None };
        self.marks.push_back(Mark {
            place,
            skipped,
            caller: exchange.caller.clone(),
            request,
            sent: exchange.request.clone(),
            outcome: gist.map(|gist| format!("{status}, {gist}")).unwrap_or(status),
        });
    }

    /// A line for each request before those that the finding shows in full.
    pub fn before(&self, finding: &Finding, glossary: &Glossary<'_>) -> Vec<String> {
        let is_shown = |mark: &&Mark| {
            finding.exchanges.iter().any(|it| it.request == mark.request && it.caller == mark.caller.to_string())
        };
        let shown = self.marks.iter().rev().take(finding.exchanges.len()).take_while(is_shown).count();
        let gap = |count: usize| (count > 0).then(|| format!("… {}", counted(count, "request")));
        let marks = self.marks.iter().take(self.marks.len() - shown);
        let lines = marks.flat_map(|mark| gap(mark.skipped).into_iter().chain([mark.line(glossary)]));
        gap(self.forgotten).into_iter().chain(lines).collect()
    }
}

impl Mark {
    fn line(&self, glossary: &Glossary<'_>) -> String {
        let mut words = abridge(&glossary.rename(&self.request), CHARS);
        if !self.sent.is_empty() {
            words = format!("{words} {}", abridge(&glossary.rename(&brief(&self.sent)), CHARS));
        }
        format!("as {}: {words}  →  {}", self.caller, self.outcome)
    }
}

/// A body whose operation ID is cut to what it takes to see a retry.
fn brief(body: &Body) -> String {
    let text = body.text();
    let id = text.strip_prefix(r#"{"operationId":""#).and_then(|rest| IDS.find(rest).filter(|id| id.start() == 0));
    id.map_or_else(|| text.to_string(), |id| text.replacen(id.as_str(), &format!("{:.4}…", id.as_str()), 1))
}

/// What later steps are most likely to turn on.
fn gist(result: &Value) -> Option<String> {
    let rows = ["entries", "conversations", "notifications"]
        .into_iter()
        .find_map(|name| result.get(name)?.as_array().map(|rows| format!("{name}: {}", rows.len())));
    let entry = || Some(format!("entry {}", abridge(result.get("entry")?.get("sequence")?.as_str()?, CHARS)));
    rows.or_else(entry).or_else(|| (result.get("changed")? == false).then(|| "no change".to_owned()))
}

impl<'a> Glossary<'a> {
    /// Where an ID has several names, an account's handle wins.
    pub fn new(names: &'a Names, parts: &[Part]) -> Self {
        let ids = names.iter().filter_map(|(name, value)| Some((value.as_str()?, name)));
        let mut ids: Vec<_> = ids.filter(|(id, _)| id.parse::<Id>().is_ok()).collect();
        ids.sort_by_cached_key(|(_, name)| (parts.iter().any(|part| part.handle == *name), *name));
        Self(ids.into_iter().collect())
    }

    fn rename(&self, text: &str) -> String {
        let name = |id: &Captures<'_>| self.0.get(&id[0]).map_or_else(|| id[0].to_owned(), |name| format!("${name}"));
        IDS.replace_all(text, name).into_owned()
    }

    /// Puts names in the finding's message, and says which ID each name in it, or in its requests, stands for.
    pub fn explain(&self, finding: &mut Finding, is_sentinel: impl Fn(Id) -> bool) {
        let requests = finding.exchanges.iter().flat_map(|it| [&it.request, &it.sent]);
        for id in requests.chain([&finding.message]).flat_map(|text| IDS.find_iter(text)) {
            finding.names.extend(self.0.get(id.as_str()).map(|name| (id.as_str().to_owned(), format!("${name}"))));
        }
        let results = finding.exchanges.iter().map(|it| &it.received).chain([&finding.message]);
        let sentinels =
            results.flat_map(|text| IDS.find_iter(text)).filter(|id| id.as_str().parse().is_ok_and(&is_sentinel));
        finding.names.extend(sentinels.map(|id| (id.as_str().to_owned(), SENTINEL.to_owned())));
        finding.message = self.rename(&finding.message);
    }
}
