//! How the runner reaches a target. A driver does what it is asked, says what happened, and judges nothing.

mod client;
mod control;
mod existing;
mod group;
mod http;
mod listener;
pub mod process;
mod proxy;
mod recorder;
mod replay;
mod runtime;
mod server;
mod trial;
mod wakes;

use std::time::Duration;

use futures_util::future::BoxFuture;

pub use self::http::{Http, micros};
pub use client::{Client, Interface, Use};
pub use control::ControlApi;
pub use existing::AccountsFile;
pub use group::private_folder;
pub use listener::Manner;
pub use proxy::{Arrival, Callback, Proxy};
pub use recorder::Recorder;
pub use runtime::{Order, Runtime, RuntimeOptions};
pub use server::{Server, Session};
pub use trial::try_capabilities;
pub use wakes::Receivers;

use crate::contract::Request;
use crate::evidence::{Caller, Happening, TargetInfo};
use crate::scenario::Part;

/// What the runner can ask of a driver.
#[derive(Debug, Clone)]
pub enum Action<'a> {
    /// Find accounts for these parts, which share a workplace.
    Open(&'a [Part]),
    /// Send this request over HTTP, once.
    Send(&'a Caller, &'a Request),
    /// Make a wake receiver that answers in this manner.
    Listen(Manner),
    /// Say what has come to the wake receiver at this URL.
    Collect(&'a str),
    /// Use the client under test, with this caller's key.
    Use(&'a Caller, Use<'a>),
    /// Do this to a runtime.
    Runtime(Order<'a>),
    /// Wait so long before looking or trying again, or note that the runner gave up. Every choice that
    /// depends on real time passes through here, so that a recording can repeat it.
    Pause(Option<Duration>),
}

/// One scenario's line to a target.
pub trait Driver: Send + Sync {
    /// Does one thing, on one lane of the scenario.
    fn perform<'a>(&'a self, lane: &'a str, action: Action<'a>) -> BoxFuture<'a, Happening>;

    /// Cleans up after the scenario, however it ended, and says what could not be cleaned up.
    fn close(&self) -> BoxFuture<'_, Vec<String>>;
}

/// An implementation under test, ready to be driven.
pub trait Target: Send + Sync {
    /// What it is, and what it can do.
    fn info(&self) -> &TargetInfo;

    /// A driver for the scenario with this ID.
    fn driver(&self, scenario: &str) -> Box<dyn Driver>;
}
