//! Faults, as a client's socket meets them.

use std::io::Write;
use std::time::{Duration, Instant};

use rstest::rstest;
use serde_json::{Value, json};

use super::wire::{Place, column, connect, message, request};
use crate::support::Served;

#[rstest]
#[case(json!({"fault": "lose-response"}), None, None, true)]
#[case(json!({"fault": "drop-request"}), None, None, false)]
#[case(json!({"fault": "truncate"}), Some(200), None, true)]
#[case(json!({"fault": "rate-limit"}), Some(429), Some("rate_limited"), false)]
#[case(json!({"fault": "server-error"}), Some(500), Some("internal_error"), false)]
#[case(json!({"fault": "server-error", "status": 503, "commit": true}), Some(503), Some("service_unavailable"), true)]
#[case(json!({"fault": "capacity"}), Some(409), Some("storage_limited"), false)]
#[case(json!({"fault": "capacity", "code": "delivery_limited"}), Some(409), Some("delivery_limited"), false)]
#[case(json!({"fault": "redirect"}), Some(307), None, false)]
#[case(json!({"fault": "not-json"}), Some(200), None, true)]
#[case(json!({"fault": "bare-error"}), Some(502), None, false)]
#[case(json!({"fault": "unknown-fields"}), Some(200), None, true)]
fn a_fault_strikes_once_and_a_retry_leaves_one_message(
    #[case] fault: Value,
    #[case] status: Option<u16>,
    #[case] code: Option<&str>,
    #[case] carried_out: bool,
) {
    let mock = Served::start([]);
    let (place, post) = (Place::of(&mock), message("Once"));
    place.arm(fault.clone());
    let struck = place.call("bob", "POST ~/messages", &post);
    assert_eq!((struck.status, struck.json()["error"]["code"].as_str()), (status, code));
    assert_eq!(place.texts().len(), usize::from(carried_out));
    assert_ne!(place.call("bob", "POST ~/messages", &post).ok(), struck.json());
    assert_eq!(place.texts(), ["Once"]);
    let logged = &place.journal()["exchanges"][0];
    assert_eq!((&logged["fault"], &logged["status"]), (&fault["fault"], &json!(status)));
}

#[test]
fn truncate_promises_a_whole_body_and_sends_half() {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    let whole = place.get("bob", "~/entries").body;
    place.arm(json!({ "fault": "truncate" }));
    let cut = place.get("bob", "~/entries");
    assert_eq!(cut.header("content-length"), Some(whole.len().to_string().as_str()));
    assert_eq!(cut.body.len(), whole.len() / 2);
    assert!(whole.starts_with(&cut.body));
}

#[test]
fn a_delay_holds_one_answer_and_no_other() {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    place.arm(json!({ "fault": "delay", "milliseconds": 200 }));
    let sent = Instant::now();
    place.post("bob", "Late").ok();
    assert!(sent.elapsed() >= Duration::from_millis(200));

    place.arm(json!({ "fault": "delay", "milliseconds": 600_000, "account": "bob" }));
    let mut held = connect(&place.url);
    held.write_all(&request(&place.line("POST ~/messages"), &[&place.bearer("bob")], &message("Held"))).unwrap();
    while place.texts() != ["Late", "Held"] {
        assert!(sent.elapsed() < Duration::from_secs(120), "the post was never carried out");
        std::thread::sleep(Duration::from_millis(5));
    }
    held.set_nonblocking(true).unwrap();
    assert_eq!(held.peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn a_fault_strikes_only_what_it_names() {
    let mock = Served::start([]);
    let (place, other) = (Place::of(&mock), Place::open(&mock, "release-review"));
    place.arm(json!({"fault": "rate-limit", "operation": "chat.post", "account": "bob", "skip": 1, "times": 2, "retryAfter": 7}));
    place.post("alice", "Another account").ok();
    place.get("bob", "~/entries").ok();
    other.post("bob", "Another workplace").ok();
    let posts = [(); 4].map(|()| place.post("bob", "Mine"));
    assert_eq!(posts.each_ref().map(|post| post.status), [200, 429, 429, 200].map(Some));
    assert_eq!(posts[1].header("retry-after"), Some("7"));

    place.arm(json!({ "fault": "drop-request", "times": 100 }));
    place.control("DELETE", "/faults", &Value::Null).ok();
    place.get("bob", "~/entries").ok();
}

#[test]
fn short_pages_and_awkward_cursors_can_be_followed() {
    let mock = Served::start(["--fixture=three-unread"]);
    let place = Place::of(&mock);
    place.arm(json!({ "fault": "short-pages", "rows": 2 }));
    place.arm(json!({ "fault": "awkward-cursors" }));
    let first = place.get("bob", "notifications").ok();
    let cursor = first["nextCursor"].as_str().unwrap();
    assert!(cursor.starts_with('-') && cursor.contains('&'));
    let query = form_urlencoded::Serializer::new(String::new()).append_pair("after", cursor).finish();
    let last = place.get("bob", &format!("notifications?{query}")).ok();
    assert_eq!([&first, &last].map(|page| column(&page["notifications"], "id").len()), [2, 1]);
}

#[rstest]
#[case(json!({"fault": "lose-reponse"}), 400, "lose-response")]
#[case(json!({"fault": "delay", "operation": "chat.pots"}), 400, "did you mean `chat.post`?")]
#[case(json!({"fault": "delay", "account": "bobb"}), 404, "did you mean `bob`?")]
#[case(json!({"fault": "delay", "time": 2}), 400, "unknown field `time`")]
#[case(json!({"fault": "delay", "times": 0}), 400, "at least 1")]
#[case(json!({"fault": "delay", "milliseconds": 600_001}), 400, "at most 600000")]
#[case(json!({"fault": "truncate", "status": 500}), 400, "`status` does not apply")]
fn a_mistaken_fault_is_refused_and_arms_nothing(#[case] fault: Value, #[case] status: u16, #[case] cause: &str) {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    place.control("POST", "/faults", &fault).refused(status, cause);
    assert_eq!(place.control("GET", "", &Value::Null).ok()["faults"], json!([]));
}
