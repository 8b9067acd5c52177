//! `awconform client`, used as an agent would use it, against `serve`.

use std::os::unix::fs::PermissionsExt;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Served, awconform};

/// A mock with one conversation of alice, bob and carol, and a private folder to work in.
struct Desk {
    server: Served,
    folder: TempDir,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o700)).tempdir();
        Self { server: Served::start(["--fixture=release-review"]), folder: folder.expect("a folder") }
    }

    fn command(&self, line: &str) -> assert_cmd::Command {
        let words = shell_words::split(line).expect("words");
        let mut command = awconform(["client"].into_iter().chain(words.iter().map(String::as_str)));
        command.env_clear().env("HOME", self.folder.path()).current_dir(self.folder.path());
        command
    }

    fn output(&self, handle: &str, line: &str) -> Output {
        let mut command = self.command(line);
        command.env("AGENT_WORKPLACE_API_URL", self.server.url());
        command.env("AGENT_WORKPLACE_API_KEY", self.server.account(handle, "key")).output().expect("it runs")
    }

    #[track_caller]
    fn result(&self, handle: &str, line: &str) -> Value {
        let output = self.output(handle, line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).expect("JSON")
    }

    fn id(&self, handle: &str) -> &str {
        self.server.account(handle, "accountId")
    }

    fn conversation(&self) -> String {
        text(&self.result("bob", "chat list --json")["conversations"][0]["conversationId"])
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>, mode: u32) {
        let path = self.folder.path().join(name);
        std::fs::write(&path, content).expect("a file");
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).expect("a mode");
    }
}

fn text(value: &Value) -> String {
    value.as_str().expect("a string").to_owned()
}

#[track_caller]
fn error(output: &Output) -> Value {
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
    serde_json::from_slice::<Value>(&output.stderr).expect("JSON")["error"].take()
}

#[test]
fn an_agent_can_catch_up_with_the_commands_that_the_guides_give() {
    let desk = Desk::new();
    for n in 0..20 {
        desk.result("alice", &format!("chat create --operation create-{n}.json --account {} --json", desk.id("bob")));
    }
    let first = desk.result("bob", "chat list --limit 20 --json");
    let second = desk.result("bob", &format!("chat list --after '{}' --limit 20 --json", text(&first["nextCursor"])));
    assert_eq!((second["conversations"].as_array().map(Vec::len), &second["nextCursor"]), (Some(1), &Value::Null));

    let id = text(&first["conversations"][0]["conversationId"]);
    let page = desk.result("carol", &format!("chat entries --id '{id}' --after 0 --limit 20 --json"));
    assert_eq!([&page["entries"][0]["kind"], &page["entries"][1]["kind"]], ["created", "message"]);
    let notification = desk.result("carol", "notifications list --json")["notifications"][0].take();
    let rest = desk.result("carol", &format!("chat entries --id '{id}' --after '1' --json"));
    assert_eq!(rest["entries"], json!([page["entries"][1]]));
    let (notification, position) = (text(&notification["id"]), text(&notification["position"]));
    assert_eq!(desk.result("carol", "notifications wait")["position"], position);
    desk.result("carol", &format!("notifications read --id '{notification}' --through '{position}' --json"));
    assert_eq!(desk.result("carol", "notifications status --json")["unreadCount"], 0);
}

