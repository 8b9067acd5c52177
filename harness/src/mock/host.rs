//! What all workplaces share. A request only reads it, and takes no lock to do so.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use fastrand::Rng;
use foldhash::fast::RandomState;
use parking_lot::Mutex;

use super::{
    Fixtures, Options, defects,
    hosted::{Enrolment, Hosted},
    outbound::Outbound,
    twist::{Hook, Twist},
    variants,
};
use crate::contract::{Capability, Id, Key, Refusal, Unknown};

/// Workplaces at one time.
const WORKPLACES: usize = 10_000;

/// The first lock-free map registers its process with the kernel. That is instant while the process has one thread,
/// and takes some 10 ms later on, so a command calls this before it starts any.
pub fn prepare_process() {
    drop(papaya::HashMap::<(), ()>::new());
}

/// The account that a key belongs to.
#[derive(Clone)]
pub struct Caller {
    pub hosted: Arc<Hosted>,
    pub account: Id,
}

/// One mock's workplaces and settings.
pub struct Host {
    /// Those of its defect, then those of its variant.
    pub hooks: Vec<Hook>,
    pub capabilities: Vec<Capability>,
    pub control_token: Option<Key>,
    pub store: Store,
    pub fixtures: Option<Arc<dyn Fixtures>>,
    pub outbound: Arc<Outbound>,
    workplaces: papaya::HashMap<Id, Arc<Hosted>, RandomState>,
    keys: papaya::HashMap<Box<str>, Caller, RandomState>,
    /// With a seed, what each new workplace draws its own from.
    seeds: Option<Mutex<Rng>>,
}

impl Host {
    pub fn new(options: &Options) -> Result<Self, Unknown> {
        let mut hooks = Vec::new();
        if let Some(name) = &options.defect {
            Twist::find("defect", name, defects())?.hook.unfold(&mut hooks);
        }
        if let Some(name) = &options.variant {
            Twist::find("variant", name, variants())?.hook.unfold(&mut hooks);
        }
        let mut capabilities = Capability::ALL.map(|(capability, _)| capability).to_vec();
        capabilities.retain(|capability| *capability != Capability::GlobalClock);
        for hook in &hooks {
            if let Hook::Offers(change) = hook {
                change(&mut capabilities);
            }
        }
        let exposed = !options.address.ip().is_loopback();
        let control_token = options.control_token.clone().filter(|token| !token.is_empty());
        Ok(Self {
            hooks,
            capabilities,
            control_token: control_token.or_else(|| exposed.then(|| Id::random().to_string())).map(Key::from),
            store: Store { used: AtomicUsize::new(0), most: options.max_stored_bytes },
            fixtures: options.fixtures.clone(),
            outbound: Arc::new(Outbound::new(options.wake_hosts.clone())),
            workplaces: papaya::HashMap::default(),
            keys: papaya::HashMap::default(),
            seeds: options.seed.map(|seed| Mutex::new(Rng::with_seed(seed))),
        })
    }

    /// Refuses what needs a capability that this mock does not declare.
    pub fn require(&self, capability: Capability) -> Result<(), Refusal> {
        let lacking = || Refusal::other(404, "not_found", format!("this server lacks the `{capability}` capability"));
        self.capabilities.contains(&capability).then_some(()).ok_or_else(lacking)
    }

    /// Whose key this is.
    pub fn caller(&self, key: &str) -> Option<Caller> {
        self.keys.pin().get(key).cloned()
    }

    /// The workplace with that ID.
    pub fn workplace(&self, id: Id) -> Option<Arc<Hosted>> {
        self.workplaces.pin().get(&id).cloned()
    }

    /// Every workplace, in no order.
    pub fn workplaces(&self) -> Vec<Arc<Hosted>> {
        self.workplaces.pin().values().cloned().collect()
    }

    /// Makes a workplace with these accounts.
    pub fn open(&self, accounts: &[Enrolment]) -> Result<Arc<Hosted>, Refusal> {
        if self.workplaces.len() >= WORKPLACES {
            let message = format!("the mock holds at most {WORKPLACES} workplaces; delete those that are done with");
            return Err(Refusal::other(409, "storage_limited", message));
        }
        self.store.require_room()?;
        let seed = self.seeds.as_ref().map(|seeds| seeds.lock().u64(..));
        let hosted = Arc::new(Hosted::new(accounts, seed, &self.hooks));
        self.store.adjust(0, hosted.world.lock().stored_bytes());
        let keys = self.keys.pin();
        for member in &hosted.members {
            keys.insert(member.key.reveal().into(), Caller { hosted: hosted.clone(), account: member.id });
        }
        self.workplaces.pin().insert(hosted.id, hosted.clone());
        Ok(hosted)
    }

    /// Deletes a workplace, and ends its keys.
    pub fn close(&self, hosted: &Hosted) {
        self.workplaces.pin().remove(&hosted.id);
        let keys = self.keys.pin();
        for member in &hosted.members {
            keys.remove(member.key.reveal());
        }
        // The maps let go of their values only some time later, so the bulk is freed here.
        hosted.empty(&self.store);
    }
}

/// Counts the bytes that all workplaces keep.
pub struct Store {
    used: AtomicUsize,
    most: usize,
}

impl Store {
    /// Notes that a workplace went from `before` bytes to `after`.
    pub fn adjust(&self, before: usize, after: usize) {
        if after != before {
            self.used.fetch_add(after.wrapping_sub(before), Ordering::Relaxed);
        }
    }

    /// Refuses to keep more once it is full.
    pub fn require_room(&self) -> Result<(), Refusal> {
        let message = || format!("the mock stores at most {} bytes; delete a conversation or a workplace", self.most);
        let room = self.used.load(Ordering::Relaxed) < self.most;
        room.then_some(()).ok_or_else(|| Refusal::other(409, "storage_limited", message()))
    }
}
