//! A request that a target sent to one of the runner's wake receivers.

use serde::{Deserialize, Serialize};

use super::{Body, Excerpt, abridge};

/// What every stand-in for an endpoint's secret or token holds. A judge that sees it knows that one was shown.
pub const STAND_IN: &str = "HiddenHiddenHidden";

/// One attempt at a wake. It holds no secret, so what its headers proved was worked out as it came.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    /// When it came, on the clock of exchanges.
    pub at: u64,
    /// When it came, in seconds since 1970.
    pub second: i64,
    /// Its method.
    pub method: String,
    /// Its body.
    pub body: Body,
    /// Its `webhook-id` header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its `webhook-timestamp` header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<String>,
    /// What its headers show of its endpoint's credential.
    pub proof: Proof,
    /// The status that the receiver answered with.
    pub status: u16,
}

/// What a wake's headers show of its endpoint's credential.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Proof {
    /// One of its signatures is that of the endpoint's secret.
    Signed,
    /// It lacks a header that a signature needs.
    Unsigned,
    /// None of its signatures is that of the endpoint's secret.
    WrongSignature,
    /// Its bearer token is the endpoint's.
    Token,
    /// It has no bearer token.
    NoToken,
    /// Its bearer token is not the endpoint's.
    WrongToken,
    /// The receiver has no endpoint, or only one whose secret can't be read.
    Unknown,
}

impl From<&Delivery> for Excerpt {
    fn from(delivery: &Delivery) -> Self {
        Self {
            caller: "(the server)".into(),
            request: format!("{} (the endpoint's URL)", delivery.method),
            sent: abridge(&delivery.body.text(), 1_000),
            outcome: delivery.status.to_string(),
            received: String::new(),
        }
    }
}
