//! How a mock is started.

use super::worker::Worker;
use super::{Error, Mock};
use crate::mock::Options;
use crate::scenario::Sources;
use crate::workbench::{self, Shelf};

/// Starts a [`Mock`] that is seeded, or that differs from the reference.
///
/// ```
/// let start = || awconform::Mock::builder().seed(7).start("team");
/// assert_eq!(start()?.account("alice").key, start()?.account("alice").key);
/// # Ok::<(), awconform::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Builder {
    seed: Option<u64>,
    defect: Option<String>,
    variant: Option<String>,
}

impl Builder {
    /// Makes IDs and keys the same on each start.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives it one of the bugs of `awconform list defects`.
    pub fn defect(self, name: &str) -> Self {
        Self { defect: Some(name.to_owned()), ..self }
    }

    /// Makes it one of the legal servers of `awconform list variants`.
    pub fn variant(self, name: &str) -> Self {
        Self { variant: Some(name.to_owned()), ..self }
    }

    /// Starts it, as [`Mock::start`] does.
    ///
    /// # Errors
    /// If the fixture, defect or variant is unknown, or the fixture can't be read or built.
    pub fn start(self, fixture: &str) -> Result<Mock, Error> {
        let Self { seed, defect, variant } = self;
        let mut shelf = Shelf::new(Sources::without_scenarios()).map_err(Error::of)?;
        let fixture = shelf.fixture(fixture).map_err(Error::of)?;
        let worker = Worker::start(1)?;
        let (server, stage) = worker.wait(async move {
            let options = Options { seed, defect, variant, ..Options::default() };
            let server = workbench::start(options, shelf).await.map_err(Error::of)?;
            let stage = workbench::stage(server.host(), &fixture, fixture.steps.len()).await.map_err(Error::of)?;
            Ok::<_, Error>((server, stage))
        })?;
        match stage.warning {
            Some(warning) => Err(Error(warning)),
            None => Ok(Mock::new(server, worker, stage)),
        }
    }
}
