//! Reads captured traffic from a HAR file. It keeps the calls of the API, and no header.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use bytes::Bytes;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use url::Url;

use super::{Answer, Body, Caller, Exchange, Loss, Response, unquoted};
use crate::contract::{Key, Op};

/// Bytes in a capture.
const FILE_BYTES: u64 = 1 << 30;
/// Bytes of one body that was captured still compressed.
const BODY_BYTES: u64 = 16 << 20;

/// The calls in a HAR file.
#[derive(Debug, Default)]
pub struct Capture {
    /// In the order of the file.
    pub calls: Vec<Captured>,
    /// How many entries the file has, of any kind.
    pub entries: usize,
    /// The keys and cookies that those calls carried, which nothing may show.
    pub secrets: BTreeSet<String>,
}

/// One entry whose route is in the table of operations.
#[derive(Debug)]
pub struct Captured {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its origin, and its path up to the route.
    pub server: String,
    /// Its bearer token, unless the capture has none or masks it.
    pub key: Option<Key>,
    /// It is not redacted, and names no caller. An answer that says nothing about the server counts as lost.
    pub exchange: Exchange,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `log`")]
struct File<'a> {
    #[serde(borrow)]
    log: Log<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `entries`")]
struct Log<'a> {
    #[serde(borrow)]
    entries: Vec<&'a RawValue>,
}

/// Just enough of an entry to tell whether it is unrelated, so that nothing else in such an entry can matter.
#[derive(Deserialize)]
struct Glance {
    request: Line,
}

#[derive(Deserialize)]
struct Line {
    method: String,
    url: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    started_date_time: jiff::Timestamp,
    time: Option<f64>,
    request: Message,
    response: Option<Message>,
    #[serde(rename = "_fromCache")]
    from_cache: Option<serde_json::Value>,
}

/// A request or a response.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    status: Option<i64>,
    headers: Option<Vec<Pair>>,
    cookies: Option<Vec<Pair>>,
    #[serde(alias = "postData")]
    content: Option<Content>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pair {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    text: Option<String>,
    encoding: Option<String>,
    size: Option<f64>,
}

