//! `run --accounts`: a run among accounts that hold someone's work leaves that as it was, and shows none of it.

use std::process::Stdio;

use rstest::rstest;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{BINARY, Judged, Served, all_text, awconform, judge};

const HANDLES: [&str; 5] = ["admin", "alice", "bob", "carol", "dave"];
const PRIVATE: &str = "Confidential";

/// A mock whose accounts have private names, conversations and unread notifications, and a file that lends them.
struct Staging {
    mock: Served,
    folder: tempfile::TempDir,
    conversations: Vec<String>,
}

impl Staging {
    fn new(preamble: &str, options: &[&str]) -> Self {
        let mock = Served::start(["--fixture", "team"].into_iter().chain(options.iter().copied()));
        let send =
            |handle, method, target: &str, body: Value| mock.request(Some(handle), method, target, Some(&body)).1;
        let mut file = format!("{preamble}\n");
        for handle in HANDLES {
            let profile = format!("/v1/accounts/{}", mock.account(handle, "accountId"));
            let revision = mock.request(Some(handle), "GET", &profile, None).1["revision"].take();
            send(
                handle,
                "PATCH",
                &profile,
                json!({"expectedRevision": revision, "name": format!("{PRIVATE} {handle}")}),
            );
            file += &format!("[accounts.{handle}]\nkey = \"{}\"\n", mock.account(handle, "key"));
        }
        let conversation = |index: usize| {
            let (author, other) = (HANDLES[index % 5], HANDLES[(index + 1 + index / 5 % 4) % 5]);
            let accounts = [author, other].map(|handle| mock.account(handle, "accountId"));
            let create = json!({"operationId": uuid::Uuid::new_v4(), "accountIds": accounts, "topic": PRIVATE});
            let id = send(author, "POST", "/v1/chat/conversations", create)["conversationId"].take();
            let id = id.as_str().expect("a conversation").to_owned();
            let post = json!({"operationId": uuid::Uuid::new_v4(), "text": format!("{PRIVATE} plans")});
            send(other, "POST", &format!("/v1/chat/conversations/{id}/messages"), post);
            id
        };
        let conversations = (0..23).map(conversation).collect();
        let folder = tempfile::tempdir().expect("a folder");
        std::fs::write(folder.path().join("accounts.toml"), file).expect("a file");
        Self { mock, folder, conversations }
    }

    fn arguments(&self) -> [String; 3] {
        let file = self.folder.path().join("accounts.toml");
        ["run".into(), format!("--server={}", self.mock.url()), format!("--accounts={}", file.display())]
    }

    fn run(&self, more: &[&str]) -> Judged {
        judge(awconform(self.arguments().iter().map(String::as_str).chain(more.iter().copied())))
    }

    /// All that each account can list: its conversations, with their newest entries, and its unread notifications.
    fn state(&self) -> Vec<Value> {
        let targets = ["/v1/chat/conversations?limit=50&include=accounts,latest_entry", "/v1/notifications?limit=100"];
        HANDLES.iter().flat_map(|it| targets.map(|target| self.mock.request(Some(it), "GET", target, None).1)).collect()
    }

    fn assert_private(&self, text: &str) {
        let keys = HANDLES.map(|handle| self.mock.account(handle, "key"));
        let mut secrets = self.conversations.iter().map(String::as_str).chain(keys).chain([PRIVATE]);
        assert_eq!(secrets.find(|secret| text.contains(secret)), None);
    }
}

#[test]
fn most_musts_are_tested_and_existing_work_is_neither_changed_nor_shown() {
    let staging = Staging::new("capabilities = [\"activity\"]", &[]);
    let before = staging.state();
    let recordings = staging.folder.path().join("recordings");
    let first = staging.run(&["--strict"]).exits(0);
    let second =
        staging.run(&["--strict", "--record", recordings.to_str().expect("a path"), "list/", "accounts/"]).exits(0);
    assert_eq!(staging.state(), before);

    let musts = first.report["requirements"].as_array().into_iter().flatten().filter(|it| it["level"] == "must");
    let (untested, tested): (Vec<_>, Vec<_>) = musts.partition(|it| it["status"] == "untested");
    assert!(tested.len() * 100 >= (tested.len() + untested.len()) * 70, "{} musts tested", tested.len());
    assert!(first.ids("scenarios", "skipped").contains(&"ack/batch-through-the-status"));

    let recorded = all_text(&recordings);
    assert!(recorded.contains("nextCursor"));
    staging.assert_private(&format!("{}{}{}{recorded}", first.output, first.report, second.output));
    judge(awconform(["run", "--strict", "--replay", recordings.to_str().expect("a path")])).exits(0);
}

