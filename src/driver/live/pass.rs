//! Telling when a program has had the chance to notice a change in the keys.

use crate::driver::look::{Look, LookKind, Place};
use crate::driver::press::LONGEST_HOLD;
use crate::spectrum::timing;

/// A slow tap of a finger. A look from a new place after this long is for another key.
const TAP: u64 = timing::frames(8);

/// The places that a program has looked from lately, which make up its key loop.
#[derive(Default)]
pub(super) struct KeyLoop(Vec<(Place, u64)>);

impl KeyLoop {
    pub fn note(&mut self, Glance { look, now, .. }: Glance) {
        self.0
            .retain(|&(place, time)| place != look.place && time + LONGEST_HOLD > now);
        self.0.push((look.place, now));
    }
}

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
    /// The places in the key loop that have yet to look.
    awaited: Vec<Place>,
    /// Unknown until the first look that can see the change.
    deadline: Option<u64>,
    has_come_round: bool,
    /// Whether the program takes its keys from the interrupt's scans.
    pub reads_last_key: bool,
    pub scans: u32,
    pub frames: u32,
}

impl Pass {
    pub fn new(scans_before: u32, key_loop: &KeyLoop) -> Self {
        Self {
            scans_before,
            places: Vec::new(),
            awaited: key_loop.0.iter().map(|&(place, _)| place).collect(),
            deadline: None,
            has_come_round: false,
            reads_last_key: false,
            scans: 0,
            frames: 0,
        }
    }

    pub fn note(&mut self, Glance { look, now, scans }: Glance) {
        self.scans = scans.wrapping_sub(self.scans_before);
        self.reads_last_key |= look.kind != LookKind::Keys;
        let takes_key = look.kind == LookKind::Editor && self.scans > 0;
        if takes_key {
            self.deadline = Some(now);
        }
        if self.has_come_round || takes_key || self.places.contains(&look.place) {
            self.has_come_round = true;
        } else if look.kind == LookKind::Keys || self.scans > 0 {
            self.places.push(look.place);
            self.awaited.retain(|&place| place != look.place);
            let longest = if self.awaited.is_empty() {
                TAP
            } else {
                LONGEST_HOLD
            };
            self.deadline = Some(self.deadline.unwrap_or(u64::MAX).min(now + longest));
        }
    }

    pub fn has_begun(&self) -> bool {
        self.deadline.is_some()
    }

    pub fn is_over(&self, now: u64) -> bool {
        self.has_come_round || self.deadline.is_some_and(|deadline| now > deadline)
    }
}
