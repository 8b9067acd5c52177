//! One scenario's wake receivers, and the secrets and tokens of its endpoints.
//!
//! Those stay here. Everything else sees a stand-in of the same form, so no report, recording or snapshot holds one.

use std::sync::Arc;

use bytes::Bytes;
use http::header::AUTHORIZATION;
use parking_lot::Mutex;
use serde_json::Value;

use super::listener::{Listener, Manner, Received, Receiver};
use crate::contract::wake::{self, Credential, SECRET_PREFIX};
use crate::contract::{Id, Op, Request};
use crate::evidence::{Answer, Body, Delivery, Exchange, Happening, Proof, Redactor, STAND_IN};

/// A secret or token shorter than this can't be told from ordinary data.
const DISTINCTIVE_BYTES: usize = 16;

/// The receivers and credentials of one scenario.
#[derive(Debug, Default)]
pub(super) struct Wakes {
    receivers: Vec<Arc<Receiver>>,
    /// Each registered URL, with its endpoint's credential.
    credentials: Vec<(String, Credential)>,
    /// Each text that is hidden, with its stand-in.
    hidden: Vec<(String, String)>,
}

/// Whether a request for this target may carry or bring back a credential.
pub(super) fn concerns_endpoints(target: &str) -> bool {
    target.starts_with(Op::Endpoints.row().path)
}

impl Wakes {
    /// Keeps a new receiver, and makes a token for it that uses every kind of character a token may have.
    pub fn adopt(&mut self, receiver: Arc<Receiver>) -> Happening {
        let core = self.hide(&Id::random().to_string(), '0');
        let happening = Happening::Listening { url: receiver.url.clone(), token: format!("aw._~+/{core}==") };
        self.receivers.push(receiver);
        happening
    }

    /// What came to the receiver at this URL since the last look.
    pub fn deliveries(&self, url: &str, redactor: &Redactor) -> Happening {
        let Some(receiver) = self.receivers.iter().find(|receiver| receiver.url == url) else {
            return Happening::Broke("`url` is not that of a `receiver` step".into());
        };
        let delivery = |received: Received| {
            let shown = |name| header(&received, name).map(|value| redactor.text(value));
            Delivery {
                at: received.at,
                second: received.second,
                method: received.method.to_string(),
                body: Body(redactor.bytes(self.conceal(&received.body))),
                id: shown(wake::ID_HEADER),
                timestamp: shown(wake::TIMESTAMP_HEADER),
                proof: self.proof(url, &received),
                status: received.status,
            }
        };
        Happening::Delivered(receiver.take().into_iter().map(delivery).collect())
    }

    /// The request, with the real tokens in place of their stand-ins.
    pub fn reveal_request(&self, request: &Request) -> Request {
        Request { body: self.reveal(&request.body), ..request.clone() }
    }

    /// Learns the credential of a registration, then hides every known one in the exchange.
    pub fn keep_secret(&mut self, exchange: &mut Exchange) {
        if let Some(call) = exchange.call().filter(|call| call.op == Op::RegisterEndpoint) {
            let result = exchange.success().and_then(|body| serde_json::from_slice::<Value>(&body.0).ok());
            let secret = result.as_ref().and_then(|result| result["secret"].as_str());
            secret.into_iter().for_each(|secret| self.hide_secret(secret));
            // A faulty server may show a secret under another name, or inside the endpoint.
            let spelled_out = result.as_ref().map(Value::to_string).unwrap_or_default();
            let strays = spelled_out.split('"').filter(|text| text.starts_with(SECRET_PREFIX) && Some(*text) != secret);
            strays.for_each(|stray| self.hide_secret(stray));
            let credential = match call.text("token") {
                Some(token) => Some(Credential::Token(token.to_owned().into())),
                None => secret.map(|secret| Credential::Secret(secret.to_owned().into())),
            };
            let url = call.text("url").filter(|_| result.is_some()).map(str::to_owned);
            self.credentials.extend(url.zip(credential));
        }
        exchange.request.0 = self.conceal(&exchange.request.0);
        if let Answer::Response(response) = &mut exchange.answer {
            response.body.0 = self.conceal(&response.body.0);
        }
    }

    /// Hides a token that the runner did not make.
    pub fn hide_token(&mut self, request: &Request) {
        let body = serde_json::from_slice::<Value>(&request.body).unwrap_or_default();
        if let Some(token) = body["token"].as_str().filter(|token| !token.contains(STAND_IN)) {
            self.hide(token, '0');
        }
    }

