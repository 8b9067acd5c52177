//! `awconform.toml`.

use rstest::rstest;

use super::{Desk, Says, documented};
use crate::support::Served;

const ONE: &str = "entries/after-is-exclusive";

#[test]
fn the_documented_file_runs() {
    let desk = Desk::new();
    let server = Served::start([]);
    desk.write("awconform.toml", documented("docs/ci.md", "toml").replace("http://127.0.0.1:8080", server.url()));
    desk.write("known-failures.txt", "");
    desk.run(&format!("run {ONE}")).exits(3).says(server.url()).says("of server-core untested");
    assert!(desk.files().contains(&"reports/junit.xml".to_owned()));
}

#[rstest]
#[case::plain("filters = [\"entries/after-is-ex\"]\nstrict = true\njobs = 2\nwait-ready = \"2s\"\nshard = \"1/1\"")]
#[case::windows("\u{feff}filter = 'entries/after-is-ex'\r\n\r\nstrict = true\r\nshard = '1/1'\r\n")]
#[case::typed(
    "[Run]\nFilters = \"Entries/After-Is-Ex \"\nSTRICT = \"True\"\nJobs = \"2\"\nwait_ready = \"2S\"\nShard = \"1 / 1\""
)]
fn the_file_is_read_however_it_was_typed(#[case] text: &str) {
    let desk = Desk::new();
    desk.write("awconform.toml", text);
    let run = desk.judge("run").exits(0);
    assert_eq!(run.ids("scenarios", "passed"), [ONE]);
    assert_eq!((&run.report["strict"], &run.report["gate"]["shard"]["count"]), (&true.into(), &1.into()));
}

#[test]
fn every_option_of_run_can_stand_in_the_file() {
    let desk = Desk::new();
    let help = desk.run("run -h").exits(0).output;
    let lines = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
    let options: Vec<_> = lines.filter_map(|line| line.split("--").nth(1)?.split(' ').next()).collect();
    assert!(options.len() > 20, "{help}");
    for option in options.into_iter().filter(|option| !["help", "config", "no-config"].contains(option)) {
        // No option takes nested lists, so each one that is known refuses this by its own name.
        desk.write("awconform.toml", format!("{option} = [[]]"));
        desk.run("run").exits(2).says(&format!("awconform.toml:1: `{option}` "));
    }
}

#[test]
fn the_command_line_wins() {
    let desk = Desk::new();
    let server = Served::start([]);
    desk.write(
        "awconform.toml",
        "defect = 'after-inclusive'\nfilters = 'entries/after-'\n[report]\njunit = 'file.xml'",
    );
    assert_eq!(desk.judge(&format!("run {ONE}")).exits(1).ids("scenarios", "failed"), [ONE]);
    desk.run(&format!("run --no-config {ONE}")).exits(0);
    assert_eq!(desk.files(), ["awconform.toml"]);
    desk.run(&format!("run --server {}", server.url())).exits(0);
    assert_eq!(desk.files(), ["awconform.toml", "file.xml"]);
}

#[test]
fn the_keys_of_one_server_do_not_go_to_another() {
    let desk = Desk::new();
    let (staging, other) = (Served::start([]), Served::start([]));
    desk.write("ci.toml", format!("server = '{}'\naccounts = 'staging.toml'", staging.url()));
    desk.run(&format!("run --config ci.toml {ONE} --server {}", staging.url())).exits(2).says("staging.toml");
    desk.run(&format!("run --config ci.toml {ONE} --server {}", other.url())).exits(0);
}

#[rstest]
#[case("\nstrcit = true", "awconform.toml:2: unknown option `strcit`; did you mean `strict`?")]
#[case("timeout = 30", "awconform.toml:1: `timeout` can't be `30`")]
#[case("strict = 'maybe'", "`strict` is true or false")]
#[case("jobs = 2\nJobs = 3", "awconform.toml:2: `Jobs` can't stand with `jobs`")]
#[case("replay = 'a'\nrecord = 'b'", "`record` can't stand with `replay`")]
#[case("settle = 2s", "awconform.toml:1: not valid TOML")]
#[case("jobs =\u{a0}2", "line 1 has a no-break space")]
fn a_mistake_is_named_with_its_line(#[case] text: &str, #[case] cause: &str) {
    let desk = Desk::new();
    desk.write("awconform.toml", text);
    desk.run("run").exits(2).says(cause);
}

#[rstest]
fn completions_know_the_options(#[values("bash", "zsh", "fish")] shell: &str) {
    Desk::new().run(&format!("completions {shell}")).exits(0).says("update-known-failures");
}
