//! The few rules that a caller can bend without touching the model.

use jiff::SignedDuration;

use crate::contract::{Refusal, limits};

/// The model's hooks. The default is what the guides say.
#[derive(Debug, Clone, Copy)]
pub struct Policy {
    /// The most bytes of JSON in a page of entries.
    pub page_bytes: usize,
    /// How long a notification lasts after its latest activity.
    pub notification_window: SignedDuration,
    /// Whether a read notification keeps its ID when it becomes unread. The guides leave that open.
    pub keeps_read_ids: bool,
    /// The most wake endpoints of one account.
    pub endpoints: usize,
    /// The least time between an endpoint's automatic wakes.
    pub wake_spacing: SignedDuration,
    /// The requirements whose checks are not made.
    pub waived: &'static [&'static str],
}

impl Default for Policy {
    fn default() -> Self {
        let notification_window = SignedDuration::from_hours(24 * limits::NOTIFICATION_DAYS as i64);
        Self {
            page_bytes: limits::PAGE_BYTES,
            notification_window,
            keeps_read_ids: true,
            endpoints: limits::ENDPOINTS,
            wake_spacing: SignedDuration::from_secs(limits::WAKE_SPACING_SECONDS),
            waived: &[],
        }
    }
}

impl Policy {
    /// Refuses unless `allowed`.
    pub(super) fn require(&self, allowed: bool, refusal: impl FnOnce() -> Refusal) -> Result<(), Refusal> {
        (!allowed).then(refusal).filter(|refusal| !self.waived.contains(&refusal.keeps)).map_or(Ok(()), Err)
    }
}
