//! Adopting the gate while parts of it still fail.

use rstest::rstest;

use super::{Desk, Says, documented};
use crate::support::Served;

#[test]
fn a_team_goes_from_red_to_a_baseline_and_hears_only_of_changes() {
    let desk = Desk::new();
    let gate = |server: &Served, more: &str| desk.judge(&format!("run --server {} {more}", server.url()));
    let known = "--known-failures known.txt";
    let banning = Served::start(["--defect=removal-bans"]);

    let red = gate(&banning, "readd/").exits(1).says("FAIL readd.not-a-ban");
    assert!(!red.ids("scenarios", "blocked").is_empty());
    gate(&banning, &format!("readd/ {known}")).exits(2).says("--update-known-failures");
    gate(&banning, &format!("readd/ {known} --update-known-failures")).exits(0);
    let green = gate(&banning, &format!("readd/ {known}")).exits(0).says("apart from the known failures");
    assert_eq!(green.ids("requirements", "failed"), ["readd.not-a-ban"]);

    let inclusive = Served::start(["--defect=after-inclusive"]);
    let newly_red = gate(&inclusive, &format!("entries/after-is {known}")).exits(1);
    assert_eq!(newly_red.report["reasons"], serde_json::json!(["1 requirement newly broken: entries.after-exclusive"]));

    let fixed = Served::start([]);
    gate(&fixed, &format!("readd/ {known}")).exits(1).says("now passing");
    desk.write("known.txt", desk.read("known.txt") + "list.order # not reached\n");
    gate(&fixed, &format!("readd/ {known} --update-known-failures")).exits(0);
    let left = desk.read("known.txt");
    assert_eq!(left.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>(), ["list.order # not reached"]);
}

#[test]
fn a_line_with_a_scenario_excuses_no_other() {
    let desk = Desk::new();
    desk.write("known.txt", "entries.after-exclusive entries/after-is-exclusive");
    desk.run("run --defect after-inclusive --known-failures known.txt entries/after-is-exclusive").exits(0);
    desk.run("run --defect after-inclusive --known-failures known.txt entries/after-").exits(1);
}

#[test]
fn a_flaky_failure_may_fail_or_pass() {
    let desk = Desk::new();
    let line = "entries.after-exclusive entries/after-is-exclusive Flaky\n";
    desk.write("known.txt", line);
    desk.run("run --known-failures known.txt entries/after-is-exclusive --defect after-inclusive").exits(0);
    desk.run("run --known-failures known.txt entries/after-is-exclusive --update-known-failures").exits(0);
    assert_eq!(desk.read("known.txt"), line);
}

#[rstest]
#[case::windows("\u{feff}# Ours\r\n\r\nentries.after-exclusive\r\n")]
#[case::carriage_returns("# Ours\rentries.after-exclusive\r")]
#[case::typed("\n  Entries.After-Exclusive \t Entries/After-Is-Exclusive  #why\n\n")]
fn the_file_is_read_however_it_was_saved(#[case] text: &str) {
    let desk = Desk::new();
    desk.write("known.txt", text);
    desk.run("run --defect after-inclusive --known-failures known.txt entries/after-is-exclusive").exits(0);
}

#[rstest]
#[case("\nentries.after-exclusiv", "known.txt:2: unknown requirement `entries.after-exclusiv`; did you mean")]
#[case("list.order list/nothing-like-it", "known.txt:1: unknown scenario")]
#[case("entries/after-is-exclusive", "is a scenario; put the ID of the requirement")]
fn an_unknown_id_is_an_error(#[case] text: &str, #[case] cause: &str) {
    let desk = Desk::new();
    desk.write("known.txt", text);
    desk.run("run --known-failures known.txt").exits(2).says(cause);
}

#[test]
fn the_documented_file_names_what_exists() {
    let desk = Desk::new();
    desk.write("known.txt", documented("docs/ci.md", "text"));
    desk.run("run --known-failures known.txt list/nothing").exits(2).says("unknown scenario or requirement");
    desk.run("run --known-failures known.txt auth.account-status").exits(0);
}

#[test]
fn a_run_that_is_cut_short_leaves_the_file_alone() {
    let desk = Desk::new();
    let gone = super::relay::Relay::start(|_| (500, String::new()));
    desk.write("known.txt", "list.order\r\n");
    desk.run(&format!("run --server {} --known-failures known.txt --update-known-failures", gone.url())).exits(3);
    assert_eq!(desk.read("known.txt"), "list.order\r\n");
}

#[test]
fn a_broken_should_fails_only_a_strict_run() {
    let desk = Desk::new();
    let run = "run --defect join-notifies-the-creator membership/joins-are-silent-for-the-rest";
    desk.run(run).exits(0).says("WARN membership.join-silent");
    desk.run(&format!("{run} --strict")).exits(1).says("FAIL membership.join-silent");
}

#[rstest]
#[case("run entires/", 2, "did you mean")]
#[case("run entries/after-is --require server-core", 3, "of server-core untested")]
#[case("run entries/after-is --require client", 3, "this run judges no client")]
#[case("run --require server-cor", 2, "did you mean `server-core`")]
fn what_was_not_tested_is_never_green(#[case] line: &str, #[case] exit: i32, #[case] cause: &str) {
    Desk::new().run(line).exits(exit).says(cause);
}
