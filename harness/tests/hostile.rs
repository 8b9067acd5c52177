//! Servers that hang, flood or die: each run ends soon, with the right exit code and the cause.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rstest::rstest;

use crate::support::{Judged, Served, awconform, judge};

type Behaviour = fn(&mut TcpStream) -> io::Result<()>;

const OPEN_ENDED: &str = "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\nconnection: close\r\n";

fn whole(stream: &mut TcpStream, head: &str, body: &[u8]) -> io::Result<()> {
    write!(stream, "{head}content-length: {}\r\n\r\n", body.len())?;
    stream.write_all(body)
}

fn hang(stream: &mut TcpStream) -> io::Result<()> {
    stream.read(&mut [0]).map(drop)
}

fn drip(stream: &mut TcpStream) -> io::Result<()> {
    write!(stream, "{OPEN_ENDED}\r\n")?;
    loop {
        stream.write_all(b" ")?;
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn endless(stream: &mut TcpStream) -> io::Result<()> {
    write!(stream, "{OPEN_ENDED}\r\n[")?;
    loop {
        stream.write_all(&[b' '; 1 << 16])?;
    }
}

fn compressed(stream: &mut TcpStream) -> io::Result<()> {
    static BOMB: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        io::copy(&mut io::repeat(b' ').take(64 << 20), &mut encoder).and_then(|_| encoder.finish()).expect("gzip")
    });
    whole(stream, &format!("{OPEN_ENDED}content-encoding: gzip\r\n"), &BOMB)
}

fn nested(stream: &mut TcpStream) -> io::Result<()> {
    whole(stream, OPEN_ENDED, ["[".repeat(200_000), "]".repeat(200_000)].concat().as_bytes())
}

fn same_continuation(stream: &mut TcpStream) -> io::Result<()> {
    whole(stream, OPEN_ENDED, br#"{"entries":[],"nextAfter":"1","latestSequence":"9"}"#)
}

fn same_cursor(stream: &mut TcpStream) -> io::Result<()> {
    whole(stream, OPEN_ENDED, br#"{"conversations":[],"nextCursor":"again"}"#)
}

fn ever_new_cursor(stream: &mut TcpStream) -> io::Result<()> {
    whole(stream, OPEN_ENDED, format!(r#"{{"conversations":[],"nextCursor":"c{}"}}"#, fastrand::u64(..)).as_bytes())
}

fn redirect(stream: &mut TcpStream) -> io::Result<()> {
    whole(stream, "HTTP/1.1 307 Temporary Redirect\r\nlocation: /elsewhere\r\nconnection: close\r\n", b"")
}

fn html(stream: &mut TcpStream) -> io::Result<()> {
    whole(stream, "HTTP/1.1 200 OK\r\ncontent-type: text/html\r\nconnection: close\r\n", b"<html>Sign in\x1b[2J</html>")
}

fn half(stream: &mut TcpStream) -> io::Result<()> {
    write!(stream, "{OPEN_ENDED}content-length: 100\r\n\r\n{{\"entries\":")
}

fn server_error(stream: &mut TcpStream) -> io::Result<()> {
    whole(stream, "HTTP/1.1 500 Internal Server Error\r\nconnection: close\r\n", b"")
}

fn come_back_tomorrow(stream: &mut TcpStream) -> io::Result<()> {
    whole(stream, "HTTP/1.1 429 Too Many Requests\r\nretry-after: 86400\r\nconnection: close\r\n", b"")
}

/// A request's first line, and the whole of it with `connection: close`.
fn read_request(stream: &TcpStream) -> io::Result<(String, Vec<u8>)> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut request = format!("{}\r\nconnection: close\r\n\r\n", head.join("\r\n")).into_bytes();
    reader.take(length.unwrap_or(0)).read_to_end(&mut request)?;
    Ok((head.into_iter().next().unwrap_or_default(), request))
}

/// Runs against a server that behaves so for the request lines that it picks, and is the mock for the rest.
fn run(picks: impl Fn(&str) -> bool + Send + Sync + 'static, behaviour: Behaviour, filter: &str) -> Judged {
    let mock = Served::start([]);
    let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
    let url = format!("http://{}", listener.local_addr().expect("an address"));
    let upstream = mock.url().trim_start_matches("http://").to_owned();
    let serve = Arc::new(move |mut stream: TcpStream| {
        let (line, request) = read_request(&stream)?;
        if picks(&line) {
            return behaviour(&mut stream);
        }
        let mut mock = TcpStream::connect(&upstream)?;
        mock.write_all(&request)?;
        io::copy(&mut mock, &mut stream).map(drop)
    });
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let serve = serve.clone();
            std::thread::spawn(move || serve(stream));
        }
    });
    judge(awconform(["run", "--server", &url, "--control", mock.url(), "--timeout=3s", filter]))
}

