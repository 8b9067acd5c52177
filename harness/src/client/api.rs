//! One account's calls to a server.

use std::{error::Error, time::Duration};

use bytes::Bytes;
use http::{HeaderMap, StatusCode, header};
use http_body_util::{BodyExt, Collected, Limited};
use serde_json::Value;
use url::Url;

use super::{Failure, http_client, is_loopback, retry_after};
use crate::contract::{Call, Id, Key, Request, Shape, shapes};

const TIME_LIMIT: Duration = Duration::from_secs(30);
/// Far above the largest legal page, even if it is indented and fully escaped.
const RESPONSE_BYTES: usize = 32 << 20;

/// A server, and the key of one account on it.
#[derive(Debug, Clone)]
pub struct Api {
    http: reqwest::Client,
    base: Url,
    key: Key,
}

/// A response.
#[derive(Debug, Clone)]
pub(super) struct Response {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Api {
    /// The API at `base`, which may have a path prefix. A key travels only over HTTPS or to this machine.
    pub fn new(base: &str, key: Key) -> Result<Self, Failure> {
        let unusable = |why: &dyn std::fmt::Display| Failure::local("cli_error", format!("unusable server URL: {why}"));
        let base = Url::parse(base.trim()).map_err(|why| unusable(&why))?;
        if !(base.scheme() == "https" || base.scheme() == "http" && is_loopback(&base)) {
            return Err(unusable(&"it must be https, or http to localhost"));
        }
        if !base.username().is_empty() || base.password().or(base.query()).or(base.fragment()).is_some() {
            return Err(unusable(&"it must have no user, query or fragment"));
        }
        Ok(Self { http: http_client(&base).map_err(|why| unusable(&why))?, base, key })
    }

    /// Its base URL, without a final slash.
    pub fn origin(&self) -> &str {
        self.base.as_str().trim_end_matches('/')
    }

    /// Makes the call, once. A result has its documented shape, and maybe more fields; it is null for a 204.
    pub async fn call(&self, call: &Call) -> Result<Value, Failure> {
        self.send(call.request()).await?.result(call.op.row().result)
    }

    /// Sends the request, once.
    pub(super) async fn send(&self, request: Request) -> Result<Response, Failure> {
        let mut builder = self
            .http
            .request(request.method, format!("{}{}", self.origin(), request.target))
            .timeout(TIME_LIMIT)
            .bearer_auth(self.key.reveal())
            .header(header::ACCEPT, "application/json")
            .header("x-request-id", Id::random().to_string());
        if !request.body.is_empty() {
            builder = builder.header(header::CONTENT_TYPE, "application/json").body(request.body);
        }
        let response = builder.send().await.map_err(|why| self.unanswered(&why))?;
        let (head, body) = http::Response::from(response).into_parts();
        // A body that is cut short, or is too long, is as unusable as none.
        let body = Limited::new(body, RESPONSE_BYTES).collect().await.map(Collected::to_bytes).unwrap_or_default();
        Ok(Response { status: head.status, headers: head.headers, body })
    }

    fn unanswered(&self, error: &(dyn Error + 'static)) -> Failure {
        let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        let message = format!("no answer from {} ({cause}); the request may or may not have arrived", self.origin());
        Failure::local(Failure::NETWORK, message)
    }
}

impl Response {
    /// What it comes to, for an operation whose result has this shape.
    pub fn result(&self, shape: Option<Shape>) -> Result<Value, Failure> {
        let status = self.status;
        if status.is_redirection() {
            return Err(Failure::local(Failure::NETWORK, format!("the server redirected the request ({status})")));
        }
        let body = serde_json::from_slice::<Value>(&self.body);
        match (status.is_success(), shape, body) {
            (true, None, _) if status == StatusCode::NO_CONTENT => Ok(Value::Null),
            (true, Some(shape), Ok(body)) if fits(&shape, &body) => Ok(body),
            (true, _, Ok(_)) => Err(self.failure(Some("invalid_response"), "the server's result has the wrong shape")),
            (true, _, Err(_)) => Err(self.failure(None, "the server's result is not whole JSON")),
            (false, _, Ok(body)) if fits(&shapes::ERROR, &body) => {
                let error = &body["error"];
                Err(self.failure(error["code"].as_str(), error["message"].as_str().unwrap_or_default()))
            }
            (false, ..) => Err(self.failure(None, &format!("the server answered {status}"))),
        }
    }

    fn failure(&self, code: Option<&str>, message: &str) -> Failure {
        let header = |name: &str| self.headers.get(name)?.to_str().ok();
        Failure {
            message: message.to_owned(),
            status: Some(self.status.as_u16()),
            code: code.map(str::to_owned),
            request_id: header("x-request-id").map(str::to_owned),
            retry_after: header("retry-after").and_then(retry_after),
        }
    }
}

/// Whether `value` has this shape all the way down, fields that the shape does not know aside.
fn fits(shape: &Shape, value: &Value) -> bool {
    shape.admits(value)
        && match shape {
            Shape::Nullable(inner) => value.is_null() || fits(inner, value),
            Shape::List(item) | Shape::Set(item, ..) => value.as_array().into_iter().flatten().all(|v| fits(item, v)),
            Shape::OneOf(_) => shape.case(value).is_some_and(|case| fits(case, value)),
            _ => shape
                .fields()
                .iter()
                .all(|field| value.get(field.name).map_or(!field.required, |given| fits(&field.shape, given))),
        }
}
