//! All of a workplace's state that a request can change.

use fastrand::Rng;
use http::Extensions;
use jiff::{SignedDuration, Timestamp};

use super::paging::Paging;
use crate::{
    contract::{Id, Instant, Sequence},
    workplace::{Minted, Source, Workplace},
};

/// The model, with what feeds it and what bends it.
#[derive(Clone)]
pub struct World {
    pub workplace: Workplace,
    pub chance: Chance,
    pub paging: Paging,
    /// Whatever a defect or variant keeps between requests, by its type.
    pub memory: Extensions,
    /// What it keeps that the model does not count: accounts, and injected notifications.
    pub other_bytes: usize,
}

impl World {
    /// A workplace with no accounts yet.
    pub fn new(rng: Rng) -> Self {
        let mut chance = Chance {
            rng,
            now: Instant(Timestamp::UNIX_EPOCH),
            offset: SignedDuration::ZERO,
            gaps: 0,
            any_version: false,
        };
        chance.tick();
        let workplace = Workplace::new(chance.new_id(), chance.now);
        Self { workplace, chance, paging: Paging::default(), memory: Extensions::new(), other_bytes: 0 }
    }

    /// About how many bytes it takes.
    pub fn stored_bytes(&self) -> usize {
        self.workplace.stored_bytes() + self.other_bytes
    }
}

/// A workplace's clock and dice.
#[derive(Debug, Clone)]
pub struct Chance {
    pub rng: Rng,
    /// The time of the request in hand.
    pub now: Instant,
    /// How far its clock is ahead of real time.
    pub offset: SignedDuration,
    /// The most numbers that are left out between two sequences, or two positions.
    pub gaps: u64,
    /// Whether its IDs have any version, rather than 4.
    pub any_version: bool,
}

impl Chance {
    /// Reads the clock, to the millisecond that the wire shows.
    pub fn tick(&mut self) {
        let exact = Timestamp::now() + self.offset;
        let below_millisecond = SignedDuration::from_nanos(i64::from(exact.subsec_nanosecond() % 1_000_000));
        self.now = self.now.max(Instant(exact - below_millisecond));
    }

    /// Moves the clock on.
    pub fn advance(&mut self, step: SignedDuration) {
        self.offset += step;
        self.tick();
    }

    /// An ID from its dice.
    pub fn new_id(&mut self) -> Id {
        let id = Id::from_random(self.rng.u128(..).to_le_bytes());
        if self.any_version { id.with_version(self.rng.u8(1..=8)) } else { id }
    }

    fn leap(&mut self, least: u64) -> u64 {
        if self.gaps == 0 { least } else { (least + self.rng.u64(..=self.gaps)).min(Sequence::MAX.get()) }
    }
}

impl Source for Chance {
    fn now(&mut self) -> Instant {
        self.now
    }

    fn id(&mut self, minted: Minted) -> Id {
        if minted == Minted::Secret { Id::random() } else { self.new_id() }
    }

    fn sequence(&mut self, least: Sequence) -> Sequence {
        Sequence::new(self.leap(least.get())).unwrap_or(least)
    }

    fn position(&mut self, _: Id, least: u64) -> u64 {
        self.leap(least)
    }
}
