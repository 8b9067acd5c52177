//! The runner beside Hurl, on the same requests and checks, and the whole server suite.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::server::{Server, TEXT};
use crate::table::{heading, interleaved, timed};
use crate::{AWCONFORM, Fallible, mock, peers};

const HURL_VERSION: &str = "8.0.1";

/// The `HURL` variable names an installed Hurl; else it is built once, below `target`.
fn hurl() -> Fallible<PathBuf> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hurl");
    let program = std::env::var_os("HURL").map_or_else(|| root.join("bin/hurl"), PathBuf::from);
    if !program.exists() {
        timed(
            Command::new(env!("CARGO"))
                .args(["install", "hurl", "--locked", "--version", HURL_VERSION, "--root"])
                .arg(root),
        )?;
    }
    Ok(program)
}

/// One request with a status check, three assertions and a capture, in each tool's language.
fn steps(url: &str, target: &str) -> (String, String) {
    let conversation = target.split('/').nth(4).unwrap_or_default();
    let ours = format!(
        "  - as: bob
    entries: {{ conversation: {conversation}, after: '0', limit: 20 }}
    expect: {{ entries: {{ count: 20, ends_with: [{{ text: {TEXT} }}] }}, latestSequence: '20' }}
    proves: entries.complete
    save: page
"
    );
    let theirs = format!(
        "GET {url}{target}
Authorization: Bearer {}
HTTP 200
[Captures]
latest: jsonpath \"$.latestSequence\"
[Asserts]
jsonpath \"$.entries\" count == 20
jsonpath \"$.entries[19].text\" == \"{TEXT}\"
jsonpath \"$.latestSequence\" == \"20\"

",
        peers::KEY
    );
    (ours, theirs)
}

pub fn against_hurl() -> Fallible {
    let (hurl, (page, target)) = (hurl()?, mock::saved_page()?);
    let server = Server::peer("axum", page.path())?;
    let (our_step, their_step) = steps(server.said("/url"), &target);
    heading(&["Files × requests", "awconform ms", "Hurl ms", "Ratio"]);
    for (files, requests) in [(1, 2_000), (200, 10), (1, 1)] {
        let folder = tempfile::tempdir()?;
        let file = |index: usize| folder.path().join(format!("{index}.hurl"));
        for index in 0..files {
            let scenario = format!("title: Reads\naccounts: {{ bob: {{}} }}\nsteps:\n{}", our_step.repeat(requests));
            fs::write(file(index).with_extension("yaml"), scenario)?;
            fs::write(file(index), their_step.repeat(requests))?;
        }
        let medians = interleaved(9, &[Path::new(AWCONFORM), &hurl], |program| {
            let mut command = Command::new(program);
            if *program == hurl {
                // Each is Hurl's faster way: `--test` runs files in parallel, and slows a single one.
                command.arg(if files > 1 { "--test" } else { "--no-output" }).args((0..files).map(file));
            } else {
                command.args(["run", "--server", server.said("/url"), "--scenarios"]).arg(folder.path());
            }
            Ok([timed(&mut command)?])
        })?;
        let ([ours], [theirs]) = (medians[0], medians[1]);
        println!("| {files} × {requests} | {ours:.1} | {theirs:.1} | {:.2}x |", theirs / ours);
    }
    Ok(())
}

pub fn suite() -> Fallible {
    let mock = Server::mock()?;
    let (client, runtime) = (format!("{AWCONFORM} client"), format!("{AWCONFORM} catch-up"));
    let runs: [(&str, &[&str]); 4] = [
        ("Servers, on the built-in mock", &[]),
        ("Servers, on `serve` in another process", &["--server", mock.said("/url")]),
        ("Clients, on the reference client", &["--cli", &client]),
        ("Runtimes, on the reference runtime", &["--runtime", &runtime]),
    ];
    let medians = interleaved(5, &runs, |(_, target)| Ok([timed(Command::new(AWCONFORM).arg("run").args(*target))?]))?;
    heading(&["The whole suite", "ms"]);
    for ((name, _), [time]) in runs.iter().zip(medians) {
        println!("| {name} | {time:.0} |");
    }
    Ok(())
}
