//! The runner's own address for one scenario. Each request waits there until the proxy's owner deals with it.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use http::HeaderMap;
use http::header::{AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, LOCATION, RETRY_AFTER};
use http_body_util::{BodyExt, Limited, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio::sync::{Mutex, OwnedMutexGuard, mpsc, oneshot};
use tokio::task::JoinSet;
use url::Url;

use super::wakes::concerns_endpoints;
use super::{Session, micros};
use crate::contract::{Id, Op, Request};
use crate::evidence::{Answer, Body, Caller, Exchange, Loss, MOVED};

/// Bytes of one request's body.
const REQUEST_BYTES: usize = 4 << 20;
/// Connections that are served at once. More wait their turn.
const CONNECTIONS: usize = 256;

/// Where the runner listens for a target, and the URL by which the target reaches it.
#[derive(Debug, Clone)]
pub struct Callback {
    bind: SocketAddr,
    url: Option<Url>,
    /// A fixed port has one listener at a time.
    turn: Arc<Mutex<()>>,
}

/// A listening address. It closes when it is dropped.
pub struct Proxy {
    url: String,
    handler_path: String,
    arrivals: Mutex<mpsc::UnboundedReceiver<Arrival>>,
    _server: JoinSet<()>,
}

/// A request that has not been answered. Dropping it drops its connection.
pub struct Arrival {
    /// The request. It is not redacted.
    pub request: Request,
    /// Its headers, which may hold a key.
    pub headers: HeaderMap,
    /// When it came, on the clock of exchanges.
    pub at: u64,
    /// The body of its answer as the evidence has it, and with its secret, if it was passed on and got one.
    secret: OnceLock<(Bytes, Bytes)>,
    reply: oneshot::Sender<Reply>,
}

/// A connection that ends with no whole response.
#[derive(Debug, thiserror::Error)]
#[error("the connection was cut")]
struct Cut;

type Reply = http::Response<StreamBody<BoxStream<'static, Result<Frame<Bytes>, Cut>>>>;

impl Callback {
    /// Listens at `bind`, by default a free port of loopback. With port 0 there, the URL gets the port that was free.
    pub fn new(bind: Option<SocketAddr>, url: Option<Url>) -> Self {
        Self { bind: bind.unwrap_or((Ipv4Addr::LOCALHOST, 0).into()), url, turn: Arc::default() }
    }

    fn url_of(&self, mut bound: SocketAddr) -> String {
        let Some(mut url) = self.url.clone() else {
            if bound.ip().is_unspecified() {
                bound.set_ip(Ipv4Addr::LOCALHOST.into());
            }
            return format!("http://{bound}");
        };
        if self.bind.port() == 0 {
            url.set_port(Some(bound.port())).ok();
        }
        url.as_str().trim_end_matches('/').to_owned()
    }
}

impl Default for Callback {
    fn default() -> Self {
        Self::new(None, None)
    }
}

impl Proxy {
    /// Starts to listen. On a fixed port, it first waits until the proxy before it has been dropped.
    pub async fn open(callback: &Callback) -> Result<Self, String> {
        let turn = if callback.bind.port() == 0 { None } else { Some(callback.turn.clone().lock_owned().await) };
        let failed = |error| format!("can't listen at {}: {error}", callback.bind);
        let listener = TcpListener::bind(callback.bind).await.map_err(failed)?;
        let url = callback.url_of(listener.local_addr().map_err(failed)?);
        let (sender, arrivals) = mpsc::unbounded_channel();
        let mut server = JoinSet::new();
        server.spawn(Door { listener, _turn: turn }.serve(sender));
        Ok(Self {
            url,
            handler_path: format!("/handler/{}", Id::random()),
            arrivals: Mutex::new(arrivals),
            _server: server,
        })
    }

    /// The base URL for a child.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Where a runtime posts the entries that it handles.
    pub fn handler_url(&self) -> String {
        format!("{}{}", self.url, self.handler_path)
    }

    /// Whether that request is for the handler.
    pub fn is_for_handler(&self, arrival: &Arrival) -> bool {
        arrival.request.target.starts_with(&self.handler_path)
    }

    /// The next request whose sender still waits. Cancelling this loses none.
    pub async fn next(&self) -> Arrival {
        let mut arrivals = self.arrivals.lock().await;
        while let Some(arrival) = arrivals.recv().await {
            if !arrival.reply.is_closed() {
                return arrival;
            }
        }
        std::future::pending().await
    }
}

impl Arrival {
    /// Whose key it carries.
    pub fn caller(&self, session: &Session) -> Caller {
        let header = self.headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
        let bearer = header.and_then(|value| value.split_once(' ')).filter(|it| it.0.eq_ignore_ascii_case("bearer"));
        session.caller(bearer.map(|(_, token)| token.trim()))
    }

    /// Lets it take effect at the server, while its sender goes on waiting. The exchange holds no key.
    pub async fn pass_on(&self, session: &Session) -> Exchange {
        session.hide_token(&self.request);
        let exchange = session.exchange(&self.caller(session), &self.request).await;
        if let Some(Body(body)) = exchange.success().filter(|_| concerns_endpoints(&exchange.target)) {
            self.secret.get_or_init(|| (body.clone(), session.reveal(body)));
        }
        without_keys(exchange, session)
    }

    /// The exchange that it makes if the server never gets it.
    pub fn withheld(&self, session: &Session) -> Exchange {
        let answer = Answer::Lost { loss: Loss::Dropped, message: "held back from the server".into() };
        without_keys(Exchange::new(&self.caller(session), &self.request, self.at..micros(), answer), session)
    }

    /// The operation at its route, if that is documented.
    pub fn op(&self) -> Option<Op> {
        Op::route(self.request.method.as_str(), self.request.target.split('?').next()?).map(|(op, _)| op)
    }

    /// Answers it. A lost answer is lost in the same way. A redirect leads back here, never to another host.
    pub fn answer(self, answer: &Answer) {
        let mut reply = http::Response::builder();
        if let Some(id) = self.headers.get("x-request-id") {
            reply = reply.header("x-request-id", id);
        }
        let body = match answer {
            Answer::Response(response) => {
                let revealed = self.secret.get().filter(|(concealed, _)| *concealed == response.body.0);
                let body = revealed.map_or(&response.body.0, |(_, body)| body).clone();
                let kind = if body.starts_with(b"<") { "text/html" } else { "application/json" };
                reply = reply.status(response.status).header(CONTENT_TYPE, kind).header(CONTENT_LENGTH, body.len());
                if let Some(seconds) = &response.retry_after {
                    reply = reply.header(RETRY_AFTER, seconds);
                }
                if (300..400).contains(&response.status) {
                    reply = reply.header(LOCATION, format!("{MOVED}{}", &self.request.target[1..]));
                }
                stream::iter([Ok(Frame::data(body))]).boxed()
            }
            Answer::Lost { loss: Loss::Truncated(status), .. } => {
                reply = reply.status(*status).header(CONTENT_TYPE, "application/json").header(CONTENT_LENGTH, 100);
                // The pause lets the head and the first bytes out before the cut.
                let cut = stream::once(tokio::task::yield_now()).map(|()| Err(Cut));
                stream::iter([Ok(Frame::data(Bytes::from_static(b"{\"")))]).chain(cut).boxed()
            }
            Answer::Lost { .. } => return,
        };
        // Its sender may have been killed meanwhile.
        reply.body(StreamBody::new(body)).ok().and_then(|reply| self.reply.send(reply).ok());
    }
}

fn without_keys(mut exchange: Exchange, session: &Session) -> Exchange {
    exchange.target = session.redact(&exchange.target);
    if let Ok(body) = std::str::from_utf8(&exchange.request.0) {
        exchange.request.0 = session.redact(body).into();
    }
    exchange
}

/// Its fields are dropped in order, so the port is free before the next proxy's turn.
struct Door {
    listener: TcpListener,
    _turn: Option<OwnedMutexGuard<()>>,
}

impl Door {
    async fn serve(self, arrivals: mpsc::UnboundedSender<Arrival>) {
        let mut connections = JoinSet::new();
        loop {
            tokio::select! {
                Some(_) = connections.join_next() => {}
                accepted = self.listener.accept(), if connections.len() < CONNECTIONS => {
                    let Ok((stream, _)) = accepted else { continue };
                    stream.set_nodelay(true).ok();
                    let arrivals = arrivals.clone();
                    let service = hyper::service::service_fn(move |request| hold(request, arrivals.clone()));
                    connections.spawn(hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), service));
                }
            }
        }
    }
}

async fn hold(request: http::Request<Incoming>, arrivals: mpsc::UnboundedSender<Arrival>) -> Result<Reply, Cut> {
    let (head, body) = request.into_parts();
    let body = Limited::new(body, REQUEST_BYTES).collect().await.map_err(|_| Cut)?.to_bytes();
    let target = head.uri.path_and_query().map(ToString::to_string).filter(|it| it.starts_with('/')).ok_or(Cut)?;
    let (reply, replied) = oneshot::channel();
    let request = Request { method: head.method, target, body };
    arrivals
        .send(Arrival { request, headers: head.headers, at: micros(), secret: OnceLock::new(), reply })
        .map_err(|_| Cut)?;
    replied.await.map_err(|_| Cut)
}
