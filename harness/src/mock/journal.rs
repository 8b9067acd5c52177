//! A workplace's newest exchanges.

use std::collections::VecDeque;

use bytes::Bytes;
use http::Method;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    answer::{Answer, Delivery},
    faults::FaultKind,
    hosted::Member,
    server::Arrival,
};
use crate::contract::{Id, Instant, Op};

/// Exchanges that are kept.
const EXCHANGES: usize = 1_000;
/// Bytes of targets and bodies that are kept, in all.
const BYTES: usize = 1 << 20;
/// The longest body that is kept. Of a longer one, only its length is.
const BODY_BYTES: usize = 16 << 10;

/// A ring of exchanges. Recording is cheap: all that can wait is left until someone reads it.
#[derive(Default)]
pub struct Journal {
    exchanges: VecDeque<Exchange>,
    bytes: usize,
    dropped: usize,
}

struct Exchange {
    at: Instant,
    account: Id,
    op: Option<Op>,
    method: Method,
    target: Box<str>,
    request: Kept,
    /// None if the connection was dropped instead.
    status: Option<u16>,
    response: Kept,
    fault: Option<FaultKind>,
}

/// A body, or the length of one that was not kept.
type Kept = Result<Bytes, usize>;

impl Exchange {
    fn bytes(&self) -> usize {
        self.target.len() + [&self.request, &self.response].into_iter().flatten().map(Bytes::len).sum::<usize>()
    }
}

impl Journal {
    /// How many exchanges it has had, dropped ones too.
    pub fn count(&self) -> usize {
        self.dropped + self.exchanges.len()
    }

    /// Adds an exchange, and drops the oldest ones beyond the caps.
    pub fn record(
        &mut self,
        account: Id,
        op: Option<Op>,
        arrival: &Arrival,
        answer: &Answer,
        fault: Option<FaultKind>,
    ) {
        // Registering an endpoint carries a token one way, or a secret the other.
        let keeps = |body: &Bytes| body.len() <= BODY_BYTES && op != Some(Op::RegisterEndpoint);
        let (request, response) = (&arrival.body, &answer.body);
        let exchange = Exchange {
            at: Instant(Timestamp::now()),
            account,
            op,
            method: arrival.head.method.clone(),
            // What arrived is copied, since a view of it would hold on to the connection's whole buffer.
            target: arrival.head.uri.path_and_query().map_or("", |target| target.as_str()).into(),
            request: keeps(request).then(|| Bytes::copy_from_slice(request)).ok_or(request.len()),
            status: (answer.delivery != Delivery::Dropped).then_some(answer.status),
            response: keeps(response).then(|| response.clone()).ok_or(response.len()),
            fault,
        };
        self.bytes += exchange.bytes();
        while (self.exchanges.len() >= EXCHANGES || self.bytes > BYTES)
            && let Some(oldest) = self.exchanges.pop_front()
        {
            self.bytes -= oldest.bytes();
            self.dropped += 1;
        }
        self.exchanges.push_back(exchange);
    }

    /// The exchanges, oldest first, whose number is past `after`, without any key of these `members`.
    pub fn show(&self, members: &[Member], after: usize) -> Value {
        let redact = |text: &str| {
            let quoted = members.iter().map(|member| member.key.reveal()).filter(|key| text.contains(key));
            quoted.fold(text.to_owned(), |text, key| text.replace(key, "[key]"))
        };
        let body = |kept: &Kept| match kept {
            Ok(bytes) if bytes.is_empty() => Value::Null,
            Ok(bytes) => {
                let text = redact(&String::from_utf8_lossy(bytes));
                serde_json::from_str(&text).unwrap_or(Value::String(text))
            }
            Err(length) => json!({ "omittedBytes": length }),
        };
        let rows = self.exchanges.iter().zip(self.dropped + 1..).skip(after.saturating_sub(self.dropped)).map(
            |(exchange, number)| {
                json!({
                    "number": number,
                    "at": exchange.at,
                    "account": members.iter().find(|member| member.id == exchange.account).map(|member| &member.handle),
                    "accountId": exchange.account,
                    "operation": exchange.op.map(|op| op.row().name),
                    "method": exchange.method.as_str(),
                    "target": redact(&exchange.target),
                    "request": body(&exchange.request),
                    "status": exchange.status,
                    "response": body(&exchange.response),
                    "fault": exchange.fault,
                })
            },
        );
        json!({ "exchanges": rows.collect::<Vec<_>>(), "dropped": self.dropped })
    }
}
