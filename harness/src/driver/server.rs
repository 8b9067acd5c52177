//! A server as a target: requests go straight to it, with the keys of the scenario's accounts.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use futures_util::future::BoxFuture;
use parking_lot::{Mutex, RwLock};

use super::control::{Account, ControlApi};
use super::existing::{AccountsFile, Pool, Visit};
use super::listener::Listener;
use super::wakes::{Wakes, concerns_endpoints};
use super::{Action, Callback, Driver, Http, Target};
use crate::contract::{Call, Capability, Id, Key, Op, Request, Role};
use crate::evidence::{Answer, Caller, Exchange, Happening, Member, Redactor, TargetInfo};
use crate::scenario::{Part, Subject};

/// A server that has been reached.
#[derive(Debug, Clone)]
pub struct Server(Arc<Connected>);

#[derive(Debug)]
struct Connected {
    api: Http,
    source: Source<Arc<Pool>>,
    info: TargetInfo,
    listener: OnceLock<Listener>,
}

/// Where accounts come from.
#[derive(Debug)]
enum Source<E> {
    Control(ControlApi),
    Existing(E),
}

/// One scenario's accounts on a server. Other drivers wrap it.
#[derive(Debug)]
pub struct Session {
    server: Server,
    source: Source<Box<Visit>>,
    cast: RwLock<Cast>,
    wakes: Mutex<Wakes>,
}

#[derive(Debug, Default)]
struct Cast {
    workplaces: Vec<Id>,
    accounts: Vec<Account>,
    redactor: Redactor,
}

impl Server {
    /// Checks that the control API makes a workplace whose keys the API takes, or says what is wrong.
    pub async fn with_control(api: Http, control: ControlApi, description: String) -> Result<Self, String> {
        let capabilities = control.capabilities().await?;
        if !capabilities.contains(&Capability::Workplaces) {
            return Err(
                "the control API does not declare `workplaces`, so it can't make accounts; use --accounts".into()
            );
        }
        let info = TargetInfo { subjects: vec![Subject::Server], description, capabilities, ..TargetInfo::default() };
        let server =
            Self(Arc::new(Connected { api, source: Source::Control(control), info, listener: OnceLock::new() }));
        let session = server.session();
        let trial = session.try_out().await;
        session.close().await;
        trial.map(|()| server)
    }

    /// Learns whose the file's keys are, or says why the run can't use them.
    pub async fn with_accounts(api: Http, file: &AccountsFile, description: String) -> Result<Self, String> {
        let pool = Pool::learn(api.clone(), file).await?;
        let capabilities = file.capabilities.clone();
        let info = TargetInfo {
            subjects: vec![Subject::Server],
            description,
            capabilities,
            existing_accounts: true,
            adapter: false,
        };
        Ok(Self(Arc::new(Connected { api, source: Source::Existing(Arc::new(pool)), info, listener: OnceLock::new() })))
    }

    /// A session with no accounts yet.
    pub fn session(&self) -> Session {
        let (source, redactor) = match &self.0.source {
            Source::Control(control) => (Source::Control(control.clone()), control.redactor()),
            Source::Existing(pool) => (Source::Existing(Box::new(Visit::new(pool.clone()))), pool.redactor.clone()),
        };
        Session {
            server: self.clone(),
            source,
            cast: RwLock::new(Cast { redactor, ..Cast::default() }),
            wakes: Mutex::default(),
        }
    }

    /// Says where its wakes are taken, if not at a free port of loopback. Only the first call counts.
    pub fn calling_back(self, callback: Callback) -> Self {
        self.0.listener.get_or_init(|| Listener::new(callback));
        self
    }

    /// The API's base URL.
    pub fn url(&self) -> &str {
        self.0.api.base()
    }
}

impl Target for Server {
    fn info(&self) -> &TargetInfo {
        &self.0.info
    }

    fn driver(&self, _scenario: &str) -> Box<dyn Driver> {
        Box::new(self.session())
    }
}

impl Session {
    /// The key that this caller sends.
    pub fn key(&self, caller: &Caller) -> Option<Key> {
        let cast = self.cast.read();
        let key_of = |handle: &str| cast.accounts.iter().find(|it| it.handle == handle).map(|it| it.key.reveal());
        caller.key(key_of).map(Key::from)
    }

    /// Who sends this bearer token.
    pub fn caller(&self, token: Option<&str>) -> Caller {
        let Some(token) = token else { return Caller::NoKey };
        let cast = self.cast.read();
        let account = cast.accounts.iter().find(|account| account.key.reveal() == token);
        account.map_or(Caller::WrongKey, |account| Caller::Account(account.handle.clone()))
    }

    /// The text, without this session's keys, secrets and tokens.
    pub fn redact(&self, text: &str) -> String {
        let concealed = self.wakes.lock().conceal(text.as_bytes());
        self.cast.read().redactor.text(&String::from_utf8_lossy(&concealed))
    }

    /// Whether the text holds one of this session's keys.
    pub(super) fn holds_key(&self, text: &str) -> bool {
        self.cast.read().redactor.text(text) != text
    }

    /// The bytes, with the secrets that a child process needs in place of their stand-ins.
    pub(super) fn reveal(&self, bytes: &Bytes) -> Bytes {
        self.wakes.lock().reveal(bytes)
    }

    /// Hides the token of a child process's registration.
    pub(super) fn hide_token(&self, request: &Request) {
        if concerns_endpoints(&request.target) {
            self.wakes.lock().hide_token(request);
        }
    }

