//! Starts the same `serve` in the background, and waits until it is ready.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::greeting::Greeting;
use crate::cli::Failure;

/// The greeting of a mock that outlives this process. It shares no stream with it, so no shell waits for it.
pub fn start(json_given: bool) -> Result<Greeting, Failure> {
    let mut child = Command::new(std::env::current_exe()?)
        .args(std::env::args_os().skip(1).filter(|word| word != "--detach"))
        .args((!json_given).then_some("--json"))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0)
        .spawn()?;
    let line = child.stdout.take().and_then(|stdout| BufReader::new(stdout).lines().next()).transpose()?;
    match line {
        Some(line) => Ok(serde_json::from_str(&line)?),
        None => {
            let said = String::from_utf8_lossy(&child.wait_with_output()?.stderr).into_owned();
            Err(said.trim_start_matches("error: ").into())
        }
    }
}
