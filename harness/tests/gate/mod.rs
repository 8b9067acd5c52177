//! The CI gate: known failures, shards, the configuration, reports, the check of a control API, and certificates.

mod action;
mod certificates;
mod configuration;
mod control_api;
mod known_failures;
mod relay;
mod reports;
mod shards;
mod typed_files;

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

use crate::support::{Judged, awconform, judge};

/// An empty folder to work in, as a user's would be.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().expect("a folder")).expect("a folder");
        std::fs::write(self.path(name), contents).expect("a file is written");
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).expect("JSON")
    }

    /// The names of all its files, in order.
    fn files(&self) -> Vec<String> {
        files_in(self.0.path())
    }

    fn command(&self, line: &str) -> Command {
        let words = shell_words::split(line).expect("a command line");
        let mut command = awconform(words.iter().map(String::as_str));
        command.current_dir(self.0.path());
        command
    }

    /// Runs a command as it is, so the result has no report.
    fn run(&self, line: &str) -> Judged {
        ended(self.command(line))
    }

    /// Runs a command, and reads its JSON report.
    fn judge(&self, line: &str) -> Judged {
        judge(self.command(line))
    }
}

fn ended(mut command: Command) -> Judged {
    let ended = command.output().expect("it runs");
    let output = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
    Judged { exit: ended.status.code().unwrap_or(-1), output, report: Value::Null }
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(folder).expect("inside").display().to_string()).collect()
}

/// A file of this repository.
fn repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// The first block of that language in a page of the docs.
fn documented(page: &str, language: &str) -> String {
    let text = std::fs::read_to_string(repository(page)).expect("the page");
    let block = text.split(&format!("```{language}\n")).nth(1).and_then(|rest| rest.split("```").next());
    block.expect("such a block").to_owned()
}

trait Says: Sized {
    /// The same, after checking that its output has this text.
    fn says(self, text: &str) -> Self;
}

impl Says for Judged {
    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.output.contains(text), "expected {text:?} in:\n{}", self.output);
        self
    }
}

/// Each scenario's and each requirement's status.
fn verdicts(report: &Value) -> Vec<(&Value, &Value)> {
    let rows = ["scenarios", "requirements"].into_iter().flat_map(|list| report[list].as_array().expect("a list"));
    rows.map(|row| (&row["id"], &row["status"])).collect()
}
