//! A recording as a target. It contacts nothing, and answers only the requests that were recorded.

use std::collections::VecDeque;

use futures_util::future::BoxFuture;
use parking_lot::Mutex;

use super::{Action, Driver, Order, Target};
use crate::evidence::{Event, Happening, Recording, TargetInfo, abridge};

/// Turns that a lane gives the others to take the next event. All the lanes of a scenario are polled in one
/// task, and none of them waits for anything real, so this does not depend on the machine's speed.
const TURNS: usize = 64;

impl Target for Recording {
    fn info(&self) -> &TargetInfo {
        &self.manifest.target
    }

    fn driver(&self, scenario: &str) -> Box<dyn Driver> {
        Box::new(Player(Mutex::new(self.events(scenario).map(VecDeque::from))))
    }
}

/// The events that are still to come, or why there are none.
struct Player(Mutex<Result<VecDeque<Event>, String>>);

impl Driver for Player {
    /// Lanes get their events in the recorded order, since what one lane saw bears on how the others are judged.
    fn perform<'a>(&'a self, lane: &'a str, action: Action<'a>) -> BoxFuture<'a, Happening> {
        Box::pin(async move {
            let (mut idle, mut left) = (0, 0);
            while idle < TURNS {
                // As on a network, every lane gets to ask before any is answered.
                if !lane.is_empty() || idle > 0 {
                    tokio::task::yield_now().await;
                }
                match &mut *self.0.lock() {
                    Err(reason) => return Happening::Broke(reason.clone()),
                    Ok(events) => {
                        if let Some(event) =
                            events.pop_front_if(|it| it.lane == lane && answers(&it.happening, &action))
                        {
                            return event.happening;
                        } else if let Some(event) = events.front().filter(|event| event.lane == lane) {
                            return refusal(&action, Some(&event.happening));
                        }
                        idle = if events.len() == left { idle + 1 } else { 1 };
                        left = events.len();
                    }
                }
            }
            refusal(&action, None)
        })
    }

    fn close(&self) -> BoxFuture<'_, Vec<String>> {
        Box::pin(std::future::ready(Vec::new()))
    }
}

/// Whether that is what came of asking exactly this.
fn answers(happening: &Happening, action: &Action<'_>) -> bool {
    match (action, happening) {
        (Action::Open(parts), Happening::Opened { members, .. }) => {
            parts.iter().all(|part| members.iter().any(|member| member.handle == part.handle))
        }
        (Action::Send(caller, request), Happening::Exchange(exchange)) => {
            exchange.caller == **caller
                && exchange.method == request.method.as_str()
                && exchange.target == request.target
                && exchange.request.0 == request.body
        }
        (Action::Listen(_), Happening::Listening { .. }) | (Action::Collect(_), Happening::Delivered(_)) => true,
        (Action::Use(caller, _), Happening::Used(usage)) => usage.caller == **caller,
        (Action::Use(..), Happening::Unsent(_)) => true,
        (Action::Runtime(_), Happening::Runtime(_)) | (Action::Runtime(Order::Serve(_)), Happening::Exchange(_)) => {
            true
        }
        (Action::Pause(_), happening) => matches!(happening, Happening::Paused(_)),
        (_, Happening::Unfit(_) | Happening::Broke(_)) => true,
        _ => false,
    }
}

fn refusal(action: &Action<'_>, recorded: Option<&Happening>) -> Happening {
    let request = |caller, method: &str, target: &str, body: &[u8]| {
        abridge(format!("{method} {target} {} as {caller}", String::from_utf8_lossy(body)).trim(), 400)
    };
    let asked = match action {
        // What was not waited for then can't be waited for now, so what was seen is judged as it stands.
        Action::Pause(_) => return Happening::Paused(false),
        Action::Send(caller, sent) => request(*caller, sent.method.as_str(), &sent.target, &sent.body),
        _ => "another step".to_owned(),
    };
    let recorded = match recorded {
        Some(Happening::Exchange(it)) => request(&it.caller, &it.method, &it.target, &it.request.0),
        Some(_) => "something else".to_owned(),
        None => "nothing more".to_owned(),
    };
    Happening::Broke(format!("the scenario differs from its recording: it asks for {asked}, and that has {recorded}"))
}
