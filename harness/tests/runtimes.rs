//! `run --runtime`: good runtimes pass, bad ones are blamed rightly, and wild ones are stopped.

use std::path::Path;

use rstest::rstest;

use crate::support::{BINARY, Judged, awconform, judge};

const MANUAL: &str = include_str!("../../docs/runtimes.md");
const ONE_SCENARIO: &str = "runtime/a-first-wake";

fn reference(options: &str) -> String {
    format!("{} catch-up {options}", shell_words::quote(BINARY))
}

fn run(runtime: &str, more: &[&str]) -> Judged {
    judge(awconform(["run", "--runtime", runtime].into_iter().chain(more.iter().copied())))
}

fn script(text: &str) -> String {
    shell_words::join(["sh", "-c", text])
}

/// The text of the manual's code blocks in this language.
fn blocks(language: &str) -> Vec<&'static str> {
    MANUAL
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

fn findings(judged: &Judged) -> Vec<&serde_json::Value> {
    judged.report["scenarios"].as_array().into_iter().flatten().map(|scenario| &scenario["findings"]).collect()
}

#[test]
fn the_reference_runtime_earns_a_certificate_that_verifies_offline() {
    let folder = tempfile::tempdir().expect("a folder");
    let out = folder.path().join("certificate").display().to_string();
    let runtime = reference("");
    let judged = judge(awconform(["certify", "--runtime", &runtime, "--out", &out])).exits(0);
    assert_eq!(judged.ids("requirements", "passed").len(), 25, "{}", judged.output);
    assert_eq!(judged.ids("scenarios", "warned"), [""; 0]);
    assert!(judged.output.contains("runtime/sweep-kills: tried 22 crash points"), "{}", judged.output);
    assert!(judged.output.contains("a ring of 3 runtimes, at a budget of 3: 7 runs, 9 posts"), "{}", judged.output);
    awconform(["verify", &out]).assert().success();
}

#[test]
fn a_crash_point_is_named_with_its_timeline_and_replays_alike() {
    let folder = tempfile::tempdir().expect("a folder");
    let recording = folder.path().join("recording").display().to_string();
    let runtime = reference("--defect saves-before-the-work");
    let live = run(&runtime, &["runtime/sweep-kills-with-a-marker", "--record", &recording]).exits(1);
    for line in blocks("text")[0].lines().map(str::trim) {
        assert!(live.output.contains(line), "`{line}` is not in:\n{}", live.output);
    }
    let replayed = judge(awconform(["run", "--replay", &recording])).exits(1);
    assert_eq!(findings(&replayed), findings(&live));
}

#[test]
fn the_python_example_is_the_manuals_wrapper_and_survives_faults_and_kills() {
    assert_eq!(blocks("python"), [include_str!("../examples/python-runtime/runtime.py")]);
    let filters =
        ["runtime/a-first", "runtime/handler", "runtime/killed", "runtime/stale", "runtime/reply", "--strict"];
    run("python3 harness/examples/python-runtime/runtime.py", &filters).exits(0);
}

#[test]
fn the_manuals_scenario_tells_a_good_runtime_from_a_bad_one() {
    let folder = tempfile::tempdir().expect("a folder");
    let file = folder.path().join("own.yaml");
    std::fs::write(&file, blocks("yaml")[0]).expect("a file");
    let own = ["--scenarios", &file.display().to_string()];
    run(&reference(""), &own).exits(0);
    let bad = run(&reference("--defect marker-to-own-reply"), &own).exits(1);
    assert!(bad.ids("requirements", "failed").contains(&"runtime.no-jump"));
}

#[rstest]
#[case("--poll 200ms", "runtime/woken-twice")]
#[case("--listen 127.0.0.1:0", "runtime/overlap")]
#[case("--listen 127.0.0.1:0", "runtime/killed-after-acknowledging")]
fn a_daemon_passes(#[case] options: &str, #[case] filter: &str) {
    let judged = run(&reference(options), &["--daemon", "--strict", filter]).exits(0);
    assert_eq!(judged.ids("scenarios", "skipped"), [""; 0]);
}

