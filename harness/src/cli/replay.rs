//! `awconform replay`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use wiremock::{Mock, MockServer, matchers};

use super::{Ended, print, serve, stop_on_signal};
use crate::contract::Unknown;
use crate::evidence::{Exit, Recording, abridge, counted, printable};
use crate::mock::{Reel, Replay};

/// Lines of the greeting's list of requests or scenarios.
const LISTED: usize = 40;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder that `run --record` wrote, or one scenario's file in it
    path: PathBuf,
    /// Serve only the scenarios whose ID starts with this
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Whose answers any key gets. A key that is an account's handle always gets that account's
    #[arg(long = "as", value_name = "HANDLE")]
    handle: Option<String>,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4517)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = serve::address)]
    host: IpAddr,
    /// Say how to connect as one line of JSON
    #[arg(long)]
    json: bool,
}

pub async fn main(args: Args) -> Ended {
    let stop = stop_on_signal()?;
    let (recording, only) = open(&args.path)?;
    let reels = args.load(&recording, only)?;
    let address = SocketAddr::new(args.host, args.port);
    let listener = TcpListener::bind(address)
        .map_err(|error| format!("can't listen on {address}: {error}; name another --port, or 0 for a free one"))?;
    let host = if args.host.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { args.host };
    let url = format!("http://{}", SocketAddr::new(host, listener.local_addr()?.port()));
    let greeting = match args.json {
        true => format!("{}\n", describe(&url, &recording, &reels)),
        false => script(&url, &recording, &reels, args.handle.as_deref()),
    };
    let server = MockServer::builder().listener(listener).disable_request_recording().start().await;
    server.register(Mock::given(matchers::any()).respond_with(Replay::new(reels, args.handle))).await;
    print(&greeting);
    stop.cancelled().await;
    Ok(Exit::Held)
}

/// The recording at this path or around it, and the scenario whose file the path is, if it is one.
fn open(path: &Path) -> Result<(Recording, Option<String>), String> {
    let whole = path.canonicalize().map_err(|error| format!("can't read {}: {error}", path.display()))?;
    let around = whole.ancestors().filter(|_| whole.is_file()).find(|folder| Recording::is_in(folder));
    let recording = Recording::open(around.unwrap_or(path))?;
    let only = recording.scenario_of(&whole).map(str::to_owned);
    Ok((recording, only))
}

impl Args {
    fn load(&self, recording: &Recording, only: Option<String>) -> Result<Vec<Reel>, String> {
        let mut ids = only.map_or_else(|| recording.manifest.scenarios.clone(), |id| vec![id]);
        ids.sort();
        // A whole ID names that scenario alone, though it may be the start of another.
        let whole: Vec<&String> = self.filters.iter().filter(|filter| ids.contains(filter)).collect();
        let starts = |id: &String, filter: &String| match whole.contains(&filter) {
            true => id == filter,
            false => id.to_lowercase().starts_with(&filter.to_lowercase()),
        };
        if let Some(filter) = self.filters.iter().find(|filter| !ids.iter().any(|id| starts(id, filter))) {
            return Err(Unknown::new("recorded scenario", filter, &ids).to_string());
        }
        ids.retain(|id| self.filters.is_empty() || self.filters.iter().any(|filter| starts(id, filter)));
        let reel = |id: String| recording.events(&id).map(|events| Reel::new(id, events));
        let mut reels = ids.into_iter().map(reel).collect::<Result<Vec<_>, _>>()?;
        reels.retain(|reel| !reel.takes.is_empty());
        let handles: std::collections::BTreeSet<&String> =
            reels.iter().flat_map(|reel| &reel.accounts).map(|(member, _)| &member.handle).collect();
        match &self.handle {
            _ if reels.is_empty() => Err(format!("{} holds no exchange to serve", self.path.display())),
            Some(handle) if !handles.contains(handle) => Err(Unknown::new("account", handle, handles).to_string()),
            _ => Ok(reels),
        }
    }
}

/// As `serve --json` has it, for the first scenario, and then the same for each.
fn describe(url: &str, recording: &Recording, reels: &[Reel]) -> Value {
    let scenario = |reel: &Reel| {
        let accounts = reel.accounts.iter().map(
            |(member, _)| json!({ "handle": member.handle, "accountId": member.account_id, "key": member.handle }),
        );
        let workplace = reel.accounts.first().map(|(_, workplace)| workplace);
        json!({ "id": reel.id, "workplaceId": workplace, "accounts": accounts.collect::<Vec<_>>() })
    };
    let scenarios: Vec<Value> = reels.iter().map(scenario).collect();
    json!({
        "url": url,
        "recordedFrom": recording.manifest.target.description,
        "workplaceId": scenarios[0]["workplaceId"],
        "accounts": scenarios[0]["accounts"],
        "scenarios": scenarios,
    })
}

/// Only `export` lines and comments, so that it is safe to `eval`.
fn script(url: &str, recording: &Recording, reels: &[Reel], handle: Option<&str>) -> String {
    let comment = |text: &str| printable(text).lines().map(|line| format!("# {line}\n")).collect::<String>();
    let manifest = &recording.manifest;
    let source = format!("recorded from {} at {}", manifest.target.description, manifest.started_at);
    let key = reels[0].account(handle).map_or("any", |(member, _)| &member.handle);
    let (what, lines): (&str, Vec<String>) = match reels {
        [reel] => ("request", reel.takes.iter().map(|take| request_line(&take.exchange)).collect()),
        _ => ("scenario", reels.iter().map(|reel| reel.id.clone()).collect()),
    };
    let subject = if let [reel] = reels { format!(" of {}", reel.id) } else { String::new() };
    let mut text = comment(&format!("{}{subject}, {source}", counted(lines.len(), what)));
    text += &format!("export AGENT_WORKPLACE_API_URL={url}\n");
    text += &format!("export AGENT_WORKPLACE_API_KEY={}\n", shell_words::quote(&printable(key)));
    text += &comment("An account's handle is its key.");
    text.extend(lines.iter().take(LISTED).map(|line| comment(&format!("  {line}"))));
    text + &lines.get(LISTED).map(|_| comment(&format!("  and {} more", lines.len() - LISTED))).unwrap_or_default()
}

fn request_line(exchange: &crate::evidence::Exchange) -> String {
    let status = exchange.response().map_or(0, |response| response.status);
    let request = format!("{} {} {}", exchange.method, exchange.target, exchange.request.text());
    format!("{}: {} → {status}", exchange.caller, abridge(request.trim_end(), 300))
}
