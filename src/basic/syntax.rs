//! The ROM's own syntax check, run on a machine kept for the purpose.

use super::number::Number;
use super::program::ENTER;
use crate::machine::{Machine, Stop, Stops};
use crate::spectrum::sysvars::{
    CH_ADD, E_LINE, ERR_NR, ERR_SP, FLAGS, RAMTOP, STKBOT, STKEND, SUBPPC, WORKSP,
};
use crate::spectrum::word;
use std::sync::LazyLock;

/// In LINE-SCAN, after it has read the line number.
const SCAN_STATEMENTS: u16 = 0x1B1E;
/// Where the editor's call of LINE-SCAN returns, with or without an error.
const SCANNED: u16 = 0x12B7;
/// In S-DECIMAL, with a number on the calculator stack and HL at the place for it in the line.
const NUMBER_READY: u16 = 0x2696;
const NUMBER_INSERTED: u16 = 0x26C3;
/// In DEF-FN, with HL at the slot that it has just made.
const SLOT_MADE: u16 = 0x1F9F;
/// The tests of a value's type, each with the state of the zero flag in which it fails.
const TYPE_TESTS: [(u16, bool, Cause); 4] = [
    (0x1C64, false, Cause::MixedTypes),
    (0x1C89, true, Cause::NumberWanted),
    (0x1C93, false, Cause::StringWanted),
    (0x2761, false, Cause::MixedTypes),
];
const ZERO_FLAG: u8 = 0x40;
const RUNNING_FLAG: u8 = 0x80;
const END_MARKER: u8 = 0x80;
/// For the ROM's stack, and the 80 bytes that it keeps free below it.
const STACK_ROOM: usize = 100;
/// Far more than the slowest line needs, which is all digits.
const T_STATES_A_BYTE: u64 = 1_000_000;

static STOPS: LazyLock<Stops> = LazyLock::new(|| Stops::at([SCANNED, NUMBER_READY, SLOT_MADE]));
static STOPS_AND_TYPE_TESTS: LazyLock<Stops> = LazyLock::new(|| {
    let tests = TYPE_TESTS.map(|(address, ..)| address);
    Stops::at(tests.into_iter().chain([SCANNED, NUMBER_READY, SLOT_MADE]))
});

/// Five bytes that go, after a number mark, before the token at an offset.
pub type Hidden = (usize, Number);

#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    /// The token at which the editor would flash its question mark.
    pub offset: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Nonsense,
    NumberWanted,
    StringWanted,
    MixedTypes,
    NumberTooBig,
    TooManyStatements,
    OutOfMemory,
    /// The text spells out a hidden number where the ROM puts none.
    StrayHiddenNumber,
}

pub struct Checker(Machine);

impl Checker {
    pub fn new() -> Self {
        Self(Machine::booted())
    }

    /// Checks a line's tokens, and gives the hidden numbers that the editor would add.
    pub fn check(&mut self, tokens: &[u8]) -> Result<Vec<Hidden>, Refusal> {
        let verdict = self.scan(tokens, &STOPS);
        // Only a refused line is worth the stops that tell why.
        verdict.or_else(|_| self.scan(tokens, &STOPS_AND_TYPE_TESTS))
    }

    fn scan(&mut self, tokens: &[u8], stops: &Stops) -> Result<Vec<Hidden>, Refusal> {
        let out_of_memory = Refusal {
            offset: 0,
            cause: Cause::OutOfMemory,
        };
        let line = self.word(E_LINE);
        if tokens.len() + STACK_ROOM > usize::from(self.word(RAMTOP) - line) {
            return Err(out_of_memory);
        }
        self.start(line, tokens);
        let deadline = self.0.now() + T_STATES_A_BYTE * (tokens.len() as u64 + 1);
        let (mut hidden, mut slot_bytes, mut cause) = (Vec::new(), 0, Cause::Nonsense);
        loop {
            if matches!(self.0.run(deadline, stops), Stop::Deadline) {
                // Brackets so deep that the stack has run over the line.
                *self = Self::new();
                return Err(out_of_memory);
            }
            let registers = self.0.registers;
            let offset = |address: u16| usize::from(address.wrapping_sub(line + slot_bytes));
            match registers.pc {
                // The ROM would move the rest of the line up for each number, in quadratic time.
                NUMBER_READY => {
                    let top = self.word(STKEND).wrapping_sub(5);
                    hidden.push((offset(registers.hl()), self.number_at(top)));
                    self.set_word(STKEND, top);
                    self.0.registers.pc = NUMBER_INSERTED;
                }
                SLOT_MADE => {
                    hidden.push((offset(registers.hl()), self.number_at(registers.hl() + 1)));
                    slot_bytes += 6;
                }
                SCANNED => {
                    let offset = offset(self.word(CH_ADD)).min(tokens.len());
                    let cause = match self.byte(ERR_NR).wrapping_add(1) {
                        0 => return Ok(hidden),
                        4 => Cause::OutOfMemory,
                        6 => Cause::NumberTooBig,
                        _ if self.byte(SUBPPC) > 127 => Cause::TooManyStatements,
                        _ => cause,
                    };
                    return Err(Refusal { offset, cause });
                }
                test => {
                    let state = (test, registers.f & ZERO_FLAG != 0);
                    let failed = TYPE_TESTS.iter().find(|it| (it.0, it.1) == state);
                    cause = failed.map_or(cause, |it| it.2);
                }
            }
        }
    }

    /// Leaves the machine as the editor does when it calls LINE-SCAN.
    fn start(&mut self, line: u16, tokens: &[u8]) {
        let end = line + tokens.len() as u16;
        self.0.write_bytes(line, tokens);
        self.0.write_bytes(end, &[ENTER, END_MARKER]);
        for pointer in [WORKSP, STKBOT, STKEND] {
            self.set_word(pointer, end + 2);
        }
        self.set_word(CH_ADD, line);
        self.0.poke(FLAGS, self.byte(FLAGS) & !RUNNING_FLAG);
        let stack = self.word(ERR_SP);
        self.set_word(stack, SCANNED);
        let registers = &mut self.0.registers;
        (registers.pc, registers.sp, registers.iy) = (SCAN_STATEMENTS, stack, ERR_NR);
        (registers.iff1, registers.halted) = (false, false);
    }

    fn byte(&self, address: u16) -> u8 {
        self.0.memory()[usize::from(address)]
    }

    fn word(&self, address: u16) -> u16 {
        word(self.0.memory(), address)
    }

    fn number_at(&self, address: u16) -> Number {
        std::array::from_fn(|index| self.byte(address.wrapping_add(index as u16)))
    }

    fn set_word(&mut self, address: u16, value: u16) {
        self.0.write_bytes(address, &value.to_le_bytes());
    }
}
