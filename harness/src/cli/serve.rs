//! `awconform serve`.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Ended, Failure, print, stop_on_signal};
use crate::contract::Key;
use crate::driver::{ControlApi, Http, Server, Target};
use crate::evidence::{Caller, Exit};
use crate::mock::{self, Mock};
use crate::runner::{self, Context, Settings};
use crate::scenario::{Loader, Scenario, Sources};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4517)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// The world to start with
    #[arg(long, value_name = "NAME|PATH", default_value = "release-review")]
    fixture: String,
    /// Have a seeded defect
    #[arg(long, value_name = "NAME")]
    defect: Option<String>,
    /// Be a legal variant
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Make IDs and keys the same on each start
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Say how to connect as one line of JSON
    #[arg(long)]
    json: bool,
}

pub async fn main(args: Args) -> Ended {
    let stop = stop_on_signal()?;
    let fixture = Scenario { sentinels: false, ..Loader::new(Sources::built_in())?.fixture(&args.fixture)? };
    let options = mock::Options {
        address: SocketAddr::new(args.host, args.port),
        seed: args.seed,
        defect: args.defect,
        variant: args.variant,
        control_token: std::env::var("AWCONFORM_CONTROL_TOKEN").ok().filter(|token| !token.is_empty()),
        ..Default::default()
    };
    let mock = Mock::start(options).await?;
    let world = build(&mock, &fixture).await?;
    print(&if args.json { format!("{world}\n") } else { exports(&world) });
    stop.cancelled().await;
    Ok(Exit::Held)
}

/// Plays the fixture on the mock, and says how to connect to what it made.
async fn build(mock: &Mock, fixture: &Scenario) -> Result<Value, Failure> {
    let http = Http::new(&mock.url().parse()?, Duration::from_secs(60))?;
    let control = ControlApi::new(http.clone(), mock.control_token().map(|token| Key::from(token.to_owned())));
    let server = Server::with_control(http, control, String::new()).await?;
    let session = server.session();
    let played = runner::play(fixture, &session, &Context::new(Settings::default(), server.info().clone())).await;
    if let Some(reason) = played.result.reason {
        return Err(format!("the fixture could not be built: {reason}").into());
    }
    let name = |handle: &str| played.names.iter().find(|(name, _)| *name == handle).map(|(_, value)| value);
    let accounts = fixture.parts.iter().map(|part| {
        let key = session.key(&Caller::Account(part.handle.clone()));
        json!({"handle": part.handle, "accountId": name(&part.handle), "key": key.as_ref().map(Key::reveal), "kind": part.kind, "role": part.role})
    });
    let saved = played.names.iter().filter(|(name, _)| fixture.parts.iter().all(|part| part.handle != *name));
    let saved: std::collections::BTreeMap<_, _> = saved.collect();
    Ok(
        json!({"url": mock.url(), "workplaceId": played.workplace, "accounts": accounts.collect::<Vec<_>>(), "names": saved}),
    )
}

fn exports(world: &Value) -> String {
    let export = |name: &str, value: &Value| {
        let name = name.to_uppercase().replace('-', "_");
        value.as_str().map(|value| format!("export {name}={}\n", shell_words::quote(value))).unwrap_or_default()
    };
    let mut text = export("AGENT_WORKPLACE_API_URL", &world["url"]) + &export("WORKPLACE", &world["workplaceId"]);
    for account in crate::judge::rows(world, "accounts") {
        let handle = account["handle"].as_str().unwrap_or_default();
        text += &(export(handle, &account["accountId"]) + &export(&format!("{handle}_KEY"), &account["key"]));
    }
    world["names"].as_object().into_iter().flatten().fold(text, |text, (name, value)| text + &export(name, value))
}
