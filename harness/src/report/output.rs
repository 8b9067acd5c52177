//! A report that is asked for as `FORMAT=PATH`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;

use crate::contract::Unknown;
use crate::evidence::{Outcome, Report, check_writable, printable_json, write_whole};

const STDOUT: &str = "/dev/stdout";

type Render = fn(&Report) -> Result<String, String>;

const FORMATS: [(&str, Render); 4] = [
    ("json", json),
    ("junit", super::junit::junit),
    ("html", |report| super::html::html(report, None)),
    ("markdown", |report| Ok(super::markdown::markdown(report))),
];

/// A file to write a report to, and its format.
#[derive(Debug, Clone)]
pub struct Output {
    render: Render,
    path: PathBuf,
}

impl Output {
    /// Says, before a run, whether a report could not be written, or would replace another or one of the inputs.
    pub fn check_all(outputs: &[Self], inputs: &[&Path]) -> Result<(), String> {
        let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        for (index, output) in outputs.iter().enumerate() {
            if !output.is_stdout() && inputs.iter().any(|input| real(input) == real(&output.path)) {
                return Err(format!("a report would replace {}, which this command reads", output.path.display()));
            }
            if outputs[..index].iter().any(|earlier| earlier.path == output.path) {
                return Err(format!("two reports would be written to {}", output.path.display()));
            }
            check_writable(&output.path)?;
        }
        Ok(())
    }

    /// Whether it goes to stdout.
    pub fn is_stdout(&self) -> bool {
        self.path == Path::new(STDOUT)
    }

    /// Writes the report, whole or not at all.
    pub fn write(&self, report: &Report) -> Result<(), String> {
        let text = (self.render)(report)?;
        if self.is_stdout() {
            // Its path can't be opened when it is a socket, as it is under Node.js.
            return std::io::stdout()
                .write_all(text.as_bytes())
                .map_err(|error| format!("can't write to stdout: {error}"));
        }
        write_whole(&self.path, text)
    }
}

impl FromStr for Output {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let (format, path) = given
            .split_once('=')
            .map(|(format, path)| (format.trim(), path.trim()))
            .filter(|(_, path)| !path.is_empty())
            .ok_or("expected FORMAT=PATH, such as junit=report.xml")?;
        match FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(format)) {
            Some((_, render)) => Ok(Self { render: *render, path: if path == "-" { STDOUT } else { path }.into() }),
            None => Err(Unknown::new("report format", format, FORMATS.map(|(name, _)| name)).to_string()),
        }
    }
}

/// The result of a run of awconform.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(title = "awconform report")]
struct Json<'a> {
    /// The run's exit code: 0 if it passed, 1 if something is broken, 3 if it could not judge.
    exit_code: u8,
    /// Why it ended so.
    reasons: Vec<String>,
    #[serde(flatten)]
    report: &'a Report,
}

pub(super) fn json(report: &Report) -> Result<String, String> {
    let Outcome { exit, reasons } = report.outcome();
    let text = serde_json::to_string_pretty(&Json { exit_code: exit as u8, reasons, report });
    text.map(|text| printable_json(&text) + "\n").map_err(|error| error.to_string())
}

/// The JSON Schema of the JSON report.
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(Json<'_>).to_value()
}
