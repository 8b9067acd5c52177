//! A mock with one ready workplace.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use http::Method;
use serde_json::{Value, json};

use super::worker::Worker;
use super::{Builder, Error, mount};
use crate::contract::{Request, Unknown};
use crate::workbench::Stage;

/// A mock server on a free port of loopback, with one workplace built from a fixture. It stops when dropped.
///
/// It runs on a thread of its own, so it works the same in a plain test and under any async runtime.
///
/// ```
/// use std::time::Duration;
///
/// let mock = awconform::Mock::start("release-review")?;
/// let conversation = mock.id("release");
/// let url = format!("{}/v1/chat/conversations/{conversation}/entries", mock.url());
/// let bearer = &mock.account("bob").key;
///
/// mock.fault(serde_json::json!({ "fault": "lose-response", "operation": "chat.post" }))?;
/// mock.advance(Duration::from_secs(31 * 86_400))?;
/// // Your client runs here.
/// assert!(mock.journal().is_empty());
/// # Ok::<(), awconform::Error>(())
/// ```
pub struct Mock {
    server: crate::mock::Mock,
    worker: Arc<Worker>,
    workplace_id: String,
    accounts: BTreeMap<String, Account>,
    names: BTreeMap<String, Value>,
}

/// One of a [`Mock`]'s accounts.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Its `accountId`.
    pub id: String,
    /// What it sends as `Authorization: Bearer KEY`.
    pub key: String,
}

impl Mock {
    /// Starts a mock from a fixture: a name of `awconform list fixtures`, or the path of a file.
    ///
    /// # Errors
    /// If the fixture is unknown, or can't be read or built.
    pub fn start(fixture: &str) -> Result<Self, Error> {
        Self::builder().start(fixture)
    }

    /// For a mock with a seed, a defect or a variant.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(super) fn new(server: crate::mock::Mock, worker: Worker, stage: Stage) -> Self {
        let accounts = stage.accounts.into_iter();
        Self {
            server,
            worker: Arc::new(worker),
            workplace_id: stage.workplace_id.to_string(),
            accounts: accounts.map(|it| (it.handle, Account { id: it.account_id.to_string(), key: it.key })).collect(),
            names: stage.names,
        }
    }

    /// Its origin, such as `http://127.0.0.1:40123`.
    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// Its workplace's ID.
    pub fn workplace_id(&self) -> &str {
        &self.workplace_id
    }

    /// The account with this handle.
    ///
    /// # Panics
    /// If the fixture has no such account.
    #[track_caller]
    pub fn account(&self, handle: &str) -> &Account {
        look_up("account", handle, &self.accounts)
    }

    /// What the fixture saved under this name.
    ///
    /// # Panics
    /// If it saved nothing so.
    #[track_caller]
    pub fn saved(&self, name: &str) -> &Value {
        look_up("name", name, &self.names)
    }

    /// The ID, or other text, that the fixture saved under this name.
    ///
    /// # Panics
    /// If it saved no text so.
    #[track_caller]
    pub fn id(&self, name: &str) -> &str {
        let Some(id) = self.saved(name).as_str() else { panic!("`{name}` is not an ID; read it with `saved`") };
        id
    }

    /// Moves the workplace's clock on.
    ///
    /// # Errors
    /// Past a thousand years in all.
    pub fn advance(&self, by: Duration) -> Result<(), Error> {
        self.control("clock", json!({ "advanceSeconds": by.as_secs_f64() })).map(drop)
    }

    /// Arms a fault, written as for the control API.
    ///
    /// # Errors
    /// If the fault is not understood.
    pub fn fault(&self, fault: Value) -> Result<(), Error> {
        self.control("faults", fault).map(drop)
    }

    /// The newest exchanges, oldest first, as the control API shows them.
    pub fn journal(&self) -> Vec<Value> {
        match self.ask(Method::GET, "journal", String::new()).map(|mut journal| journal["exchanges"].take()) {
            Ok(Value::Array(exchanges)) => exchanges,
            _ => Vec::new(),
        }
    }

    /// Posts to any control route of the workplace, such as `reset` or `accounts/bob/position`.
    ///
    /// ```
    /// let mock = awconform::Mock::start("team")?;
    /// mock.control("accounts/bob/position", serde_json::json!({ "next": "9007199254740993" }))?;
    /// mock.control("reset", serde_json::json!({}))?;
    /// # Ok::<(), awconform::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the control API refuses it.
    pub fn control(&self, route: &str, body: Value) -> Result<Value, Error> {
        self.ask(Method::POST, route, body.to_string())
    }

    /// Serves the workplace's `/v1/chat`, `/v1/notifications` and account routes on a `wiremock` server too, for as
    /// long as that server lives. The server's own mocks take precedence.
    ///
    /// ```
    /// # #[tokio::main] async fn main() -> Result<(), awconform::Error> {
    /// let server = wiremock::MockServer::start().await;
    /// let mock = awconform::Mock::start("release-review")?;
    /// mock.mount(&server).await;
    /// // Point your client at `server.uri()`, with `mock.account("bob").key`.
    /// # Ok(()) }
    /// ```
    pub async fn mount(&self, server: &wiremock::MockServer) {
        mount::mount(self.server.host().clone(), self.worker.clone(), server).await;
    }

    fn ask(&self, method: Method, route: &str, body: String) -> Result<Value, Error> {
        let target = format!("/_conformance/workplaces/{}/{}", self.workplace_id, route.trim_start_matches('/'));
        let (host, request) = (self.server.host().clone(), Request { method, target, body: body.into() });
        let answer = self.worker.wait(async move { host.ask(None, &request).await });
        let body: Value = serde_json::from_slice(&answer.body).map_err(Error::of)?;
        if answer.is_success() { Ok(body) } else { Err(Error::of(body["error"]["message"].as_str().unwrap_or(route))) }
    }
}

#[track_caller]
fn look_up<'a, T>(what: &str, name: &str, among: &'a BTreeMap<String, T>) -> &'a T {
    let Some(found) = among.get(name) else { panic!("{}", Unknown::new(what, name, among.keys())) };
    found
}

impl fmt::Debug for Mock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mock").field("url", &self.url()).field("accounts", &self.accounts).finish_non_exhaustive()
    }
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Account").field("id", &self.id).finish_non_exhaustive()
    }
}
