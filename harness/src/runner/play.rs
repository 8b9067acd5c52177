//! One scenario, from its accounts to its result.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Context;
use super::cast::Cast;
use super::settle::Settling;
use super::through_client::ClientState;
use super::trail::{Glossary, Trail};
use crate::driver::{Action, Driver};
use crate::evidence::{Finding, Happening, Location, ScenarioResult, ScenarioStatus};
use crate::judge::{Picture, Transcript, Witness};
use crate::scenario::{Names, Scenario};

/// Findings that one scenario keeps for each requirement. More would only repeat them.
const FINDINGS_EACH: usize = 3;

/// What came of a scenario.
#[derive(Debug)]
pub struct Played {
    /// Its result. [`crate::evidence::Report::conclude`] turns its findings into its status.
    pub result: ScenarioResult,
    /// Its transcript, if it ran to its end and the settings ask for one.
    pub transcript: Option<String>,
    /// Its accounts' IDs, and all that it saved.
    pub names: Names,
    /// Its main workplace, if it got one.
    pub workplace: Option<crate::contract::Id>,
    /// How many of its own steps were begun.
    pub steps: usize,
}

/// Why a scenario ends early.
#[derive(Debug)]
pub(super) enum Halt {
    /// It found something after which its next steps would mean nothing.
    Failed,
    /// Its set-up broke this requirement.
    SetUpBroke(String),
    /// It could not be judged.
    Blocked(String),
    /// The target can't run it.
    Skipped(String),
}

/// A scenario that is running.
pub(super) struct Play<'a> {
    pub scenario: &'a Scenario,
    pub driver: &'a dyn Driver,
    pub context: &'a Context,
    pub state: Mutex<State>,
}

/// What the lanes of a scenario share.
#[derive(Default)]
pub(super) struct State {
    pub cast: Cast,
    pub trail: Trail,
    pub witness: Witness,
    pub client: ClientState,
    pub runtimes: super::runtime::Runtimes,
    pub settling: Settling,
    /// The world as last seen, while nothing has happened since.
    pub picture: Option<Arc<Picture>>,
    pub transcript: Option<Transcript>,
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
    pub requests: usize,
    pub executions: usize,
}

/// One line of steps. A concurrent block gives each of its steps a lane of its own.
pub(super) struct Lane {
    /// Its path of branches; empty for the scenario's own.
    pub path: String,
    pub names: Names,
    /// The step that is running.
    pub location: Location,
    /// The first must that a standing check of this step found broken. It may explain all else that the step finds.
    pub root_cause: Option<String>,
    /// Whether an enclosing block already checks that nothing changes, or makes that impossible.
    pub guarded: bool,
    /// In a concurrent block: how many of its steps are still at work, followers aside.
    pub at_work: Option<Arc<AtomicUsize>>,
}

impl Lane {
    /// A lane that starts here, on that path.
    pub fn branch(&self, path: String) -> Self {
        let (names, location) = (self.names.branch(), self.location.clone());
        Self { path, names, location, root_cause: None, guarded: false, at_work: None }
    }
}

/// Runs one scenario. The caller closes the driver.
pub async fn play(scenario: &Scenario, driver: &dyn Driver, context: &Context) -> Played {
    play_until(scenario, driver, context, &|_| false).await
}

/// Says of a finding whether its step is to be the scenario's last.
type Enough<'a> = &'a (dyn Fn(&Finding) -> bool + Sync);

/// The same, up to the first step with a finding that is `enough`.
pub(super) async fn play_until(
    scenario: &Scenario,
    driver: &dyn Driver,
    context: &Context,
    enough: Enough<'_>,
) -> Played {
    let started = Instant::now();
    let state = State { transcript: context.settings.transcripts.then(Transcript::default), ..State::default() };
    let play = Play { scenario, driver, context, state: Mutex::new(state) };
    let mut lane = Lane {
        path: String::new(),
        names: Names::new(&format!("{} {}", context.settings.salt, scenario.id)),
        location: Location { file: scenario.file.to_string(), line: 1, step: 0 },
        root_cause: None,
        guarded: false,
        at_work: None,
    };
    let ended = play.all(&mut lane, enough).await;
    let state = play.state.into_inner();
    let proves = scenario.proves();
    let unjudged =
        if ended.is_ok() { Default::default() } else { scenario.proves_from(lane.location.step.saturating_sub(1)) };
    let transcript = state.transcript.filter(|_| ended.is_ok()).map(Transcript::finish);
    let blocked_by = if let Err(Halt::SetUpBroke(requirement)) = &ended { Some(requirement.clone()) } else { None };
    let (status, reason) = match ended {
        Err(Halt::SetUpBroke(requirement)) => {
            (ScenarioStatus::Blocked, Some(format!("its set-up broke {requirement}")))
        }
        Ok(()) | Err(Halt::Failed) => (ScenarioStatus::Passed, None),
        Err(Halt::Blocked(reason)) => (ScenarioStatus::Blocked, Some(reason)),
        Err(Halt::Skipped(reason)) => (ScenarioStatus::Skipped, Some(reason)),
    };
    let result = ScenarioResult {
        id: scenario.id.clone(),
        title: scenario.title.clone(),
        status,
        reason,
        blocked_by,
        file: scenario.file.to_string(),
        duration_ms: started.elapsed().as_millis() as u64,
        requests: state.requests,
        judged: proves.difference(&unjudged).map(|id| (*id).to_owned()).collect(),
        proves: proves.into_iter().map(str::to_owned).collect(),
        findings: state.findings,
        notes: state.notes,
        snapshot: None,
        again: None,
        reproduce: None,
    };
    Played {
        result,
        transcript,
        steps: lane.location.step,
        names: lane.names,
        workplace: state.cast.workplaces.first().copied(),
    }
}

