//! Accounts that already exist on a server, and may hold someone's real work.

mod file;
mod guard;
mod pseudonyms;
mod visit;

use std::time::Duration;

use parking_lot::Mutex;
use serde_json::Value;

pub use self::file::AccountsFile;
pub(super) use self::visit::Visit;
use super::Http;
use super::control::Account;
use crate::contract::{Call, Id, Key, Kind, Op, Role};
use crate::evidence::{Caller, Exchange, Redactor, counted};
use crate::scenario::Part;

/// Attempts at one of the driver's own requests.
const ATTEMPTS: u32 = 6;
/// The longest `Retry-After` that it waits out.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The accounts of the file, as the server knows them.
#[derive(Debug)]
pub(super) struct Pool {
    api: Http,
    workplace: Id,
    disposable: bool,
    pub redactor: Redactor,
    accounts: Mutex<Vec<Lent>>,
}

#[derive(Debug, Clone)]
struct Lent {
    id: Id,
    key: Key,
    kind: Kind,
    role: Role,
    nameless: bool,
}

impl Pool {
    /// Learns who each key belongs to, or says why the run can't use them.
    pub async fn learn(api: Http, file: &AccountsFile) -> Result<Self, String> {
        let mut redactor = Redactor::default();
        file.keys.iter().for_each(|(_, key)| redactor.hide(key, &[]));
        let (mut accounts, mut workplace) = (Vec::<Lent>::new(), None);
        for (name, key) in &file.keys {
            let status = insist(&api, key, &Call::new(Op::Whoami)).await;
            // An earlier run may have removed a disposable account.
            if file.disposable && status.response().is_some_and(|response| response.status == 401) {
                continue;
            }
            let (home, mut account) = identify(&status, key).ok_or_else(|| {
                let fault = match status.success() {
                    Some(_) => "its status lacks a well-formed accountId, workplaceId, kind or role".to_owned(),
                    None => redactor.text(&super::server::redact(status, &redactor).summary()),
                };
                format!("the server at {} does not say who the account `{name}` is: {fault}", api.base())
            })?;
            if *workplace.get_or_insert(home) != home {
                return Err(format!("the account `{name}` is in another workplace than those before it"));
            } else if accounts.iter().any(|known| known.id == account.id) {
                return Err(format!("the key of `{name}` is for an account that the file has already"));
            }
            let profile = Call::new(Op::Profile).with("accountId", account.id.to_string());
            account.nameless = result(&insist(&api, key, &profile).await).get("name").is_some_and(Value::is_null);
            accounts.push(account);
        }
        let workplace = workplace
            .filter(|_| accounts.iter().any(|account| account.role.administers()))
            .ok_or("none of the accounts is a working admin, so the run could not delete its own conversations")?;
        Ok(Self { api, workplace, disposable: file.disposable, redactor, accounts: Mutex::new(accounts) })
    }

    /// Gives each part an account of its kind and role, or says what the file lacks.
    fn cast(&self, parts: &[Part]) -> Result<Vec<Account>, String> {
        let mut free = self.accounts.lock().clone();
        let mut cast = Vec::new();
        let (nameless, named): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(|part| part.name.is_none());
        for part in nameless.into_iter().chain(named) {
            if part.crowd.is_none() && part.name.is_some() && part.name != Part::new(&part.handle, part.role).name {
                return Err(format!("it gives `{}` a name, which takes the control API", part.handle));
            }
            let fits = |it: &Lent| (it.kind, it.role) == (part.kind, part.role) && (it.nameless || part.name.is_some());
            let lent = free.remove(free.iter().position(fits).ok_or_else(|| shortage(part, parts))?);
            cast.push(Account { handle: part.handle.clone(), account_id: lent.id, key: lent.key });
        }
        Ok(cast)
    }

    fn admin(&self) -> Option<Key> {
        self.accounts.lock().iter().find(|account| account.role.administers()).map(|account| account.key.clone())
    }
}

fn shortage(part: &Part, parts: &[Part]) -> String {
    let alike = parts.iter().filter(|it| (it.kind, it.role) == (part.kind, part.role)).count();
    let noun = format!("{:?} {:?}", part.role, part.kind).to_lowercase();
    let wanted = if part.name.is_some() { counted(alike, &noun) } else { format!("{noun}s without a name") };
    format!("it needs {wanted}, and the accounts file has too few")
}

/// The workplace and the account that a caller's status names.
fn identify(status: &Exchange, key: &Key) -> Option<(Id, Lent)> {
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Status {
        account_id: Id,
        workplace_id: Id,
        kind: Kind,
        role: Role,
    }
    let Status { account_id, workplace_id, kind, role } = serde_json::from_value(result(status)).ok()?;
    Some((workplace_id, Lent { id: account_id, key: key.clone(), kind, role, nameless: false }))
}

/// The JSON of a success; else null.
fn result(exchange: &Exchange) -> Value {
    exchange.success().and_then(|body| serde_json::from_slice(&body.0).ok()).unwrap_or_default()
}

/// Sends one of the driver's own requests, and again while the server puts it off. It is never recorded.
async fn insist(api: &Http, key: &Key, call: &Call) -> Exchange {
    let mut attempt = 1;
    loop {
        let exchange = api.exchange(&Caller::Control, Some(key), &call.request()).await;
        let busy = exchange.response().filter(|response| response.status == 429 || response.status >= 500);
        let Some(response) = busy.filter(|_| attempt < ATTEMPTS) else { return exchange };
        let asked = response.retry_after.as_deref().and_then(crate::client::retry_after).unwrap_or_default();
        tokio::time::sleep(asked.clamp(Duration::from_millis(10 << attempt), LONGEST_WAIT)).await;
        attempt += 1;
    }
}
