//! What a command line orders, with its input files read.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use serde_json::{Map, Value};

use super::{Failure, files};
use crate::contract::{Call, Op, Place, Position, Shape, limits};

/// Bytes of a request file. The longest text fits, however it is escaped.
const REQUEST_BYTES: usize = 400_000;

/// One command's work.
#[derive(Debug, Clone)]
pub(super) enum Order {
    /// Make this call.
    Call(Call),
    /// Make the call that this operation file holds, first saving this one there if it is new.
    Saved(PathBuf, Call),
    /// Report unread activity past a position: once, or for ever.
    Poll { after: Option<Position>, watch: bool },
}

impl Order {
    /// The order of an operation's command.
    pub fn call(op: Op, options: &ArgMatches) -> Result<Self, Failure> {
        let path = |name| options.try_get_one::<PathBuf>(name).ok().flatten();
        let mut call = Call::new(op);
        if let Some(file) = path("file") {
            call.input = request_in(file, op)?;
        }
        for input in op.row().inputs {
            let Some(given) = input.flag.and_then(|flag| options.get_many::<String>(flag)) else { continue };
            call.input.insert(input.name.into(), value_of(input.shape, &given.collect::<Vec<_>>()));
        }
        if op == Op::Notifications && options.get_flag("all") {
            call = call.with("filter", "all");
        }
        if let Some(file) = path("text-file") {
            call = call.with("text", files::input(file, limits::TEXT_BYTES)?);
        }
        Ok(match path("operation") {
            Some(file) => Self::Saved(file.clone(), call),
            None => Self::Call(call),
        })
    }

    /// The order of `wait` or `watch`.
    pub fn poll(watch: bool, options: &ArgMatches) -> Result<Self, Failure> {
        let after = options.get_one::<String>("after").map(|after| after.parse()).transpose();
        Ok(Self::Poll { after: after.map_err(|why| invalid(format!("--after: {why}")))?, watch })
    }
}

/// Refuses a call that no server may accept.
pub(super) fn check(call: &Call) -> Result<(), Failure> {
    call.validate().map_err(|refusal| invalid(refusal.message.to_string()))
}

fn invalid(message: String) -> Failure {
    Failure::local("invalid_input", message)
}

/// An option's words as JSON. What does not fit its shape is left for [`check`].
fn value_of(shape: Shape, words: &[&String]) -> Value {
    match (shape, words) {
        (Shape::Set(item, ..), _) => words.iter().map(|word| value_of(*item, &[word])).collect(),
        (Shape::Id, [word]) => word.to_lowercase().into(),
        (Shape::Number(..), [word]) => word.parse::<u64>().map_or(Value::Null, Value::from),
        _ => words.first().map(|word| word.as_str()).into(),
    }
}

fn request_in(file: &Path, op: Op) -> Result<Map<String, Value>, Failure> {
    let text = files::input(file, REQUEST_BYTES)?;
    let request: Map<String, Value> = files::json(file, &text)?;
    match op.row().inputs_in(Place::Path).find(|input| request.contains_key(input.name)) {
        Some(input) => Err(invalid(format!("{} belongs in --id, not in {}", input.name, file.display()))),
        None => Ok(request),
    }
}
