//! The bus with every effect and no assumption, for one instruction at a time.

use super::board::{self, Board, contend};
use super::deck::Reader;
use super::stops::{KeyboardRead, tells_of_keys};
use crate::spectrum::ports::shows_keys;
use crate::spectrum::timing::is_contended;
use crate::z80::Bus;

pub(super) struct PlainBus<'b> {
    board: &'b mut Board,
    pub t: u32,
    instruction: u16,
    pub keyboard_read: Option<KeyboardRead>,
}

impl<'b> PlainBus<'b> {
    pub fn new(board: &'b mut Board, t: u32, instruction: u16) -> Self {
        Self {
            board,
            t,
            instruction,
            keyboard_read: None,
        }
    }

    fn note_keyboard_read(&mut self, port: Option<u16>) {
        let instruction = self.instruction;
        self.keyboard_read = Some(KeyboardRead { instruction, port });
    }
}

impl Bus for PlainBus<'_> {
    fn fetch(&mut self, address: u16, refresh: u16) {
        self.t = contend(address, self.t) + 4;
        if is_contended(refresh) {
            self.board.trace.note_refresh(self.t - 1, refresh as u8);
        }
    }

    fn operand(&mut self, address: u16) -> u8 {
        self.t = contend(address, self.t) + 3;
        self.peek(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        if tells_of_keys(address) {
            self.note_keyboard_read(None);
        }
        self.operand(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.t = contend(address, self.t);
        self.board.store(address, value, self.t);
        self.t += 3;
    }

    fn idle(&mut self, address: u16, t_states: u32) {
        self.t = board::idle(address, self.t, t_states);
    }

    fn input(&mut self, port: u16, pc: u16, bc: u16) -> u8 {
        if shows_keys(port) {
            self.note_keyboard_read(Some(port));
        }
        let value;
        (value, self.t) = self.board.input(port, self.t, Reader { pc, bc });
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.t = self.board.output(port, value, self.t);
    }

    /// The interrupt comes in the top border, when nothing drives the bus.
    fn acknowledge(&mut self) -> u8 {
        self.t += 7;
        0xFF
    }

    fn peek(&self, address: u16) -> u8 {
        self.board.load(address)
    }
}
