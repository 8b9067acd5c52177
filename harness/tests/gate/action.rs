//! The script behind the GitHub Action, run as its steps run it.

use assert_cmd::Command;

use super::{Desk, ended, repository};
use crate::support::{BINARY, Judged, Served};

fn step(desk: &Desk, name: &str, inputs: [&str; 3]) -> Judged {
    let mut command = Command::new("bash");
    command.arg(repository("ci/action.sh")).arg(name).current_dir(desk.path(""));
    command.envs(["INPUT_COMMAND", "INPUT_SERVER", "INPUT_ARGS"].into_iter().zip(inputs));
    command.envs(["GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY", "RUNNER_TEMP"].map(|it| (it, desk.path(it))));
    command.env("INPUT_REPORTS", "my reports").env("GITHUB_ACTION_PATH", repository(""));
    ended(command)
}

fn with_the_binary_installed() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("RUNNER_TEMP/awconform/bin")).expect("a folder");
    std::os::unix::fs::symlink(BINARY, desk.path("RUNNER_TEMP/awconform/bin/awconform")).expect("a link");
    desk
}

#[test]
fn a_red_run_fails_the_step_and_fills_the_summary() {
    let (desk, server) = (with_the_binary_installed(), Served::start(["--defect=after-inclusive"]));
    step(&desk, "judge", ["run", server.url(), "entries/after-is\n  --record '$(echo a) b'"]).exits(1);
    assert_eq!(desk.read("GITHUB_OUTPUT"), "exit-code=1\n");
    assert!(desk.read("GITHUB_STEP_SUMMARY").contains("FAIL entries.after-exclusive"));
    assert!(desk.path("$(echo a) b/recording.json").exists());

    std::fs::rename(desk.path("my reports/report.json"), desk.path("shard.json")).expect("the JSON report");
    step(&desk, "judge", ["merge", "", "shard.json"]).exits(1);
    assert_eq!(desk.json("my reports/report.json")["exitCode"], 1);
}
