//! A run's result in every form that people and tools read.

mod junit;
mod outline;
mod output;
mod terminal;

pub use output::Output;
pub use terminal::terminal;
