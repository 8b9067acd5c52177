//! The only requests that the mock sends: wakes, to loopback or to a host that its user named.

use std::error::Error;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::OnceLock;
use std::time::Duration;

use http::header::CONTENT_TYPE;
use jiff::Timestamp;
use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use url::{Host, Url};

use crate::contract::wake::{self, Credential};
use crate::workplace::Attempt;

/// How long a receiver may take to answer.
const ANSWER_TIME: Duration = Duration::from_secs(10);

/// An attempt, as it is about to be sent. A defect or variant may change any of it.
pub struct Dispatch {
    pub attempt: Attempt,
    pub body: Value,
    /// The value of the ID header.
    pub id: String,
    /// The value of the timestamp header. It is real time, which is what a receiver holds it against.
    pub timestamp: i64,
    /// Changes the request once it is signed.
    pub finish: fn(&mut reqwest::Request),
    /// Writes the body out.
    pub write: fn(&Value) -> String,
    /// How long it waits before it is sent.
    pub hold: Duration,
    /// How often it is sent. With 0, it only seems to be.
    pub copies: usize,
}

impl Dispatch {
    /// As the reference sends it.
    pub fn of(attempt: &Attempt) -> Self {
        Self {
            attempt: attempt.clone(),
            body: json!(attempt.wake),
            id: attempt.wake.id.to_string(),
            timestamp: Timestamp::now().as_second(),
            finish: |_| {},
            write: Value::to_string,
            hold: Duration::ZERO,
            copies: 1,
        }
    }

    fn request(&self, client: &Client, url: &Url) -> RequestBuilder {
        let (body, timestamp) = ((self.write)(&self.body), self.timestamp.to_string());
        let request = client.post(url.clone()).header(CONTENT_TYPE, "application/json");
        let request = match &self.attempt.credential {
            Credential::Token(token) => request.bearer_auth(token.reveal()),
            Credential::Secret(secret) => {
                let signature = wake::signature(secret, &self.id, &timestamp, body.as_bytes()).unwrap_or_default();
                let request = request.header(wake::ID_HEADER, &self.id).header(wake::TIMESTAMP_HEADER, timestamp);
                request.header(wake::SIGNATURE_HEADER, signature)
            }
        };
        request.body(body)
    }
}

/// Sends wakes. It follows no redirect and uses no proxy, since either could lead to a host that nobody named.
pub struct Outbound {
    named: Vec<Host>,
    /// For HTTP and for HTTPS, since loading the system's certificates takes longer than a whole scenario.
    clients: [OnceLock<Option<Client>>; 2],
}

impl Outbound {
    /// It delivers to these hosts as well as to loopback.
    pub fn new(named: Vec<Host>) -> Self {
        Self { named, clients: Default::default() }
    }

    /// Makes one attempt. Its error is the endpoint's `lastError`.
    pub async fn send(&self, dispatch: Dispatch) -> Result<(), &'static str> {
        let url = Url::parse(&dispatch.attempt.url).ok().filter(|url| self.allows(url)).ok_or("invalid_target")?;
        let secure = url.scheme() == "https";
        let client = self.clients[usize::from(secure)].get_or_init(|| client(secure)).as_ref().ok_or("tls")?;
        if !dispatch.hold.is_zero() {
            tokio::time::sleep(dispatch.hold).await;
        }
        for _ in 0..dispatch.copies {
            let mut request = dispatch.request(client, &url).build().map_err(|_| "invalid_target")?;
            (dispatch.finish)(&mut request);
            match client.execute(request).await.map_err(|error| category(&error))?.status().as_u16() {
                200..300 => {}
                429 => return Err("rate_limited"),
                500.. => return Err("receiver_error"),
                _ => return Err("rejected"),
            }
        }
        Ok(())
    }

    fn allows(&self, url: &Url) -> bool {
        match url.host() {
            Some(Host::Domain("localhost")) => true,
            Some(Host::Ipv4(address)) if address.is_loopback() => true,
            Some(Host::Ipv6(address)) if address.is_loopback() => true,
            host => host.is_some_and(|host| self.named.contains(&host.to_owned())),
        }
    }
}

fn client(secure: bool) -> Option<Client> {
    let loopback: [SocketAddr; 2] = [(Ipv4Addr::LOCALHOST, 0).into(), (Ipv6Addr::LOCALHOST, 0).into()];
    let builder = crate::contract::sender(secure)
        .no_proxy()
        .resolve_to_addrs("localhost", &loopback)
        // A receiver may close an idle connection at any time, and wakes are far apart.
        .pool_max_idle_per_host(0)
        .timeout(ANSWER_TIME);
    builder.build().ok()
}

fn category(error: &reqwest::Error) -> &'static str {
    // An `io::Error` does not give what it wraps as its source.
    fn cause<'a>(error: &&'a (dyn Error + 'static)) -> Option<&'a (dyn Error + 'static)> {
        let wrapped = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
        wrapped.map(|inner| inner as _).or_else(|| (*error).source())
    }
    if error.is_timeout() {
        "timeout"
    } else if std::iter::successors(error.source(), cause).any(|cause| cause.is::<rustls::Error>()) {
        "tls"
    } else {
        "connection"
    }
}
