//! One scenario's stay among existing accounts: what it may send, what it gets to see, and its clean-up.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;

use super::guard::Own;
use super::pseudonyms::Pseudonyms;
use super::{Lent, Pool, insist, result};
use crate::contract::{Call, Id, Key, Op, Request, limits};
use crate::driver::control::{Account, Workplace};
use crate::evidence::{Answer, Caller, Exchange, Loss};
use crate::scenario::Part;

/// Pages of one account's unread notifications that a clean-up reads.
const UNREAD_PAGES: usize = 1_000;

#[derive(Debug)]
pub struct Visit {
    pool: Arc<Pool>,
    /// The accounts as they were when it began.
    lent: Vec<Lent>,
    state: Mutex<State>,
    /// Held by each create under way. A page may show a new conversation before its create has answered.
    creating: tokio::sync::RwLock<()>,
}

#[derive(Debug, Default)]
struct State {
    own: Own,
    pseudonyms: Pseudonyms,
    /// Creates that got no definite answer, and may have taken effect.
    doubtful: Vec<(Key, Call)>,
    /// What undoes each change, with the key for it; none stands for an admin's.
    undo: Vec<(Option<Key>, Call)>,
}

impl Visit {
    pub(in crate::driver) fn new(pool: Arc<Pool>) -> Self {
        let lent = pool.accounts.lock().clone();
        Self { pool, lent, state: Mutex::default(), creating: Default::default() }
    }

    /// Casts the accounts into these parts, or says why the scenario can't run.
    pub(in crate::driver) fn open(&self, parts: &[Part]) -> Result<Workplace, String> {
        let own = &mut self.state.lock().own;
        if !own.accounts.is_empty() {
            return Err("it needs a second workplace, which takes the control API".into());
        }
        let accounts: Vec<Account> = self.pool.cast(parts)?;
        own.accounts.extend(accounts.iter().map(|account| account.account_id));
        Ok(Workplace { workplace_id: self.pool.workplace, accounts })
    }

    /// Why this request may not be sent, if it may not.
    pub fn forbids(&self, caller: &Caller, request: &Request) -> Option<String> {
        match caller {
            Caller::Control => Some("it needs the control API".into()),
            _ => self.state.lock().own.forbids(request, self.pool.disposable),
        }
    }

    /// Sends a request once, unless it is forbidden. The exchange shows only what is the scenario's own.
    pub async fn exchange(&self, caller: &Caller, key: Option<&Key>, request: &Request) -> Exchange {
        if let Some(reason) = self.forbids(caller, request) {
            let now = crate::driver::micros();
            let answer = Answer::Lost { loss: Loss::Unreachable, message: format!("held back, since {reason}") };
            return Exchange::new(caller, request, now..now, answer);
        }
        let call = Call::of(request.method.as_str(), &request.target, &request.body);
        let mut sent = request.clone();
        if request.method == http::Method::GET {
            sent.target = self.state.lock().pseudonyms.reveal(&request.target);
        }
        let creates = call.as_ref().is_some_and(|call| call.op == Op::Create);
        let creating = if creates { Some(self.creating.read().await) } else { None };
        let mut exchange = self.pool.api.exchange(caller, key, &sent).await;
        exchange.target.clone_from(&request.target);
        if let Some((call, key)) = call.zip(key).filter(|(call, _)| call.op.mutates()) {
            self.learn(call, key, &exchange);
        }
        if creating.is_none() {
            drop(self.creating.write().await);
        }
        if let Answer::Response(response) = &mut exchange.answer
            && response.status < 400
        {
            let State { own, pseudonyms, .. } = &mut *self.state.lock();
            response.body.0 = pseudonyms.hide(&response.body.0, own);
        }
        exchange
    }

