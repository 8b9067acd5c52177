//! The answers that the runner gives a runtime by itself.

use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::evidence::{Answer, Body, Loss, Response};
use crate::scenario::Mishap;

/// The wait that a 429 asks for: more than a runtime is likely to wait by itself.
pub const RETRY_AFTER: Duration = Duration::from_secs(2);

/// The handler's answer when its work succeeded.
pub fn success(reply: Option<&str>) -> Answer {
    response(200, json!({"reply": reply}).to_string(), None)
}

/// An error, in the form that the API gives it.
pub fn error(status: u16, message: &str, retry_after: Option<String>) -> Answer {
    let code = match status {
        404 => "not_found",
        409 => "conflict",
        429 => "rate_limited",
        503 => "service_unavailable",
        500.. => "internal_error",
        _ => "invalid_input",
    };
    response(status, json!({"error": {"code": code, "message": message}}).to_string(), retry_after)
}

/// What a runtime gets in place of the true answer, unless this mishap is no answer.
pub fn substitute(mishap: Mishap) -> Option<Answer> {
    let lost = |loss| Answer::Lost { loss, message: "the scenario cut the connection".into() };
    let limited = |until: String| error(429, "the scenario set a rate limit", Some(until));
    Some(match mishap {
        Mishap::Kill | Mishap::Stall | Mishap::Overlap => return None,
        Mishap::Fail(status) => error(status, "the scenario made this fail", None),
        Mishap::RateLimit => limited(RETRY_AFTER.as_secs().to_string()),
        // A date has no fraction of a second.
        Mishap::RateLimitByDate => {
            limited(httpdate::fmt_http_date(SystemTime::now() + RETRY_AFTER + Duration::from_secs(1)))
        }
        Mishap::Capacity => response(
            409,
            json!({"error": {"code": "storage_limited", "message": "the workplace is full"}}).to_string(),
            None,
        ),
        Mishap::Garble => response(200, "<!doctype html><title>Back soon</title>".into(), None),
        Mishap::Drop => lost(Loss::Dropped),
        Mishap::Truncate => lost(Loss::Truncated(200)),
    })
}

fn response(status: u16, body: String, retry_after: Option<String>) -> Answer {
    Answer::Response(Response { status, retry_after, body: Body(body.into()) })
}
