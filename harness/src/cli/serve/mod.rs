//! `awconform serve`.

mod detach;
mod greeting;
mod shell;
mod subject;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub use subject::reproduce;

use super::{Ended, print, stop_on_signal};
use crate::evidence::Exit;
use crate::{mock, workbench};
use greeting::Greeting;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4517)]
    port: u16,
    /// The address to listen on. Beyond loopback, the control API asks for a token
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    #[command(flatten)]
    subject: subject::Args,
    /// Have a seeded defect
    #[arg(long, value_name = "NAME")]
    defect: Option<String>,
    /// Be a legal variant
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Make IDs and keys the same on each start
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most bytes that all workplaces keep together
    #[arg(long, value_name = "N", default_value_t = mock::STORED_BYTES)]
    max_stored_bytes: usize,
    /// Deliver wakes to this host as well as to loopback. Repeatable
    #[arg(long = "wake-host", value_name = "HOST", value_parser = wake_host)]
    wake_hosts: Vec<url::Host>,
    /// Say how to connect as one line of JSON
    #[arg(long)]
    json: bool,
    /// Return once it is ready, and leave it running: eval "$(awconform serve --detach)"
    #[arg(long)]
    detach: bool,
}

pub fn address(text: &str) -> Result<IpAddr, &'static str> {
    let text = if text.eq_ignore_ascii_case("localhost") { "127.0.0.1" } else { text.trim_matches(['[', ']']) };
    text.parse().map_err(|_| "expected an IP address, such as 127.0.0.1 or 0.0.0.0")
}

fn wake_host(text: &str) -> Result<url::Host, &'static str> {
    let host = text.parse().map(url::Host::Ipv6).or_else(|_| url::Host::parse(text));
    host.map_err(|_| "expected a host's name or IP address, without a scheme or a port")
}

pub async fn main(args: Args) -> Ended {
    let greet = |greeting: &Greeting| {
        greeting.stage.warning.iter().for_each(|it| anstream::eprintln!("warning: {}", crate::evidence::printable(it)));
        print(&if args.json { greeting.json() } else { shell::script(greeting) });
    };
    if args.detach {
        greet(&detach::start(args.json)?);
        return Ok(Exit::Held);
    }
    let stop = stop_on_signal()?;
    allow_many_connections();
    let (shelf, scenario, wanted) = args.subject.load()?;
    let steps = wanted.min(subject::playable(&scenario));
    let given_token = std::env::var("AWCONFORM_CONTROL_TOKEN").ok().filter(|token| !token.is_empty());
    let address = SocketAddr::new(args.host, args.port);
    let options = mock::Options {
        address,
        seed: args.seed,
        defect: args.defect.clone(),
        variant: args.variant.clone(),
        control_token: given_token.clone(),
        max_stored_bytes: args.max_stored_bytes,
        wake_hosts: args.wake_hosts.clone(),
        ..Default::default()
    };
    let mock = workbench::start(options, shelf).await.map_err(|error| match error.kind() {
        io::ErrorKind::InvalidInput => error.to_string(),
        io::ErrorKind::AddrInUse => format!("{address} is in use; name another --port, or 0 for a free one"),
        _ => format!("can't listen on {address}: {error}"),
    })?;
    if let Some(stage) = stop.run_until_cancelled(workbench::stage(mock.host(), &scenario, steps)).await {
        // A token that the user chose is theirs to keep out of logs.
        let made_token = mock.control_token().filter(|_| given_token.is_none());
        let mut greeting = Greeting::new(mock.url(), made_token, &scenario, steps, stage?);
        if steps < wanted {
            let sooner = format!("stopped before step {}, which your client or runtime has to carry out", steps + 1);
            greeting.stage.warning.get_or_insert(sooner);
        }
        greet(&greeting);
    }
    stop.run_until_cancelled(give_memory_back()).await;
    Ok(Exit::Held)
}

/// The allocator returns what a deleted workplace held only when it is next busy, which an idle mock never is.
async fn give_memory_back() {
    loop {
        tokio::time::sleep(Duration::from_secs(2)).await;
        mimalloc::collect(true);
    }
}

/// A shell often starts a process with 1,024 file descriptors, and lets it ask for more.
fn allow_many_connections() {
    let limit = getrlimit(Resource::Nofile);
    // Where this is refused, further connections only wait longer to be accepted.
    let _ = setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
}
