//! Judges `notifications wait` and `watch`, from the statuses that they were given and the lines that they printed.

use std::time::Duration;

use serde_json::Value;

use super::difference::{between, is_big};
use super::{Breach, leak, output, request};
use crate::client::retry_after;
use crate::contract::{Call, Id, Op, Position};
use crate::evidence::{Caller, Ending, Exchange, Finding, Said, Usage};
use crate::judge::conform::Path;
use crate::judge::{Reply, field, quote};

/// The least time between polls: 15 s, less what a slow connection can take from it.
const POLL: Duration = Duration::from_secs(13);
/// The least time between the lines of `watch`: 60 s, likewise.
const PAUSE: Duration = Duration::from_secs(55);
/// After this long since its last line, `watch` may no longer hold news back.
const PAUSE_OVER: Duration = Duration::from_secs(75);
/// How often an HTTP library may repeat a failed request by itself.
const QUICK_RETRIES: usize = 3;

/// One `wait` or `watch`, as far as it has been heard.
#[derive(Debug, Default)]
pub struct Vigil {
    watch: bool,
    account: Option<Id>,
    marker: Option<Position>,
    /// Its latest poll.
    poll: Option<Exchange>,
    failures_in_a_row: usize,
    /// The latest status that is news, until it is printed.
    news: Option<Value>,
    reported_at: Option<u64>,
    /// How often it has polled.
    pub polls: usize,
    /// What it has printed.
    pub reports: Vec<Value>,
    /// Whether it has ended.
    pub ended: bool,
}

impl Vigil {
    /// A command of that account that has just started, with that `--after`.
    pub fn new(watch: bool, account: Option<Id>, marker: Option<Position>) -> Self {
        Self { watch, account, marker, ..Self::default() }
    }

    /// What it must do next without being given anything more, in words, and the rule that says so.
    pub fn owes(&self) -> Option<Breach> {
        let poll = self.poll.as_ref().filter(|_| !self.ended)?;
        let pausing = self.reported_at.is_some_and(|at| elapsed(at, poll.started) < PAUSE_OVER);
        match &self.news {
            _ if !self.watch && !self.reports.is_empty() => Some(("client.wait", "exit after its report".into())),
            _ if matches!(Reply::to(poll), Reply::Refused(401 | 403)) => {
                Some(("client.wait", "end when its key was refused".into()))
            }
            Some(news) if !pausing => Some((self.rule(news), format!("report the unread activity in {}", quote(news)))),
            _ => None,
        }
    }

    /// Judges what it did next.
    pub fn hear(&mut self, usage: &Usage) -> Vec<Finding> {
        let mut breaches = Vec::new();
        for exchange in &usage.exchanges {
            if exchange.call().is_some_and(|call| call.op == Op::Status) {
                breaches.extend(request::carried(&Call::new(Op::Status), self.account, exchange, usage).err());
                breaches.extend(self.polled(exchange));
            } else {
                breaches.extend(request::stray(Op::Status, exchange));
            }
        }
        if !usage.stdout.trim().is_empty() {
            breaches.extend(self.too_soon(usage.ended));
            breaches.extend(self.printed(&usage.stdout));
        }
        if let Some(ending) = usage.ending {
            self.ended = true;
            breaches.extend(self.end(ending, usage));
        }
        let mut shown = usage.clone();
        shown.exchanges.extend(self.poll.clone().filter(|_| usage.exchanges.is_empty()));
        breaches.into_iter().map(|(rule, message)| shown.shows(rule, message)).chain(leak(usage)).collect()
    }

