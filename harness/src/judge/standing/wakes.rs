//! What every wake must hold: its form, its credential, its sameness when it is sent again, and its spacing.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::Seen;
use crate::contract::{Id, Instant, Op, Position, limits, shapes};
use crate::evidence::{Delivery, Exchange, Finding, Proof, STAND_IN, abridge};
use crate::judge::{conform, field};

const DELIVERY: &str = "wake.delivery";
/// Seconds by which a signature's timestamp may be off. The Standard Webhooks libraries allow as much.
const TIMESTAMP_SLACK: i64 = 300;
/// Microseconds by which a server that counts whole seconds may cut the spacing short.
const SPACING_SLACK: u64 = SECOND;
const SECOND: u64 = 1_000_000;

/// All that one scenario has seen of wakes. Its times are on the clock of exchanges, plus the workplace's offset.
#[derive(Debug, Default)]
pub struct Wakes {
    receivers: HashMap<String, Receiver>,
    /// Each move of the workplace's clock: its request's span, and its size.
    moves: Vec<(u64, u64, u64)>,
    /// Each position that a status showed, and when it was asked for.
    positions: Vec<(Position, u64)>,
}

#[derive(Debug, Default)]
struct Receiver {
    /// The account of each endpoint at its URL, and when that was asked for.
    endpoints: Vec<(Id, u64)>,
    wakes: Vec<Known>,
    /// The position number of its last automatic wake, and the earliest that this can have been sent.
    last: Option<(u64, u64)>,
}

/// A distinct wake.
#[derive(Debug)]
struct Known {
    body: Value,
    header: Option<String>,
    taken: bool,
}

impl Wakes {
    /// Notes a registration or a status.
    pub(super) fn learn(&mut self, seen: &Seen<'_>) {
        let asked = self.earliest(seen.exchange.started);
        let status = if seen.call.op == Op::Status { seen.result } else { &seen.result["status"] };
        self.positions.extend(field(status, "position").map(|position| (position, asked)));
        if let (Op::RegisterEndpoint, Some(url)) = (seen.call.op, seen.call.text("url")) {
            let account = seen.call.parsed("accountId").or(seen.caller);
            self.receivers.entry(url.to_owned()).or_default().endpoints.extend(account.map(|id| (id, asked)));
        }
    }

    /// Notes that this exchange moved the workplace's clock on.
    pub fn clock_moved(&mut self, exchange: &Exchange, seconds: u64) {
        self.moves.push((exchange.started, exchange.ended, seconds * SECOND));
    }

    /// Judges one request to the receiver at `url`. Spacing is judged only if `spaced`.
    pub fn observe(&mut self, url: &str, delivery: &Delivery, workplaces: &[Id], spaced: bool) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut receiver = self.receivers.remove(url).unwrap_or_default();
        let body = form(delivery, &mut findings);
        let again = receiver.wakes.iter().any(|known| known.body["id"] == body["id"]);
        let faults = [
            credential(delivery),
            self.timestamp(delivery, &body),
            receiver.addressee(&body, workplaces),
            receiver.remember(delivery, &body),
        ];
        findings.extend(faults.into_iter().flatten().map(|fault| Finding::new(DELIVERY, fault)));
        if spaced && !again && body["test"] == false {
            findings.extend(self.spacing(&mut receiver, delivery, &body).map(|it| Finding::new("wake.spacing", it)));
        }
        self.receivers.insert(url.to_owned(), receiver);
        findings.into_iter().map(|finding| Finding { exchanges: vec![delivery.into()], ..finding }).collect()
    }

    /// The distinct wakes that have come to `url`, oldest first, as the result of a `wakes` step.
    pub fn at(&self, url: &str) -> Value {
        let wakes = self.receivers.get(url).map_or(&[][..], |receiver| &receiver.wakes);
        let those =
            |keep: fn(&Known) -> bool| wakes.iter().filter(|it| keep(it)).map(|it| &it.body).collect::<Vec<_>>();
        json!({
            "automatic": those(|known| known.body["test"] != true),
            "tests": those(|known| known.body["test"] == true),
            "taken": those(|known| known.taken),
        })
    }

    /// The account with an endpoint at `url`.
    pub fn owner(&self, url: &str) -> Option<Id> {
        self.receivers.get(url)?.endpoints.last().map(|(account, _)| *account)
    }

    /// Whether nothing at all has come to `url`.
    pub fn none_came(&self, url: &str) -> bool {
        self.receivers.get(url).is_none_or(|receiver| receiver.wakes.is_empty())
    }

    /// The least that the workplace's clock can have shown at that moment.
    fn earliest(&self, at: u64) -> u64 {
        at + self.moves.iter().filter(|(_, ended, _)| *ended <= at).map(|(.., size)| size).sum::<u64>()
    }

    /// The most.
    fn latest(&self, at: u64) -> u64 {
        at + self.moves.iter().filter(|(started, ..)| *started <= at).map(|(.., size)| size).sum::<u64>()
    }

    /// A server may sign with real time or with its workplace's.
    fn timestamp(&self, delivery: &Delivery, body: &Value) -> Option<String> {
        let given = delivery.timestamp.as_deref().filter(|_| delivery.proof == Proof::Signed)?;
        let moved = ((self.latest(delivery.at) - delivery.at) / SECOND) as i64;
        let created = field::<Instant>(body, "createdAt").map_or(delivery.second, |instant| instant.0.as_second());
        let fits = |second: i64| {
            let within = |from: i64, to: i64| (from - TIMESTAMP_SLACK..=to + TIMESTAMP_SLACK).contains(&second);
            within(delivery.second, delivery.second) || within(created, created + moved)
        };
        let expected = format!("the time of the attempt in seconds, about {}", delivery.second);
        (!given.parse().is_ok_and(fits))
            .then(|| format!("webhook-timestamp: expected {expected}, got {:?}", abridge(given, 60)))
    }

    /// A wake's arrival says little of when it was sent, so each is taken to have been sent as early as it can have
    /// been: after its endpoint was asked for, a whole spacing after the one before, and after its activity.
    fn spacing(&self, receiver: &mut Receiver, delivery: &Delivery, body: &Value) -> Option<String> {
        let (&[(_, registered)], Some(position)) = (&receiver.endpoints[..], field::<Position>(body, "position"))
        else {
            return None;
        };
        let behind = |seen: &Position| seen.account == position.account && seen.number < position.number;
        let caused = self.positions.iter().filter(|(seen, _)| behind(seen)).map(|(_, asked)| *asked).max();
        let before = receiver.last.filter(|(number, _)| *number <= position.number).map(|(_, sent)| sent);
        let allowed = before.map_or(registered, |sent| sent + limits::WAKE_SPACING_SECONDS as u64 * SECOND);
        receiver.last = Some((position.number, allowed.max(caused.unwrap_or_default())));
        let early = allowed.checked_sub(self.latest(delivery.at)).filter(|early| *early > SPACING_SLACK)?;
        Some(format!(
            "a new automatic wake came at least {} s too soon; they are {} s apart on the workplace's clock",
            early / SECOND,
            limits::WAKE_SPACING_SECONDS
        ))
    }
}

