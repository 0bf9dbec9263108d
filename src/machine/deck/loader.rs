//! Tells a loader from a program that waits for a key. Both read the same port again and again.

use super::Reader;
use crate::spectrum::Memory;
use crate::z80::{Bus, Cpu, Registers, flags};

/// Reads of the port that follow closely on each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    length: u16,
    last_read: u64,
}

impl Streak {
    const LONGEST_GAP: u64 = 1000;
    /// The ROM scans the keyboard with eight reads.
    const SHORTEST: u16 = 16;
    const LONGEST: u16 = 8192;

    /// Counts a read. Ever fewer are worth a look, in pairs because a loop may hold two INs.
    pub fn deserves_a_look(&mut self, now: u64) -> bool {
        let goes_on = now - self.last_read <= Self::LONGEST_GAP;
        self.length = if goes_on {
            (self.length + 1) % Self::LONGEST
        } else {
            0
        };
        self.last_read = now;
        self.length >= Self::SHORTEST && (self.length & !1).is_power_of_two()
    }
}

const EAR: u8 = 0x40;
const NO_KEYS: u8 = 0xBF;
/// All but the column of SPACE, at which a loader gives up.
const FOUR_KEYS: u8 = 0xA1;
/// Loaders test the level within a few instructions of reading it.
const TRIAL_LENGTH: usize = 10;

/// Tries the code out: a loader goes one of two ways by the EAR bit, whatever keys are down.
/// A program that compares the whole byte with 191 does so only when none is.
pub fn is_loader(reader: Reader, memory: &Memory) -> bool {
    // Any register may hold the mask, which is for the bit as read or after an RRA.
    let guesses = [
        (EAR, 0),
        (EAR >> 1, 0),
        (EAR, flags::CARRY),
        (EAR >> 1, flags::CARRY),
    ];
    guesses.into_iter().any(|(mask, f)| {
        let mut registers = Registers {
            pc: reader.pc.wrapping_sub(2),
            f,
            ..Registers::default()
        };
        registers.set_bc(reader.bc);
        [registers.d, registers.e, registers.h, registers.l] = [mask; 4];
        let path = |input| path(registers, Trial { memory, input });
        [NO_KEYS, FOUR_KEYS]
            .iter()
            .all(|&keys| path(keys) != path(keys | EAR))
    })
}

fn path(mut registers: Registers, bus: Trial) -> [u16; TRIAL_LENGTH] {
    let mut cpu = Cpu::new(&mut registers, bus);
    let mut path = [0; TRIAL_LENGTH];
    for address in &mut path {
        cpu.step();
        *address = cpu.pc;
    }
    path
}

/// A bus with no time and no effects.
struct Trial<'m> {
    memory: &'m Memory,
    input: u8,
}

impl Bus for Trial<'_> {
    fn fetch(&mut self, _address: u16, _refresh: u16) {}

    fn operand(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    fn write(&mut self, _address: u16, _value: u8) {}

    fn idle(&mut self, _address: u16, _t_states: u32) {}

    fn input(&mut self, _port: u16, _pc: u16, _bc: u16) -> u8 {
        self.input
    }

    fn output(&mut self, _port: u16, _value: u8) {}

    fn acknowledge(&mut self) -> u8 {
        unreachable!("a trial takes no interrupts")
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }
}
