//! Wake endpoints. An account manages its own, and an owner or admin anyone's.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Act, Minted, Outcome, Owed, Workplace};
use crate::contract::wake::{self, Credential, Registration, Wake};
use crate::contract::{Id, Instant, Refusal, Reply, Status, limits};

/// Where an account's wakes go.
#[derive(Debug, Clone)]
pub struct Endpoint {
    pub id: Id,
    pub account: Id,
    pub url: String,
    pub credential: Credential,
    /// The position number of its latest automatic wake.
    pub woken_through: u64,
    /// When its latest automatic wake was made.
    pub woken_at: Option<Instant>,
    /// The wakes that it has not taken yet.
    pub owed: Vec<Owed>,
    pub(super) newest_wake: Option<Wake>,
    pub(super) last_attempt_at: Option<Instant>,
    pub(super) last_success_at: Option<Instant>,
    pub(super) last_error: Option<&'static str>,
    created_by: Id,
    created_at: Instant,
}

impl Endpoint {
    /// How responses show it, which is without its credential.
    pub fn view(&self) -> Value {
        let kind = match self.credential {
            Credential::Secret(_) => "standard",
            Credential::Token(_) => "bearer",
        };
        json!({
            "id": self.id,
            "accountId": self.account,
            "url": self.url,
            "profile": { "kind": kind },
            "createdBy": self.created_by,
            "createdAt": self.created_at,
            "disabledAt": null,
            "lastAttemptAt": self.last_attempt_at,
            "lastSuccessAt": self.last_success_at,
            "lastError": self.last_error,
        })
    }
}

impl Workplace {
    /// A `standard` endpoint's secret is shown in this result, and never again.
    pub(super) fn register_endpoint(&mut self, act: &mut Act, registration: &Registration) -> Outcome {
        let account = self.managed(act, registration.account)?.position.account;
        if self.endpoints_of(account).count() >= self.policy.endpoints {
            let message = format!("an account has at most {} wake endpoints", limits::ENDPOINTS);
            return Err(Refusal {
                keeps: "wake.endpoints",
                ..Refusal::other(409, "notification_endpoint_limit", message)
            });
        }
        let credential = match &registration.token {
            Some(token) => Credential::Token(token.clone()),
            None => Credential::Secret(wake::secret(&Sha256::digest(act.source.id(Minted::Secret).to_string()))),
        };
        let endpoint = Endpoint {
            id: act.source.id(Minted::Endpoint),
            account,
            url: registration.url.clone(),
            credential,
            woken_through: 0,
            woken_at: None,
            owed: Vec::new(),
            newest_wake: None,
            last_attempt_at: None,
            last_success_at: None,
            last_error: None,
            created_by: act.caller,
            created_at: act.source.now(),
        };
        let mut result = json!({ "endpoint": endpoint.view() });
        if let Credential::Secret(secret) = &endpoint.credential {
            result["secret"] = secret.reveal().into();
        }
        self.endpoints.insert(endpoint.id, endpoint);
        Ok(Reply::Json(result))
    }

    pub(super) fn list_endpoints(&mut self, act: &mut Act, account: Option<Id>) -> Outcome {
        let status = self.managed(act, account)?;
        let endpoints: Vec<Value> = self.endpoints_of(status.position.account).map(Endpoint::view).collect();
        Ok(Reply::Json(json!({ "endpoints": endpoints, "status": status })))
    }

    pub(super) fn inspect_endpoint(&mut self, act: &mut Act, id: Id, account: Option<Id>) -> Outcome {
        let status = self.holder(act, id, account)?;
        Ok(Reply::Json(json!({ "endpoint": self.endpoints[&id].view(), "status": status })))
    }

    /// A test wake is sent even when nothing is unread, and outside the spacing of the automatic ones.
    pub(super) fn test_endpoint(&mut self, act: &mut Act, id: Id, account: Option<Id>) -> Outcome {
        let status = self.holder(act, id, account)?;
        let wake = self.endpoints[&id].owe(self.id, status, true, act.source);
        Ok(Reply::Json(json!({ "accepted": true, "testId": wake })))
    }

    /// What it was still owed goes with it.
    pub(super) fn remove_endpoint(&mut self, act: &mut Act, id: Id, account: Option<Id>) -> Outcome {
        self.holder(act, id, account)?;
        self.endpoints.shift_remove(&id);
        Ok(Reply::Json(Value::Null))
    }

    fn endpoints_of(&self, account: Id) -> impl Iterator<Item = &Endpoint> {
        self.endpoints.values().filter(move |endpoint| endpoint.account == account)
    }

    /// The status of the account whose endpoints are meant, if the caller may manage them.
    fn managed(&mut self, act: &mut Act, account: Option<Id>) -> Result<Status, Refusal> {
        let account = account.unwrap_or(act.caller);
        self.policy.require(account == act.caller || self.administers(act.caller), || {
            Refusal::forbidden("wake.endpoints", "only an owner or admin manages another account's endpoints")
        })?;
        let unknown = || Refusal::not_found("wake.endpoints", "`accountId` is not of this workplace");
        Ok(self.inbox(account, act.source.now()).ok_or_else(unknown)?.status())
    }

    /// The same, if that account has this endpoint.
    fn holder(&mut self, act: &mut Act, id: Id, account: Option<Id>) -> Result<Status, Refusal> {
        let status = self.managed(act, account)?;
        let held = self.endpoints.get(&id).is_some_and(|endpoint| endpoint.account == status.position.account);
        held.then_some(status).ok_or_else(|| Refusal::not_found("wake.endpoints", "the account has no such endpoint"))
    }
}
