//! The mock as its own process reaches it: with no socket, and past the guard.

use std::collections::BTreeMap;

use futures_util::future::BoxFuture;
use http::header::{AUTHORIZATION, CONTENT_TYPE};
use serde::Serialize;
use serde_json::Value;

use super::{
    answer::Answer,
    api, control,
    host::Host,
    server::{self, Arrival},
};
use crate::contract::{Id, Refusal, Request};

/// Builds workplaces from fixtures. That takes the interpreter of steps, which the mock does not know.
pub trait Fixtures: Send + Sync {
    /// Makes a workplace from the fixture with this name, and describes it for the control API.
    fn build<'a>(&'a self, host: &'a Host, name: &'a str) -> BoxFuture<'a, Result<Value, Refusal>>;
}

/// Where a workplace came from. It is empty for one that was made from accounts alone.
#[derive(Debug, Clone, Default, Serialize)]
pub struct About {
    /// Its fixture or scenario.
    pub fixture: Option<String>,
    pub title: Option<String>,
    #[serde(rename = "try")]
    pub try_it: Option<String>,
    /// The IDs that were saved under a name.
    pub names: BTreeMap<String, Id>,
}

impl Host {
    /// Answers a request that this process made itself. One for the control API needs no token.
    pub async fn ask(&self, key: Option<&str>, request: &Request) -> Answer {
        let mut head = http::Request::builder().method(&request.method).uri(&request.target);
        if let Some(key) = key {
            head = head.header(AUTHORIZATION, format!("Bearer {key}"));
        }
        if !request.body.is_empty() {
            head = head.header(CONTENT_TYPE, "application/json");
        }
        let arrival = match head.body(()) {
            Ok(head) => Arrival { head: head.into_parts().0, body: request.body.clone() },
            Err(error) => return Refusal::other(400, "invalid_input", error.to_string()).into(),
        };
        match arrival.head.uri.path().strip_prefix(control::PREFIX) {
            Some(path) => control::obey(self, &arrival, path).await.unwrap_or_else(Answer::from),
            None => api::answer(self, &arrival).await,
        }
    }

    /// Answers a request that came in through some other server, as if it had come to the mock's own.
    pub async fn relay(&self, request: http::Request<bytes::Bytes>) -> Answer {
        let (head, body) = request.into_parts();
        let request_id = head.headers.get(server::REQUEST_ID).cloned();
        let mut answer = server::route(self, &Arrival { head, body }).await;
        answer.headers.extend(request_id.map(|id| (server::REQUEST_ID, id)));
        answer
    }
}
