//! The peers: wiremock-rs and a bare axum handler, each serving one fixed page.

use axum::http::header::CONTENT_TYPE;
use axum::routing::{delete, get, post};
use axum::serve::ListenerExt;
use serde_json::{Value, json};
use wiremock::matchers::{header, method, path, query_param};
use wiremock::{Mock, MockServer, ResponseTemplate};

use crate::Fallible;
use crate::server::operation;

/// The key that the peers take.
pub const KEY: &str = "the-key-of-every-account";

/// Prints its URL, as `awconform serve --json` does, and serves until it is killed.
pub fn serve(name: &str, page: Vec<u8>) -> Fallible {
    let listener = std::net::TcpListener::bind("127.0.0.1:0")?;
    let ready = json!({"url": format!("http://{}", listener.local_addr()?)});
    tokio::runtime::Runtime::new()?.block_on(async {
        if name == "axum" {
            listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            println!("{ready}");
            return Ok(axum::serve(listener, routes(page.leak())).await?);
        }
        let conversation = serde_json::from_slice::<Value>(&page)?["entries"][0]["conversationId"].take();
        let server = MockServer::builder().listener(listener).disable_request_recording().start().await;
        let stub = Mock::given(method("GET"))
            .and(path(format!("/v1/chat/conversations/{}/entries", conversation.as_str().unwrap_or_default())))
            .and(query_param("after", "0"))
            .and(query_param("limit", "20"))
            .and(header("authorization", format!("Bearer {KEY}")));
        stub.respond_with(ResponseTemplate::new(200).set_body_raw(page, "application/json")).mount(&server).await;
        println!("{ready}");
        std::future::pending().await
    })
}

/// The page, a runtime's handler, and as much of a control API as the runner needs to start a scenario.
fn routes(page: &'static [u8]) -> axum::Router {
    let workplace = |body: String| async move {
        let asked: Value = serde_json::from_str(&body).unwrap_or_default();
        let account = |it: &Value| json!({"handle": it["handle"], "accountId": operation(), "key": operation()});
        let accounts: Vec<Value> = asked["accounts"].as_array().into_iter().flatten().map(account).collect();
        json!({"workplaceId": operation(), "accounts": accounts}).to_string()
    };
    axum::Router::new()
        .route(
            "/v1/chat/conversations/{id}/entries",
            get(move || async move { ([(CONTENT_TYPE, "application/json")], page) }),
        )
        .route("/handler", post(|| async { r#"{"reply":null}"# }))
        .route("/v1/access/account", get(|| async { "{}" }))
        .route("/_conformance/capabilities", get(|| async { r#"{"capabilities":["workplaces"]}"# }))
        .route("/_conformance/workplaces", post(workplace))
        .route("/_conformance/workplaces/{id}", delete(|| async {}))
}
