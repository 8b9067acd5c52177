//! The mock, doing real work, beside peers that serve the same bytes as a fixed stub.

use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::load::{self, Until};
use crate::server::Server;
use crate::table::{heading, interleaved};
use crate::{Fallible, peers};

const SERVERS: [&str; 3] = ["awconform", "wiremock-rs", "axum"];
const ROUND: Until = Until::Time(Duration::from_secs(3));

/// A mock whose conversation has twenty entries.
pub fn filled() -> Fallible<Server> {
    let mock = Server::mock()?;
    load::apply(mock.address(), Until::Count(18), || mock.post())?;
    Ok(mock)
}

/// The mock's page of twenty entries in a file, and its target.
pub fn saved_page() -> Fallible<(NamedTempFile, String)> {
    let (mock, file) = (filled()?, NamedTempFile::new()?);
    std::fs::write(&file, load::once(mock.address(), &mock.get("bob", &mock.page(0)))?)?;
    Ok((file, mock.page(0)))
}

/// The key with which this server gives the page.
fn key_of(server: &Server) -> &str {
    Some(server.account("bob", "key")).filter(|key| !key.is_empty()).unwrap_or(peers::KEY)
}

pub fn throughput() -> Fallible {
    let (page, target) = saved_page()?;
    let contenders = [SERVERS.as_slice(), &["awconform, posting"]].concat();
    // Each round has a new process, since wiremock-rs keeps every request that it has matched.
    let medians = interleaved(5, &contenders, |name| {
        let server = if name.starts_with("awconform") { filled()? } else { Server::peer(name, page.path())? };
        let read = load::request("GET", &target, key_of(&server), None);
        let [rate, cpu] = if name.ends_with("posting") {
            server.under(ROUND, || server.post())
        } else {
            server.under(ROUND, || &read)
        }?;
        Ok([rate, cpu, server.megabytes()?])
    })?;
    let title = format!("A page of {} bytes", page.as_file().metadata()?.len());
    heading(&[&title, "Requests/s", "CPU µs/request", "Requests per CPU-second, against wiremock-rs", "MB after"]);
    for (name, [rate, cpu, memory]) in contenders.iter().zip(&medians) {
        println!("| {name} | {rate:.0} | {cpu:.1} | {:.2}x | {memory:.0} |", medians[1][1] / cpu);
    }
    Ok(())
}

pub fn start_up() -> Fallible {
    let (page, target) = saved_page()?;
    let medians = interleaved(31, &SERVERS, |name| {
        let started = Instant::now();
        let server = if *name == "awconform" { Server::mock()? } else { Server::peer(name, page.path())? };
        load::once(server.address(), &load::request("GET", &target, key_of(&server), None))?;
        Ok([started.elapsed().as_secs_f64() * 1e3, server.megabytes()?])
    })?;
    heading(&["Start-up", "ms to the first answer", "Idle MB"]);
    for (name, [time, memory]) in SERVERS.iter().zip(medians) {
        println!("| {name} | {time:.1} | {memory:.1} |");
    }
    Ok(())
}