    fn polled(&mut self, exchange: &Exchange) -> Option<Breach> {
        let status = output::documented(exchange).map(|(status, _)| status);
        let previous = self.poll.replace(exchange.clone());
        let failures = self.failures_in_a_row;
        self.failures_in_a_row = if status.is_some() { 0 } else { failures + 1 };
        self.polls += 1;
        if let Some(status) = status {
            self.news = Some(status).filter(|status| self.is_news(status));
        }
        let previous = previous?;
        let gap = elapsed(previous.started, exchange.started);
        let asked = previous.response().and_then(|it| retry_after(it.retry_after.as_deref()?));
        // It may check its `--after` once before it starts to poll.
        let excused = (self.polls == 2 && gap < Duration::from_secs(1)) || (1..=QUICK_RETRIES).contains(&failures);
        let least = match asked {
            Some(asked) if gap + Duration::from_millis(100) < asked => {
                format!("the server had asked for {} s", asked.as_secs())
            }
            _ if gap < POLL && !excused => "the least is 15 s".to_owned(),
            _ => return None,
        };
        Some(("client.poll-spacing", format!("it polled again after {:.1} s; {least}", gap.as_secs_f64())))
    }

    fn is_news(&self, status: &Value) -> bool {
        let position: Option<Position> = field(status, "position");
        status["unreadCount"].as_f64() > Some(0.0) && position.map(|it| it.number) > self.marker.map(|it| it.number)
    }

    fn rule(&self, news: &Value) -> &'static str {
        if is_big(news) && self.marker.is_some() { "client.big-sequences" } else { "client.wait" }
    }

    fn too_soon(&mut self, now: u64) -> Option<Breach> {
        let gap = elapsed(self.reported_at.replace(now)?, now);
        let message = format!("it printed again after {:.1} s; the least is 60 s", gap.as_secs_f64());
        (self.watch && gap < PAUSE).then_some(("client.poll-spacing", message))
    }

    fn printed(&mut self, line: &str) -> Option<Breach> {
        let report = serde_json::from_str(line).unwrap_or_else(|_| Value::from(line.trim()));
        self.reports.push(report.clone());
        let Some(news) = self.news.take() else {
            let past = self.marker.map(|marker| format!(" past {marker}")).unwrap_or_default();
            return Some(("client.wait", format!("it printed {}, though nothing was unread{past}", quote(&report))));
        };
        self.marker = field(&news, "position");
        let difference = between(&news, Some(&report), &Path::Top)?;
        let rule = if difference.rounded { "client.big-sequences" } else { "client.wait" };
        Some((rule, format!("its line differs from the server's status; {}", difference.message)))
    }

    fn end(&self, ending: Ending, usage: &Usage) -> Option<Breach> {
        let said = usage.said();
        let failed = matches!(said, Said::Error(_) | Said::Crash(_));
        let last = self.poll.as_ref().or(usage.exchanges.last());
        let status = last.and_then(output::documented).map(|(status, _)| status);
        let position: Option<Position> = status.as_ref().and_then(|status| field(status, "position"));
        let ahead = position.zip(self.marker).is_some_and(|(now, marker)| marker.number > now.number);
        let fault = match last.map(Reply::to) {
            Some(Reply::Refused(_)) => return last.and_then(|last| output::check(&Call::new(Op::Status), last, &said)),
            // It may tell by itself that a key is none.
            None if failed && usage.caller == Caller::WrongKey => return None,
            _ if !self.watch && !self.reports.is_empty() && ending == Ending::Exited(0) => return None,
            _ if !self.watch && !self.reports.is_empty() => format!("it {ending} after its report"),
            Some(Reply::Success(_) | Reply::Unusable) if failed && (ahead || status.is_none()) => return None,
            Some(Reply::Throttled | Reply::Failing | Reply::Lost(_)) => {
                format!("it {ending} after a passing failure, instead of backing off")
            }
            _ if self.watch => format!("it {ending}, instead of watching on"),
            _ => format!("it {ending} without a report"),
        };
        let rule = match &self.news {
            Some(_) if last.is_some_and(output::has_unknowns) => "client.forward-compatible",
            Some(news) => self.rule(news),
            None => "client.wait",
        };
        Some((rule, format!("{fault}; {}", usage.complaint())))
    }
}

fn elapsed(from: u64, to: u64) -> Duration {
    Duration::from_micros(to.saturating_sub(from))
}
