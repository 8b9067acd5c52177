//! Reads a step's `client` key.

use crate::scenario::yaml::{Node, Read};
use crate::scenario::{Act, Inlet, Invocation, Kill, grammar};

pub(super) fn invocation(node: &Node, act: &Act) -> Read<Invocation> {
    if !matches!(act, Act::Call(op, ..) if op.row().input("operationId").is_some()) {
        return Err(node.mistake("`client` goes with `create`, `post`, `add`, `leave` or `remove`"));
    }
    let keys = node.keyed("key", grammar::names(grammar::INVOCATION))?;
    let inlets = [("file", Inlet::File), ("request-file", Inlet::RequestFile), ("stdin", Inlet::Stdin)];
    let kills = [("before-commit", Kill::BeforeCommit), ("after-commit", Kill::AfterCommit)];
    Ok(Invocation {
        operation_file: keys.read("operation_file", super::value::name)?.map(str::to_owned),
        anew: keys.read("anew", Node::flag)?.unwrap_or(false),
        input: keys.read("input", |node| node.choice("input", &inlets))?.unwrap_or_default(),
        kill: keys.read("kill", |node| node.choice("moment", &kills))?,
    })
}
