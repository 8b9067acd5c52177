//! A server that is the mock, except where a test makes it answer otherwise.

use std::io::{Read, Write};
use std::net::TcpStream;

use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers};

use crate::support::Served;

/// A status and a body.
pub type Answer = (u16, String);

/// A request, which can be passed on.
pub struct Passing<'a> {
    request: &'a Request,
    upstream: &'a str,
}

pub struct Relay {
    server: MockServer,
    _mock: Served,
}

impl Relay {
    pub fn start(answer: impl Fn(&Passing<'_>) -> Answer + Send + Sync + 'static) -> Self {
        let mock = Served::start([]);
        let upstream = mock.url().trim_start_matches("http://").to_owned();
        let respond = move |request: &Request| {
            let (status, body) = answer(&Passing { request, upstream: &upstream });
            ResponseTemplate::new(status).set_body_raw(body, "application/json")
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
        let server = runtime.block_on(async {
            let server = MockServer::builder().disable_request_recording().start().await;
            Mock::given(matchers::any()).respond_with(respond).mount(&server).await;
            server
        });
        Self { server, _mock: mock }
    }

    pub fn url(&self) -> String {
        self.server.uri()
    }
}

impl Passing<'_> {
    pub fn ends_with(&self, end: &str) -> bool {
        self.request.url.path().ends_with(end)
    }

    /// Its bearer token, or nothing.
    pub fn token(&self) -> &str {
        let header = self.request.headers.get("authorization").and_then(|value| value.to_str().ok());
        header.unwrap_or_default().trim_start_matches("Bearer ")
    }

    /// What the mock answers.
    pub fn pass(&self) -> Answer {
        let Request { method, url, body, .. } = self.request;
        let mut stream = TcpStream::connect(self.upstream).expect("the mock listens");
        let head = format!(
            "{method} {} HTTP/1.1\r\nhost: {}\r\nauthorization: Bearer {}\r\ncontent-type: application/json\r\n\
             content-length: {}\r\nconnection: close\r\n\r\n",
            &url[url::Position::BeforePath..],
            self.upstream,
            self.token(),
            body.len(),
        );
        stream.write_all(&[head.as_bytes(), body].concat()).expect("it reads");
        let mut response = String::new();
        stream.read_to_string(&mut response).expect("it answers");
        let (head, body) = response.split_once("\r\n\r\n").expect("a response");
        (head[9..12].parse().expect("a status"), body.to_owned())
    }
}
