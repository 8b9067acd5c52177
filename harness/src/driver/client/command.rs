//! One call as one start of a command line.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::Using;
use super::line::{Line, Served, Until};
use crate::client::{Style, spell};
use crate::contract::{Call, Id, Op, Position, limits};
use crate::driver::process::{Child, Launch};
use crate::evidence::{Caller, Ending, Happening, Said, Unsent, Usage};
use crate::scenario::{Inlet, Invocation, Kill};

/// Bytes of each file that are searched for the key.
const SEARCHED_BYTES: u64 = 1 << 20;
/// How programs say that they lack a command or an option.
const UNKNOWN: [&str; 6] =
    ["unknown command", "unknown option", "unrecognized", "unsupported", "not supported", "not implemented"];

impl Using {
    pub(super) async fn command(
        &self,
        line: &Line,
        caller: &Caller,
        call: &Call,
        invocation: &Invocation,
    ) -> Result<Happening, String> {
        let Some(usage) = self.run(line, caller, call, invocation).await? else {
            return Ok(Happening::Unsent(Unsent::Inexpressible));
        };
        if is_usage_error(&usage, call.op)
            && call.validate().is_ok()
            && self.lacks(line, caller, call, invocation).await?
        {
            return Ok(unsupported(&usage));
        }
        Ok(Happening::Used(usage.into()))
    }

    /// A usage error means either that the client lacks a command or an option, or that it trips over a value. The
    /// same command with plain values tells which. Its request is kept from the server.
    async fn lacks(&self, line: &Line, caller: &Caller, call: &Call, invocation: &Invocation) -> Result<bool, String> {
        let operation_file = invocation.operation_file.as_ref().map(|_| format!("plain-{}", Id::random()));
        let held_back = Invocation { operation_file, kill: Some(Kill::BeforeCommit), ..invocation.clone() };
        let usage = self.run(line, caller, &plain(call), &held_back).await?;
        Ok(usage.is_some_and(|usage| is_usage_error(&usage, call.op)))
    }

    async fn run(
        &self,
        line: &Line,
        caller: &Caller,
        call: &Call,
        invocation: &Invocation,
    ) -> Result<Option<Usage>, String> {
        let shared = &self.client.0;
        let operation_file = invocation.operation_file.as_deref().map(|name| operation_path(line, name));
        // It may be waiting out a lock, which is no work.
        let may_be_locked = operation_file.as_ref().is_some_and(|file| killed_mark(file).exists());
        let _turn = if may_be_locked { None } else { shared.turns.acquire().await.ok() };
        let Some((child, command)) = self.start(line, caller, call, invocation)? else { return Ok(None) };
        let killer = child.killer();
        let until = invocation.kill.map_or(Until::End, |moment| Until::Killed(call.op, moment, &killer));
        let patience = shared.timeout + if may_be_locked { limits::LOCK } else { Duration::ZERO };
        let mut work = std::pin::pin!(child.finish(Duration::MAX));
        let Served { done, exchanges } = self.serve(line, work.as_mut(), patience, until).await;
        let output = match done {
            Some(output) => output,
            None => {
                killer.end(Ending::TimedOut);
                work.await
            }
        };
        let usage = self.usage(caller, &command, exchanges);
        let mut usage = self.with_output(usage, Some(output.ending), &output.stdout, &output.stderr);
        if output.left_behind {
            let note =
                format!("`{}` left processes behind, which were killed; {}", outline(&command), usage.complaint());
            self.left_behind.set(note).ok();
        }
        if let Some(file) = operation_file {
            self.search_files(line, &mut usage);
            if output.ending == Ending::Killed {
                write_private(&killed_mark(&file), "")?;
            }
        }
        Ok(Some(usage))
    }

