//! `awconform certify` and `awconform verify`.

use std::path::PathBuf;

use super::plan::Plan;
use super::{Ended, Failure, print, run, stop_on_signal};
use crate::driver::AccountsFile;
use crate::evidence::{Exit, Recording, Report};
use crate::report::certificate::{self, Claimed, Issuer};
use crate::runner::Settings;
use crate::scenario::{Sources, Subject, Suite};

/// The options of `run` that would make a certificate say less than it seems to.
const REFUSED: [&str; 9] = [
    "filters",
    "scenarios",
    "shard",
    "known_failures",
    "update_known_failures",
    "snapshots",
    "update_snapshots",
    "record",
    "replay",
];

#[derive(Debug, clap::Args)]
#[command(mut_args = |arg| if REFUSED.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg })]
pub struct Args {
    /// The folder for certificate.json, its evidence, its page and its badge
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to call the implementation [default: its URL or command]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// The implementation's version
    #[arg(long, value_name = "TEXT")]
    target_version: Option<String>,
    #[command(flatten)]
    run: run::Args,
}

#[derive(Debug, clap::Args)]
pub struct VerifyArgs {
    /// The folder that `certify` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub async fn certify(Args { out, name, target_version, mut run }: Args) -> Ended {
    refuse_less_than_all(&run)?;
    refuse_precious_accounts(&run)?;
    let issuer = Issuer::start(&out)?;
    run.record = Some(issuer.evidence());
    let mut report = run.judge(stop_on_signal()?).await?;
    if report.gate.require.is_empty() {
        report.gate.require.extend(certificate::profiles(&report).next());
    }
    let exit = run.reports.finish(&report)?;
    if exit != Exit::Held {
        return Err(Failure(exit, "no certificate was written".to_owned()));
    }
    let certificate = issuer.issue(&report, name, target_version)?;
    run.reports.say(&format!("\n{}", certificate::issued(&certificate, &out)));
    Ok(Exit::Held)
}

/// Says so before a long run on someone's accounts, which could not end in a certificate.
fn refuse_precious_accounts(run: &run::Args) -> Result<(), Failure> {
    let file = run.target.accounts.as_deref().map(AccountsFile::read).transpose()?;
    if file.is_some_and(|file| !file.disposable) && run.target.info().subjects == [Subject::Server] {
        let cause =
            "server-core includes ack.batch, which is tested only with `disposable = true` in the accounts file";
        return Err(Failure(Exit::Unjudged, cause.to_owned()));
    }
    Ok(())
}

fn refuse_less_than_all(run: &run::Args) -> Result<(), String> {
    let refused = [
        (!run.filters.is_empty(), "filters"),
        (run.shard.is_some(), "--shard"),
        (run.suite.scenarios.is_some(), "--scenarios"),
        (run.gate.known_failures.is_some(), "--known-failures"),
        (!run.snapshots.words().is_empty(), "--snapshots"),
        (run.record.is_some(), "--record"),
        (run.replay.is_some(), "--replay"),
    ];
    if let Some((_, option)) = refused.into_iter().find(|(given, _)| *given) {
        return Err(format!(
            "certify takes no {option}: a certificate is for the whole built-in suite, run live, with no exceptions. \
             If that stands in awconform.toml, add --no-config"
        ));
    }
    if !run.target.is_named() {
        return Err("certify needs a target: name one with --server, --cli, --adapter or --runtime".to_owned());
    }
    Ok(())
}

pub async fn verify(args: VerifyArgs) -> Ended {
    let claimed = Claimed::read(&args.folder).map_err(|(exit, cause)| Failure(exit, cause))?;
    let mut problems = claimed.edits();
    match judge_again(&claimed).await {
        Ok(report) => problems.extend(claimed.contradictions(&report)),
        Err(Failure(_, cause)) => problems.push(format!("the evidence can't be judged: {cause}")),
    }
    print(&certificate::verified(&claimed.certificate, &problems, &Sources::built_in().digest()));
    Ok(if problems.is_empty() { Exit::Held } else { Exit::Broken })
}

/// Runs every scenario of the recorded suite, so that none can be hidden by leaving it out of the recording.
async fn judge_again(claimed: &Claimed) -> Result<Report, Failure> {
    let recording = Recording::open(&claimed.evidence())?;
    let suite = Suite::load(recording.sources()?)?;
    let plan = Plan { suite: &suite, scenarios: suite.scenarios.clone(), share: None, settings: Settings::default() };
    Ok(plan.replay(&recording).await.report)
}