impl Receiver {
    fn addressee(&self, body: &Value, workplaces: &[Id]) -> Option<String> {
        let account: Id = field(body, "accountId")?;
        let owner = self.endpoints.first().filter(|_| self.endpoints.iter().all(|(owner, _)| *owner != account));
        if let Some((owner, _)) = owner {
            return Some(format!(
                "the wake's accountId: expected \"{owner}\", whose endpoint it is, got \"{account}\""
            ));
        } else if let Some(position) = field::<Position>(body, "position").filter(|it| it.account != account) {
            return Some(format!("the wake's position: expected one of the account {account}, got \"{position}\""));
        }
        let workplace = field::<Id>(body, "workplaceId").filter(|id| !workplaces.contains(id))?;
        Some(format!("the wake's workplaceId: \"{workplace}\" is not the account's workplace"))
    }

    /// Keeps a wake. Receivers tell repeats by the ID, so one ID has one body, and one header.
    fn remember(&mut self, delivery: &Delivery, body: &Value) -> Option<String> {
        let (header, taken) = (delivery.id.clone(), delivery.status < 300);
        let Some(known) = self.wakes.iter_mut().find(|known| known.body["id"] == body["id"]) else {
            let reused = header.is_some() && self.wakes.iter().any(|known| known.header == header);
            self.wakes.push(Known { body: body.clone(), header, taken });
            return reused
                .then(|| "webhook-id: a new wake has that of an earlier one, so it passes for a repeat".into());
        };
        known.taken |= taken;
        if known.body != *body {
            Some(format!("a wake came again under its ID with another body; the first was {}", known.body))
        } else {
            (known.header != header).then(|| "webhook-id: a wake came again with another one".into())
        }
    }
}

/// The body, less its undocumented fields.
fn form(delivery: &Delivery, findings: &mut Vec<Finding>) -> Value {
    let text = delivery.body.text();
    let mut body = serde_json::from_str(&text).unwrap_or_else(|_| Value::from(abridge(&text, 60)));
    let faults = conform(&shapes::WAKE, &mut body);
    let method = (delivery.method != "POST").then(|| format!("expected a POST, got {}", delivery.method));
    let shown = text.contains(STAND_IN).then(|| "its body shows an endpoint's secret or token".to_owned());
    let broken = [method, faults.malformed, shown].into_iter().flatten();
    findings.extend(broken.map(|fault| Finding::new(DELIVERY, format!("a wake is malformed: {fault}"))));
    findings.extend(faults.extra.map(|fault| Finding::new("wire.no-extra-fields", format!("in a wake, {fault}"))));
    body
}

fn credential(delivery: &Delivery) -> Option<String> {
    let fault = match delivery.proof {
        Proof::Signed | Proof::Token | Proof::Unknown => return None,
        Proof::Unsigned => "a wake lacks one of the headers webhook-id, webhook-timestamp and webhook-signature",
        Proof::WrongSignature => {
            "webhook-signature: expected `v1,` and the base64 HMAC-SHA256 of ID.TIMESTAMP.BODY, keyed with the bytes \
             that the secret's base64 decodes to"
        }
        Proof::NoToken => "a wake lacks `Authorization: Bearer TOKEN`",
        Proof::WrongToken => "a wake's bearer token is not the one that was registered",
    };
    Some(fault.to_owned())
}
