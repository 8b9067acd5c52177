//! Tries each capability that a control API declares, before a run relies on it.
//!
//! A control API that does not do what it says would get the server blamed, so that stops the run. Whatever
//! could be the server's own bug is left for the scenarios to find, with at most a note.

use std::sync::Arc;

use http::Method;
use serde_json::{Value, json};

use super::{Action, Driver, Server, Session, Target};
use crate::contract::{Call, Capability, Id, Instant, Op, Request, Role};
use crate::evidence::{Caller, Exchange, Happening, abridge};
use crate::scenario::Part;

/// How far the clock is moved: past the 30 days for which notifications are kept.
const ADVANCE_SECONDS: i64 = 32 * 24 * 60 * 60;
/// Unknown capabilities that get a note.
const UNKNOWN_NAMES: usize = 5;
const NEXT_SEQUENCE: u64 = 1_000;

/// Notes on what looks wrong, or everything that certainly is.
pub async fn try_capabilities(server: &Server) -> Result<Vec<String>, String> {
    let mut trial = Trial { server, sessions: Vec::new(), faults: Vec::new(), notes: Vec::new() };
    trial.run().await;
    for session in trial.sessions {
        session.close().await;
    }
    if trial.faults.is_empty() { Ok(trial.notes) } else { Err(trial.faults.join("\n")) }
}

struct Trial<'a> {
    server: &'a Server,
    sessions: Vec<Arc<Session>>,
    faults: Vec<String>,
    notes: Vec<String>,
}

/// A workplace with an admin, `alice` and `bob`.
struct World {
    session: Arc<Session>,
    id: Id,
    alice: Id,
    bob: Id,
}

impl Trial<'_> {
    async fn run(&mut self) {
        self.unknown_names().await;
        let Some(main) = self.open(Capability::Workplaces, None).await else { return };
        let other = self.open(Capability::Workplaces, None).await;
        if other.as_ref().is_some_and(|other| other.id == main.id || other.alice == main.alice) {
            return self
                .fault(Capability::Workplaces, "two requests got the same workplace or account; each needs new ones");
        }
        if self.declares(Capability::NullNames) {
            self.open(Capability::NullNames, Some(Part { name: None, ..Part::new("nameless", Role::Member) })).await;
        }
        self.keys(&main).await;
        self.routes(&main).await;
        if self.declares(Capability::Sequences) {
            self.sequences(&main).await;
        }
        if self.declares(Capability::Clock) {
            self.clock(&main, other.as_ref().filter(|_| !self.declares(Capability::GlobalClock))).await;
        } else if self.declares(Capability::GlobalClock) {
            self.notes.push("the control API declares `global-clock`, which means nothing without `clock`".to_owned());
        }
    }

    /// A mistyped capability would only show as scenarios that are skipped.
    async fn unknown_names(&mut self) -> Option<()> {
        let target = "/_conformance/capabilities".to_owned();
        let request = Request { method: Method::GET, target, body: Default::default() };
        let exchange = self.server.session().exchange(&Caller::Control, &request).await;
        let declared: Value = serde_json::from_slice(&exchange.success()?.0).ok()?;
        let names = declared["capabilities"].as_array()?.iter().filter_map(Value::as_str);
        let unknown = names.filter_map(|name| abridge(name, 100).parse::<Capability>().err()).take(UNKNOWN_NAMES);
        self.notes.extend(unknown.map(|unknown| format!("the control API declares the {unknown}")));
        Some(())
    }

    fn declares(&self, capability: Capability) -> bool {
        self.server.info().capabilities.contains(&capability)
    }

    fn fault(&mut self, capability: Capability, what: &str) {
        self.faults.push(format!("the control API declares `{capability}`, but {what}"));
    }

    async fn open(&mut self, capability: Capability, extra: Option<Part>) -> Option<World> {
        let owner = self.declares(Capability::Humans).then(|| Part::new("owner", Role::Owner));
        let agents =
            [Part::new("admin", Role::Admin), Part::new("alice", Role::Member), Part::new("bob", Role::Member)];
        let parts: Vec<_> = agents.into_iter().chain(owner).chain(extra).collect();
        let session = Arc::new(self.server.session());
        self.sessions.push(session.clone());
        let (id, members) = match session.perform("", Action::Open(&parts)).await {
            Happening::Opened { workplace_id, members } => (workplace_id, members),
            Happening::Broke(reason) => {
                self.fault(capability, &format!("it made no workplace when one was asked for: {reason}"));
                return None;
            }
            _ => return None,
        };
        let key = |handle: &str| session.key(&Caller::Account(handle.to_owned())).map(|key| key.reveal().to_owned());
        for (index, a) in members.iter().enumerate() {
            if let Some(b) =
                members[..index].iter().find(|b| a.account_id == b.account_id || key(&a.handle) == key(&b.handle))
            {
                self.fault(
                    capability,
                    &format!("it gave `{}` and `{}` the same account ID or key", b.handle, a.handle),
                );
                return None;
            }
        }
        let account = |handle| members.iter().find(|member| member.handle == handle).map(|member| member.account_id);
        Some(World { id, alice: account("alice")?, bob: account("bob")?, session })
    }

    async fn keys(&mut self, world: &World) {
        'accounts: for (capability, handle) in [(Capability::Workplaces, "alice"), (Capability::Humans, "owner")] {
            if self.declares(capability) {
                let mut refusal = String::new();
                for op in [Op::Whoami, Op::Status, Op::List] {
                    let exchange = world.send(handle, Call::new(op)).await;
                    if status(&exchange) != Some(401) {
                        continue 'accounts;
                    }
                    refusal = exchange.summary();
                }
                self.fault(capability, &format!("the API refuses the key that it gave `{handle}`: {refusal}"));
            }
        }
    }

    /// These capabilities are routes of the server itself.
    async fn routes(&mut self, world: &World) {
        let alice = |op| Call::new(op).with("accountId", world.alice.to_string());
        let mut calls = vec![
            (Capability::Activity, Call::new(Op::List).with("order", "activity").with("include", "latest_entry")),
            (Capability::Wakes, Call::new(Op::Endpoints)),
        ];
        if self.declares(Capability::AccountAdmin)
            && let Some(profile) = world.ask("admin", alice(Op::Profile)).await
        {
            let edit =
                alice(Op::EditProfile).with("expectedRevision", profile["revision"].clone()).with("name", "Alicia");
            calls.push((Capability::AccountAdmin, edit));
        }
        for (capability, call) in calls {
            if self.declares(capability) {
                let exchange = world.send("admin", call).await;
                if matches!(status(&exchange), Some(400 | 404 | 405 | 501)) {
                    let summary = exchange.summary();
                    self.notes.push(format!(
                        "the control API declares `{capability}`, which the server seems to lack: {summary}"
                    ));
                }
            }
        }
    }

    async fn sequences(&mut self, world: &World) -> Option<()> {
        let conversation = world.conversation().await?;
        let route = format!("conversations/{conversation}/sequence");
        self.control(Capability::Sequences, world, &route, json!({"next": NEXT_SEQUENCE.to_string()})).await?;
        let sequence: u64 = world.post(&conversation).await?["sequence"].as_str()?.parse().ok()?;
        // Only a sequence that is nowhere near it is certainly not the server's own slip.
        if sequence < NEXT_SEQUENCE / 2 {
            let what = format!("after the next sequence was set to {NEXT_SEQUENCE}, the next entry got {sequence}");
            self.fault(Capability::Sequences, &what);
        }
        Some(())
    }

    async fn clock(&mut self, world: &World, bystander: Option<&World>) -> Option<()> {
        let conversation = world.conversation().await;
        let watched = match bystander {
            Some(bystander) => bystander.conversation().await.map(|conversation| (bystander, conversation)),
            None => None,
        };
        let before = world.notified().await;
        self.control(Capability::Clock, world, "clock", json!({"advanceSeconds": ADVANCE_SECONDS})).await?;
        let untouched = before.is_some() && before == world.notified().await;
        if untouched && world.has_aged(&conversation?).await == Some(false) {
            let what =
                "moving it on 32 days changed nothing: a notification is still there, and a new entry has the old date";
            self.fault(Capability::Clock, what);
        }
        let (bystander, conversation) = watched?;
        if bystander.has_aged(&conversation).await? {
            self.fault(Capability::Clock, "moving one workplace's time moved another's; declare `global-clock` too");
        }
        Some(())
    }

    async fn control(&mut self, capability: Capability, world: &World, route: &str, body: Value) -> Option<()> {
        let target = format!("/_conformance/workplaces/{}/{route}", world.id);
        let request = Request { method: Method::POST, target, body: body.to_string().into() };
        let exchange = world.session.exchange(&Caller::Control, &request).await;
        if exchange.success().is_none() {
            self.fault(capability, &format!("it refused {body}: {}", exchange.summary()));
        }
        exchange.success().map(drop)
    }
}

