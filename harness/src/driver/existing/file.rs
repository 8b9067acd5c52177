//! The accounts file.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::contract::{Capability, Key};

/// The accounts that a user lends to a run.
#[derive(Debug, Clone)]
pub struct AccountsFile {
    pub(in crate::driver) capabilities: Vec<Capability>,
    pub(super) disposable: bool,
    /// Each account's name in the file, with its key.
    pub(super) keys: Vec<(String, Key)>,
    /// The environment variables that hold keys, which no child process may inherit.
    pub variables: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    capabilities: Vec<Capability>,
    #[serde(default)]
    disposable: bool,
    #[serde(default)]
    accounts: BTreeMap<String, WrittenAccount>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `key` or `key_env`")]
struct WrittenAccount {
    key: Option<String>,
    key_env: Option<String>,
}

impl AccountsFile {
    /// Reads the file, and the keys that it names. An error says where, and quotes no value, which could be a key.
    pub fn read(path: &Path) -> Result<Self, String> {
        let file = path.display();
        let text = std::fs::read_to_string(path).map_err(|error| format!("can't read {file}: {error}"))?;
        let written: Written = toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            format!("{file}:{line}: {}", crate::evidence::unquoted(error.message()))
        })?;
        if written.accounts.is_empty() {
            return Err(format!("{file}: it names no account; add a table such as [accounts.admin] with `key_env`"));
        }
        let key = |(name, account): (&String, &WrittenAccount)| {
            Ok((name.clone(), account.key().map_err(|fault| format!("{file}: [accounts.{name}] {fault}"))?))
        };
        Ok(Self {
            keys: written.accounts.iter().map(key).collect::<Result<_, String>>()?,
            variables: written.accounts.into_values().filter_map(|account| account.key_env).collect(),
            capabilities: written.capabilities,
            disposable: written.disposable,
        })
    }
}

impl WrittenAccount {
    fn key(&self) -> Result<Key, String> {
        let secret = match (&self.key, &self.key_env) {
            (Some(key), None) => key.clone(),
            (None, Some(variable)) => std::env::var(variable).map_err(|_| {
                // A key that was put here by mistake must not be shown.
                let conventional = variable.bytes().all(|it| matches!(it, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
                let shown = if conventional { variable } else { "the variable that `key_env` names" };
                format!("needs {shown}, which is not set")
            })?,
            _ => return Err("needs exactly one of `key` and `key_env`".into()),
        };
        match secret.trim() {
            "" => Err("has an empty key".into()),
            key if key.bytes().all(|it| it.is_ascii_graphic()) => Ok(key.to_owned().into()),
            _ => Err("has a key with a space or another character that no bearer token has".into()),
        }
    }
}
