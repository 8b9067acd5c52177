//! The HTTP settings under which every request here is sent, by a client, the runner or the mock.

use reqwest::{Client, ClientBuilder, redirect, retry};

/// A client that sends exactly the requests that it is given: it follows no redirect, and retries nothing.
/// Unless `secure`, it loads no certificates, which takes longer than the rest of a short command.
pub fn sender(secure: bool) -> ClientBuilder {
    // An error only says that a provider is already installed.
    #[expect(deprecated, reason = "`ring` lacks post-quantum key exchange, but is far smaller to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = Client::builder().redirect(redirect::Policy::none()).retry(retry::never());
    if secure { builder } else { builder.tls_certs_only([]) }
}
