//! Instructions that steer: jumps, calls, returns and the control of interrupts.

use super::{Bus, Cpu, InterruptMode, LastInstruction};

impl<B: Bus> Cpu<'_, B> {
    #[inline(always)]
    pub(super) fn jp(&mut self, taken: bool) {
        self.regs.memptr = self.operand_word();
        if taken {
            self.pc = self.regs.memptr;
        }
    }

    #[inline(always)]
    pub(super) fn jr(&mut self, taken: bool) {
        let displacement = self.operand() as i8;
        if taken {
            self.idle_after_operand(5);
            self.jump(self.pc.wrapping_add_signed(displacement.into()));
        }
    }

    #[inline(always)]
    pub(super) fn djnz(&mut self) {
        self.idle_after_fetch(1);
        self.regs.b = self.regs.b.wrapping_sub(1);
        self.jr(self.regs.b != 0);
    }

    #[inline(always)]
    pub(super) fn call(&mut self, taken: bool) {
        self.regs.memptr = self.operand_word();
        if taken {
            self.idle_after_operand(1);
            self.push(self.pc);
            self.pc = self.regs.memptr;
        }
    }

    #[inline(always)]
    pub(super) fn rst(&mut self, target: u16) {
        self.idle_after_fetch(1);
        self.push(self.pc);
        self.jump(target);
    }

    #[inline(always)]
    pub(super) fn ret(&mut self) {
        let target = self.pop();
        self.jump(target);
    }

    #[inline(always)]
    pub(super) fn ret_if(&mut self, taken: bool) {
        self.idle_after_fetch(1);
        if taken {
            self.ret();
        }
    }

    /// RETI does the same. IFF1 is restored too late for an interrupt to follow at once.
    #[inline(always)]
    pub(super) fn retn(&mut self) {
        if self.regs.iff2 && !self.regs.iff1 {
            self.regs.last_instruction = LastInstruction::EnabledInterrupts;
        }
        self.regs.iff1 = self.regs.iff2;
        self.ret();
    }

    #[inline(always)]
    pub(super) fn halt(&mut self) {
        self.regs.halted = true;
        self.bus.mode_changed();
    }

    #[inline(always)]
    pub(super) fn di(&mut self) {
        (self.regs.iff1, self.regs.iff2) = (false, false);
    }

    #[inline(always)]
    pub(super) fn ei(&mut self) {
        (self.regs.iff1, self.regs.iff2) = (true, true);
        self.regs.last_instruction = LastInstruction::EnabledInterrupts;
    }

    #[inline(always)]
    pub(super) fn im(&mut self, field: u8) {
        self.regs.interrupt_mode = match field {
            0 | 1 => InterruptMode::Zero,
            2 => InterruptMode::One,
            _ => InterruptMode::Two,
        };
    }
}
