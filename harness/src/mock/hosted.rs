//! One workplace as the mock serves it: with handles, keys, faults and a journal.

use fastrand::Rng;
use parking_lot::Mutex;

use super::{faults::Faults, host::Store, journal::Journal, twist::Hook, world::World};
use crate::contract::{Id, Key, Kind, Refusal, Role, Unknown};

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
    pub members: Vec<Member>,
    pub world: Mutex<World>,
    pub faults: Mutex<Faults>,
    pub journal: Mutex<Journal>,
    /// What a reset goes back to.
    pub origin: Mutex<World>,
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
            let key = format!("awmock_{secret}").replace('-', "").into();
            world.workplace.admit(id, name.as_deref(), kind, role, &mut world.chance);
            members.push(Member { handle, id, key, kind, role });
        }
        for hook in hooks {
            if let Hook::Setup(prepare) = hook {
                prepare(&mut world);
            }
        }
        Self {
            id: world.workplace.id,
            members,
            origin: Mutex::new(world.clone()),
            world: Mutex::new(world),
            faults: Mutex::default(),
            journal: Mutex::default(),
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
        let before = world.workplace.stored_bytes();
        let result = work(&mut world);
        store.adjust(before, world.workplace.stored_bytes());
        result
    }

    /// Goes back to how it was made, with the same keys.
    pub fn reset(&self, store: &Store) {
        let origin = self.origin.lock().clone();
        self.with_world(store, |world| *world = origin);
        *self.faults.lock() = Faults::default();
        *self.journal.lock() = Journal::default();
    }

    /// Drops all that it holds.
    pub fn empty(&self, store: &Store) {
        *self.origin.lock() = World::new(Rng::new());
        self.reset(store);
    }
}
