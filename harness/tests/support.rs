//! What the tests share: the binary, its JSON report, and a mock in a process of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use assert_cmd::Command;
use serde_json::Value;

/// The path of the binary.
pub const BINARY: &str = env!("CARGO_BIN_EXE_awconform");

/// The binary, with these arguments.
pub fn awconform<'a>(args: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = Command::new(BINARY);
    command.args(args).env_remove("AWCONFORM_CONTROL_TOKEN").env("NO_COLOR", "1");
    command.timeout(std::time::Duration::from_secs(600));
    command
}

/// The text of every file in a folder.
pub fn all_text(folder: &std::path::Path) -> String {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|file| std::fs::read_to_string(file.path()).expect("a text file")).collect()
}

/// A command that has ended, and the JSON report that it wrote.
pub struct Judged {
    pub exit: i32,
    /// Its stdout, then its stderr.
    pub output: String,
    /// Null if it wrote none.
    pub report: Value,
}

/// Runs a command that takes `--report`.
pub fn judge(mut command: Command) -> Judged {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("report.json");
    let ended = command.arg(format!("--report=json={}", path.display())).output().expect("the binary runs");
    Judged {
        exit: ended.status.code().unwrap_or(-1),
        output: String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned(),
        report: std::fs::read(path).map_or(Value::Null, |json| serde_json::from_slice(&json).expect("a JSON report")),
    }
}

impl Judged {
    /// The same, after checking its exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.exit, code, "{}", self.output);
        self
    }

    /// The IDs of the `scenarios` or `requirements` that have this status.
    pub fn ids(&self, list: &str, status: &str) -> Vec<&str> {
        let rows = self.report[list].as_array().into_iter().flatten();
        rows.filter(|row| row["status"] == status).filter_map(|row| row["id"].as_str()).collect()
    }
}

/// `awconform serve` on a free port. It stops when dropped.
pub struct Served {
    child: Child,
    /// The line that it printed.
    pub world: Value,
}

impl Served {
    /// Starts it with these further arguments, and waits until it is ready.
    pub fn start<'a>(args: impl IntoIterator<Item = &'a str>) -> Self {
        Self::command("serve", args)
    }

    /// The same for `replay`, or any command that serves and says where.
    pub fn command<'a>(name: &str, args: impl IntoIterator<Item = &'a str>) -> Self {
        let mut command = std::process::Command::new(BINARY);
        command.args([name, "--port=0", "--json"]).args(args).env_remove("AWCONFORM_CONTROL_TOKEN");
        let mut child = command.stdout(Stdio::piped()).spawn().expect("the binary starts");
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().expect("a pipe")).read_line(&mut line).expect("a line");
        Self { child, world: serde_json::from_str(&line).expect("serve prints one line of JSON") }
    }

    pub fn url(&self) -> &str {
        self.world["url"].as_str().expect("a URL")
    }

    /// The `key` or `accountId` of the account with this handle.
    pub fn account(&self, handle: &str, field: &str) -> &str {
        let mut accounts = self.world["accounts"].as_array().into_iter().flatten();
        accounts.find(|account| account["handle"] == handle).and_then(|it| it[field].as_str()).expect("that account")
    }

    /// Sends one request, as the account with this handle if one is given, and returns the status and the JSON.
    pub fn request(&self, handle: Option<&str>, method: &str, target: &str, body: Option<&Value>) -> (u16, Value) {
        #[expect(deprecated, reason = "it is the provider that the library is built with")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().expect("a client");
        let mut request = client.request(method.parse().expect("a method"), format!("{}{target}", self.url()));
        if let Some(handle) = handle {
            request = request.bearer_auth(self.account(handle, "key"));
        }
        if let Some(body) = body {
            request = request.header("content-type", "application/json").body(body.to_string());
        }
        tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime").block_on(async {
            let response = request.send().await.expect("an answer");
            (
                response.status().as_u16(),
                serde_json::from_slice(&response.bytes().await.expect("a body")).unwrap_or_default(),
            )
        })
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
