//! One world's side of the runtime contract: the address, the state folders, and the passes that are running.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::Duration;

use tempfile::TempDir;
use tokio::task::JoinSet;

use super::{Order, Shared};
use crate::driver::process::{Killer, Output};
use crate::driver::{Arrival, Callback, Proxy, Session, micros, private_folder};
use crate::evidence::{Answer, Ask, Body, Caller, Happening, Seen, Sighting, abridge};

/// How long a pass may take, however busy it is.
const LONGEST_PASS: Duration = Duration::from_secs(600);

pub struct Stage {
    proxy: Proxy,
    passes: JoinSet<Output>,
    killers: Vec<Killer>,
    /// Each account's state folder, by handle.
    folders: HashMap<String, TempDir>,
    /// Requests that have no answer yet, each with the server's once it was served.
    waiting: HashMap<u64, (Arrival, Option<Answer>)>,
    asked: u64,
    /// Ends the handler's URL, so that a dead pass's call is not taken for one by the next.
    generation: u64,
}

/// That sighting, just now.
pub fn sighted(seen: Seen) -> Happening {
    Happening::Runtime(Sighting { at: micros(), seen })
}

impl Stage {
    pub async fn open(callback: &Callback) -> Result<Self, String> {
        let (passes, killers, folders, waiting) = Default::default();
        Ok(Self { proxy: Proxy::open(callback).await?, passes, killers, folders, waiting, asked: 0, generation: 0 })
    }

    pub(super) async fn obey(
        &mut self,
        runtime: &Shared,
        session: &Session,
        order: Order<'_>,
    ) -> Result<Happening, String> {
        // The time is taken first, since the runtime may act on an answer before this returns.
        let done = sighted(Seen::Nothing);
        let unknown = || "no such request is waiting".to_owned();
        match order {
            Order::Start { account, online, budget } => {
                self.start(runtime, session, account, online, budget)?;
                return Ok(sighted(Seen::Started(runtime.terms)));
            }
            Order::Watch(until) => return Ok(self.watch(session, until).await),
            Order::Serve(number) => {
                let (arrival, answer) = self.waiting.get_mut(&number).ok_or_else(unknown)?;
                let exchange = arrival.pass_on(session).await;
                *answer = Some(exchange.answer.clone());
                return Ok(Happening::Exchange(exchange));
            }
            Order::Answer(number, substitute) => {
                let (arrival, answer) = self.waiting.remove(&number).ok_or_else(unknown)?;
                arrival.answer(substitute.or(answer.as_ref()).ok_or_else(unknown)?);
            }
            Order::Kill | Order::Leave => self.kill().await,
            Order::Time => {}
        }
        Ok(done)
    }

    pub async fn kill(&mut self) {
        self.killers.drain(..).for_each(|killer| killer.kill());
        while self.passes.join_next().await.is_some() {}
        self.waiting.clear();
    }

    fn start(
        &mut self,
        runtime: &Shared,
        session: &Session,
        account: &str,
        online: bool,
        budget: u64,
    ) -> Result<(), String> {
        self.generation += u64::from(self.passes.is_empty());
        let folder = match self.folders.entry(account.to_owned()) {
            Entry::Occupied(folder) => folder.into_mut(),
            Entry::Vacant(vacant) => vacant.insert(private_folder()?),
        };
        let child = runtime
            .program
            .launch(self.proxy.url())
            .key(session.key(&Caller::Account(account.to_owned())).as_ref(), folder.path())
            .env("AWCONFORM_STATE_DIR", folder.path())
            .env("AWCONFORM_TRIGGER", if online || runtime.terms.daemon { "start" } else { "wake" })
            .env("AWCONFORM_HANDLER_URL", format!("{}/{}", self.proxy.handler_url(), self.generation))
            .env("AWCONFORM_REPLY_BUDGET", budget.to_string())
            .start(Vec::new())?;
        self.killers.push(child.killer());
        self.passes.spawn(child.finish(if runtime.terms.daemon { Duration::MAX } else { LONGEST_PASS }));
        Ok(())
    }

    async fn watch(&mut self, session: &Session, until: u64) -> Happening {
        let mut time_is_up = std::pin::pin!(tokio::time::sleep(Duration::from_micros(until.saturating_sub(micros()))));
        loop {
            tokio::select! {
                biased;
                arrival = self.proxy.next() => {
                    if let Some(sighting) = self.hold(session, arrival) {
                        return Happening::Runtime(sighting);
                    }
                }
                Some(Ok(output)) = self.passes.join_next() => {
                    return sighted(Seen::Ended { ending: output.ending, last_words: last_words(session, &output) });
                }
                () = &mut time_is_up => return sighted(Seen::Nothing),
            }
        }
    }

    fn hold(&mut self, session: &Session, arrival: Arrival) -> Option<Sighting> {
        let (handler, request) = (self.proxy.is_for_handler(&arrival), &arrival.request);
        let generation = request.target.split(['/', '?']).nth(3).and_then(|it| it.parse().ok());
        if handler && generation != Some(self.generation) {
            return None;
        }
        self.asked += 1;
        let ask = Ask {
            number: self.asked,
            handler,
            method: request.method.to_string(),
            target: if handler { String::new() } else { session.redact(&request.target) },
            body: Body(session.redact(&String::from_utf8_lossy(&request.body)).into()),
        };
        let at = arrival.at;
        self.waiting.insert(self.asked, (arrival, None));
        Some(Sighting { at, seen: Seen::Asked(ask) })
    }
}

fn last_words(session: &Session, output: &Output) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    abridge(&session.redact(stderr.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().trim()), 200)
}
