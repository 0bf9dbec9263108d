//! Telling when a program has had the chance to notice a change in the keys.

use crate::driver::look::{Look, LookKind, Place};
use crate::driver::press::LONGEST_HOLD;

/// A look, and the moment at which it is made.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    pub look: Look,
    pub now: u64,
    /// The interrupt's scans of the keyboard so far.
    pub scans: u32,
}

/// One pass of a program's key loop, followed a look at a time.
#[derive(Clone)]
pub(super) struct Pass {
    scans_before: u32,
    places: Vec<Place>,
    first_sight: Option<u64>,
    has_come_round: bool,
    /// Whether the program takes its keys from the interrupt's scans.
    pub reads_last_key: bool,
    pub scans: u32,
    pub frames: u32,
}

impl Pass {
    pub fn new(scans_before: u32) -> Self {
        Self {
            scans_before,
            places: Vec::new(),
            first_sight: None,
            has_come_round: false,
            reads_last_key: false,
            scans: 0,
            frames: 0,
        }
    }

    pub fn note(&mut self, Glance { look, now, scans }: Glance) {
        self.scans = scans.wrapping_sub(self.scans_before);
        self.reads_last_key |= look.kind != LookKind::Keys;
        if self.has_come_round || self.places.contains(&look.place) {
            self.has_come_round = true;
        } else if look.kind == LookKind::Keys || self.scans > 0 {
            self.places.push(look.place);
            self.first_sight.get_or_insert(now);
        }
    }

    pub fn has_begun(&self) -> bool {
        self.first_sight.is_some()
    }

    pub fn is_over(&self, now: u64) -> bool {
        self.has_come_round
            || self
                .first_sight
                .is_some_and(|first| now > first + LONGEST_HOLD)
    }
}
