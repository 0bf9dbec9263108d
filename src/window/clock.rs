//! Ticks at the Spectrum's 50.08 frames a second, with no drift.

use crate::spectrum::timing::FRAMES_PER_SECOND;
use std::time::{Duration, Instant};

/// A delay up to this long is made up for. After a longer one the clock starts afresh.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);
/// Waking costs more than emulating a frame, so ticks that show nothing new are run this far ahead.
const LONGEST_LEAD: Duration = Duration::from_millis(70);

pub(super) struct Clock {
    /// When the present tick should be seen and heard.
    due: Instant,
    period: Duration,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            due: Instant::now(),
            period: Duration::from_secs_f64(1.0 / FRAMES_PER_SECOND),
        }
    }

    pub fn next_tick(&mut self) {
        self.due += self.period;
        if self.due.elapsed() > LONGEST_CATCH_UP {
            self.restart();
        }
    }

    pub fn restart(&mut self) {
        self.due = Instant::now();
    }

    pub fn lead(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    pub fn is_far_ahead(&self) -> bool {
        self.lead() > LONGEST_LEAD
    }

    /// When running flat out should stop, to leave time to draw.
    pub fn deadline(&self) -> Instant {
        self.due.min(Instant::now()) + self.period * 3 / 4
    }
}
