//! Each command at the usual size and at ten times that, and a run against a distant server.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::load::{self, Until};
use crate::server::Server;
use crate::table::{heading, interleaved, timed};
use crate::{AWCONFORM, Fallible, mock};

const SCALES: [usize; 2] = [1, 10];
const LATENCY: Duration = Duration::from_millis(50);

/// Prints a row for what `measure` takes at each scale.
fn row(name: &str, mut measure: impl FnMut(usize) -> Fallible<f64>) -> Fallible {
    let medians = interleaved(3, &SCALES, |scale| Ok([measure(*scale)?]))?;
    let ([usual], [large]) = (medians[0], medians[1]);
    println!("| {name} | {usual:.0} | {large:.0} | {:.1}x |", large / usual);
    Ok(())
}

/// Times the binary in this folder, with these words as its arguments.
fn awconform(folder: &Path, words: &str) -> Fallible<f64> {
    timed(Command::new(AWCONFORM).args(words.split(' ')).current_dir(folder))
}

pub fn at_two_sizes() -> Fallible {
    let folder = tempfile::tempdir()?;
    heading(&["Command, and its usual size", "ms", "ms at ten times that", "Growth"]);
    clients()?;
    audits(folder.path())?;
    runs(folder.path())?;
    heading(&["Once", "ms"]);
    let mock = Server::mock()?;
    let certify = awconform(folder.path(), &format!("certify --out certificate --server {}", mock.said("/url")))?;
    println!("| `certify`, for a server | {certify:.0} |");
    println!("| `verify` of that | {:.0} |", awconform(folder.path(), "verify certificate")?);
    let runtime = tokio::runtime::Runtime::new()?;
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0"))?;
    let run = format!("run --server http://{}", listener.local_addr()?);
    runtime.spawn(distant(listener, mock.address().to_owned()));
    println!("| The server suite, with {LATENCY:?} added to each request | {:.0} |", awconform(folder.path(), &run)?);
    Ok(())
}

fn clients() -> Fallible {
    let (page, _) = mock::saved_page()?;
    let handler = Server::peer("axum", page.path())?;
    let as_bob = |messages: usize| -> Fallible<(Server, Command)> {
        let (mock, mut command) = (Server::mock()?, Command::new(AWCONFORM));
        load::apply(mock.address(), Until::Count(messages), || mock.post())?;
        command.env("AGENT_WORKPLACE_API_URL", mock.said("/url"));
        command.env("AGENT_WORKPLACE_API_KEY", mock.account("bob", "key"));
        Ok((mock, command))
    };
    row("`client chat entries`, 5 entries", |scale| {
        let (mock, mut command) = as_bob(50)?;
        command.args(["client", "chat", "entries", "--json", "--id", mock.said("/names/release")]);
        timed(command.arg(format!("--limit={}", 5 * scale)))
    })?;
    row("`catch-up`, 500 messages", |scale| {
        let ((_mock, mut command), state) = (as_bob(500 * scale)?, tempfile::tempdir()?);
        command.env("AWCONFORM_HANDLER_URL", format!("{}/handler", handler.said("/url")));
        command.envs([("AWCONFORM_TRIGGER", "wake"), ("AWCONFORM_REPLY_BUDGET", "1")]);
        timed(command.env("AWCONFORM_STATE_DIR", state.path()).arg("catch-up"))
    })
}

fn audits(folder: &Path) -> Fallible {
    let (page, target) = mock::saved_page()?;
    let exchange = json!({
        "startedDateTime": "2026-01-01T00:00:00.000Z",
        "time": 1,
        "request": {
            "method": "GET",
            "url": format!("http://127.0.0.1{target}"),
            "headers": [{"name": "authorization", "value": "Bearer the-key-of-a-reader"}],
        },
        "response": {"status": 200, "headers": [], "content": {"text": fs::read_to_string(page)?}},
    });
    for scale in SCALES {
        let capture = json!({"log": {"version": "1.2", "entries": vec![&exchange; 1_000 * scale]}});
        fs::write(folder.join(format!("{scale}.har")), capture.to_string())?;
    }
    row("`audit`, 1,000 pages of entries", |scale| awconform(folder, &format!("audit {scale}.har")))
}

/// The large suite is ten copies of the server scenarios.
fn runs(folder: &Path) -> Fallible {
    for file in walkdir::WalkDir::new("scenarios").min_depth(2).into_iter().flatten() {
        let name = file.path().strip_prefix("scenarios")?;
        let of_a_server = !["requirements", "client", "runtime"].iter().any(|topic| name.starts_with(topic));
        for (scale, copy) in SCALES.into_iter().flat_map(|scale| (0..scale).map(move |copy| (scale, copy))) {
            let to = folder.join(format!("suite{scale}/{copy}")).join(name);
            if of_a_server && file.file_type().is_file() {
                fs::create_dir_all(to.parent().ok_or("no folder")?)?;
                fs::copy(file.path(), to)?;
            }
        }
    }
    row("`run`, the server suite", |n| {
        awconform(folder, &format!("run --scenarios suite{n} --shard 1/1 --report json={n}.json"))
    })?;
    row("`run --record` of that", |n| awconform(folder, &format!("run --scenarios suite{n} --record recording{n}")))?;
    row("`run --replay` of that", |n| awconform(folder, &format!("run --replay recording{n}")))?;
    ["json", "junit", "markdown", "html"].into_iter().try_for_each(|format| {
        let merge = |n| awconform(folder, &format!("merge {n}.json --report {format}=report"));
        row(&format!("`merge` of that, with the `{format}` report"), merge)
    })
}

/// Passes connections on to a server, and holds back what each client sends.
async fn distant(listener: TcpListener, server: String) -> std::io::Result<()> {
    loop {
        let (near, far) = (listener.accept().await?.0, TcpStream::connect(&server).await?);
        near.set_nodelay(true).and(far.set_nodelay(true))?;
        let ((mut requests, mut client), (mut responses, mut server)) = (near.into_split(), far.into_split());
        tokio::spawn(async move { tokio::io::copy(&mut responses, &mut client).await });
        tokio::spawn(async move {
            let mut bytes = vec![0; 1 << 20];
            while let count @ 1.. = requests.read(&mut bytes).await? {
                tokio::time::sleep(LATENCY).await;
                server.write_all(&bytes[..count]).await?;
            }
            std::io::Result::Ok(())
        });
    }
}
