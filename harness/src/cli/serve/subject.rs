//! What `serve` starts with: a fixture, or a scenario up to one of its steps.

use crate::cli::{Failure, suite};
use crate::contract::Unknown;
use crate::evidence::ScenarioResult;
use crate::scenario::{Act, Aid, Scenario, Sources, Step, Subject};
use crate::workbench::Shelf;

#[derive(Debug, clap::Args)]
#[group(id = "subject")]
pub struct Args {
    /// The world to start with; `awconform list fixtures` shows the built-in ones
    #[arg(long, value_name = "NAME|PATH", default_value = "release-review", conflicts_with = "scenario")]
    fixture: String,
    /// Start with the world that this scenario makes
    #[arg(long, value_name = "ID|PATH")]
    scenario: Option<String>,
    /// Stop just before this step: its number, from 1, or the name that it saves
    #[arg(long, value_name = "STEP", requires = "scenario")]
    until: Option<String>,
    #[command(flatten)]
    suite: suite::Args,
}

impl Args {
    /// The fixtures on offer, what to play, and how many of its own steps.
    pub fn load(&self) -> Result<(Shelf, Scenario, usize), Failure> {
        let (shelf, scenario) = match &self.scenario {
            Some(name) => {
                let (sources, id) = self.suite.find(name)?;
                let source = sources.scenarios[&id].clone();
                let mut shelf = Shelf::new(sources)?;
                let scenario = shelf.scenario(&id, &source)?;
                (shelf, scenario)
            }
            None => {
                let own = self.suite.scenarios.as_deref().map(Sources::own).transpose()?;
                let mut shelf = Shelf::new(own.unwrap_or_else(Sources::without_scenarios))?;
                let fixture = shelf.fixture(&self.fixture)?;
                (shelf, fixture)
            }
        };
        let steps = self.until.as_ref().map_or(Ok(scenario.steps.len()), |step| before(&scenario, step))?;
        Ok((shelf, scenario, steps))
    }
}

/// How many steps come before that one.
fn before(scenario: &Scenario, step: &str) -> Result<usize, String> {
    let count = scenario.steps.len();
    match step.trim().parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        Ok(number) => Err(format!("there is no step {number}: `{}` has steps 1 to {count}", scenario.id)),
        Err(_) => {
            let name = step.trim().trim_start_matches('$');
            scenario.steps.iter().position(|it| it.save.as_deref() == Some(name)).ok_or_else(|| {
                let saved = scenario.steps.iter().filter_map(|it| it.save.as_ref());
                format!("{} (or give a number, from 1 to {count})", Unknown::new("step", step, saved))
            })
        }
    }
}

/// How many of the scenario's steps can be played without the client or runtime that it judges.
pub fn playable(scenario: &Scenario) -> usize {
    let mut faulty = false;
    let first = scenario.steps.iter().position(|step| needs_its_subject(step, &mut faulty));
    first.filter(|_| scenario.judges != Subject::Server).unwrap_or(scenario.steps.len())
}

/// A read leaves the same world whoever sends it, unless it uses up a fault.
fn needs_its_subject(step: &Step, faulty: &mut bool) -> bool {
    let proves = step.claims.iter().any(|claim| !claim.given);
    match &step.act {
        Act::Pass(_) | Act::Ring(_) | Act::Aid(Aid::Wait | Aid::Watch | Aid::Listen, _) => true,
        Act::Call(op, ..) => proves && (*faulty || op.mutates()),
        act => {
            *faulty |= matches!(act, Act::Aid(Aid::Fault, _));
            step.inner().iter().any(|inner| needs_its_subject(inner, faulty))
        }
    }
}

/// The command that serves the world as it stood just before the scenario's first finding, if that was at one of its
/// own steps. `words` name the suite, and how the mock is bent.
pub fn reproduce(scenario: &ScenarioResult, words: &[String]) -> Option<String> {
    let finding = scenario.findings.iter().find(|it| it.breaks()).or(scenario.findings.first())?;
    let step = finding.location.as_ref().map(|at| at.step).filter(|step| *step > 0)?.to_string();
    let words = ["awconform", "serve"].into_iter().chain(words.iter().map(String::as_str));
    Some(shell_words::join(words.chain(["--scenario", &scenario.id, "--until", &step])))
}
