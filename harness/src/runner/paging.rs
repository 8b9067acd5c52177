//! Follows continuations, through short and empty pages, and joins the pages into one result.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::play::{Halt, Lane, Play};
use super::request::{Answered, Asker};
use crate::contract::{Call, Id};
use crate::evidence::Finding;
use crate::judge::{self, conversation_of, field, rows};
use crate::scenario::Matcher;

/// Empty pages in a row, after which a scan is taken to have no end.
const EMPTY_PAGES: usize = 1_000;
/// Bytes that one scan reads.
const SCAN_BYTES: usize = 64 << 20;
/// The last exchanges of a scan that a finding shows.
const SHOWN: usize = 3;

/// How far a scan goes.
#[derive(Debug, Default)]
pub(super) struct Extent<'a> {
    /// The most pages; all if none is given.
    pub pages: Option<usize>,
    /// Stop after a page with a row like this.
    pub until: Option<&'a Matcher>,
    /// The result of an earlier scan, to go on with.
    pub earlier: Option<Value>,
}

impl Play<'_> {
    /// Reads pages. The result is that of the last page, with the rows and summaries of all, and their sizes.
    pub(super) async fn scan(
        &self,
        lane: &mut Lane,
        asker: &Asker<'_>,
        mut call: Call,
        extent: Extent<'_>,
    ) -> Result<Answered, Halt> {
        let Some((name, continuation)) = call.op.paging() else { return self.call(lane, asker, &call).await };
        let mut scan = Scan { name, ..Scan::default() };
        let mut exchanges = Vec::new();
        if let Some(earlier) = extent.earlier {
            match &earlier[continuation] {
                Value::Null => return Ok(Answered::with(earlier)),
                next => call = call.with("after", next.clone()),
            }
            scan.add(earlier);
            scan.sizes.clear();
        }
        loop {
            let mut answered = self.call(lane, asker, &call).await?;
            scan.bytes +=
                answered.exchanges.iter().filter_map(|it| it.success()).map(|body| body.0.len()).sum::<usize>();
            exchanges.append(&mut answered.exchanges);
            exchanges.drain(..exchanges.len().saturating_sub(SHOWN));
            let page = match answered.outcome {
                Ok(page) => page,
                refused => return Ok(Answered { outcome: refused, exchanges }),
            };
            let next = page[continuation].as_str().map(str::to_owned);
            let wanted = |until| rows(&page, name).iter().any(|row| judge::check(until, row, &lane.names).is_ok());
            let reached = extent.until.is_some_and(wanted) || extent.pages == Some(scan.sizes.len() + 1);
            let repeated = scan.add(page);
            let next = next.filter(|_| !reached);
            let endless = next.as_deref().and_then(|next| scan.endless(next, &call));
            if let Some(fault) = repeated.or(endless.clone()) {
                let answered = Answered { outcome: Ok(Value::Null), exchanges: exchanges.clone() };
                self.find(lane, answered.shows(Finding::new(call.op.row().basis, fault)));
                lane.root_cause.get_or_insert_with(|| call.op.row().basis.to_owned());
            }
            match next.filter(|_| endless.is_none()) {
                None => return Ok(Answered { outcome: Ok(scan.finish()), exchanges }),
                Some(_) if scan.bytes > SCAN_BYTES => {
                    return Err(Halt::Blocked(format!("a scan of {name} had no end within {} MiB", SCAN_BYTES >> 20)));
                }
                Some(next) => call = call.with("after", next),
            }
        }
    }

    /// Leaves out the conversations and notifications that the scenario did not make, and their summaries.
    pub(super) fn keep_own(&self, result: &mut Value) {
        let cast = &self.state.lock().cast;
        if let Some(Value::Array(rows)) = result.get_mut("notifications") {
            rows.retain(|row| cast.owns(conversation_of(row)));
        }
        if let Some(Value::Array(rows)) = result.get_mut("conversations") {
            rows.retain(|row| cast.owns(field(row, "conversationId")));
            let named = judge::named_accounts(result);
            if let Some(Value::Array(summaries)) = result.get_mut("accounts") {
                summaries.retain(|summary| field(summary, "accountId").is_some_and(|id| named.contains(&id)));
            }
        }
    }
}

#[derive(Default)]
struct Scan {
    name: &'static str,
    last: Map<String, Value>,
    rows: Vec<Value>,
    summaries: Option<Vec<Value>>,
    sizes: Vec<usize>,
    bytes: usize,
    ids: HashSet<Id>,
    followed: HashSet<String>,
}

impl Scan {
    /// Takes in a page, and says which of its rows had come on an earlier one.
    fn add(&mut self, page: Value) -> Option<String> {
        let Value::Object(mut page) = page else { return None };
        let mut take = |name: &str| match page.get_mut(name).map(Value::take) {
            Some(Value::Array(rows)) => Some(rows),
            _ => None,
        };
        let rows = take(self.name).unwrap_or_default();
        if let Some(mut summaries) = take("accounts") {
            let known = self.summaries.get_or_insert_default();
            summaries.retain(|summary| !known.iter().any(|it| it["accountId"] == summary["accountId"]));
            known.append(&mut summaries);
        }
        // An entry that comes twice has broken a standing check already.
        let key = if self.name == "notifications" { "id" } else { "conversationId" };
        let ids: Vec<Id> = rows.iter().filter(|_| self.name != "entries").filter_map(|row| field(row, key)).collect();
        let repeated =
            ids.iter().find(|id| self.ids.contains(id)).map(|id| format!("{id} is on two pages of one scan"));
        self.ids.extend(ids);
        self.sizes.push(rows.len());
        self.rows.extend(rows);
        self.last = page;
        repeated
    }

    /// Why following this continuation would never end, if it would not.
    fn endless(&mut self, next: &str, call: &Call) -> Option<String> {
        if call.text("after") == Some(next) || !self.followed.insert(next.to_owned()) {
            Some(format!("the continuation {next:?} was followed already, so the scan would never end"))
        } else if self.sizes.iter().rev().take_while(|size| **size == 0).count() >= EMPTY_PAGES {
            Some(format!("the scan has no end: {EMPTY_PAGES} empty pages in a row"))
        } else {
            None
        }
    }

    fn finish(mut self) -> Value {
        self.last.insert(self.name.to_owned(), self.rows.into());
        self.last.extend(self.summaries.map(|summaries| ("accounts".to_owned(), summaries.into())));
        self.last.insert("pages".to_owned(), self.sizes.into());
        self.last.into()
    }
}
