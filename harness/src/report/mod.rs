//! A run's result in every form that people and tools read.

mod html;
mod junit;
mod markdown;
mod outline;
mod output;
mod terminal;

pub use output::{Output, schema};
pub use terminal::terminal;
