//! What every result about wake endpoints must hold.

use std::collections::HashSet;

use serde_json::Value;
use url::Url;

use super::Seen;
use crate::contract::{Id, Op, Position, limits, wake};
use crate::evidence::STAND_IN;
use crate::judge::{field, quote, rows};

const REQUIREMENT: &str = "wake.endpoints";

/// Checks a successful call of any of the endpoint routes.
pub fn check(seen: &mut Seen<'_>) {
    let faults = [shows_credential(seen), whose(seen), particulars(seen)];
    faults.into_iter().flatten().for_each(|fault| seen.breaks(REQUIREMENT, fault));
}

/// The raw body is searched, since a credential would stand in an undocumented field.
fn shows_credential(seen: &Seen<'_>) -> Option<String> {
    let allowed = seen.call.op == Op::RegisterEndpoint && seen.result["endpoint"]["profile"]["kind"] == "standard";
    let shown = !allowed && seen.exchange.success()?.text().contains(STAND_IN);
    shown.then(|| format!("the result shows an endpoint's secret or token, which stands here as `{STAND_IN}…`"))
}

/// The endpoints and the status are those of the account that was asked about.
fn whose(seen: &Seen<'_>) -> Option<String> {
    let account: Id = seen.call.parsed("accountId").or(seen.caller)?;
    let mut endpoints = rows(seen.result, "endpoints").iter().chain(seen.result.get("endpoint"));
    if let Some(other) = endpoints.find_map(|endpoint| field::<Id>(endpoint, "accountId").filter(|id| *id != account)) {
        return Some(format!("an endpoint's accountId: expected \"{account}\", got \"{other}\""));
    }
    let position = field::<Position>(&seen.result["status"], "position").filter(|it| it.account != account)?;
    Some(format!("status.position: expected one of the account {account}, got \"{position}\""))
}

fn particulars(seen: &Seen<'_>) -> Option<String> {
    let (endpoint, listed) = (&seen.result["endpoint"], rows(seen.result, "endpoints"));
    match seen.call.op {
        Op::RegisterEndpoint => registered(seen, endpoint),
        Op::InspectEndpoint => differs(endpoint, "id", seen.call.parsed::<Id>("endpointId")),
        _ if listed.len() > limits::ENDPOINTS => {
            Some(format!("expected at most {} endpoints, got {}", limits::ENDPOINTS, listed.len()))
        }
        _ => {
            let mut ids = HashSet::new();
            let twice = listed.iter().filter_map(|endpoint| field::<Id>(endpoint, "id")).find(|id| !ids.insert(*id))?;
            Some(format!("the endpoint {twice} is listed twice"))
        }
    }
}

fn registered(seen: &Seen<'_>, endpoint: &Value) -> Option<String> {
    let kind = seen.call.input.get("profile")?["kind"].as_str()?;
    let secret = match (kind == "standard", seen.result["secret"].as_str()) {
        (true, None) => Some("secret is missing; a `standard` endpoint gets one".to_owned()),
        (true, Some(secret)) if !wake::is_secret(secret) => Some(format!(
            "secret: expected `{}` and 32 bytes in padded base64, which is 50 characters; got {} in another form",
            wake::SECRET_PREFIX,
            secret.len()
        )),
        (false, Some(_)) => Some("there is a secret, which only a `standard` endpoint gets".to_owned()),
        _ => None,
    };
    secret
        .or_else(|| differs(&endpoint["profile"], "kind", Some(kind.to_owned())))
        .or_else(|| differs(endpoint, "url", seen.call.parsed::<Url>("url")))
        .or_else(|| differs(endpoint, "createdBy", seen.caller))
}

/// A field that does not parse has already broken `wire.shape`.
fn differs<T: std::str::FromStr + PartialEq + std::fmt::Display>(
    endpoint: &Value,
    name: &str,
    expected: Option<T>,
) -> Option<String> {
    let expected = expected.filter(|expected| field::<T>(endpoint, name).is_some_and(|got| got != *expected))?;
    Some(format!("the endpoint's {name}: expected \"{expected}\", got {}", quote(&endpoint[name])))
}
