//! All that `serve` says once it is ready.

use serde::{Deserialize, Serialize};

use crate::client::{Style, spell};
use crate::contract::Call;
use crate::evidence::{Caller, printable_json};
use crate::scenario::Scenario;
use crate::workbench::{Next, Stage};

/// How to connect, and to what.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Greeting {
    pub url: String,
    #[serde(flatten)]
    pub stage: Stage,
    pub title: String,
    #[serde(rename = "try", skip_serializing_if = "Option::is_none")]
    pub try_it: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<NextStep>,
    /// The token of the control API, if the mock made it up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control_token: Option<String>,
    pub inspector: String,
    pub pid: u32,
}

/// The step that a scenario stopped before, and its first request as commands that need no variables.
#[derive(Debug, Serialize, Deserialize)]
pub struct NextStep {
    pub step: usize,
    pub file: String,
    pub line: usize,
    /// The handle of its account.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    pub actor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curl: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
}

impl Greeting {
    /// The greeting of a mock on which so many of the scenario's steps were played.
    pub fn new(url: &str, control_token: Option<&str>, scenario: &Scenario, steps: usize, stage: Stage) -> Self {
        let request = stage.next.as_ref();
        let next = scenario.steps.get(steps).filter(|_| stage.warning.is_none()).map(|step| NextStep {
            step: steps + 1,
            file: step.file.to_string(),
            line: step.line,
            actor: request.filter(|it| matches!(it.caller, Caller::Account(_))).map(|it| it.caller.to_string()),
            curl: request.map(|request| curl(url, control_token, request)),
            client: request.and_then(|request| client(url, request)),
        });
        let fragment = control_token.map(|token| format!("#token={token}")).unwrap_or_default();
        Self {
            url: url.to_owned(),
            stage,
            title: scenario.title.clone(),
            try_it: scenario.try_it.clone(),
            next,
            control_token: control_token.map(str::to_owned),
            inspector: format!("{url}/_conformance/inspector{fragment}"),
            pid: std::process::id(),
        }
    }

    /// One line of JSON.
    pub fn json(&self) -> String {
        printable_json(&serde_json::json!(self).to_string()) + "\n"
    }
}

fn curl(url: &str, control_token: Option<&str>, Next { caller, key, request }: &Next) -> String {
    let mut words = vec!["curl".to_owned(), "-sSg".to_owned()];
    if request.method != http::Method::GET {
        words.extend(["-X".to_owned(), request.method.to_string()]);
    }
    let bearer = if *caller == Caller::Control { control_token } else { key.as_deref() };
    words.extend(bearer.into_iter().flat_map(|key| ["-H".to_owned(), format!("Authorization: Bearer {key}")]));
    if !request.body.is_empty() {
        let body = one_line(&String::from_utf8_lossy(&request.body));
        words.extend(["-H".to_owned(), "Content-Type: application/json".to_owned(), "--data-raw".to_owned(), body]);
    }
    words.push(format!("{url}{}", request.target));
    shell_words::join(words)
}

/// The same request from the reference client, if its command line can say exactly that.
fn client(url: &str, Next { key, request, .. }: &Next) -> Option<String> {
    let call = Call::of(request.method.as_str(), &request.target, &request.body)?;
    let spelled = spell(&call, Style::default()).filter(|_| call.request() == *request)?;
    let input = spelled.content.map(|body| format!("printf %s {} | ", shell_words::quote(&one_line(&body))));
    Some(format!(
        "{}AGENT_WORKPLACE_API_URL={} AGENT_WORKPLACE_API_KEY={} awconform client {}",
        input.unwrap_or_default(),
        shell_words::quote(url),
        key.as_ref()?,
        shell_words::join(spelled.words),
    ))
}

/// JSON that means the same, and can be copied from a terminal.
fn one_line(json: &str) -> String {
    printable_json(json).replace('\n', " ")
}
