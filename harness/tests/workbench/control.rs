//! Workplaces from fixtures, reset, the journal, and the mock's other control routes.

use serde_json::{Value, json};

use super::wire::{Place, column, message, send};
use crate::support::Served;

#[test]
fn workplaces_from_one_fixture_share_nothing() {
    let mock = Served::start([]);
    let places: Vec<Place> = std::thread::scope(|scope| {
        let opening = [(); 8].map(|()| scope.spawn(|| Place::open(&mock, "release-review")));
        opening.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    places[0].post("bob", "Only here").ok();
    places[0].control("POST", "/clock", &json!({ "advanceSeconds": 31 * 86_400 })).ok();
    assert_eq!(places[0].get("carol", "notifications/status").ok()["unreadCount"], 0);
    for place in &places[1..] {
        assert!(place.texts().is_empty());
        assert_eq!(place.get("carol", "notifications/status").ok()["unreadCount"], 1);
    }
    places[0].control("DELETE", "", &Value::Null).ok();
    assert_eq!(places[0].get("bob", "access/account").status, Some(401));
    places[0].control("POST", "/reset", &Value::Null).refused(404, "no such workplace");
}

#[test]
fn a_workplace_is_asked_for_in_one_way() {
    let mock = Served::start([]);
    let make = |body| send(mock.url(), "POST /_conformance/workplaces", &[], &body);
    make(json!({ "fixture": "stale-notifcation" })).refused(400, "did you mean `stale-notification`?");
    make(json!({ "fixture": "team", "accounts": [{ "handle": "a" }] })).refused(400, "either");
    make(json!({})).refused(400, "either");
    make(json!({ "accounts": [{ "handle": "a" }, { "handle": "a" }] })).refused(400, "two accounts");
    let listed = send(mock.url(), "GET /_conformance/workplaces", &[], &Value::Null).ok();
    assert_eq!(column(&listed["workplaces"], "fixture"), ["release-review"]);
}

#[test]
fn reset_goes_back_to_the_fixture_with_its_faults() {
    let mock = Served::start(["--fixture=lost-response"]);
    for place in [Place::of(&mock), Place::open(&mock, "lost-response")] {
        let seen = || ["~/entries", "notifications"].map(|path| place.get("bob", path).ok());
        let (made, post) = (seen(), message("Lost"));
        for _ in 0..2 {
            assert_eq!(place.call("bob", "POST ~/messages", &post).status, None);
            assert_eq!(place.texts(), ["Lost"]);
            place.control("POST", "/clock", &json!({ "advanceSeconds": 31 * 86_400 })).ok();
            place.call("admin", &format!("DELETE accounts/{}", place.account("bob", "accountId")), &Value::Null).ok();
            place.arm(json!({ "fault": "drop-request", "times": 100 }));
            place.control("POST", "/reset", &Value::Null).ok();
            assert_eq!(place.journal(), json!({ "exchanges": [], "dropped": 0 }));
            assert_eq!(seen(), made);
        }
        place.control("POST", "/reset", &json!({ "fixture": "team" })).refused(400, "unknown field `fixture`");
    }
}

#[test]
fn the_journal_has_what_a_client_sent_and_no_key() {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    let key = place.account("bob", "key");
    place.post("bob", &format!("My key is {key}")).ok();
    place.get("carol", &format!("nowhere?key={key}"));
    let journal = place.journal();
    assert!(!journal.to_string().contains(key));
    let rows = &journal["exchanges"];
    assert_eq!(column(rows, "account"), ["bob", "carol"]);
    assert_eq!(column(rows, "status"), [200, 404]);
    assert_eq!(json!([rows[0]["operation"], rows[0]["request"]["text"]]), json!(["chat.post", "My key is [key]"]));
    assert_eq!(place.control("GET", "/journal?after=1", &Value::Null).ok()["exchanges"], json!([rows[1]]));
    place.control("GET", "/journal?after=x", &Value::Null).refused(400, "whole number");
}

#[test]
fn positions_and_sequences_only_leap_forward() {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    let sequence = format!("/conversations/{}/sequence", place.name("release"));
    for route in [sequence.as_str(), "/accounts/bob/position"] {
        place.control("POST", route, &json!({ "next": "2" })).refused(400, "must be past");
        place.control("POST", route, &json!({ "next": 99 })).refused(400, "expected a string");
        place.control("POST", route, &json!({ "next": "9007199254740993" })).ok();
    }
    assert_eq!(place.post("alice", "Far").ok()["entry"]["sequence"], "9007199254740993");
    let position = format!("np1.{}.9007199254740993", place.account("bob", "accountId"));
    assert_eq!(place.get("bob", "notifications/status").ok()["position"], position);
    place.control("POST", "/clock", &json!({ "advanceSeconds": -1 })).refused(400, "only moves forward");
}

#[test]
fn an_injected_notification_is_listed() {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    let route = format!("/accounts/{}/notifications", place.account("dave", "accountId"));
    let subject = json!({ "kind": "mailbox", "id": place.name("release") });
    let made = place.control("POST", &route, &json!({ "subject": subject, "reason": "mail_omitted" })).ok();
    assert_eq!(made["subject"], subject);
    assert_eq!(place.get("dave", "notifications").ok()["notifications"], json!([made]));
    place.control("POST", &route, &json!({ "subject": 7, "reason": "mail_omitted" })).refused(400, "subject.kind");
}
