//! The tests that are written for Node.js. `.ci/setup` installs their packages.

use assert_cmd::Command;

use crate::support::BINARY;

fn npm_test(folder: &str) -> String {
    let mut npm = Command::new("npm");
    npm.arg("test").current_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
    npm.env("AWCONFORM", BINARY).env("NO_COLOR", "1").env("npm_config_update_notifier", "false");
    let ended = npm.timeout(std::time::Duration::from_secs(600)).assert().success();
    String::from_utf8_lossy(&ended.get_output().stdout).into_owned()
}

#[test]
fn the_vitest_example_passes() {
    assert!(npm_test("harness/examples").contains("3 passed"));
}

#[test]
fn the_inspector_and_the_report_work_in_chromium() {
    assert!(npm_test("harness/tests/browser").contains("pass 6"));
}
