//! A workplace on a `wiremock` server.
//!
//! One `wiremock` mock either always answers or always hangs up, and a fault decides that for each request. So there are
//! two. The first one's matcher carries the request out, and matches if the connection is to drop; else it leaves the
//! answer for the second. `wiremock` holds one lock from matching to responding, so no other request comes between.

use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use super::worker::Worker;
use crate::contract::Op;
use crate::mock::{Answer, Delivery, Host};

/// Behind every mock of the user's, and, for the second one, behind the first of every other workplace too.
const PRIORITY: u8 = u8::MAX - 1;

pub async fn mount(host: Arc<Host>, worker: Arc<Worker>, server: &MockServer) {
    let pending: Arc<Mutex<Option<Answer>>> = Arc::default();
    let (left, waiting) = (pending.clone(), pending.clone());
    let hangs_up = {
        let (host, worker) = (host.clone(), worker.clone());
        move |request: &Request| {
            let Some(answer) = is_for(&host, request).then(|| carry_out(&host, &worker, request)) else { return false };
            let whole = !matches!(answer.delivery, Delivery::Dropped | Delivery::Truncated);
            *left.lock() = whole.then_some(answer);
            !whole
        }
    };
    let hang_up = |_: &Request| io::Error::from(io::ErrorKind::ConnectionAborted);
    Mock::given(hangs_up).respond_with_err(hang_up).with_priority(PRIORITY).mount(server).await;

    let respond = move |_: &Request| pending.lock().take().map_or_else(|| ResponseTemplate::new(500), template);
    let answered = move |_: &Request| waiting.lock().is_some();
    Mock::given(answered).respond_with(respond).with_priority(PRIORITY).mount(server).await;

    // Several workplaces may share the server, so a key is refused only when none of them knows it.
    let routed = |request: &Request| Op::route(request.method.as_str(), request.url.path()).is_some();
    let refuse = move |request: &Request| template(carry_out(&host, &worker, request));
    Mock::given(routed).respond_with(refuse).with_priority(PRIORITY + 1).mount(server).await;
}

/// Whether it is for a route of the API, with a key of this mock.
fn is_for(host: &Host, request: &Request) -> bool {
    let header = request.headers.get(http::header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let key = header.and_then(|header| header.split_whitespace().nth(1));
    Op::route(request.method.as_str(), request.url.path()).is_some() && key.and_then(|key| host.caller(key)).is_some()
}

fn carry_out(host: &Arc<Host>, worker: &Worker, request: &Request) -> Answer {
    let mut relayed = http::Request::new(request.body.clone().into());
    *relayed.method_mut() = request.method.clone();
    *relayed.uri_mut() = request.url[url::Position::BeforePath..].parse().unwrap_or_default();
    *relayed.headers_mut() = request.headers.clone();
    let host = host.clone();
    worker.wait(async move { host.relay(relayed).await })
}

fn template(answer: Answer) -> ResponseTemplate {
    ResponseTemplate::new(answer.status)
        .set_body_bytes(answer.body)
        .append_headers(&answer.headers)
        .set_delay(answer.hold)
}
