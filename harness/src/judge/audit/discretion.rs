//! Keeps a capture's keys and cookies out of what is said about it.
//!
//! A cookie may hold something as ordinary as a conversation's ID, so a capture is judged as it is, and only what
//! is shown of it is redacted.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::Value;

use super::Proof;
use crate::evidence::{Answer, Capture, Finding, Redactor};

/// A piece of a secret that is this long is hidden too, since a message may have cut the secret short.
const TELLING: usize = 8;

pub(super) struct Discretion {
    redactor: Redactor,
    /// All of them, a line each.
    secrets: String,
}

impl Discretion {
    pub fn of(capture: &Capture) -> Self {
        let mut secrets: Vec<String> = capture.secrets.iter().cloned().collect();
        // A wake endpoint's token and secret travel in bodies, and some clients put a key in the query.
        for exchange in capture.calls.iter().map(|captured| &captured.exchange) {
            let query = exchange.target.split_once('?').map_or("", |(_, query)| query);
            let given = form_urlencoded::parse(query.as_bytes());
            let is_credential =
                |name: &str| ["key", "token", "secret"].iter().any(|it| name.to_lowercase().ends_with(it));
            secrets.extend(given.filter(|(name, _)| is_credential(name)).map(|(_, value)| value.into_owned()));
            if exchange.target.contains("/endpoints") {
                let bodies = [Some(&exchange.request), exchange.success()].into_iter().flatten();
                for body in bodies.filter_map(|body| serde_json::from_slice::<Value>(&body.0).ok()) {
                    secrets
                        .extend(["token", "secret"].iter().filter_map(|name| body[name].as_str().map(str::to_owned)));
                }
            }
        }
        let mut redactor = Redactor::default();
        secrets.iter().filter(|it| !it.is_empty()).for_each(|secret| redactor.hide(&secret.clone().into(), &[]));
        Self { redactor, secrets: secrets.join("\n") }
    }

    pub fn text(&self, text: &str) -> String {
        self.redactor.text(text)
    }

    /// The finding, with the exchanges that prove it.
    pub fn show(&self, Proof { finding, events }: Proof<'_>, file: &str) -> Finding {
        static WORD: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(&format!("[A-Za-z0-9._~+/=%-]{{{TELLING},}}")).expect("the pattern is valid"));
        let message = self.text(&finding.message);
        let hide = |word: &Captures<'_>| {
            if self.secrets.contains(&word[0]) { "*".repeat(word[0].len()) } else { word[0].to_owned() }
        };
        let numbers: Vec<String> = events.iter().map(|captured| captured.number.to_string()).collect();
        let place = format!("{file}, {} {}", if numbers.len() == 1 { "entry" } else { "entries" }, numbers.join(", "));
        let message = WORD.replace_all(&message, hide).into_owned();
        let mut finding = Finding { message, timeline: vec![place], exchanges: Vec::new(), ..finding };
        for mut exchange in events.into_iter().map(|captured| captured.exchange.clone()) {
            exchange.target = self.text(&exchange.target);
            exchange.request.0 = self.redactor.bytes(exchange.request.0);
            if let Answer::Response(response) = &mut exchange.answer {
                let hide = if response.status < 400 { Redactor::bytes } else { Redactor::error };
                response.body.0 = hide(&self.redactor, response.body.0.clone());
            }
            finding = finding.shown_by(&exchange);
        }
        finding
    }
}
