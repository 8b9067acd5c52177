//! A command's calls and waits, each of which a signal can end.

use std::cell::RefCell;
use std::time::Duration;

use serde_json::Value;
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{Signal, SignalKind, signal};

use super::layers::{Layers, through};
use super::{Api, Failure, order};
use crate::contract::Call;

/// One account's line to a server.
pub(super) struct Session<'a> {
    pub api: Api,
    engine: &'a Engine,
    layers: &'a Layers,
}

/// Runs one thing at a time, on this thread.
pub(super) struct Engine {
    /// SIGINT and SIGTERM, once a command has asked to end on them in good order.
    signals: RefCell<Option<(Signal, Signal)>>,
    runtime: Runtime,
}

/// The code of a command that a signal ended.
const CANCELED: &str = "canceled";
const INTERRUPTED: &str = "interrupted";
const TERMINATED: &str = "terminated";

impl Engine {
    pub fn new() -> Result<Self, Failure> {
        let runtime = Builder::new_current_thread().enable_all().build().map_err(unexpected)?;
        Ok(Self { signals: RefCell::default(), runtime })
    }

    /// From now on, SIGINT and SIGTERM are failures.
    pub fn catch_signals(&self) -> Result<(), Failure> {
        let _inside = self.runtime.enter();
        let catch = |kind| signal(kind).map_err(unexpected);
        self.signals.replace(Some((catch(SignalKind::interrupt())?, catch(SignalKind::terminate())?)));
        Ok(())
    }

    fn run<T>(&self, work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        let Some((interrupt, terminate)) = &mut *self.signals.borrow_mut() else { return self.runtime.block_on(work) };
        self.runtime.block_on(async {
            tokio::select! {
                done = work => done,
                _ = interrupt.recv() => Err(Failure::local(CANCELED, INTERRUPTED)),
                _ = terminate.recv() => Err(Failure::local(CANCELED, TERMINATED)),
            }
        })
    }
}

impl<'a> Session<'a> {
    pub fn new(api: Api, engine: &'a Engine, layers: &'a Layers) -> Self {
        Self { api, engine, layers }
    }

    /// Checks the call, and makes it once.
    pub fn call(&self, call: Call) -> Result<Value, Failure> {
        through(&self.layers.call, call, &|call| {
            order::check(&call)?;
            let send = |request| self.engine.run(self.api.send(request));
            through(&self.layers.http, call.request(), &send)?.result(call.op.row().result)
        })
    }

    pub fn sleep(&self, duration: Duration) -> Result<(), Failure> {
        self.engine.run(async {
            tokio::time::sleep(duration).await;
            Ok(())
        })
    }
}

/// The exit code of a command that failed so.
pub(super) fn exit_code(failure: &Failure) -> u8 {
    match (failure.status, failure.code.as_deref(), failure.message.as_str()) {
        (None, Some(CANCELED), INTERRUPTED) => 130,
        (None, Some(CANCELED), TERMINATED) => 143,
        _ => 1,
    }
}

fn unexpected(why: std::io::Error) -> Failure {
    Failure::local("unexpected", why)
}
