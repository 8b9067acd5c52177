//! Keeps web pages and other machines away from the control API.

use std::net::IpAddr;

use http::{
    header::{HOST, ORIGIN},
    uri::Authority,
};
use subtle::ConstantTimeEq;

use super::{host::Host, server::Arrival};
use crate::contract::Refusal;

/// Lets a request through if no other site's page sent it, and it has the token or, where there is none, names loopback.
pub fn admit(host: &Host, arrival: &Arrival) -> Result<(), Refusal> {
    let header = |name| arrival.head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let named = header(HOST).unwrap_or_default();
    if header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(named)) {
        return Err(Refusal::other(403, "forbidden", "the control API takes no request from a page of another origin"));
    }
    match &host.control_token {
        Some(token)
            if arrival.bearer().is_some_and(|given| given.as_bytes().ct_eq(token.reveal().as_bytes()).into()) =>
        {
            Ok(())
        }
        Some(_) => Err(Refusal::other(401, "access_denied", "send the control token as `Authorization: Bearer TOKEN`")),
        None if is_loopback(named) => Ok(()),
        // A page whose own name was pointed at this machine is of the same origin, and only its `Host` shows it.
        None => Err(Refusal::other(
            403,
            "forbidden",
            "without a control token, `Host` must be localhost or a loopback address",
        )),
    }
}

fn is_loopback(named: &str) -> bool {
    named.parse::<Authority>().is_ok_and(|authority| {
        let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
        authority.host().eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
    })
}
