//! The fixtures and scenarios that a mock can serve. Each is loaded only when it is asked for.

use std::path::Path;

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::stage;
use crate::contract::{Refusal, Unknown};
use crate::mock::{Fixtures, Host};
use crate::scenario::{LoadError, Loader, Scenario, Source, Sources};

/// Fixtures and scenarios, by name.
pub struct Shelf {
    loader: Mutex<Loader>,
    /// The names that the control API may ask for. It can name no file.
    names: Vec<String>,
    /// The fixture that the user named by its path, which the control API knows by its file's name.
    own: Option<Scenario>,
}

impl Shelf {
    /// A shelf of these files.
    pub fn new(sources: Sources) -> Result<Self, LoadError> {
        let names = sources.fixtures.keys().cloned().collect();
        Ok(Self { loader: Mutex::new(Loader::new(sources)?), names, own: None })
    }

    /// The fixture with this name, or in this file.
    pub fn fixture(&mut self, name: &str) -> Result<Scenario, LoadError> {
        let path = Path::new(name);
        if self.known(name).is_some() || !path.is_file() {
            return self.loader.get_mut().fixture(name.trim());
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let fixture = self.loader.get_mut().file(&stem, &Source::read(path)?)?;
        self.own = Some(fixture.clone());
        Ok(fixture)
    }

    /// Loads one of the scenarios.
    pub fn scenario(&mut self, id: &str, source: &Source) -> Result<Scenario, LoadError> {
        self.loader.get_mut().file(id, source)
    }

    fn known(&self, name: &str) -> Option<&String> {
        self.names.iter().find(|known| known.eq_ignore_ascii_case(name.trim()))
    }

    fn named(&self, name: &str) -> Result<Scenario, String> {
        if let Some(own) = self.own.as_ref().filter(|own| own.id.eq_ignore_ascii_case(name.trim())) {
            return Ok(own.clone());
        }
        let names = self.names.iter().chain(self.own.as_ref().map(|own| &own.id));
        let known = self.known(name).ok_or_else(|| Unknown::new("fixture", name, names).to_string())?;
        self.loader.lock().fixture(known).map_err(|error| error.to_string())
    }
}

impl Fixtures for Shelf {
    fn build<'a>(&'a self, host: &'a Host, name: &'a str) -> BoxFuture<'a, Result<Value, Refusal>> {
        Box::pin(async move {
            let fixture = self.named(name).map_err(|cause| Refusal::other(400, "invalid_input", cause))?;
            Ok(json!(stage(host, &fixture, fixture.steps.len()).await?))
        })
    }
}