#[rstest]
#[case::hangs("sleep 600", &["--timeout=200ms"], "hung for 0.6 s")]
#[case::floods_its_output("yes", &[], "flooding its output")]
#[case::forks("for n in $(seq 200); do sleep 600 & done; wait", &[], "too many processes")]
#[case::fails("echo no luck >&2; exit 7", &[], "exited with 7 (no luck)")]
#[case::is_no_daemon("true", &["--daemon"], "though a daemon stays up")]
fn a_wild_runtime_is_stopped_and_leaves_nothing(#[case] body: &str, #[case] more: &[&str], #[case] said: &str) {
    let folder = tempfile::tempdir().expect("a folder");
    let traces = folder.path().join("traces");
    let helper = format!("sleep 600 >/dev/null 2>&1 & echo $! $AWCONFORM_STATE_DIR > {}", traces.display());
    let judged = run(&script(&format!("{helper}; {body}")), &[more, &[ONE_SCENARIO]].concat()).exits(1);
    assert!(judged.ids("requirements", "failed").contains(&"runtime.finishes"), "{}", judged.output);
    assert!(judged.output.contains(said), "{}", judged.output);
    let traces = std::fs::read_to_string(traces).expect("the runtime ran");
    let (helper, state) = traces.trim().split_once(' ').expect("two words");
    assert!(!Path::new(state).exists());
    // A process that is dead, and not yet reaped, has no command line.
    assert_eq!(std::fs::read(format!("/proc/{helper}/cmdline")).unwrap_or_default(), b"");
}

#[rstest]
#[case::loops("'/v1/notifications'", "looped, and was stopped after 100 requests")]
#[case::floods_the_server("f'/v1/nothing/{n}'", "stopped after 5000 requests")]
fn endless_requests_are_stopped(#[case] path: &str, #[case] said: &str) {
    let program = format!(
        "import http.client, itertools, os
server = http.client.HTTPConnection(os.environ['AGENT_WORKPLACE_API_URL'][7:])
for n in itertools.count():
    server.request('GET', {path}, headers={{'Authorization': 'Bearer ' + os.environ['AGENT_WORKPLACE_API_KEY']}})
    server.getresponse().read()"
    );
    let judged = run(&shell_words::join(["python3", "-c", &program]), &[ONE_SCENARIO]).exits(1);
    assert!(judged.output.contains(said), "{}", judged.output);
}

#[test]
fn a_runtime_that_does_nothing_proves_nothing() {
    let judged = run("true", &["runtime.quiet", "runtime.backs-off"]).exits(1);
    assert_eq!(judged.ids("requirements", "passed"), [""; 0]);
    assert_eq!(judged.ids("requirements", "failed"), ["runtime.no-loss", "runtime.acknowledges"]);
}

#[test]
fn a_runtime_gets_none_of_the_users_keys_and_its_own_is_in_no_report() {
    let runtime = script(
        "echo \"[$AGENT_WORKPLACE_CREDENTIALS_FILE$AWCONFORM_CONTROL_TOKEN] $AGENT_WORKPLACE_API_KEY\" >&2; exit 1",
    );
    let mut command = awconform(["run", "--runtime", &runtime, ONE_SCENARIO]);
    command.env("AGENT_WORKPLACE_CREDENTIALS_FILE", "mine.json").env("AWCONFORM_CONTROL_TOKEN", "my-control-token");
    let judged = judge(command).exits(1);
    assert!(judged.output.contains("exited with 1 ([] ********"), "{}", judged.output);
}

#[test]
fn a_command_that_does_not_exist_is_no_verdict() {
    let judged = run("./no-such-runtime", &[]).exits(3);
    assert!(judged.output.contains("can't start `./no-such-runtime`"), "{}", judged.output);
}

#[rstest]
#[case("{ when: [{ before: entries }] }", "nothing happens here")]
#[case("{ when: [{ before: entrees, then: kill }] }", "entries")]
#[case("{ when: [{ after: handle, then: overlap }] }", "need `before`")]
#[case("{ when: [{ before: post, then: kill, status: 503 }] }", "`status` goes with")]
#[case("{ sweep: { do: [{ as: bob, pass: {} }] } }", "can't run the runtime")]
fn a_mistake_in_a_pass_is_named(#[case] pass: &str, #[case] said: &str) {
    let folder = tempfile::tempdir().expect("a folder");
    let file = folder.path().join("own.yaml");
    let text = format!(
        "title: T\njudges: runtime\nfixture: team\nsteps:\n  - {{ as: bob, pass: {pass}, proves: runtime.quiet }}\n"
    );
    std::fs::write(&file, text).expect("a file");
    let judged = run("true", &["--scenarios", &file.display().to_string()]).exits(2);
    assert!(judged.output.contains(said), "{}", judged.output);
}
