//! `explore`: it finds a defect and writes a scenario that shows it, and it finds no fault with a correct server.

use std::path::Path;
use std::process::Stdio;

use rstest::rstest;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{BINARY, Judged, Served, awconform, judge};

/// Bounded by steps, so that a slow machine gives the same result.
fn explore(out: &Path, steps: &str, options: &[&str]) -> Judged {
    let mut command = awconform(["explore", "--seed=1", "--duration=10m", "--steps", steps]);
    command.args(options).arg("--out").arg(out);
    judge(command)
}

fn run(scenarios: &Path, options: &[&str]) -> Judged {
    let mut command = awconform(["run", "--scenarios"]);
    command.arg(scenarios).args(options);
    judge(command)
}

fn only_file(folder: &Path) -> String {
    let files: Vec<_> = std::fs::read_dir(folder).expect("a folder").flatten().collect();
    assert_eq!(files.len(), 1);
    std::fs::read_to_string(files[0].path()).expect("a file")
}

#[rstest]
#[case::by_a_claim("removal-bans", "readd.not-a-ban")]
#[case::by_a_standing_check("after-inclusive", "entries.after-exclusive")]
#[case::by_a_look_at_the_world("retry-notifies-again", "operation.replay")]
#[case::beside_a_race("sequences-sorted-as-text", "entries.ascending")]
#[case::by_a_race("sequence-before-commit", "entries.no-gaps-under-load")]
fn a_defect_is_shrunk_to_a_scenario_that_fails_there_and_passes_on_the_mock(
    #[case] defect: &str,
    #[case] broken: &str,
) {
    let (server, out) = (Served::start(["--defect", defect]), tempfile::tempdir().expect("a folder"));
    let target = ["--server", server.url(), "--settle=200ms"];
    assert_eq!(explore(out.path(), "20000", &target).exits(1).ids("requirements", "failed"), [broken]);
    let text = only_file(out.path());
    assert!(text.contains(&format!("proves: {broken}")) && text.matches("\n  - ").count() <= 8, "{text}");
    assert_eq!(run(out.path(), &target).exits(1).ids("requirements", "failed"), [broken]);
    run(out.path(), &["--strict"]).exits(0);
}

#[rstest]
#[case::the_mock("2000", &["--strict"])]
#[case::every_freedom("300", &["--variant=all"])]
#[case::no_capabilities("300", &["--variant=workplaces-only", "--strict"])]
fn a_correct_server_passes_and_nothing_is_written(#[case] steps: &str, #[case] options: &[&str]) {
    let folder = tempfile::tempdir().expect("a folder");
    let judged = explore(&folder.path().join("out"), steps, options).exits(0);
    assert!(
        judged.ids("requirements", "passed").len() > 30 && !judged.output.contains("could not"),
        "{}",
        judged.output
    );
    assert_eq!(std::fs::read_dir(&folder).expect("a folder").count(), 0);
}

#[test]
fn a_broken_should_is_a_warning_unless_the_search_is_strict() {
    let (out, defect) = (tempfile::tempdir().expect("a folder"), "--defect=lost-conversation-403");
    let lenient = explore(out.path(), "1000", &[defect]).exits(0);
    assert_eq!(lenient.ids("requirements", "failed"), ["errors.status"]);
    explore(out.path(), "20000", &[defect, "--strict"]).exits(1);
    assert!(only_file(out.path()).contains("refused with 404"));
}

#[test]
fn a_known_failure_is_searched_past() {
    let folder = tempfile::tempdir().expect("a folder");
    let known = folder.path().join("known.txt");
    std::fs::write(&known, "readd.not-a-ban\n").expect("a file");
    let options = ["--defect=removal-bans", "--known-failures", known.to_str().expect("UTF-8")];
    explore(folder.path(), "1500", &options).exits(0);
}

#[test]
fn an_interrupt_keeps_the_smallest_failure_so_far() {
    let (server, out) = (Served::start(["--defect=after-inclusive"]), tempfile::tempdir().expect("a folder"));
    let mut command = std::process::Command::new(BINARY);
    command.args(["explore", "--seed=1", "--duration=10m", "--server", server.url(), "--out"]).arg(out.path());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().expect("the binary starts");
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().expect("a pipe")));
    assert!(lines.any(|line| line.is_ok_and(|line| line.contains("shrinking"))));
    kill_process(Pid::from_child(&child), Signal::INT).expect("a signal");
    assert_eq!(child.wait().expect("it ends").code(), Some(1));
    assert!(only_file(out.path()).contains("entries.after-exclusive"));
    run(out.path(), &["--server", server.url()]).exits(1);
}

#[rstest]
#[case::no_time(&["--duration=0s"], 3, "no scenario ran")]
#[case::out_is_a_file(&["--out", BINARY], 2, "can't write")]
#[case::a_client(&["--cli=true"], 2, "only servers")]
fn a_search_that_judged_nothing_is_no_pass(#[case] options: &[&str], #[case] exit: i32, #[case] cause: &str) {
    let output = judge(awconform(["explore"].into_iter().chain(options.iter().copied()))).exits(exit).output;
    assert!(output.contains(cause), "{output}");
}

#[test]
fn the_selftest_measures_exploration() {
    let output = awconform(["selftest", "--explore", "after-inclusive"]).assert().success().get_output().stdout.clone();
    assert!(String::from_utf8_lossy(&output).contains("1 of 1 defect found (1 under their own requirement)"));
}
