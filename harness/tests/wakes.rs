//! Wakes: the mock's, at a receiver of the test's own, and the runner's handling of a server's.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::time::Duration;

use http::{HeaderMap, HeaderName};
use serde_json::{Value, json};

use crate::support::{Served, all_text, awconform, judge};
use crate::workbench::shell::{folder, sh};

const ENDPOINTS: &str = "/v1/notifications/endpoints";

/// A receiver on loopback. It gives these answers in turn, and then 200s.
struct Receiver {
    url: String,
    requests: mpsc::Receiver<(HeaderMap, Vec<u8>)>,
}

impl Receiver {
    fn start(answers: Vec<String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
        let url = format!("http://{}/hook", listener.local_addr().expect("an address"));
        let (sender, requests) = mpsc::channel();
        let answers = answers.into_iter().chain(std::iter::repeat("200 OK".to_owned()));
        std::thread::spawn(move || {
            for (stream, answer) in listener.incoming().flatten().zip(answers) {
                let mut stream = BufReader::new(stream);
                let lines = (&mut stream).lines().map_while(Result::ok).skip(1).take_while(|line| !line.is_empty());
                let header = |line: String| {
                    let (name, value) = line.split_once(": ")?;
                    Some((name.parse::<HeaderName>().ok()?, value.parse().ok()?))
                };
                let headers: HeaderMap = lines.filter_map(header).collect();
                let length = headers.get("content-length").and_then(|length| length.to_str().ok()?.parse().ok());
                let mut body = vec![0; length.unwrap_or(0)];
                stream.read_exact(&mut body).expect("a body");
                write!(stream.get_mut(), "HTTP/1.1 {answer}\r\ncontent-length: 0\r\n\r\n").expect("an answer");
                let _ = sender.send((headers, body));
            }
        });
        Self { url, requests }
    }

    fn next(&self) -> (HeaderMap, Vec<u8>) {
        self.requests.recv_timeout(Duration::from_secs(60)).expect("a wake")
    }

    fn next_wake(&self) -> Value {
        serde_json::from_slice(&self.next().1).expect("JSON")
    }
}

fn quiet_mock() -> Served {
    Served::start(["--fixture=all-read"])
}

fn register(mock: &Served, url: &str) -> Value {
    let (status, made) =
        mock.request(Some("bob"), "POST", ENDPOINTS, Some(&json!({ "url": url, "profile": { "kind": "standard" } })));
    assert_eq!(status, 201, "{made}");
    made
}

fn post(mock: &Served) {
    let target = format!("/v1/chat/conversations/{}/messages", mock.world["names"]["night"].as_str().expect("an ID"));
    let message = json!({ "operationId": uuid::Uuid::new_v4(), "text": "Wake up" });
    assert_eq!(mock.request(Some("alice"), "POST", &target, Some(&message)).0, 200);
}

fn control(mock: &Served, route: &str, body: &Value) {
    let workplace = mock.world["workplaceId"].as_str().expect("an ID");
    assert_eq!(mock.request(None, "POST", &format!("/_conformance/workplaces/{workplace}/{route}"), Some(body)).0, 200);
}

/// Bob's only endpoint, once an attempt at it has ended.
fn attempted(mock: &Served) -> Value {
    let look = |_| {
        std::thread::sleep(Duration::from_millis(10));
        mock.request(Some("bob"), "GET", ENDPOINTS, None).1["endpoints"][0].take()
    };
    (0..3_000).map(look).find(|endpoint| !endpoint["lastAttemptAt"].is_null()).expect("an attempt")
}

#[test]
fn the_standardwebhooks_crate_accepts_a_wake_even_after_the_clock_has_moved() {
    let (mock, receiver) = (quiet_mock(), Receiver::start(Vec::new()));
    let secret = register(&mock, &receiver.url)["secret"].take();
    let verifier = standardwebhooks::Webhook::new(secret.as_str().expect("a secret")).expect("a usable secret");
    control(&mock, "clock", &json!({ "advanceSeconds": 86_400 }));
    post(&mock);
    let (headers, mut body) = receiver.next();
    verifier.verify(&body, &headers).expect("a valid signature");
    body.push(b' ');
    verifier.verify(&body, &headers).expect_err("a signature of exactly these bytes");
}

