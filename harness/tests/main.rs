//! Every test of the binary and the public API, in one program, so that they link once.

mod audit;
mod clients;
mod existing_accounts;
mod explore;
mod gate;
mod hostile;
mod house;
mod language;
mod openapi;
mod recordings;
mod runtimes;
mod scenarios;
mod selftest;
mod support;
mod wakes;
mod workbench;
