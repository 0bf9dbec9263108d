//! What an instruction in the ROM does to the flow of control, found by running it.

use crate::z80::{Bus, Cpu, Registers};

pub struct Instruction {
    pub address: u16,
    pub bytes: Vec<u8>,
    /// Whether it can go on to the next instruction.
    pub falls_through: bool,
    pub branch: Option<Branch>,
    /// HALT or LD I,A, which only the interpreter may run.
    pub changes_mode: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branch {
    Jump(u16),
    Call(u16),
    /// To an address from a register or the stack, or out of the ROM.
    Elsewhere,
}

impl Instruction {
    pub fn at(rom: &[u8], address: u16) -> Self {
        const STACK: u16 = 0x9000;
        let mut it = Self {
            address,
            bytes: Vec::new(),
            falls_through: false,
            branch: None,
            changes_mode: false,
        };
        // Between them these take every condition, DJNZ and repeat both ways.
        for (f, b, c) in [(0x00, 1, 0), (0xFF, 0, 1)] {
            let mut regs = Registers {
                f,
                b,
                c,
                h: 0x80,
                ix: 0x8000,
                iy: 0x8000,
                sp: STACK,
                pc: address,
                ..Registers::default()
            };
            let mut cpu = Cpu::new(
                &mut regs,
                Probe {
                    rom,
                    bytes: Vec::new(),
                    changes_mode: false,
                },
            );
            cpu.step();
            let probe = cpu.finish();
            (it.bytes, it.changes_mode) = (probe.bytes, probe.changes_mode);
            let in_rom = usize::from(regs.pc) < rom.len();
            match regs.pc {
                pc if pc == it.next() => it.falls_through = true,
                _ if !in_rom => it.branch = Some(Branch::Elsewhere),
                pc if regs.sp < STACK => it.branch = Some(Branch::Call(pc)),
                pc => it.branch = Some(Branch::Jump(pc)),
            }
        }
        it
    }

    /// A lone prefix is no instruction, and occurs only where data is taken for code.
    pub fn can_be_compiled(&self) -> bool {
        !self.changes_mode && !matches!(self.bytes[..], [0xDD | 0xFD])
    }

    pub fn next(&self) -> u16 {
        self.address + self.bytes.len() as u16
    }

    pub fn target(&self) -> Option<u16> {
        match self.branch? {
            Branch::Jump(target) | Branch::Call(target) => Some(target),
            Branch::Elsewhere => None,
        }
    }
}

/// Collects an instruction's bytes. All data reads as an address outside the ROM.
struct Probe<'r> {
    rom: &'r [u8],
    bytes: Vec<u8>,
    changes_mode: bool,
}

impl Bus for Probe<'_> {
    fn fetch(&mut self, address: u16, _: u16) {
        self.operand(address);
    }

    fn operand(&mut self, address: u16) -> u8 {
        self.bytes.push(self.peek(address));
        self.peek(address)
    }

    fn peek(&self, address: u16) -> u8 {
        self.rom[usize::from(address)]
    }

    fn mode_changed(&mut self) {
        self.changes_mode = true;
    }

    fn read(&mut self, _: u16) -> u8 {
        0x80
    }

    fn input(&mut self, _: u16, _: u16, _: u16) -> u8 {
        0x80
    }

    fn acknowledge(&mut self) -> u8 {
        0x80
    }

    fn write(&mut self, _: u16, _: u8) {}

    fn idle(&mut self, _: u16, _: u32) {}

    fn output(&mut self, _: u16, _: u8) {}
}
