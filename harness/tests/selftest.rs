//! The server suite is sharp and fair, and the mock that shows it holds up against bad requests.

use std::collections::BTreeSet;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Served, awconform, judge};

fn stdout(args: &[&str], exit: i32) -> String {
    let ended = awconform(args.iter().copied()).output().expect("the binary runs");
    let output = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
    assert_eq!(ended.status.code(), Some(exit), "{output}");
    output
}

fn listed(kind: &str, field: &str) -> Vec<String> {
    let rows: Vec<Value> = serde_json::from_str(&stdout(&["list", kind, "--json"], 0)).expect("a JSON array");
    rows.iter().filter_map(|row| row[field].as_str()).map(str::to_owned).collect()
}

#[test]
fn every_server_defect_is_caught_and_every_variant_passes() {
    let matrix = stdout(&["selftest", "server/"], 0);
    let count = |word: &str| matrix.lines().filter(|line| line.starts_with(word)).count();
    assert!(count("caught") >= 100 && count("passed") >= 30, "{matrix}");
}

#[test]
fn every_server_requirement_has_a_scenario_and_a_defect() {
    let seeded: BTreeSet<String> = listed("defects", "breaks").into_iter().collect();
    let report = judge(awconform(["run", "entries/after-is-exclusive"])).exits(0).report;
    let requirements = report["requirements"].as_array().expect("requirements");
    assert!(requirements.len() >= 100);
    for requirement in requirements {
        let id = requirement["id"].as_str().expect("an ID");
        assert_ne!(requirement["scenarios"], json!([]), "{id} has no scenario");
        assert!(seeded.contains(id), "{id} has no seeded defect");
    }
}

#[test]
fn no_two_defects_or_variants_share_a_name() {
    let names = [listed("defects", "id"), listed("variants", "id")].concat();
    assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len());
}

#[test]
fn a_filter_that_selects_nothing_is_bad_usage() {
    assert!(stdout(&["selftest", "after-inclusve"], 2).contains("after-inclusive"));
}

#[rstest]
#[case("after-inclusive", "entries.after-exclusive")]
#[case("early-null-continuation", "entries.null-continuation")]
#[case("no-op-add-notifies", "add.no-op")]
#[case("removal-bans", "readd.not-a-ban")]
#[case("stale-notification-purged", "notify.stale")]
fn a_served_headline_defect_fails_its_requirement(#[case] defect: &str, #[case] requirement: &str) {
    let served = Served::start(["--defect", defect]);
    let run = judge(awconform(["run", "--server", served.url(), "--settle=100ms", requirement])).exits(1);
    assert_eq!(run.ids("requirements", "failed"), [requirement], "{}", run.output);
}

#[test]
fn a_server_with_fewer_capabilities_gets_skips_with_reasons() {
    let run = judge(awconform(["run", "--variant=workplaces-only", "accounts/", "entries.big"])).exits(0);
    let scenarios = run.report["scenarios"].as_array().expect("scenarios");
    let skipped: Vec<&Value> = scenarios.iter().filter(|scenario| scenario["status"] == "skipped").collect();
    assert!(skipped.iter().all(|it| it["reason"].as_str().is_some_and(|why| why.contains("does not declare"))));
    assert!(!skipped.is_empty() && run.ids("requirements", "untested").contains(&"entries.big-sequences"));
}

#[test]
fn a_malformed_request_gets_the_error_body_and_changes_nothing() {
    const OPERATION: &str = "0b7f6f2e-5c1d-4e0a-9d53-2f6a1c8e7b41";
    let served = Served::start([]);
    let release = format!("/v1/chat/conversations/{}", served.world["names"]["release"].as_str().expect("an ID"));
    let (messages, participants) = (format!("{release}/messages"), format!("{release}/participants"));
    let dave = served.account("dave", "accountId");
    let world = || {
        let views = ["/v1/chat/conversations", &format!("{release}/entries"), "/v1/notifications?filter=all"];
        ["admin", "bob", "dave"].map(|handle| views.map(|target| served.request(Some(handle), "GET", target, None)))
    };
    let before = world();
    let requests = [
        ("POST", &*messages, json!({ "operationId": OPERATION, "text": "" })),
        ("POST", &messages, json!({ "operationId": OPERATION, "text": "Hello", "urgent": true })),
        ("POST", &messages, json!({ "operationId": "7", "text": "Hello" })),
        ("POST", &messages, json!([OPERATION, "Hello"])),
        ("POST", &participants, json!({ "operationId": OPERATION, "accountIds": [dave, dave] })),
        ("POST", &participants, json!({ "operationId": OPERATION, "accountIds": [dave, OPERATION] })),
        ("POST", "/v1/chat/conversations", json!({ "operationId": OPERATION, "accountIds": [dave] })),
        ("POST", "/v1/notifications/read", json!({ "through": 2 })),
        ("GET", &format!("{release}/entries?after=01"), Value::Null),
    ];
    for (method, target, body) in requests {
        let (status, answer) = served.request(Some("bob"), method, target, Some(&body).filter(|it| !it.is_null()));
        assert_eq!((status, &answer["error"]["code"]), (400, &json!("invalid_input")), "{target} {body}");
        assert!(answer["error"]["message"].as_str().is_some_and(|message| !message.is_empty()), "{answer}");
    }
    assert_eq!(world(), before);
    // The refusals did not use the operation up.
    let post = json!({ "operationId": OPERATION, "text": "Hello" });
    assert_eq!(served.request(Some("bob"), "POST", &messages, Some(&post)).1["state"], "posted");
}
