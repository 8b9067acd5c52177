//! The steps `wait`, `watch` and `listen`: a command that polls, heard for just as long as it takes to judge it.

use std::time::Duration;

use serde_json::{Value, json};

use super::acts::Input;
use super::play::{Halt, Lane, Play};
use super::request::Answered;
use crate::driver::Use;
use crate::evidence::{Caller, Usage};
use crate::judge::Vigil;
use crate::scenario::{Aid, text_of};

/// How long it is heard after the step's last poll, for anything that it should not do.
const QUIET: Duration = Duration::from_millis(1_500);
/// Polls within that time that each start it anew. They are enough to tell a few retries from a loop.
const RESTLESS: usize = 5;
/// How long it gets to do what it owes.
const DUE: Duration = Duration::from_secs(10);
/// How long it gets for its first poll, which may come after one interval.
const FIRST_POLL: Duration = Duration::from_secs(30);
/// How long it gets for what a step waits for: twice the pause of `watch`, and an interval.
const LATER: Duration = Duration::from_secs(135);

impl Play<'_> {
    /// Starts `wait` or `watch`, or listens on. The result is `{ reports, ended }`.
    pub(super) async fn vigil(
        &self,
        lane: &mut Lane,
        caller: &Caller,
        aid: Aid,
        input: &Input,
    ) -> Result<Answered, Halt> {
        self.settle(lane).await?;
        let (caller, mut vigil) = match aid {
            Aid::Listen => {
                let running = self.state.lock().client.vigil.take();
                running.ok_or_else(|| self.lacking(lane, "`listen` needs an earlier `wait` or `watch`"))?
            }
            _ => {
                let (watch, after) = (aid == Aid::Watch, input.get("after").map(text_of));
                self.heard(lane, caller, Use::Poll { watch, after: after.as_deref() }).await?;
                let account = self.state.lock().cast.actor(&caller.to_string()).map(|actor| actor.id);
                (caller.clone(), Vigil::new(watch, account, after.and_then(|after| after.parse().ok())))
            }
        };
        let count = |name| input.get(name).and_then(Value::as_u64).map(|count| count as usize);
        let reports = vigil.reports.len() + count("reports").unwrap_or(0);
        let polls = vigil.polls + count("polls").unwrap_or(usize::from(count("reports").is_none()));
        self.listen(lane, &caller, &mut vigil, (polls, reports)).await?;
        let result = json!({"reports": vigil.reports, "ended": vigil.ended});
        self.state.lock().client.vigil = Some((caller, vigil));
        Ok(Answered::with(result))
    }

    /// Listens until it has polled and printed so often in all, has done what it owes, and has then been quiet.
    async fn listen(
        &self,
        lane: &Lane,
        caller: &Caller,
        vigil: &mut Vigil,
        (polls, reports): (usize, usize),
    ) -> Result<(), Halt> {
        // What is being waited for, and since when, on the clock of the events.
        let mut stage = None;
        let mut now = None;
        while !vigil.ended {
            let (limit, duty) = match vigil.owes() {
                Some(owed) => (DUE, Some(owed)),
                None if vigil.polls == 0 => (FIRST_POLL, Some(("client.wait", "poll".into()))),
                None if vigil.polls < polls => (LATER, Some(("client.wait", "poll again".into()))),
                None if vigil.reports.len() < reports => (LATER, Some(("client.wait", "report".into()))),
                None => (QUIET, None),
            };
            let progress = (limit, vigil.polls.min(polls + RESTLESS), vigil.reports.len().min(reports));
            let since = match stage {
                Some((same, Some(since))) if same == progress => Some(since),
                _ => now,
            };
            stage = Some((progress, since));
            let spent =
                Duration::from_micros(now.zip(since).map_or(0, |(now, since): (u64, u64)| now.saturating_sub(since)));
            let usage = self.heard(lane, caller, Use::Listen(limit.saturating_sub(spent))).await?;
            now = Some(usage.ended);
            let findings = vigil.hear(&usage);
            let is_lost = findings.iter().any(|finding| finding.requirement != "client.poll-spacing");
            findings.into_iter().for_each(|finding| self.find(lane, finding));
            let nothing_happened = usage.exchanges.is_empty() && usage.stdout.is_empty() && !vigil.ended;
            match duty {
                _ if is_lost => return Err(Halt::Failed),
                _ if !nothing_happened && spent < limit => {}
                None => break,
                Some((rule, duty)) => {
                    self.find(lane, usage.shows(rule, format!("it did not {duty} within {} s", limit.as_secs())));
                    return Err(Halt::Failed);
                }
            }
        }
        Ok(())
    }

    async fn heard(&self, lane: &Lane, caller: &Caller, wanted: Use<'_>) -> Result<Box<Usage>, Halt> {
        self.use_client(lane, caller, wanted)
            .await?
            .map_err(|unsent| self.unsent(unsent, true).err().unwrap_or(Halt::Failed))
    }
}
