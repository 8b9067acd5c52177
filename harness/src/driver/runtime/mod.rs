//! A runtime as a target. Each of its requests waits until the runner says what becomes of it.

mod stage;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use self::stage::{Stage, sighted};
use super::process::Program;
use super::{Action, Callback, Driver, Server, Session, Target};
use crate::evidence::{Answer, Happening, Seen, TargetInfo, Terms};
use crate::scenario::Subject;

/// Worlds that are in use at once, for each core. More would slow each pass towards its time limit.
const WORLDS_PER_CORE: usize = 4;

/// What the runner can have done to a runtime.
#[derive(Debug, Clone, Copy)]
pub enum Order<'a> {
    /// Start it as the account with this handle.
    Start {
        /// The account's handle.
        account: &'a str,
        /// Whether it comes online, rather than being woken.
        online: bool,
        /// Its reply budget.
        budget: u64,
    },
    /// Tell the time, once this lane's world may be used.
    Time,
    /// Wait for its next request or exit, until this time at most.
    Watch(u64),
    /// Let the request with this number take effect at the server.
    Serve(u64),
    /// Answer it: as the server did, or else like this.
    Answer(u64, Option<&'a Answer>),
    /// Kill all its passes.
    Kill,
    /// Clear this lane's world away.
    Leave,
}

/// A runtime's command, and the server that it runs against.
#[derive(Debug, Clone)]
pub struct Runtime(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    server: Server,
    program: Program,
    callback: Callback,
    terms: Terms,
    seats: Arc<Semaphore>,
    info: TargetInfo,
}

/// One scenario's worlds: its own, and one for each point of a sweep. A lane's path begins with its world's name.
struct Worlds {
    runtime: Runtime,
    open: parking_lot::Mutex<HashMap<String, Arc<World>>>,
}

struct World {
    session: Session,
    stage: Mutex<Option<Stage>>,
    _seat: Option<OwnedSemaphorePermit>,
}

/// How a runtime is run.
#[derive(Debug, Clone)]
pub struct RuntimeOptions {
    /// Whether it stays up.
    pub daemon: bool,
    /// How long it may make no progress.
    pub patience: Duration,
    /// The most copies of it that run at once.
    pub jobs: usize,
    /// Where it reaches the runner.
    pub callback: Callback,
    /// Its command, in words.
    pub description: String,
}

impl Runtime {
    /// That program, against that server.
    pub fn new(server: Server, program: Program, options: RuntimeOptions) -> Self {
        let RuntimeOptions { daemon, patience, jobs, callback, description } = options;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // A daemon mostly sleeps.
        let seats = Arc::new(Semaphore::new(if daemon { jobs } else { jobs.min(cores * WORLDS_PER_CORE) }));
        let info = TargetInfo { subjects: vec![Subject::Runtime], description, ..server.info().clone() };
        let terms = Terms { daemon, patience: patience.as_micros() as u64 };
        Self(Arc::new(Shared { server, program, callback, terms, seats, info }))
    }
}

impl Target for Runtime {
    fn info(&self) -> &TargetInfo {
        &self.0.info
    }

    fn driver(&self, _scenario: &str) -> Box<dyn Driver> {
        Box::new(Worlds { runtime: self.clone(), open: Default::default() })
    }
}

impl Worlds {
    async fn enter(&self, name: &str) -> Arc<World> {
        if let Some(world) = self.open.lock().get(name) {
            return world.clone();
        }
        let seat = self.runtime.0.seats.clone().acquire_owned().await.ok();
        let world = Arc::new(World { session: self.runtime.0.server.session(), stage: Mutex::new(None), _seat: seat });
        self.open.lock().insert(name.to_owned(), world.clone());
        world
    }

    async fn leave(&self, name: &str) -> Vec<String> {
        let Some(world) = self.open.lock().remove(name) else { return Vec::new() };
        if let Some(mut stage) = world.stage.lock().await.take() {
            stage.kill().await;
        }
        world.session.close().await
    }

    async fn obey(&self, world: &World, order: Order<'_>) -> Result<Happening, String> {
        let mut stage = world.stage.lock().await;
        let stage = match &mut *stage {
            Some(stage) => stage,
            unset => unset.insert(Stage::open(&self.runtime.0.callback).await?),
        };
        stage.obey(&self.runtime.0, &world.session, order).await
    }
}

impl Driver for Worlds {
    fn perform<'a>(&'a self, lane: &'a str, action: Action<'a>) -> BoxFuture<'a, Happening> {
        Box::pin(async move {
            let name = lane.split('/').next().unwrap_or_default();
            match action {
                Action::Runtime(Order::Leave) => {
                    self.leave(name).await;
                    sighted(Seen::Nothing)
                }
                Action::Runtime(Order::Time) => {
                    self.enter(name).await;
                    sighted(Seen::Nothing)
                }
                Action::Runtime(order) => {
                    self.obey(&*self.enter(name).await, order).await.unwrap_or_else(Happening::Broke)
                }
                action => self.enter(name).await.session.perform(lane, action).await,
            }
        })
    }

    fn close(&self) -> BoxFuture<'_, Vec<String>> {
        Box::pin(async {
            let names: Vec<String> = self.open.lock().keys().cloned().collect();
            let mut notes = Vec::new();
            for name in names {
                notes.extend(self.leave(&name).await);
            }
            notes
        })
    }
}
