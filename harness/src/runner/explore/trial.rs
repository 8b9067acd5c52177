//! Runs one generated scenario, through the same loader and interpreter as a written one.

use std::sync::Arc;

use tokio::sync::RwLock;

use super::oracle::Terms;
use super::script::Script;
use crate::contract::Capability;
use crate::driver::Target;
use crate::evidence::{Finding, ScenarioResult};
use crate::runner::Context;
use crate::runner::play::play_until;
use crate::scenario::{Level, Loader, Requirement, Scenario, Source};

/// What every trial of one exploration shares.
pub struct Bench {
    pub target: Arc<dyn Target>,
    pub loader: Loader,
    /// Held alone by a scenario that moves a clock which all workplaces share.
    pub clock: RwLock<()>,
}

/// What came of a trial.
pub struct Trial {
    pub result: ScenarioResult,
    /// How many of its steps were begun.
    pub steps: usize,
    pub failed_clean_ups: Vec<String>,
}

/// A scenario whose last step failed.
#[derive(Debug, Clone)]
pub struct Failure {
    pub script: Script,
    /// The requirement that it broke first.
    pub broken: Requirement,
    pub result: ScenarioResult,
}

impl Bench {
    /// The scenario with this text; none if it uses a name whose step was left out.
    pub fn load(&self, id: &str, text: String) -> Option<Scenario> {
        let source = Source { file: id.to_owned(), text: text.into() };
        self.loader.without_fixture(id, &source).ok()
    }

    /// Runs a scenario up to its first finding, after which the model would no longer speak for the server.
    pub async fn run(&self, mut scenario: Scenario, context: &Context, terms: &Terms) -> Trial {
        let alone = scenario.needs.contains(&Capability::Clock)
            && context.target.capabilities.contains(&Capability::GlobalClock);
        let _turn = if alone { (Some(self.clock.write().await), None) } else { (None, Some(self.clock.read().await)) };
        // Operation IDs follow from the scenario's ID, and existing accounts remember those of an earlier trial.
        scenario.id = format!("{}-{}", scenario.id, crate::contract::Id::random());
        let driver = self.target.driver(&scenario.id);
        let is_news = |finding: &Finding| finding.is_broken() && !terms.muted.contains(&finding.requirement);
        let played = play_until(&scenario, &*driver, context, &is_news).await;
        Trial { result: played.result, steps: played.steps, failed_clean_ups: driver.close().await }
    }

    /// The failure that a trial of this script shows, if it shows one.
    pub fn failure(&self, mut script: Script, result: &ScenarioResult, strict: bool, terms: &Terms) -> Option<Failure> {
        let muted = |finding: &Finding| {
            finding.shadowed_by.iter().chain([&finding.requirement]).any(|id| terms.muted.contains(id))
        };
        let (finding, broken) = result.findings.iter().filter(|it| it.breaks() && !muted(it)).find_map(|finding| {
            let broken = self.requirement(&finding.requirement).filter(|it| strict || it.level == Level::Must)?;
            Some((finding, broken.clone()))
        })?;
        script.end_at(finding.location.as_ref()?.step);
        let findings = vec![finding.clone()];
        Some(Failure { script, broken, result: ScenarioResult { findings, ..result.clone() } })
    }

    fn requirement(&self, id: &str) -> Option<&Requirement> {
        self.loader.catalogue().iter().find(|requirement| requirement.id == id)
    }
}
