//! Why a call or a command gave no result.

use std::time::Duration;

/// A refusal, an unusable answer, no answer at all, or input that the client would not send.
#[derive(Debug, Clone, Default, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    /// What happened, for people.
    pub message: String,
    /// The HTTP status, if a response arrived. It is a 2xx when that response was unusable.
    pub status: Option<u16>,
    /// The server's error code, or the client's own.
    pub code: Option<String>,
    /// The `X-Request-ID` of the response.
    pub request_id: Option<String>,
    /// The wait that the server asked for.
    pub retry_after: Option<Duration>,
}

impl Failure {
    /// The code of a request that got no usable response, and so may or may not have taken effect.
    pub const NETWORK: &str = "network_error";

    /// A failure that the client found by itself.
    pub fn local(code: &str, message: impl ToString) -> Self {
        Self { message: message.to_string(), code: Some(code.to_owned()), ..Self::default() }
    }

    /// Whether the same request may work later: a 429, a 5xx or a network error.
    pub fn is_passing(&self) -> bool {
        matches!(self.status, Some(429 | 500..)) || self.code.as_deref() == Some(Self::NETWORK)
    }
}
