//! The bus for stretches in which there is no interrupt.

use super::board::{Board, after_ula};
use super::deck::Reader;
use super::stops::tells_of_keys;
use crate::spectrum::ports::shows_keys;
use crate::spectrum::rom;
use crate::spectrum::timing::{self, is_contended};
use crate::z80::Bus;
use std::marker::PhantomData;

/// What is known about where all the bytes of the running instruction lie, and where I points.
pub(super) trait Region {
    const IS_CONTENDED: bool = false;
    /// Its bytes are constants.
    const IS_GENUINE_ROM: bool = false;
    /// The code may be anywhere, and refreshes trouble the ULA.
    const SNOWS: bool = false;
}

pub(super) struct Uncontended;
pub(super) struct Contended;
pub(super) struct GenuineRom;
pub(super) struct Snowing;

impl Region for Uncontended {}

impl Region for Contended {
    const IS_CONTENDED: bool = true;
}

impl Region for Snowing {
    const SNOWS: bool = true;
}

impl Region for GenuineRom {
    const IS_GENUINE_ROM: bool = true;
}

pub(super) struct FastBus<'b, R> {
    region: PhantomData<R>,
    board: &'b mut Board,
    pub t: u32,
    /// The last instruction halted or loaded I.
    pub mode_changed: bool,
    /// What [`super::KeyboardRead::port`] would be, if the last instruction read the keyboard.
    pub keyboard_read: Option<Option<u16>>,
}

impl<'b, R: Region> FastBus<'b, R> {
    #[inline(always)]
    pub fn new(board: &'b mut Board, t: u32) -> Self {
        Self {
            region: PhantomData,
            board,
            t,
            mode_changed: false,
            keyboard_read: None,
        }
    }

    #[inline(always)]
    fn holds_up_code(address: u16) -> bool {
        R::IS_CONTENDED || R::SNOWS && is_contended(address)
    }

    #[inline(always)]
    fn program_byte(&mut self, address: u16, t_states: u32) -> u8 {
        if Self::holds_up_code(address) {
            self.t = after_ula_in_step(self.t);
        }
        self.t += t_states;
        self.peek(address)
    }
}

/// [`after_ula`], for accesses that follow other contended ones. Those fall into step with the
/// ULA, so the host can predict the branch and need not wait for the table.
#[inline(always)]
fn after_ula_in_step(t: u32) -> u32 {
    // Every wait ends two T-states before its group of eight does.
    const { assert!(timing::FIRST_CONTENDED % 8 == 7) };
    if after_ula(t) == t {
        std::hint::cold_path();
        t
    } else {
        ((t + 2) | 7) - 2
    }
}

#[inline(always)]
fn idle_in_step(t: u32, t_states: u32) -> u32 {
    (0..t_states).fold(t, |t, _| after_ula_in_step(t) + 1)
}

/// Whether both bytes of a word lie in the upper 32K, where nothing waits and nothing is traced.
#[inline(always)]
fn is_upper_word(address: u16) -> bool {
    (0x8000..0xFFFF).contains(&address)
}

impl<R: Region> Bus for FastBus<'_, R> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) {
        self.program_byte(address, 4);
        // Only a fetch that starts as the ULA begins on a pair of cells can meet its reads.
        if R::SNOWS && after_ula(self.t - 4) >= self.t {
            self.board.trace.note_refresh(self.t - 1, refresh as u8);
        }
    }

    #[inline(always)]
    fn operand(&mut self, address: u16) -> u8 {
        self.program_byte(address, 3)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if is_contended(address) {
            self.t = after_ula(self.t);
            if tells_of_keys(address) {
                std::hint::cold_path();
                self.keyboard_read = Some(None);
            }
        }
        self.t += 3;
        self.board.load(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if address >= 0x8000 {
            self.board.store(address, value, self.t);
        } else if is_contended(address) {
            self.t = after_ula(self.t);
            self.board.store(address, value, self.t);
        }
        self.t += 3;
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        if is_upper_word(address) {
            self.t += 6;
            let bytes = &self.board.memory[usize::from(address)..][..2];
            u16::from_le_bytes([bytes[0], bytes[1]])
        } else {
            u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
        }
    }

    #[inline(always)]
    fn write_word_downwards(&mut self, address: u16, value: u16) {
        if is_upper_word(address) {
            self.t += 6;
            self.board.memory[usize::from(address)..][..2].copy_from_slice(&value.to_le_bytes());
        } else {
            self.write(address.wrapping_add(1), (value >> 8) as u8);
            self.write(address, value as u8);
        }
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u32) {
        self.t = match t_states {
            _ if !is_contended(address) => self.t + t_states,
            1 => after_ula(self.t) + 1,
            _ => idle_in_step(self.t, t_states),
        };
    }

    #[inline(always)]
    fn idle_after_operand(&mut self, address: u16, t_states: u32) {
        self.t = if Self::holds_up_code(address) {
            idle_in_step(self.t, t_states)
        } else {
            self.t + t_states
        };
    }

    #[inline(always)]
    fn idle_after_fetch(&mut self, refresh: u16, t_states: u32) {
        if R::SNOWS {
            self.idle(refresh, t_states);
        } else {
            self.t += t_states;
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16, pc: u16, bc: u16) -> u8 {
        if shows_keys(port) {
            self.keyboard_read = Some(Some(port));
        }
        let value;
        (value, self.t) = self.board.input(port, self.t, Reader { pc, bc });
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.t = self.board.output(port, value, self.t);
    }

    fn acknowledge(&mut self) -> u8 {
        unreachable!("interrupts are taken on the plain bus")
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        if R::IS_GENUINE_ROM {
            rom::GENUINE[usize::from(address) % rom::SIZE]
        } else {
            self.board.load(address)
        }
    }

    #[inline(always)]
    fn mode_changed(&mut self) {
        self.mode_changed = true;
    }
}
