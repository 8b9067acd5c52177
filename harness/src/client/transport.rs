//! The HTTP settings that everything here which sends a request shares.

use std::time::{Duration, SystemTime};

use url::{Host, Url};

/// A client for `url`'s server that sends exactly the requests that it is given: it follows no redirect, retries
/// nothing, and reaches loopback without a proxy. It sets no time limit.
pub fn http_client(url: &Url) -> reqwest::Result<reqwest::Client> {
    let builder = crate::contract::sender(url.scheme() != "http");
    if is_loopback(url) { builder.no_proxy() } else { builder }.build()
}

/// Whether `url` names this machine.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// The wait that a `Retry-After` header asks for, in seconds or as an HTTP date.
pub fn retry_after(header: &str) -> Option<Duration> {
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    let header = header.trim();
    header.parse().map(Duration::from_secs).ok().or_else(|| httpdate::parse_http_date(header).ok().map(until))
}
