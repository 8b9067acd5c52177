//! A call as the words of an `agent-workplace` command line.

use serde_json::Value;

use crate::contract::{Call, Op, Place};

/// How a command is given what does not fit in an option.
#[derive(Debug, Clone, Copy)]
pub struct Style<'a> {
    /// The operation file, for a command that makes its own operation ID. Without one, the whole request is in `file`.
    pub operation: Option<&'a str>,
    /// The path that holds the request or the message's text, or `-` for stdin.
    pub file: &'a str,
    /// Whether `--file` is spelled `--request-file`.
    pub request_file: bool,
}

/// A command line, less the program.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spelled {
    /// Its arguments. Each value is joined to its option by `=`, since a cursor can start with a dash.
    pub words: Vec<String>,
    /// What [`Style::file`] must hold, if the words name it.
    pub content: Option<String>,
}

impl Default for Style<'_> {
    fn default() -> Self {
        Self { operation: None, file: "-", request_file: false }
    }
}

/// Whether the operation is one of the Chat mutations, which are repeated under an operation ID.
pub(super) fn has_operation_id(op: Op) -> bool {
    op.row().input("operationId").is_some()
}

/// Whether the operation's command can take its whole request body from a file.
pub(super) fn takes_file(op: Op) -> bool {
    has_operation_id(op) || op == Op::RegisterEndpoint
}

/// The command that makes this call and prints JSON, unless the command line can't say it.
pub fn spell(call: &Call, style: Style) -> Option<Spelled> {
    let row = call.op.row();
    row.command.first()?;
    let mut words: Vec<String> = row.command.iter().map(ToString::to_string).collect();
    let operation = style.operation.filter(|_| has_operation_id(call.op));
    let whole = takes_file(call.op) && operation.is_none();
    let mut content = None;
    for (name, value) in &call.input {
        let input = row.input(name)?;
        match (input.name, input.flag, value) {
            _ if whole && input.place == Place::Body => {}
            ("operationId", ..) => {}
            ("filter", _, Value::String(filter)) if filter == "unread" => {}
            ("filter", _, Value::String(filter)) if filter == "all" => words.push("--all".into()),
            ("text", _, Value::String(text)) => {
                words.push(format!("--text-file={}", style.file));
                content = Some(text.clone());
            }
            (_, Some(flag), Value::Array(values)) => {
                words.extend(values.iter().map(|value| option(flag, value)).collect::<Option<Vec<_>>>()?);
            }
            (_, flag, value) => words.push(option(flag?, value)?),
        }
    }
    if whole {
        let flag = if style.request_file && has_operation_id(call.op) { "request-file" } else { "file" };
        words.push(format!("--{flag}={}", style.file));
        content = call.body().map(|body| Value::Object(body).to_string());
    }
    words.extend(operation.map(|path| format!("--operation={path}")));
    words.push("--json".into());
    Some(Spelled { words, content })
}

fn option(flag: &str, value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.contains('\0') => Some(format!("--{flag}={text}")),
        Value::Number(number) => Some(format!("--{flag}={number}")),
        _ => None,
    }
}
