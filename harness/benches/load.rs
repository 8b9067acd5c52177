//! A load generator on one thread. It checks the status of every response.

use std::cell::Cell;
use std::io;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

const CONNECTIONS: usize = 32;

/// When a load ends.
#[derive(Clone, Copy)]
pub enum Until {
    Time(Duration),
    Count(usize),
}

/// The bytes of a request.
pub fn request(method: &str, target: &str, key: &str, body: Option<&Value>) -> Vec<u8> {
    let content =
        |body: String| format!("content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    let rest = body.map_or_else(|| "\r\n".into(), |body| content(body.to_string()));
    format!("{method} {target} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {key}\r\n{rest}").into_bytes()
}

/// Sends one request, and gives the body of its answer.
pub fn once(address: &str, request: &[u8]) -> io::Result<Vec<u8>> {
    block_on(async {
        let mut connection = Connection::open(address).await?;
        connection.exchange(request).await?;
        Ok(connection.body)
    })
}

/// Sends the requests that `next` makes over all connections, and gives their number.
pub fn apply<R: AsRef<[u8]>>(address: &str, until: Until, next: impl Fn() -> R) -> io::Result<usize> {
    let (started, sent) = (Instant::now(), Cell::new(0));
    let goes_on = || match until {
        Until::Time(time) => started.elapsed() < time,
        Until::Count(count) => sent.get() < count,
    };
    let client = || async {
        let mut connection = Connection::open(address).await?;
        while goes_on() {
            sent.set(sent.get() + 1);
            connection.exchange(next().as_ref()).await?;
        }
        io::Result::Ok(())
    };
    block_on(futures_util::future::try_join_all((0..CONNECTIONS).map(|_| client())))?;
    Ok(sent.get())
}

fn block_on<T>(work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(work)
}

struct Connection {
    stream: BufReader<TcpStream>,
    line: String,
    body: Vec<u8>,
}

impl Connection {
    async fn open(address: &str) -> io::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream: BufReader::with_capacity(1 << 16, stream), line: String::new(), body: Vec::new() })
    }

    async fn exchange(&mut self, request: &[u8]) -> io::Result<()> {
        self.stream.write_all(request).await?;
        let succeeded = self.next_line().await?.starts_with("HTTP/1.1 2");
        let mut length = 0;
        while let Some((name, value)) = self.next_line().await?.split_once(':') {
            if name.eq_ignore_ascii_case("content-length") {
                length = value.trim().parse().map_err(io::Error::other)?;
            }
        }
        self.body.resize(length, 0);
        self.stream.read_exact(&mut self.body).await?;
        if succeeded {
            Ok(())
        } else {
            Err(io::Error::other(format!("failed: {}", String::from_utf8_lossy(&self.body))))
        }
    }

    async fn next_line(&mut self) -> io::Result<&str> {
        self.line.clear();
        self.stream.read_line(&mut self.line).await?;
        Ok(&self.line)
    }
}
