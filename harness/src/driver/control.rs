//! A server's control API, and what exactly is wrong when it is not as documented.

use std::time::Duration;

use http::Method;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Http;
use crate::contract::{Capability, Id, Key, Request};
use crate::evidence::{Caller, Exchange, Redactor, unquoted};
use crate::scenario::Part;

/// Attempts at a request that the server says is worth repeating.
const ATTEMPTS: u32 = 4;

/// The test-only API that makes workplaces.
#[derive(Debug, Clone)]
pub struct ControlApi {
    http: Http,
    token: Option<Key>,
    redactor: Redactor,
}

/// A workplace that was just made.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Workplace {
    pub workplace_id: Id,
    pub accounts: Vec<Account>,
}

/// An account to act as.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Account {
    pub handle: String,
    pub account_id: Id,
    pub key: Key,
}

impl ControlApi {
    /// The control API at that base URL.
    pub fn new(http: Http, token: Option<Key>) -> Self {
        let mut redactor = Redactor::default();
        token.iter().for_each(|token| redactor.hide(token, &[]));
        Self { http, token, redactor }
    }

    /// What hides its token.
    pub(super) fn redactor(&self) -> Redactor {
        self.redactor.clone()
    }

    /// Sends a request, and again if it was turned away for the moment. The exchange is not redacted.
    pub(super) async fn exchange(&self, request: &Request) -> Exchange {
        let mut attempt = 1;
        loop {
            let exchange = self.http.exchange(&Caller::Control, self.token.as_ref(), request).await;
            if attempt == ATTEMPTS || !exchange.response().is_some_and(|response| matches!(response.status, 429 | 503))
            {
                return exchange;
            }
            tokio::time::sleep(Duration::from_millis(100) * 2_u32.pow(attempt)).await;
            attempt += 1;
        }
    }

    /// What the server declares. Names that this release does not know are ignored.
    pub(super) async fn capabilities(&self) -> Result<Vec<Capability>, String> {
        #[derive(Deserialize)]
        struct Declared {
            capabilities: Vec<String>,
        }
        let declared: Declared = self.ask(Method::GET, "/capabilities", None).await?;
        Ok(declared.capabilities.iter().filter_map(|name| name.parse().ok()).collect())
    }

    /// Makes a workplace with an account for each part.
    pub(super) async fn open(&self, parts: &[Part]) -> Result<Workplace, String> {
        let account =
            |part: &Part| json!({"handle": part.handle, "name": part.name, "kind": part.kind, "role": part.role});
        let body = json!({"accounts": parts.iter().map(account).collect::<Vec<_>>()});
        let mut workplace: Workplace = self.ask(Method::POST, "/workplaces", Some(body)).await?;
        workplace.accounts.retain(|account| parts.iter().any(|part| part.handle == account.handle));
        match parts.iter().find(|part| !workplace.accounts.iter().any(|account| account.handle == part.handle)) {
            Some(part) => Err(format!("the control API made a workplace without the account `{}`", part.handle)),
            None => Ok(workplace),
        }
    }

    /// Deletes a workplace.
    pub(super) async fn close(&self, workplace: Id) -> Result<(), String> {
        self.send(Method::DELETE, &format!("/workplaces/{workplace}"), None).await.map(drop)
    }

    async fn ask<T: DeserializeOwned>(&self, method: Method, route: &str, body: Option<Value>) -> Result<T, String> {
        let answer = self.send(method.clone(), route, body).await?;
        // The body may hold keys, and so may a parser's quotation of it.
        serde_json::from_slice(&answer).map_err(|error| {
            let unquoted = unquoted(&error.to_string());
            format!("the control API's answer to {method} /_conformance{route} is not the documented JSON: {unquoted}")
        })
    }

    async fn send(&self, method: Method, route: &str, body: Option<Value>) -> Result<bytes::Bytes, String> {
        let body = body.map(|body| body.to_string().into()).unwrap_or_default();
        let exchange = self.exchange(&Request { method, target: format!("/_conformance{route}"), body }).await;
        if let Some(body) = exchange.success() {
            return Ok(body.0.clone());
        }
        let hint = match exchange.response().map(|response| response.status) {
            Some(401 | 403) if self.token.is_none() => ". If it needs a token, set AWCONFORM_CONTROL_TOKEN",
            Some(401 | 403) => ". Check AWCONFORM_CONTROL_TOKEN",
            Some(404) if route == "/capabilities" => {
                ". Name its URL with --control, or use --accounts for a server that has no control API"
            }
            Some(300..=399) => ". Redirects are not followed: name the final URL",
            _ => "",
        };
        let exchange = super::server::redact(exchange, &self.redactor);
        Err(format!("the control API at {} failed: {}{hint}", self.http.base(), exchange.summary()))
    }
}
