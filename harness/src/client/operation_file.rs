//! An operation file: a Chat mutation that is saved before it is first sent, so that a retry is the same operation.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Failure, files, order};
use crate::contract::{Call, Id, Op};

/// Whose operation it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Owner {
    pub origin: String,
    pub workplace_id: Id,
    pub account_id: Id,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    version: u32,
    #[serde(flatten)]
    owner: Owner,
    action: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    conversation_id: Option<Value>,
    request: Map<String, Value>,
}

/// The call that `file` holds, which is `asked` if the file is new. Inputs that are given must be the saved ones.
pub(super) fn call(file: &Path, asked: Call, owner: &Owner) -> Result<Call, Failure> {
    let asked = with_creator(asked, owner.account_id);
    let Some(saved) = files::read_private::<Saved>(file)? else {
        save(file, &asked, owner)?;
        // Another process may have saved first, and then its operation is the one.
        return call(file, asked, owner);
    };
    let refuse = |why: &str| {
        Failure::local("cli_error", format!("{} {why}; use a new operation file for a new action", file.display()))
    };
    if saved.version != 1 {
        return Err(refuse("is not of version 1"));
    }
    if saved.action != action(asked.op) {
        return Err(refuse("belongs to another command"));
    }
    if saved.owner != *owner {
        return Err(refuse("belongs to another server, workplace or account"));
    }
    let mut call = Call { op: asked.op, input: saved.request };
    call.input.extend(saved.conversation_id.map(|id| ("conversationId".to_owned(), id)));
    match asked.input.iter().find(|(name, value)| call.input.get(*name) != Some(value)) {
        Some((name, _)) => Err(refuse(&format!("holds a request with another {name}"))),
        None => Ok(call),
    }
}

fn save(file: &Path, asked: &Call, owner: &Owner) -> Result<(), Failure> {
    let call = asked.clone().with("operationId", Id::random().to_string());
    order::check(&call)?;
    let saved = Saved {
        version: 1,
        owner: owner.clone(),
        action: action(call.op).to_owned(),
        conversation_id: call.input.get("conversationId").cloned(),
        request: call.body().unwrap_or_default(),
    };
    files::create_private(file, &format!("{}\n", serde_json::json!(saved)))
}

fn action(op: Op) -> &'static str {
    op.row().command.last().copied().unwrap_or_default()
}

/// The creator comes first, whether it was named or not, so that equal retries are equal requests.
fn with_creator(mut call: Call, creator: Id) -> Call {
    if let (Op::Create, Some(Value::Array(accounts))) = (call.op, call.input.get_mut("accountIds")) {
        let creator = Value::from(creator.to_string());
        accounts.retain(|account| *account != creator);
        accounts.insert(0, creator);
    }
    call
}
