//! Rotates, shifts and single bits: the CB page and its relations.

use super::flags::{CARRY, HALF, SZP, XY, sign_zero_xy_parity};
use super::operands::MEMORY;
use super::{Bus, Cpu, Index};

const BIT: u8 = 1;

/// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL: the result, and the bit that fell out.
#[inline(always)]
fn shift(operation: u8, value: u8, carry: u8) -> (u8, u8) {
    let (top, bottom) = (value >> 7, value & 1);
    match operation {
        0 => (value.rotate_left(1), top),
        1 => (value.rotate_right(1), bottom),
        2 => (value << 1 | carry, top),
        3 => (value >> 1 | carry << 7, bottom),
        4 => (value << 1, top),
        5 => (value >> 1 | value & 0x80, bottom),
        6 => (value << 1 | 1, top),
        _ => (value >> 1, bottom),
    }
}

impl<B: Bus> Cpu<'_, B> {
    #[inline(always)]
    pub(super) fn execute_cb(&mut self, opcode: u8) {
        let field = opcode & 7;
        if field == MEMORY {
            self.operate_on_memory(opcode, self.regs.hl());
        } else {
            let value = self.register(field, Index::Hl);
            let result = self.operate(opcode, value, value);
            self.set_register(field, Index::Hl, result);
        }
    }

    /// The displacement comes before the opcode, which is read and not fetched. The work is always
    /// on memory; a register field gets a copy of the result.
    #[inline(always)]
    pub(super) fn execute_indexed_cb(&mut self, opcode: u8, index: Index) {
        let address = self.displaced(index);
        self.operand();
        self.idle_after_operand(2);
        let result = self.operate_on_memory(opcode, address);
        if opcode >> 6 != BIT && opcode & 7 != MEMORY {
            self.set_register(opcode & 7, Index::Hl, result);
        }
    }

    #[inline(always)]
    fn operate_on_memory(&mut self, opcode: u8, address: u16) -> u8 {
        let value = self.read_to_modify(address);
        let result = self.operate(opcode, value, (self.regs.memptr >> 8) as u8);
        if opcode >> 6 != BIT {
            self.bus.write(address, result);
        }
        result
    }

    /// A shift, BIT, RES or SET. BIT takes its X and Y flags from `leaked`.
    #[inline(always)]
    fn operate(&mut self, opcode: u8, value: u8, leaked: u8) -> u8 {
        let (y, carry) = (opcode >> 3 & 7, self.regs.f & CARRY);
        match opcode >> 6 {
            0 => {
                let (result, carry) = shift(y, value, carry);
                self.set_flags(sign_zero_xy_parity(result) | carry);
                result
            }
            BIT => {
                let tested = sign_zero_xy_parity(value & 1 << y) & SZP;
                self.set_flags(tested | leaked & XY | HALF | carry);
                value
            }
            2 => value & !(1 << y),
            _ => value | 1 << y,
        }
    }

    /// RLCA, RRCA, RLA or RRA.
    #[inline(always)]
    pub(super) fn rotate_a(&mut self, operation: u8) {
        let (result, carry) = shift(operation, self.regs.a, self.regs.f & CARRY);
        self.regs.a = result;
        self.set_flags(self.regs.f & SZP | result & XY | carry);
    }

    #[inline(always)]
    pub(super) fn rld(&mut self) {
        let value = self.bus.read(self.regs.hl());
        self.finish_digit_rotation(value << 4 | self.regs.a & 0xF, value >> 4);
    }

    #[inline(always)]
    pub(super) fn rrd(&mut self) {
        let value = self.bus.read(self.regs.hl());
        self.finish_digit_rotation(self.regs.a << 4 | value >> 4, value & 0xF);
    }

    #[inline(always)]
    fn finish_digit_rotation(&mut self, to_memory: u8, to_a: u8) {
        let address = self.regs.hl();
        self.bus.idle(address, 4);
        self.bus.write(address, to_memory);
        self.regs.a = self.regs.a & 0xF0 | to_a;
        self.regs.memptr = address.wrapping_add(1);
        self.set_flags(self.regs.f & CARRY | sign_zero_xy_parity(self.regs.a));
    }
}
