//! Runs many scenarios side by side, and gathers their results.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Instant;

use futures_util::{StreamExt, stream};

use super::{Context, Played, Settings, play};
use crate::contract::{self, Capability, Op};
use crate::driver::Target;
use crate::evidence::{Report, RequirementResult, RequirementStatus, ScenarioResult, SuiteInfo, TargetInfo};
use crate::scenario::{Scenario, Step, Subject, Suite};

/// What a run gives.
#[derive(Debug)]
pub struct Outcome {
    /// Its result.
    pub report: Report,
    /// The transcript of each scenario that ran to its end, by ID, if the settings ask for them.
    pub transcripts: BTreeMap<String, String>,
}

/// Whether a scenario has anything to say about this kind of target.
pub fn concerns(scenario: &Scenario, target: &TargetInfo) -> bool {
    let through_client = scenario.judges == Subject::Server && !scenario.http_only;
    let beyond_an_sdk =
        target.adapter && scenario.judges == Subject::Client && scenario.steps.iter().any(Step::needs_command_line);
    !beyond_an_sdk
        && (target.subjects.contains(&scenario.judges)
            || (through_client && target.subjects.contains(&Subject::Client)))
}

/// Runs those of `scenarios` that concern the target. `progress` hears of each result, and how many there will be.
pub async fn run(
    suite: &Suite,
    scenarios: &[Arc<Scenario>],
    target: Arc<dyn Target>,
    settings: Settings,
    progress: &(dyn Fn(&ScenarioResult, usize) + Sync),
) -> Outcome {
    let started = Instant::now();
    let mut outcome = Outcome::empty(suite, target.info(), settings.strict);
    let jobs = if target.info().existing_accounts { 1 } else { settings.jobs };
    let context = Arc::new(Context::new(settings, target.info().clone()));
    let global_clock = context.target.capabilities.contains(&Capability::GlobalClock);
    let (alone, mut side_by_side): (Vec<_>, Vec<_>) = scenarios
        .iter()
        .filter(|scenario| concerns(scenario, &context.target))
        .cloned()
        .partition(|scenario| global_clock && scenario.needs.contains(&Capability::Clock));
    if context.target.existing_accounts {
        // What may use up an account, or the only admin, comes last.
        let sends = |scenario: &Scenario, op| scenario.steps.iter().any(|step| step.sends(op));
        side_by_side.sort_by_key(|scenario| (sends(scenario, Op::RemoveAccount), sends(scenario, Op::SetRole)));
    }
    let total = alone.len() + side_by_side.len();
    for (group, jobs) in [(side_by_side, jobs), (alone, 1)] {
        let start = |scenario: Arc<Scenario>| {
            let (target, context) = (target.clone(), context.clone());
            tokio::spawn(async move {
                let driver = target.driver(&scenario.id);
                let played = play(&scenario, &*driver, &context).await;
                (played, driver.close().await)
            })
        };
        let mut running = stream::iter(group).map(start).buffer_unordered(jobs);
        while let Some(joined) = running.next().await {
            let (played, notes) = joined.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
            progress(&played.result, total);
            outcome.add(played, notes);
        }
    }
    let report = &mut outcome.report;
    report.aborted = context.aborted().map(str::to_owned);
    report.duration_ms = started.elapsed().as_millis() as u64;
    report.conclude();
    let costs = report.scenarios.iter().flat_map(|it| it.notes.iter().map(|note| format!("{}: {note}", it.id)));
    report.notes.extend(costs.collect::<Vec<_>>());
    outcome
}

impl Outcome {
    /// The outcome of a run that has judged nothing.
    pub fn empty(suite: &Suite, target: &TargetInfo, strict: bool) -> Self {
        let mut proven_by: HashMap<&str, Vec<String>> = HashMap::new();
        for scenario in suite.scenarios.iter().filter(|scenario| concerns(scenario, target)) {
            scenario.proves().into_iter().for_each(|id| proven_by.entry(id).or_default().push(scenario.id.clone()));
        }
        let binding = suite.catalogue.iter().filter(|it| target.subjects.contains(&Subject::of(&it.id)));
        let requirements = binding.map(|requirement| RequirementResult {
            scenarios: proven_by.remove(requirement.id.as_str()).unwrap_or_default(),
            requirement: requirement.clone(),
            status: RequirementStatus::Untested,
        });
        let report = Report {
            format_version: Report::FORMAT_VERSION,
            suite: SuiteInfo {
                version: env!("CARGO_PKG_VERSION").into(),
                digest: suite.sources.digest(),
                built_in: suite.sources.built_in,
            },
            target: target.clone(),
            started_at: contract::Instant(jiff::Timestamp::now()).to_string(),
            duration_ms: 0,
            strict,
            aborted: None,
            gate: Default::default(),
            notes: Vec::new(),
            scenarios: Vec::new(),
            requirements: requirements.collect(),
        };
        Self { report, transcripts: BTreeMap::new() }
    }

    fn add(&mut self, played: Played, failed_clean_ups: Vec<String>) {
        // Every scenario cleans up in the same way, so the first failure stands for all.
        if let Some(failure) = failed_clean_ups.first().filter(|_| self.report.notes.is_empty()) {
            self.report.notes.push(format!("clean-up failed, first after {}: {failure}", played.result.id));
        }
        self.transcripts.extend(played.transcript.map(|text| (played.result.id.clone(), text)));
        self.report.scenarios.push(played.result);
    }
}
