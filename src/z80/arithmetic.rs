//! Arithmetic and logic, on bytes and on words.

use super::flags::{CARRY, HALF, PARITY, SUBTRACT, SZP, XY, ZERO};
use super::flags::{sign_zero_xy, sign_zero_xy_parity, when};
use super::operands::MEMORY;
use super::{Bus, Cpu, Index};

/// The sum and its flags.
#[inline(always)]
fn add(a: u8, b: u8, carry: u8) -> (u8, u8) {
    with_flags(a, b, u32::from(a) + u32::from(b) + u32::from(carry))
}

/// The difference and its flags.
#[inline(always)]
pub(super) fn subtract(a: u8, b: u8, borrow: u8) -> (u8, u8) {
    let wide = u32::from(a).wrapping_sub(u32::from(b) + u32::from(borrow));
    let (result, flags) = with_flags(a, b, wide);
    (result, flags | SUBTRACT)
}

#[inline(always)]
fn with_flags(a: u8, b: u8, wide: u32) -> (u8, u8) {
    // Bit n is the carry into bit n. Overflow is a carry into bit 7 or out of it, but not both.
    let carries = u32::from(a ^ b) ^ wide;
    let overflow = (carries >> 5 ^ carries >> 6) as u8 & PARITY;
    let carry = (wide >> 8) as u8 & CARRY;
    let result = wide as u8;
    (
        result,
        sign_zero_xy(result) | carries as u8 & HALF | overflow | carry,
    )
}

/// A word's flags are those of its high byte, except that zero looks at both.
#[inline(always)]
fn word_with_flags(a: u16, b: u16, wide: u32) -> (u16, u8) {
    let (_, flags) = with_flags((a >> 8) as u8, (b >> 8) as u8, wide >> 8);
    (wide as u16, flags & !ZERO | when(wide as u16 == 0, ZERO))
}

impl<B: Bus> Cpu<'_, B> {
    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP.
    #[inline(always)]
    pub(super) fn alu(&mut self, operation: u8, value: u8) {
        let (a, carry) = (self.regs.a, self.regs.f & CARRY);
        let (result, flags) = match operation {
            0 => add(a, value, 0),
            1 => add(a, value, carry),
            2 => subtract(a, value, 0),
            3 => subtract(a, value, carry),
            4 => (a & value, sign_zero_xy_parity(a & value) | HALF),
            5 => (a ^ value, sign_zero_xy_parity(a ^ value)),
            6 => (a | value, sign_zero_xy_parity(a | value)),
            _ => (a, subtract(a, value, 0).1 & !XY | value & XY),
        };
        self.regs.a = result;
        self.set_flags(flags);
    }

    #[inline(always)]
    pub(super) fn inc_or_dec(&mut self, field: u8, index: Index, change: i8) {
        if field == MEMORY {
            let address = self.memory_operand(index);
            let value = self.read_to_modify(address);
            let result = self.count(value, change);
            self.bus.write(address, result);
        } else {
            let result = self.count(self.register(field, index), change);
            self.set_register(field, index, result);
        }
    }

    #[inline(always)]
    fn count(&mut self, value: u8, change: i8) -> u8 {
        const fn table(up: bool) -> [u8; 256] {
            let (mut table, mut index) = ([0; 256], 0);
            while index < 256 {
                let result = index as u8;
                let wrapped = if up { 0x80 } else { 0x7F };
                table[index] = sign_zero_xy(result)
                    | when(result & 0xF == wrapped & 0xF, HALF)
                    | when(result == wrapped, PARITY)
                    | when(!up, SUBTRACT);
                index += 1;
            }
            table
        }
        let flags = if change > 0 {
            const { &table(true) }
        } else {
            const { &table(false) }
        };
        let result = value.wrapping_add_signed(change);
        self.set_flags(self.regs.f & CARRY | flags[usize::from(result)] & !CARRY);
        result
    }

    #[inline(always)]
    pub(super) fn neg(&mut self) {
        let (result, flags) = subtract(0, self.regs.a, 0);
        self.regs.a = result;
        self.set_flags(flags);
    }

    #[inline(always)]
    pub(super) fn daa(&mut self) {
        let (a, f) = (self.regs.a, self.regs.f);
        let carry = f & CARRY != 0 || a > 0x99;
        let correction = when(f & HALF != 0 || a & 0xF > 9, 0x06) | when(carry, 0x60);
        self.regs.a = match f & SUBTRACT {
            0 => a.wrapping_add(correction),
            _ => a.wrapping_sub(correction),
        };
        let half = (a ^ self.regs.a) & HALF;
        self.set_flags(sign_zero_xy_parity(self.regs.a) | half | f & SUBTRACT | when(carry, CARRY));
    }

    #[inline(always)]
    pub(super) fn cpl(&mut self) {
        self.regs.a = !self.regs.a;
        self.set_flags(self.regs.f & (SZP | CARRY) | self.regs.a & XY | HALF | SUBTRACT);
    }

    #[inline(always)]
    pub(super) fn scf(&mut self) {
        self.set_carry_flags(CARRY);
    }

    #[inline(always)]
    pub(super) fn ccf(&mut self) {
        self.set_carry_flags(if self.regs.f & CARRY == 0 {
            CARRY
        } else {
            HALF
        });
    }

    /// X and Y come from A, and from F too unless the last instruction computed F.
    #[inline(always)]
    fn set_carry_flags(&mut self, carries: u8) {
        let xy = (self.previous_q ^ self.regs.f | self.regs.a) & XY;
        self.set_flags(self.regs.f & SZP | xy | carries);
    }

    /// INC rr and DEC rr.
    #[inline(always)]
    pub(super) fn step_pair(&mut self, pair: u8, index: Index, change: i16) {
        self.idle_after_fetch(2);
        self.set_pair(
            pair,
            index,
            self.pair(pair, index).wrapping_add_signed(change),
        );
    }

    #[inline(always)]
    fn word_operands(&mut self, pair: u8, index: Index) -> (u16, u16) {
        self.idle_after_fetch(7);
        self.regs.memptr = self.index(index).wrapping_add(1);
        (self.index(index), self.pair(pair, index))
    }

    #[inline(always)]
    pub(super) fn add_pair(&mut self, pair: u8, index: Index) {
        let (a, b) = self.word_operands(pair, index);
        let (sum, flags) = word_with_flags(a, b, u32::from(a) + u32::from(b));
        self.set_index(index, sum);
        self.set_flags(self.regs.f & SZP | flags & !SZP);
    }

    #[inline(always)]
    pub(super) fn adc_hl(&mut self, pair: u8) {
        let (a, b) = self.word_operands(pair, Index::Hl);
        let wide = u32::from(a) + u32::from(b) + u32::from(self.regs.f & CARRY);
        let (sum, flags) = word_with_flags(a, b, wide);
        self.regs.set_hl(sum);
        self.set_flags(flags);
    }

    #[inline(always)]
    pub(super) fn sbc_hl(&mut self, pair: u8) {
        let (a, b) = self.word_operands(pair, Index::Hl);
        let wide = u32::from(a).wrapping_sub(u32::from(b) + u32::from(self.regs.f & CARRY));
        let (difference, flags) = word_with_flags(a, b, wide);
        self.regs.set_hl(difference);
        self.set_flags(flags | SUBTRACT);
    }
}
