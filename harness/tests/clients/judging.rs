//! Verdicts on clients that work, well or badly.

use rstest::rstest;

use super::{reference, run, script};
use crate::support::{Served, awconform, judge};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/harness/examples");

#[test]
fn the_reference_client_passes_and_its_recording_is_judged_the_same() {
    let folder = tempfile::tempdir().expect("a folder");
    let recording = folder.path().join("recording").display().to_string();
    let live = run(["--cli", &reference(""), "--strict", "--require=client", "--record", &recording]).exits(0);
    assert_eq!(live.ids("requirements", "partial"), ["client.wait", "client.poll-spacing"]);
    assert_eq!(live.ids("requirements", "passed").len(), 13);
    let replayed = run(["--replay", &recording]).exits(0);
    assert_eq!(replayed.report["requirements"], live.report["requirements"]);
}

#[test]
fn the_example_adapter_passes_all_that_an_sdk_can_be_asked() {
    assert_cmd::Command::new("npm").args(["run", "build"]).current_dir(EXAMPLES).assert().success();
    let mut command = awconform(["run", "--adapter", "node dist/adapter/adapter.js", "--strict"]);
    command.current_dir(EXAMPLES);
    let judged = judge(command).exits(0);
    let untested = ["client.operation-immutable", "client.wait", "client.poll-spacing"];
    assert_eq!(judged.ids("requirements", "untested"), untested);
    assert_eq!(judged.ids("requirements", "passed").len(), 12);
}

#[test]
fn the_scenario_in_the_manual_passes() {
    let manual = include_str!("../../../docs/clients.md");
    let scenario = manual.split("```yaml\n").nth(1).and_then(|rest| rest.split("```").next()).expect("a scenario");
    let folder = tempfile::tempdir().expect("a folder");
    std::fs::write(folder.path().join("own.yaml"), scenario).expect("a file");
    let judged = run(["--cli", &reference(""), "--scenarios", &folder.path().display().to_string()]).exits(0);
    assert_eq!(judged.ids("requirements", "passed"), ["client.retry-same-operation", "client.wait"]);
}

#[test]
fn each_seeded_defect_is_caught_and_all_variants_pass_together() {
    let filters = ["client/defects", "all-client-variants", "all-adapter-variants"];
    awconform(["selftest", "--jobs=8"].into_iter().chain(filters)).assert().success();
}

#[rstest]
#[case("omits-null-entry", "client.result")]
#[case("rounds-after", "client.big-sequences")]
#[case("retries-as-new", "client.retry-same-operation")]
#[case("follows-redirects", "client.bad-response")]
fn a_defect_behind_an_adapter_is_caught(#[case] defect: &str, #[case] requirement: &str) {
    let judged = run(["--adapter", &reference(&format!("--seeded {defect} adapter")), "--strict", requirement]);
    assert_eq!(judged.exits(1).ids("requirements", "failed"), [requirement]);
}

#[test]
fn a_clients_mistake_in_a_server_scenario_is_blamed_on_the_client_and_replays() {
    let (server, folder) = (Served::start([]), tempfile::tempdir().expect("a folder"));
    let recording = folder.path().join("recording").display().to_string();
    let client = reference("--seeded last-account-wins");
    let live = run(["--cli", &client, "--server", server.url(), "add/several", "--record", &recording]).exits(1);
    assert_eq!(live.ids("requirements", "failed"), ["client.request"]);
    assert!(live.output.contains("chat add --id="), "{}", live.output);
    assert_eq!(run(["--replay", &recording]).exits(1).ids("requirements", "failed"), ["client.request"]);
}

#[test]
fn a_servers_mistake_is_not_blamed_on_the_client() {
    let listed = awconform(["list", "defects", "--json"]).output().expect("a list");
    let defects: Vec<serde_json::Value> = serde_json::from_slice(&listed.stdout).expect("JSON");
    for broken in ["entries.after-exclusive", "wire.shape", "post.participants-only"] {
        let defect = defects.iter().find(|row| row["breaks"] == broken).and_then(|row| row["id"].as_str());
        let server = Served::start(["--defect", defect.expect("a defect")]);
        let filters = [broken, "client/errors-of-chat", "client/inputs-of-entries"];
        let judged = run(["--cli", &reference(""), "--server", server.url()].into_iter().chain(filters)).exits(1);
        let failed = judged.ids("requirements", "failed");
        assert!(failed.contains(&broken) && !failed.iter().any(|id| id.starts_with("client.")), "{failed:?}");
    }
}

