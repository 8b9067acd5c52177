//! Connections: accepting them, reading whole requests within limits, and routing those.

use std::{io, sync::Arc, time::Duration};

use bytes::Bytes;
use http::{HeaderName, Request, Response, header::AUTHORIZATION, request::Parts};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::{
    body::{Body as _, Incoming},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{net::TcpListener, task::JoinSet, time};

use super::{
    answer::{Answer, Body},
    api, control,
    host::Host,
    openapi,
};
use crate::contract::Refusal;

/// Bytes in a request's body. The longest message, with every character escaped, takes under 400,000.
const BODY_BYTES: usize = 1 << 20;
/// How much of an oversized body is read and thrown away, so that its sender gets to read the refusal.
const DRAINED_BYTES: usize = 64 << 20;
/// Bytes in a request's line and headers.
const HEAD_BYTES: usize = 64 << 10;
/// How long a connection may take over its next request's head. It outlasts the pauses of a polling client.
const HEAD_TIME: Duration = Duration::from_secs(330);
/// How long a request's body may take.
const BODY_TIME: Duration = Duration::from_secs(30);
/// Open connections. Further ones wait to be accepted.
const CONNECTIONS: usize = 10_000;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// A request that has arrived whole.
pub struct Arrival {
    pub head: Parts,
    pub body: Bytes,
}

impl Arrival {
    /// Its bearer token.
    pub fn bearer(&self) -> Option<&str> {
        let (scheme, token) = self.head.headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim_start())
    }
}

/// Serves until it is dropped, which closes every connection.
pub async fn serve(listener: TcpListener, host: Arc<Host>) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_header_size(HEAD_BYTES).half_close(true);
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            Some(_) = connections.join_next() => {}
            accepted = listener.accept(), if connections.len() < CONNECTIONS => match accepted {
                Ok((stream, _)) => {
                    // This fails only on a connection that is already gone.
                    let _ = stream.set_nodelay(true);
                    let host = host.clone();
                    let service = service_fn(move |request| respond(host.clone(), request));
                    connections.spawn(http.serve_connection(TokioIo::new(stream), service));
                }
                // Most likely no file descriptor is free, until some connection closes.
                Err(_) => time::sleep(Duration::from_millis(20)).await,
            }
        }
    }
}

async fn respond(host: Arc<Host>, request: Request<Incoming>) -> io::Result<Response<Body>> {
    let (head, body) = request.into_parts();
    let request_id = head.headers.get(REQUEST_ID).cloned();
    let body = if body.is_end_stream() { Ok(Bytes::new()) } else { read(body).await };
    let mut answer = match body {
        Ok(body) => route(&host, &Arrival { head, body }).await,
        Err(refusal) => refusal.into(),
    };
    if let Some(id) = request_id {
        answer.headers.insert(REQUEST_ID, id);
    }
    answer.send().await
}

/// The answer to a request, whichever server it came through.
pub async fn route(host: &Host, arrival: &Arrival) -> Answer {
    if let Some(document) = openapi::answer(&arrival.head.method, arrival.head.uri.path()) {
        return document;
    }
    match arrival.head.uri.path().strip_prefix(control::PREFIX) {
        Some(path) => control::answer(host, arrival, path).await.unwrap_or_else(Answer::from),
        None => api::answer(host, arrival).await,
    }
}

async fn read(mut body: Incoming) -> Result<Bytes, Refusal> {
    let reading = async {
        match Limited::new(&mut body, BODY_BYTES).collect().await {
            Ok(whole) => Ok(whole.to_bytes()),
            Err(error) if error.is::<LengthLimitError>() => {
                let mut rest = Limited::new(&mut body, DRAINED_BYTES);
                while let Some(Ok(_)) = rest.frame().await {}
                Err(Refusal::other(413, "invalid_input", format!("a request's body is at most {BODY_BYTES} bytes")))
            }
            Err(error) => Err(Refusal::other(400, "invalid_input", format!("the body was cut short: {error}"))),
        }
    };
    let late = || Refusal::other(408, "request_timeout", format!("the body took over {BODY_TIME:?} to arrive"));
    time::timeout(BODY_TIME, reading).await.map_err(|_| late())?
}
