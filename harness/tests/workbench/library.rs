//! The public API, from plain and async tests.

use std::time::Duration;

use awconform::Mock;
use serde_json::{Value, json};
use wiremock::{MockServer, ResponseTemplate, matchers::path};

use super::wire::{Heard, column, message, send};

fn call(url: &str, mock: &Mock, line: &str, body: &Value) -> Heard {
    let line = line.replace('~', &format!("/v1/chat/conversations/{}", mock.id("release")));
    send(url, &line, &[&format!("Authorization: Bearer {}", mock.account("bob").key)], body)
}

fn use_a_mock() {
    let mock = Mock::start("release-review").expect("a mock");
    let (url, post) = (mock.url().to_owned(), message("Hello"));
    let whoami = call(&url, &mock, "GET /v1/access/account", &Value::Null).ok();
    assert_eq!([&whoami["accountId"], &whoami["workplaceId"]], [&mock.account("bob").id, mock.workplace_id()]);
    assert_eq!(mock.saved("opening")["entry"]["sequence"], "2");

    mock.fault(json!({ "fault": "lose-response" })).expect("a fault");
    assert_eq!(call(&url, &mock, "POST ~/messages", &post).status, None);
    mock.advance(Duration::from_secs(31 * 86_400)).expect("a clock");
    assert_eq!(call(&url, &mock, "GET /v1/notifications/status", &Value::Null).ok()["unreadCount"], 0);
    assert_eq!(column(&mock.journal().into(), "operation"), ["accounts.status", "chat.post", "notifications.status"]);
    assert!(!format!("{mock:?}").contains(&mock.account("bob").key));

    let mut open = super::wire::connect(&url);
    drop(mock);
    assert!(!matches!(std::io::Read::read(&mut open, &mut [0]), Ok(1..)), "dropping it closes its connections");
}

#[test]
fn a_mock_works_in_a_plain_test() {
    use_a_mock();
}

#[tokio::test]
async fn a_mock_works_in_an_async_test() {
    use_a_mock();
}

#[test]
fn a_mistake_is_an_error_that_names_it() {
    assert!(Mock::start("teem").unwrap_err().to_string().contains("did you mean `team`?"));
    assert!(Mock::builder().variant("none-such").start("team").unwrap_err().to_string().contains("unknown variant"));
    let refused = Mock::start("team").unwrap().fault(json!({ "fault": "delay", "account": "bobb" }));
    assert!(refused.unwrap_err().to_string().contains("did you mean `bob`?"));
    assert!(awconform::run(["--sever", "x"]).unwrap_err().to_string().contains("--server"));
}

#[test]
#[should_panic(expected = "did you mean `alice`?")]
fn an_unknown_handle_panics_with_the_nearest() {
    Mock::start("team").unwrap().account("alise");
}

#[tokio::test]
async fn workplaces_are_mounted_beside_a_servers_own_mocks() {
    let server = MockServer::start().await;
    let (url, [one, two]) = (server.uri(), [(); 2].map(|()| Mock::start("release-review").unwrap()));
    one.mount(&server).await;
    two.mount(&server).await;
    wiremock::Mock::given(path("/v1/accounts")).respond_with(ResponseTemplate::new(418)).mount(&server).await;

    let post = message("Once");
    one.fault(json!({ "fault": "lose-response" })).unwrap();
    assert_eq!(call(&url, &one, "POST ~/messages", &post).status, None);
    assert_eq!(call(&url, &one, "POST ~/messages", &post).ok()["entry"]["sequence"], "3");
    for (mock, texts) in [(&one, json!(["Once"])), (&two, json!([]))] {
        let page = call(&url, mock, "GET ~/entries?after=2", &Value::Null);
        assert_eq!(page.header("content-type"), Some("application/json"));
        assert_eq!(json!(column(&page.ok()["entries"], "text")), texts);
    }
    assert_eq!(one.journal().len(), 3);
    assert_eq!(call(&url, &one, "GET /v1/accounts", &Value::Null).status, Some(418));
    send(&url, "GET /v1/notifications", &[], &Value::Null).refused(401, "valid key");
    assert_eq!(send(&url, "GET /_conformance/workplaces", &[], &Value::Null).status, Some(404));
}

#[tokio::test]
async fn the_suite_tells_a_good_server_from_a_bad_one() {
    let judge = |mock: Mock| awconform::run(["--server", mock.url(), "entries/after-is-exclusive"]).unwrap();
    judge(Mock::start("team").unwrap()).assert_passed();

    let verdict = judge(Mock::builder().defect("after-inclusive").start("team").unwrap());
    assert_eq!(verdict.exit_code(), 1);
    assert_eq!(verdict.json()["scenarios"][0]["status"], "failed");
    let panic = std::panic::catch_unwind(|| verdict.assert_passed()).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("entries.after-exclusive"));
}
