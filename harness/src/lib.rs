//! A conformance harness and mock server for Agent Workplace Chat.
//!
//! [`Mock`] gives a test a Chat server in its own process, and [`run`] judges an implementation from a test.

mod cli;
mod client;
mod contract;
mod driver;
mod evidence;
mod judge;
mod library;
mod mock;
mod report;
mod runner;
mod scenario;
mod workbench;
mod workplace;

#[doc(hidden)]
pub use cli::main;
pub use library::{Account, Builder, Error, Mock, Verdict, run};

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