#[test]
fn a_defect_is_blamed_without_showing_existing_work() {
    let staging = Staging::new("", &["--defect", "stale-notification-purged"]);
    let run = staging.run(&["notify.stale", "--settle=50ms"]).exits(1);
    assert!(run.ids("requirements", "failed").contains(&"notify.stale"));
    staging.assert_private(&format!("{}{}", run.output, run.report));
}

#[test]
fn disposable_accounts_are_acknowledged_in_a_batch_and_renamed() {
    let staging = Staging::new("disposable = true\ncapabilities = [\"account-admin\"]", &[]);
    let run = staging.run(&["ack.batch", "accounts/names-are-current", "remove/follows-the-role"]).exits(0);
    assert_eq!(run.ids("scenarios", "skipped"), [""; 0]);
}

#[rstest]
#[case::that_passes(&[], 0)]
#[case::that_shrinks_a_failure(&["--defect", "no-op-add-notifies"], 1)]
fn a_search_neither_changes_nor_shows_existing_work(#[case] twist: &[&str], #[case] exit: i32) {
    let staging = Staging::new("capabilities = [\"activity\"]", twist);
    let (before, out) = (staging.state(), staging.folder.path().join("out"));
    let mut command = awconform(["explore", "--seed=1", "--duration=10m", "--settle=100ms"]);
    command.arg(if exit == 0 { "--steps=300" } else { "--steps=20000" });
    command.args(&staging.arguments()[1..]).arg("--out").arg(&out);
    let search = judge(command).exits(exit);
    assert_eq!(staging.state(), before);
    assert!(!search.output.contains("could not"), "{}", search.output);
    staging.assert_private(&format!("{}{}{}", search.output, search.report, all_text(&out)));
}

#[test]
fn an_interrupted_run_cleans_up() {
    let staging = Staging::new("", &[]);
    let before = staging.state();
    let mut run =
        std::process::Command::new(BINARY).args(staging.arguments()).stdout(Stdio::null()).spawn().expect("a run");
    while staging.state() == before {
        assert!(run.try_wait().expect("a status").is_none(), "the run ended before it changed anything");
    }
    kill_process(Pid::from_child(&run), Signal::INT).expect("a signal");
    assert_eq!(run.wait().expect("an exit").code(), Some(3));
    assert_eq!(staging.state(), before);
}

#[rstest]
#[case::no_accounts("", "names no account")]
#[case::unset_variable("[accounts.admin]\nkey_env = \"AWCONFORM_UNSET\"", "[accounts.admin] needs AWCONFORM_UNSET")]
#[case::key_as_variable("[accounts.admin]\nkey_env = \"secret-key\"", "which is not set")]
#[case::bare_key("[accounts]\nadmin = \"secret-key\"", "accounts.toml:2")]
#[case::unquoted_key("[accounts.admin]\nkey = secret-key", "accounts.toml:2")]
#[case::mistyped_capability("capabilities = [\"activty\"]", "did you mean `activity`?")]
fn a_bad_file_is_named_without_its_keys(#[case] text: &str, #[case] cause: &str) {
    let folder = tempfile::tempdir().expect("a folder");
    std::fs::write(folder.path().join("accounts.toml"), text).expect("a file");
    let mock = Served::start([]);
    let mut command = awconform(["run", "--server", mock.url(), "--accounts=accounts.toml"]);
    command.current_dir(folder.path());
    let run = judge(command).exits(2);
    assert!(run.output.contains(cause) && !run.output.contains("secret-key"), "{}", run.output);
}

#[test]
fn a_report_never_replaces_the_accounts_file() {
    let staging = Staging::new("", &[]);
    let file = staging.folder.path().join("accounts.toml");
    let before = std::fs::read(&file).expect("the file");
    let run = staging.run(&[&format!("--report=html={}", file.display())]).exits(2);
    assert!(run.output.contains("a report would replace"), "{}", run.output);
    assert_eq!(std::fs::read(&file).expect("the file"), before);
}

#[test]
fn certify_says_at_once_that_it_needs_disposable_accounts() {
    let staging = Staging::new("", &[]);
    let [_, server, accounts] = staging.arguments();
    let out = format!("--out={}", staging.folder.path().join("certificate").display());
    let run = judge(awconform(["certify", &server, &accounts, &out])).exits(3);
    assert!(run.output.contains("disposable = true") && run.report.is_null(), "{}", run.output);
}
