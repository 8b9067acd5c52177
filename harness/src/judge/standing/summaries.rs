//! `include=accounts`: one summary for each account that a response names, and none without it.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Seen;
use crate::contract::Id;
use crate::judge::{field, rows};

pub(super) fn check(seen: &mut Seen<'_>) {
    let message = match (seen.includes("accounts"), seen.result.get("accounts")) {
        (false, None) => return,
        (false, Some(_)) => return seen.breaks("accounts.opt-in", "accounts is there, but was not asked for".into()),
        (true, None) => Some("accounts was asked for, but is missing".to_owned()),
        (true, Some(_)) => fault(seen.result),
    };
    message.into_iter().for_each(|message| seen.breaks("accounts.summaries", message));
}

fn fault(result: &Value) -> Option<String> {
    let named = named_accounts(result);
    let mut summarised = BTreeSet::new();
    for id in rows(result, "accounts").iter().filter_map(|summary| field::<Id>(summary, "accountId")) {
        if !summarised.insert(id) {
            return Some(format!("accounts has two summaries of {id}"));
        } else if !named.contains(&id) {
            return Some(format!("accounts has a summary of {id}, whom the response does not name"));
        }
    }
    named.difference(&summarised).next().map(|id| format!("the response names {id}, but accounts has no summary of it"))
}

/// The accounts that a result names, outside its summaries.
pub fn named_accounts(result: &Value) -> BTreeSet<Id> {
    let mut named = BTreeSet::new();
    collect(result, &mut named);
    named
}

fn collect(value: &Value, named: &mut BTreeSet<Id>) {
    named.extend(["actorId", "accountId"].into_iter().filter_map(|name| field::<Id>(value, name)));
    named.extend(rows(value, "accountIds").iter().filter_map(|id| id.as_str()?.parse::<Id>().ok()));
    let inner = ["entries", "conversations", "participants"].into_iter().flat_map(|name| rows(value, name));
    inner.chain(value.get("latestEntry")).for_each(|inner| collect(inner, named));
}
