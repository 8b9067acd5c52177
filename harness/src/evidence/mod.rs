//! What a run saw, and what was made of it: the event log, redaction, and the one result model.

mod delivery;
mod ending;
mod event;
mod file;
mod finding;
mod gate;
mod har;
mod outcome;
mod printable;
mod recording;
mod redaction;
mod result;
mod sighting;
mod staging;
mod stored;
mod usage;
mod verdict;
mod words;

pub use delivery::{Delivery, Proof, STAND_IN};
pub use ending::Ending;
pub use event::{Answer, Body, Caller, Event, Exchange, Happening, Loss, Member, Response};
pub use file::{check_writable, write_whole};
pub use finding::{Excerpt, Finding, Location, Severity, abridge};
pub use gate::{Gate, KnownFailure, Profile, Shard};
pub use har::{Capture, Captured};
pub use outcome::{Exit, Outcome};
pub use printable::{printable, printable_json};
pub use recording::{Draft, Manifest, Recording};
pub use redaction::Redactor;
pub use result::{
    Report, RequirementResult, RequirementStatus, ScenarioResult, ScenarioStatus, SnapshotDiff, SuiteInfo, TargetInfo,
};
pub use sighting::{Ask, Seen, Sighting, Terms};
pub use staging::Staging;
pub use stored::{read_stored, read_versioned};
pub use usage::{MOVED, Said, Unsent, Usage};
pub use words::{counted, some_of, unquoted};
