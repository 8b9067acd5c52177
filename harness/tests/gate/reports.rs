//! What a run writes: every format says the same, whole, and with the target's text as mere text.

use std::process::Stdio;
use std::sync::{Arc, mpsc};

use parking_lot::Mutex;
use rstest::rstest;
use rustix::process::{Pid, Signal, kill_process};

use super::relay::Relay;
use super::{Desk, Says, ended};
use crate::support::BINARY;

const ALL: &str = "--report json=r.json --report junit=r.xml --report html=r.html --report markdown=r.md";
const FILES: [&str; 4] = ["r.html", "r.json", "r.md", "r.xml"];

#[test]
fn a_failure_tells_its_story_in_every_format() {
    let desk = Desk::new();
    let run = desk.run(&format!("run --defect removal-bans readd/after-removal {ALL}")).exits(1);
    for text in FILES.map(|name| desk.read(name)).iter().chain([&run.output]) {
        for part in [
            "readd.not-a-ban",
            "any participant who remains can add the agent back",
            "scenarios/readd/after-removal.yaml",
            "as admin: POST /v1/chat/conversations/$release/remove",
            "expected success, but it was refused with 403",
            "awconform run --defect removal-bans readd/after-removal",
        ] {
            assert!(text.contains(part), "expected {part:?} in:\n{text}");
        }
    }
    let schema = serde_json::from_str(&desk.run("schema report").exits(0).output).expect("JSON");
    let mut report = desk.json("r.json");
    jsonschema::validate(&schema, &report).expect("the report fits its schema");
    report["scenarios"][0]["status"] = "green".into();
    assert!(!jsonschema::is_valid(&schema, &report));
}

#[test]
fn junit_is_red_exactly_when_the_run_is() {
    let desk = Desk::new();
    desk.write("known.txt", "entries.after-exclusive entries/after-is-exclusive");
    for (options, exit, counts) in [
        ("", 0, r#"failures="0" errors="0""#),
        ("--defect after-inclusive", 1, r#"failures="1" errors="0""#),
        ("--defect after-inclusive --known-failures known.txt", 0, r#"failures="0" errors="0""#),
        ("--known-failures known.txt", 1, r#"failures="1" errors="0""#),
        ("--require server-core", 3, r#"failures="0" errors="1""#),
    ] {
        desk.run(&format!("run entries/after-is-exclusive --report junit=r.xml {options}")).exits(exit);
        let xml = desk.read("r.xml");
        assert!(xml.lines().any(|line| line.starts_with("<testsuites") && line.contains(counts)), "{options}: {xml}");
    }
}

#[test]
fn colour_is_for_terminals() {
    let coloured = |variables: &[&str]| {
        let desk = Desk::new();
        let mut command = desk.command("run entries/after-is");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().map(|name| (name, "1")));
        ended(command).exits(0).output.contains('\x1b')
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(coloured), [false, true, false]);
}

#[test]
fn a_report_on_stdout_has_it_to_itself() {
    let ended = Desk::new().command("run entries/after-is --report json=-").output().expect("it runs");
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&ended.stdout).expect("only JSON")["exitCode"], 0);
    assert!(String::from_utf8_lossy(&ended.stderr).contains("PASSED"));
}

#[rstest]
#[case("--report json=file/r.json", "can't write file/r.json")]
#[case("--report html=.", "can't write .")]
#[case("--report json=r --report junit=r", "two reports would be written to r")]
#[case("--report xml=r.xml", "unknown report format `xml`")]
#[case("--record file", "can't write in file")]
fn a_path_that_will_not_do_is_refused_before_the_target_is_contacted(#[case] options: &str, #[case] cause: &str) {
    let desk = Desk::new();
    desk.write("file", "mine");
    let (contacted, contacts) = mpsc::channel();
    let relay = Relay::start(move |request| contacted.send(()).map_or((500, String::new()), |()| request.pass()));
    desk.run(&format!("run --server {} {options}", relay.url())).exits(2).says(cause);
    assert_eq!((contacts.try_iter().count(), desk.files(), desk.read("file")), (0, vec!["file".into()], "mine".into()));
}

#[test]
fn ctrl_c_leaves_whole_reports_that_do_not_pass() {
    let desk = Desk::new();
    let (leaving, left) = mpsc::channel();
    let relay = Relay::start(move |request| {
        if request.ends_with("/leave") {
            let _ = leaving.send(());
        }
        request.pass()
    });
    let mut command = std::process::Command::new(BINARY);
    command.args(["run", "--jobs=1", "--server", &relay.url()]).args(ALL.split(' '));
    let mut run = command.current_dir(desk.path("")).stdout(Stdio::null()).spawn().expect("it starts");
    left.recv().expect("the run gets under way");
    kill_process(Pid::from_child(&run), Signal::INT).expect("a signal");
    assert_eq!(run.wait().expect("it ends").code(), Some(3));
    assert_eq!(desk.files(), FILES);
    assert_eq!(desk.json("r.json")["aborted"], "the run was interrupted");
    assert!(desk.read("r.xml").trim_end().ends_with("</testsuites>") && desk.read("r.html").ends_with("</html>"));
}

#[rstest]
#[case::in_an_error(403)]
#[case::in_a_result(200)]
fn a_target_gets_no_key_and_no_command_into_any_output(#[case] status: u16) {
    const TOKEN: &str = "control+token/of=theirs";
    const MISCHIEF: &str = "\u{1b}[2J\u{7}\n::error::owned\n##[error]x <script>alert(1)</script> ]]> [a](http://b)";
    let keys = Arc::new(Mutex::new(vec!["token/of".to_owned()]));
    let seen = keys.clone();
    let relay = Relay::start(move |request| {
        if !request.ends_with("/leave") {
            return request.pass();
        }
        let key = request.token();
        let escaped: String = key.bytes().map(|byte| format!("\\u{byte:04x}")).collect();
        seen.lock().extend([key.to_owned(), escaped.replace('\\', "")]);
        let echo = format!("{key} {escaped} {TOKEN} {}", TOKEN.replace('+', "%2B"));
        (status, if status == 200 { format!(r#"{{"changed":"{echo}"}}"#) } else { format!("{MISCHIEF} {echo}") })
    });
    let desk = Desk::new();
    let mut command = desk.command(&format!("run leave.self -v --server {} --record recording {ALL}", relay.url()));
    command.env("AWCONFORM_CONTROL_TOKEN", TOKEN);
    let run = ended(command).exits(1).says("********");
    desk.write("terminal", run.output);
    for name in desk.files() {
        let text = desk.read(&name);
        let unquoted = text.replace('\\', "");
        assert!(!keys.lock().iter().any(|key| unquoted.contains(key)), "a key is in {name}");
        if !name.starts_with("recording/") {
            assert!(!text.contains(['\u{1b}', '\u{7}']) && !text.contains("##["), "{name}: {text}");
            assert!(!text.lines().any(|line| line.trim_start().starts_with("::")), "{name}: {text}");
        }
    }
    for markup in ["r.html", "r.md", "r.xml"].map(|name| desk.read(name)) {
        assert_eq!(markup.contains("alert(1)"), status == 403);
        assert!(!markup.contains("<script>alert") && !markup.contains("]]>"), "{markup}");
    }
}
