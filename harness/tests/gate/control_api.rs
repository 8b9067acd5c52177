//! A vendor's first hour: what is wrong with a control API is said at the start, and nobody is accused.

use std::sync::atomic::{AtomicUsize, Ordering};

use rstest::rstest;
use serde_json::{Value, json};

use super::relay::{Answer, Passing, Relay};
use super::{Desk, Says};

fn fixed(status: u16, body: &str) -> Answer {
    (status, body.to_owned())
}

fn edited(request: &Passing<'_>, edit: fn(&mut Value)) -> Answer {
    let (status, body) = request.pass();
    let mut body = serde_json::from_str(&body).expect("JSON");
    edit(&mut body);
    (status, body.to_string())
}

fn each_account(workplace: &mut Value, edit: fn(&mut Value)) {
    workplace["accounts"].as_array_mut().expect("accounts").iter_mut().for_each(edit);
}

#[rstest]
#[case::absent("/capabilities", |_: &Passing| fixed(404, ""), "Name its URL with --control")]
#[case::guarded("/capabilities", |_: &Passing| fixed(401, ""), "set AWCONFORM_CONTROL_TOKEN")]
#[case::bare_list("/capabilities", |_: &Passing| fixed(200, r#"["workplaces"]"#), "is not the documented JSON")]
#[case::nothing_declared("/capabilities", |_: &Passing| fixed(200, r#"{"capabilities":[]}"#), "declare `workplaces`")]
#[case::crashes("/workplaces", |_: &Passing| fixed(500, "no such table"), "500 no such table")]
#[case::snake_case("/workplaces", |_: &Passing| fixed(200, r#"{"workplace_id":1,"accounts":[]}"#), "`workplaceId`")]
#[case::no_accounts("/workplaces", |it: &Passing| edited(it, |made| made["accounts"] = json!([])), "without the account")]
#[case::dead_keys(
    "/workplaces",
    |it: &Passing| edited(it, |made| each_account(made, |account| account["key"] = "never-stored".into())),
    "answers no read by an account that the control API made"
)]
#[case::one_workplace(
    "/workplaces",
    |it: &Passing| edited(it, |made| made["workplaceId"] = "5b0e0000-0000-4000-8000-000000000001".into()),
    "two requests got the same workplace"
)]
#[case::no_clock("/clock", |_: &Passing| fixed(404, ""), "declares `clock`, but it refused")]
#[case::idle_clock("/clock", |_: &Passing| fixed(204, ""), "declares `clock`, but moving it on 32 days changed nothing")]
#[case::idle_sequence("/sequence", |_: &Passing| fixed(204, ""), "the next entry got 2")]
fn a_fault_is_named_before_any_scenario(
    #[case] route: &'static str,
    #[case] answer: fn(&Passing<'_>) -> Answer,
    #[case] cause: &str,
) {
    let relay = Relay::start(move |request| if request.ends_with(route) { answer(request) } else { request.pass() });
    let run = Desk::new().judge(&format!("run --server {}", relay.url())).exits(3).says(cause);
    assert_eq!(run.report["scenarios"], json!([]));
}

#[test]
fn two_routes_are_enough_to_start_and_a_run_of_skips_is_not_green() {
    let relay = Relay::start(|request| match request.ends_with("/capabilities") {
        true => fixed(200, r#"{"capabilities":["workplaces","sequence"]}"#),
        false => request.pass(),
    });
    let run = |filter| Desk::new().run(&format!("run --server {} {filter}", relay.url()));
    run("entries/after-is").exits(0).says("unknown capability `sequence`; did you mean `sequences`?");
    run("entries.retention").exits(3).says("does not declare `clock`").says("no scenario ran");
}

#[test]
fn wait_ready_waits_for_a_server_that_is_starting() {
    let asked = AtomicUsize::new(0);
    let relay = Relay::start(move |request| match asked.fetch_add(1, Ordering::Relaxed) {
        ..3 => fixed(502, "starting"),
        _ => request.pass(),
    });
    let run = |more| Desk::new().run(&format!("run entries/after-is --server {} {more}", relay.url()));
    run("").exits(3).says("502 starting");
    run("--wait-ready 5m").exits(0);
}

#[test]
fn wait_ready_gives_up_with_the_last_cause() {
    let relay = Relay::start(|_| fixed(502, "starting"));
    let run = Desk::new().run(&format!("run --server {} --wait-ready 300ms", relay.url()));
    run.exits(3).says("still not ready after 300ms").says("502 starting");
}
