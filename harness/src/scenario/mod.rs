//! Scenarios, fixtures and the catalogue of requirements, and how they are loaded.

mod error;
mod grammar;
mod invocation;
mod matcher;
mod names;
mod part;
mod read;
mod requirement;
mod runtime;
mod schema;
mod sources;
mod step;
mod suite;
mod template;
mod toml;
mod yaml;

pub use error::LoadError;
pub use invocation::{Inlet, Invocation, Kill};
pub use matcher::{Comparison, Listing, Matcher};
pub use names::{Names, is_fresh, text_of};
pub use part::Part;
pub use read::EXECUTIONS;
pub use requirement::{Level, Origin, Requirement, Subject};
pub use runtime::{Interference, Mishap, Pass, Replies, Ring, Timing, Trigger, Wording};
pub use schema::schema;
pub use sources::{Source, Sources, is_yaml};
pub use step::{Act, Aid, Claim, Expect, Inputs, KeyUse, Leniency, Paging, Repeat, Scenario, Step, Whom};
pub use suite::{Loader, Suite};
pub use template::{Function, Reference, Template};
pub use toml::{Setting, read_toml};
