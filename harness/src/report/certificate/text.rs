//! What `certify` and `verify` say.

use std::fmt::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::{Certificate, SELF_ATTESTED};
use crate::evidence::{abridge, printable};

/// A certificate that was just written in that folder.
pub fn issued(certificate: &Certificate, folder: &Path) -> String {
    let mut text = heading(AnsiColor::Green, "CERTIFIED", &certificate.claim());
    facts(&mut text, certificate);
    fact(&mut text, "Written to", &folder.display().to_string());
    format!("{text}\n{SELF_ATTESTED}\n")
}

/// A certificate that was checked, by a release whose own suite has the digest `current`.
pub fn verified(certificate: &Certificate, problems: &[String], current: &str) -> String {
    let is_current = certificate.suite.digest == current;
    let mut text = match problems {
        [] if is_current => heading(AnsiColor::Green, "VERIFIED", &certificate.claim()),
        [] => heading(AnsiColor::Yellow, "VERIFIED", &format!("{}, but of another suite", certificate.claim())),
        _ => heading(AnsiColor::Red, "NOT VERIFIED", &format!("the claim that {}", certificate.claim())),
    };
    problems.iter().for_each(|problem| fact(&mut text, "Problem", &abridge(problem, 1_000)));
    facts(&mut text, certificate);
    let version = env!("CARGO_PKG_VERSION");
    let standing = if is_current {
        format!("yes, it names the current suite, that of awconform {version}")
    } else {
        format!(
            "NO: it does not name the current suite ({current} in awconform {version}). Its suite may be another \
             release's, or altered: compare its digest with that release's before you rely on it"
        )
    };
    fact(&mut text, "Current suite", &standing);
    format!("{text}\n{SELF_ATTESTED}\n")
}

fn heading(colour: AnsiColor, label: &str, claim: &str) -> String {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{label}:{style:#} {}\n", one_line(claim))
}

fn facts(text: &mut String, certificate: &Certificate) {
    fact(text, "Target", &certificate.target.info.description);
    fact(text, "Run at", &certificate.issued_at);
    certificate.reservations().iter().for_each(|(label, ids)| fact(text, label, ids));
    fact(text, "Digest", &certificate.digest);
    fact(text, "Suite", &format!("{} in awconform {}", certificate.suite.digest, certificate.suite.version));
}

fn fact(text: &mut String, label: &str, value: &str) {
    let _ = writeln!(text, "  {:<17}{}", format!("{label}:"), one_line(value));
}

/// A certificate may come from anyone, and must not add lines of its own to the verdict.
fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}