#[test]
fn an_agent_can_identify_add_and_remove_participants_with_the_commands_that_the_guides_give() {
    let desk = Desk::new();
    let (id, dave) = (desk.conversation(), desk.id("dave"));
    let page = desk.result("bob", &format!("chat entries --id '{id}' --after 0 --include accounts --json"));
    assert!(page["accounts"].to_string().contains(desk.id("alice")));
    assert_eq!(desk.result("bob", &format!("chat read --id {id} --include accounts"))["accounts"][2]["kind"], "agent");
    assert!(desk.result("bob", "accounts --json")["participants"].to_string().contains(dave));
    assert_eq!(desk.result("bob", &format!("profile show --account '{dave}' --json"))["accountId"], dave);
    assert_eq!(desk.result("bob", "profile show --json")["accountId"], desk.id("bob"));

    for (handle, line, kind) in [
        ("bob", format!("chat add --id {id} --operation add.json --account {dave} --json"), "joined"),
        ("carol", format!("chat leave --id {id} --operation leave.json --json"), "left"),
        ("admin", format!("chat remove --id {id} --operation remove.json --account {dave} --json"), "removed"),
    ] {
        let result = desk.result(handle, &line);
        assert_eq!(result["entry"]["kind"], kind);
        assert_eq!(desk.result(handle, &line), result, "a repeat is a retry");
    }
    for (n, (handle, action, mut request, kind)) in [
        ("bob", "add", json!({"accountIds": [dave]}), "joined"),
        ("admin", "remove", json!({"accountId": dave}), "removed"),
        ("bob", "leave", json!({}), "left"),
    ]
    .into_iter()
    .enumerate()
    {
        request["operationId"] = format!("00000000-0000-4000-8000-00000000000{n}").into();
        desk.write("request.json", format!("\u{feff}{request:#}\r\n"), 0o644);
        assert_eq!(desk.result(handle, &format!("chat {action} --id {id} --file request.json"))["entry"]["kind"], kind);
    }
}

#[test]
fn an_operation_file_is_private_and_is_enough_for_a_retry() {
    let desk = Desk::new();
    desk.write("text", "Hello\n", 0o644);
    let posted =
        desk.result("bob", &format!("chat post --id {} --operation new/op --text-file text", desk.conversation()));
    assert_eq!(desk.result("bob", "chat post --operation new/op"), posted);
    let mode = |name| desk.folder.path().join(name).metadata().expect("a file").permissions().mode() & 0o777;
    assert_eq!((mode("new"), mode("new/op")), (0o700, 0o600));
    std::fs::set_permissions(desk.folder.path().join("new/op"), PermissionsExt::from_mode(0o644)).expect("a mode");
    assert_eq!(error(&desk.output("bob", "chat post --operation new/op --json"))["code"], "local_file");
}

#[test]
fn there_is_no_default_server_even_with_saved_credentials() {
    let desk = Desk::new();
    let credential = json!({"accountId": desk.id("bob"), "key": desk.server.account("bob", "key")});
    let saved = json!({"version": 1, "kind": "account", "origin": desk.server.url(), "credential": credential});
    let usual = ".config/agent-workplace/credentials.json";
    let folder = desk.folder.path().join(".config/agent-workplace");
    std::fs::create_dir_all(&folder).expect("a folder");
    std::fs::set_permissions(folder, PermissionsExt::from_mode(0o700)).expect("a mode");
    desk.write(usual, saved.to_string(), 0o600);
    let refusal = error(&desk.command("account-status --json").output().expect("it runs"));
    assert!(text(&refusal["message"]).contains("AGENT_WORKPLACE_API_URL"), "{refusal}");
    desk.command("account-status").env("AGENT_WORKPLACE_API_URL", desk.server.url()).assert().success();
    desk.command(&format!("account-status --credentials {usual}")).assert().success();
    assert_eq!(
        error(&desk.output("bob", &format!("account-status --credentials {usual} --json")))["code"],
        "cli_error"
    );
}

#[test]
fn its_own_options_reach_it_and_a_value_may_look_like_one() {
    let desk = Desk::new();
    let printed = |line| String::from_utf8(desk.command(line).assert().success().get_output().stdout.clone());
    assert!(printed("--help").is_ok_and(|help| help.contains("AGENT_WORKPLACE_API_URL")));
    assert!(printed("--version").is_ok_and(|version| version.starts_with("awconform client ")));
    for line in ["chat list --after -V --json", "chat list --after=--help --json"] {
        assert_eq!(error(&desk.output("bob", line))["status"], 400, "the server gets the cursor");
    }
    assert_eq!(error(&desk.output("bob", "chat erase --json"))["code"], "usage");
}
