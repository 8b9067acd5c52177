//! A conformance harness and mock server for Agent Workplace Chat.

mod cli;
mod client;
mod contract;
mod driver;
mod evidence;
mod judge;
pub mod mock;
mod report;
mod runner;
mod scenario;
mod workplace;

#[doc(hidden)]
pub use cli::main;