#[rstest]
#[case::endless(endless, "entries.size-limit", "far over")]
#[case::compressed(compressed, "entries.size-limit", "far over")]
#[case::nested(nested, "wire.shape", "recursion limit")]
#[case::same_continuation(same_continuation, "entries.complete", "does not advance")]
#[case::redirect(redirect, "wire.shape", "a redirect (307)")]
#[case::html(html, "wire.shape", "Sign in")]
#[case::server_error(server_error, "entries.after-exclusive", "got 500 on each")]
fn a_route_that_answers_nonsense_is_blamed(#[case] behaviour: Behaviour, #[case] blamed: &str, #[case] cause: &str) {
    let run = run(|line| line.contains("/entries?after"), behaviour, "entries/after-is-exclusive").exits(1);
    assert!(run.ids("requirements", "failed").contains(&blamed), "{}", run.output);
    assert!(run.output.contains(cause) && !run.output.contains('\x1b'), "{}", run.output);
}

#[rstest]
#[case::same_cursor(same_cursor, "was followed already")]
#[case::ever_new_cursor(ever_new_cursor, "empty pages in a row")]
fn a_scan_without_an_end_is_blamed(#[case] behaviour: Behaviour, #[case] cause: &str) {
    let run =
        run(|line| line.starts_with("GET /v1/chat/conversations?"), behaviour, "list/each-conversation-once").exits(1);
    assert_eq!(run.ids("requirements", "failed"), ["list.complete"]);
    assert!(run.output.contains(cause), "{}", run.output);
}

#[rstest]
#[case::hang(hang, "no whole response within 3s")]
#[case::drip(drip, "no whole response within 3s")]
#[case::half(half, "no answer in 6 attempts")]
#[case::come_back_tomorrow(come_back_tomorrow, "keeps putting off")]
fn a_route_that_never_answers_is_not_judged(#[case] behaviour: Behaviour, #[case] cause: &str) {
    let run = run(|line| line.contains("/entries"), behaviour, "entries/after-is-exclusive").exits(3);
    assert_eq!(run.ids("requirements", "failed"), [""; 0]);
    assert!(run.output.contains(cause), "{}", run.output);
}

#[rstest]
#[case::hang(hang)]
#[case::endless(endless)]
#[case::redirect(redirect)]
#[case::html(html)]
#[case::server_error(server_error)]
fn something_that_is_no_such_server_is_not_judged(#[case] behaviour: Behaviour) {
    let run = run(|_| true, behaviour, "entries").exits(3);
    assert_eq!(run.ids("requirements", "failed"), [""; 0]);
    assert!(run.output.contains("answers no read"), "{}", run.output);
}

#[rstest]
#[case::closing(|_: &mut TcpStream| Ok(()))]
#[case::behind_a_gateway(server_error)]
fn a_server_that_dies_halfway_is_not_accused(#[case] behaviour: Behaviour) {
    let requests = AtomicUsize::new(0);
    let run = run(move |_| requests.fetch_add(1, Ordering::Relaxed) > 300, behaviour, "list").exits(3);
    assert_eq!(run.ids("requirements", "failed"), [""; 0]);
    assert!(run.output.contains("stopped answering"), "{}", run.output);
}

#[test]
fn a_closed_port_is_one_message() {
    let port = TcpListener::bind("127.0.0.1:0").and_then(|listener| listener.local_addr()).expect("a port");
    let run = judge(awconform(["run", "--server", &format!("http://{port}")])).exits(3);
    assert_eq!(run.output.matches("refused").count(), 1, "{}", run.output);
    assert_eq!(run.report["scenarios"], serde_json::json!([]));
}
