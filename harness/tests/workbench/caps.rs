//! Past each stated cap there is a clear refusal, and the mock goes on.

use std::io::Write;
use std::net::Shutdown;

use serde_json::{Value, json};

use super::wire::{Heard, Place, column, connect, message, request, send};
use crate::support::Served;

/// Sends one request so many times on one connection, and counts the successes.
fn repeat(url: &str, line: &str, headers: &[&str], body: &Value, times: usize) -> usize {
    let once = String::from_utf8_lossy(&request(line, headers, body)).replace("Connection: close\r\n", "");
    let stream = connect(url);
    let mut writer = stream.try_clone().expect("a second handle");
    std::thread::spawn(move || {
        writer.write_all(once.repeat(times).as_bytes()).and_then(|()| writer.shutdown(Shutdown::Write))
    });
    let heard = Heard::from(stream);
    usize::from(heard.status == Some(200)) + heard.body.matches("HTTP/1.1 200").count()
}

#[test]
fn a_body_or_a_head_that_is_too_large_changes_nothing() {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    place.post("bob", &"x".repeat(5 << 20)).refused(413, "at most 1048576 bytes");
    let header = format!("X-Long: {}", "x".repeat(66_000));
    assert_eq!(send(&place.url, "GET /v1/accounts", &[&header], &Value::Null).status, Some(431));
    assert!(place.texts().is_empty());
    // The longest message fits, even with each character escaped.
    place.post("bob", &"\u{1}".repeat(64_000)).ok();
}

#[test]
fn there_are_at_most_ten_thousand_workplaces() {
    let mock = Served::start([]);
    let (line, body) = ("POST /_conformance/workplaces", json!({ "accounts": [{ "handle": "a" }] }));
    assert_eq!(repeat(mock.url(), line, &[], &body, 10_001), 9_999);
    send(mock.url(), line, &[], &json!({ "fixture": "team" })).refused(409, "at most 10000 workplaces");
    Place::of(&mock).control("DELETE", "", &Value::Null).ok();
    send(mock.url(), line, &[], &body).ok();
}

#[test]
fn there_are_at_most_a_thousand_armed_faults() {
    let mock = Served::start([]);
    let line = format!("POST /_conformance/workplaces/{}/faults", mock.world["workplaceId"].as_str().unwrap());
    assert_eq!(repeat(mock.url(), &line, &[], &json!({ "fault": "delay" }), 1_000), 1_000);
    send(mock.url(), &line, &[], &json!({ "fault": "delay" })).refused(409, "at most 1000 armed faults");
}

#[test]
fn the_journal_keeps_the_newest_exchanges_and_counts_the_rest() {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    repeat(&place.url, "GET /v1/notifications/status", &[&place.bearer("bob")], &Value::Null, 1_200);
    place.post("bob", &"x".repeat(20_000)).ok();
    let journal = place.journal();
    assert_eq!(journal["dropped"], 201);
    assert_eq!(column(&journal["exchanges"], "number"), Vec::from_iter(202..=1_201));
    assert!(journal["exchanges"][999]["request"]["omittedBytes"].as_u64().unwrap() > 20_000);

    let post = message(&"x".repeat(15_000));
    repeat(&place.url, &place.line("POST ~/messages"), &[&place.bearer("bob")], &post, 100);
    assert!(place.journal().to_string().len() < 1_100_000);
}

#[test]
fn a_full_store_refuses_more_until_something_is_deleted() {
    let mock = Served::start(["--max-stored-bytes=300000"]);
    let (first, text) = (Place::of(&mock), "x".repeat(60_000));
    for _ in 0..3 {
        let place = Place::open(&mock, "release-review");
        let stored = (0..10).take_while(|_| place.post("bob", &text).status == Some(200)).count();
        assert_eq!(stored, 5);
        first.post("bob", "More").refused(409, "at most 300000 bytes");
        let mail = json!({ "subject": { "kind": "mailbox" }, "reason": "mail_omitted" });
        first.control("POST", "/accounts/bob/notifications", &mail).refused(409, "at most 300000 bytes");
        send(mock.url(), "POST /_conformance/workplaces", &[], &json!({ "fixture": "team" })).refused(409, "at most");
        assert_eq!(place.texts().len(), stored);
        place.control("DELETE", "", &Value::Null).ok();
    }
    // A fixture that does not fit leaves nothing behind.
    send(mock.url(), "POST /_conformance/workplaces", &[], &json!({ "fixture": "page-cut" })).refused(409, "at most");
    first.post("bob", "More").ok();
}

#[test]
fn a_retry_is_answered_by_a_full_store() {
    let mock = Served::start(["--max-stored-bytes=50000"]);
    let (place, post) = (Place::of(&mock), message(&"x".repeat(60_000)));
    let first = place.call("bob", "POST ~/messages", &post).ok();
    place.post("bob", "More").refused(409, "at most");
    assert_eq!(place.call("bob", "POST ~/messages", &post).ok(), first);
}
