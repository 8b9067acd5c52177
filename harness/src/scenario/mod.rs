//! Scenarios, fixtures and the catalogue of requirements, and how they are loaded.

mod part;
mod requirement;

pub use part::Part;
pub use requirement::{Level, Origin, Requirement, Subject};
