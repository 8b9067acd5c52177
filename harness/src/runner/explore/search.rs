//! Runs generated scenarios side by side until one fails. Of those that pass it keeps only counts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

use super::generate::generate;
use super::oracle::Terms;
use super::trial::{Bench, Failure, Trial};
use super::{Quest, Tally, shrink};
use crate::evidence::{Finding, ScenarioResult, ScenarioStatus, counted};
use crate::runner::Context;

/// A search is no evidence if more than one scenario in so many could not be judged.
const BLOCKED_SHARE: usize = 10;
/// Scenarios that may be skipped in a row before the target counts as unfit for all.
const SKIPPED_IN_A_ROW: usize = 200;

/// A search, which can go on after a failure.
pub struct Search<'a> {
    quest: &'a Quest,
    tally: &'a Tally,
    pub terms: Arc<Terms>,
    begun: u64,
    judged: BTreeSet<String>,
    /// The first finding against each should.
    warnings: BTreeMap<String, Finding>,
    blocked: Setbacks,
    skipped: Setbacks,
    skipped_in_a_row: usize,
    failed_clean_ups: Setbacks,
}

/// How often something went wrong, and why it did first.
#[derive(Default)]
struct Setbacks {
    count: usize,
    first: Option<String>,
}

impl Setbacks {
    fn add(&mut self, reason: Option<String>) {
        self.count += 1;
        self.first = self.first.take().or(reason);
    }

    fn words(&self, noun: &str, state: &str) -> Option<String> {
        self.first.as_ref().map(|first| format!("{} {state}; the first: {first}", counted(self.count, noun)))
    }
}

impl<'a> Search<'a> {
    pub fn new(quest: &'a Quest, tally: &'a Tally, terms: Terms) -> Self {
        let (judged, warnings, blocked, skipped, failed_clean_ups) = Default::default();
        let terms = Arc::new(terms);
        Self {
            quest,
            tally,
            terms,
            begun: 0,
            judged,
            warnings,
            blocked,
            skipped,
            skipped_in_a_row: 0,
            failed_clean_ups,
        }
    }

    /// Searches until the context stops, the steps are used up, or a scenario fails, which stops the context.
    pub async fn next_failure(&mut self, bench: &Arc<Bench>, context: &Arc<Context>) -> Option<Failure> {
        let (mut running, mut failures) = (FuturesUnordered::new(), Vec::new());
        loop {
            while running.len() < context.settings.jobs && context.aborted().is_none() && self.has_more() {
                running.push(tokio::spawn(attempt(
                    self.quest.seed,
                    self.begun,
                    bench.clone(),
                    context.clone(),
                    self.terms.clone(),
                )));
                self.begun += 1;
            }
            let Some((trial, failure)) = running.next().await.map(super::rejoin) else { break };
            self.count(trial, context, failure.is_some());
            if let Some(failure) = failure {
                failures.push(failure);
                context.settings.stop.cancel();
            }
        }
        failures.into_iter().min_by_key(|failure| shrink::size(&failure.script))
    }

    fn has_more(&self) -> bool {
        self.skipped_in_a_row < SKIPPED_IN_A_ROW
            && self.quest.steps.is_none_or(|most| self.tally.steps.load(Relaxed) < most)
    }

    fn count(&mut self, Trial { result, steps, failed_clean_ups }: Trial, context: &Context, failed: bool) {
        self.tally.scenarios.fetch_add(usize::from(steps > 0), Relaxed);
        self.tally.steps.fetch_add(steps, Relaxed);
        self.tally.requests.fetch_add(result.requests, Relaxed);
        failed_clean_ups.into_iter().for_each(|failure| self.failed_clean_ups.add(Some(failure)));
        self.skipped_in_a_row = if result.status == ScenarioStatus::Skipped { self.skipped_in_a_row + 1 } else { 0 };
        match result.status {
            _ if failed => return,
            ScenarioStatus::Skipped => self.skipped.add(result.reason),
            // What was under way when the time was up is no setback, and neither is the echo of a known failure.
            ScenarioStatus::Blocked if context.aborted().is_none() && result.blocked_by.is_none() => {
                self.blocked.add(result.reason);
            }
            _ => {}
        }
        self.judged.extend(result.judged);
        for finding in result.findings.into_iter().filter(|it| it.is_broken() && it.shadowed_by.is_none()) {
            if !self.terms.muted.contains(&finding.requirement) {
                Arc::make_mut(&mut self.terms).muted.insert(finding.requirement.clone());
                self.warnings.insert(finding.requirement.clone(), Finding { location: None, ..finding });
            }
        }
    }

    /// What the scenarios that did not fail amount to, and notes on them.
    pub fn summary(self) -> (ScenarioResult, Vec<String>) {
        let [scenarios, steps, requests] =
            [&self.tally.scenarios, &self.tally.steps, &self.tally.requests].map(|count| count.load(Relaxed));
        let judged: Vec<String> = self.judged.into_iter().filter(|id| !self.terms.muted.contains(id)).collect();
        let (mut blocked, mut skipped) =
            (self.blocked.words("scenario", "could not be judged"), self.skipped.words("scenario", "could not run"));
        let (status, reason) = if self.blocked.count * BLOCKED_SHARE > scenarios {
            (ScenarioStatus::Blocked, blocked.take())
        } else if judged.is_empty() {
            (ScenarioStatus::Skipped, skipped.take().or(Some("no step was judged in the time".into())))
        } else {
            (ScenarioStatus::Passed, None)
        };
        let title = format!(
            "{} and {} in {}",
            counted(steps, "step"),
            counted(requests, "request"),
            counted(scenarios, "generated scenario")
        );
        let mut notes = vec![format!("explored {title}, with --seed {}", self.quest.seed)];
        notes.extend([blocked, skipped, self.failed_clean_ups.words("clean-up", "failed")].into_iter().flatten());
        let result = ScenarioResult {
            status,
            reason,
            requests,
            proves: judged.clone(),
            judged,
            findings: self.warnings.into_values().collect(),
            ..ScenarioResult::new("explore", title)
        };
        (result, notes)
    }
}

async fn attempt(
    seed: u64,
    number: u64,
    bench: Arc<Bench>,
    context: Arc<Context>,
    terms: Arc<Terms>,
) -> (Trial, Option<Failure>) {
    let script = generate(seed, number, &context.target, &terms);
    let scenario = bench.load("explore", script.text("A generated scenario")).expect("no step has been left out");
    let trial = bench.run(scenario, &context, &terms).await;
    let failure = bench.failure(script, &trial.result, context.settings.strict, &terms);
    (trial, failure)
}
