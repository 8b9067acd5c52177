//! The event log: everything that a target did in one scenario, without keys.
//!
//! The interpreter learns nothing about a target except through these events, so running it again over a
//! recorded log gives the same findings.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::contract::{Call, Id, Request};

/// One thing that happened, on one line of a scenario's concurrent steps.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Empty outside concurrent blocks; else the path of branches, such as `/2/0`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub lane: String,
    /// What happened.
    #[serde(flatten)]
    pub happening: Happening,
}

/// What came of asking a driver to do something.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Happening {
    /// Accounts are ready for the parts of one workplace.
    Opened {
        /// Their workplace.
        workplace_id: Id,
        /// Who plays each part.
        members: Vec<Member>,
    },
    /// A request was sent.
    Exchange(Exchange),
    /// A wake receiver is ready.
    Listening {
        /// Its URL.
        url: String,
        /// The stand-in of a token for a `bearer` endpoint.
        token: String,
    },
    /// These came to a wake receiver since the last look.
    Delivered(Vec<super::Delivery>),
    /// The client under test was used.
    Used(Box<super::Usage>),
    /// The client under test could not be used for that.
    Unsent(super::Unsent),
    /// A runtime did something, or had something done to it.
    Runtime(super::Sighting),
    /// The runner waited, to look or try again (`true`), or gave up (`false`).
    Paused(bool),
    /// This target can't, or may not, do that: the scenario is skipped, for this reason.
    Unfit(String),
    /// The driver could not do that: the scenario is blocked, for this reason.
    Broke(String),
}

/// The account that plays a part.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    /// The part.
    pub handle: String,
    /// The account.
    pub account_id: Id,
}

/// Whose key a request carried.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Caller {
    /// That of the account with this handle.
    Account(String),
    /// None.
    NoKey,
    /// One that is nobody's.
    WrongKey,
    /// That of the account with this handle, with more characters after it.
    AlmostKey(String),
    /// The control token, if there is one: the request went to the control API.
    Control,
}

/// One HTTP request, and what came back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    /// Who sent it.
    pub caller: Caller,
    /// Its method.
    pub method: String,
    /// Its path and query, without any prefix of the base URL.
    pub target: String,
    /// Its body.
    #[serde(default, skip_serializing_if = "Body::is_empty")]
    pub request: Body,
    /// When it was sent, in microseconds from any fixed moment.
    pub started: u64,
    /// When it was over, on the same clock.
    pub ended: u64,
    /// What came back.
    #[serde(flatten)]
    pub answer: Answer,
}

/// What came back for a request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    /// A whole response.
    Response(Response),
    /// No whole response.
    Lost {
        /// How it was lost.
        loss: Loss,
        /// The cause, in words.
        message: String,
    },
}

/// An HTTP response.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    /// Its status.
    pub status: u16,
    /// Its `Retry-After` header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<String>,
    /// Its body, decompressed.
    pub body: Body,
}

/// How a response was lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Loss {
    /// No connection was made.
    Unreachable,
    /// The connection ended early, or did not carry HTTP.
    Dropped,
    /// A response with this status began, and its body ended early.
    Truncated(u16),
    /// The time limit passed.
    TimedOut,
    /// The body passed the size limit.
    TooLarge,
}

/// Raw bytes. They are stored as text when they are UTF-8.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredBody", try_from = "StoredBody")]
pub struct Body(pub Bytes);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredBody {
    Text(String),
    Binary { base64: String },
}

impl Body {
    /// Whether there are no bytes.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The bytes as text, for people.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }
}

impl From<Body> for StoredBody {
    fn from(body: Body) -> Self {
        String::from_utf8(body.0.into())
            .map_or_else(|binary| Self::Binary { base64: BASE64_STANDARD.encode(binary.as_bytes()) }, Self::Text)
    }
}

impl TryFrom<StoredBody> for Body {
    type Error = base64::DecodeError;

    fn try_from(stored: StoredBody) -> Result<Self, Self::Error> {
        Ok(Self(match stored {
            StoredBody::Text(text) => text.into(),
            StoredBody::Binary { base64 } => BASE64_STANDARD.decode(base64)?.into(),
        }))
    }
}

impl Exchange {
    /// What came of a request, in this span of microseconds.
    pub fn new(caller: &Caller, request: &Request, span: std::ops::Range<u64>, answer: Answer) -> Self {
        Self {
            caller: caller.clone(),
            method: request.method.to_string(),
            target: request.target.clone(),
            request: Body(request.body.clone()),
            started: span.start,
            ended: span.end,
            answer,
        }
    }

    /// The response, if a whole one came.
    pub fn response(&self) -> Option<&Response> {
        match &self.answer {
            Answer::Response(response) => Some(response),
            Answer::Lost { .. } => None,
        }
    }

    /// The body of the response, if that is a 2xx.
    pub fn success(&self) -> Option<&Body> {
        self.response().filter(|response| (200..300).contains(&response.status)).map(|response| &response.body)
    }

    /// The call that it makes, if its route is in the table of operations.
    pub fn call(&self) -> Option<Call> {
        Call::of(&self.method, &self.target, &self.request.0)
    }

    /// The request and what came of it, in a line.
    pub fn summary(&self) -> String {
        let outcome = match &self.answer {
            Answer::Response(response) if response.body.is_empty() => response.status.to_string(),
            Answer::Response(response) => format!("{} {}", response.status, super::abridge(&response.body.text(), 200)),
            Answer::Lost { message, .. } => message.clone(),
        };
        format!("{} {} → {outcome}", self.method, super::abridge(&self.target, 200))
    }
}

impl Caller {
    /// The key that it sends, given that of each handle.
    pub fn key<'a>(&self, key_of: impl Fn(&str) -> Option<&'a str>) -> Option<String> {
        match self {
            Self::Account(handle) => key_of(handle).map(str::to_owned),
            Self::AlmostKey(handle) => key_of(handle).map(|key| format!("{key}0a0a0a0a")),
            Self::WrongKey => Some("not-a-key-of-any-account".to_owned()),
            Self::NoKey | Self::Control => None,
        }
    }
}

impl std::fmt::Display for Caller {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Account(handle) => handle,
            Self::NoKey => "(no key)",
            Self::WrongKey => "(a wrong key)",
            Self::AlmostKey(_) => "(almost a key)",
            Self::Control => "(control)",
        })
    }
}