#[test]
fn a_command_that_a_client_lacks_is_a_skip() {
    let lacking = script(r#"[ "$2" = delete ] && set -- chat erase --json; client "$@""#);
    let judged = run(["--cli", &lacking, "delete/gone-for-everyone", "client/inputs-of"]).exits(0);
    assert_eq!(judged.ids("scenarios", "skipped"), ["client/inputs-of-requests", "delete/gone-for-everyone"]);
    assert!(judged.output.contains("does not support `chat delete --id --json`"), "{}", judged.output);
}

#[test]
fn an_operation_that_an_adapter_lacks_is_untested() {
    let lacking = script(r#"sed -u 's/"chat.list"/"chat.other"/; s/"notifications.list"/"other"/' | client adapter"#);
    let judged = run(["--adapter", &lacking, "client.opaque-cursor", "client/inputs-of-entries"]).exits(0);
    assert_eq!(judged.ids("scenarios", "passed"), ["client/inputs-of-entries"]);
    assert!(judged.ids("requirements", "untested").contains(&"client.opaque-cursor"));
}

#[test]
fn an_adapter_that_supports_nothing_does_not_pass() {
    let empty = script(r#"sed -u 's/,"baseUrl".*/,"unsupported":true}/'"#);
    assert!(run(["--adapter", &empty]).exits(3).ids("scenarios", "passed").is_empty());
}

#[test]
fn a_printed_key_is_a_finding_and_is_in_no_report() {
    let folder = tempfile::tempdir().expect("a folder");
    let (keys, recording) = (folder.path().join("keys"), folder.path().join("recording"));
    let leaky =
        script(r#"echo "using $AGENT_WORKPLACE_API_KEY" >&2; echo "$AGENT_WORKPLACE_API_KEY" >> "$KEYS"; client "$@""#);
    let mut command = awconform(["run", "--cli", &leaky, "client/inputs-of-entries", "--record"]);
    command.arg(&recording).env("KEYS", &keys);
    let judged = judge(command).exits(1);
    assert_eq!(judged.ids("requirements", "failed"), ["client.key-private"]);
    let events = std::fs::read_to_string(recording.join("events/client/inputs-of-entries.jsonl")).expect("events");
    let written = format!("{}{}{events}", judged.output, judged.report);
    let keys = std::fs::read_to_string(keys).expect("the keys");
    assert!(keys.lines().count() > 1 && keys.lines().all(|key| !written.contains(key)));
}

#[test]
fn a_client_sees_none_of_the_users_credentials() {
    let folder = tempfile::tempdir().expect("a folder");
    let seen = folder.path().join("seen");
    let spy = script(r#"env | grep -E '^(AGENT_WORKPLACE|AWCONFORM)_' >> "$SEEN"; client "$@""#);
    let mut command = awconform(["run", "--cli", &spy, "client/errors-of-chat"]);
    for name in ["AGENT_WORKPLACE_API_KEY", "AGENT_WORKPLACE_CREDENTIALS_FILE", "AWCONFORM_CONTROL_TOKEN"] {
        command.env(name, "the-users-own");
    }
    command.env("SEEN", &seen);
    judge(command).exits(0);
    let seen = std::fs::read_to_string(seen).expect("the environments");
    let count = |start: &str| seen.lines().filter(|line| line.starts_with(start)).count();
    let starts = count("AGENT_WORKPLACE_NO_UPDATE_CHECK=1");
    assert!(!seen.contains("the-users-own") && count("AGENT_WORKPLACE_CREDENTIALS_FILE=") > 0, "{seen}");
    assert_eq!(count("AGENT_WORKPLACE_API_URL=http://127.0.0.1:"), starts);
    assert_eq!(count("AGENT_WORKPLACE_API_KEY=") + count("AGENT_WORKPLACE_CREDENTIALS_FILE="), starts);
}
