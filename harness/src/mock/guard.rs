//! Keeps web pages and other machines away from the control API.

use std::net::IpAddr;

use http::{
    header::{HOST, ORIGIN},
    uri::Authority,
};
use subtle::ConstantTimeEq;

use super::{host::Host, server::Arrival};
use crate::contract::Refusal;

/// Lets a request through if it passes the [`screen`], and has the token where there is one.
pub fn admit(host: &Host, arrival: &Arrival) -> Result<(), Refusal> {
    screen(host, arrival)?;
    let Some(token) = &host.control_token else { return Ok(()) };
    match arrival.bearer() {
        Some(given) if given.as_bytes().ct_eq(token.reveal().as_bytes()).into() => Ok(()),
        _ => Err(Refusal::other(401, "access_denied", "send the control token as `Authorization: Bearer TOKEN`")),
    }
}

/// Refuses what another site's page sent and, where there is no token, whatever does not name loopback.
pub fn screen(host: &Host, arrival: &Arrival) -> Result<(), Refusal> {
    let header = |name| arrival.head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let named = header(HOST).unwrap_or_default();
    if header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(named)) {
        return Err(Refusal::other(403, "forbidden", "the control API takes no request from a page of another origin"));
    }
    // A page whose own name was pointed at this machine is of the same origin, and only its `Host` shows it.
    if host.control_token.is_none() && !is_loopback(named) {
        let message = "without a control token, `Host` must be localhost or a loopback address";
        return Err(Refusal::other(403, "forbidden", message));
    }
    Ok(())
}

fn is_loopback(named: &str) -> bool {
    named.parse::<Authority>().is_ok_and(|authority| {
        let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
        authority.host().eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
    })
}
