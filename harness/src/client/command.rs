//! `awconform client`: arguments in, exit code out.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ArgMatches;
use serde_json::{Value, json};

use super::grammar::{self, Verb};
use super::layers::{Layers, through};
use super::operation_file::{self, Owner};
use super::order::Order;
use super::session::{Engine, Session, exit_code};
use super::{Failure, adapter, credentials, output, seeded};
use crate::contract::{Call, Op};

/// Runs the reference client with the arguments that follow `awconform client`. Call it outside any async runtime.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    // A usage error comes before the options are known.
    let as_json = arguments.iter().any(|word| word == "--json");
    let outcome = match grammar::command().try_get_matches_from(arguments) {
        Ok(matches) => run(&matches),
        Err(usage) if as_json && usage.use_stderr() => {
            let text = usage.to_string();
            let words = text.split("\n\n").next().unwrap_or_default().split_whitespace().skip(1);
            Err(Failure::local("usage", words.collect::<Vec<_>>().join(" ")))
        }
        Err(usage) => {
            usage.print().ok();
            return u8::from(usage.use_stderr()).into();
        }
    };
    outcome.map_or_else(
        |failure| {
            output::failure(&failure, as_json);
            exit_code(&failure).into()
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let (verb, options) = grammar::chosen(matches).ok_or_else(|| Failure::local("usage", "unknown command"))?;
    let layers = seeded::layers(options.get_many::<String>("seeded").into_iter().flatten())?;
    let engine = Engine::new()?;
    let order = match verb {
        Verb::Adapter => return adapter::serve(&engine, &layers),
        Verb::Call(op) => Order::call(op, options)?,
        Verb::Wait | Verb::Watch => Order::poll(verb == Verb::Watch, options)?,
    };
    let api = credentials::api(options.get_one::<PathBuf>("credentials").map(PathBuf::as_path))?;
    // Only now, so that Ctrl-C still ends a read of stdin.
    engine.catch_signals()?;
    let session = Session::new(api, &engine, &layers);
    through(&layers.order, order, &|order| carry_out(order, &session, &layers, options.get_flag("json")))
}

fn carry_out(order: Order, session: &Session, layers: &Layers, one_line: bool) -> Result<(), Failure> {
    let call = match order {
        Order::Poll { after, watch } => {
            let report = |status: &Value| {
                output::result(status, true).map(|read_on| if watch { read_on } else { ControlFlow::Break(()) })
            };
            return layers.polling.run(session, after, report);
        }
        Order::Saved(file, asked) => operation_file::call(&file, asked, &owner(session)?)?,
        Order::Call(call) if call.op == Op::Profile && call.input.is_empty() => {
            call.with("accountId", owner(session)?.account_id.to_string())
        }
        Order::Call(call) => call,
    };
    let removed =
        (call.op == Op::RemoveEndpoint).then(|| json!({"removed": true, "endpointId": call.text("endpointId")}));
    let result = session.call(call)?;
    output::result(&removed.unwrap_or(result), one_line).map(drop)
}

fn owner(session: &Session) -> Result<Owner, Failure> {
    let mut status = session.call(Call::new(Op::Whoami))?;
    status["origin"] = session.api.origin().into();
    serde_json::from_value(status).map_err(|why| Failure::local("unexpected", why))
}
