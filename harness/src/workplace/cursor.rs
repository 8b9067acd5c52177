//! Where a scan of conversations or notifications stands.

use std::fmt;

use crate::contract::{Id, Refusal};

/// What a cursor holds. To a client it is opaque.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cursor {
    /// Which list, in which order, it continues.
    pub scan: char,
    /// Whose list that is.
    pub account: Id,
    /// The last row that was shown.
    pub past: u64,
    /// The newest row when the first page was read.
    pub bound: u64,
}

impl Cursor {
    /// The cursor that `text` stands for.
    pub fn parse(text: &str) -> Option<Self> {
        let [scan, account, past, bound] = text.split('_').collect::<Vec<_>>()[..] else { return None };
        let number = |digits| u64::from_str_radix(digits, 16).ok();
        Some(Self {
            scan: scan.parse().ok()?,
            account: account.parse().ok()?,
            past: number(past)?,
            bound: number(bound)?,
        })
    }

    /// Where the scan that starts at `self` goes on, if `after` is one of its cursors.
    pub(super) fn resume(self, after: Option<&str>, keeps: &'static str) -> Result<Self, Refusal> {
        let Some(after) = after else { return Ok(self) };
        match Self::parse(after) {
            Some(cursor) if cursor.account != self.account => {
                Err(Refusal::invalid_input(keeps, "`after` is a cursor of another account"))
            }
            Some(cursor) if cursor.scan == self.scan => Ok(cursor),
            _ => Err(Refusal::invalid_input("wire.strict-input", "`after` is not a cursor of this list in this order")),
        }
    }

    /// Up to `limit` of the `rows`, and the cursor after them if there are more.
    pub fn take<T>(self, mut rows: impl Iterator<Item = (u64, T)>, limit: usize) -> (Vec<T>, Option<String>) {
        let mut past = self.past;
        let page = rows.by_ref().take(limit).inspect(|(place, _)| past = *place).map(|(_, row)| row).collect();
        (page, rows.next().map(|_| Self { past, ..self }.to_string()))
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{:x}_{:x}", self.scan, self.account, self.past, self.bound)
    }
}
