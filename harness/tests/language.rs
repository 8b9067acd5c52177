//! A user's own scenarios: what the language does, how a mistake is reported, and that no file can crash the loader.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rstest::rstest;
use serde_json::Value;

use crate::support::{Judged, awconform, judge};

const HEAD: &str = "title: Mine\nfixture: release-review\nsteps:\n";

fn run_in(folder: &Path, text: &[u8], more: &[&str]) -> Judged {
    std::fs::write(folder.join("mine.yaml"), text).expect("a file");
    let mut command = awconform(["run", "--scenarios=mine.yaml", "--settle=20ms"]);
    command.args(more).current_dir(folder);
    judge(command)
}

fn run(steps: &str) -> Judged {
    run_in(tempfile::tempdir().expect("a folder").path(), format!("{HEAD}{steps}\n").as_bytes(), &[])
}

fn documented_example() -> &'static str {
    let page = include_str!("../../docs/scenarios.md");
    page.split("```yaml\n").nth(1).and_then(|rest| rest.split("```").next()).expect("an example")
}

#[test]
fn the_documented_example_passes_however_it_is_saved() {
    let folder = tempfile::tempdir().expect("a folder");
    let typed = format!("\u{feff}\n{}\n\n", documented_example().replace("steps:", "Steps:")).replace('\n', "\r\n");
    for text in [documented_example(), &typed] {
        let run = run_in(folder.path(), text.as_bytes(), &[]).exits(0);
        assert_eq!(run.ids("scenarios", "passed"), ["mine"]);
    }
}

/// Each matcher is tried on a value that it matches and on one that it does not.
#[rstest]
#[case("{ a: 1 }", "{ a: 1, b: 2 }", "{ a: 2 }")]
#[case("[1, 2]", "[1, 2]", "[2, 1]")]
#[case("{ accountIds: [1, 2] }", "{ accountIds: [2, 1] }", "{ accountIds: [2, 1, 1] }")]
#[case("{ contains: 2 }", "[1, 2]", "[1]")]
#[case("{ lacks: 2 }", "[1]", "[1, 2]")]
#[case("{ includes: [1, 1] }", "[1, 2, 1]", "[1, 2]")]
#[case("{ any_order: [{ above: 0 }, 1] }", "[1, 2]", "[2, 2]")]
#[case("{ starts_with: ab }", "abc", "cab")]
#[case("{ ends_with: [2] }", "[1, 2]", "[2, 1]")]
#[case("{ each: { below: 3 } }", "[1, 2]", "[1, 3]")]
#[case("{ count: 2 }", "[5, 5]", "[5]")]
#[case("{ above: '9007199254740992' }", "'9007199254740993'", "'9007199254740992'")]
#[case("{ at_least: '9', at_most: '10' }", "'10'", "'11'")]
#[case("{ not: 1 }", "2", "1")]
#[case("{ one_of: [1, 2] }", "2", "3")]
#[case("{ all_of: [{ above: 1 }, { below: 3 }] }", "2", "3")]
#[case("{ a: { absent: true } }", "{ b: 1 }", "{ a: null }")]
#[case("$alice", "{ upper: $alice }", "$bob")]
fn a_matcher_tells_values_apart(#[case] matcher: &str, #[case] good: &str, #[case] bad: &str) {
    let step = |value, proves| format!("- {{ value: {value}, expect: {matcher}, proves: {proves} }}\n");
    let run = run(&(step(good, "post.actor") + &step(bad, "page.limit"))).exits(1);
    assert_eq!(run.ids("requirements", "passed"), ["post.actor"]);
    assert_eq!(run.ids("requirements", "failed"), ["page.limit"]);
}

#[rstest]
#[case::notifies("notifies: { dave: chat_message }", "dave: expected a new, unread chat_message")]
#[case::silent("silent: [bob]", "bob: expected no new notification")]
#[case::keeps("keeps: [bob]", "bob: the notification for")]
#[case::effect("effect: none", "expected no effect")]
#[case::refused("expect: refused", "expected a refusal")]
fn a_false_claim_fails_with_its_place_and_exchange(#[case] claim: &str, #[case] message: &str) {
    let step = format!("- as: alice\n  post: {{ conversation: $release, text: Hi }}\n  {claim}\n  proves: post.actor");
    let run = run(&step).exits(1);
    for part in
        [message, "post.actor (must)", "mine.yaml:4", "POST /v1/chat/conversations/", "awconform run --scenarios"]
    {
        assert!(run.output.contains(part), "{part}: {}", run.output);
    }
}

#[test]
fn a_broken_set_up_is_not_blamed_on_what_the_scenario_meant_to_test() {
    let steps =
        "- { as: dave, leave: { conversation: $release } }\n- { as: bob, whoami: {}, proves: auth.account-status }";
    let run = run(steps).exits(1);
    assert_eq!(run.ids("scenarios", "blocked"), ["mine"]);
    assert_eq!(run.ids("requirements", "failed"), ["leave.self"]);
}

