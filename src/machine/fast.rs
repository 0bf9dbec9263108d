//! The interpreter for long stretches in which there is no interrupt and I points outside
//! contended memory.

use super::board::{self, Board, after_ula, contend};
use super::deck::Reader;
use super::stops::{BLOCK, KeyboardRead, Stops, tells_of_keys};
use super::ula::shows_keys;
use super::{Machine, rom_blocks};
use crate::spectrum::rom;
use crate::spectrum::timing::is_contended;
use crate::z80::{Bus, Cpu, Registers};

impl Machine {
    /// Runs at least one instruction, and stops early at any marked address.
    pub(super) fn run_fast(&mut self, deadline: u32, stops: &Stops) -> Option<KeyboardRead> {
        let (regs, board) = (&mut self.registers, &mut self.board);
        let blocks_fit = self.has_genuine_rom && self.t + rom_blocks::LONGEST < deadline;
        if blocks_fit && stops.marks[usize::from(regs.pc)] & BLOCK != 0 {
            self.t = rom_blocks::run(regs, board, self.t, deadline, &stops.marks);
            return None;
        }
        let heeded = if blocks_fit { !0 } else { !BLOCK };
        let read;
        (self.t, read) = interpret(regs, board, self.t, deadline, stops, heeded);
        read
    }
}

#[inline(never)]
fn interpret(
    regs: &mut Registers,
    board: &mut Board,
    t: u32,
    deadline: u32,
    stops: &Stops,
    heeded_marks: u8,
) -> (u32, Option<KeyboardRead>) {
    let marks = &*stops.marks;
    let mut bus = FastBus::<false>::new(board, t);
    bus.deadline = deadline;
    bus.stops_at_keyboard_reads = stops.at_keyboard_reads;
    let mut cpu = Cpu::new(regs, bus);
    let instruction = loop {
        let instruction = cpu.pc;
        cpu.instruction();
        if cpu.bus.t >= cpu.bus.deadline || marks[usize::from(cpu.pc)] & heeded_marks != 0 {
            break instruction;
        }
    };
    let bus = cpu.finish();
    (
        bus.t,
        bus.keyboard_read
            .map(|port| KeyboardRead { instruction, port }),
    )
}

/// With `IN_ROM`, the program is known to be the genuine ROM, so its bytes are constants.
pub(super) struct FastBus<'b, const IN_ROM: bool> {
    board: &'b mut Board,
    pub t: u32,
    deadline: u32,
    stops_at_keyboard_reads: bool,
    /// As [`KeyboardRead::port`].
    keyboard_read: Option<Option<u16>>,
}

impl<'b, const IN_ROM: bool> FastBus<'b, IN_ROM> {
    #[inline(always)]
    pub fn new(board: &'b mut Board, t: u32) -> Self {
        Self {
            board,
            t,
            deadline: 0,
            stops_at_keyboard_reads: false,
            keyboard_read: None,
        }
    }

    #[inline(always)]
    fn note_keyboard_read(&mut self, port: Option<u16>) {
        if !IN_ROM && self.stops_at_keyboard_reads {
            self.keyboard_read = Some(port);
            self.deadline = 0;
        }
    }

    #[inline(always)]
    fn program_byte(&mut self, address: u16, t_states: u32) -> u8 {
        self.t = if IN_ROM {
            self.t
        } else {
            contend(address, self.t)
        } + t_states;
        self.peek(address)
    }
}

/// Whether both bytes of a word lie in the upper 32K, where nothing waits and nothing is traced.
#[inline(always)]
fn is_upper_word(address: u16) -> bool {
    (0x8000..0xFFFF).contains(&address)
}

impl<const IN_ROM: bool> Bus for FastBus<'_, IN_ROM> {
    const SPECIALISED: bool = cfg!(specialised);

    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.program_byte(address, 4)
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
                self.note_keyboard_read(None);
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
        self.t = board::idle(address, self.t, t_states);
    }

    #[inline(always)]
    fn idle_after_fetch(&mut self, _refresh: u16, t_states: u32) {
        self.t += t_states;
    }

    #[inline(always)]
    fn input(&mut self, port: u16, pc: u16, bc: u16) -> u8 {
        if shows_keys(port) {
            self.note_keyboard_read(Some(port));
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
        if IN_ROM {
            rom::GENUINE[usize::from(address) % rom::SIZE]
        } else {
            self.board.load(address)
        }
    }

    #[inline(always)]
    fn mode_changed(&mut self) {
        self.deadline = 0;
    }
}
