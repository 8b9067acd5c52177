//! The reference client behind the adapter contract: a JSON request a line on stdin, an answer a line on stdout.

use std::io;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::layers::Layers;
use super::session::{Engine, Session};
use super::{Api, Failure, output};
use crate::contract::{Call, Key, Op};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    id: Value,
    base_url: String,
    api_key: Key,
    operation: String,
    #[serde(default)]
    input: Map<String, Value>,
}

/// Answers until stdin closes.
pub(super) fn serve(engine: &Engine, layers: &Layers) -> Result<(), Failure> {
    for (number, line) in io::stdin().lines().enumerate() {
        let unreadable = || Failure::local("usage", format!("line {} of stdin is not a request", number + 1));
        let line = line.map_err(|_| unreadable())?;
        if line.trim().is_empty() {
            continue;
        }
        let Asked { id, base_url, api_key, operation, input } =
            serde_json::from_str(&line).map_err(|_| unreadable())?;
        let call = |op| Session::new(Api::new(&base_url, api_key)?, engine, layers).call(Call { op, input });
        let answer = match Op::named(&operation).map(call) {
            Some(Ok(result)) => json!({"id": id, "result": result}),
            Some(Err(failure)) => json!({"id": id, "error": output::error(&failure)}),
            None => json!({"id": id, "unsupported": true}),
        };
        if output::result(&answer, true)?.is_break() {
            break;
        }
    }
    Ok(())
}
