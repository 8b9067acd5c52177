//! Who can reach the control API and the inspector. Every request here goes to the test's own mock.

use rstest::rstest;
use serde_json::{Value, json};

use super::wire::{Place, send};
use crate::support::Served;

const PAGE: &str = "GET /_conformance/inspector";
const LIST: &str = "GET /_conformance/workplaces";

#[rstest]
#[case(&["Host: rebound.example"], 403)]
#[case(&["Host: localhost.rebound.example"], 403)]
#[case(&["Host: rebound.example", "Origin: http://rebound.example"], 403)]
#[case(&["Origin: https://other.example"], 403)]
#[case(&["Origin: null"], 403)]
#[case(&["Host: localhost:4517", "Origin: http://localhost:3000"], 403)]
#[case(&["Host: localhost:4517", "Origin: http://localhost:4517"], 200)]
#[case(&["Host: [::1]:4517"], 200)]
fn only_the_mocks_own_page_gets_through(#[case] headers: &[&str], #[case] status: u16) {
    let mock = Served::start([]);
    let workplace = format!("/_conformance/workplaces/{}", mock.world["workplaceId"].as_str().unwrap());
    for line in [PAGE, LIST, &format!("GET {workplace}/journal"), &format!("DELETE {workplace}")] {
        let heard = send(mock.url(), line, headers, &Value::Null);
        assert_eq!((heard.status, heard.header("access-control-allow-origin")), (Some(status), None), "{line}");
    }
    let survived = Place::of(&mock).get("bob", "access/account").status == Some(200);
    assert_eq!(survived, status == 403);
}

#[test]
fn beyond_loopback_the_control_api_needs_the_token_that_was_printed() {
    let [mock, twin] = [(); 2].map(|()| Served::start(["--host=0.0.0.0", "--seed=1"]));
    let token = mock.world["controlToken"].as_str().unwrap();
    assert_ne!(twin.world["controlToken"], token, "a seed must not give the token away");
    assert!(mock.world["inspector"].as_str().unwrap().ends_with(&format!("#token={token}")));

    let make =
        |headers: &[&str]| send(mock.url(), "POST /_conformance/workplaces", headers, &json!({"fixture": "team"}));
    let bearer = format!("Authorization: Bearer {token}");
    make(&[]).refused(401, "control token");
    make(&[&Place::of(&mock).bearer("admin")]).refused(401, "control token");
    make(&[&bearer, "Origin: https://other.example"]).refused(403, "another origin");
    make(&[&bearer, "Host: mock.example"]).ok();
    Place::of(&mock).get("bob", "access/account").ok();

    let page = send(mock.url(), PAGE, &[], &Value::Null);
    assert!(page.header("content-security-policy").unwrap().contains("frame-ancestors 'none'"));
    assert!(!page.body.contains(token));
}

#[test]
fn a_token_that_the_user_set_is_asked_for_and_not_printed() {
    let script = r#"
        AWCONFORM_CONTROL_TOKEN=open-sesame awconform serve --detach --port 0 > printed; . ./printed
        grep -c open-sesame printed || true
        status() { curl -s -o /dev/null -w '%{http_code}\n' "$@" "$AW_URL/_conformance/capabilities"; }
        status; status -H 'Authorization: Bearer open-sesame'"#;
    assert_eq!(super::shell::sh(super::shell::folder().path(), script), "0\n401\n200\n");
}
