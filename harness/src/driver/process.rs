//! A user's command as a child process: it sees none of their credentials, it is bounded, and it ends whole.

use std::ffi::OsStr;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::task::JoinSet;

use super::group::Group;
use crate::contract::Key;
use crate::evidence::Ending;

/// Bytes that a child may write to stdout, and to stderr.
pub const OUTPUT_BYTES: usize = 16 << 20;
/// Processes that a child may have at once, itself included.
pub const PROCESSES: usize = 128;
/// How often they are counted.
const CENSUS: Duration = Duration::from_millis(100);
/// How long its helpers get to pass on the last of its output after it has ended.
const LINGER: Duration = Duration::from_millis(100);
/// How long its output is read after that, if something outside its group holds it open.
const DRAIN: Duration = Duration::from_millis(500);

/// A command line that the user named.
#[derive(Debug, Clone)]
pub struct Program {
    executable: String,
    arguments: Vec<String>,
    secret_variables: Vec<String>,
}

/// One start of a program, being prepared.
#[derive(Debug)]
pub struct Launch(Command);

/// A running program. Dropping it kills all its processes.
#[derive(Debug)]
pub struct Child {
    process: tokio::process::Child,
    killer: Killer,
    readers: JoinSet<()>,
    stdout: Captured,
    stderr: Captured,
}

/// Kills a child from wherever it is held. It does nothing once the child is gone.
#[derive(Debug, Clone)]
pub struct Killer {
    group: Arc<Group>,
    cause: Arc<Mutex<Option<Ending>>>,
}

/// How a child ended, and what it wrote. Nothing in it is redacted.
#[derive(Debug)]
pub struct Output {
    /// How it ended.
    pub ending: Ending,
    /// Its stdout; empty after [`Launch::converse`].
    pub stdout: Vec<u8>,
    /// Its stderr.
    pub stderr: Vec<u8>,
    /// Whether a process that it had started outlived it, and had to be killed.
    pub left_behind: bool,
}

/// A child's stdout, a line at a time.
#[derive(Debug)]
pub struct Lines {
    reader: BufReader<ChildStdout>,
    line: Vec<u8>,
    killer: Killer,
}

type Captured = Arc<Mutex<Vec<u8>>>;

impl Program {
    /// Splits `command` as a shell splits words. Its children never see the variables `secret_variables`.
    pub fn new(command: &str, secret_variables: &[String]) -> Result<Self, String> {
        let words = shell_words::split(command).map_err(|error| format!("can't split `{command}`: {error}"))?;
        let (executable, arguments) = words.split_first().ok_or("the command is empty")?;
        Ok(Self {
            executable: executable.clone(),
            arguments: arguments.into(),
            secret_variables: secret_variables.into(),
        })
    }

    /// Prepares a start that talks to `api_url`, and has no key yet.
    pub fn launch(&self, api_url: &str) -> Launch {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).process_group(0);
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"AGENT_WORKPLACE_") {
                command.env_remove(name);
            }
        }
        for name in self.secret_variables.iter().map(String::as_str).chain(["AWCONFORM_CONTROL_TOKEN"]) {
            command.env_remove(name);
        }
        command.env("AGENT_WORKPLACE_NO_UPDATE_CHECK", "1").env("AGENT_WORKPLACE_API_URL", api_url);
        Launch(command)
    }
}

impl Launch {
    /// Adds arguments.
    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.0.args(arguments);
        self
    }

    /// Sets a variable.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    /// Gives it a key. With none, it is pointed at a missing file in `folder`, so that it can't fall back on the
    /// user's own credentials.
    pub fn key(self, key: Option<&Key>, folder: &Path) -> Self {
        match key {
            Some(key) => self.env("AGENT_WORKPLACE_API_KEY", key.reveal()),
            None => self.env("AGENT_WORKPLACE_CREDENTIALS_FILE", folder.join("no-credentials.json")),
        }
    }

    /// Starts it with `input` on stdin, and captures its output.
    pub fn start(self, input: Vec<u8>) -> Result<Child, String> {
        let (mut child, mut stdin, stdout) = self.converse()?;
        // A child may end without reading its input.
        tokio::spawn(async move { stdin.write_all(&input).await.ok() });
        child.readers.spawn(capture(stdout, child.stdout.clone(), child.killer()));
        Ok(child)
    }

    /// Starts it, and hands over its stdin and stdout. The caller caps what it reads.
    pub fn converse(mut self) -> Result<(Child, ChildStdin, ChildStdout), String> {
        let name = self.0.as_std().get_program().display().to_string();
        let piped = self.0.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = piped.spawn().map_err(|error| format!("can't start `{name}`: {error}"))?;
        let killer = Killer { group: Arc::new(Group::led_by(process.id())), cause: Arc::default() };
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let mut child =
            Child { process, killer, readers: JoinSet::new(), stdout: Arc::default(), stderr: Arc::default() };
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(format!("`{name}` has no pipes"));
        };
        child.readers.spawn(capture(stderr, child.stderr.clone(), child.killer()));
        Ok((child, stdin, stdout))
    }
}

