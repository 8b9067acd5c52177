//! `audit`, on a capture that Chromium wrote of a page's calls to the mock, and on edits of that capture.

use base64::prelude::{BASE64_STANDARD, Engine};
use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Judged, awconform, judge};

const CAPTURE: &str = include_str!("chromium.har");
const COOKIE: &str = "c00kie-5ecret-value";

// The places of the capture's entries. Alice creates a conversation and posts three times. Bob lists his
// notifications, reads two pages of two entries, and acknowledges.
const CREATE: usize = 2;
const FIRST_POST: usize = 3;
const REFUSAL: usize = 6;
const NOTIFICATIONS: usize = 7;
const FIRST_PAGE: usize = 8;
const LAST_PAGE: usize = 9;
const ACK: usize = 10;

type Entries = Vec<Value>;

fn entries() -> Entries {
    serde_json::from_value(serde_json::from_str::<Value>(CAPTURE).expect("JSON")["log"]["entries"].take())
        .expect("a list")
}

fn audit_text(text: impl AsRef<[u8]>, options: &[&str]) -> Judged {
    let file = tempfile::NamedTempFile::new().expect("a file");
    std::fs::write(&file, text).expect("a file");
    let mut command = awconform(["audit", "--verbose"]);
    command.arg(file.path()).args(options);
    judge(command)
}

/// Audits these entries as if they had happened in this order, a second apart.
fn audit(mut entries: Entries) -> Judged {
    for (second, entry) in entries.iter_mut().enumerate() {
        entry["startedDateTime"] = format!("2027-01-04T14:47:{:02}.000+01:00", second + 10).into();
    }
    audit_text(json!({ "log": { "entries": entries } }).to_string(), &[])
}

fn edit(entry: &mut Value, change: impl FnOnce(&mut Value)) {
    let content = &mut entry["response"]["content"];
    let mut body = serde_json::from_str(content["text"].as_str().expect("a body")).expect("JSON");
    change(&mut body);
    *content = json!({ "text": body.to_string() });
}

fn skip_an_entry(entries: &mut Entries) {
    edit(&mut entries[LAST_PAGE], |page| drop(page["entries"].as_array_mut().map(|rows| rows.remove(0))));
}

#[rstest]
#[case::as_written(CAPTURE.to_owned())]
#[case::saved_on_windows(format!("\u{feff}{}", CAPTURE.replace('\n', "\r\n")))]
fn a_clean_capture_passes_and_proves_nothing_whole(#[case] text: String) {
    let judged = audit_text(text, &["--strict"]).exits(0);
    assert_eq!(judged.report["scenarios"][0]["requests"], 10);
    assert!(judged.ids("requirements", "partial").contains(&"runtime.ack-after-work"));
    assert!(judged.ids("requirements", "passed").is_empty());
}

#[rstest]
#[case::skipped("entries.complete", skip_an_entry)]
#[case::skipped_and_seen_only_later("entries.complete", |entries: &mut Entries| {
    entries.push(entries[LAST_PAGE].clone());
    skip_an_entry(entries);
    entries.drain(..NOTIFICATIONS);
})]
#[case::changed("entries.immutable", |entries: &mut Entries| {
    edit(&mut entries[FIRST_PAGE], |page| page["entries"][1]["text"] = "Other".into());
})]
#[case::misshapen("wire.shape", |entries: &mut Entries| edit(&mut entries[CREATE], |made| made["sequence"] = 1.into()))]
#[case::bare_refusal("errors.envelope", |entries: &mut Entries| edit(&mut entries[REFUSAL], |body| *body = json!({})))]
#[case::two_effects("operation.replay", |entries: &mut Entries| {
    let mut retry = entries[CREATE].clone();
    edit(&mut retry, |made| made["conversationId"] = uuid::Uuid::new_v4().to_string().into());
    entries.push(retry);
})]
#[case::ignored_acknowledgement("ack.one", |entries: &mut Entries| entries.push(entries[NOTIFICATIONS].clone()))]
#[case::acknowledged_between_pages("runtime.ack-after-work", |entries: &mut Entries| entries.swap(LAST_PAGE, ACK))]
#[case::acknowledged_after_one_page("runtime.ack-after-work", |entries: &mut Entries| drop(entries.remove(LAST_PAGE)))]
#[case::in_base64("entries.complete", |entries: &mut Entries| {
    skip_an_entry(entries);
    for content in entries.iter_mut().map(|entry| &mut entry["response"]["content"]) {
        *content = json!({ "encoding": "base64", "text": BASE64_STANDARD.encode(content["text"].as_str().unwrap_or_default()) });
    }
})]
#[case::behind_a_prefix_and_without_keys("entries.complete", |entries: &mut Entries| {
    skip_an_entry(entries);
    for request in entries.iter_mut().map(|entry| &mut entry["request"]) {
        request["url"] = request["url"].as_str().unwrap_or_default().replace("/v1/", "/api/v1/").into();
        request["headers"] = json!([]);
    }
})]
fn what_the_history_proves_is_blamed(#[case] requirement: &str, #[case] spoil: fn(&mut Entries)) {
    let mut entries = entries();
    spoil(&mut entries);
    assert_eq!(audit(entries).exits(1).ids("requirements", "failed"), [requirement]);
}

