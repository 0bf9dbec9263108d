//! The ports: the ULA at every even address, a Kempston joystick, and the floating bus.

use super::board::{Board, after_ula, contend, idle};
use super::deck::Reader;
use crate::spectrum::ports::{EAR, EAR_INPUT, MIC, OUTPUTS, is_kempston, is_ula};
use crate::spectrum::{screen, timing};

/// The ULA fetches a line's first byte three T-states after it begins to hold the processor.
pub(super) const FIRST_FETCH: u32 = timing::FIRST_CONTENDED + 3;

/// When the last three T-states of a port cycle end. The ULA holds its own port up once; any
/// other port that looks like contended memory is held up at each T-state.
#[inline(always)]
fn finish_port_cycle(port: u16, t: u32) -> u32 {
    if is_ula(port) {
        after_ula(t) + 3
    } else {
        idle(port, t, 3)
    }
}

impl Board {
    /// A read cycle that starts at `t`: the byte, and when the cycle ends.
    #[inline(always)]
    pub fn input(&mut self, port: u16, t: u32, reader: Reader) -> (u8, u32) {
        let end = finish_port_cycle(port, contend(port, t) + 1);
        (self.read_port(port, end - 1, reader), end)
    }

    /// A write cycle that starts at `t`. Returns when it ends.
    #[inline(always)]
    pub fn output(&mut self, port: u16, value: u8, t: u32) -> u32 {
        let t = contend(port, t) + 1;
        if is_ula(port) && value & OUTPUTS != self.ula_output {
            self.ula_output = value & OUTPUTS;
            self.trace.note_output(t, self.ula_output);
        }
        finish_port_cycle(port, t)
    }

    #[inline(always)]
    fn read_port(&mut self, port: u16, t: u32, reader: Reader) -> u8 {
        if is_ula(port) {
            let ear = self.ear_input(t, reader);
            !self.keys_down(port) & !EAR_INPUT | if ear { EAR_INPUT } else { 0 }
        } else if is_kempston(port) {
            self.keys.joystick()
        } else {
            self.floating_bus(t)
        }
    }

    /// Each low address line in the port's high byte selects a half-row.
    #[inline]
    fn keys_down(&self, port: u16) -> u8 {
        if self.keys.is_empty() {
            return 0;
        }
        let selected = (0..8).filter(|row| port & 0x100 << row == 0);
        selected.fold(0, |down, row| down | self.keys.half_row(row))
    }

    /// With no tape playing the input follows the outputs, which share its pin.
    #[inline(always)]
    fn ear_input(&mut self, t: u32, reader: Reader) -> bool {
        let now = self.frame_start + u64::from(t);
        let raises_input = if self.model.issue_2 { EAR | MIC } else { EAR };
        let tape = self.deck.ear(now, reader, &self.memory);
        tape.unwrap_or(self.ula_output & raises_input != 0)
    }

    /// A port that nothing answers shows what the ULA is fetching: in each eight T-states a bitmap
    /// byte, its attribute, the next pair, then nothing.
    fn floating_bus(&self, t: u32) -> u8 {
        let Some((y, offset)) = timing::paper_position(t, FIRST_FETCH) else {
            return 0xFF;
        };
        let (y, column) = (y as usize, (offset / 8 * 2 + offset % 8 / 2) as usize);
        let fetched = match offset % 8 {
            0 | 2 => screen::bitmap_offset(y, column),
            1 | 3 => screen::attribute_offset(y / 8, column),
            _ => return 0xFF,
        };
        self.load(screen::START + fetched as u16)
    }
}
