//! Which wakes are owed, and when each is tried. Sending them is left to the caller, and acknowledges nothing.

use jiff::SignedDuration;

use super::{Endpoint, Inbox, Minted, Source, Workplace};
use crate::contract::wake::{Credential, Wake};
use crate::contract::{Id, Instant, Status};

/// Seconds from each failed attempt to the next. A wake is given up after the last.
const RETRY_SECONDS: [i64; 8] = [1, 5, 30, 120, 600, 1_800, 7_200, 21_600];
/// Wakes that one endpoint can be owed. The oldest gives way to a new one.
const OWED: usize = 16;

/// A wake that its endpoint has not taken yet. Every attempt has the same ID and body.
#[derive(Debug, Clone, Copy)]
pub struct Owed {
    pub wake: Wake,
    pub failures: usize,
    /// When to try it; none while an attempt is under way.
    pub due: Option<Instant>,
}

/// One try at delivering a wake.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub endpoint: Id,
    pub url: String,
    pub credential: Credential,
    pub wake: Wake,
    /// How many attempts at it have failed.
    pub failures: usize,
}

impl Endpoint {
    /// Makes a wake that is due at once, and gives its ID.
    pub fn owe(&mut self, workplace_id: Id, status: Status, test: bool, source: &mut dyn Source) -> Id {
        let Status { position, unread_count, .. } = status;
        let (id, created_at) = (source.id(Minted::Wake), source.now());
        let wake = Wake { id, workplace_id, account_id: position.account, position, unread_count, created_at, test };
        self.newest_wake = Some(wake);
        self.owe_again(created_at);
        id
    }

    /// Makes its newest wake due once more, since delivery is at least once.
    pub fn owe_again(&mut self, now: Instant) {
        let Some(wake) = self.newest_wake else { return };
        if self.owed.len() == OWED {
            self.owed.remove(0);
        }
        self.owed.push(Owed { wake, failures: 0, due: Some(now) });
    }

    /// When it gets its next automatic wake, if there is unread activity that no wake has told it of.
    fn next_wake(&self, inbox: &Inbox, spacing: SignedDuration) -> Option<Instant> {
        let newest =
            inbox.before(u64::MAX, true).next().filter(|newest| newest.position.number > self.woken_through)?;
        Some(self.woken_at.map_or(newest.updated_at, |last| Instant(last.0 + spacing)))
    }
}

impl Workplace {
    /// Makes the automatic wakes that are due. Activity within the spacing waits for its end, and shares one wake.
    pub fn owe_wakes(&mut self, source: &mut dyn Source) {
        let now = source.now();
        for endpoint in self.endpoints.values_mut() {
            let inbox = &mut self.accounts[&endpoint.account].inbox;
            inbox.expire(Instant(now.0 - self.policy.notification_window));
            if endpoint.next_wake(inbox, self.policy.wake_spacing).is_some_and(|due| due <= now) {
                endpoint.owe(self.id, inbox.status(), false, source);
                (endpoint.woken_through, endpoint.woken_at) = (inbox.position.number, Some(now));
            }
        }
    }

    /// The attempts to make now. Each is under way until [`Self::attempted`] hears of it.
    pub fn take_attempts(&mut self, now: Instant) -> Vec<Attempt> {
        let mut attempts = Vec::new();
        for Endpoint { id, url, credential, owed, .. } in self.endpoints.values_mut() {
            for Owed { wake, failures, due } in owed {
                if due.take_if(|due| *due <= now).is_some() {
                    let (url, credential) = (url.clone(), credential.clone());
                    attempts.push(Attempt { endpoint: *id, url, credential, wake: *wake, failures: *failures });
                }
            }
        }
        attempts
    }

    /// Notes how an attempt that began at `began` ended: taken, or with that `lastError`.
    pub fn attempted(&mut self, attempt: &Attempt, began: Instant, outcome: Result<(), &'static str>) {
        let Some(endpoint) = self.endpoints.get_mut(&attempt.endpoint) else { return };
        endpoint.last_attempt_at = Some(began);
        endpoint.last_error = outcome.err();
        endpoint.last_success_at = outcome.ok().map(|()| began).or(endpoint.last_success_at);
        let under_way = |owed: &Owed| owed.wake.id == attempt.wake.id && owed.due.is_none();
        let Some(index) = endpoint.owed.iter().position(under_way) else { return };
        let owed = &mut endpoint.owed[index];
        match outcome.err().and(RETRY_SECONDS.get(owed.failures)) {
            Some(seconds) => {
                owed.failures += 1;
                owed.due = Some(Instant(began.0 + SignedDuration::from_secs(*seconds)));
            }
            None => _ = endpoint.owed.remove(index),
        }
    }

    /// When a wake or a retry next falls due, if nothing else happens.
    pub fn next_wake_at(&self) -> Option<Instant> {
        let times = self.endpoints.values().flat_map(|endpoint| {
            let automatic = endpoint.next_wake(&self.accounts[&endpoint.account].inbox, self.policy.wake_spacing);
            endpoint.owed.iter().filter_map(|owed| owed.due).chain(automatic)
        });
        times.min()
    }
}
