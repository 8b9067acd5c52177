//! A server in a process of its own, and what that process uses.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::load::{self, Until};
use crate::{AWCONFORM, Fallible};

/// The text of each message. Twenty of them make a page of about 5,800 bytes.
pub const TEXT: &str = "The release candidate is ready for review.";

/// It is killed when dropped.
pub struct Server {
    child: Child,
    /// The line of JSON that it printed when it was ready.
    pub world: Value,
}

impl Server {
    /// `awconform serve`, whose conversation has its first two entries.
    pub fn mock() -> Fallible<Self> {
        Self::start(Command::new(AWCONFORM).args(["serve", "--port=0", "--json", "--seed=1"]))
    }

    /// A peer that serves the page in this file.
    pub fn peer(name: &str, page: &Path) -> Fallible<Self> {
        Self::start(Command::new(std::env::current_exe()?).args(["peer", name]).arg(page))
    }

    fn start(command: &mut Command) -> Fallible<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().ok_or("no pipe")?).read_line(&mut line)?;
        Ok(Self { child, world: serde_json::from_str(&line)? })
    }

    /// The text at this JSON pointer of what it printed.
    pub fn said(&self, pointer: &str) -> &str {
        self.world.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn address(&self) -> &str {
        self.said("/url").trim_start_matches("http://")
    }

    /// The `key` or `accountId` of the mock's account with this handle.
    pub fn account(&self, handle: &str, field: &str) -> &str {
        let mut accounts = self.world["accounts"].as_array().into_iter().flatten();
        accounts.find(|it| it["handle"] == handle).and_then(|it| it[field].as_str()).unwrap_or_default()
    }

    /// A read by the account with this handle.
    pub fn get(&self, handle: &str, target: &str) -> Vec<u8> {
        load::request("GET", target, self.account(handle, "key"), None)
    }

    /// The target of a page of the mock's conversation.
    pub fn page(&self, after: usize) -> String {
        format!("/v1/chat/conversations/{}/entries?after={after}&limit=20", self.said("/names/release"))
    }

    /// A new message in the mock's conversation, which notifies two accounts.
    pub fn post(&self) -> Vec<u8> {
        let target = format!("/v1/chat/conversations/{}/messages", self.said("/names/release"));
        let body = json!({"operationId": operation(), "text": TEXT});
        load::request("POST", &target, self.account("alice", "key"), Some(&body))
    }

    /// Applies a load, and gives the requests in a second and the server's CPU microseconds for each.
    pub fn under<R: AsRef<[u8]>>(&self, until: Until, next: impl Fn() -> R) -> Fallible<[f64; 2]> {
        let (started, cpu) = (Instant::now(), self.cpu_micros()?);
        let requests = load::apply(self.address(), until, next)? as f64;
        Ok([requests / started.elapsed().as_secs_f64(), (self.cpu_micros()? - cpu) / requests])
    }

    /// User and system time, which `/proc` gives in hundredths of a second.
    fn cpu_micros(&self) -> Fallible<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let times = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        Ok(times.map(str::parse::<f64>).sum::<Result<f64, _>>()? * 1e4)
    }

    /// Its resident memory, in millions of bytes.
    pub fn megabytes(&self) -> Fallible<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).ok_or("no VmRSS")?;
        Ok(resident.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A new operation ID.
pub fn operation() -> uuid::Uuid {
    uuid::Builder::from_random_bytes(fastrand::u128(..).to_le_bytes()).into_uuid()
}
