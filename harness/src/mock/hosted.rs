//! One workplace as the mock serves it: with handles, keys, faults and a journal.

use std::sync::OnceLock;
use std::time::Instant;

use fastrand::Rng;
use parking_lot::Mutex;

use super::{About, courier::Courier, faults::Faults, host::Store, journal::Journal, twist::Hook, world::World};
use crate::contract::{Id, Key, Kind, Refusal, Role, Unknown};

/// About what an account takes: its key, its empty inbox, and its copy for a reset.
const ACCOUNT_BYTES: usize = 1_500;

/// An account that a new workplace is to have.
#[derive(Debug, Clone)]
pub struct Enrolment {
    pub handle: String,
    pub name: Option<String>,
    pub kind: Kind,
    pub role: Role,
}

/// An account as it was made.
#[derive(Debug)]
pub struct Member {
    pub handle: String,
    pub id: Id,
    pub key: Key,
    pub kind: Kind,
    pub role: Role,
}

/// A workplace, with locks of its own.
pub struct Hosted {
    pub id: Id,
    pub made: Instant,
    pub members: Vec<Member>,
    pub world: Mutex<World>,
    pub faults: Mutex<Faults>,
    pub journal: Mutex<Journal>,
    pub about: Mutex<About>,
    /// It has one from its first wake endpoint on.
    pub courier: OnceLock<Courier>,
    /// What a reset goes back to.
    origin: Mutex<(World, Faults)>,
}

impl Hosted {
    /// With a seed, its IDs and keys follow from that alone.
    pub fn new(accounts: &[Enrolment], seed: Option<u64>, hooks: &[Hook]) -> Self {
        let mut world = World::new(seed.map_or_else(Rng::new, Rng::with_seed));
        let mut members = Vec::with_capacity(accounts.len());
        for Enrolment { handle, name, kind, role } in accounts.iter().cloned() {
            let id = world.chance.new_id();
            // IDs give their generator's state away, so a key comes from it only when that was asked for.
            let secret = if seed.is_some() { world.chance.new_id() } else { Id::random() };
            let spell = |key, hook: &Hook| if let Hook::Keys(spell) = hook { spell(key) } else { key };
            let key = hooks.iter().fold(format!("awmock_{secret}").replace('-', ""), spell).into();
            world.workplace.admit(id, name.as_deref(), kind, role, &mut world.chance);
            members.push(Member { handle, id, key, kind, role });
        }
        world.other_bytes = accounts.len() * ACCOUNT_BYTES;
        for hook in hooks {
            if let Hook::Setup(prepare) = hook {
                prepare(&mut world);
            }
        }
        Self {
            id: world.workplace.id,
            made: Instant::now(),
            members,
            about: Mutex::default(),
            origin: Mutex::new((world.clone(), Faults::default())),
            world: Mutex::new(world),
            faults: Mutex::default(),
            journal: Mutex::default(),
            courier: OnceLock::new(),
        }
    }

    /// The account with that handle or ID.
    pub fn member(&self, name: &str) -> Result<&Member, Refusal> {
        let id = name.parse().ok();
        self.members.iter().find(|member| Some(member.id) == id || member.handle == name).ok_or_else(|| {
            let unknown = Unknown::new("account", name, self.members.iter().map(|member| &member.handle));
            Refusal::other(404, "not_found", unknown.to_string())
        })
    }

    /// Works on its world at the present time, and keeps count of what that stores.
    pub fn with_world<T>(&self, store: &Store, work: impl FnOnce(&mut World) -> T) -> T {
        let mut world = self.world.lock();
        world.chance.tick();
        let before = world.stored_bytes();
        let result = work(&mut world);
        if let Some(courier) = self.courier.get() {
            courier.heed(&mut world);
        }
        store.adjust(before, world.stored_bytes());
        result
    }

    /// Takes its present state for how it was made. What led up to that leaves the journal.
    pub fn finish(&self, about: About) {
        let world = self.world.lock().clone();
        let faults = self.faults.lock().clone();
        *self.origin.lock() = (world, faults);
        *self.journal.lock() = Journal::default();
        *self.about.lock() = about;
    }

    /// Goes back to how it was made, with the same keys.
    pub fn reset(&self, store: &Store) {
        let (origin, faults) = self.origin.lock().clone();
        self.with_world(store, |world| *world = origin);
        *self.faults.lock() = faults;
        *self.journal.lock() = Journal::default();
    }

    /// Drops all that it holds.
    pub fn empty(&self, store: &Store) {
        *self.origin.lock() = (World::new(Rng::new()), Faults::default());
        self.reset(store);
    }
}
