//! `certify`, and what `verify` makes of an edited certificate.
//!
//! `stored/` was written by a build of format version 1 that had a few scenarios only. It stands for what users keep,
//! so it must never be made again: every later release has to read it as it is.

use rstest::rstest;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Desk, Says, files_in, repository};
use crate::support::{BINARY, Served};

const CERTIFICATE: &str = "certificate/certificate.json";
const EVENTS: &str = "certificate/evidence/events/entries/after-is-exclusive.jsonl";
const SUITE: &str = "certificate/evidence/suite.json";
const MANIFEST: &str = "certificate/evidence/recording.json";

fn with_stored_files() -> Desk {
    let (desk, stored) = (Desk::new(), repository("harness/tests/gate/stored"));
    for name in files_in(&stored) {
        desk.write(&name, std::fs::read(stored.join(&name)).expect("a stored file"));
    }
    desk
}

#[test]
fn a_clean_server_is_certified_and_verified_offline() {
    let (desk, server) = (Desk::new(), Served::start([]));
    let certify =
        format!("certify --server {} --name '<Example>' --target-version 2.4 --out certificate", server.url());
    desk.run(&certify).exits(0).says("CERTIFIED: <Example> 2.4 meets server-").says("self-attested");
    drop(server);
    desk.run("verify certificate").exits(0).says("yes, it names the current suite").says("self-attested");
    let certificate = desk.json(CERTIFICATE);
    assert_eq!(certificate["suite"]["version"], env!("CARGO_PKG_VERSION"));
    assert!(desk.read("certificate/badge.svg").contains(certificate["profile"].as_str().expect("a profile")));
    assert!(!desk.read("certificate/index.html").contains("<Example>"));
}

#[test]
fn an_sdk_is_certified_for_what_an_adapter_can_show() {
    let desk = Desk::new();
    let adapter = shell_words::quote(&shell_words::join([BINARY, "client", "adapter"])).into_owned();
    desk.run(&format!("certify --adapter {adapter} --out certificate")).exits(0).says("meets client-core");
    desk.run("verify certificate").exits(0).says("client.operation-immutable, client.wait");
}

#[test]
fn a_defective_server_gets_nothing_and_an_earlier_certificate_stays() {
    let (desk, server) = (with_stored_files(), Served::start(["--defect=no-op-add-notifies"]));
    let before = desk.files();
    desk.run(&format!("certify --server {} --out certificate", server.url()))
        .exits(1)
        .says("no certificate was written");
    assert_eq!(desk.files(), before);
    desk.run("verify certificate").exits(0);
}

#[rstest]
#[case("entries/", "takes no filters")]
#[case("--known-failures known.txt", "takes no --known-failures")]
#[case("--scenarios own", "takes no --scenarios")]
#[case("--shard 1/2", "takes no --shard")]
#[case("--config filtered.toml", "takes no filters")]
#[case("--replay recording", "takes no --replay")]
#[case("", "needs a target")]
#[case("--defect removal-bans", "needs a target")]
fn certify_refuses_less_than_the_whole_suite_on_a_real_target(#[case] options: &str, #[case] cause: &str) {
    let desk = Desk::new();
    desk.write("filtered.toml", "filters = ['entries/']");
    desk.run(&format!("certify --out certificate {options}")).exits(2).says(cause);
    assert!(!desk.path("certificate").exists());
}

#[test]
fn certify_replaces_nothing_of_somebody_elses() {
    let (desk, server) = (Desk::new(), Served::start([]));
    desk.write("site/index.html", "mine");
    desk.run(&format!("certify --server {} --out site", server.url())).exits(2).says("index.html is in the way");
    assert_eq!(desk.read("site/index.html"), "mine");
}

#[test]
fn what_an_earlier_release_wrote_still_opens() {
    let desk = with_stored_files();
    desk.run("verify certificate").exits(0).says("VERIFIED: Stored").says("does not name the current suite");
    let replayed = desk.judge("run --replay certificate/evidence").exits(0);
    assert_eq!(
        replayed.ids("scenarios", "passed").len(),
        desk.json(MANIFEST)["scenarios"].as_array().map_or(0, Vec::len)
    );
    let merged = desk.judge("merge shard-1.json shard-2.json").exits(1).says("expected more than");
    assert_eq!(merged.ids("requirements", "failed"), ["entries.after-exclusive"]);
}

fn edit_json(desk: &Desk, name: &str, pointer: &str, value: Value) {
    let mut json = desk.json(name);
    *json.pointer_mut(pointer).expect("that field") = value;
    desk.write(name, json.to_string());
}

