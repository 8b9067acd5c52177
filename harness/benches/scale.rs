//! The mock in large worlds, and its memory.

use std::time::Duration;

use serde_json::json;

use crate::load::{self, Until};
use crate::server::{Server, TEXT, operation};
use crate::table::{heading, interleaved};
use crate::{Fallible, mock};

const ENTRIES: usize = 1_000_000;
const CONVERSATIONS: usize = 100_000;
const ROUND: Until = Until::Time(Duration::from_secs(1));

/// Alice starts so many conversations with this account, which notifies it of each.
fn converse(mock: &Server, handle: &str, count: usize) -> Fallible {
    let accounts = ["alice", handle].map(|handle| mock.account(handle, "accountId"));
    let create = || {
        let body = json!({"operationId": operation(), "accountIds": accounts});
        load::request("POST", "/v1/chat/conversations", mock.account("alice", "key"), Some(&body))
    };
    load::apply(mock.address(), Until::Count(count), create)?;
    Ok(())
}

pub fn large_worlds() -> Fallible {
    let (small, large) = (mock::filled()?, mock::filled()?);
    let idle = large.megabytes()?;
    load::apply(large.address(), Until::Count(ENTRIES), || large.post())?;
    let each = (large.megabytes()? - idle) * 1e6 / ENTRIES as f64 - TEXT.len() as f64;
    // Dave's conversations lie among those that he can't see.
    for _ in 0..20 {
        converse(&small, "dave", 1)?;
        converse(&large, "dave", 1)?;
        converse(&large, "bob", CONVERSATIONS / 20)?;
    }
    let reads = [
        ("A page from the middle of 1,000,000 entries", "bob", [small.page(0), large.page(ENTRIES / 2)]),
        ("A member's list among 100,000 conversations", "dave", ["/v1/chat/conversations"; 2].map(String::from)),
        ("The status with 100,000 notifications", "bob", ["/v1/notifications/status"; 2].map(String::from)),
    ];
    heading(&["CPU µs/request", "Small world", "Large world", "Ratio"]);
    for (name, handle, targets) in reads {
        let worlds = [(&small, small.get(handle, &targets[0])), (&large, large.get(handle, &targets[1]))];
        let medians = interleaved(5, &worlds, |(mock, read)| mock.under(ROUND, || read))?;
        let (small, large) = (medians[0][1], medians[1][1]);
        println!("| {name} | {small:.1} | {large:.1} | {:.2}x |", large / small);
    }
    let full = large.megabytes()?;
    let workplace = format!("/_conformance/workplaces/{}", large.said("/workplaceId"));
    load::once(large.address(), &load::request("DELETE", &workplace, "none", None))?;
    std::thread::sleep(Duration::from_secs(5));
    heading(&["Memory", ""]);
    println!("| Bytes for each entry beyond its text, its operation included | {each:.0} |");
    println!("| MB with the large world, and 5 s after it was deleted | {full:.0}, {:.0} |", large.megabytes()?);
    Ok(())
}

/// Ten minutes of reads.
pub fn soak() -> Fallible {
    let mock = mock::filled()?;
    let read = mock.get("bob", &mock.page(0));
    heading(&["Minute", "Requests/s", "MB"]);
    for minute in 1..=10 {
        let [rate, _] = mock.under(Until::Time(Duration::from_secs(60)), || &read)?;
        println!("| {minute} | {rate:.0} | {:.1} |", mock.megabytes()?);
    }
    Ok(())
}
