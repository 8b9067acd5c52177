//! From YAML to scenarios. Every mistake that can be seen before a run is refused here, at its line.

mod catalogue;
mod claim;
mod file;
mod invocation;
mod runtime;
mod step;
mod value;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub(super) use catalogue::catalogue;
pub(super) use file::{Loaded, fixture_of, scenario};
pub use step::EXECUTIONS;

use super::Requirement;
use crate::contract::Capability;

/// The fields that a value can have, when that is known.
type Fields = Option<&'static [&'static str]>;

/// Reads the steps of one file, keeping track of what they name and need.
struct Reader<'a> {
    file: Arc<str>,
    catalogue: &'a [Requirement],
    handles: Vec<String>,
    names: HashMap<String, Fields>,
    needs: BTreeSet<Capability>,
    /// How often the step that is being read will run.
    repetitions: usize,
    /// How many steps the file will run, so far.
    executions: usize,
}
