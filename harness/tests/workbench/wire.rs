//! HTTP over a bare socket, so that a test sees exactly what was sent, and how the connection ended.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Served;

/// All that came back before the connection closed.
#[derive(Debug)]
pub struct Heard {
    /// None if nothing came.
    pub status: Option<u16>,
    head: String,
    pub body: String,
}

impl Heard {
    /// Reads until the connection closes.
    pub fn from(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        if let Err(error) = stream.read_to_end(&mut bytes) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap_or_default();
        Self { status: head.get(9..12).and_then(|code| code.parse().ok()), head: head.into(), body: body.into() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }

    /// Its JSON, after checking that it is a success.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!(matches!(self.status, Some(200..300)), "{self:?}");
        self.json()
    }

    /// Checks that it is an error with this status, whose message says so much.
    #[track_caller]
    pub fn refused(&self, status: u16, says: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(self.json()["error"]["message"].as_str().is_some_and(|message| message.contains(says)), "{self:?}");
    }
}

pub fn connect(url: &str) -> TcpStream {
    let stream = TcpStream::connect(url.trim_start_matches("http://")).expect("it accepts a connection");
    stream.set_read_timeout(Some(Duration::from_secs(120))).expect("a time limit");
    stream
}

/// The bytes of a request. `line` is its method and target, and a null body is none.
pub fn request(line: &str, headers: &[&str], body: &Value) -> Vec<u8> {
    let body = if body.is_null() { String::new() } else { body.to_string() };
    let host = (!headers.iter().any(|header| header.starts_with("Host:"))).then_some("Host: localhost");
    let headers: String = headers.iter().copied().chain(host).map(|header| format!("{header}\r\n")).collect();
    format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).into()
}

pub fn send(url: &str, line: &str, headers: &[&str], body: &Value) -> Heard {
    let mut stream = connect(url);
    stream.write_all(&request(line, headers, body)).expect("it reads the request");
    Heard::from(stream)
}

/// The body of a post, under a new operation ID.
pub fn message(text: &str) -> Value {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let operation = format!("00000000-0000-4000-8000-{:012}", COUNT.fetch_add(1, Ordering::Relaxed));
    json!({ "operationId": operation, "text": text })
}

/// A workplace on a mock, as `serve --json` or the control API described it.
pub struct Place {
    pub url: String,
    pub world: Value,
}

impl Place {
    /// The one that the mock started with.
    pub fn of(mock: &Served) -> Self {
        Self { url: mock.url().into(), world: mock.world.clone() }
    }

    /// A new one, from a fixture.
    pub fn open(mock: &Served, fixture: &str) -> Self {
        let world = send(mock.url(), "POST /_conformance/workplaces", &[], &json!({ "fixture": fixture })).ok();
        Self { url: mock.url().into(), world }
    }

    pub fn name(&self, name: &str) -> &str {
        self.world["names"][name].as_str().expect("a saved text")
    }

    pub fn account(&self, handle: &str, field: &str) -> &str {
        let mut accounts = self.world["accounts"].as_array().into_iter().flatten();
        accounts.find(|account| account["handle"] == handle).and_then(|it| it[field].as_str()).expect("that account")
    }

    pub fn bearer(&self, handle: &str) -> String {
        format!("Authorization: Bearer {}", self.account(handle, "key"))
    }

    /// A method and a path below `/v1`, in which `~` stands for the conversation `release`.
    pub fn line(&self, line: &str) -> String {
        let release = self.world["names"]["release"].as_str().unwrap_or_default();
        line.replacen(' ', " /v1/", 1).replace('~', &format!("chat/conversations/{release}"))
    }

    pub fn call(&self, handle: &str, line: &str, body: &Value) -> Heard {
        send(&self.url, &self.line(line), &[&self.bearer(handle)], body)
    }

    pub fn get(&self, handle: &str, path: &str) -> Heard {
        self.call(handle, &format!("GET {path}"), &Value::Null)
    }

    pub fn post(&self, handle: &str, text: &str) -> Heard {
        self.call(handle, "POST ~/messages", &message(text))
    }

    /// Calls a control route below the workplace's own.
    pub fn control(&self, method: &str, route: &str, body: &Value) -> Heard {
        let id = self.world["workplaceId"].as_str().expect("an ID");
        send(&self.url, &format!("{method} /_conformance/workplaces/{id}{route}"), &[], body)
    }

    pub fn arm(&self, fault: Value) {
        self.control("POST", "/faults", &fault).ok();
    }

    pub fn journal(&self) -> Value {
        self.control("GET", "/journal", &Value::Null).ok()
    }

    /// The text of each message in `release` after the fixture's first one.
    pub fn texts(&self) -> Vec<String> {
        let (mut texts, mut after) = (Vec::new(), json!("2"));
        while let Some(sequence) = after.as_str() {
            let mut page = self.get("admin", &format!("~/entries?limit=50&after={sequence}")).ok();
            texts.extend(column(&page["entries"], "text").iter().filter_map(|text| Some(text.as_str()?.to_owned())));
            after = page["nextAfter"].take();
        }
        texts
    }
}

/// That field of each row.
pub fn column(rows: &Value, field: &str) -> Vec<Value> {
    rows.as_array().expect("a list").iter().map(|row| row[field].clone()).collect()
}
