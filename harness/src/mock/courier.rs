//! Takes a workplace's wakes to their endpoints, when its clock says that they are due.

use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::{sync::Notify, task::JoinSet, time};

use super::{
    hosted::Hosted,
    outbound::{Dispatch, Outbound},
    twist::Hook,
    world::World,
};

/// The task that delivers one workplace's wakes. It ends when dropped.
pub struct Courier {
    bell: Arc<Notify>,
    _task: JoinSet<()>,
}

impl Courier {
    /// Starts it on the caller's runtime.
    pub fn start(hosted: &Arc<Hosted>, outbound: Arc<Outbound>, hooks: Vec<Hook>) -> Self {
        let bell = Arc::new(Notify::new());
        let mut task = JoinSet::new();
        task.spawn(deliver(Arc::downgrade(hosted), bell.clone(), outbound, hooks));
        Self { bell, _task: task }
    }

    /// Takes in a change to the world. Its wakes are made here, so that they show the state that caused them.
    pub fn heed(&self, world: &mut World) {
        world.workplace.owe_wakes(&mut world.chance);
        if !world.workplace.endpoints.is_empty() {
            self.bell.notify_one();
        }
    }
}

async fn deliver(hosted: Weak<Hosted>, bell: Arc<Notify>, outbound: Arc<Outbound>, hooks: Vec<Hook>) {
    let mut under_way = FuturesUnordered::new();
    let mut ended = None;
    while let Some(hosted) = hosted.upgrade() {
        let pause = {
            let world = &mut *hosted.world.lock();
            world.chance.tick();
            let now = world.chance.now;
            if let Some((attempt, began, outcome)) = ended.take() {
                world.workplace.attempted(&attempt, began, outcome);
            }
            let timers = hooks.iter().filter_map(|hook| if let Hook::Timer(act) = hook { act(world) } else { None });
            let timer = timers.min();
            world.workplace.owe_wakes(&mut world.chance);
            for attempt in world.workplace.take_attempts(now) {
                let (dispatch, outbound) = (bend(&hooks, world, Dispatch::of(&attempt)), &outbound);
                under_way.push(async move { (attempt, now, outbound.send(dispatch).await) });
            }
            let next = world.workplace.next_wake_at().into_iter().chain(timer).min();
            next.map_or(Duration::MAX, |next| next.0.duration_since(now.0).try_into().unwrap_or_default())
        };
        drop(hosted);
        tokio::select! {
            Some(attempt) = under_way.next() => ended = Some(attempt),
            () = bell.notified() => {}
            () = time::sleep(pause) => {}
        }
    }
}

fn bend(hooks: &[Hook], world: &mut World, mut dispatch: Dispatch) -> Dispatch {
    for hook in hooks {
        if let Hook::Wake(change) = hook {
            change(world, &mut dispatch);
        }
    }
    dispatch
}
