//! The mock as a workbench: `serve`, fixtures, control routes, the library and the inspector.

mod caps;
mod control;
mod faults;
mod fixtures;
mod guard;
mod library;
mod manual;
mod node;
mod serve;
pub mod shell;
mod strain;
mod wire;
