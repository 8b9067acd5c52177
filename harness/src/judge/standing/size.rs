//! The size limit of a page of entries.

use serde_json::Value;

use super::Seen;
use crate::contract::limits::PAGE_BYTES;
use crate::evidence::Finding;

/// A server may cut a page that one more entry would take past this many bytes.
pub(super) const NEARLY_FULL: usize = 900_000;

pub(super) fn check(seen: &mut Seen<'_>) {
    let sent = seen.bytes();
    let Some(body) = seen.exchange.success().filter(|_| sent > PAGE_BYTES) else { return };
    let Ok(Value::Object(mut page)) = serde_json::from_slice(&body.0) else { return };
    let compact = |page: &serde_json::Map<String, Value>| serde_json::to_vec(page).map_or(0, |json| json.len());
    let whole = compact(&page);
    if whole <= PAGE_BYTES {
        let message = format!(
            "the page is {sent} bytes, and within {PAGE_BYTES} only without its indentation or optional escapes"
        );
        seen.findings.push(Finding::new("entries.size-limit", message).tolerated());
    } else if page.remove("accounts").is_some() && compact(&page) <= PAGE_BYTES {
        seen.breaks(
            "accounts.size-limit",
            format!("its summaries take the page to {whole} bytes; the limit is {PAGE_BYTES}"),
        );
    } else {
        seen.breaks("entries.size-limit", format!("the page is {whole} bytes of JSON; the limit is {PAGE_BYTES}"));
    }
}

/// The most bytes that a server could spend on this value, if it escaped all that it may.
pub(super) fn escaped_bytes(value: &Value) -> usize {
    value.to_string().chars().map(|it| if it.is_ascii_alphanumeric() { 1 } else { 6 * it.len_utf16() }).sum()
}
