//! How every command that judges ends: its reports, its text and its exit code.

use std::path::PathBuf;

use super::{Ended, print};
use crate::evidence::Report;
use crate::report::{self, Output};

#[derive(Debug, Clone, clap::Args)]
#[group(id = "reporting")]
#[command(next_help_heading = "Reports")]
pub struct Args {
    /// Also write a report: json, junit, html or markdown. Repeatable
    #[arg(long = "report", value_name = "FORMAT=PATH")]
    outputs: Vec<Output>,
    /// Show every scenario, and cut nothing short
    #[arg(long, short)]
    verbose: bool,
}

impl Args {
    /// Refuses, before the work, a report that could not be written after it, or only over one of these inputs.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), String> {
        Output::check_all(&self.outputs, &inputs.into_iter().map(PathBuf::as_path).collect::<Vec<_>>())
    }

    /// Writes and prints the result, and gives its exit code. One report that can't be written loses no other.
    pub fn finish(&self, report: &Report) -> Ended {
        let written = self.write(report);
        self.say(&report::terminal(report, self.verbose));
        Ok(written.map(|()| report.exit())?)
    }

    /// Writes the reports that were asked for.
    pub fn write(&self, report: &Report) -> Result<(), String> {
        let failures: Vec<_> = self.outputs.iter().filter_map(|output| output.write(report).err()).collect();
        if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
    }

    /// Prints text for people, out of the way of a report that goes to stdout.
    pub fn say(&self, text: &str) {
        if self.outputs.iter().any(Output::is_stdout) { anstream::eprint!("{text}") } else { print(text) }
    }
}