    /// Keeps up with a change, and notes how to undo it.
    fn learn(&self, call: Call, key: &Key, exchange: &Exchange) {
        let state = &mut *self.state.lock();
        let (result, account) = (result(exchange), call.parsed::<Id>("accountId"));
        let id = |value: &Value| value.as_str()?.parse::<Id>().ok();
        match call.op {
            Op::Create => match id(&result["conversationId"]) {
                Some(made) if !state.pseudonyms.has_hidden(made) && state.own.conversations.insert(made) => {
                    state.undo.push((None, Call::new(Op::Delete).with("conversationId", made.to_string())));
                }
                None if exchange.response().is_none_or(|it| !(400..500).contains(&it.status)) => {
                    state.doubtful.push((key.clone(), call));
                }
                _ => {}
            },
            _ if exchange.success().is_none() => {}
            Op::RegisterEndpoint => {
                let Some(made) = id(&result["endpoint"]["id"]) else { return };
                let mut remove = Call::new(Op::RemoveEndpoint).with("endpointId", made.to_string());
                remove.input.extend(call.input.into_iter().filter(|(name, _)| name == "accountId"));
                state.own.others.insert(made);
                state.undo.push((Some(key.clone()), remove));
            }
            Op::EditProfile => {
                let texts = ["name", "description"].into_iter().filter_map(|name| call.text(name));
                state.own.texts.extend(texts.map(|text| text.trim().to_owned()));
            }
            Op::SetRole => {
                let mut accounts = self.pool.accounts.lock();
                let changed = accounts.iter_mut().find(|lent| Some(lent.id) == account);
                if let Some((lent, role)) = changed.zip(serde_json::from_value(result["role"].clone()).ok()) {
                    lent.role = role;
                }
            }
            Op::RemoveAccount => self.pool.accounts.lock().retain(|lent| Some(lent.id) != account),
            _ => {}
        }
    }

    /// Deletes the scenario's conversations, acknowledges their notifications, and says what it could not do.
    pub async fn close(&self) -> Vec<String> {
        let api = &self.pool.api;
        let doubtful = std::mem::take(&mut self.state.lock().doubtful);
        for (key, create) in doubtful {
            // The same operation again says which conversation it made.
            let exchange = insist(api, &key, &create).await;
            self.learn(create, &key, &exchange);
        }
        let State { own, undo, .. } = std::mem::take(&mut *self.state.lock());
        let mut failures = Vec::new();
        for (key, call) in undo {
            let Some(key) = key.or_else(|| self.pool.admin()) else { continue };
            let exchange = insist(api, &key, &call).await;
            // The scenario may have deleted it already.
            if exchange.success().is_none() && !self.is_gone(&key, &call).await {
                failures.push(self.pool.redactor.text(&exchange.summary()));
            }
        }
        for lent in self.lent.iter().filter(|lent| own.accounts.contains(&lent.id)) {
            self.restore_role(lent).await;
            if !own.conversations.is_empty() {
                self.acknowledge(&lent.key, &own.conversations).await;
            }
        }
        failures
    }

    async fn is_gone(&self, key: &Key, removal: &Call) -> bool {
        let op = if removal.op == Op::Delete { Op::Read } else { Op::InspectEndpoint };
        let read = insist(&self.pool.api, key, &Call { op, input: removal.input.clone() }).await;
        read.response().is_some_and(|response| (400..429).contains(&response.status))
    }

    /// Later scenarios need the roles that the file's accounts had.
    async fn restore_role(&self, was: &Lent) {
        let changed = self.pool.accounts.lock().iter().any(|now| now.id == was.id && now.role != was.role);
        let Some(admin) = self.pool.admin().filter(|_| changed) else { return };
        let of = |op| Call::new(op).with("accountId", was.id.to_string());
        let revision = result(&insist(&self.pool.api, &admin, &of(Op::Role)).await)["revision"].take();
        let restore = of(Op::SetRole).with("expectedRevision", revision).with("role", serde_json::json!(was.role));
        let exchange = insist(&self.pool.api, &admin, &restore).await;
        self.learn(restore, &admin, &exchange);
    }

    /// Acknowledges, one by one, an account's notifications for these conversations.
    async fn acknowledge(&self, key: &Key, conversations: &HashSet<Id>) {
        let mut list = Call::new(Op::Notifications).with("limit", limits::NOTIFICATIONS_MAX);
        let mut owed = Vec::new();
        for _ in 0..UNREAD_PAGES {
            let page = result(&insist(&self.pool.api, key, &list).await);
            for row in page["notifications"].as_array().into_iter().flatten() {
                let subject = row["subject"]["id"].as_str().and_then(|id| id.parse().ok());
                if subject.is_some_and(|id| conversations.contains(&id)) {
                    let ack = Call::new(Op::Ack).with("notificationId", row["id"].clone());
                    owed.push(ack.with("through", row["position"].clone()));
                }
            }
            match page["nextCursor"].as_str() {
                Some(next) if list.text("after") != Some(next) => list = list.with("after", next),
                _ => break,
            }
        }
        for ack in owed {
            insist(&self.pool.api, key, &ack).await;
        }
    }
}
