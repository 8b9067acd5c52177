//! A conformance harness and mock server for Agent Workplace Chat.

mod client;
mod contract;
mod driver;
mod evidence;
pub mod mock;
mod report;
mod scenario;
mod workplace;
