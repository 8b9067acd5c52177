//! One way in which a target broke a requirement, with all that its reader needs to fix it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Exchange};

/// Characters of a body that a finding quotes.
const QUOTED_CHARS: usize = 2_000;

/// A broken requirement. Its texts may quote the target, so every format must escape them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The requirement's ID.
    pub requirement: String,
    /// Whether it is broken, or only bent.
    pub severity: Severity,
    /// What was expected, against what came.
    pub message: String,
    /// The step at which it showed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// The exchanges that show it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exchanges: Vec<Excerpt>,
    /// What led up to it, a line for each event.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timeline: Vec<String>,
    /// What the scenario calls the IDs in it, by ID.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub names: BTreeMap<String, String>,
    /// Another requirement that the same step broke, and that may be the whole cause of this finding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shadowed_by: Option<String>,
    /// Whether that other requirement's own scenarios failed too. This finding then counts for nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dismissed: bool,
    /// Whether it is on the list of known failures, and so does not fail the run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub known: bool,
}

/// How a finding bears on its requirement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The requirement is broken.
    Broken,
    /// The requirement allows this, with a warning. It fails no run, not even a strict one.
    Tolerated,
}

/// A step of a scenario.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    /// The scenario's or the fixture's file.
    pub file: String,
    /// The line in that file, from 1.
    pub line: usize,
    /// The number of the scenario's top-level step, from 1; 0 in its fixture.
    pub step: usize,
}

/// An exchange, cut to a readable length.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// Who sent it.
    pub caller: String,
    /// The method, path and query, or the command line.
    pub request: String,
    /// The request's body.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sent: String,
    /// The status, or what came instead of one.
    pub outcome: String,
    /// The response's body.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub received: String,
}

impl Finding {
    /// That requirement is broken, in this way.
    pub fn new(requirement: &str, message: impl Into<String>) -> Self {
        Self {
            requirement: requirement.to_owned(),
            severity: Severity::Broken,
            message: message.into(),
            location: None,
            exchanges: Vec::new(),
            timeline: Vec::new(),
            names: BTreeMap::new(),
            shadowed_by: None,
            dismissed: false,
            known: false,
        }
    }

    /// The same, as only a warning.
    pub fn tolerated(self) -> Self {
        Self { severity: Severity::Tolerated, ..self }
    }

    /// The same, with an exchange that shows it.
    pub fn shown_by(mut self, exchange: &Exchange) -> Self {
        self.exchanges.push(exchange.into());
        self
    }

    /// Whether it counts against its requirement.
    pub fn breaks(&self) -> bool {
        self.is_broken() && !self.dismissed
    }

    /// Whether it is more than a warning, whatever its cause.
    pub fn is_broken(&self) -> bool {
        self.severity == Severity::Broken
    }
}

impl From<&Exchange> for Excerpt {
    fn from(exchange: &Exchange) -> Self {
        let (outcome, received) = match &exchange.answer {
            Answer::Response(response) => (response.status.to_string(), abridge(&response.body.text(), QUOTED_CHARS)),
            Answer::Lost { message, .. } => (message.clone(), String::new()),
        };
        Self {
            caller: exchange.caller.to_string(),
            request: format!("{} {}", exchange.method, abridge(&exchange.target, QUOTED_CHARS)),
            sent: abridge(&exchange.request.text(), QUOTED_CHARS),
            outcome,
            received,
        }
    }
}

/// The text, or its first `chars` characters and its length.
pub fn abridge(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((cut, _)) => format!("{}… ({} bytes in all)", &text[..cut], text.len()),
        None => text.to_owned(),
    }
}
