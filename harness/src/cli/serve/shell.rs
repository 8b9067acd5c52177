//! The greeting as a shell script that is safe to `eval`: it holds only `export` lines and comments.

use std::collections::HashSet;

use serde_json::Value;

use super::greeting::{Greeting, NextStep};
use crate::contract::{Kind, Role};
use crate::evidence::{printable, printable_json};
use crate::scenario::Names;
use crate::workbench::Account;

/// The longest value that is exported. A long environment keeps every command from starting.
const VALUE_BYTES: usize = 2_000;
/// The accounts that are exported, and the names.
const EXPORTED: usize = 200;

#[derive(Default)]
struct Script {
    text: String,
    taken: HashSet<String>,
}

/// The greeting, for a person or a shell.
pub fn script(greeting: &Greeting) -> String {
    let mut script = Script::default();
    let accounts = &greeting.stage.accounts;
    let agents: Vec<&Account> = accounts.iter().filter(|it| it.kind == Kind::Agent).collect();
    let acting = greeting.next.as_ref().and_then(|next| next.actor.as_ref());
    let caller = (accounts.iter().find(|it| Some(&it.handle) == acting))
        .or_else(|| agents.iter().copied().find(|it| it.role == Role::Member))
        .unwrap_or(&accounts[0]);

    script.comment(&greeting.title);
    greeting.try_it.iter().for_each(|hint| script.comment(&format!("Try: {hint}")));
    script.export("AGENT_WORKPLACE_API_URL", &greeting.url, "");
    script.export("AGENT_WORKPLACE_API_KEY", &caller.key, &format!("  # {}'s", caller.handle));
    greeting.control_token.iter().for_each(|token| script.export("AWCONFORM_CONTROL_TOKEN", token, ""));
    script.own("url", &greeting.url);
    script.own("workplace", &greeting.stage.workplace_id.to_string());
    script.own("pid", &greeting.pid.to_string());
    script.accounts(accounts);
    script.names(greeting);
    script.text.push('\n');
    match &greeting.next {
        Some(next) => script.next_step(next),
        None => script.examples(caller, agents.into_iter().rfind(|it| it.handle != caller.handle)),
    }
    script.comment(&format!("Watch it at {}", greeting.inspector));
    script.comment(&format!("Stop it with `kill {}`.", greeting.pid));
    script.text
}

impl Script {
    fn comment(&mut self, text: &str) {
        self.text.extend(printable(text).lines().map(|line| format!("# {line}\n")));
    }

    fn export(&mut self, variable: &str, value: &str, remark: &str) {
        self.text += &format!("export {variable}={}{remark}\n", shell_words::quote(value));
    }

    /// The prefix keeps a name such as `path` from replacing a variable of the user's.
    fn own(&mut self, name: &str, value: &str) {
        let letter = |it: char| if it.is_ascii_alphanumeric() { it.to_ascii_uppercase() } else { '_' };
        let mut variable = format!("AW_{}", name.chars().map(letter).collect::<String>());
        while !self.taken.insert(variable.clone()) {
            variable.push('_');
        }
        self.export(&variable, value, "");
    }

    fn accounts(&mut self, accounts: &[Account]) {
        self.text.push('\n');
        self.comment("Accounts");
        for Account { handle, account_id, key, .. } in accounts.iter().take(EXPORTED) {
            self.own(handle, &account_id.to_string());
            self.own(&format!("{handle}_key"), key);
        }
        if accounts.len() > EXPORTED {
            self.comment("--json has the rest.");
        }
    }

    fn names(&mut self, greeting: &Greeting) {
        if !greeting.stage.names.is_empty() {
            self.text.push('\n');
            self.comment("Saved names");
        }
        for (index, (name, value)) in greeting.stage.names.iter().enumerate() {
            let text = match value {
                Value::String(text) if printable(text) == *text && !text.contains('\n') => text.clone(),
                _ => printable_json(&value.to_string()),
            };
            if text.len() <= VALUE_BYTES && index < EXPORTED {
                self.own(name, &text);
            } else {
                self.comment(&format!("`{name}` is left out; --json has it."));
            }
        }
    }

    fn next_step(&mut self, NextStep { step, file, line, actor, curl, client }: &NextStep) {
        let actor = actor.as_ref().map(|handle| format!(", as {handle}")).unwrap_or_default();
        let sends = if curl.is_some() { ":" } else { ". It is not a plain request." };
        self.comment(&format!("Next is step {step}, at {file}:{line}{actor}{sends}"));
        curl.iter().chain(client).for_each(|command| self.comment(&format!("  {command}")));
    }

    /// Enough requests to hold a conversation.
    fn examples(&mut self, caller: &Account, other: Option<&Account>) {
        let Some(other) = other else { return };
        let operations = Names::new("examples");
        let operation = || format!(r#""operationId":"{}""#, operations.operation(None));
        let get = |key: &str, path: &str| format!(r#"  curl -H "Authorization: Bearer {key}" "$AW_URL/v1/{path}""#);
        let post = |path: &str, body: String| {
            format!("{} -H 'Content-Type: application/json' -d '{{{body}}}'", get("$AGENT_WORKPLACE_API_KEY", path))
        };
        let both = format!(r#""accountIds":["{}","{}"]"#, caller.account_id, other.account_id);
        let lines = [
            format!("As {}, list conversations, and start one with {}:", caller.handle, other.handle),
            get("$AGENT_WORKPLACE_API_KEY", "chat/conversations"),
            post("chat/conversations", format!("{},{both}", operation())),
            "Set ID to its conversationId, and post. Each new message needs a new operationId:".to_owned(),
            post("chat/conversations/$ID/messages", format!(r#"{},"text":"Hello""#, operation())),
            format!("As {}, see the notification, and read:", other.handle),
            get(&other.key, "notifications"),
            get(&other.key, "chat/conversations/$ID/entries?after=0"),
        ];
        self.comment(&lines.join("\n"));
    }
}