#[rstest]
#[case::action("- { as: bob, pots: {} }", "mine.yaml:4", "did you mean `post`?")]
#[case::input("- { as: bob, read: { converstion: $release } }", "mine.yaml:4", "did you mean `conversation`?")]
#[case::account("- { as: bbo, whoami: {} }", "mine.yaml:4", "did you mean `bob`?")]
#[case::name("- { as: bob, read: { conversation: $relase } }", "mine.yaml:4", "did you mean `$release`?")]
#[case::requirement("- { as: bob, whoami: {}, proves: post.actr }", "mine.yaml:4", "did you mean `post.actor`?")]
#[case::syntax("- as: bob\n   whoami: {}", "mine.yaml:5", "not valid YAML")]
#[case::no_claim("- { as: bob, whoami: {} }", "mine.yaml", "proves nothing")]
#[case::huge_repeat("- { times: 9999, steps: [{ as: bob, whoami: {}, times: 9999 }] }", "mine.yaml:4", "more than")]
fn a_mistake_is_named_with_its_place(#[case] steps: &str, #[case] place: &str, #[case] cause: &str) {
    let run = run(steps).exits(2);
    assert!(run.output.contains(place) && run.output.contains(cause), "{}", run.output);
}

#[test]
fn alias_bombs_and_deep_nesting_are_refused() {
    let level = |n: usize| format!("- value: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", "));
    let bomb = run(&format!("- value: &a0 x\n{}", (1..30).map(level).collect::<String>())).exits(2);
    assert!(bomb.output.contains("aliases"), "{}", bomb.output);
    let deep = run(&format!("- value: {}{}", "[".repeat(100), "]".repeat(100))).exits(2);
    assert!(deep.output.contains("64 levels"), "{}", deep.output);
}

#[test]
fn a_changed_transcript_fails_with_a_diff() {
    let folder = tempfile::tempdir().expect("a folder");
    let scenario = documented_example();
    run_in(folder.path(), scenario.as_bytes(), &["--snapshots=kept"]).exits(2);
    run_in(folder.path(), scenario.as_bytes(), &["--snapshots=kept", "--update-snapshots"]).exits(0);
    run_in(folder.path(), scenario.as_bytes(), &["--snapshots=kept"]).exits(0);
    let run = run_in(folder.path(), scenario.replace("you were away", "you slept").as_bytes(), &["--snapshots=kept"])
        .exits(1);
    let changed =
        |sign: char, text: &str| run.output.lines().any(|it| it.trim_start().starts_with(sign) && it.contains(text));
    assert!(changed('-', "you were away") && changed('+', "you slept"), "{}", run.output);
}

#[test]
fn the_schema_takes_a_scenario_and_refuses_a_mistyped_one() {
    let schema: Value = serde_json::from_slice(&awconform(["schema", "scenario"]).unwrap().stdout).expect("JSON");
    let scenario = |action: &str| {
        let step = serde_json::json!({"as": "bob", action: {"conversation": "$release"}, "proves": "leave.self"});
        serde_json::json!({"title": "Mine", "fixture": "release-review", "steps": [step]})
    };
    assert!(jsonschema::is_valid(&schema, &scenario("leave")));
    assert!(!jsonschema::is_valid(&schema, &scenario("leaf")));
}

#[rstest]
#[case::requirement("entries.after-exclusive", "entries/after-is-exclusive")]
#[case::scenario("readd/after-removal", "readd.not-a-ban (must)")]
#[case::fixture("team", "serve --fixture team")]
fn what_is_listed_is_explained(#[case] id: &str, #[case] detail: &str) {
    let stdout = |args: &[&str]| String::from_utf8(awconform(args.iter().copied()).unwrap().stdout).expect("text");
    assert!(stdout(&["list"]).lines().any(|line| line.starts_with(&format!("{id} "))));
    assert!(stdout(&["explain", id]).contains(detail));
}

const SPLINTERS: [&str; 24] = [
    "$",
    "${",
    "}",
    "{",
    "[",
    "...$",
    ".*",
    "..",
    ".-1",
    ": ",
    "\n",
    "  ",
    "- ",
    "&a ",
    "*a",
    "é",
    "\0",
    "'",
    "null",
    "99999999999999999999",
    "times: 3\n",
    "repeat: ",
    "plus: ",
    "for: ",
];

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_damaged_file_crashes_a_run(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(&SPLINTERS[..])), 1..3),
    ) {
        let mut text = documented_example().as_bytes().to_vec();
        for (place, cut, splinter) in edits {
            let start = place.index(text.len());
            text.splice(start..text.len().min(start + cut), splinter.bytes());
        }
        let run = run_in(tempfile::tempdir()?.path(), &text, &[]);
        prop_assert!((0..=3).contains(&run.exit) && !run.output.contains("panicked"), "{}", run.output);
    }
}