    /// The bytes, with stand-ins. JSON may spell a secret with escapes, and is then written afresh.
    pub fn conceal(&self, bytes: &[u8]) -> Bytes {
        let respelled = || Some(serde_json::from_slice::<Value>(bytes).ok()?.to_string());
        let holds_one = |text: &String| self.hidden.iter().any(|(real, _)| text.contains(real));
        let text = String::from_utf8_lossy(bytes).into_owned();
        let escaped = !self.hidden.is_empty() && text.contains('\\');
        match escaped.then(respelled).flatten().filter(holds_one).or(Some(text).filter(holds_one)) {
            Some(text) => self.hidden.iter().fold(text, |text, (real, stand_in)| text.replace(real, stand_in)).into(),
            None => Bytes::copy_from_slice(bytes),
        }
    }

    /// The bytes, with what their stand-ins stand for.
    pub fn reveal(&self, bytes: &Bytes) -> Bytes {
        match std::str::from_utf8(bytes).ok().filter(|text| text.contains(STAND_IN)) {
            Some(text) => {
                self.hidden.iter().fold(text.to_owned(), |text, (real, stand_in)| text.replace(stand_in, real)).into()
            }
            None => bytes.clone(),
        }
    }

    /// A malformed secret's stand-in is malformed too.
    fn hide_secret(&mut self, secret: &str) {
        let filler = if wake::is_secret(secret) { '0' } else { '*' };
        self.hide(secret.trim_start_matches(SECRET_PREFIX).trim_end_matches('='), filler);
    }

    /// Hides `real` from now on, and gives its stand-in, which is as long if it can be.
    fn hide(&mut self, real: &str, filler: char) -> String {
        let mut stand_in = format!("{STAND_IN}{}x", self.hidden.len());
        stand_in.extend(std::iter::repeat_n(filler, real.len().saturating_sub(stand_in.len())));
        if real.len() >= DISTINCTIVE_BYTES {
            self.hidden.push((real.to_owned(), stand_in.clone()));
        }
        stand_in
    }

    /// Several endpoints may share a URL, and then any of their credentials will do.
    fn proof(&self, url: &str, received: &Received) -> Proof {
        let credentials = self.credentials.iter().filter(|(registered, _)| registered == url);
        let proofs = credentials.map(|(_, credential)| prove(credential, received));
        proofs.max_by_key(|proof| matches!(proof, Proof::Signed | Proof::Token)).unwrap_or(Proof::Unknown)
    }
}

fn header<'a>(received: &'a Received, name: &str) -> Option<&'a str> {
    received.headers.get(name)?.to_str().ok()
}

fn prove(credential: &Credential, received: &Received) -> Proof {
    match credential {
        Credential::Token(token) => {
            let given = header(received, AUTHORIZATION.as_str()).and_then(|value| value.split_once(' '));
            match given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
                Some((_, given)) if given.trim() == token.reveal() => Proof::Token,
                Some(_) => Proof::WrongToken,
                None => Proof::NoToken,
            }
        }
        Credential::Secret(secret) => {
            let headers = [wake::ID_HEADER, wake::TIMESTAMP_HEADER, wake::SIGNATURE_HEADER];
            let [Some(id), Some(timestamp), Some(signatures)] = headers.map(|name| header(received, name)) else {
                return Proof::Unsigned;
            };
            match wake::signature(secret, id, timestamp, &received.body) {
                Some(expected) if signatures.split(' ').any(|given| given == expected) => Proof::Signed,
                Some(_) => Proof::WrongSignature,
                None => Proof::Unknown,
            }
        }
    }
}

/// Receivers for a driver that has no secrets to keep, since its server is the mock of this process.
#[derive(Debug, Default)]
pub struct Receivers {
    listener: Listener,
    wakes: Mutex<Wakes>,
}

impl Receivers {
    /// Makes one that answers in this manner.
    pub async fn listen(&self, manner: Manner) -> Happening {
        self.listener.receiver(manner).await.map_or_else(Happening::Broke, |it| self.wakes.lock().adopt(it))
    }

    /// What came to the one at this URL since the last look.
    pub fn collect(&self, url: &str) -> Happening {
        self.wakes.lock().deliveries(url, &Redactor::default())
    }
}
