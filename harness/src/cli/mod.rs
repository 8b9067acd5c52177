//! Arguments in, exit code out.

mod audit;
mod certify;
mod config;
mod explain;
mod explore;
mod gate;
mod list;
mod merge;
mod new;
mod plan;
mod progress;
mod replay;
mod reports;
mod run;
mod runtime;
mod schema;
mod selftest;
mod serve;
mod snapshots;
mod suite;
mod target;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use tokio_util::sync::CancellationToken;

use crate::evidence::{Exit, Report, printable};

/// A conformance harness and mock server for Agent Workplace Chat.
#[derive(Debug, Parser)]
#[command(name = "awconform", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Judge an implementation; with no target, the built-in mock
    Run(Box<run::Args>),
    /// Run the mock server
    Serve(serve::Args),
    /// Serve a recording's answers
    Replay(replay::Args),
    /// Show scenarios, requirements, fixtures, defects or variants
    List(list::Args),
    /// Explain a requirement, scenario, fixture, defect or variant
    Explain(explain::Args),
    /// Copy a built-in scenario as the start of your own
    New(new::Args),
    /// Search a server for bugs with generated scenarios, and shrink one that fails
    Explore(Box<explore::Args>),
    /// Judge captured traffic (HAR) without contacting anything
    Audit(audit::Args),
    /// Join the JSON reports of shards into one result
    Merge(merge::Args),
    /// Run the whole suite, and write a certificate with its evidence
    Certify(Box<certify::Args>),
    /// Judge a certificate's evidence again, offline
    Verify(certify::VerifyArgs),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Show that the suite catches every seeded defect and passes every legal variant
    Selftest(selftest::Args),
    /// Print a JSON Schema, or the OpenAPI document
    Schema(schema::Args),
    /// The reference runtime: one pass, under the runtime contract
    CatchUp(crate::client::catch_up::Options),
    /// The reference client: takes the arguments of `agent-workplace`
    #[command(disable_help_flag = true)]
    Client {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
}

/// Why a command could not do its job, and how it then exits.
#[derive(Debug)]
struct Failure(Exit, String);

/// Any error is bad usage or a bad file, unless its command says otherwise.
impl<E: std::fmt::Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(Exit::Usage, error.to_string())
    }
}

impl Failure {
    fn report(self) -> Exit {
        anstream::eprintln!("error: {}", printable(self.1.trim_end()));
        self.0
    }
}

type Ended = Result<Exit, Failure>;

/// Runs the `awconform` command with this process's arguments.
pub fn main() -> ExitCode {
    // The reference client has a grammar of its own, in which any word may be a value.
    if std::env::args_os().nth(1).is_some_and(|word| word == "client") {
        return crate::client::main(std::env::args_os().skip(2));
    }
    let arguments = match config::expand(Cli::command(), std::env::args_os().collect()) {
        Ok(arguments) => arguments,
        Err(mistake) => return Failure::from(mistake).report().into(),
    };
    let ended = match Cli::parse_from(arguments).command {
        Command::Run(args) => block_on(run::main(*args)),
        Command::Serve(args) => block_on(serve::main(args)),
        Command::Replay(args) => block_on(replay::main(args)),
        Command::List(args) => list::main(&args),
        Command::Explain(args) => explain::main(&args),
        Command::New(args) => new::main(&args),
        Command::Explore(args) => block_on(explore::main(*args)),
        Command::Audit(args) => audit::main(&args),
        Command::Merge(args) => merge::main(&args),
        Command::Certify(args) => block_on(certify::certify(*args)),
        Command::Verify(args) => block_on(certify::verify(args)),
        Command::Completions { shell } => completions(shell),
        Command::Selftest(args) => block_on(selftest::main(args)),
        Command::Schema(args) => schema::main(&args),
        Command::CatchUp(options) => return crate::client::catch_up::main(options),
        Command::Client { args } => return crate::client::main(args),
    };
    ended.unwrap_or_else(Failure::report).into()
}

/// Does what `awconform run` does with these arguments, but leaves printing, signals and the exit to its caller.
pub async fn judge(arguments: Vec<String>) -> Result<Report, String> {
    let words = ["awconform", "run"].into_iter().map(OsString::from).chain(arguments.into_iter().map(OsString::from));
    let parsed = Cli::try_parse_from(config::expand(Cli::command(), words.collect())?);
    let Command::Run(args) = parsed.map_err(|error| error.to_string())?.command else { unreachable!("it is `run`") };
    let report = args.judge(CancellationToken::new()).await.map_err(|Failure(_, cause)| cause)?;
    args.reports.write(&report).map(|()| report)
}

fn completions(shell: clap_complete::Shell) -> Ended {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "awconform", &mut script);
    print(&String::from_utf8(script)?);
    Ok(Exit::Held)
}

fn block_on(command: impl Future<Output = Ended>) -> Ended {
    crate::mock::prepare_process();
    let runtime = tokio::runtime::Runtime::new()?;
    let ended = runtime.block_on(command);
    runtime.shutdown_background();
    ended
}

/// Writes to stdout. A reader that has gone away, such as `head`, is no error.
fn print(text: &str) {
    let mut stdout = anstream::stdout().lock();
    let _ = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
}

/// A token that Ctrl-C or SIGTERM cancels, so that a command can clean up. A second signal ends the process at once.
fn stop_on_signal() -> std::io::Result<CancellationToken> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let stop = CancellationToken::new();
    let token = stop.clone();
    tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
            if token.is_cancelled() {
                std::process::exit(130);
            }
            token.cancel();
        }
    });
    Ok(stop)
}
