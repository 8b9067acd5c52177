//! What a run saw, and what was made of it: the event log, redaction, and the one result model.

mod event;
mod finding;
mod redaction;
mod result;
mod verdict;

pub use event::{Answer, Body, Caller, Event, Exchange, Happening, Loss, Member, Response};
pub use finding::{Excerpt, Finding, Location, Severity, abridge};
pub use redaction::Redactor;
pub use result::{
    Report, RequirementResult, RequirementStatus, ScenarioResult, ScenarioStatus, SnapshotDiff, SuiteInfo, TargetInfo,
};
pub use verdict::Exit;
