//! What a command judges, and how it is reached.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use url::Url;

use super::{Failure, runtime};
use crate::contract::Key;
use crate::driver::process::Program;
use crate::driver::{AccountsFile, Callback, Client, ControlApi, Http, Interface, Server, Target, try_capabilities};
use crate::evidence::{Exit, TargetInfo};
use crate::mock::{self, Mock};
use crate::scenario::Subject;

/// How often `--wait-ready` tries again.
const READY_POLL: Duration = Duration::from_millis(200);

#[derive(Debug, Clone, clap::Args)]
#[group(id = "target")]
#[command(next_help_heading = "Target", group = clap::ArgGroup::new("named").multiple(true))]
pub struct Args {
    /// The server to judge
    #[arg(long, value_name = "URL", value_parser = base_url, group = "named")]
    pub server: Option<Url>,
    /// Where its control API is, if not at the same URL
    #[arg(long, value_name = "URL", value_parser = base_url, requires = "server")]
    pub control: Option<Url>,
    /// Use the server's existing accounts in this TOML file, instead of a control API
    #[arg(long, value_name = "FILE", requires = "server", conflicts_with = "control")]
    pub accounts: Option<PathBuf>,
    /// A command line to judge, such as 'node cli.js'; with --server, the pair is judged
    #[arg(long, value_name = "COMMAND", value_parser = command, group = "named")]
    pub cli: Option<String>,
    /// An SDK to judge, behind a program that speaks the adapter contract; likewise
    #[arg(long, value_name = "COMMAND", value_parser = command, conflicts_with = "cli", group = "named")]
    pub adapter: Option<String>,
    #[command(flatten)]
    runtime: runtime::Args,
    /// Give the built-in mock a seeded defect, to see a failure
    #[arg(long, value_name = "NAME", conflicts_with = "server", group = "named")]
    pub defect: Option<String>,
    /// Make the built-in mock a legal variant
    #[arg(long, value_name = "NAME", conflicts_with = "server", group = "named")]
    pub variant: Option<String>,
    /// Seeds the built-in mock's IDs and keys. Operation IDs are new on each run all the same
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How long one request may take, and how long a client may be silent
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = duration)]
    pub timeout: Duration,
    /// How long to wait for a server that is still starting
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    pub wait_ready: Option<Duration>,
    /// Where to listen for a target that calls back from a container, such as 0.0.0.0:4600
    #[arg(long, value_name = "ADDRESS")]
    pub callback_bind: Option<SocketAddr>,
    /// The URL by which the target reaches that address
    #[arg(long, value_name = "URL", value_parser = base_url)]
    pub callback_url: Option<Url>,
}

/// A target that has been reached. The built-in mock, if that is behind it, runs as long as this is kept.
pub struct Reached {
    pub target: Arc<dyn Target>,
    /// What looks wrong with its control API.
    pub notes: Vec<String>,
    _mock: Option<Mock>,
}

/// A duration such as `500ms` or `2s`, of at most a day.
pub fn duration(text: &str) -> Result<Duration, String> {
    let duration = humantime::parse_duration(&text.to_lowercase())
        .map_err(|error| format!("{error}; write it like `500ms` or `2s`"))?;
    if duration > Duration::from_secs(86_400) { Err("it is longer than a day".into()) } else { Ok(duration) }
}

pub fn command(text: &str) -> Result<String, String> {
    Program::new(text, &[]).map(|_| text.to_owned())
}

pub fn base_url(text: &str) -> Result<Url, String> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or("expected a URL that starts with http:// or https://")?;
    if url.query().is_some() || url.fragment().is_some() || !url.username().is_empty() || url.password().is_some() {
        return Err("a base URL has no query, fragment, user or password".into());
    }
    Ok(url)
}

impl Args {
    /// Whether the user named something of their own to judge.
    pub fn is_named(&self) -> bool {
        self.server.is_some() || self.info().subjects != [Subject::Server]
    }

    /// What is known of the target before it is reached.
    pub fn info(&self) -> TargetInfo {
        let twists = self.defect.iter().map(|name| format!(" with the defect {name}"));
        let twists: String = twists.chain(self.variant.iter().map(|name| format!(" as the variant {name}"))).collect();
        let named = self.server.as_ref().map(|url| url.as_str().trim_end_matches('/').to_owned());
        let description = named.unwrap_or_else(|| format!("the built-in mock{twists}"));
        let (subjects, description) = match self.client() {
            None => (vec![Subject::Server], description),
            Some((command, _)) => {
                let server = (self.server.is_some() || self.defect.is_some()).then_some(Subject::Server);
                (server.into_iter().chain([Subject::Client]).collect(), format!("`{command}` against {description}"))
            }
        };
        self.runtime.info().unwrap_or(TargetInfo { subjects, description, ..TargetInfo::default() })
    }

