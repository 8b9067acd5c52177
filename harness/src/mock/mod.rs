//! The reference model behind HTTP, with its control API, faults, journal, seeded defects and legal variants.

mod answer;
mod api;
mod control;
mod courier;
mod defects;
mod detour;
mod faults;
mod guard;
mod host;
mod hosted;
mod inside;
mod insight;
mod inspector;
mod journal;
mod openapi;
mod outbound;
mod paging;
mod replay;
mod server;
mod turn;
mod twist;
mod variants;
mod world;

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
};

use tokio::{net::TcpSocket, task::AbortHandle};

pub use answer::{Answer, Delivery};
pub use defects::defects;
pub use host::Host;
pub use host::prepare_process;
pub use inside::{About, Fixtures};
pub use openapi::openapi;
pub use replay::{Reel, Replay};
pub use twist::Twist;
pub use variants::variants;

/// Connections that may wait to be accepted.
const BACKLOG: u32 = 4096;
/// Bytes that all workplaces keep together, unless the user says otherwise.
pub const STORED_BYTES: usize = 2 << 30;

/// How to start a [`Mock`].
#[derive(Clone)]
pub struct Options {
    /// Where to listen. The default is a free port on loopback.
    pub address: SocketAddr,
    /// Makes IDs and keys the same on each start.
    pub seed: Option<u64>,
    /// The name of one of the [`defects`] to have.
    pub defect: Option<String>,
    /// The name of one of the [`variants`] to be.
    pub variant: Option<String>,
    /// The bearer token that the control API asks for. Beyond loopback, the mock makes one if none is given.
    pub control_token: Option<String>,
    /// The most bytes of accounts, entries, operations and injected notifications in all workplaces together.
    pub max_stored_bytes: usize,
    /// What builds the workplaces that are asked for by the name of a fixture.
    pub fixtures: Option<Arc<dyn Fixtures>>,
    /// The hosts beyond loopback to which it delivers wakes.
    pub wake_hosts: Vec<url::Host>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, 0).into(),
            seed: None,
            defect: None,
            variant: None,
            control_token: None,
            max_stored_bytes: STORED_BYTES,
            fixtures: None,
            wake_hosts: Vec::new(),
        }
    }
}

/// A running mock server. It stops when dropped.
pub struct Mock {
    url: String,
    host: Arc<Host>,
    server: AbortHandle,
}

impl Mock {
    /// Starts a mock with no workplace yet, on the caller's runtime.
    ///
    /// # Errors
    /// [`io::ErrorKind::InvalidInput`] for an unknown defect or variant; else whatever kept it from listening.
    pub async fn start(options: Options) -> io::Result<Self> {
        let host = Host::new(&options).map_err(|unknown| io::Error::new(io::ErrorKind::InvalidInput, unknown))?;
        let host = Arc::new(host);
        let socket = if options.address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(options.address)?;
        let listener = socket.listen(BACKLOG)?;
        let mut address = listener.local_addr()?;
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        let server = tokio::spawn(server::serve(listener, host.clone())).abort_handle();
        Ok(Self { url: format!("http://{address}"), host, server })
    }

    /// Its origin, such as `http://127.0.0.1:4517`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Its workplaces, for callers in this process.
    pub fn host(&self) -> &Arc<Host> {
        &self.host
    }

    /// The token that its control API asks for, if it asks for one.
    pub fn control_token(&self) -> Option<&str> {
        self.host.control_token.as_ref().map(|token| token.reveal())
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.server.abort();
    }
}
