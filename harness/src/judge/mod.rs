//! Events in, findings out. Nothing here does I/O or knows the mock.

mod audit;
mod client;
mod conform;
mod matching;
mod reply;
pub mod runtime;
pub mod snapshot;
mod standing;
mod transcript;
mod world;

pub use audit::audit;
pub use client::{Course, Examiner, Task, Vigil};
pub use conform::conform;
pub use matching::{Mismatch, check, differs};
pub use reply::Reply;
pub use standing::{Observation, Witness, named_accounts};
pub use transcript::Transcript;
pub use world::{Picture, conversation_of, status_disagrees};

use std::str::FromStr;

use serde_json::Value;

/// The string in this field, parsed. A field that does not parse has already broken `wire.shape`.
pub fn field<T: FromStr>(value: &Value, name: &str) -> Option<T> {
    value.get(name)?.as_str()?.parse().ok()
}

/// The items of the array in this field, if there is one.
pub fn rows<'a>(value: &'a Value, name: &str) -> &'a [Value] {
    value.get(name).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// A value as JSON, cut to a readable length.
pub fn quote(value: &Value) -> String {
    crate::evidence::abridge(&value.to_string(), 300)
}
