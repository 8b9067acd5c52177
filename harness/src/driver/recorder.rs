//! Wraps any target, and logs all that its drivers say happened.

use std::sync::{Arc, OnceLock};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;

use super::{Action, Driver, Target};
use crate::evidence::{Draft, Event, Happening, Manifest, TargetInfo};
use crate::scenario::Sources;

/// A target whose every scenario is recorded.
pub struct Recorder {
    target: Arc<dyn Target>,
    tape: Arc<Tape>,
}

struct Tape {
    draft: Draft,
    failure: OnceLock<String>,
}

struct Logging {
    driver: Box<dyn Driver>,
    scenario: String,
    events: Mutex<Vec<Event>>,
    tape: Arc<Tape>,
}

impl Recorder {
    /// Records that target into that draft.
    pub fn new(target: Arc<dyn Target>, draft: Draft) -> Self {
        Self { target, tape: Arc::new(Tape { draft, failure: OnceLock::new() }) }
    }

    /// Finishes the recording, unless a part of it could not be written.
    pub fn finish(&self, manifest: &Manifest, sources: &Sources) -> Result<(), String> {
        match self.tape.failure.get() {
            Some(failure) => Err(failure.clone()),
            None => self.tape.draft.finish(manifest, sources),
        }
    }
}

impl Target for Recorder {
    fn info(&self) -> &TargetInfo {
        self.target.info()
    }

    fn driver(&self, scenario: &str) -> Box<dyn Driver> {
        let (driver, tape) = (self.target.driver(scenario), Arc::clone(&self.tape));
        Box::new(Logging { driver, scenario: scenario.to_owned(), events: Mutex::default(), tape })
    }
}

impl Driver for Logging {
    fn perform<'a>(&'a self, lane: &'a str, action: Action<'a>) -> BoxFuture<'a, Happening> {
        Box::pin(async move {
            let happening = self.driver.perform(lane, action).await;
            self.events.lock().push(Event { lane: lane.to_owned(), happening: happening.clone() });
            happening
        })
    }

    fn close(&self) -> BoxFuture<'_, Vec<String>> {
        if let Err(failure) = self.tape.draft.add(&self.scenario, &std::mem::take(&mut *self.events.lock())) {
            self.tape.failure.get_or_init(|| failure);
        }
        self.driver.close()
    }
}
