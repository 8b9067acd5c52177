//! The `awconform` command.

fn main() {}