impl Capture {
    /// Reads a file. An error names the place, and quotes nothing, since that could be a key.
    pub fn read(path: &Path) -> Result<Self, String> {
        let file = path.display();
        let bytes = read_whole(path).map_err(|cause| format!("can't read {file}: {cause}"))?;
        let text = match &*bytes {
            [b'P', b'K', ..] => {
                return Err(format!("{file} is a ZIP archive; save the capture as plain HAR, with its content"));
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return Err(format!("{file} is in UTF-16; save it as UTF-8")),
            bytes => String::from_utf8_lossy(bytes),
        };
        let fault = |error: serde_json::Error| unquoted(&error.to_string());
        let parsed: File<'_> = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("{file} is not a HAR file: {}", fault(error)))?;
        let mut capture = Self { entries: parsed.log.entries.len(), ..Self::default() };
        for (number, entry) in (1..).zip(parsed.log.entries) {
            let Some(route) = serde_json::from_str(entry.get()).ok().and_then(Glance::route) else { continue };
            let added = serde_json::from_str(entry.get()).map_err(fault).and_then(|it| capture.add(number, route, it));
            added.map_err(|cause| format!("{file}: entry {number}: {cause}"))?;
        }
        Ok(capture)
    }

    fn add(&mut self, number: usize, Route { server, method, target }: Route, entry: Entry) -> Result<(), String> {
        let Entry { started_date_time, time, request, response, from_cache } = entry;
        let response = response.unwrap_or_default();
        self.secrets.extend(request.secrets().chain(response.secrets()).map(str::to_owned));
        let answer = match response.status.and_then(|status| u16::try_from(status).ok()) {
            _ if from_cache.is_some_and(|cache| cache != false && cache != "") => None,
            // The browser followed a redirect, or had the body already.
            Some(status @ (200..300 | 400..600)) => response.whole_body()?.map(|body| (status, body)),
            _ => None,
        };
        let started = started_date_time.as_microsecond().max(0).unsigned_abs();
        let exchange = Exchange {
            caller: Caller::NoKey,
            method,
            target,
            request: Body(request.body()?),
            started,
            ended: started.saturating_add((time.unwrap_or_default() * 1e3) as u64),
            answer: match answer {
                Some((status, body)) => Answer::Response(Response { status, retry_after: None, body: Body(body) }),
                None => Answer::Lost { loss: Loss::Dropped, message: "not captured".into() },
            },
        };
        self.calls.push(Captured { number, server, key: request.key(), exchange });
        Ok(())
    }
}

fn read_whole(path: &Path) -> std::io::Result<Vec<u8>> {
    let too_large = || std::io::Error::other(format!("it is larger than {} GiB", FILE_BYTES >> 30));
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    if file.metadata()?.len() > FILE_BYTES || file.take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

struct Route {
    server: String,
    method: String,
    target: String,
}

impl Glance {
    fn route(self) -> Option<Route> {
        let (url, method) = (Url::parse(&self.request.url).ok()?, self.request.method.to_uppercase());
        let mut starts = url.path().match_indices("/v1/").map(|(at, _)| url.path().split_at(at));
        let (prefix, path) = starts.find(|(_, path)| Op::route(&method, path).is_some())?;
        let target = url.query().map_or_else(|| path.to_owned(), |query| format!("{path}?{query}"));
        Some(Route { server: url.origin().ascii_serialization() + prefix, method, target })
    }
}

impl Message {
    fn headers(&self, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
        let headers = self.headers.iter().flatten();
        headers.filter(move |header| wanted(&header.name.to_lowercase())).map(|header| header.value.trim())
    }

    /// A capture that was cleaned up has the same mask in the place of every key.
    fn key(&self) -> Option<Key> {
        let (scheme, token) = self.headers(|name| name == "authorization").next()?.split_once(' ')?;
        let lower = token.to_lowercase();
        let masked =
            ["*", "…", "...", "<", "[", "redacted", "hidden", "removed", "xxxx"].iter().any(|it| lower.contains(it));
        (scheme.eq_ignore_ascii_case("bearer") && !masked).then(|| token.trim().to_owned().into())
    }

    fn secrets(&self) -> impl Iterator<Item = &str> {
        let is_credential =
            |name: &str| ["authorization", "key", "token", "secret"].iter().any(|it| name.ends_with(it));
        let credentials = self.headers(is_credential).filter_map(|value| value.rsplit(' ').next());
        let sent = self.headers(|name| name == "cookie").flat_map(|cookies| cookies.split(';'));
        let set = self.headers(|name| name == "set-cookie").flat_map(str::lines).filter_map(|it| it.split(';').next());
        let cookies = sent.chain(set).map(|cookie| cookie.split_once('=').map_or(cookie, |(_, value)| value));
        let listed = self.cookies.iter().flatten().map(|cookie| cookie.value.as_str());
        credentials.chain(cookies).chain(listed).map(|secret| secret.trim().trim_matches('"'))
    }

    fn body(&self) -> Result<Bytes, String> {
        let Some(Content { text: Some(text), encoding, .. }) = &self.content else { return Ok(Bytes::new()) };
        if !encoding.as_ref().is_some_and(|encoding| encoding.eq_ignore_ascii_case("base64")) {
            return Ok(text.clone().into());
        }
        let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
        let bytes = BASE64_STANDARD_NO_PAD.decode(digits).map_err(|_| "a body is marked as base64, but is not")?;
        // Some proxies store a body as it travelled.
        let mut inflated = Vec::new();
        let gzip = flate2::read::GzDecoder::new(&*bytes).take(BODY_BYTES).read_to_end(&mut inflated).is_ok();
        Ok(if gzip { inflated } else { bytes }.into())
    }

    /// Tools leave bodies out, cut long ones, and keep encodings that can't be undone here. None is the server's fault.
    fn whole_body(&self) -> Result<Option<Bytes>, String> {
        let body = self.body()?;
        let size = self.content.as_ref().and_then(|content| content.size);
        let spoiled = serde_json::from_slice::<IgnoredAny>(&body).is_err_and(|error| {
            let cut = size.map_or(error.is_eof(), |size| size > body.len() as f64 || (size < 0.0 && error.is_eof()));
            let packed = std::str::from_utf8(&body).is_err() && self.headers(|it| it == "content-encoding").count() > 0;
            body.is_empty() || cut || packed
        });
        Ok((!spoiled || self.status == Some(204)).then_some(body))
    }
}
