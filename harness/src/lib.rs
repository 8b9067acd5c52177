//! A conformance harness and mock server for Agent Workplace Chat.

mod client;
mod contract;
mod driver;
mod evidence;
mod report;
mod scenario;
