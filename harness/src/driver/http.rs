//! One HTTP exchange with a target that is not trusted: its time and its bytes are capped.

use std::error::Error;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use bytes::Bytes;
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use url::Url;

use crate::contract::{Id, Key, Request};
use crate::evidence::{Answer, Body, Caller, Exchange, Loss, Response};

/// Bytes of one response, after decompression.
const BODY_BYTES: usize = 16 << 20;

/// The clock of every exchange: microseconds since its first use.
pub fn micros() -> u64 {
    static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
    ORIGIN.elapsed().as_micros() as u64
}

/// A base URL, and the connections to it.
#[derive(Debug, Clone)]
pub struct Http {
    client: reqwest::Client,
    base: String,
    timeout: Duration,
}

impl Http {
    /// Requests to `base`, which may have a path, that each end within `timeout`.
    pub fn new(base: &Url, timeout: Duration) -> Result<Self, String> {
        let client = crate::client::http_client(base).map_err(|error| causes(&error))?;
        Ok(Self { client, base: base.as_str().trim_end_matches('/').to_owned(), timeout })
    }

    /// The base URL, without a final slash.
    pub fn base(&self) -> &str {
        &self.base
    }

    /// Sends the request once. The exchange is not redacted.
    pub async fn exchange(&self, caller: &Caller, key: Option<&Key>, request: &Request) -> Exchange {
        let started = micros();
        let answer = match tokio::time::timeout(self.timeout, self.send(key, request)).await {
            Ok(Ok(answer)) => answer,
            Ok(Err(error)) => {
                let loss = if error.is_connect() { Loss::Unreachable } else { Loss::Dropped };
                Answer::Lost { loss, message: causes(&error.without_url()) }
            }
            Err(_) => Answer::Lost {
                loss: Loss::TimedOut,
                message: format!("no whole response within {}", humantime::format_duration(self.timeout)),
            },
        };
        Exchange::new(caller, request, started..micros(), answer)
    }

    async fn send(&self, key: Option<&Key>, request: &Request) -> reqwest::Result<Answer> {
        let url = format!("{}{}", self.base, request.target);
        let request_id = Id::from_random(fastrand::u128(..).to_le_bytes());
        let mut builder =
            self.client.request(request.method.clone(), url).header("x-request-id", request_id.to_string());
        if let Some(key) = key {
            builder = builder.bearer_auth(key.reveal());
        }
        if !request.body.is_empty() {
            builder = builder.header(CONTENT_TYPE, "application/json").body(request.body.clone());
        }
        let mut response = builder.send().await?;
        let mut chunks: Vec<Bytes> = Vec::new();
        let mut size = 0;
        while let Some(chunk) = response.chunk().await.transpose() {
            let chunk = match chunk {
                Ok(chunk) => chunk,
                Err(error) => {
                    let loss = Loss::Truncated(response.status().as_u16());
                    return Ok(Answer::Lost { loss, message: causes(&error.without_url()) });
                }
            };
            size += chunk.len();
            if size > BODY_BYTES {
                let message = format!("a body of more than {} MiB", BODY_BYTES >> 20);
                return Ok(Answer::Lost { loss: Loss::TooLarge, message });
            }
            chunks.push(chunk);
        }
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()).map(str::to_owned);
        Ok(Answer::Response(Response {
            status: response.status().as_u16(),
            retry_after,
            body: Body(chunks.concat().into()),
        }))
    }
}

/// An error and its causes, in a line.
fn causes(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| (*error).source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