fn replace(desk: &Desk, name: &str, old: &str, new: &str) {
    let text = desk.read(name);
    assert!(text.contains(old), "{name} lacks {old}");
    desk.write(name, text.replace(old, new));
}

fn remove(desk: &Desk, name: &str) {
    std::fs::remove_file(desk.path(name)).expect("that file");
}

/// Makes every digest fit again, as docs/certify.md says that they are made.
fn reseal(desk: &Desk) {
    let digest = |text: &str| hex::encode(Sha256::digest(text));
    let others = files_in(&desk.path("certificate")).into_iter().filter(|name| name != "certificate.json");
    let mut certificate = desk.json(CERTIFICATE);
    certificate["files"] =
        others.map(|name| (name.clone(), digest(&desk.read(&format!("certificate/{name}"))))).collect();
    certificate.as_object_mut().expect("an object").remove("digest");
    certificate.sort_all_objects();
    certificate["digest"] = digest(&certificate.to_string()).into();
    desk.write(CERTIFICATE, certificate.to_string());
}

#[rstest]
#[case::name(|desk: &Desk| edit_json(desk, CERTIFICATE, "/target/name", json!("Other")), "certificate.json was edited")]
#[case::mangled(|desk: &Desk| edit_json(desk, CERTIFICATE, "/profile", json!("everything")), "is not a certificate")]
#[case::page(|desk: &Desk| replace(desk, "certificate/index.html", "Stored", "Other"), "edited: index.html")]
#[case::badge(|desk: &Desk| replace(desk, "certificate/badge.svg", "self-attested", "official"), "edited: badge.svg")]
#[case::timing(|desk: &Desk| replace(desk, EVENTS, "\"ended\":", "\"ended\":1"), "edited: evidence/events")]
#[case::addition(|desk: &Desk| desk.write("certificate/evidence/events/more.jsonl", ""), "added: evidence/events")]
fn any_edit_breaks_a_digest(#[case] edit: fn(&Desk), #[case] problem: &str) {
    let desk = with_stored_files();
    edit(&desk);
    desk.run("verify certificate").exits(1).says(problem);
}

#[rstest]
#[case::profile(|desk: &Desk| edit_json(desk, CERTIFICATE, "/profile", json!("server-full")), "is not the profile")]
#[case::verdict(
    |desk: &Desk| replace(desk, CERTIFICATE, r#""status":"untested""#, r#""status":"passed""#),
    "and the evidence as a must that is untested"
)]
#[case::gaps(|desk: &Desk| edit_json(desk, CERTIFICATE, "/untested", json!([])), "what was untested")]
#[case::date(|desk: &Desk| edit_json(desk, CERTIFICATE, "/issuedAt", json!("2031-01-01T00:00:00Z")), "target or time")]
#[case::suite(|desk: &Desk| replace(desk, SUITE, "title: ", "title: Not "), "the suite in the evidence is not")]
#[case::response(|desk: &Desk| replace(desk, EVENTS, r#"\"sequence\":\"2\""#, r#"\"sequence\":2"#), "wire.shape")]
#[case::request(|desk: &Desk| replace(desk, EVENTS, "after=", "after=1"), "the evidence does not pass")]
#[case::cut_short(|desk: &Desk| desk.write(EVENTS, desk.read(EVENTS).lines().next().expect("a line")), "blocked")]
#[case::no_events(|desk: &Desk| remove(desk, EVENTS), "entries/after-is-exclusive")]
#[case::no_suite(|desk: &Desk| remove(desk, SUITE), "the evidence can't be judged")]
#[case::no_evidence(
    |desk: &Desk| std::fs::remove_dir_all(desk.path("certificate/evidence")).expect("the evidence"),
    "the evidence can't be judged"
)]
#[case::left_out(
    |desk: &Desk| {
        remove(desk, EVENTS);
        edit_json(desk, MANIFEST, "/scenarios", json!([]));
    },
    "entries/after-is-exclusive"
)]
fn an_edit_is_caught_even_when_the_digests_are_made_to_fit(#[case] edit: fn(&Desk), #[case] problem: &str) {
    let desk = with_stored_files();
    reseal(&desk);
    desk.run("verify certificate").exits(0);
    edit(&desk);
    desk.run("verify certificate").exits(1);
    reseal(&desk);
    desk.run("verify certificate").exits(1).says("NOT VERIFIED").says(problem);
}

#[test]
fn there_is_nothing_to_verify_without_a_certificate_that_this_release_knows() {
    let desk = with_stored_files();
    desk.run("verify elsewhere").exits(2).says("can't read elsewhere/certificate.json");
    edit_json(&desk, CERTIFICATE, "/formatVersion", json!(99));
    desk.run("verify certificate").exits(2).says("install a newer awconform");
}