    /// Why this request may not be sent: among existing accounts, it could touch someone's work.
    pub fn forbids(&self, caller: &Caller, request: &Request) -> Option<String> {
        match &self.source {
            Source::Control(_) => None,
            Source::Existing(visit) => visit.forbids(caller, request),
        }
    }

    /// Sends a request once, unless it is forbidden. The exchange holds no key, and nobody's existing data.
    pub async fn exchange(&self, caller: &Caller, request: &Request) -> Exchange {
        let key = self.key(caller);
        let revealed = concerns_endpoints(&request.target).then(|| self.wakes.lock().reveal_request(request));
        let request = revealed.as_ref().unwrap_or(request);
        let mut exchange = match (&self.source, caller) {
            (Source::Existing(visit), _) => visit.exchange(caller, key.as_ref(), request).await,
            (Source::Control(control), Caller::Control) => control.exchange(request).await,
            (Source::Control(_), _) => self.server.0.api.exchange(caller, key.as_ref(), request).await,
        };
        if revealed.is_some() {
            self.wakes.lock().keep_secret(&mut exchange);
        }
        redact(exchange, &self.cast.read().redactor)
    }

    async fn open(&self, parts: &[Part]) -> Happening {
        let opened = match &self.source {
            Source::Control(control) => control.open(parts).await.map_err(Happening::Broke),
            Source::Existing(visit) => visit.open(parts).map_err(Happening::Unfit),
        };
        let workplace = match opened {
            Ok(workplace) => workplace,
            Err(failure) => return failure,
        };
        let mut cast = self.cast.write();
        cast.workplaces.push(workplace.workplace_id);
        let mut members = Vec::new();
        for account in workplace.accounts {
            cast.redactor.hide(&account.key, &[&account.account_id.to_string(), &account.handle]);
            members.push(Member { handle: account.handle.clone(), account_id: account.account_id });
            cast.accounts.push(account);
        }
        Happening::Opened { workplace_id: workplace.workplace_id, members }
    }

    /// One working read is enough: a server that gets the others wrong has bugs for the run to find.
    async fn try_out(&self) -> Result<(), String> {
        let mut parts = vec![Part::new("admin", Role::Admin)];
        if self.server.0.info.capabilities.contains(&Capability::Humans) {
            parts.push(Part::new("owner", Role::Owner));
        }
        if let Happening::Broke(reason) = self.open(&parts).await {
            return Err(reason);
        }
        let mut failure = String::new();
        for op in [Op::Whoami, Op::Status, Op::List] {
            let exchange = self.exchange(&Caller::Account("admin".into()), &Call::new(op).request()).await;
            let json = |body: &[u8]| serde_json::from_slice::<serde::de::IgnoredAny>(body).is_ok();
            let busy = exchange.response().is_some_and(|response| response.status == 429);
            if busy || exchange.success().is_some_and(|body| json(&body.0)) {
                return Ok(());
            }
            failure = exchange.summary();
            if exchange.response().is_none() {
                break;
            }
        }
        Err(format!(
            "the API at {} answers no read by an account that the control API made: {failure}",
            self.server.url()
        ))
    }
}

impl Driver for Session {
    fn perform<'a>(&'a self, _lane: &'a str, action: Action<'a>) -> BoxFuture<'a, Happening> {
        Box::pin(async move {
            match action {
                Action::Open(parts) => self.open(parts).await,
                Action::Send(caller, request) => match self.forbids(caller, request) {
                    Some(reason) => Happening::Unfit(reason),
                    None => Happening::Exchange(self.exchange(caller, request).await),
                },
                Action::Listen(manner) => {
                    match self.server.0.listener.get_or_init(Listener::default).receiver(manner).await {
                        Ok(receiver) => self.wakes.lock().adopt(receiver),
                        Err(reason) => Happening::Broke(reason),
                    }
                }
                Action::Collect(url) => self.wakes.lock().deliveries(url, &self.cast.read().redactor),
                Action::Use(..) => Happening::Unfit("it needs a client".into()),
                Action::Runtime(_) => Happening::Unfit("it needs a runtime to judge".into()),
                Action::Pause(None) => Happening::Paused(false),
                Action::Pause(Some(duration)) => {
                    if !duration.is_zero() {
                        tokio::time::sleep(duration).await;
                    }
                    Happening::Paused(true)
                }
            }
        })
    }

    fn close(&self) -> BoxFuture<'_, Vec<String>> {
        Box::pin(async {
            let control = match &self.source {
                Source::Control(control) => control,
                Source::Existing(visit) => return visit.close().await,
            };
            let workplaces = std::mem::take(&mut self.cast.write().workplaces);
            let mut notes = Vec::new();
            for workplace in workplaces {
                notes.extend(control.close(workplace).await.err());
            }
            notes
        })
    }
}

/// The exchange, without any key that the target echoed.
pub(super) fn redact(mut exchange: Exchange, redactor: &Redactor) -> Exchange {
    match &mut exchange.answer {
        Answer::Response(response) => {
            let body = std::mem::take(&mut response.body.0);
            response.body.0 = if response.status >= 400 { redactor.error(body) } else { redactor.bytes(body) };
            response.retry_after = response.retry_after.as_deref().map(|value| redactor.text(value));
        }
        Answer::Lost { message, .. } => *message = redactor.text(message),
    }
    exchange
}
