//! Instructions that move data: loads, the stack, exchanges and ports.

use super::flags::{CARRY, PARITY, sign_zero_xy, sign_zero_xy_parity, when};
use super::operands::MEMORY;
use super::{Bus, Cpu, Index, LastInstruction};
use std::mem::{replace, swap};

/// Where PUSH and POP have AF, other instructions have SP.
const AF: u8 = 3;

impl<B: Bus> Cpu<'_, B> {
    /// Beside (IX+d), H and L mean themselves.
    #[inline(always)]
    pub(super) fn ld(&mut self, to: u8, from: u8, index: Index) {
        if to == MEMORY {
            let address = self.memory_operand(index);
            self.bus.write(address, self.register(from, Index::Hl));
        } else {
            let value = self.source(from, index);
            self.set_register(to, if from == MEMORY { Index::Hl } else { index }, value);
        }
    }

    #[inline(always)]
    pub(super) fn ld_immediate(&mut self, to: u8, index: Index) {
        if to == MEMORY {
            let address = self.displaced(index);
            let value = self.operand();
            if index != Index::Hl {
                self.idle_after_operand(2);
            }
            self.bus.write(address, value);
        } else {
            let value = self.operand();
            self.set_register(to, index, value);
        }
    }

    #[inline(always)]
    pub(super) fn load_a(&mut self, address: u16) {
        self.regs.a = self.bus.read(address);
        self.regs.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn store_a(&mut self, address: u16) {
        self.bus.write(address, self.regs.a);
        self.latch_after_writing_a(address);
    }

    #[inline(always)]
    fn latch_after_writing_a(&mut self, address: u16) {
        self.regs.memptr = u16::from_be_bytes([self.regs.a, address.wrapping_add(1) as u8]);
    }

    #[inline(always)]
    pub(super) fn load_a_direct(&mut self) {
        let address = self.operand_word();
        self.load_a(address);
    }

    #[inline(always)]
    pub(super) fn store_a_direct(&mut self) {
        let address = self.operand_word();
        self.store_a(address);
    }

    #[inline(always)]
    pub(super) fn ld_pair_immediate(&mut self, pair: u8, index: Index) {
        let value = self.operand_word();
        self.set_pair(pair, index, value);
    }

    #[inline(always)]
    pub(super) fn load_pair(&mut self, pair: u8, index: Index) {
        let address = self.operand_word();
        let value = self.bus.read_word(address);
        self.set_pair(pair, index, value);
        self.regs.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn store_pair(&mut self, pair: u8, index: Index) {
        let address = self.operand_word();
        let [low, high] = self.pair(pair, index).to_le_bytes();
        self.regs.memptr = address.wrapping_add(1);
        self.bus.write(address, low);
        self.bus.write(self.regs.memptr, high);
    }

    #[inline(always)]
    pub(super) fn ld_sp(&mut self, index: Index) {
        self.idle_after_fetch(2);
        self.regs.sp = self.index(index);
    }

    #[inline(always)]
    pub(super) fn ld_i_a(&mut self) {
        self.idle_after_fetch(1);
        self.regs.i = self.regs.a;
        self.bus.mode_changed();
    }

    #[inline(always)]
    pub(super) fn ld_r_a(&mut self) {
        self.idle_after_fetch(1);
        self.regs.r = self.regs.a;
        self.fetches = 0;
    }

    /// LD A,I and LD A,R.
    #[inline(always)]
    pub(super) fn ld_a_special(&mut self, value: u8) {
        self.idle_after_fetch(1);
        self.regs.a = value;
        self.set_flags(self.regs.f & CARRY | sign_zero_xy(value) | when(self.regs.iff2, PARITY));
        self.regs.last_instruction = LastInstruction::ReadIff2;
    }

    #[inline(always)]
    pub(super) fn push_pair(&mut self, pair: u8, index: Index) {
        self.idle_after_fetch(1);
        self.push(match pair {
            AF => self.regs.af(),
            _ => self.pair(pair, index),
        });
    }

    #[inline(always)]
    pub(super) fn pop_pair(&mut self, pair: u8, index: Index) {
        let value = self.pop();
        match pair {
            AF => self.regs.set_af(value),
            _ => self.set_pair(pair, index, value),
        }
    }

    #[inline(always)]
    pub(super) fn ex_af(&mut self) {
        let af = self.regs.af();
        let other = replace(&mut self.regs.af_alt, af);
        self.regs.set_af(other);
    }

    #[inline(always)]
    pub(super) fn exx(&mut self) {
        let regs = &mut *self.regs;
        let (bc, de, hl) = (regs.bc(), regs.de(), regs.hl());
        regs.set_bc(regs.bc_alt);
        regs.set_de(regs.de_alt);
        regs.set_hl(regs.hl_alt);
        (regs.bc_alt, regs.de_alt, regs.hl_alt) = (bc, de, hl);
    }

    /// A prefix does not change this one.
    #[inline(always)]
    pub(super) fn ex_de_hl(&mut self) {
        swap(&mut self.regs.d, &mut self.regs.h);
        swap(&mut self.regs.e, &mut self.regs.l);
    }

    #[inline(always)]
    pub(super) fn ex_stack(&mut self, index: Index) {
        let sp = self.regs.sp;
        self.regs.memptr = self.bus.read_word(sp);
        self.bus.idle(sp.wrapping_add(1), 1);
        self.bus.write_word_downwards(sp, self.index(index));
        self.bus.idle(sp, 2);
        self.set_index(index, self.regs.memptr);
    }

    #[inline(always)]
    pub(super) fn in_immediate(&mut self) {
        let port = u16::from_be_bytes([self.regs.a, self.operand()]);
        self.regs.a = self.input(port);
        self.regs.memptr = port.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn out_immediate(&mut self) {
        let port = u16::from_be_bytes([self.regs.a, self.operand()]);
        self.bus.output(port, self.regs.a);
        self.latch_after_writing_a(port);
    }

    /// In the place of (HL), only the flags are set.
    #[inline(always)]
    pub(super) fn in_c(&mut self, to: u8) {
        let port = self.regs.bc();
        let value = self.input(port);
        self.regs.memptr = port.wrapping_add(1);
        self.set_flags(self.regs.f & CARRY | sign_zero_xy_parity(value));
        if to != MEMORY {
            self.set_register(to, Index::Hl, value);
        }
    }

    /// In the place of (HL), an NMOS Z80 sends 0.
    #[inline(always)]
    pub(super) fn out_c(&mut self, from: u8) {
        let port = self.regs.bc();
        let value = match from {
            MEMORY => 0,
            _ => self.register(from, Index::Hl),
        };
        self.bus.output(port, value);
        self.regs.memptr = port.wrapping_add(1);
    }
}