impl Child {
    /// What kills it.
    pub fn killer(&self) -> Killer {
        self.killer.clone()
    }

    /// What it has written to stderr since this was last taken.
    pub fn take_stderr(&self) -> Vec<u8> {
        std::mem::take(&mut *self.stderr.lock())
    }

    /// All that it has written to stderr so far.
    pub fn stderr(&self) -> Vec<u8> {
        self.stderr.lock().clone()
    }

    /// The next of these lines of its stdout, unless it has ended, even if a process that it left holds that open.
    pub async fn next_line(&mut self, stdout: &mut Lines) -> Option<Vec<u8>> {
        tokio::select! {
            line = stdout.next() => line,
            _ = self.process.wait() => tokio::time::timeout(DRAIN, stdout.next()).await.ok().flatten(),
        }
    }

    /// Waits for it to end, and ends it if it passes `limit` or another bound.
    pub async fn finish(mut self, limit: Duration) -> Output {
        let started = Instant::now();
        let status = loop {
            tokio::select! {
                status = self.process.wait() => break status.ok(),
                () = tokio::time::sleep(CENSUS) => {
                    if self.killer.group.census() > PROCESSES {
                        self.killer.end(Ending::Forked);
                    } else if started.elapsed() > limit {
                        self.killer.end(Ending::TimedOut);
                    }
                }
            }
        };
        self.drain(LINGER).await;
        let left_behind = self.killer.group.kill();
        self.drain(DRAIN).await;
        let ending = match (*self.killer.cause.lock(), status.and_then(|status| status.code())) {
            (Some(Ending::Flooded), _) => Ending::Flooded,
            (_, Some(code)) => Ending::Exited(code),
            (Some(cause), None) => cause,
            (None, None) => Ending::Signalled(status.and_then(|status| status.signal()).unwrap_or_default()),
        };
        let take = |captured: &Captured| std::mem::take(&mut *captured.lock());
        Output { ending, stdout: take(&self.stdout), stderr: take(&self.stderr), left_behind }
    }

    async fn drain(&mut self, limit: Duration) {
        tokio::time::timeout(limit, async { while self.readers.join_next().await.is_some() {} }).await.ok();
    }
}

impl Lines {
    /// Reads that stdout. A line that passes the limit of output ends its writer.
    pub fn new(stdout: ChildStdout, killer: Killer) -> Self {
        Self { reader: BufReader::new(stdout), line: Vec::new(), killer }
    }

    /// The next line that is not blank, unless the output has ended. Cancelling this loses nothing.
    async fn next(&mut self) -> Option<Vec<u8>> {
        loop {
            let room = OUTPUT_BYTES.saturating_sub(self.line.len()) as u64;
            let read = (&mut self.reader).take(room).read_until(b'\n', &mut self.line).await.ok()?;
            if self.line.len() >= OUTPUT_BYTES {
                self.killer.end(Ending::Flooded);
                return None;
            } else if !self.line.trim_ascii_end().is_empty() {
                return Some(std::mem::take(&mut self.line));
            } else if read == 0 {
                return None;
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.killer.group.kill();
    }
}

impl Killer {
    /// Kills the child and all that it started, with no warning.
    pub fn kill(&self) {
        self.end(Ending::Killed);
    }

    /// The same, for this cause.
    pub fn end(&self, cause: Ending) {
        self.cause.lock().get_or_insert(cause);
        self.group.kill();
    }
}

async fn capture(mut pipe: impl AsyncRead + Unpin, captured: Captured, killer: Killer) {
    let mut chunk = Vec::with_capacity(16 << 10);
    while pipe.read_buf(&mut chunk).await.is_ok_and(|read| read > 0) {
        let mut captured = captured.lock();
        if captured.len() + chunk.len() > OUTPUT_BYTES {
            return killer.end(Ending::Flooded);
        }
        captured.append(&mut chunk);
    }
}
