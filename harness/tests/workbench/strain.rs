//! Many, slow and vanishing clients leave the mock serving, with nothing lost.

use std::io::Write;
use std::net::{Shutdown, TcpStream};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::Value;

use super::wire::{Heard, Place, connect, message, request};
use crate::support::Served;

fn post(place: &Place, text: &str) -> Vec<u8> {
    request(&place.line("POST ~/messages"), &[&place.bearer("bob")], &message(text))
}

#[test]
fn a_thousand_connections_post_at_once_and_each_message_is_kept() {
    let mock = Served::start([]);
    let limit = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
    let place = Place::of(&mock);
    let mut sent: Vec<String> = (0..1_000).map(|n| format!("Message {n}")).collect();
    let start = |text: &String| {
        let (mut stream, mut bytes) = (connect(&place.url), post(&place, text));
        let rest = bytes.split_off(bytes.len() - 5);
        stream.write_all(&bytes).unwrap();
        (stream, rest)
    };
    let mut waiting: Vec<(TcpStream, Vec<u8>)> = sent.iter().map(start).collect();
    assert!(place.texts().is_empty(), "it serves others while all of them are open");
    waiting.iter_mut().for_each(|(stream, rest)| stream.write_all(rest).unwrap());
    waiting.into_iter().for_each(|(stream, _)| drop(Heard::from(stream).ok()));
    let mut kept = place.texts();
    kept.sort();
    sent.sort();
    assert_eq!(kept, sent);
}

#[test]
fn a_request_that_ends_early_changes_nothing_and_a_slow_one_is_served() {
    let mock = Served::start([]);
    let place = Place::of(&mock);
    let bytes = post(&place, "Slow");
    for cut in (0..bytes.len()).step_by(7) {
        let mut stream = connect(&place.url);
        stream.write_all(&bytes[..cut]).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        assert_ne!(Heard::from(stream).status, Some(200));
    }
    let mut garbage = connect(&place.url);
    garbage.write_all(b"\x16\x03\x01\x00 not HTTP\r\n\r\n").unwrap();
    assert_eq!(Heard::from(garbage).status, Some(400));
    assert!(place.texts().is_empty());

    let mut slow = connect(&place.url);
    slow.set_nodelay(true).unwrap();
    for piece in bytes.chunks(9) {
        slow.write_all(piece).unwrap();
        place.get("alice", "notifications/status").ok();
    }
    Heard::from(slow).ok();
    assert_eq!(place.texts(), ["Slow"]);
}

#[test]
fn clients_that_vanish_or_never_read_hold_up_nobody() {
    let mock = Served::start(["--fixture=page-cut"]);
    let place = Place::of(&mock);
    let page = request(&place.line("GET ~/entries"), &[&place.bearer("bob")], &Value::Null);
    let mut deaf = Vec::new();
    for n in 0..40 {
        connect(&place.url).write_all(&page).unwrap();
        deaf.push(connect(&place.url));
        deaf[n].write_all(&page).unwrap();
        place.post("alice", &format!("Confirmed {n}")).ok();
    }
    assert_eq!(place.texts()[20..], Vec::from_iter((0..40).map(|n| format!("Confirmed {n}"))));
}

#[cfg(target_os = "linux")]
#[test]
fn a_deleted_workplace_gives_its_memory_back() {
    let mock = Served::start([]);
    let resident_megabytes = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", mock.world["pid"])).unwrap();
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        kilobytes.trim_end_matches("kB").trim().parse::<usize>().unwrap() / 1024
    };
    let idle = resident_megabytes();
    let places = [(); 40].map(|()| Place::open(&mock, "page-cut"));
    assert!(resident_megabytes() > idle + 40, "each holds 1.3 MB");
    places.iter().for_each(|place| drop(place.control("DELETE", "", &Value::Null).ok()));
    let returned = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        resident_megabytes() < idle + 25
    });
    assert!(returned, "it took {idle} MB when idle, and still takes {} MB", resident_megabytes());
}
