//! What a command prints.

use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::Failure;

/// Prints a result, on one line or indented. It breaks off when nobody reads any more.
pub(super) fn result(value: &Value, one_line: bool) -> Result<ControlFlow<()>, Failure> {
    let text = if one_line { format!("{value}\n") } else { format!("{value:#}\n") };
    match io::stdout().write_all(text.as_bytes()) {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(why) if why.kind() == ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
        Err(why) => Err(Failure::local("cli_error", format!("can't write the result: {why}"))),
    }
}

/// A failure as JSON, without the fields that it lacks.
pub(super) fn error(failure: &Failure) -> Value {
    let mut error = json!({
        "message": failure.message,
        "code": failure.code,
        "status": failure.status,
        "requestId": failure.request_id,
        "retryAfterSeconds": failure.retry_after.map(|wait| wait.as_secs()),
    });
    error.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    error
}

/// Prints a failure on stderr.
pub(super) fn failure(failure: &Failure, as_json: bool) {
    let line = if as_json {
        json!({"error": error(failure)}).to_string()
    } else {
        let status = failure.status.map(|status| format!("HTTP {status}"));
        let wait = failure.retry_after.map(|wait| format!("retry after {} s", wait.as_secs()));
        let details: Vec<String> = [status, failure.code.clone(), wait].into_iter().flatten().collect();
        format!("error: {} ({})", failure.message, details.join(", ")).replace(char::is_control, " ")
    };
    // With stderr gone there is nobody left to tell.
    writeln!(io::stderr(), "{line}").ok();
}
