//! Which suite a command works with.

use std::path::PathBuf;

use crate::scenario::{LoadError, Sources, Suite};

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

    /// The words that name it again.
    pub fn words(&self) -> Vec<String> {
        self.scenarios.iter().flat_map(|path| ["--scenarios".to_owned(), path.display().to_string()]).collect()
    }
}
