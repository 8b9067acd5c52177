//! Which requests may be sent with existing accounts: reads, and changes to what the scenario itself made.

use std::collections::HashSet;

use http::Method;
use serde_json::Value;

use crate::contract::{Call, Id, Op, Request};
use crate::scenario::is_fresh;

/// What is a scenario's own, and so may be changed and shown.
#[derive(Debug, Default)]
pub(super) struct Own {
    /// The accounts that play its parts.
    pub accounts: HashSet<Id>,
    /// The conversations that it created.
    pub conversations: HashSet<Id>,
    /// The notifications for those conversations, and the endpoints that it registered.
    pub others: HashSet<Id>,
    /// The names and descriptions that it gave to accounts.
    pub texts: HashSet<String>,
}

impl Own {
    /// Why this request may not be sent, if it may not.
    pub fn forbids(&self, request: &Request, disposable: bool) -> Option<String> {
        if request.method == Method::GET {
            return None;
        }
        let Some(call) = Call::of(request.method.as_str(), &request.target, &request.body) else {
            return Some("it sends a change to an undocumented route, which could touch existing data".into());
        };
        if let Some(harm) = lasting_harm(call.op).filter(|_| !disposable) {
            return Some(format!("it {harm}, so it runs only with `disposable = true` in the accounts file"));
        }
        let within = |own: &HashSet<Id>, id: Id| own.contains(&id) || is_fresh(id);
        let paths =
            [("conversationId", &self.conversations), ("notificationId", &self.others), ("endpointId", &self.others)];
        let own_path = paths
            .into_iter()
            .filter(|(name, _)| call.op.row().input(name).is_some())
            .all(|(name, own)| call.parsed(name).is_some_and(|id| within(own, id)));
        let listed = call.input.get("accountIds").and_then(Value::as_array).into_iter().flatten();
        let mut accounts = listed.chain(call.input.get("accountId")).filter_map(|id| id.as_str()?.parse().ok());
        let own = own_path && accounts.all(|id| within(&self.accounts, id));
        (!own).then(|| "it sends a change to something that it did not make, which could be existing data".into())
    }
}

/// What an operation does to an account that no clean-up can undo.
fn lasting_harm(op: Op) -> Option<&'static str> {
    match op {
        Op::AckAll => Some("acknowledges in a batch"),
        Op::EditProfile => Some("renames an account"),
        Op::SetRole => Some("changes a role"),
        Op::RemoveAccount => Some("removes an account"),
        // Its wakes would carry the account's real activity, and it takes one of only three places.
        Op::RegisterEndpoint => Some("registers an endpoint"),
        _ => None,
    }
}
