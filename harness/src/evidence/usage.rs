//! One use of a client, seen from both sides: the requests that it sent, and what it printed.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Caller, Ending, Excerpt, Exchange, Finding, abridge};

/// The start of the path to which the proxy's redirects lead, so that following one can be told from a retry.
pub const MOVED: &str = "/moved/";
/// Characters of a command or its output that a finding quotes.
const QUOTED_CHARS: usize = 2_000;
/// The last exchanges of a use that a finding shows.
const SHOWN: usize = 3;

/// What a client did when it was asked for one thing. It holds no key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    /// Whose key it was given.
    pub caller: Caller,
    /// Its arguments, or the adapter's request, for people.
    pub command: String,
    /// The ID of the adapter's request; none for a command line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    /// Its requests, in order.
    pub exchanges: Vec<Exchange>,
    /// How it ended; nothing while it runs on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// What it printed.
    pub stdout: String,
    /// What it printed on stderr.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The places that held the key, before it was taken out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leaks: Vec<String>,
    /// When this was over, on the clock of exchanges.
    pub ended: u64,
}

/// Why a client was not used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Unsent {
    /// No client of its kind can be asked for that.
    Inexpressible,
    /// This client says that it lacks this operation or input.
    Unsupported(String),
}

/// What a client's output amounts to.
#[derive(Debug, Clone, PartialEq)]
pub enum Said {
    /// A result.
    Result(Value),
    /// A failure, with this error object.
    Error(Value),
    /// A failure that is not in the documented form, and how it departs from that.
    Crash(String),
    /// That the adapter lacks the operation or an input.
    Unsupported,
    /// Neither a result nor a failure, and what there is instead.
    Garbage(String),
    /// Nothing: the runner stopped it.
    Stopped(Ending),
}

impl Usage {
    /// Reads the output by the contract of the client's kind.
    pub fn said(&self) -> Said {
        match (self.ending, self.id) {
            (None, id) => self.answer(id),
            (Some(ending @ (Ending::Exited(_) | Ending::Signalled(_))), Some(_)) => {
                Said::Garbage(format!("the adapter {ending} before it answered"))
            }
            (Some(Ending::Exited(0)), None) => self.json().map_or_else(Said::Garbage, Said::Result),
            (Some(ending @ (Ending::Exited(_) | Ending::Signalled(_))), None) => self.failure(ending),
            (Some(ending), _) => Said::Stopped(ending),
        }
    }

    /// Its output, which must be one line of JSON.
    fn json(&self) -> Result<Value, String> {
        let text = self.stdout.trim_ascii();
        match serde_json::from_str(text) {
            _ if text.is_empty() => Err("it exited with 0, and printed nothing".into()),
            Err(error) => Err(format!("it printed {:?}, which is not JSON ({error})", abridge(text, 60))),
            Ok(_) if text.contains('\n') => Err("it printed JSON on more than one line".into()),
            Ok(value) => Ok(value),
        }
    }

    fn answer(&self, id: Option<u64>) -> Said {
        match self.json() {
            Err(fault) => Said::Garbage(fault),
            Ok(answer) if answer["id"].as_u64() != id => Said::Garbage("its answer lacks the request's `id`".into()),
            Ok(answer) if answer["unsupported"] == true => Said::Unsupported,
            Ok(mut answer) if answer["error"].is_object() => Said::Error(answer["error"].take()),
            Ok(answer) => match answer.get("result") {
                Some(result) => Said::Result(result.clone()),
                None => Said::Garbage("its answer has no `result`, `error` or `unsupported`".into()),
            },
        }
    }

    fn failure(&self, ending: Ending) -> Said {
        let mut lines = self.stderr.lines().rev().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        match lines.find(|line| line["error"].is_object()) {
            None => Said::Crash(format!("it {ending} with no line of JSON with an `error` on stderr")),
            Some(_) if ending != Ending::Exited(1) => Said::Crash(format!("it {ending}, where a failure is 1")),
            Some(_) if !self.stdout.trim().is_empty() => Said::Crash("it failed, but printed on stdout too".into()),
            Some(mut line) => Said::Error(line["error"].take()),
        }
    }

    /// The end of its stderr, as a clause of a message.
    pub fn complaint(&self) -> String {
        let stderr = self.stderr.trim();
        let start = stderr.char_indices().rev().nth(QUOTED_CHARS / 4).map_or(0, |(index, _)| index);
        match &stderr[start..] {
            "" => "its stderr is empty".to_owned(),
            end => format!("its stderr: {}{end}", if start > 0 { "…" } else { "" }),
        }
    }

    /// A finding that this use shows.
    pub fn shows(&self, requirement: &str, message: impl Into<String>) -> Finding {
        let printed = [self.stdout.trim(), self.stderr.trim()].map(|text| abridge(text, QUOTED_CHARS));
        let own = Excerpt {
            caller: self.caller.to_string(),
            request: abridge(&self.command, QUOTED_CHARS),
            sent: String::new(),
            outcome: match (self.ending, self.id) {
                (Some(ending), _) => ending.to_string(),
                (None, Some(_)) => "answered".to_owned(),
                (None, None) => "still running".to_owned(),
            },
            received: printed.join(" ").trim().to_owned(),
        };
        let traffic = self.exchanges[self.exchanges.len().saturating_sub(SHOWN)..].iter().map(Excerpt::from);
        Finding { exchanges: [own].into_iter().chain(traffic).collect(), ..Finding::new(requirement, message) }
    }
}

impl std::fmt::Display for Said {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let quoted = |value: &Value| abridge(&value.to_string(), 300);
        match self {
            Self::Result(result) => write!(f, "it gave the result {}", quoted(result)),
            Self::Error(error) => write!(f, "it failed with {}", quoted(error)),
            Self::Crash(how) | Self::Garbage(how) => f.write_str(how),
            Self::Unsupported => f.write_str("it then answered `unsupported`"),
            Self::Stopped(ending) => write!(f, "it {ending}"),
        }
    }
}