#[rstest]
#[case::no_pages(|entries: &mut Entries| drop(entries.drain(FIRST_PAGE..ACK)))]
#[case::no_first_page(|entries: &mut Entries| drop(entries.remove(FIRST_PAGE)))]
#[case::no_posts(|entries: &mut Entries| drop(entries.drain(..NOTIFICATIONS)))]
#[case::body_left_out(|entries: &mut Entries| entries[LAST_PAGE]["response"]["content"] = json!({ "size": 600 }))]
#[case::body_cut(|entries: &mut Entries| entries[LAST_PAGE]["response"]["content"]["text"] = "{\"entries\":[".into())]
#[case::request_failed(|entries: &mut Entries| entries[FIRST_POST]["response"] = json!({ "status": -1 }))]
#[case::from_the_cache(|entries: &mut Entries| {
    entries.push(entries[NOTIFICATIONS].clone());
    entries[ACK + 1]["_fromCache"] = "disk".into();
})]
#[case::another_service_with_a_like_route(|entries: &mut Entries| {
    let request = json!({ "method": "GET", "url": "https://payments.example/v1/accounts" });
    entries.push(json!({ "request": request, "response": { "status": 200, "content": { "text": "{\"data\":[]}" } } }));
})]
fn what_a_capture_lacks_proves_nothing(#[case] thin: fn(&mut Entries)) {
    let mut entries = entries();
    thin(&mut entries);
    audit(entries).exits(0);
}

#[test]
fn no_key_or_cookie_is_shown_even_when_it_is_echoed() {
    let mut entries = entries();
    let headers = entries[REFUSAL]["request"]["headers"].as_array().cloned().unwrap_or_default();
    let bearer = headers.iter().find_map(|header| header["value"].as_str()?.strip_prefix("Bearer ")).expect("a key");
    edit(&mut entries[REFUSAL], |body| *body = json!({ "error": format!("{} {bearer} {COOKIE}", "x ".repeat(140)) }));
    let judged = audit(entries).exits(1);
    let shown = format!("{}{}", judged.output, judged.report);
    assert!(shown.contains("x x x") && !shown.contains(&bearer[..12]) && !shown.contains(COOKIE), "{shown}");
}

#[rstest]
#[case::unrelated(
    r#"{"log":{"entries":[{"request":{"method":"GET","url":"https://example.com/"}}]}}"#,
    3,
    "no answered call"
)]
#[case::empty("", 2, "is not a HAR file")]
#[case::other_json(r#"{"log":"awmock_secret"}"#, 2, "is not a HAR file")]
#[case::cut(&CAPTURE[..2_000], 2, "line 1")]
#[case::zipped("PK\u{3}\u{4}", 2, "ZIP")]
fn a_file_without_evidence_is_no_pass(#[case] text: &str, #[case] exit: i32, #[case] cause: &str) {
    let output = audit_text(text, &[]).exits(exit).output;
    assert!(output.contains(cause) && !output.contains("awmock_"), "{output}");
}
