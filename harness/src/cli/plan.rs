//! Runs scenarios on a live target or on a recording.

use std::sync::Arc;

use super::progress::Progress;
use super::{Failure, target};
use crate::driver::{Recorder, Target};
use crate::evidence::{Draft, Exit, Manifest, Recording, Shard, TargetInfo};
use crate::report::Share;
use crate::runner::{self, Outcome, Settings};
use crate::scenario::{Scenario, Suite};

/// What to run, and how.
pub struct Plan<'a> {
    pub suite: &'a Suite,
    pub scenarios: Vec<Arc<Scenario>>,
    pub share: Option<Share>,
    pub settings: Settings,
}

impl Plan<'_> {
    /// Runs on that target, and records it into the draft. A target that can't be reached gives an aborted report.
    pub async fn live(mut self, target: &target::Args, draft: Option<Draft>) -> Result<Outcome, Failure> {
        let interrupted = || Err(Failure(Exit::Unjudged, "the run was interrupted".into()));
        let reached = match self
            .settings
            .stop
            .run_until_cancelled(target.reach(self.settings.jobs))
            .await
            .unwrap_or_else(interrupted)
        {
            Ok(reached) => reached,
            Err(Failure(Exit::Unjudged, reason)) => {
                let mut outcome = Outcome::empty(self.suite, &target.info(), self.settings.strict);
                outcome.report.gate.shard = self.narrow(&target.info());
                outcome.report.aborted = Some(reason);
                return Ok(outcome);
            }
            Err(failure) => return Err(failure),
        };
        let mut outcome = match draft {
            Some(draft) => self.record(Recorder::new(reached.target.clone(), draft)).await?,
            None => self.run(reached.target.clone()).await,
        };
        outcome.report.notes.extend(reached.notes.iter().cloned());
        Ok(outcome)
    }

    /// Judges a recording again. The report is of the recorded run: it has that run's target and date.
    pub async fn replay(mut self, recording: &Recording) -> Outcome {
        let manifest = &recording.manifest;
        (self.settings.salt, self.settings.slow) = (manifest.salt.clone(), manifest.slow);
        let mut outcome = self.run(Arc::new(recording.clone())).await;
        let report = &mut outcome.report;
        report.started_at.clone_from(&manifest.started_at);
        report.aborted = manifest.aborted.clone().or(report.aborted.take());
        outcome
    }

    async fn record(self, recorder: Recorder) -> Result<Outcome, String> {
        let (suite, salt, slow) = (self.suite, self.settings.salt.clone(), self.settings.slow);
        let recorder = Arc::new(recorder);
        let outcome = self.run(recorder.clone()).await;
        let report = &outcome.report;
        let manifest = Manifest {
            format_version: Recording::FORMAT_VERSION,
            suite: report.suite.clone(),
            target: report.target.clone(),
            started_at: report.started_at.clone(),
            salt,
            slow,
            aborted: report.aborted.clone(),
            scenarios: report.scenarios.iter().map(|scenario| scenario.id.clone()).collect(),
        };
        recorder.finish(&manifest, &suite.sources).map(|()| outcome)
    }

    async fn run(mut self, target: Arc<dyn Target>) -> Outcome {
        let shard = self.narrow(target.info());
        let progress = Progress::new(self.scenarios.len());
        let count = |result: &_, _| progress.count(result);
        let mut outcome =
            progress.during(runner::run(self.suite, &self.scenarios, target, self.settings, &count)).await;
        outcome.report.gate.shard = shard;
        outcome
    }

    /// Keeps the scenarios that concern this kind of target, and of those this shard's part.
    fn narrow(&mut self, target: &TargetInfo) -> Option<Shard> {
        self.scenarios.retain(|scenario| runner::concerns(scenario, target));
        self.share.map(|share| share.deal(&mut self.scenarios, |scenario| &scenario.id))
    }
}
