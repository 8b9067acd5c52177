//! One call as one line to an adapter. Adapters are long-lived, and serve one call at a time.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::process::ChildStdin;

use super::Using;
use super::line::{Line, Served, Until};
use crate::contract::Call;
use crate::driver::process::{Child, Lines};
use crate::evidence::{Caller, Ending, Happening, Redactor, Said, Unsent};

/// How long an adapter that has closed its stdout gets to exit.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// The adapters that are waiting for a call.
#[derive(Default)]
pub(super) struct Pool {
    idle: Mutex<Vec<Adapter>>,
    requests: AtomicU64,
}

struct Adapter {
    child: Child,
    stdin: ChildStdin,
    stdout: Lines,
    /// Hides the key of its previous call, which may reach its stderr late, and may be another scenario's.
    previous: Redactor,
    /// The address in its environment, which leads nowhere: each request names its own.
    _home: Line,
}

impl Using {
    pub(super) async fn ask(&self, line: &Line, caller: &Caller, call: &Call) -> Result<Happening, String> {
        let (shared, row) = (&self.client.0, call.op.row());
        let Some(key) = self.session.key(caller).filter(|_| row.adapter) else {
            return Ok(Happening::Unsent(Unsent::Inexpressible));
        };
        let _turn = shared.turns.acquire().await;
        let idle = shared.adapters.idle.lock().pop();
        let mut adapter = match idle {
            Some(adapter) => adapter,
            None => self.start_adapter().await?,
        };
        let id = shared.adapters.requests.fetch_add(1, Ordering::Relaxed) + 1;
        let (url, input) = (line.proxy.url(), &call.input);
        let request = json!({"id": id, "baseUrl": url, "apiKey": key.reveal(), "operation": row.name, "input": input});
        let Served { done, exchanges } = {
            let work = std::pin::pin!(async {
                // An adapter that has ended shows that on its stdout.
                adapter.stdin.write_all(format!("{request}\n").as_bytes()).await.ok();
                adapter.child.next_line(&mut adapter.stdout).await
            });
            self.serve(line, work, shared.timeout, Until::End).await
        };
        let mut usage = self.usage(caller, &format!("{} {}", row.name, request["input"]), exchanges);
        usage.id = Some(id);
        let Some(Some(answer)) = done else {
            let output = adapter.child.finish(if done.is_some() { LAST_WORDS } else { Duration::ZERO }).await;
            let ending = if done.is_some() { output.ending } else { Ending::TimedOut };
            let stderr = adapter.previous.bytes(output.stderr.into());
            return Ok(Happening::Used(self.with_output(usage, Some(ending), &[], &stderr).into()));
        };
        usage.stdout = String::from_utf8_lossy(&answer).into_owned();
        let said = usage.said();
        let previous = std::mem::take(&mut adapter.previous);
        let stderr = bytes::Bytes::from(if matches!(said, Said::Garbage(_)) {
            // It may be out of step, so it is not used again.
            adapter.child.finish(Duration::ZERO).await.stderr
        } else {
            let stderr = adapter.child.take_stderr();
            adapter.previous.hide(&key, &[]);
            shared.adapters.idle.lock().push(adapter);
            stderr
        });
        let screened = previous.bytes(stderr.clone());
        usage.leaks.extend((screened != stderr).then(|| "stderr".to_owned()));
        let usage = self.with_output(usage, None, &answer, &screened);
        Ok(match said {
            Said::Unsupported if usage.exchanges.is_empty() => {
                let inputs: Vec<&str> = input.keys().map(String::as_str).collect();
                Happening::Unsent(Unsent::Unsupported(format!("{} {{{}}}", row.name, inputs.join(", "))))
            }
            _ => Happening::Used(usage.into()),
        })
    }

    async fn start_adapter(&self) -> Result<Adapter, String> {
        let home = Line::dead_end().await?;
        let (child, stdin, stdout) = self.launch(&home, &Caller::NoKey).converse()?;
        let stdout = Lines::new(stdout, child.killer());
        Ok(Adapter { child, stdin, stdout, previous: Redactor::default(), _home: home })
    }
}
