//! Wake endpoints' inputs, the wake itself, and its signature under the Standard Webhooks specification.

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use serde::Serialize;
use sha2::Sha256;
use url::Url;

use super::{Call, Id, Instant, Key, Position, Refusal};

/// What a `standard` endpoint's secret starts with. The rest is its bytes in base64.
pub const SECRET_PREFIX: &str = "whsec_";
/// The header that is the same on each attempt at one wake.
pub const ID_HEADER: &str = "webhook-id";
/// The header with the time of an attempt, in seconds since 1970.
pub const TIMESTAMP_HEADER: &str = "webhook-timestamp";
/// The header with an attempt's signatures, separated by spaces.
pub const SIGNATURE_HEADER: &str = "webhook-signature";

/// The body of a wake.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(tag = "type", rename = "notifications.wake", rename_all = "camelCase")]
pub struct Wake {
    pub id: Id,
    pub workplace_id: Id,
    pub account_id: Id,
    pub position: Position,
    pub unread_count: usize,
    pub created_at: Instant,
    pub test: bool,
}

/// What shows a receiver that a wake is genuine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Credential {
    /// The secret of a `standard` endpoint, with which each attempt is signed.
    Secret(Key),
    /// The token of a `bearer` endpoint.
    Token(Key),
}

/// A request for a new endpoint.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Registration {
    pub account: Option<Id>,
    /// As it was given. It parses as an HTTP or HTTPS URL.
    pub url: String,
    /// The token of a `bearer` endpoint. Without one it is `standard`.
    pub token: Option<Key>,
}

impl Registration {
    /// Reads a call that fits its row of the table.
    pub(super) fn read(call: &Call) -> Result<Self, Refusal> {
        let refuse = |why: &'static str| Err(Refusal::invalid_input("wake.endpoints", why));
        let url = call.text("url").unwrap_or_default();
        let plain = |url: Url| matches!(url.scheme(), "http" | "https") && !url.authority().contains('@');
        if !Url::parse(url).is_ok_and(plain) {
            return refuse("`url`: expected an http:// or https:// URL without a user or password");
        }
        let profile = &call.input["profile"];
        let token = call.text("token");
        match (profile["kind"].as_str(), token) {
            (Some("openclaw" | "claude-routine"), _) => {
                refuse("`profile`: this kind's requests are unpublished, so the mock has only `standard` and `bearer`")
            }
            _ if profile.as_object().is_some_and(|fields| fields.len() > 1) => {
                refuse("`profile`: expected only `kind`")
            }
            (Some("standard"), Some(_)) => refuse("`token`: a `standard` endpoint gets a secret instead"),
            (Some("bearer"), None) => refuse("`token`: a `bearer` endpoint needs one"),
            (_, Some(token)) if !is_token(token) => {
                refuse("`token`: expected characters of A-Za-z0-9._~+/-, then any =")
            }
            _ => Ok(Self {
                account: call.parsed("accountId"),
                url: url.to_owned(),
                token: token.map(|token| token.to_owned().into()),
            }),
        }
    }
}

fn is_token(text: &str) -> bool {
    let unpadded = text.trim_end_matches('=');
    !unpadded.is_empty() && unpadded.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._~+/-".contains(&byte))
}

/// The secret that these bytes make.
pub fn secret(bytes: &[u8]) -> Key {
    format!("{SECRET_PREFIX}{}", BASE64_STANDARD.encode(bytes)).into()
}

/// Whether this has the documented form of a secret: its prefix, and 32 bytes in padded base64.
pub fn is_secret(text: &str) -> bool {
    let digits = text.strip_prefix(SECRET_PREFIX).and_then(|rest| rest.strip_suffix('=')).unwrap_or_default();
    digits.len() == 43 && digits.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
}

/// The signature of one attempt, as it stands in its header. A secret that is not base64 signs nothing.
pub fn signature(secret: &Key, id: &str, timestamp: &str, body: &[u8]) -> Option<String> {
    let bytes = BASE64_STANDARD.decode(secret.reveal().trim_start_matches(SECRET_PREFIX)).ok()?;
    let mut mac = Hmac::<Sha256>::new_from_slice(&bytes).ok()?;
    mac.update(format!("{id}.{timestamp}.").as_bytes());
    mac.update(body);
    Some(format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
}
