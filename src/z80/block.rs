//! LDI, CPI, INI and OUTI, their downward forms, and the repeats of each.

use super::arithmetic::subtract;
use super::flags::{CARRY, HALF, PARITY, SUBTRACT, X, XY, Y, parity, sign_zero_xy, when};
use super::{Bus, Cpu};

/// Loads and compares show bits 3 and 1 of an internal sum as X and Y.
#[inline(always)]
fn leak(sum: u8) -> u8 {
    sum & X | sum << 4 & Y
}

impl<B: Bus> Cpu<'_, B> {
    #[inline(always)]
    pub(super) fn ldi(&mut self, direction: i16, repeats: bool) {
        let (from, to) = (self.advance_hl(direction), self.regs.de());
        let value = self.bus.read(from);
        self.bus.write(to, value);
        self.bus.idle(to, 2);
        self.regs.set_de(to.wrapping_add_signed(direction));
        let more = self.count_down();
        let kept = self.regs.f & !(XY | HALF | PARITY | SUBTRACT);
        self.set_flags(kept | leak(value.wrapping_add(self.regs.a)) | when(more, PARITY));
        if repeats && more {
            self.repeat(to);
        }
    }

    #[inline(always)]
    pub(super) fn cpi(&mut self, direction: i16, repeats: bool) {
        let address = self.advance_hl(direction);
        let (difference, flags) = subtract(self.regs.a, self.bus.read(address), 0);
        self.bus.idle(address, 5);
        self.regs.memptr = self.regs.memptr.wrapping_add_signed(direction);
        let more = self.count_down();
        let xy = leak(difference.wrapping_sub((flags & HALF) >> 4));
        let compared = flags & !(XY | PARITY | CARRY);
        self.set_flags(self.regs.f & CARRY | compared | xy | when(more, PARITY));
        if repeats && more && difference != 0 {
            self.repeat(address);
        }
    }

    #[inline(always)]
    pub(super) fn ini(&mut self, direction: i16, repeats: bool) {
        self.idle_after_fetch(1);
        let (port, address) = (self.regs.bc(), self.advance_hl(direction));
        let value = self.input(port);
        self.bus.write(address, value);
        self.regs.memptr = port.wrapping_add_signed(direction);
        self.regs.b = self.regs.b.wrapping_sub(1);
        self.finish_transfer(value, self.regs.memptr as u8, repeats, address);
    }

    #[inline(always)]
    pub(super) fn outi(&mut self, direction: i16, repeats: bool) {
        self.idle_after_fetch(1);
        let address = self.advance_hl(direction);
        let value = self.bus.read(address);
        self.regs.b = self.regs.b.wrapping_sub(1);
        let port = self.regs.bc();
        self.bus.output(port, value);
        self.regs.memptr = port.wrapping_add_signed(direction);
        self.finish_transfer(value, self.regs.l, repeats, port);
    }

    /// The flags of a port transfer come from adding its byte to the low half of an address.
    #[inline(always)]
    fn finish_transfer(&mut self, value: u8, addend: u8, repeats: bool, last_address: u16) {
        let (sum, carry) = value.overflowing_add(addend);
        let (b, negative) = (self.regs.b, value & 0x80 != 0);
        let signs = sign_zero_xy(b) | when(negative, SUBTRACT);
        self.set_flags(signs | when(carry, HALF | CARRY) | parity(sum & 7 ^ b));
        if repeats && b != 0 {
            self.repeat(last_address);
            // Going round again, the ALU steps B once more if there was a carry.
            let stepped = b.wrapping_add_signed(i8::from(carry) * if negative { -1 } else { 1 });
            let flipped = parity(stepped & 7) ^ PARITY;
            self.set_flags((self.regs.f & !HALF | (b ^ stepped) & HALF) ^ flipped);
        }
    }

    /// Winds PC back. X and Y then show its high byte, which only an interrupt can observe.
    #[inline(always)]
    fn repeat(&mut self, last_address: u16) {
        self.bus.idle(last_address, 5);
        self.pc = self.pc.wrapping_sub(2);
        self.regs.memptr = self.pc.wrapping_add(1);
        self.set_flags(self.regs.f & !XY | (self.pc >> 8) as u8 & XY);
    }

    /// Returns HL as it was.
    #[inline(always)]
    fn advance_hl(&mut self, direction: i16) -> u16 {
        let hl = self.regs.hl();
        self.regs.set_hl(hl.wrapping_add_signed(direction));
        hl
    }

    /// Returns whether BC has any count left.
    #[inline(always)]
    fn count_down(&mut self) -> bool {
        let left = self.regs.bc().wrapping_sub(1);
        self.regs.set_bc(left);
        left != 0
    }
}