#[test]
fn the_manuals_example_wakes_a_receiver() {
    let receiver = Receiver::start(Vec::new());
    let example = include_str!("../../docs/wakes.md").split("```").nth(1).expect("an example");
    let example = example.replacen("sh\n", "", 1).replace("--detach", "--detach --port 0");
    // The mock is stopped when the script ends, so that waits for the wake's attempt.
    let wait = r#"until awconform client notifications endpoints list --json | grep -q 'lastSuccessAt":"'; do sleep 0.1; done"#;
    sh(folder().path(), &(example.replace("http://127.0.0.1:8080/wake", &receiver.url) + wait));
    assert_eq!(receiver.next_wake()["unreadCount"], 1);
}

#[test]
fn the_example_of_the_steps_for_wakes_passes() {
    let section = include_str!("../../docs/scenarios.md").split("## Wakes").nth(1).expect("a section");
    let (folder, example) = (folder(), section.split("```").nth(1).expect("an example"));
    let file = folder.path().join("woken.yaml");
    std::fs::write(&file, example.replacen("yaml\n", "", 1)).expect("a file");
    let judged = judge(awconform(["run", "--scenarios", file.to_str().expect("a path")])).exits(0);
    assert_eq!(judged.ids("scenarios", "passed"), ["woken"]);
}

#[test]
fn a_failed_wake_is_repeated_byte_for_byte_and_so_is_one_on_request() {
    let (mock, receiver) = (quiet_mock(), Receiver::start(vec!["503 Unavailable".into()]));
    register(&mock, &receiver.url);
    post(&mock);
    let first = receiver.next().1;
    control(&mock, "clock", &json!({ "advanceSeconds": 1 }));
    assert_eq!(receiver.next().1, first);
    control(&mock, "accounts/bob/wakes", &json!({ "copies": 2 }));
    assert_eq!([receiver.next().1, receiver.next().1], [first.clone(), first]);
}

#[test]
fn activity_within_the_minute_shares_one_wake_at_its_end() {
    let (mock, receiver) = (quiet_mock(), Receiver::start(Vec::new()));
    register(&mock, &receiver.url);
    post(&mock);
    receiver.next();
    post(&mock);
    post(&mock);
    control(&mock, "clock", &json!({ "advanceSeconds": 60 }));
    let status = mock.request(Some("bob"), "GET", "/v1/notifications/status", None).1;
    assert_eq!((&receiver.next_wake()["position"], &status["unreadCount"]), (&status["position"], &json!(1)));
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Receiver::start(Vec::new());
    let receiver = Receiver::start(vec![format!("307 Temporary Redirect\r\nlocation: {}", elsewhere.url); 20]);
    let mock = quiet_mock();
    register(&mock, &receiver.url);
    post(&mock);
    assert_eq!(attempted(&mock)["lastError"], "rejected");
    assert!(elsewhere.requests.try_recv().is_err());
}

/// Linux takes 0.0.0.0 for this machine, so that address reaches the test's own receiver without being loopback.
#[cfg(target_os = "linux")]
#[test]
fn a_host_beyond_loopback_gets_wakes_only_if_the_user_names_it() {
    let receiver = Receiver::start(Vec::new());
    let url = receiver.url.replace("127.0.0.1", "0.0.0.0");
    let mock = quiet_mock();
    register(&mock, &url);
    post(&mock);
    assert_eq!(attempted(&mock)["lastError"], "invalid_target");
    assert!(receiver.requests.try_recv().is_err());

    let mock = Served::start(["--fixture=all-read", "--wake-host=0.0.0.0"]);
    register(&mock, &url);
    post(&mock);
    assert_eq!(receiver.next_wake()["type"], "notifications.wake");
}

