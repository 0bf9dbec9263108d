//! The last minute, for rewinding.

use crate::driver::Spectrum;
use std::collections::VecDeque;

/// A machine takes 64K, and up to 110K more if it writes to the screen as fast as it can.
const MOST_STATES: usize = 320;
const TICKS_APART: u32 = 10;
/// Rewinding goes at two and a half times the speed of play.
const TICKS_SHOWN: u32 = 4;

#[derive(Default)]
pub(super) struct History {
    states: VecDeque<Spectrum>,
    ticks_played: u32,
    ticks_rewound: u32,
}

impl History {
    /// Counts ticks, not frames, so that a fast-forward does not push the past out.
    pub fn note_tick(&mut self, spectrum: &Spectrum) {
        if self.ticks_played.is_multiple_of(TICKS_APART) {
            self.keep(spectrum);
        }
        (self.ticks_played, self.ticks_rewound) = (self.ticks_played.wrapping_add(1), 0);
    }

    pub fn keep(&mut self, spectrum: &Spectrum) {
        if self.states.len() == MOST_STATES {
            self.states.pop_front();
        }
        self.states.push_back(spectrum.clone());
    }

    /// One tick of rewinding, which may bring an earlier state.
    pub fn step_back(&mut self) -> Option<Spectrum> {
        let is_due = self.ticks_rewound.is_multiple_of(TICKS_SHOWN);
        (self.ticks_played, self.ticks_rewound) = (0, self.ticks_rewound.wrapping_add(1));
        is_due.then(|| self.states.pop_back())?
    }
}
