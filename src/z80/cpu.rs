//! The processor at work: its bus cycles, and interrupts.

use super::{Bus, InterruptMode, LastInstruction, Registers, flags};

/// Registers joined to a bus for a stretch of execution. [`Cpu::finish`] brings PC and R up to date.
pub struct Cpu<'r, B> {
    pub(super) regs: &'r mut Registers,
    pub bus: B,
    pub pc: u16,
    /// Opcode fetches not yet added to R.
    pub fetches: u8,
    /// Q as the instruction before this one left it.
    pub(super) previous_q: u8,
}

impl Registers {
    /// Whether a maskable interrupt would be taken before the next instruction.
    pub fn accepts_interrupt(&self) -> bool {
        use LastInstruction::{EnabledInterrupts, Prefix};
        self.iff1 && !matches!(self.last_instruction, EnabledInterrupts | Prefix)
    }

    /// R after more fetches, which count in its low seven bits.
    #[inline(always)]
    pub fn r_after(&self, fetches: u8) -> u8 {
        self.r & 0x80 | self.r.wrapping_add(fetches) & 0x7F
    }
}

impl<'r, B: Bus> Cpu<'r, B> {
    #[inline(always)]
    pub fn new(regs: &'r mut Registers, bus: B) -> Self {
        Self {
            pc: regs.pc,
            regs,
            bus,
            fetches: 0,
            previous_q: 0,
        }
    }

    #[inline(always)]
    pub fn finish(self) -> B {
        self.regs.pc = self.pc;
        self.regs.r = self.regs.r_after(self.fetches);
        self.bus
    }

    /// Runs one instruction or, while halted, one fetch whose opcode is ignored.
    #[inline(always)]
    pub fn step(&mut self) {
        if self.regs.halted {
            self.fetch_in_place();
        } else {
            self.instruction();
        }
    }

    /// Takes a maskable interrupt. Ask [`Registers::accepts_interrupt`] first.
    pub fn interrupt(&mut self) {
        if self.regs.last_instruction == LastInstruction::ReadIff2 {
            self.regs.f &= !flags::PARITY;
        }
        self.wake();
        self.regs.iff2 = false;
        self.fetches = self.fetches.wrapping_add(1);
        let data = self.bus.acknowledge();
        self.push(self.pc);
        let handler = match self.regs.interrupt_mode {
            // The byte is executed, and is taken to be an RST: an idle bus reads as RST 38.
            InterruptMode::Zero => u16::from(data & 0x38),
            InterruptMode::One => 0x38,
            InterruptMode::Two => self.bus.read_word(u16::from_be_bytes([self.regs.i, data])),
        };
        self.jump(handler);
    }

    pub fn non_maskable_interrupt(&mut self) {
        self.wake();
        self.fetch_in_place();
        self.idle_after_fetch(1);
        self.push(self.pc);
        self.jump(0x66);
    }

    fn wake(&mut self) {
        self.begin_instruction();
        self.regs.halted = false;
        self.regs.iff1 = false;
    }

    #[inline(always)]
    pub(super) fn begin_instruction(&mut self) {
        self.previous_q = std::mem::take(&mut self.regs.q);
        self.regs.last_instruction = LastInstruction::Other;
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self) {
        self.fetch_in_place();
        self.pc = self.pc.wrapping_add(1);
    }

    #[inline(always)]
    fn fetch_in_place(&mut self) {
        self.bus.fetch(self.pc, self.refresh_address(0));
        self.fetches = self.fetches.wrapping_add(1);
    }

    #[inline(always)]
    fn refresh_address(&self, fetches_ago: u8) -> u16 {
        let r = self.regs.r_after(self.fetches.wrapping_sub(fetches_ago));
        u16::from_be_bytes([self.regs.i, r])
    }

    #[inline(always)]
    pub(super) fn idle_after_fetch(&mut self, t_states: u32) {
        self.bus.idle_after_fetch(self.refresh_address(1), t_states);
    }

    #[inline(always)]
    pub(super) fn idle_after_operand(&mut self, t_states: u32) {
        self.bus
            .idle_after_operand(self.pc.wrapping_sub(1), t_states);
    }

    #[inline(always)]
    pub(super) fn operand(&mut self) -> u8 {
        let byte = self.bus.operand(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(super) fn operand_word(&mut self) -> u16 {
        u16::from_le_bytes([self.operand(), self.operand()])
    }

    #[inline(always)]
    pub(super) fn input(&mut self, port: u16) -> u8 {
        self.bus.input(port, self.pc, self.regs.bc())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u16) {
        self.regs.sp = self.regs.sp.wrapping_sub(2);
        self.bus.write_word_downwards(self.regs.sp, value);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> u16 {
        let value = self.bus.read_word(self.regs.sp);
        self.regs.sp = self.regs.sp.wrapping_add(2);
        value
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, target: u16) {
        self.pc = target;
        self.regs.memptr = target;
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.regs.f = flags;
        self.regs.q = flags;
    }
}
