//! The suite, run from a test.

use std::fmt;

use serde_json::Value;

use super::Error;
use super::worker::Worker;
use crate::evidence::{Exit, Report};

/// Runs the suite as `awconform run` does, with the same arguments.
///
/// ```
/// # let server = awconform::Mock::start("team")?;
/// # let url = server.url();
/// awconform::run(["--server", url, "entries/after-is-exclusive"])?.assert_passed();
/// # Ok::<(), awconform::Error>(())
/// ```
///
/// # Errors
/// Where the command would exit 2: a bad argument, scenario or fixture.
pub fn run(arguments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Verdict, Error> {
    let arguments: Vec<String> = arguments.into_iter().map(|word| word.as_ref().to_owned()).collect();
    let worker = Worker::start(std::thread::available_parallelism().map_or(1, usize::from))?;
    let judge = move || tokio::runtime::Handle::current().block_on(crate::cli::judge(arguments));
    worker.wait(async { tokio::task::block_in_place(judge) }).map(Verdict).map_err(Error)
}

/// What came of a [`run`]. It displays as the command's report.
#[must_use = "a run that broke a requirement is no error: call `assert_passed`"]
pub struct Verdict(Report);

impl Verdict {
    /// What the command would exit with: 0 if all holds, 1 if something is broken, 3 if it could not judge.
    pub fn exit_code(&self) -> u8 {
        self.0.exit() as u8
    }

    /// Panics with the report, unless the exit code is 0.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.0.exit() == Exit::Held, "the conformance run did not pass:\n{self}");
    }

    /// The JSON report.
    pub fn json(&self) -> Value {
        serde_json::json!(self.0)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&crate::report::terminal(&self.0, false)).fmt(f)
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
