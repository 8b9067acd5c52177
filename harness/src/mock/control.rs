//! The control API: what the runner asks of every vendor, and what only the mock has.

use std::{str::FromStr, sync::Arc};

use foldhash::HashSet;
use jiff::SignedDuration;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    answer::Answer,
    faults::{Fault, Faults},
    guard,
    host::Host,
    hosted::{Enrolment, Hosted, Member},
    inspector,
    paging::Paging,
    server::Arrival,
};
use crate::{
    contract::{Capability, Kind, Refusal, Role, Sequence, Shape, Subject, limits},
    workplace::Notice,
};

/// What its routes start with.
pub const PREFIX: &str = "/_conformance/";
/// Accounts in one workplace.
pub const ACCOUNTS: usize = 10_000;
/// About what a notification takes, beside its subject.
const NOTIFICATION_BYTES: usize = 500;
/// Copies of a wake that one request has sent again.
pub const WAKE_COPIES: usize = 8;
/// How far a workplace's clock can be moved on, in all.
pub const CLOCK_YEARS: i64 = 1_000;

/// Answers a request for `path`, which is what follows the prefix.
pub async fn answer(host: &Host, arrival: &Arrival, path: &str) -> Result<Answer, Refusal> {
    // The page holds no data, and a browser can't send the token for it.
    if let Some(file) = inspector::file(&arrival.head.method, path) {
        return guard::screen(host, arrival).map(|()| file);
    }
    guard::admit(host, arrival)?;
    obey(host, arrival, path).await
}

/// Answers a request that has been admitted.
pub async fn obey(host: &Host, arrival: &Arrival, path: &str) -> Result<Answer, Refusal> {
    let segments: Vec<&str> = path.split('/').collect();
    let result = match (arrival.head.method.as_str(), &segments[..]) {
        ("GET", ["capabilities"]) => json!({ "capabilities": host.capabilities }),
        ("GET", ["workplaces"]) => inspector::workplaces(host),
        ("POST", ["workplaces"]) => make(host, body(arrival)?).await?,
        (_, ["workplaces", id, rest @ ..]) => {
            let hosted = id.parse().ok().and_then(|id| host.workplace(id));
            within(host, &*hosted.ok_or_else(|| missing("there is no such workplace"))?, arrival, rest)?
        }
        _ => return Err(no_route(arrival)),
    };
    Ok(result.into())
}

