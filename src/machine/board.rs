//! Everything on the far side of the processor's pins.

use super::deck::Deck;
use super::trace::FrameTrace;
use crate::spectrum::keys::Keys;
use crate::spectrum::rom::{self, Rom};
use crate::spectrum::{Memory, Model, RAM_START, screen, timing};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Board {
    pub memory: Box<Memory>,
    pub model: Model,
    /// The last byte written to the ULA.
    pub ula_output: u8,
    pub keys: Keys,
    pub deck: Deck,
    /// T-states from power on to the start of this frame.
    pub frame_start: u64,
    pub trace: FrameTrace,
}

impl Board {
    pub fn new(rom: &Rom, model: Model) -> Self {
        let mut memory = Box::new([0; 0x10000]);
        memory[..rom::SIZE].copy_from_slice(rom);
        Self {
            memory,
            model,
            ula_output: 0,
            keys: Keys::NONE,
            deck: Deck::default(),
            frame_start: 0,
            trace: FrameTrace::default(),
        }
    }

    #[inline(always)]
    pub fn load(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    /// The trace must have room: see [`FrameTrace::make_room`].
    #[inline(always)]
    pub fn store(&mut self, address: u16, value: u8, t: u32) {
        if address < screen::END {
            if address < RAM_START {
                return;
            }
            self.trace.note_screen_write(t, address, self.load(address));
        }
        self.memory[usize::from(address)] = value;
    }
}

/// [`timing::contention`] for each T-state. It can be indexed by the low 16 bits of the time,
/// because the part of the frame past 65,535 wraps into the top border, where nothing waits.
static CONTENTION: [u8; 0x10000] = {
    let mut table = [0; 0x10000];
    let mut t = timing::FIRST_CONTENDED;
    while t < timing::CONTENTION_ENDS {
        table[t as usize] = timing::contention(t) as u8;
        t += 1;
    }
    table
};

/// When the ULA lets an access go ahead that was due at `t`.
#[inline(always)]
pub(super) fn after_ula(t: u32) -> u32 {
    t + u32::from(CONTENTION[usize::from(t as u16)])
}

/// When an access to `address` that was due at `t` goes ahead.
#[inline(always)]
pub(super) fn contend(address: u16, t: u32) -> u32 {
    if timing::is_contended(address) {
        after_ula(t)
    } else {
        t
    }
}

/// When idle T-states end. The ULA takes each one for an access.
#[inline(always)]
pub(super) fn idle(address: u16, t: u32, t_states: u32) -> u32 {
    if timing::is_contended(address) {
        (0..t_states).fold(t, |t, _| after_ula(t) + 1)
    } else {
        t + t_states
    }
}
