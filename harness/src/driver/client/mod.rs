//! A command line or an SDK as a target. It talks to the server through the runner's proxy, so both sides are seen.

mod adapter;
mod command;
mod line;
mod poller;

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::{Mutex, OnceCell, Semaphore};

use self::line::Line;
use super::process::Program;
use super::{Action, Callback, Driver, Server, Session, Target};
use crate::contract::{Call, Op, Role};
use crate::evidence::{Caller, Happening, Said, TargetInfo, Unsent};
use crate::scenario::{Invocation, Part};

/// What the runner can ask of a client.
#[derive(Debug, Clone, Copy)]
pub enum Use<'a> {
    /// Make this call.
    Call(&'a Call, &'a Invocation),
    /// Start `notifications wait`, or `watch`, past that position, in place of any that is running.
    Poll { watch: bool, after: Option<&'a str> },
    /// Let that command run until it polls, prints a line or ends, for at most this long.
    Listen(Duration),
}

/// The contract that a client's program speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    /// The vendor's command line.
    CommandLine,
    /// The adapter contract.
    Adapter,
}

/// A client that has been seen to work, and the server that it talks to.
#[derive(Clone)]
pub struct Client(Arc<Shared>);

struct Shared {
    server: Server,
    info: TargetInfo,
    program: Program,
    interface: Interface,
    callback: Callback,
    /// How long it may be silent.
    timeout: Duration,
    /// More processes at work than this would only slow each other, until they seemed to hang.
    turns: Semaphore,
    adapters: adapter::Pool,
}

/// One scenario's use of the client.
struct Using {
    client: Client,
    session: Session,
    line: OnceCell<Line>,
    poller: Mutex<Option<poller::Poller>>,
    left_behind: OnceCell<String>,
}

impl Client {
    /// Tries the client once, so that one which can't work at all is reported once. `info` describes the pair.
    pub async fn reach(
        server: Server,
        info: TargetInfo,
        program: Program,
        interface: Interface,
        callback: Callback,
        timeout: Duration,
    ) -> Result<Self, String> {
        let turns = Semaphore::new(2 * std::thread::available_parallelism().map_or(2, usize::from));
        let info = TargetInfo { adapter: interface == Interface::Adapter, ..info };
        let adapters = adapter::Pool::default();
        let client = Self(Arc::new(Shared { server, info, program, interface, callback, timeout, turns, adapters }));
        let using = client.using();
        let trial = using.try_out().await;
        using.close().await;
        trial.map(|()| client).map_err(|fault| format!("the client does not work: {fault}"))
    }

    fn using(&self) -> Using {
        let (line, poller, left_behind) = Default::default();
        Using { client: self.clone(), session: self.0.server.session(), line, poller, left_behind }
    }
}

impl Target for Client {
    fn info(&self) -> &TargetInfo {
        &self.0.info
    }

    fn driver(&self, _scenario: &str) -> Box<dyn Driver> {
        Box::new(self.using())
    }
}

impl Using {
    async fn carry_out(&self, caller: &Caller, wanted: Use<'_>) -> Result<Happening, String> {
        if let Use::Call(call, _) = wanted
            && let Some(reason) = self.session.forbids(caller, &call.request())
        {
            return Ok(Happening::Unfit(reason));
        }
        let line = self.line.get_or_try_init(|| Line::open(&self.client.0.callback)).await?;
        match (self.client.0.interface, wanted) {
            (Interface::CommandLine, Use::Call(call, invocation)) => self.command(line, caller, call, invocation).await,
            (Interface::CommandLine, Use::Poll { watch, after }) => self.poll(line, caller, watch, after).await,
            (Interface::CommandLine, Use::Listen(limit)) => self.listen(line, caller, limit).await,
            (Interface::Adapter, Use::Call(call, invocation)) if *invocation == Invocation::default() => {
                self.ask(line, caller, call).await
            }
            (Interface::Adapter, _) => Ok(Happening::Unfit("it needs a command line".into())),
        }
    }

    /// One request and an orderly end are enough: a client that gets the rest wrong has bugs for the run to find.
    async fn try_out(&self) -> Result<(), String> {
        let parts = [Part::new("admin", Role::Admin)];
        if let Happening::Broke(reason) | Happening::Unfit(reason) = self.perform("", Action::Open(&parts)).await {
            return Err(reason);
        }
        let (admin, plainly) = (Caller::Account("admin".into()), Invocation::default());
        let mut faults = Vec::new();
        for op in [Op::List, Op::Status, Op::Whoami] {
            let usage = match self.carry_out(&admin, Use::Call(&Call::new(op), &plainly)).await? {
                Happening::Used(usage) => usage,
                Happening::Unsent(Unsent::Unsupported(what)) if !self.client.0.info.adapter => {
                    faults.push(format!("it knows none of the basic commands, such as {what}"));
                    continue;
                }
                // An adapter that says what it lacks is seen to work.
                _ => return Ok(()),
            };
            let fault = |how| format!("asked for `{}`, {how}; {}", usage.command, usage.complaint());
            match usage.said() {
                said @ Said::Stopped(_) => return Err(fault(said.to_string())),
                _ if !usage.exchanges.is_empty() => return Ok(()),
                said => faults.push(fault(format!("it sent no request to the URL that it was given, and {said}"))),
            }
        }
        Err(faults.swap_remove(0))
    }
}

impl Driver for Using {
    fn perform<'a>(&'a self, lane: &'a str, action: Action<'a>) -> BoxFuture<'a, Happening> {
        match action {
            Action::Use(caller, wanted) => {
                Box::pin(async move { self.carry_out(caller, wanted).await.unwrap_or_else(Happening::Broke) })
            }
            _ => self.session.perform(lane, action),
        }
    }

    fn close(&self) -> BoxFuture<'_, Vec<String>> {
        Box::pin(async {
            self.poller.lock().await.take();
            let mut notes = self.session.close().await;
            notes.extend(self.left_behind.get().cloned());
            notes
        })
    }
}
