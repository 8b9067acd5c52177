//! A report that is asked for as `FORMAT=PATH`.

use std::path::PathBuf;
use std::str::FromStr;

use crate::contract::Unknown;
use crate::evidence::{Report, check_writable, write_whole};

type Render = fn(&Report) -> Result<String, String>;

const FORMATS: [(&str, Render); 2] = [("json", json), ("junit", super::junit::junit)];

/// A file to write a report to, and its format.
#[derive(Debug, Clone)]
pub struct Output {
    render: Render,
    path: PathBuf,
}

impl Output {
    /// Says, before a run, whether its report could not be written.
    pub fn check(&self) -> Result<(), String> {
        check_writable(&self.path)
    }

    /// Writes the report, whole or not at all.
    pub fn write(&self, report: &Report) -> Result<(), String> {
        write_whole(&self.path, (self.render)(report)?)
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
            Some((_, render)) => Ok(Self { render: *render, path: path.into() }),
            None => Err(Unknown::new("report format", format, FORMATS.map(|(name, _)| name)).to_string()),
        }
    }
}

fn json(report: &Report) -> Result<String, String> {
    serde_json::to_string_pretty(report).map(|text| text + "\n").map_err(|error| error.to_string())
}
