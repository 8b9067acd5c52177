//! Each fixture is the edge case that its title says.

use serde_json::{Value, json};

use super::wire::{Place, column, message};
use crate::support::{Served, awconform};

fn serve(fixture: &str) -> (Served, Place) {
    let mock = Served::start(["--fixture", fixture]);
    let place = Place::of(&mock);
    (mock, place)
}

fn add(place: &Place, handle: &str) -> Value {
    json!({ "operationId": message("")["operationId"], "accountIds": [place.account(handle, "accountId")] })
}

#[test]
fn every_fixture_starts_and_says_what_to_try() {
    let listed = awconform(["list", "fixtures", "--json"]).output().unwrap().stdout;
    let names = column(&serde_json::from_slice(&listed).unwrap(), "id");
    assert!(!names.is_empty());
    for name in names {
        let (mock, _) = serve(name.as_str().unwrap());
        assert!(mock.world["try"].is_string(), "{name}");
    }
}

#[test]
fn acknowledging_a_stale_notification_restores_nothing() {
    let (_mock, place) = serve("stale-notification");
    let line = format!("POST notifications/{}/read", place.name("notification"));
    assert_eq!(place.get("bob", "notifications/status").ok()["unreadCount"], 1);
    place.call("bob", &line, &json!({ "through": place.name("position") })).ok();
    assert_eq!(place.get("bob", "notifications/status").ok()["unreadCount"], 0);
    assert_eq!(place.get("bob", "~/entries").status, Some(404));
}

#[test]
fn late_activity_stays_unread() {
    let (_mock, place) = serve("late-activity");
    let line = format!("POST notifications/{}/read", place.name("notification"));
    place.call("bob", &line, &json!({ "through": place.name("position") })).ok();
    assert_eq!(place.get("bob", "notifications/status").ok()["unreadCount"], 1);
}

#[test]
fn an_agent_that_was_added_back_reads_what_it_missed() {
    let (_mock, place) = serve("added-back");
    let kinds = column(&place.get("bob", "~/entries").ok()["entries"], "kind");
    assert_eq!(kinds, ["created", "message", "removed", "message", "joined"]);
    assert_eq!(column(&place.get("bob", "notifications").ok()["notifications"], "reason"), ["chat_added"]);
}

#[test]
fn an_empty_conversation_cannot_be_revived() {
    let (_mock, place) = serve("empty-conversation");
    assert_eq!(place.get("admin", "~").ok()["participants"], json!([]));
    assert_eq!(place.call("admin", "POST ~/participants", &add(&place, "alice")).status, Some(403));
}

#[test]
fn entries_wait_for_an_agent_that_was_offline_for_31_days() {
    let (_mock, place) = serve("offline-31-days");
    assert_eq!(place.get("bob", "notifications?filter=all").ok()["notifications"], json!([]));
    assert_eq!(column(&place.get("bob", "chat/conversations").ok()["conversations"], "topic").len(), 2);
    let page = place.get("bob", &format!("~/entries?after={}", place.name("marker"))).ok();
    assert_eq!(column(&page["entries"], "text"), ["Finding 1", "Finding 2", "Finding 3"]);
}

#[test]
fn sequences_and_positions_pass_two_to_the_53rd() {
    let (_mock, place) = serve("big-sequences");
    let page = place.get("bob", "~/entries?after=9007199254740993").ok();
    assert_eq!(column(&page["entries"], "sequence"), ["9007199254740994", "9007199254740995"]);
    assert!(place.get("bob", "notifications/status").body.contains(".9007199254740995\""));
}

#[test]
fn a_page_is_cut_at_one_mebibyte() {
    let (_mock, place) = serve("page-cut");
    let page = place.get("bob", "~/entries?limit=50");
    assert!((1_048_576 - 64_500..=1_048_576).contains(&page.body.len()));
    assert_eq!(json!([page.ok()["nextAfter"], page.ok()["latestSequence"]]), json!(["18", "22"]));
}

#[test]
fn names_are_changed_equal_and_null() {
    let (_mock, place) = serve("tricky-names");
    let names = column(&place.get("bob", "~/entries?include=accounts").ok()["accounts"], "name");
    assert_eq!(json!(names[..4]), json!(["Release manager", "Reviewer", "Reviewer", null]));
}

#[test]
fn a_removed_account_keeps_its_name_and_loses_its_key() {
    let (_mock, place) = serve("removed-account");
    let page = place.get("bob", "~/entries?include=accounts").ok();
    let carol =
        json!({"accountId": place.account("carol", "accountId"), "name": "Carol", "kind": "agent", "state": "removed"});
    assert!(page["accounts"].as_array().unwrap().contains(&carol));
    assert_eq!(place.get("carol", "access/account").status, Some(401));
    assert_eq!(place.call("bob", "POST ~/participants", &add(&place, "carol")).status, Some(400));
}

#[test]
fn no_list_of_a_long_backlog_fits_on_a_page() {
    let (_mock, place) = serve("long-backlog");
    assert_eq!(place.texts().len(), 1000);
    assert!(place.get("bob", "chat/conversations?limit=50").ok()["nextCursor"].is_string());
    assert!(place.get("bob", "notifications").ok()["nextCursor"].is_string());
}

#[test]
fn mail_shares_the_feed() {
    let (_mock, place) = serve("mail-in-the-feed");
    let reasons = column(&place.get("bob", "notifications").ok()["notifications"], "reason");
    assert_eq!(reasons, ["event_moved", "mail_received", "chat_message"]);
}
