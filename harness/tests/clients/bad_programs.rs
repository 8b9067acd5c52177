//! Programs that are no working client: each gets a clear message, and leaves nothing behind.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use rstest::rstest;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::script;
use crate::support::{BINARY, Judged, awconform, judge};

/// Starts a child that would stay for long, and notes its ID.
const STRAY: &str = r#"sleep 600 & echo $! >> "$PIDS";"#;

/// A folder for a run's temporary files, and for the IDs of the processes that its client starts.
struct Yard(TempDir);

impl Yard {
    fn new() -> Self {
        let yard = Self(tempfile::tempdir().expect("a folder"));
        std::fs::create_dir(yard.0.path().join("tmp")).expect("a folder");
        yard
    }

    fn variables(&self) -> [(&'static str, std::path::PathBuf); 2] {
        [("TMPDIR", self.0.path().join("tmp")), ("PIDS", self.0.path().join("pids"))]
    }

    fn run(&self, args: &[&str]) -> Judged {
        let mut command = awconform(["run"].iter().chain(args).copied());
        command.envs(self.variables());
        let judged = judge(command);
        self.becomes_clean();
        judged
    }

    fn pids(&self) -> Vec<String> {
        std::fs::read_to_string(self.0.path().join("pids")).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    #[track_caller]
    fn becomes_clean(&self) {
        // A process that nobody has reaped yet has no command line.
        let lives =
            |pid: &String| std::fs::read(Path::new("/proc").join(pid).join("cmdline")).is_ok_and(|it| !it.is_empty());
        let files = || std::fs::read_dir(self.0.path().join("tmp")).expect("the folder").count();
        assert!(
            eventually(|| files() == 0 && !self.pids().iter().any(lives)),
            "{} files, of {:?}",
            files(),
            self.pids()
        );
    }
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..600).any(|_| {
        holds() || {
            std::thread::sleep(Duration::from_millis(50));
            false
        }
    })
}

#[rstest]
fn a_missing_program_is_reported_once(#[values("--cli", "--adapter")] option: &str) {
    let judged = Yard::new().run(&[option, "./no-such-program --flag"]).exits(3);
    assert_eq!(judged.output.matches("can't start `./no-such-program`").count(), 1, "{}", judged.output);
}

#[rstest]
#[case::hangs("wait", "was stopped at its time limit")]
#[case::floods("yes | tr -d '\\n'", "was stopped for flooding its output")]
#[case::prints_no_json("echo hello", "which is not JSON")]
#[case::crashes("exit 7", "exited with 7")]
#[case::cannot_find_its_script("exit 2", "does not work")]
fn a_program_that_never_works_is_reported_once_with_its_stderr(
    #[values("--cli", "--adapter")] option: &str,
    #[case] body: &str,
    #[case] message: &str,
) {
    let timeout = if body == "wait" { "--timeout=2s" } else { "--timeout=60s" };
    let program = script(&format!("printf 'last %s\\n' words >&2; {STRAY} {body}"));
    let judged = Yard::new().run(&[option, &program, timeout]).exits(3);
    assert!(judged.output.contains(message), "{}", judged.output);
    assert_eq!(judged.output.matches("its stderr: last words").count(), 1, "{}", judged.output);
}

#[test]
fn a_command_that_cannot_be_split_is_bad_usage() {
    assert!(Yard::new().run(&["--cli", "node 'cli.js"]).exits(2).output.contains("can't split"));
}

#[rstest]
#[case::hangs("sleep 600", "was stopped at its time limit")]
#[case::prints_no_json("echo done", "which is not JSON")]
fn a_command_that_goes_wrong_after_its_request_breaks_a_requirement(#[case] body: &str, #[case] message: &str) {
    let program = script(&format!(r#"client "$@" || exit; if [ "$2" = post ]; then {body}; fi"#));
    let judged = Yard::new().run(&["--cli", &program, "--timeout=4s", "client/inputs-with-references"]).exits(1);
    assert_eq!(judged.ids("requirements", "failed"), ["client.result"]);
    assert!(judged.output.contains(message), "{}", judged.output);
}

#[test]
fn children_that_are_left_behind_are_killed_and_noted_once() {
    let yard = Yard::new();
    let judged = yard.run(&["--cli", &script(&format!(r#"{STRAY} client "$@""#)), "client/results-of-a"]).exits(0);
    assert!(yard.pids().len() > 3);
    assert_eq!(judged.output.matches("left processes behind").count(), 1, "{}", judged.output);
}

#[rstest]
fn a_signal_leaves_no_process_and_no_file(#[values(Signal::INT, Signal::KILL)] signal: Signal) {
    let yard = Yard::new();
    let program = script(&format!(r#"[ "$2" = list ] || {{ {STRAY} wait; }}; client "$@""#));
    let mut command = std::process::Command::new(BINARY);
    command.args(["run", "--cli", &program, "--timeout=10m"]).envs(yard.variables());
    let mut runner = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("the binary starts");
    // Until no more start: a SIGKILL at the very moment of a start leaves no time to note that process.
    let started = eventually(|| {
        let count = yard.pids().len();
        std::thread::sleep(Duration::from_secs(1));
        count > 1 && count == yard.pids().len()
    });
    kill_process(Pid::from_child(&runner), signal).expect("a signal");
    assert!(started && !runner.wait().expect("it ends").success());
    yard.becomes_clean();
}
