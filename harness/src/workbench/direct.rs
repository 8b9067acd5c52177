//! A driver for the mock of this process, which stops the scenario at a mark and keeps the request that would follow.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use http::{Method, header::RETRY_AFTER};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::Account;
use crate::contract::{Id, Refusal, Request};
use crate::driver::{Action, Driver, Receivers, micros};
use crate::evidence::{self, Body, Caller, Exchange, Happening, Loss, Member, Response};
use crate::mock::{Delivery, Host};
use crate::scenario::{Act, Part};

/// The action that marks where to stop. No file can hold it, since there a clock moves by a second or more.
pub const MARK: Act = Act::Clock(Duration::ZERO);

/// Plays a scenario straight into a mock.
pub struct Direct<'a> {
    pub host: &'a Host,
    pub notes: Mutex<Notes>,
    pub receivers: Arc<Receivers>,
}

/// What it has seen.
#[derive(Default)]
pub struct Notes {
    pub accounts: Vec<Account>,
    /// Whether the scenario got to the mark.
    pub marked: bool,
    /// The first request after the mark, which was not sent.
    pub next: Option<(Caller, Request)>,
    /// The mock's refusal to store more, if it made one.
    pub full: Option<Refusal>,
}

impl Notes {
    /// The key that this caller sends.
    pub fn key(&self, caller: &Caller) -> Option<String> {
        caller.key(|handle| self.accounts.iter().find(|it| it.handle == handle).map(|it| it.key.as_str()))
    }
}

impl Direct<'_> {
    async fn open(&self, parts: &[Part]) -> Option<Happening> {
        let account = |it: &Part| json!({ "handle": it.handle, "name": it.name, "kind": it.kind, "role": it.role });
        let body = json!({ "accounts": parts.iter().map(account).collect::<Vec<_>>() }).to_string().into();
        let request = Request { method: Method::POST, target: "/_conformance/workplaces".into(), body };
        let exchange = self.exchange(&Caller::Control, &request).await;
        let Some(body) = exchange.success() else { return Some(Happening::Broke(exchange.summary())) };
        let mut made: Value = serde_json::from_slice(&body.0).ok()?;
        let workplace_id: Id = serde_json::from_value(made["workplaceId"].take()).ok()?;
        let mut accounts: Vec<Account> = serde_json::from_value(made["accounts"].take()).ok()?;
        accounts.iter_mut().for_each(|account| account.workplace_id = Some(workplace_id));
        let members = accounts.iter().map(|it| Member { handle: it.handle.clone(), account_id: it.account_id });
        let opened = Happening::Opened { workplace_id, members: members.collect() };
        self.notes.lock().accounts.extend(accounts);
        Some(opened)
    }

    async fn exchange(&self, caller: &Caller, request: &Request) -> Exchange {
        let started = micros();
        let key = self.notes.lock().key(caller);
        let answer = self.host.ask(key.as_deref(), request).await;
        if answer.status == 409
            && let Ok(body) = serde_json::from_slice::<Value>(&answer.body)
            && body["error"]["code"] == "storage_limited"
        {
            let message = body["error"]["message"].as_str().unwrap_or_default().to_owned();
            self.notes.lock().full = Some(Refusal::other(409, "storage_limited", message));
        }
        let retry_after = answer.headers.get(RETRY_AFTER).and_then(|value| value.to_str().ok()).map(str::to_owned);
        let lost = |loss| evidence::Answer::Lost { loss, message: "the mock closed the connection".into() };
        let answer = match answer.delivery {
            Delivery::Dropped => lost(Loss::Dropped),
            Delivery::Truncated => lost(Loss::Truncated(answer.status)),
            _ => evidence::Answer::Response(Response { status: answer.status, retry_after, body: Body(answer.body) }),
        };
        Exchange {
            caller: caller.clone(),
            method: request.method.to_string(),
            target: request.target.clone(),
            request: Body(request.body.clone()),
            started,
            ended: micros(),
            answer,
        }
    }

    async fn send(&self, caller: &Caller, request: &Request) -> Happening {
        if self.notes.lock().marked {
            self.notes.lock().next.get_or_insert_with(|| (caller.clone(), request.clone()));
            return Happening::Unfit("the world is built".into());
        }
        let mark = *caller == Caller::Control && *request.body == *br#"{"advanceSeconds":0}"#;
        self.notes.lock().marked |= mark;
        if !mark {
            return Happening::Exchange(self.exchange(caller, request).await);
        }
        // Not every variant has a clock, so the mark is answered by a route that all have.
        let harmless = Request { method: Method::GET, target: "/_conformance/capabilities".into(), body: "".into() };
        Happening::Exchange(self.exchange(caller, &harmless).await)
    }
}

impl Driver for Direct<'_> {
    fn perform<'a>(&'a self, _lane: &'a str, action: Action<'a>) -> BoxFuture<'a, Happening> {
        Box::pin(async move {
            // Nothing here waits for a socket, so without this a long fixture would keep its thread to itself.
            tokio::task::coop::consume_budget().await;
            if let Action::Send(caller, request) = action {
                self.send(caller, request).await
            } else if let Action::Open(parts) = action {
                self.open(parts).await.unwrap_or_else(|| Happening::Broke("the mock made no workplace".into()))
            } else if let Action::Listen(manner) = action {
                self.receivers.listen(manner).await
            } else if let Action::Collect(url) = action {
                self.receivers.collect(url)
            } else if let Action::Pause(wait) = action {
                if let Some(wait) = wait {
                    tokio::time::sleep(wait).await;
                }
                Happening::Paused(wait.is_some())
            } else {
                Happening::Unfit("this step needs a client or a runtime, which `serve` does not start".into())
            }
        })
    }

    fn close(&self) -> BoxFuture<'_, Vec<String>> {
        let workplaces = self.notes.lock().workplaces();
        workplaces.into_iter().filter_map(|id| self.host.workplace(id)).for_each(|hosted| self.host.close(&hosted));
        Box::pin(async { Vec::new() })
    }
}

impl Notes {
    /// The workplaces that were made, the main one first.
    pub fn workplaces(&self) -> Vec<Id> {
        let mut workplaces: Vec<Id> = self.accounts.iter().filter_map(|account| account.workplace_id).collect();
        workplaces.dedup();
        workplaces
    }
}
