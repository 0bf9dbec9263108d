//! Ticks at the Spectrum's 50.08 frames a second, with no drift.

use crate::spectrum::timing::FRAMES_PER_SECOND;
use std::time::{Duration, Instant};

/// A delay up to this long is made up for. After a longer one the clock starts afresh.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

pub(super) struct Clock {
    next_tick: Instant,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            next_tick: Instant::now(),
        }
    }

    /// Sleeps until the next tick. Returns when running flat out should stop, to leave time to draw.
    pub fn tick(&mut self) -> Instant {
        let (period, now) = (
            Duration::from_secs_f64(1.0 / FRAMES_PER_SECOND),
            Instant::now(),
        );
        if now > self.next_tick + LONGEST_CATCH_UP {
            self.next_tick = now;
        }
        std::thread::sleep(self.next_tick.saturating_duration_since(now));
        self.next_tick += period;
        self.next_tick - period / 4
    }
}
