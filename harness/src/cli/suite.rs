//! Which suite a command works with.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::contract::Unknown;
use crate::scenario::{LoadError, Sources, Suite, is_yaml};

#[derive(Debug, Clone, Default, clap::Args)]
#[group(id = "suite")]
pub struct Args {
    /// Your own scenarios, a file or a folder, instead of the built-in ones
    #[arg(long, value_name = "PATH")]
    pub scenarios: Option<PathBuf>,
}

impl Args {
    pub fn sources(&self) -> Result<Sources, LoadError> {
        self.scenarios.as_deref().map_or_else(|| Ok(Sources::built_in()), Sources::own)
    }

    pub fn load(&self) -> Result<Suite, LoadError> {
        Suite::load(self.sources()?)
    }

    /// The ID of the scenario with this ID or path, and the files that it is among.
    pub fn find(&self, name: &str) -> Result<(Sources, String), Failure> {
        let sources = self.sources()?;
        if let Some(id) = sources.scenarios.keys().find(|id| id.eq_ignore_ascii_case(name.trim())).cloned() {
            return Ok((sources, id));
        }
        let path = Path::new(name);
        if !path.is_file() && !is_yaml(path) {
            return Err(Unknown::new("scenario", name, sources.scenarios.keys()).into());
        }
        Ok((Sources::own(path)?, path.file_stem().unwrap_or_default().to_string_lossy().into_owned()))
    }

    /// The words that name it again.
    pub fn words(&self) -> Vec<String> {
        self.scenarios.iter().flat_map(|path| ["--scenarios".to_owned(), path.display().to_string()]).collect()
    }
}
