//! The inspector: a page that is part of the binary, and the views of a workplace that it shows.

use std::cmp::Reverse;

use http::{
    Method,
    header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    answer::Answer,
    api,
    host::{Caller, Host},
    hosted::{Hosted, Member},
    world::World,
};
use crate::{
    contract::{Call, Id, Op, Refusal, Sequence},
    workplace::Conversation,
};

/// Rows in each list of a view. A page that showed more would only be slow.
const SHOWN: usize = 100;
/// Scripts and styles come from the mock alone, no string can be assigned as markup, and no page can frame this one.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// The file of the page at this path, if there is one.
pub fn file(method: &Method, path: &str) -> Option<Answer> {
    let (media_type, text) = match path {
        _ if method != Method::GET => return None,
        "" | "inspector" | "inspector/" => ("text/html; charset=utf-8", include_str!("page.html")),
        "inspector/page.css" => ("text/css; charset=utf-8", include_str!("page.css")),
        "inspector/page.js" => ("text/javascript; charset=utf-8", include_str!("page.js")),
        "inspector/views.js" => ("text/javascript; charset=utf-8", include_str!("views.js")),
        _ => return None,
    };
    let mut answer = Answer::new(200, media_type, text);
    answer.set(CONTENT_SECURITY_POLICY, POLICY);
    answer.set(X_CONTENT_TYPE_OPTIONS, "nosniff");
    answer.set(CACHE_CONTROL, "no-cache");
    Some(answer)
}

/// Every workplace, oldest first.
pub fn workplaces(host: &Host) -> Value {
    let mut all = host.workplaces();
    all.sort_by_key(|hosted| hosted.made);
    let rows = all.iter().map(|hosted| json!({ "workplaceId": hosted.id, "fixture": hosted.about.lock().fixture }));
    json!({ "workplaces": rows.collect::<Vec<_>>() })
}

/// A workplace as it stands, without keys or entries.
pub fn workplace(host: &Host, hosted: &Hosted) -> Value {
    let mut view = hosted.with_world(&host.store, |world| {
        let accounts: Vec<Value> = hosted.members.iter().filter_map(|member| account(world, member)).collect();
        let mut conversations: Vec<&Conversation> = world.workplace.conversations.values().collect();
        conversations.sort_by_key(|conversation| Reverse(conversation.created_stamp));
        json!({
            "workplaceId": hosted.id,
            "now": world.chance.now,
            "advancedSeconds": world.chance.offset.as_secs(),
            "accounts": accounts,
            "conversationCount": conversations.len(),
            "conversations": conversations.iter().take(SHOWN).rev().map(|it| conversation(it)).collect::<Vec<_>>(),
            "paging": { "rows": world.paging.rows, "awkwardCursors": world.paging.awkward_cursors },
        })
    });
    view["about"] = json!(*hosted.about.lock());
    view["faults"] = hosted.faults.lock().show().into();
    view["exchangeCount"] = hosted.journal.lock().count().into();
    view["operations"] = Op::table().iter().map(|row| row.name).collect();
    view
}

fn account(world: &mut World, member: &Member) -> Option<Value> {
    let inbox = world.workplace.inbox(member.id, world.chance.now)?;
    let status = inbox.status();
    let notifications = json!(inbox.before(u64::MAX, false).take(SHOWN).collect::<Vec<_>>());
    let account = world.workplace.account(member.id).ok()?;
    Some(json!({
        "handle": member.handle,
        "accountId": member.id,
        "name": account.name,
        "kind": account.kind,
        "role": account.role,
        "state": account.state(),
        "status": status,
        "notifications": notifications,
    }))
}

fn conversation(conversation: &Conversation) -> Value {
    let mut view = json!(conversation.view());
    view["departed"] = json!(conversation.departed);
    view["entryCount"] = conversation.entries.len().into();
    view
}

/// A conversation's newest entries below `before`, ascending, and how many are earlier still.
pub fn timeline(hosted: &Hosted, id: &str, before: Option<Sequence>) -> Result<Value, Refusal> {
    let world = hosted.world.lock();
    let conversation = id.parse().ok().and_then(|id| world.workplace.conversations.get(&id));
    let missing = || Refusal::other(404, "not_found", "there is no such conversation in this workplace");
    let entries = &conversation.ok_or_else(missing)?.entries;
    let end = entries.partition_point(|entry| before.is_none_or(|before| entry.sequence < before));
    let start = end.saturating_sub(SHOWN);
    Ok(json!({ "entries": entries[start..end], "earlier": start }))
}

/// A message that someone posts from the page.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Message {
    account: String,
    text: String,
}

/// Posts by the API's rules, but leaves the faults and the journal to the client that is being tested.
pub fn post(host: &Host, hosted: &Hosted, conversation: &str, message: Message) -> Result<Value, Refusal> {
    let Some(caller): Option<Caller> = host.caller(hosted.member(&message.account)?.key.reveal()) else {
        return Err(Refusal::other(404, "not_found", "there is no such workplace"));
    };
    let call = Call::new(Op::Post)
        .with("conversationId", conversation)
        .with("operationId", Id::random().to_string())
        .with("text", message.text);
    Ok(serde_json::from_slice(&api::perform(host, &caller, call)?.body).unwrap_or_default())
}
