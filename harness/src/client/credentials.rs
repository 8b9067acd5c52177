//! Which server a command talks to, and with which key.

use std::env;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Api, Failure, files};
use crate::contract::Key;

#[derive(Deserialize)]
struct Saved {
    version: u32,
    origin: String,
    credential: Credential,
}

#[derive(Deserialize)]
struct Credential {
    key: Key,
}

/// The API that the environment names, or the credential file `named`.
///
/// The usual credential file may supply a key, but never the server: that would be the production service.
pub(super) fn api(named: Option<&Path>) -> Result<Api, Failure> {
    let variable = |name| env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
    let refuse = |message: &str| Err(Failure::local("cli_error", message));
    match (variable("AGENT_WORKPLACE_API_URL"), variable("AGENT_WORKPLACE_API_KEY"), named) {
        (_, Some(_), Some(_)) => refuse("give AGENT_WORKPLACE_API_KEY or a credential file, not both"),
        (url, None, Some(file)) => saved_in(file, url),
        (None, _, None) => refuse("set AGENT_WORKPLACE_API_URL, as `awconform serve` prints it; there is no default"),
        (Some(url), Some(key), None) => Api::new(&url, key.into()),
        (url, None, None) => saved_in(&usual_file(), url),
    }
}

fn usual_file() -> PathBuf {
    env::home_dir().unwrap_or_default().join(".config/agent-workplace/credentials.json")
}

fn saved_in(file: &Path, url: Option<String>) -> Result<Api, Failure> {
    let Some(saved) = files::read_private::<Saved>(file)? else {
        let message = format!("no key: AGENT_WORKPLACE_API_KEY is not set, and {} does not exist", file.display());
        return Err(Failure::local("cli_error", message));
    };
    if saved.version != 1 {
        return Err(files::trouble(file, "this release reads only version 1"));
    }
    let api = Api::new(&saved.origin, saved.credential.key.clone())?;
    match url.map(|url| Api::new(&url, saved.credential.key)).transpose()? {
        Some(asked) if asked.origin() != api.origin() => Err(files::trouble(file, "its key is for another server")),
        _ => Ok(api),
    }
}