/// The routes of one workplace.
fn within(host: &Host, hosted: &Hosted, arrival: &Arrival, segments: &[&str]) -> Result<Value, Refusal> {
    match (arrival.head.method.as_str(), segments) {
        ("GET", []) => return Ok(inspector::workplace(host, hosted)),
        ("GET", ["conversations", id]) => return inspector::timeline(hosted, id, number(arrival, "before")?),
        ("POST", ["conversations", id, "messages"]) => return inspector::post(host, hosted, id, body(arrival)?),
        ("DELETE", []) => host.close(hosted),
        ("POST", ["clock"]) => return advance(host, hosted, body(arrival)?),
        ("POST", ["conversations", id, "sequence"]) => skip_sequences(host, hosted, id, body(arrival)?)?,
        ("POST", ["faults"]) => body::<Fault>(arrival)?.arm(hosted)?,
        ("DELETE", ["faults"]) => {
            *hosted.faults.lock() = Faults::default();
            hosted.world.lock().paging = Paging::default();
        }
        ("GET", ["journal"]) => {
            let after = number(arrival, "after")?.unwrap_or(0);
            return Ok(hosted.journal.lock().show(&hosted.members, after));
        }
        ("POST", ["accounts", name, "position"]) => skip_positions(hosted, hosted.member(name)?, body(arrival)?)?,
        ("POST", ["accounts", name, "notifications"]) => {
            return notify(host, hosted, hosted.member(name)?, body(arrival)?);
        }
        ("POST", ["reset"]) => {
            if !arrival.body.is_empty() {
                body::<Nothing>(arrival)?;
            }
            hosted.reset(&host.store);
        }
        ("POST", ["accounts", name, "wakes"]) => repeat_wakes(host, hosted, hosted.member(name)?, body(arrival)?)?,
        _ => return Err(no_route(arrival)),
    }
    Ok(json!({}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Nothing {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewWorkplace {
    accounts: Option<Vec<NewAccount>>,
    fixture: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewAccount {
    handle: String,
    /// Null leaves it nameless; without the field, it is named after its handle.
    #[serde(default, deserialize_with = "given")]
    name: Option<Option<String>>,
    kind: Option<Kind>,
    #[serde(default)]
    role: Role,
}

fn given<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(field).map(Some)
}

async fn make(host: &Host, new: NewWorkplace) -> Result<Value, Refusal> {
    match (new.accounts, new.fixture, &host.fixtures) {
        (Some(accounts), None, _) => Ok(describe(&*open(host, accounts)?)),
        (None, Some(name), Some(fixtures)) => fixtures.build(host, &name).await,
        (None, Some(_), None) => Err(missing("this mock has no fixtures")),
        _ => Err(invalid("give either `accounts` or `fixture`".into())),
    }
}

fn open(host: &Host, accounts: Vec<NewAccount>) -> Result<Arc<Hosted>, Refusal> {
    if !(1..=ACCOUNTS).contains(&accounts.len()) {
        return Err(invalid(format!("a workplace has 1 to {ACCOUNTS} accounts")));
    }
    let mut handles = HashSet::default();
    let enrol = |NewAccount { handle, name, kind, role }| {
        let name = name.unwrap_or_else(|| Some(handle.clone()));
        let kind = kind.unwrap_or(if role == Role::Owner { Kind::Human } else { Kind::Agent });
        let fits = |text: &String| (1..=limits::NAME_CHARS).contains(&text.chars().count());
        if !fits(&handle) || !name.iter().all(fits) {
            return Err(invalid(format!("a handle or a name has 1 to {} characters", limits::NAME_CHARS)));
        }
        if !handles.insert(handle.clone()) {
            return Err(invalid(format!("two accounts have the handle `{handle}`")));
        }
        let needs = [(kind == Kind::Human, Capability::Humans), (name.is_none(), Capability::NullNames)];
        needs.into_iter().filter(|(needed, _)| *needed).try_for_each(|(_, capability)| host.require(capability))?;
        Ok(Enrolment { handle, name, kind, role })
    };
    host.open(&accounts.into_iter().map(enrol).collect::<Result<Vec<_>, _>>()?)
}

/// A workplace's ID and accounts, with their keys.
fn describe(hosted: &Hosted) -> Value {
    let account = |Member { handle, id, key, kind, role }: &Member| json!({ "handle": handle, "accountId": id, "key": key.reveal(), "kind": kind, "role": role });
    json!({ "workplaceId": hosted.id, "accounts": hosted.members.iter().map(account).collect::<Vec<_>>() })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Advance {
    advance_seconds: f64,
}

fn advance(host: &Host, hosted: &Hosted, Advance { advance_seconds }: Advance) -> Result<Value, Refusal> {
    host.require(Capability::Clock)?;
    let room = SignedDuration::from_hours(CLOCK_YEARS * 365 * 24) - hosted.world.lock().chance.offset;
    let step =
        SignedDuration::try_from_secs_f64(advance_seconds).ok().filter(|step| !step.is_negative() && *step <= room);
    let step =
        step.ok_or_else(|| invalid(format!("a clock only moves forward, by at most {CLOCK_YEARS} years in all")))?;
    let move_on = |hosted: &Hosted| hosted.with_world(&host.store, |world| world.chance.advance(step));
    match host.require(Capability::GlobalClock) {
        Ok(()) => host.workplaces().iter().for_each(|each| move_on(each)),
        Err(_) => move_on(hosted),
    }
    Ok(json!({ "now": hosted.with_world(&host.store, |world| world.chance.now) }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Next {
    next: Sequence,
}

fn skip_sequences(host: &Host, hosted: &Hosted, id: &str, Next { next }: Next) -> Result<(), Refusal> {
    host.require(Capability::Sequences)?;
    let workplace = &mut hosted.world.lock().workplace;
    let conversation = id.parse().ok().and_then(|id| workplace.conversations.get_mut(&id));
    let conversation = conversation.ok_or_else(|| missing("there is no such conversation in this workplace"))?;
    if next <= conversation.latest_sequence {
        return Err(invalid(format!("`next` must be past the latest sequence, {}", conversation.latest_sequence)));
    }
    conversation.skip_to = next;
    Ok(())
}

fn skip_positions(hosted: &Hosted, member: &Member, Next { next }: Next) -> Result<(), Refusal> {
    let workplace = &mut hosted.world.lock().workplace;
    let inbox = &mut workplace.accounts.get_mut(&member.id).ok_or_else(|| missing("there is no such workplace"))?.inbox;
    if next.get() <= inbox.position.number {
        return Err(invalid(format!("`next` must be past the account's position, {}", inbox.position.number)));
    }
    inbox.skip_to = next.get();
    Ok(())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewNotification {
    subject: Value,
    reason: String,
}

fn notify(host: &Host, hosted: &Hosted, member: &Member, new: NewNotification) -> Result<Value, Refusal> {
    let NewNotification { subject, reason } = new;
    if !Shape::Slug.admits(&subject["kind"]) || !Shape::Slug.admits(&reason.as_str().into()) {
        return Err(invalid(format!("`subject.kind` and `reason` are each {}", Shape::Slug.describe())));
    }
    host.store.require_room()?;
    let bytes = NOTIFICATION_BYTES + subject.to_string().len();
    let subject = if subject["kind"] == "conversation" {
        let id = Deserialize::deserialize(&subject["id"]).map_err(|error| invalid(format!("`subject.id`: {error}")))?;
        Subject::Conversation { id }
    } else {
        Subject::Other(Arc::new(subject))
    };
    hosted.with_world(&host.store, |world| {
        world.other_bytes += bytes;
        world.workplace.deliver(Notice { account: member.id, subject, reason: reason.into() }, &mut world.chance);
        Ok(json!(world.workplace.account(member.id)?.inbox.before(u64::MAX, false).next()))
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Repeat {
    copies: Option<usize>,
}

fn repeat_wakes(host: &Host, hosted: &Hosted, member: &Member, Repeat { copies }: Repeat) -> Result<(), Refusal> {
    let copies = Some(copies.unwrap_or(1)).filter(|copies| (1..=WAKE_COPIES).contains(copies));
    let copies = copies.ok_or_else(|| invalid(format!("`copies` is from 1 to {WAKE_COPIES}")))?;
    hosted.with_world(&host.store, |world| {
        for endpoint in world.workplace.endpoints.values_mut().filter(|it| it.account == member.id) {
            (0..copies).for_each(|_| endpoint.owe_again(world.chance.now));
        }
    });
    Ok(())
}

fn body<T: DeserializeOwned>(arrival: &Arrival) -> Result<T, Refusal> {
    serde_json::from_slice(&arrival.body).map_err(|error| invalid(format!("the body is not as expected: {error}")))
}

/// The query parameter of that name, if it is given.
fn number<T: FromStr>(arrival: &Arrival, name: &str) -> Result<Option<T>, Refusal> {
    let mut query = form_urlencoded::parse(arrival.head.uri.query().unwrap_or_default().as_bytes());
    let given = query.find(|(key, _)| key == name);
    given.map(|(_, value)| value.parse().map_err(|_| invalid(format!("`{name}` is a whole number")))).transpose()
}

fn invalid(message: String) -> Refusal {
    Refusal::other(400, "invalid_input", message)
}

fn missing(message: &'static str) -> Refusal {
    Refusal::other(404, "not_found", message)
}

fn no_route(Arrival { head, .. }: &Arrival) -> Refusal {
    Refusal::other(404, "not_found", format!("the control API has no route {} {}", head.method, head.uri.path()))
}
