//! Why a request was not carried out.

use std::borrow::Cow;

use serde_json::{Value, json};

/// An error of the API, with the requirement that it keeps.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// Its HTTP status.
    pub status: u16,
    /// Its error code.
    pub code: &'static str,
    /// The requirement that a server breaks by carrying the request out.
    pub keeps: &'static str,
    /// What was wrong, for a person.
    pub message: Cow<'static, str>,
}

/// Defines the constructor of each kind of refusal.
macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident = $status:literal),*) => {$(
        $(#[$doc])*
        pub fn $name(keeps: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
            Self { status: $status, code: stringify!($name), keeps, message: message.into() }
        }
    )*};
}

impl Refusal {
    kinds! {
        /// The request is malformed, or names an account that it may not.
        invalid_input = 400,
        /// The key is missing or wrong, or its account was removed.
        access_denied = 401,
        /// The caller can see the thing, but may not do this.
        forbidden = 403,
        /// The thing does not exist, or the caller can't see it.
        not_found = 404,
        /// The request disagrees with an earlier one.
        conflict = 409
    }

    /// An error that no requirement asks for, such as a passing failure or a full store.
    pub fn other(status: u16, code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { status, code, keeps: "", message: message.into() }
    }

    /// Its error body.
    pub fn body(&self) -> Value {
        json!({ "error": { "code": self.code, "message": self.message } })
    }
}