impl Play<'_> {
    pub(super) async fn all(&self, lane: &mut Lane, enough: Enough<'_>) -> Result<(), Halt> {
        let target = &self.context.target;
        let missing = self.scenario.needs.iter().filter(|needed| !target.capabilities.contains(needed));
        let missing: Vec<&str> = missing.map(|capability| capability.name()).collect();
        if !missing.is_empty() {
            return Err(Halt::Skipped(format!("the target does not declare `{}`", missing.join("`, `"))));
        } else if self.scenario.slow && !self.context.settings.slow {
            return Err(Halt::Skipped("it waits in real time, so it runs only under --slow".into()));
        }
        self.cast(lane).await?;
        self.steps(lane, &self.scenario.setup).await?;
        self.transcribe(|transcript| transcript.cut(0));
        for step in &self.scenario.steps {
            lane.location.step += 1;
            self.steps(lane, std::slice::from_ref(step)).await?;
            if self.state.lock().findings.iter().any(enough) {
                return Err(Halt::Failed);
            }
        }
        if let Some(reason) = self.unjudged_client() {
            // Any of its steps may have been left out.
            lane.location.step = 0;
            return Err(Halt::Skipped(reason));
        }
        self.finish_runtimes(lane).await
    }

    /// Has the driver do something. What it can't or may not do ends the scenario.
    pub(super) async fn perform(&self, lane: &Lane, action: Action<'_>) -> Result<Happening, Halt> {
        if let Some(reason) = self.context.aborted() {
            return Err(Halt::Blocked(reason.to_owned()));
        }
        match self.driver.perform(&lane.path, action).await {
            Happening::Unfit(reason) => Err(Halt::Skipped(reason)),
            Happening::Broke(reason) => {
                self.context.strike(&reason);
                Err(Halt::Blocked(reason))
            }
            happening => Ok(happening),
        }
    }

    /// Waits so long, if at all, and says whether to look or try again. A recording may overrule the request.
    pub(super) async fn pause(&self, lane: &Lane, wait: Option<Duration>) -> Result<bool, Halt> {
        let paused = self.context.settings.stop.run_until_cancelled(self.perform(lane, Action::Pause(wait))).await;
        Ok(matches!(paused.transpose()?, Some(Happening::Paused(true)) | None))
    }

    /// Keeps a finding, at the step that is running.
    pub(super) fn find(&self, lane: &Lane, mut finding: Finding) {
        finding.location = Some(lane.location.clone());
        finding.shadowed_by = lane.root_cause.clone().filter(|cause| *cause != finding.requirement);
        let State { findings, trail, settling, .. } = &mut *self.state.lock();
        let alike = |it: &&Finding| {
            (&it.requirement, it.severity, &it.shadowed_by)
                == (&finding.requirement, finding.severity, &finding.shadowed_by)
        };
        let here = findings.iter().filter(alike).any(|it| it.location == finding.location);
        if !here && findings.iter().filter(alike).count() < FINDINGS_EACH {
            let glossary = Glossary::new(&lane.names, &self.scenario.parts);
            if finding.timeline.is_empty() {
                finding.timeline = trail.before(&finding, &glossary);
            }
            glossary.explain(&mut finding, |id| settling.is_sentinel(id));
            findings.push(finding);
        }
    }

    /// A value that a step needs does not exist. After a finding, that is only its result.
    pub(super) fn lacking(&self, lane: &Lane, what: impl std::fmt::Display) -> Halt {
        let Location { file, line, .. } = &lane.location;
        let explained = self.state.lock().findings.iter().any(|finding| finding.breaks() && !is_mild(finding));
        if explained { Halt::Failed } else { Halt::Blocked(format!("{file}:{line}: {what}")) }
    }

    /// Writes in the transcript, if one is kept.
    pub(super) fn transcribe<T>(&self, write: impl FnOnce(&mut Transcript) -> T) -> Option<T> {
        self.state.lock().transcript.as_mut().map(write)
    }
}

/// Whether a standing finding leaves the response fit for use, so that it explains no other failure.
pub(super) fn is_mild(finding: &Finding) -> bool {
    !finding.breaks()
        || ["wire.no-extra-fields", "page.full", "errors.envelope", "errors.status"].contains(&&*finding.requirement)
}
