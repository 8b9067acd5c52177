//! `notifications wait` and `watch`, which run on while the scenario's other steps happen.

use std::time::Duration;

use super::Using;
use super::command::{is_usage_error, shown, unsupported};
use super::line::{Line, Served, Until};
use crate::contract::Op;
use crate::driver::process::{Child, Lines};
use crate::evidence::{Caller, Happening};

/// A command that polls. Its requests wait at the proxy whenever nobody listens to it.
pub(super) struct Poller {
    command: String,
    child: Child,
    stdout: Lines,
    has_polled: bool,
}

impl Using {
    pub(super) async fn poll(
        &self,
        line: &Line,
        caller: &Caller,
        watch: bool,
        after: Option<&str>,
    ) -> Result<Happening, String> {
        let mut words = vec!["notifications".to_owned(), if watch { "watch" } else { "wait" }.to_owned()];
        words.extend(after.map(|position| format!("--after={position}")));
        words.push("--json".to_owned());
        let (child, _, stdout) = self.launch(line, caller).args(&words).converse()?;
        let (command, stdout) = (shown(&words), Lines::new(stdout, child.killer()));
        let usage = self.usage(caller, &command, Vec::new());
        *self.poller.lock().await = Some(Poller { command, child, stdout, has_polled: false });
        Ok(Happening::Used(usage.into()))
    }

    pub(super) async fn listen(&self, line: &Line, caller: &Caller, limit: Duration) -> Result<Happening, String> {
        let mut slot = self.poller.lock().await;
        let mut poller = slot.take().ok_or("no `wait` or `watch` is running")?;
        let Served { done, exchanges } = {
            let work = std::pin::pin!(tokio::time::timeout(limit, poller.child.next_line(&mut poller.stdout)));
            self.serve(line, work, limit * 2, Until::Answered(Op::Status)).await
        };
        poller.has_polled |= exchanges.iter().any(|exchange| exchange.call().is_some_and(|call| call.op == Op::Status));
        let usage = self.usage(caller, &poller.command, exchanges);
        let printed = match done {
            Some(Ok(Some(printed))) => printed,
            Some(Err(_)) | None => Vec::new(),
            Some(Ok(None)) => {
                let output = poller.child.finish(self.client.0.timeout).await;
                let usage = self.with_output(usage, Some(output.ending), &[], &output.stderr);
                let is_lacking = !poller.has_polled && is_usage_error(&usage, Op::Status);
                return Ok(if is_lacking { unsupported(&usage) } else { Happening::Used(usage.into()) });
            }
        };
        let usage = self.with_output(usage, None, &printed, &poller.child.stderr());
        *slot = Some(poller);
        Ok(Happening::Used(usage.into()))
    }
}
