//! The accounts file.

use std::path::Path;

use crate::contract::{Capability, Key};
use crate::scenario::{Setting, read_toml};

/// The accounts that a user lends to a run.
#[derive(Debug, Clone, Default)]
pub struct AccountsFile {
    pub(in crate::driver) capabilities: Vec<Capability>,
    /// Whether the accounts themselves may be changed.
    pub disposable: bool,
    /// Each account's name in the file, with its key.
    pub(super) keys: Vec<(String, Key)>,
    /// The environment variables that hold keys, which no child process may inherit.
    pub variables: Vec<String>,
}

impl AccountsFile {
    /// Reads the file, and the keys that it names. An error says where, and quotes no value, which could be a key.
    pub fn read(path: &Path) -> Result<Self, String> {
        let mut file = Self::default();
        for setting in read_toml(path)? {
            match setting.table() {
                Some(accounts) if setting.is("accounts") => accounts.iter().try_for_each(|it| file.add(it))?,
                _ if setting.is("disposable") => file.disposable = setting.flag()?,
                _ if setting.is("capabilities") => {
                    for name in setting.texts()? {
                        file.capabilities.push(name.parse().map_err(|unknown| setting.mistake(unknown))?);
                    }
                }
                _ => return Err(setting.mistake("expected `capabilities`, `disposable` or a table [accounts.NAME]")),
            }
        }
        if file.keys.is_empty() {
            let path = path.display();
            return Err(format!("{path}: it names no account; add a table such as [accounts.admin] with `key_env`"));
        }
        file.keys.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(file)
    }

    fn add(&mut self, account: &Setting) -> Result<(), String> {
        let fault = |at: &Setting, fault: &str| at.mistake(format!("[accounts.{}] {fault}", account.name));
        let fields = account.table().ok_or_else(|| fault(account, "must be a table with `key` or `key_env`"))?;
        if let Some(stray) = fields.iter().find(|field| !field.is("key") && !field.is("key_env")) {
            let hint = "takes only `key` or `key_env`; `capabilities` and `disposable` go above the first table";
            return Err(fault(stray, hint));
        }
        let [field] = fields else { return Err(fault(account, "needs exactly one of `key` and `key_env`")) };
        let mut secret = field.text()?.to_owned();
        if field.is("key_env") {
            let variable = secret.trim().to_owned();
            secret = from_environment(&variable).map_err(|cause| fault(field, &cause))?;
            self.variables.push(variable);
        }
        self.keys.push((account.name.clone(), key(&secret).map_err(|cause| fault(field, cause))?));
        Ok(())
    }
}

fn from_environment(variable: &str) -> Result<String, String> {
    // A key that was put here by mistake must not be shown.
    let conventional = variable.bytes().all(|it| matches!(it, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    let shown = if conventional { variable } else { "the variable that `key_env` names" };
    std::env::var(variable).map_err(|_| format!("needs {shown}, which is not set"))
}

fn key(secret: &str) -> Result<Key, &'static str> {
    match secret.trim() {
        "" => Err("has an empty key"),
        key if key.bytes().all(|it| it.is_ascii_graphic()) => Ok(key.to_owned().into()),
        _ => Err("has a key with a space or another character that no bearer token has"),
    }
}