    /// Starts the command for that call, unless there is none. It also gives the arguments, for people.
    fn start(
        &self,
        line: &Line,
        caller: &Caller,
        call: &Call,
        invocation: &Invocation,
    ) -> Result<Option<(Child, String)>, String> {
        let operation = invocation.operation_file.as_deref().map(|name| operation_path(line, name));
        if let Some(file) = operation.as_ref().filter(|_| invocation.anew) {
            fs::remove_file(file).ok();
        }
        let file = line.folder.path().join("input").display().to_string();
        let style = Style {
            operation: operation.as_deref(),
            file: if invocation.input == Inlet::Stdin { "-" } else { &file },
            request_file: invocation.input == Inlet::RequestFile,
        };
        let Some(spelled) = spell(call, style) else { return Ok(None) };
        let stdin = match spelled.content {
            Some(content) if invocation.input != Inlet::Stdin => {
                write_private(Path::new(&file), &content).map(|()| String::new())?
            }
            content => content.unwrap_or_default(),
        };
        let child = self.launch(line, caller).args(&spelled.words).start(stdin.into())?;
        Ok(Some((child, shown(&spelled.words).replace(&format!("{}/", line.folder.path().display()), ""))))
    }

    pub(super) fn launch(&self, line: &Line, caller: &Caller) -> Launch {
        self.client.0.program.launch(line.proxy.url()).key(self.session.key(caller).as_ref(), line.folder.path())
    }

    /// Looks for the key in all that the command has left beside its operation file.
    fn search_files(&self, line: &Line, usage: &mut Usage) {
        let entries = walkdir::WalkDir::new(line.folder.path()).into_iter().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            let mut bytes = Vec::new();
            File::open(entry.path()).and_then(|file| file.take(SEARCHED_BYTES).read_to_end(&mut bytes)).ok();
            self.screen(usage, &format!("the file {}", entry.file_name().display()), &bytes);
        }
    }
}

/// Arguments as a person would type them.
pub(super) fn shown(words: &[String]) -> String {
    let quoted = words.iter().map(|word| match word.split_once('=') {
        Some((option, value)) => format!("{option}={}", shell_words::quote(value)),
        None => word.clone(),
    });
    quoted.collect::<Vec<_>>().join(" ")
}

/// A command without its values.
fn outline(command: &str) -> String {
    let words = shell_words::split(command).unwrap_or_default();
    let mut names: Vec<&str> = words.iter().filter_map(|word| word.split('=').next()).collect();
    names.dedup();
    names.join(" ")
}

/// Whether it did not send that operation, and says that it does not know its arguments. Most parsers exit with 2.
pub(super) fn is_usage_error(usage: &Usage, op: Op) -> bool {
    let says_so = || UNKNOWN.iter().any(|words| usage.stderr.to_lowercase().contains(words));
    usage.exchanges.iter().all(|exchange| exchange.success().is_some() && exchange.call().is_none_or(|it| it.op != op))
        && match usage.said() {
            Said::Error(error) => error["code"] == "usage" || says_so(),
            Said::Crash(_) => usage.ending == Some(Ending::Exited(2)) || says_so(),
            _ => false,
        }
}

/// That the client lacks the command of this use.
pub(super) fn unsupported(usage: &Usage) -> Happening {
    Happening::Unsent(Unsent::Unsupported(format!("`{}`; {}", outline(&usage.command), usage.complaint())))
}

/// The same call, with values that no parser can trip over.
fn plain(call: &Call) -> Call {
    let mut plain = call.clone();
    for (name, value) in &mut plain.input {
        match (name.as_str(), &mut *value) {
            ("after" | "text" | "topic", _) => *value = "1".into(),
            ("limit", _) => *value = 1.into(),
            ("accountIds", Value::Array(ids)) => ids.truncate(if call.op == Op::Create { 2 } else { 1 }),
            (_, Value::String(text)) => {
                let id = text.parse::<Id>().map(|id| id.to_string()).ok();
                let position = text.parse().map(|it| Position { number: 1, ..it }.to_string()).ok();
                id.or(position).into_iter().for_each(|plain| *text = plain);
            }
            _ => {}
        }
    }
    plain
}

fn operation_path(line: &Line, name: &str) -> String {
    line.folder.path().join(format!("{name}.json")).display().to_string()
}

/// The file that says that a command with this operation file was killed.
fn killed_mark(operation_file: &str) -> std::path::PathBuf {
    Path::new(operation_file).with_extension("killed")
}

fn write_private(path: &Path, text: &str) -> Result<(), String> {
    let file = File::options().write(true).create(true).truncate(true).mode(0o600).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| format!("can't write {}: {error}", path.display()))
}
