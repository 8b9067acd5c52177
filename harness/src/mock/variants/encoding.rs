//! How a server writes its responses, and sends them.

use std::fmt::Write as _;
use std::io::Read;

use flate2::{Compression, read::GzEncoder};
use http::header::{ACCEPT_ENCODING, CONNECTION, CONTENT_ENCODING};
use serde_json::Value;

use crate::contract::Op;
use crate::mock::answer::{Answer, Delivery};
use crate::mock::insight::walk;
use crate::mock::server::Arrival;
use crate::mock::twist::{ANY, Hook::*, Twist};

/// The arrays whose order means nothing.
const UNORDERED: [&str; 4] = ["participants", "accountIds", "accounts", "notifications"];

pub const VARIANTS: &[Twist] = &[
    Twist::variant(
        "shuffled",
        "Puts keys, participants, accounts and notifications in a new order each time",
        Json(ANY, |_, result| walk(result, &mut shuffle)),
    )
    .bearing_on(&["accounts.summaries", "add.by", "membership.roster", "notify.pages"]),
    Twist::variant(
        "indented",
        "Indents its JSON",
        Http(ANY, |_, answer| {
            if let Ok(value) = serde_json::from_slice::<Value>(&answer.body) {
                answer.body = format!("{value:#}\n").into();
            }
        }),
    )
    .bearing_on(&["entries.size", "accounts.size", "page.full"]),
    Twist::variant(
        "ascii-json",
        "Escapes `/` and all that is not ASCII",
        Http(ANY, |_, answer| answer.body = escape(&String::from_utf8_lossy(&answer.body)).into()),
    )
    .bearing_on(&["post.text", "entries.size"]),
    Twist::variant(
        "other-2xx",
        "Answers 203 to reads, and 201 or 202 to changes",
        Each(&[
            Http(ANY, |_, answer| {
                if answer.status == 200 {
                    answer.status = 203;
                }
            }),
            Http(&[Op::Create, Op::Post, Op::Add], |_, answer| {
                if answer.is_success() {
                    answer.status = 201;
                }
            }),
            Http(&[Op::Leave, Op::Remove, Op::Delete, Op::Ack, Op::AckAll], |_, answer| {
                if answer.is_success() {
                    answer.status = 202;
                }
            }),
        ]),
    )
    .bearing_on(&["wire.shape", "operation.replay"]),
    Twist::variant("gzip", "Compresses its responses for a client that accepts that", Http(ANY, compress))
        .bearing_on(&["wire.shape", "entries.size"]),
    Twist::variant(
        "chunked",
        "Sends bodies in chunks that split characters",
        Http(ANY, |_, answer| {
            if answer.delivery == Delivery::Whole && !answer.body.is_empty() {
                answer.delivery = Delivery::Chunked(answer.body.len() / 3 + 1);
            }
        }),
    )
    .bearing_on(&["wire.shape", "post.text-exact"]),
    Twist::variant(
        "closes-connections",
        "Closes the connection after each response",
        Http(ANY, |_, answer| answer.set(CONNECTION, "close")),
    )
    .bearing_on(&["wire.shape", "operation.concurrent"]),
];

fn shuffle(value: &mut Value) {
    let Value::Object(fields) = value else { return };
    for name in UNORDERED {
        fields.get_mut(name).and_then(Value::as_array_mut).into_iter().for_each(|items| fastrand::shuffle(items));
    }
    let mut shuffled: Vec<_> = std::mem::take(fields).into_iter().collect();
    fastrand::shuffle(&mut shuffled);
    fields.extend(shuffled);
}

/// JSON has these characters only inside strings, so its text can be escaped without parsing it.
fn escape(json: &str) -> String {
    let json = json.replace('/', "\\/");
    if json.is_ascii() {
        return json;
    }
    json.encode_utf16().fold(String::new(), |mut escaped, unit| {
        match u8::try_from(unit) {
            Ok(ascii @ ..0x80) => escaped.push(ascii.into()),
            _ => drop(write!(escaped, "\\u{unit:04X}")),
        }
        escaped
    })
}

fn compress(arrival: &Arrival, answer: &mut Answer) {
    let accepted = arrival.head.headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    let mut compressed = Vec::new();
    if accepted.is_some_and(|encodings| encodings.contains("gzip"))
        && !answer.body.is_empty()
        && GzEncoder::new(&answer.body[..], Compression::fast()).read_to_end(&mut compressed).is_ok()
    {
        answer.body = compressed.into();
        answer.set(CONTENT_ENCODING, "gzip");
    }
}
