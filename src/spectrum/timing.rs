//! The frame, in T-states from the start of the interrupt pulse, with early timing.

pub const CLOCK_HZ: u32 = 3_500_000;
pub const LINE: u32 = 224;
pub const FRAME: u32 = 312 * LINE;
pub const FRAMES_PER_SECOND: f64 = CLOCK_HZ as f64 / FRAME as f64;
pub const INTERRUPT_PULSE: u32 = 32;

/// The first T-state at which the ULA holds the processor up.
pub const FIRST_CONTENDED: u32 = 64 * LINE - 1;
/// How much of each of the 192 paper lines the ULA spends fetching.
pub const PAPER_WIDTH: u32 = 128;
pub const PAPER_LINES: u32 = 192;
pub const CONTENTION_ENDS: u32 = FIRST_CONTENDED + PAPER_LINES * LINE;

/// The paper line and the T-state within it, if `t` lies in a fetch period that starts at `first`.
pub const fn paper_position(t: u32, first: u32) -> Option<(u32, u32)> {
    if t < first {
        return None;
    }
    let (line, offset) = ((t - first) / LINE, (t - first) % LINE);
    if line < PAPER_LINES && offset < PAPER_WIDTH {
        Some((line, offset))
    } else {
        None
    }
}

/// How long a contended access that starts at `t` waits: 6, 5, 4, 3, 2, 1, 0, 0 across the paper.
pub const fn contention(t: u32) -> u32 {
    match paper_position(t, FIRST_CONTENDED) {
        Some((_, offset)) => 6u32.saturating_sub(offset % 8),
        None => 0,
    }
}

/// Whether an address lies in the 16K that the processor shares with the ULA.
#[inline(always)]
pub const fn is_contended(address: u16) -> bool {
    address & 0xC000 == 0x4000
}

/// The T-states in so many seconds.
pub fn seconds(seconds: f64) -> u64 {
    (seconds * f64::from(CLOCK_HZ)).round() as u64
}

/// The T-states in so many frames.
pub const fn frames(frames: u64) -> u64 {
    frames * FRAME as u64
}
