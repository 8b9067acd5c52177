//! A response, and the ways in which it can travel or fail to.

use std::{io, time::Duration};

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::{
    HeaderMap, HeaderName, HeaderValue, Response, StatusCode,
    header::{CONTENT_LENGTH, CONTENT_TYPE},
};
use http_body_util::{BodyExt, Either, Full, StreamBody, combinators::UnsyncBoxBody};
use hyper::body::Frame;
use serde_json::Value;

use crate::contract::Refusal;

/// The body of a response on its way out.
pub type Body = Either<Full<Bytes>, UnsyncBoxBody<Bytes, io::Error>>;

/// What the mock says to one request.
#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// How long it waits before it is sent.
    pub hold: Duration,
    pub delivery: Delivery,
}

/// How an answer is sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    Whole,
    /// With no length, in pieces of so many bytes.
    Chunked(usize),
    /// The connection closes after half of the body.
    Truncated,
    /// The connection closes instead.
    Dropped,
}

impl Answer {
    /// An answer of that media type.
    pub fn new(status: u16, media_type: &'static str, body: impl Into<Bytes>) -> Self {
        let mut headers = HeaderMap::new();
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
        Self { status, headers, body: body.into(), hold: Duration::ZERO, delivery: Delivery::Whole }
    }

    /// An answer whose body is this JSON text.
    pub fn json(status: u16, body: impl Into<Bytes>) -> Self {
        Self::new(status, "application/json", body)
    }

    /// Whether it is a 2xx.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Sets a header, unless the value can't stand in one.
    pub fn set(&mut self, name: HeaderName, value: impl ToString) {
        if let Ok(value) = HeaderValue::try_from(value.to_string()) {
            self.headers.insert(name, value);
        }
    }

    /// Changes its body, if that is JSON.
    pub fn edit(&mut self, change: impl FnOnce(&mut Value)) {
        if let Ok(mut value) = serde_json::from_slice(&self.body) {
            change(&mut value);
            self.body = value.to_string().into();
        }
    }

    /// The response for `hyper`, which closes the connection on an error here or in the body.
    pub async fn send(mut self) -> io::Result<Response<Body>> {
        if !self.hold.is_zero() {
            tokio::time::sleep(self.hold).await;
        }
        let hang_up = || io::Error::from(io::ErrorKind::ConnectionAborted);
        let body = match self.delivery {
            Delivery::Whole => Either::Left(Full::new(self.body)),
            Delivery::Chunked(bytes) => {
                let pieces: Vec<_> = self.body.chunks(bytes).map(|piece| self.body.slice_ref(piece)).collect();
                Either::Right(StreamBody::new(stream::iter(pieces).map(Frame::data).map(Ok)).boxed_unsync())
            }
            Delivery::Truncated => {
                self.set(CONTENT_LENGTH, self.body.len());
                let half = stream::iter([Ok(Frame::data(self.body.slice(..self.body.len() / 2)))]);
                // `hyper` writes out what it holds only when the body has nothing ready.
                let cut = stream::once(async move {
                    tokio::time::sleep(Duration::from_millis(1)).await;
                    Err(hang_up())
                });
                Either::Right(StreamBody::new(half.chain(cut)).boxed_unsync())
            }
            Delivery::Dropped => return Err(hang_up()),
        };
        let mut response = Response::new(body);
        *response.status_mut() = StatusCode::from_u16(self.status).map_err(io::Error::other)?;
        *response.headers_mut() = self.headers;
        Ok(response)
    }
}

impl From<Refusal> for Answer {
    fn from(refusal: Refusal) -> Self {
        Self::json(refusal.status, refusal.body().to_string())
    }
}

impl From<Value> for Answer {
    fn from(value: Value) -> Self {
        Self::json(200, value.to_string())
    }
}