    fn callback(&self) -> Callback {
        Callback::new(self.callback_bind, self.callback_url.clone())
    }

    /// Against the built-in mock, it is a client or a runtime that calls back, and a fixed port has one listener.
    fn wake_callback(&self) -> Callback {
        let for_the_server = self.server.is_some() || self.info().subjects == [Subject::Server];
        if for_the_server { self.callback() } else { Callback::default() }
    }

    fn client(&self) -> Option<(&str, Interface)> {
        let cli = self.cli.as_deref().map(|command| (command, Interface::CommandLine));
        cli.or(self.adapter.as_deref().map(|command| (command, Interface::Adapter)))
    }

    /// The user's command, which must not see the variables that hold their keys.
    fn program(&self, command: &str) -> Result<Program, String> {
        let accounts = self.accounts.as_deref().map(AccountsFile::read).transpose()?;
        Program::new(command, &accounts.map(|file| file.variables).unwrap_or_default())
    }

    /// Reaches the target. A failure that exits as [`Exit::Unjudged`] is the target's; any other is the user's.
    pub async fn reach(&self, jobs: usize) -> Result<Reached, Failure> {
        let (server, mock) = self.ready_server().await?;
        let notes = self.try_control_api(&server).await?;
        if let Some((command, interface)) = self.client() {
            let info = TargetInfo { subjects: self.info().subjects, ..server.info().clone() };
            // With a server of the user's, it is that server which calls back.
            let callback = if self.server.is_some() { Callback::default() } else { self.callback() };
            let client = Client::reach(server, info, self.program(command)?, interface, callback, self.timeout).await;
            let client = client.map_err(|reason| Failure(Exit::Unjudged, reason))?;
            return Ok(Reached { target: Arc::new(client), notes, _mock: mock });
        }
        if let Some(runtime) = self.runtime.against(&server, self.callback(), self.timeout, jobs)? {
            return Ok(Reached { target: Arc::new(runtime), notes, _mock: mock });
        }
        Ok(Reached { target: Arc::new(server), notes, _mock: mock })
    }

    async fn ready_server(&self) -> Result<(Server, Option<Mock>), Failure> {
        let Some(patience) = self.wait_ready else { return self.server().await };
        let deadline = Instant::now() + patience;
        loop {
            match self.server().await {
                Err(Failure(Exit::Unjudged, _)) if Instant::now() < deadline => tokio::time::sleep(READY_POLL).await,
                Err(Failure(Exit::Unjudged, reason)) => {
                    let waited = humantime::format_duration(patience);
                    return Err(Failure(Exit::Unjudged, format!("still not ready after {waited}: {reason}")));
                }
                ended => return ended,
            }
        }
    }

    async fn try_control_api(&self, server: &Server) -> Result<Vec<String>, Failure> {
        if self.server.is_none() || server.info().existing_accounts {
            return Ok(Vec::new());
        }
        try_capabilities(server).await.map_err(|faults| Failure(Exit::Unjudged, faults))
    }

    async fn server(&self) -> Result<(Server, Option<Mock>), Failure> {
        let (url, mock) = match &self.server {
            Some(url) => (url.clone(), None),
            None => {
                let (defect, variant) = (self.defect.clone(), self.variant.clone());
                let mock =
                    Mock::start(mock::Options { defect, variant, seed: self.seed, ..Default::default() }).await?;
                (mock.url().parse()?, Some(mock))
            }
        };
        let api = Http::new(&url, self.timeout)?;
        let description = self.info().description;
        let server = match &self.accounts {
            Some(file) => Server::with_accounts(api, &AccountsFile::read(file)?, description).await,
            None => {
                let control =
                    self.control.as_ref().map_or_else(|| Ok(api.clone()), |url| Http::new(url, self.timeout))?;
                let token = std::env::var("AWCONFORM_CONTROL_TOKEN").ok().filter(|token| !token.is_empty());
                Server::with_control(api, ControlApi::new(control, token.map(Key::from)), description).await
            }
        };
        let server = server.map_err(|reason| Failure(Exit::Unjudged, reason))?;
        Ok((server.calling_back(self.wake_callback()), mock))
    }

    /// The words that name it again.
    pub fn words(&self) -> Vec<String> {
        let url = |url: &Option<Url>| url.as_ref().map(|url| url.as_str().trim_end_matches('/').to_owned());
        let options = [
            ("--server", url(&self.server)),
            ("--control", url(&self.control)),
            ("--accounts", self.accounts.as_ref().map(|file| file.display().to_string())),
            ("--callback-bind", self.callback_bind.map(|address| address.to_string())),
            ("--callback-url", url(&self.callback_url)),
            ("--cli", self.cli.clone()),
            ("--adapter", self.adapter.clone()),
            ("--defect", self.defect.clone()),
            ("--variant", self.variant.clone()),
        ];
        let words = options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        words.chain(self.runtime.words()).collect()
    }
}
