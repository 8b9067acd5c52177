//! The reference client, and `run --cli` and `run --adapter`.

mod bad_programs;
mod judging;
mod reference;

use crate::support::{BINARY, Judged, awconform, judge};

/// The reference client as a command string, with these further words.
fn reference(words: &str) -> String {
    format!("{} client {words}", shell_words::quote(BINARY))
}

/// A shell script as a command string. In it, `client` is the reference client.
fn script(body: &str) -> String {
    let script = format!("client() {{ {} \"$@\"; }}\n{body}", reference(""));
    shell_words::join(["sh", "-c", &script, "script"])
}

fn run<'a>(args: impl IntoIterator<Item = &'a str>) -> Judged {
    judge(awconform(["run"].into_iter().chain(args)))
}
