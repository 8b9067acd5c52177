//! A run that is spread over several jobs.

use rstest::rstest;

use super::{Desk, Says, verdicts};
use crate::support::Served;

#[rstest]
#[case::set_ups_break("removal-bans", "readd/ leave/")]
#[case::one_cause_shows_everywhere("after-inclusive", "entries/after- entries.null-continuation readd/")]
fn three_shards_give_the_verdicts_of_one_run(#[case] defect: &str, #[case] filters: &str) {
    let desk = Desk::new();
    let server = Served::start(["--defect", defect]);
    let run = format!("run --server {} {filters}", server.url());
    let whole = desk.judge(&run).exits(1);
    for shard in 1..=3 {
        desk.run(&format!("{run} --shard {shard}/3 --report json={shard}.json"));
        assert!(desk.json(&format!("{shard}.json"))["scenarios"].as_array().is_some_and(|its| !its.is_empty()));
    }
    let merged = desk.judge("merge 3.json 1.json 2.json").exits(1);
    assert_eq!(verdicts(&merged.report), verdicts(&whole.report));

    desk.run("merge 1.json 2.json 3.json --known-failures known.txt --update-known-failures").exits(0);
    for shard in 1..=3 {
        desk.run(&format!("{run} --shard {shard}/3 --known-failures known.txt --report json={shard}.json")).exits(0);
    }
    let merged = desk.judge("merge 1.json 2.json 3.json").exits(0);
    assert_eq!(verdicts(&merged.report), verdicts(&whole.report));
}

#[test]
fn only_the_merge_can_tell_that_a_profile_is_untested() {
    let desk = Desk::new();
    for shard in 1..=2 {
        desk.run(&format!("run entries/after- --require server-core --shard {shard}/2 --report json={shard}.json"))
            .exits(0);
    }
    desk.run("merge 1.json 2.json").exits(3).says("of server-core untested");
}

#[test]
fn merge_refuses_what_is_not_one_whole_run() {
    let desk = Desk::new();
    let shards =
        [("1", "entries/after- --shard 1/2"), ("2", "entries/after- --shard 2/2"), ("filter", "leave/ --shard 2/2")];
    for (name, options) in shards {
        desk.run(&format!("run {options} --report json={name}.json")).exits(0);
    }
    let edit = |name: &str, pointer: &str, value: serde_json::Value| {
        let mut report = desk.json("2.json");
        *report.pointer_mut(pointer).expect("that field") = value;
        desk.write(name, report.to_string());
    };
    edit("suite.json", "/suite/digest", "0123".into());
    edit("strict.json", "/strict", true.into());
    edit("emptied.json", "/scenarios", serde_json::json!([]));
    edit("newer.json", "/formatVersion", 99.into());
    desk.write("cut.json", &desk.read("2.json")[..100]);
    desk.run("merge 1.json 2.json").exits(0);
    for (second, cause) in [
        ("", "missing shard 2/2"),
        ("1.json", "shard 1/2 and shard 1/2"),
        ("suite.json", "different suites"),
        ("filter.json", "select different scenarios"),
        ("strict.json", "differ in --strict"),
        ("emptied.json", "do not hold the scenarios"),
        ("newer.json", "install a newer awconform"),
        ("cut.json", "cut.json is not a JSON report"),
        ("absent.json", "can't read absent.json"),
    ] {
        desk.run(&format!("merge 1.json {second}")).exits(2).says(cause);
    }
}

#[test]
fn a_shard_that_never_reached_its_server_keeps_the_merge_from_passing() {
    let desk = Desk::new();
    let down = super::relay::Relay::start(|_| (500, String::new()));
    desk.run("run entries/after- --shard 1/2 --report json=1.json").exits(0);
    desk.run(&format!("run entries/after- --shard 2/2 --report json=2.json --server {}", down.url())).exits(3);
    desk.run("merge 1.json 2.json").exits(3).says("the control API");
}

#[rstest]
fn a_shard_outside_its_count_is_bad_usage(#[values("0/3", "4/3", "1", "1/0")] shard: &str) {
    Desk::new().run(&format!("run --shard {shard}")).exits(2).says("expected I/N");
}
