//! `awconform run`.

use std::path::PathBuf;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::plan::Plan;
use super::{Ended, Failure, config, gate, reports, snapshots, stop_on_signal, suite, target};
use crate::evidence::{Draft, Recording, Report, ScenarioStatus};
use crate::report::{Ids, Share};
use crate::runner::Settings;
use crate::scenario::Suite;

#[derive(Debug, Clone, clap::Args)]
#[group(id = "run")]
pub struct Args {
    /// Run only scenarios whose ID, or one of whose requirements, starts with this
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    #[command(flatten)]
    pub suite: suite::Args,
    /// Run only the Ith of N parts; `merge` joins their JSON reports
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Share>,
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    pub snapshots: snapshots::Args,
    /// Save all that the target does in this folder, without keys
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub target: target::Args,
    /// Judge a recording again, without contacting anything
    #[arg(long, value_name = "DIR", conflicts_with_all = ["named", "record"])]
    pub replay: Option<PathBuf>,
    #[command(flatten)]
    pub gate: gate::Args,
    #[command(flatten)]
    pub reports: reports::Args,
    #[command(flatten)]
    config: config::Args,
}

/// How fast a run goes, and how long it waits.
#[derive(Debug, Clone, clap::Args)]
pub struct Pace {
    /// Scenarios at a time
    #[arg(long, short, value_name = "N", default_value_t = Settings::JOBS, value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: u16,
    /// How late a notification may be
    #[arg(long, value_name = "DURATION", default_value = Settings::SETTLE, value_parser = target::duration)]
    settle: Duration,
    /// Include the scenarios that wait in real time
    #[arg(long)]
    slow: bool,
}

impl Pace {
    /// The settings of a run at this pace, which that token stops.
    pub fn settings(&self, stop: CancellationToken) -> Settings {
        let Self { jobs, settle, slow } = *self;
        Settings { jobs: jobs.into(), settle, slow, stop, ..Settings::default() }
    }

    /// The words that make another run wait as this one does.
    pub fn words(&self) -> Vec<String> {
        let settle = ["--settle".to_owned(), format!("{}ms", self.settle.as_millis())];
        let settle = settle.into_iter().filter(|_| self.settle != Settings::default().settle);
        settle.chain(self.slow.then(|| "--slow".to_owned())).collect()
    }
}

pub async fn main(args: Args) -> Ended {
    args.reports.finish(&args.judge(stop_on_signal()?).await?)
}

impl Args {
    /// Does the run. Whatever is wrong with an option or a file is said before the target is contacted.
    pub async fn judge(&self, stop: CancellationToken) -> Result<Report, Failure> {
        let recording = self.replay.as_deref().map(Recording::open).transpose()?;
        let recorded_suite = recording.as_ref().filter(|_| self.suite.scenarios.is_none());
        let suite = match recorded_suite.filter(|recording| recording.has_sources()) {
            Some(recording) => Suite::load(recording.sources()?)?,
            None => self.suite.load()?,
        };
        let mut scenarios = suite.select(&self.filters)?;
        if let Some(recording) = recorded_suite {
            scenarios.retain(|scenario| recording.manifest.scenarios.contains(&scenario.id));
        }
        let terms = self.gate.terms(&Ids::of(&suite))?;
        let inputs = [&self.gate.known_failures, &self.target.accounts, &self.suite.scenarios];
        self.reports.check(inputs.into_iter().flatten().chain([&self.config.file()]))?;
        self.snapshots.check()?;
        let draft = self.record.as_deref().map(Draft::start).transpose()?;
        let transcripts = self.snapshots.wanted(&suite);
        let settings = Settings { strict: self.gate.strict, transcripts, ..self.pace.settings(stop) };
        let plan = Plan { suite: &suite, scenarios, share: self.shard, settings };
        let mut outcome = match &recording {
            Some(recording) => plan.replay(recording).await,
            None => plan.live(&self.target, draft).await?,
        };
        self.snapshots.apply(&mut outcome)?;
        let mut report = outcome.report;
        if let Some(folder) = &self.replay {
            report.notes.push(format!("replayed from {}, recorded at {}", folder.display(), report.started_at));
        }
        if report.scenarios.is_empty() && report.aborted.is_none() && self.shard.is_none() {
            let hint = "a client's need --cli or --adapter, and a runtime's need --runtime";
            report.notes.push(format!("none of the selected scenarios judges this kind of target: {hint}"));
        }
        terms.apply(&mut report)?;
        self.offer_commands(&mut report);
        Ok(report)
    }

    /// Gives each scenario that did not pass the command that runs it again.
    fn offer_commands(&self, report: &mut Report) {
        let mut words = vec!["awconform".to_owned(), "run".to_owned()];
        words.extend([self.config.words(), self.target.words(), self.suite.words(), self.snapshots.words()].concat());
        words.extend(self.replay.iter().flat_map(|folder| ["--replay".to_owned(), folder.display().to_string()]));
        words.extend(self.pace.words().into_iter().chain(self.gate.strict.then(|| "--strict".to_owned())));
        let twists = [("--defect", &self.target.defect), ("--variant", &self.target.variant)];
        let twists = twists.into_iter().filter_map(|(flag, name)| Some([flag.to_owned(), name.clone()?]));
        let world: Vec<String> = self.suite.words().into_iter().chain(twists.flatten()).collect();
        // A recording's own scenarios are in no file that `serve` could be given.
        let servable = report.suite.built_in || self.suite.scenarios.is_some();
        let unwell = report
            .scenarios
            .iter_mut()
            .filter(|it| !matches!(it.status, ScenarioStatus::Passed | ScenarioStatus::Skipped));
        for scenario in unwell {
            scenario.again = Some(shell_words::join(words.iter().chain([&scenario.id])));
            scenario.reproduce = super::serve::reproduce(scenario, &world).filter(|_| servable);
        }
    }
}