impl World {
    async fn send(&self, handle: &str, call: Call) -> Exchange {
        self.session.exchange(&Caller::Account(handle.to_owned()), &call.request()).await
    }

    async fn ask(&self, handle: &str, call: Call) -> Option<Value> {
        serde_json::from_slice(&self.send(handle, call).await.success()?.0).ok()
    }

    async fn conversation(&self) -> Option<String> {
        let create = mutation(Op::Create).with("accountIds", json!([self.alice, self.bob]));
        Some(self.ask("alice", create).await?["conversationId"].as_str()?.to_owned())
    }

    async fn post(&self, conversation: &str) -> Option<Value> {
        let post = mutation(Op::Post).with("conversationId", conversation).with("text", "A trial of the control API");
        self.ask("alice", post).await?.get("entry").cloned()
    }

    /// When `bob`'s newest notification was last updated, if he has one.
    async fn notified(&self) -> Option<Value> {
        self.ask("bob", Call::new(Op::Notifications)).await?.pointer("/notifications/0/updatedAt").cloned()
    }

    /// Whether a new entry is far younger than the first. That holds too where a clock is moved by backdating rows.
    async fn has_aged(&self, conversation: &str) -> Option<bool> {
        let second = |entry: &Value| Some(entry["createdAt"].as_str()?.parse::<Instant>().ok()?.0.as_second());
        let page = self.ask("alice", Call::new(Op::Entries).with("conversationId", conversation)).await?;
        Some(second(&self.post(conversation).await?)? - second(&page["entries"][0])? > ADVANCE_SECONDS / 2)
    }
}

fn mutation(op: Op) -> Call {
    Call::new(op).with("operationId", uuid::Uuid::new_v4().to_string())
}

fn status(exchange: &Exchange) -> Option<u16> {
    exchange.response().map(|response| response.status)
}