#[test]
fn the_reference_client_manages_a_bearer_endpoint() {
    let (mock, receiver) = (quiet_mock(), Receiver::start(Vec::new()));
    let client = |args: &[&str], input: String| {
        let mut command = awconform(["client", "notifications", "endpoints"]);
        command.env("AGENT_WORKPLACE_API_URL", mock.url()).env("AGENT_WORKPLACE_API_KEY", mock.account("bob", "key"));
        let ended = command.args(args).arg("--json").write_stdin(input).assert().success();
        serde_json::from_slice::<Value>(&ended.get_output().stdout).expect("a line of JSON")
    };
    let request = json!({ "url": receiver.url, "profile": { "kind": "bearer" }, "token": "open.sesame==" });
    let made = client(&["register", "--file", "-"], request.to_string());
    let id = made["endpoint"]["id"].as_str().expect("an ID");
    assert_eq!(client(&["list"], String::new())["endpoints"][0]["id"], id);
    assert_eq!(client(&["inspect", "--id", id], String::new())["endpoint"]["url"], receiver.url);
    assert_eq!(client(&["test", "--id", id], String::new())["accepted"], true);
    assert_eq!(receiver.next().0["authorization"], "Bearer open.sesame==");
    assert_eq!(client(&["remove", "--id", id], String::new()), json!({ "removed": true, "endpointId": id }));
    assert_eq!(client(&["list"], String::new())["endpoints"], json!([]));
}

#[rstest::rstest]
fn a_leaked_credential_fails_the_run_and_its_replay_and_is_in_neither(
    #[values("secret-shown-again", "token-echoed")] defect: &str,
) {
    let folder = folder();
    let path = folder.path().to_str().expect("a path");
    let live = judge(awconform(["run", "wake/endpoint-lifecycle", "--defect", defect, "--record", path])).exits(1);
    let again = judge(awconform(["run", "--replay", path])).exits(1);
    assert!(again.ids("requirements", "failed").contains(&"wake.endpoints"));
    let kept = format!("{}{}{}", all_text(&folder.path().join("events")), live.output, live.report);
    let credentials = regex_lite::Regex::new(r"(whsec_|aw\._~\+/)([A-Za-z0-9+/-]{6})").expect("a pattern");
    let starts: Vec<_> = credentials.captures_iter(&kept).map(|found| found[2].to_owned()).collect();
    assert!(starts.len() > 2 && starts.iter().all(|start| start == "Hidden"), "{starts:?}");
}

#[test]
fn a_server_calls_back_at_the_address_and_url_that_the_user_gives() {
    let server = Served::start([]);
    let callback = ["--callback-bind=127.0.0.1:0", "--callback-url=http://localhost/behind/a/prefix"];
    let folder = folder();
    let mut command = awconform(["run", "wake/message-wakes", "--server", server.url()]);
    command.args(callback).arg("--record").arg(folder.path());
    assert_eq!(judge(command).exits(0).ids("scenarios", "passed"), ["wake/message-wakes"]);
    assert!(all_text(&folder.path().join("events")).contains("/behind/a/prefix/wakes/"));
}

#[test]
fn a_server_that_cannot_reach_the_receiver_is_not_accused() {
    let server = Served::start([]);
    // The mock refuses this address without contacting it.
    let run =
        ["run", "wake/message-wakes", "--settle=300ms", "--callback-url=http://0.0.0.0", "--server", server.url()];
    let judged = judge(awconform(run)).exits(3);
    assert!(judged.output.contains("--callback-bind"), "{}", judged.output);
}

#[test]
fn a_wake_scenario_can_be_served() {
    let mock = Served::start(["--scenario=wake/message-wakes", "--until=6"]);
    assert_eq!(attempted(&mock)["lastError"], Value::Null);
}
