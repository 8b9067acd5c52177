//! Registers an endpoint, and takes the wakes that come to it.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::StatusCode;
use http_body_util::{BodyExt, Empty, Limited};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;
use tokio::sync::Notify;

use super::contract::Contract;
use super::pass::{Outcome, World, field, may_pass};
use crate::client::Failure;
use crate::contract::wake::{ID_HEADER, SIGNATURE_HEADER, TIMESTAMP_HEADER, signature};
use crate::contract::{Call, Key, Op};

/// Marks this runtime's endpoints among the account's.
const PATH: &str = "/awconform-catch-up";
/// Far above the size of any wake.
const WAKE_BYTES: usize = 16 << 10;
/// The wait before a registration is tried again.
const RETRY: Duration = Duration::from_millis(200);

/// Notifies `woken` of each genuine wake from now on. A wake says only that something may be waiting.
pub async fn listen(world: &Contract, address: SocketAddr, woken: Arc<Notify>) -> Outcome {
    let unusable = |error| Failure::local("usage", format!("can't listen at {address}: {error}"));
    let listener = TcpListener::bind(address).await.map_err(unusable)?;
    let url = format!("http://{}{PATH}", listener.local_addr().map_err(unusable)?);
    let secret = loop {
        match register(world, &url).await {
            Err(failure) if may_pass(&failure) => {
                tokio::time::sleep(failure.retry_after.unwrap_or(RETRY)).await;
            }
            outcome => break outcome?,
        }
    };
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let (secret, woken) = (secret.clone(), woken.clone());
            let service = hyper::service::service_fn(move |request| take(request, secret.clone(), woken.clone()));
            tokio::spawn(hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    });
    Ok(())
}

/// A secret is shown only once, so the endpoints of earlier starts are of no use, and would fill the account's three.
async fn register(world: &Contract, url: &str) -> Outcome<Key> {
    for endpoint in field::<Vec<Value>>(&world.call(Call::new(Op::Endpoints)).await?, "endpoints")? {
        if field::<String>(&endpoint, "url")?.ends_with(PATH) {
            world.call(Call::new(Op::RemoveEndpoint).with("endpointId", endpoint["id"].clone())).await?;
        }
    }
    let register = Call::new(Op::RegisterEndpoint).with("url", url).with("profile", json!({"kind": "standard"}));
    field(&world.call(register).await?, "secret")
}

async fn take(
    request: http::Request<Incoming>,
    secret: Key,
    woken: Arc<Notify>,
) -> Result<http::Response<Empty<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let body = Limited::new(body, WAKE_BYTES).collect().await.map(|body| body.to_bytes()).unwrap_or_default();
    let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let genuine = signature(&secret, header(ID_HEADER), header(TIMESTAMP_HEADER), &body).is_some_and(|expected| {
        header(SIGNATURE_HEADER).split(' ').any(|given| given.as_bytes().ct_eq(expected.as_bytes()).into())
    });
    let mut response = http::Response::new(Empty::new());
    if genuine {
        woken.notify_one();
    } else {
        *response.status_mut() = StatusCode::UNAUTHORIZED;
    }
    Ok(response)
}
