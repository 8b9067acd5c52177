//! The one address at which a run takes wakes. It answers each at once, whatever its scenario is doing, since a
//! server may send a wake in the middle of the request that caused it.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderMap, Method};
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use tokio::task::JoinSet;

use super::{Arrival, Callback, Proxy};
use crate::contract::Id;
use crate::evidence::{Answer, Body, Response};

/// What the path of every receiver starts with.
const PREFIX: &str = "/wakes/";
/// Requests that one receiver keeps.
const KEPT: usize = 1_000;
/// Bytes of a body that are kept. A wake has about 300.
const BODY_BYTES: usize = 16 << 10;

/// How a receiver answers.
#[derive(Debug, Clone, Copy, Default)]
pub struct Manner {
    /// How many requests it fails before it takes any.
    pub fails: usize,
    /// How long it takes over each answer.
    pub delay: Duration,
}

/// A request to a receiver. It is not redacted.
#[derive(Debug)]
pub(super) struct Received {
    pub at: u64,
    pub second: i64,
    pub method: Method,
    pub headers: HeaderMap,
    pub body: Bytes,
    pub status: u16,
}

/// A URL for a wake endpoint. It takes requests until it is dropped.
#[derive(Debug)]
pub(super) struct Receiver {
    pub url: String,
    manner: Manner,
    /// How many requests it has had, and those that nobody has taken yet.
    received: Mutex<(usize, Vec<Received>)>,
}

type Receivers = Arc<Mutex<HashMap<String, Weak<Receiver>>>>;

/// It listens from its first receiver on, and until it is dropped.
#[derive(Debug, Default)]
pub struct Listener {
    callback: Callback,
    receivers: Receivers,
    /// Its URL, and the task that serves it.
    open: OnceCell<(String, JoinSet<()>)>,
}

impl Listener {
    /// It will listen there.
    pub fn new(callback: Callback) -> Self {
        Self { callback, ..Self::default() }
    }

    /// A new receiver, whose path nobody can guess.
    pub(super) async fn receiver(&self, manner: Manner) -> Result<Arc<Receiver>, String> {
        let (base, _) = self.open.get_or_try_init(|| self.listen()).await?;
        let name = Id::random().to_string();
        let receiver = Arc::new(Receiver { url: format!("{base}{PREFIX}{name}"), manner, received: Mutex::default() });
        self.receivers.lock().insert(name, Arc::downgrade(&receiver));
        Ok(receiver)
    }

    async fn listen(&self) -> Result<(String, JoinSet<()>), String> {
        let proxy = Proxy::open(&self.callback).await?;
        let (url, mut task) = (proxy.url().to_owned(), JoinSet::new());
        task.spawn(serve(proxy, self.receivers.clone()));
        Ok((url, task))
    }
}

async fn serve(proxy: Proxy, receivers: Receivers) {
    loop {
        let arrival = proxy.next().await;
        let name = arrival.request.target.rsplit_once(PREFIX).map_or("", |(_, name)| name);
        let receiver = receivers.lock().get(name).and_then(Weak::upgrade);
        let (status, delay) = receiver.map_or((410, Duration::ZERO), |it| (it.keep(&arrival), it.manner.delay));
        let answer = Answer::Response(Response { status, retry_after: None, body: Body(Bytes::from_static(b"{}")) });
        if delay.is_zero() {
            arrival.answer(&answer);
        } else {
            tokio::spawn(async move {
                tokio::time::sleep(delay).await;
                arrival.answer(&answer);
            });
        }
    }
}

impl Receiver {
    /// The requests that came since the last call.
    pub fn take(&self) -> Vec<Received> {
        std::mem::take(&mut self.received.lock().1)
    }

    /// Keeps a request, and gives the status of its answer.
    fn keep(&self, Arrival { request, headers, at, .. }: &Arrival) -> u16 {
        let (count, waiting) = &mut *self.received.lock();
        *count += 1;
        let status = if *count <= self.manner.fails { 503 } else { 200 };
        if *count <= KEPT {
            waiting.push(Received {
                at: *at,
                second: jiff::Timestamp::now().as_second(),
                method: request.method.clone(),
                headers: headers.clone(),
                body: Bytes::copy_from_slice(&request.body[..request.body.len().min(BODY_BYTES)]),
                status,
            });
        }
        status
    }
}
