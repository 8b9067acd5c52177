//! Recordings: making them, judging them again, and serving them.

use serde_json::{Value, json};

use crate::support::{Served, all_text, awconform, judge};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/recordings");
const SNAPSHOTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots");
const CONVERSATIONS: &str = "/v1/chat/conversations";

/// One request has two answers, and two equal posts are different operations.
const SCENARIO: &str = "
title: Two equal posts
accounts: { alice: {}, bob: {} }
sentinels: false
steps:
  - { as: alice, create: { accounts: [$bob, $alice] }, save: chat }
  - { as: bob, entries: { conversation: $chat } }
  - { as: alice, post: { conversation: $chat, text: Again } }
  - { as: bob, entries: { conversation: $chat } }
  - { as: alice, post: { conversation: $chat, text: Again } }
  - { as: bob, entries: { conversation: $chat }, proves: entries.complete }
";

/// That scenario, recorded and served, with its conversation's ID.
fn served() -> (Served, String) {
    let folder = tempfile::tempdir().expect("a folder");
    let (scenario, recording) = (folder.path().join("twice.yaml"), folder.path().join("recording"));
    std::fs::write(&scenario, SCENARIO).expect("a file");
    awconform(["run", "--scenarios"]).arg(&scenario).arg("--record").arg(&recording).assert().success();
    let replay = Served::command("replay", [recording.to_str().expect("a path")]);
    let accounts = ["alice", "bob"].map(|handle| replay.account(handle, "accountId").to_uppercase());
    let create = json!({ "accountIds": accounts, "operationId": uuid::Uuid::new_v4() });
    let (status, created) = replay.request(Some("alice"), "POST", CONVERSATIONS, Some(&create));
    assert_eq!(status, 200, "{created}");
    let id = created["conversationId"].as_str().expect("an ID").to_owned();
    (replay, id)
}

fn latest(replay: &Served, chat: &str, query: &str) -> Value {
    replay.request(Some("bob"), "GET", &format!("{CONVERSATIONS}/{chat}/entries{query}"), None).1["latestSequence"]
        .take()
}

#[test]
fn the_shipped_recordings_are_what_the_mock_answers_today() {
    let judged = judge(awconform(["run", "--strict", "--replay", SHIPPED, "--snapshots", SNAPSHOTS]));
    assert_eq!(judged.exit, 0, "run .ci/record to make them again\n{}", judged.output);
    assert_eq!(judged.report["target"]["description"], "the built-in mock");
    let judged_on = [judged.ids("requirements", "passed"), judged.ids("requirements", "partial")].concat();
    for headline in
        ["entries.after-exclusive", "entries.null-continuation", "add.no-op", "readd.not-a-ban", "notify.stale"]
    {
        assert!(judged_on.contains(&headline), "{headline}");
    }
}

#[test]
fn a_replay_finds_what_the_live_run_found_with_the_server_gone_and_no_key_kept() {
    let folder = tempfile::tempdir().expect("a folder");
    let path = folder.path().to_str().expect("a path");
    let server = Served::start(["--defect=after-inclusive"]);
    let run = ["run", "entries/after", "entries/racing", "wake/", "--server", server.url(), "--record", path];
    let live = judge(awconform(run)).exits(1);
    drop(server);
    let again = judge(awconform(["run", "--replay", path])).exits(1);
    assert_eq!(again.report["requirements"], live.report["requirements"]);
    assert_eq!(again.ids("scenarios", "passed"), live.ids("scenarios", "passed"));
    assert!(!all_text(folder.path()).contains("awmock_"));
}

#[test]
fn one_request_gets_its_answers_in_order_and_then_the_last_again() {
    let (replay, chat) = served();
    let answers = ["", "?after=0", "?limit=20&after=0", ""].map(|query| latest(&replay, &chat, query));
    assert_eq!(answers, ["1", "2", "3", "3"]);
}

#[test]
fn a_client_with_its_own_key_and_operation_ids_posts_retries_and_reads_on_from_there() {
    let (replay, chat) = served();
    let folder = tempfile::Builder::new().permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700)).tempdir();
    let folder = folder.expect("a private folder");
    let post = |operation: &str| {
        let mut command = awconform(["client", "chat", "post", "--json", "--id", &chat, "--text-file", "-"]);
        command.env("AGENT_WORKPLACE_API_URL", replay.url()).env("AGENT_WORKPLACE_API_KEY", "a-key-of-its-own");
        let ended =
            command.arg("--operation").arg(folder.path().join(operation)).write_stdin("Again").assert().success();
        serde_json::from_slice::<Value>(&ended.get_output().stdout).expect("JSON")["entry"]["sequence"].take()
    };
    assert_eq!([post("first"), post("first"), post("second")], ["2", "2", "3"]);
    assert_eq!(latest(&replay, &chat, ""), "3");
}

#[test]
fn an_unrecorded_request_gets_no_refusal_but_the_nearest_recorded_one() {
    let (replay, chat) = served();
    let entries = format!("{CONVERSATIONS}/{chat}/entries");
    for (handle, query) in [("bob", "?after=7"), ("alice", "")] {
        let (status, body) = replay.request(Some(handle), "GET", &format!("{entries}{query}"), None);
        assert_eq!((status, &body["error"]["code"]), (501, &json!("not_recorded")));
        assert!(
            body["error"]["message"].as_str().expect("a message").contains(&format!("GET {entries} as bob")),
            "{body}"
        );
    }
}

#[test]
fn a_shipped_recording_shows_a_stale_notification() {
    let replay = Served::command("replay", [SHIPPED, "notify/stale"]);
    let feed = replay.request(Some("bob"), "GET", "/v1/notifications", None).1;
    let stale = feed["notifications"].as_array().and_then(|rows| rows.last()).expect("a notification");
    let entries = format!("{CONVERSATIONS}/{}/entries", stale["subject"]["id"].as_str().expect("an ID"));
    assert_eq!(replay.request(Some("bob"), "GET", &entries, None).0, 404);
}

#[rstest::rstest]
#[case(&[SNAPSHOTS], "is no recording")]
#[case(&["nowhere"], "can't read nowhere")]
#[case(&[SHIPPED, "add/no-ops"], "did you mean `add/no-op`")]
#[case(&[SHIPPED, "--as=bobby"], "did you mean `bob`")]
fn bad_usage_is_named(#[case] args: &[&str], #[case] cause: &str) {
    let ended = awconform(["replay", "--port=0"]).args(args).assert().code(2);
    let said = String::from_utf8_lossy(&ended.get_output().stderr).into_owned();
    assert!(said.contains(cause), "{said}");
}
