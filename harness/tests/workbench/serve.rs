//! What `serve` prints, and what it and `new` refuse.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use super::shell::{folder, sh};
use super::wire::{Place, column, send};
use crate::support::{Served, awconform, judge};

#[test]
fn curl_holds_a_conversation_with_only_what_was_printed() {
    let script = r#"
        awconform serve --detach --port 0 > printed; . ./printed
        example() { eval "$(sed -n 's/^#   curl/curl -sf/p' printed | sed -n "$1p")"; }
        example 1 > /dev/null
        ID=$(example 2 | sed 's/.*"conversationId":"\([^"]*\)".*/\1/')
        example 3 > /dev/null; example 4; echo; example 5"#;
    let output = sh(folder().path(), script);
    let answers: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(column(&answers[0]["notifications"], "reason"), ["chat_message"]);
    assert_eq!(column(&answers[1]["entries"], "text"), [Value::Null, json!("Hello")]);
}

#[test]
fn what_it_prints_is_safe_to_eval() {
    let folder = folder();
    let fixture = r#"
title: "one\ntouch title\rtouch return"
try: "`touch try`\ntouch try"
accounts: { path: {}, path-key: {}, é: {} }
steps:
  - { value: "'; touch quote; ' $$(touch dollar) `touch tick`", save: tricky }
  - { value: "two\nlines\e[2J", save: lines }
  - { value: { repeat: x, times: 200000 }, save: long }
"#;
    fs::write(folder.path().join("f.yaml"), fixture).unwrap();
    let script = r#"
        eval "$(awconform serve --detach --port 0 --fixture f.yaml)"
        test "$AW_PATH_KEY" != "$AW_PATH_KEY_"
        printf '%s\n' "$AW_TRICKY" "$AW_LINES" "${AW_LONG-none}"; ls"#;
    let expected = ["'; touch quote; ' $(touch dollar) `touch tick`", r#""two\nlines\u001b[2J""#, "none", "f.yaml"];
    assert_eq!(sh(folder.path(), script).lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_seed_gives_the_same_ids_and_keys_on_each_start() {
    let identity = |args: &[&str]| {
        let mock = Served::start(args.iter().copied());
        let later = Place::open(&mock, "stale-notification");
        let entry = later.post("alice", "Hello").ok()["entry"]["entryId"].clone();
        json!([
            mock.world["workplaceId"],
            mock.world["accounts"],
            mock.world["names"]["release"],
            later.world["accounts"],
            entry
        ])
    };
    assert_eq!(identity(&["--seed=7"]), identity(&["--seed=7"]));
    assert_ne!(identity(&["--seed=7"]), identity(&["--seed=8"]));
    assert_ne!(identity(&[]), identity(&[]));
}

const SCENARIO: &str = "title: Mine
fixture: release-review
steps:
  - { as: alice, post: { conversation: $release, text: First }, save: first }
  - as: bob
    post: { conversation: $release, text: \"It's \\u202e second\\n\" }
    save: second
    notifies: { alice: chat_message }
    proves: notify.message
  - { as: carol, post: { conversation: $release, text: Third } }
";

#[rstest]
fn until_gives_the_world_before_a_step_and_its_request(
    #[values("curl", "client")] command: &str,
    #[values("2", "second")] step: &str,
) {
    let folder = folder();
    let path = folder.path().join("mine.yaml");
    fs::write(&path, SCENARIO).unwrap();
    let mock = Served::start(["--scenario", path.to_str().unwrap(), "--until", step]);
    let (place, next) = (Place::of(&mock), &mock.world["next"]);
    assert_eq!(json!([next["step"], next["line"], next["as"]]), json!([2, 5, "bob"]));
    assert_eq!(mock.world["names"]["first"]["entry"]["text"], "First");
    assert_eq!(mock.world["names"].get("second"), None);
    assert_eq!(place.texts(), ["First"]);
    sh(folder.path(), next[command].as_str().unwrap());
    assert_eq!(place.texts(), ["First", "It's \u{202e} second\n"]);
}

#[test]
fn a_clients_scenario_stops_where_the_client_is_needed() {
    let folder = folder();
    let path = folder.path().join("mine.yaml");
    let steps = [
        "{ as: bob, list: {}, proves: client.result }",
        "{ fault: { fault: lose-response } }",
        "{ as: bob, list: {}, expect: refused, proves: client.result }",
        "{ as: bob, list: {}, proves: client.result }",
    ];
    fs::write(&path, format!("title: Mine\njudges: client\nfixture: team\nsteps: [{}]", steps.join(", "))).unwrap();
    let mock = Served::start(["--scenario", path.to_str().unwrap(), "--until=4"]);
    assert_eq!(mock.world["next"]["step"], 3);
    assert!(mock.world["warning"].as_str().unwrap().contains("before step 3"));
    assert_eq!(Place::of(&mock).get("bob", "chat/conversations").status, None);
}

#[test]
fn a_failure_offers_the_command_that_shows_it() {
    let folder = folder();
    let wrong = "title: Wrong\nfixture: stale-notification\nsteps:\n  - { as: alice, list: {} }\n  \
        - { as: bob, entries: { conversation: $release }, proves: readd.history }\n";
    fs::write(folder.path().join("wrong.yaml"), wrong).unwrap();
    let mut run = awconform(["run", "--scenarios", "."]);
    run.current_dir(&folder);
    let run = judge(run).exits(1);
    let command = run.report["scenarios"][0]["reproduce"].as_str().unwrap();
    assert!(run.output.contains(command));
    let script =
        format!("{command} --detach --port 0 > printed; . ./printed; eval \"$(sed -n 's/^#   curl/curl/p' printed)\"");
    assert!(sh(folder.path(), &script).contains("not_found"));
}

#[rstest]
#[case("--fixture stale-notifcation", "did you mean `stale-notification`?")]
#[case("--fixture missing.yaml", "can't read missing.yaml")]
#[case("--fixture broken.yaml", "broken.yaml:4")]
#[case("--fixture broken.yaml --detach", "broken.yaml:4")]
#[case("--scenario readd/after-removl", "did you mean `readd/after-removal`?")]
#[case("--scenario readd/after-removal --until 0", "has steps 1 to")]
#[case("--scenario readd/after-removal --until 999", "there is no step 999")]
#[case("--until 1", "--scenario")]
#[case("--fixture team --scenario readd/after-removal", "cannot be used with")]
#[case("--defect none-such", "unknown defect")]
#[case("--host nowhere", "expected an IP address")]
#[case("--max-stored-bytes 100", "stores at most 100 bytes")]
fn a_mistake_exits_2_with_its_cause(#[case] args: &str, #[case] cause: &str) {
    let folder = folder();
    let broken =
        "title: Broken\nfixture: release-review\nsteps:\n  - { as: dave, leave: { conversation: $release } }\n";
    fs::write(folder.path().join("broken.yaml"), broken).unwrap();
    let ended = awconform(["serve", "--port=0"].into_iter().chain(args.split(' '))).current_dir(&folder).assert();
    let stderr = String::from_utf8_lossy(&ended.code(2).stdout("").get_output().stderr).into_owned();
    assert!(stderr.contains(cause), "{stderr}");
}

#[test]
fn a_port_in_use_is_named() {
    let mock = Served::start([]);
    let port = mock.url().rsplit(':').next().unwrap();
    let ended = awconform(["serve", "--port", port]).assert().code(2);
    assert!(String::from_utf8_lossy(&ended.get_output().stderr).contains(&format!(":{port} is in use")));
}

#[test]
fn a_fixture_file_is_read_as_people_save_it_and_offered_by_its_name() {
    let folder = folder();
    let path = folder.path().join("Ours.YML");
    fs::write(&path, "\u{feff}title: Ours\r\n\r\nFixture: Release-Review\r\naccounts:\r\n  erin: {}\r\n").unwrap();
    let mock = Served::start(["--fixture", path.to_str().unwrap()]);
    Place::open(&mock, "ours").get("erin", "access/account").ok();
    send(mock.url(), "POST /_conformance/workplaces", &[], &json!({ "fixture": path })).refused(400, "unknown fixture");
}

#[test]
fn new_copies_a_scenario_that_runs_and_replaces_nothing() {
    let folder = folder();
    let new = |args: &[&str]| awconform(["new"]).args(args).current_dir(&folder).assert();
    new(&["mine/", "--from", "readd/after-removal"]).success();
    sh(folder.path(), "awconform run --scenarios mine/after-removal.yaml");

    fs::write(folder.path().join("kept.yaml"), "my work").unwrap();
    new(&["kept", "--from", "team"]).code(2);
    assert_eq!(fs::read_to_string(folder.path().join("kept.yaml")).unwrap(), "my work");
    new(&["other.yaml", "--from", "readd/after-removl"]).code(2);
    assert!(!folder.path().join("other.yaml").exists());
}
