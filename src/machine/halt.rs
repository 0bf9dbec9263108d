//! A halted processor only fetches, so its time can be worked out and need not be run.

use super::Machine;
use super::board::after_ula;
use crate::spectrum::timing::{CONTENTION_ENDS, FIRST_CONTENDED, LINE, PAPER_WIDTH, is_contended};

impl Machine {
    pub(super) fn stay_halted(&mut self, deadline: u32) {
        let is_held_up = is_contended(self.registers.pc);
        let (mut t, mut fetches) = (self.t, 0);
        while t < deadline {
            let (period, steady_until) = if is_held_up {
                contended_rhythm(t)
            } else {
                (4, deadline)
            };
            let count = (steady_until.min(deadline) - t).div_ceil(period);
            (t, fetches) = (t + count * period, fetches + count);
        }
        self.t = t;
        self.registers.r = self.registers.r_after(fetches as u8);
    }
}

/// How long a contended fetch at `t` takes, and until when those after it take the same.
fn contended_rhythm(t: u32) -> (u32, u32) {
    match t {
        ..FIRST_CONTENDED => (4, FIRST_CONTENDED),
        CONTENTION_ENDS.. => (4, u32::MAX),
        _ => {
            let line_start = t - (t - FIRST_CONTENDED) % LINE;
            match after_ula(t) + 4 - t {
                _ if t >= line_start + PAPER_WIDTH => (4, line_start + LINE),
                // It has fallen into step with the ULA.
                8 => (8, line_start + PAPER_WIDTH),
                period => (period, t + 1),
            }
        }
    }
}
