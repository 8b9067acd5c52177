//! Plays a fixture, or the start of a scenario, and leaves the world standing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::direct::{Direct, MARK};
use crate::contract::{Id, Kind, Refusal, Request, Role};
use crate::driver::Driver;
use crate::evidence::{Caller, ScenarioResult, TargetInfo};
use crate::mock::{About, Host};
use crate::runner::{self, Context, Settings};
use crate::scenario::{Act, Scenario, Step, Subject};

/// A world that has been built, as the control API and `serve --json` describe it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    pub workplace_id: Id,
    pub accounts: Vec<Account>,
    /// What its steps saved.
    pub names: BTreeMap<String, Value>,
    /// Why its steps stopped early, which a seeded defect can make them do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    #[serde(skip)]
    pub next: Option<Next>,
}

/// An account of a mock, whose key is there to be handed out.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub handle: String,
    pub account_id: Id,
    pub key: String,
    pub kind: Kind,
    pub role: Role,
    pub workplace_id: Option<Id>,
}

/// The request that the first step that was not played starts with.
#[derive(Debug)]
pub struct Next {
    pub caller: Caller,
    pub key: Option<String>,
    pub request: Request,
}

/// Plays the scenario's fixture and so many of its own steps. A reset then comes back to this point.
pub async fn stage(host: &Host, scenario: &Scenario, steps: usize) -> Result<Stage, Refusal> {
    let driver = Direct { host, notes: Default::default(), receivers: Default::default() };
    // Operation IDs only have to be new to a workplace, and a fixed salt keeps a seeded world the same.
    let settings = Settings { slow: true, salt: "workbench".into(), ..Settings::default() };
    let target =
        TargetInfo { subjects: vec![Subject::Server], capabilities: host.capabilities.clone(), ..Default::default() };
    let played = runner::play(&cut(scenario, steps), &driver, &Context::new(settings, target)).await;

    let (marked, full) = {
        let notes = driver.notes.lock();
        (notes.marked, notes.full.clone())
    };
    let warning = (!marked).then(|| format!("`{}` stopped early: {}", scenario.id, cause(&played.result)));
    // A defect may break any step, and the mock is then still worth serving.
    let usable = marked || (!host.hooks.is_empty() && full.is_none());
    let Some(workplace_id) = played.workplace.filter(|_| usable) else {
        driver.close().await;
        return Err(full.unwrap_or_else(|| Refusal::other(400, "invalid_input", warning.unwrap_or_default())));
    };

    // The wake receivers that its steps made go on answering for as long as the workplace is there.
    host.workplace(workplace_id).map(|hosted| hosted.world.lock().memory.insert(driver.receivers));
    let notes = driver.notes.into_inner();
    let saved =
        played.names.iter().filter(|(name, _)| *name != "n" && notes.accounts.iter().all(|it| it.handle != *name));
    let names: BTreeMap<String, Value> = saved.map(|(name, value)| (name.to_owned(), value.clone())).collect();
    let about = About {
        fixture: Some(scenario.id.clone()),
        title: Some(scenario.title.clone()),
        try_it: scenario.try_it.clone(),
        names: names.iter().filter_map(|(name, value)| Some((name.clone(), value.as_str()?.parse().ok()?))).collect(),
    };
    notes.workplaces().into_iter().filter_map(|id| host.workplace(id)).for_each(|it| it.finish(about.clone()));
    let next = notes.next.clone().map(|(caller, request)| Next { key: notes.key(&caller), caller, request });
    Ok(Stage { workplace_id, accounts: notes.accounts, names, warning, next })
}

/// The scenario up to the mark, and then the one step whose first request the driver is to catch.
fn cut(scenario: &Scenario, steps: usize) -> Scenario {
    let mut cut = Scenario { sentinels: false, judges: Subject::Server, ..scenario.clone() };
    let next = cut.steps.drain(steps..).next();
    cut.steps.push(mark(scenario));
    cut.steps.extend(next.map(unjudged));
    cut
}

fn mark(scenario: &Scenario) -> Step {
    Step {
        file: scenario.file.clone(),
        line: 1,
        actor: None,
        key: Default::default(),
        act: MARK,
        repeat: None,
        save: None,
        claims: Vec::new(),
        may_refuse: Default::default(),
        eventually: false,
        invocation: Default::default(),
    }
}

/// The step without its claims, which would read the world first, and without its names.
fn unjudged(mut step: Step) -> Step {
    step.claims.clear();
    if let Act::Steps(inner) | Act::Together(inner) = &mut step.act {
        *inner = std::mem::take(inner).into_iter().map(|it| Step { save: it.save.clone(), ..unjudged(it) }).collect();
    }
    Step { save: None, ..step }
}

fn cause(result: &ScenarioResult) -> String {
    let Some(finding) = result.findings.iter().rfind(|finding| finding.breaks()) else {
        return result.reason.clone().unwrap_or_default();
    };
    let place = finding.location.as_ref().map(|at| format!("{}:{}: ", at.file, at.line)).unwrap_or_default();
    let answer = finding.exchanges.last().filter(|last| !last.received.is_empty());
    let answer = answer.map(|last| format!(" ({})", last.received)).unwrap_or_default();
    format!("{place}{}{answer}", finding.message)
}
