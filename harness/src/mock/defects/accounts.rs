//! Mistakes in the summaries of accounts, and in the directory.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use crate::contract::{Command, Id, Op, Reply};
use crate::mock::insight::objects;
use crate::mock::twist::{Hook::*, Ops, Twist};

const SUMMARISED: Ops = &[Op::List, Op::Read, Op::Entries];

pub const DEFECTS: &[Twist] = &[
    Twist::defect(
        "summaries-of-actors-only",
        "accounts.summaries",
        "The summaries of a page of entries leave out those whom an entry only affects",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|_, _, _, page| {
                if let Some(summaries) = &mut page.accounts {
                    summaries.retain(|it| page.entries.iter().any(|entry| entry.actor == it.account_id));
                }
            })
        }),
    ),
    Twist::defect(
        "summaries-of-the-look-ahead",
        "accounts.summaries",
        "The summaries of a page cover the entry that was read ahead",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|turn, conversation, query, page| {
                let read = conversation.after(query.after).iter().take(page.entries.len() + 1);
                if let Some(summaries) = &mut page.accounts {
                    *summaries = turn.world.workplace.summaries(read.flat_map(|entry| entry.accounts()));
                }
            })
        }),
    ),
    Twist::defect(
        "empty-page-has-accounts",
        "accounts.opt-in",
        "An empty page of entries has `accounts`, asked for or not",
        Around(&[Op::Entries], |turn| {
            turn.run_paging(|_, _, _, page| {
                if page.entries.is_empty() {
                    page.accounts = Some(Vec::new());
                }
            })
        }),
    ),
    Twist::defect(
        "summaries-added-after-the-cut",
        "accounts.size-limit",
        "A page is cut to size before it gets its summaries",
        Around(&[Op::Entries], |turn| {
            let asked = turn.command.clone();
            if let Command::Entries(query) = &mut turn.command {
                query.summaries = false;
            }
            turn.run_paging(|turn, conversation, _, page| {
                if let Command::Entries(query) = asked {
                    *page = turn.world.workplace.page(conversation, &page.entries, query.summaries);
                }
            })
        }),
    ),
    Twist::defect(
        "humans-have-no-summary",
        "accounts.human-actor",
        "Summaries are looked up among agents only",
        Json(&[Op::Entries], |_, result| retain(result, "accounts", |summary| summary["kind"] != "human")),
    ),
    Twist::defect(
        "names-cached",
        "accounts.current-name",
        "The summaries of entries keep the name that they first showed",
        Around(&[Op::Entries], |turn| {
            turn.run_then(|turn, reply| {
                let Reply::Entries(page) = reply else { return };
                let names = turn.memory::<HashMap<Id, Option<Arc<str>>>>();
                for summary in page.accounts.iter_mut().flatten() {
                    summary.name = names.entry(summary.account_id).or_insert(summary.name.take()).clone();
                }
            })
        }),
    ),
    Twist::defect(
        "equal-names-merged",
        "accounts.current-name",
        "Of two accounts with one name, only the first has a summary",
        Json(SUMMARISED, |_, result| {
            let mut names = HashSet::default();
            retain(result, "accounts", |summary| {
                summary["name"].as_str().is_none_or(|name| names.insert(name.to_owned()))
            });
        }),
    ),
    Twist::defect(
        "nameless-called-unknown",
        "accounts.null-name",
        "The summary of an account without a name says `Unknown`",
        Json(SUMMARISED, |_, result| {
            objects(result, "accounts").filter(|it| it["name"].is_null()).for_each(|it| it["name"] = json!("Unknown"));
        }),
    ),
    Twist::defect(
        "removed-account-loses-its-name",
        "accounts.removed",
        "The summary of a removed account has no name",
        Json(SUMMARISED, |_, result| {
            objects(result, "accounts").filter(|it| it["state"] == "removed").for_each(|it| it["name"] = Value::Null);
        }),
    ),
    Twist::defect(
        "directory-leaves-out-admins",
        "accounts.directory",
        "The list of accounts has only members",
        Json(&[Op::Directory], |_, result| retain(result, "participants", |account| account["role"] == "member")),
    ),
    Twist::defect(
        "profile-has-the-callers-name",
        "accounts.directory",
        "Another account's profile shows the caller's name",
        Around(&[Op::Profile], |turn| {
            turn.run_then(|turn, reply| {
                if let Reply::Json(profile) = reply {
                    profile["name"] = json!(turn.world.workplace.accounts[&turn.caller].name);
                }
            })
        }),
    ),
];

fn retain(result: &mut Value, name: &str, keep: impl FnMut(&Value) -> bool) {
    if let Some(Value::Array(rows)) = result.get_mut(name) {
        rows.retain(keep);
    }
}
