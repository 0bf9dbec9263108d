//! What happened in a frame that can be seen or heard. The machine only keeps these notes; the
//! picture and the sound are worked out from them when somebody asks.

use super::ula::FIRST_FETCH;
use crate::spectrum::{ports, screen, timing};

/// Each list is in order of time, in T-states from the start of the frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrameTrace {
    /// The ULA's output when the frame began.
    pub first_output: u8,
    pub outputs: Vec<Output>,
    pub screen_writes: Vec<ScreenWrite>,
    pub snow: Vec<Snow>,
}

/// A change in the ULA's output: the border in bits 0 to 2, MIC in bit 3, EAR in bit 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    pub t: u32,
    pub value: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenWrite {
    pub t: u32,
    pub offset: u16,
    pub overwritten: u8,
}

/// A cell that the ULA fetched wrongly, because the processor was refreshing its memory just then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snow {
    pub y: u8,
    pub column: u8,
    /// An even column is fetched with this in the low seven bits of its addresses. An odd column
    /// is not fetched, and repeats the one before.
    pub r: u8,
}

/// More than the processor can write in a frame: PUSH takes 11 T-states for two bytes.
const MOST_WRITES: usize = timing::FRAME as usize / 5;

impl FrameTrace {
    pub(super) fn restart(&mut self, first_output: u8) {
        self.first_output = first_output;
        self.outputs.clear();
        self.screen_writes.clear();
        self.snow.clear();
    }

    /// Reserves a frame's worth of notes, which keeps calls to the allocator out of the hot path.
    #[inline]
    pub(super) fn make_room(&mut self) {
        self.screen_writes.reserve(MOST_WRITES);
        self.outputs.reserve(MOST_WRITES / 2);
    }

    #[inline(always)]
    pub(super) fn note_screen_write(&mut self, t: u32, address: u16, overwritten: u8) {
        let offset = address - screen::START;
        push_into_room(
            &mut self.screen_writes,
            ScreenWrite {
                t,
                offset,
                overwritten,
            },
        );
    }

    #[inline(always)]
    pub(super) fn note_output(&mut self, t: u32, value: u8) {
        push_into_room(&mut self.outputs, Output { t, value });
    }

    /// A refresh of contended memory whose last T-state is `t`. As Weiv measured it, this spoils a
    /// fetch if it meets the reading of either bitmap byte.
    pub(super) fn note_refresh(&mut self, t: u32, r: u8) {
        if let Some((y, offset)) = timing::paper_position(t, FIRST_FETCH)
            && matches!(offset % 8, 0 | 2)
        {
            let column = offset / 8 * 2 + offset % 8 / 2;
            self.snow.push(Snow {
                y: y as u8,
                column: column as u8,
                r: r & 0x7F,
            });
        }
    }

    /// Whether the speaker moved.
    pub fn has_sound(&self) -> bool {
        let speaker = |value: u8| value & (ports::EAR | ports::MIC);
        let mut levels = self.outputs.iter().map(|output| speaker(output.value));
        levels.any(|level| level != speaker(self.first_output))
    }
}

#[inline(always)]
fn push_into_room<T>(list: &mut Vec<T>, item: T) {
    debug_assert!(list.len() < list.capacity());
    if list.len() != list.capacity() {
        list.push(item);
    }
}
