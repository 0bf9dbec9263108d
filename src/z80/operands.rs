//! What the bit fields of an opcode select.

use super::{Bus, Cpu, flags};

/// The register that stands wherever an instruction says HL: a DD prefix makes it IX, FD IY.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Index {
    Hl,
    Ix,
    Iy,
}

/// In the sequence B C D E H L (HL) A, the one that is not a register.
pub(super) const MEMORY: u8 = 6;

impl<B: Bus> Cpu<'_, B> {
    #[inline(always)]
    pub(super) fn index(&self, index: Index) -> u16 {
        match index {
            Index::Hl => self.regs.hl(),
            Index::Ix => self.regs.ix,
            Index::Iy => self.regs.iy,
        }
    }

    #[inline(always)]
    pub(super) fn set_index(&mut self, index: Index, value: u16) {
        match index {
            Index::Hl => self.regs.set_hl(value),
            Index::Ix => self.regs.ix = value,
            Index::Iy => self.regs.iy = value,
        }
    }

    #[inline(always)]
    pub(super) fn register(&self, field: u8, index: Index) -> u8 {
        match field {
            0 => self.regs.b,
            1 => self.regs.c,
            2 => self.regs.d,
            3 => self.regs.e,
            4 => (self.index(index) >> 8) as u8,
            5 => self.index(index) as u8,
            _ => self.regs.a,
        }
    }

    #[inline(always)]
    pub(super) fn set_register(&mut self, field: u8, index: Index, value: u8) {
        let [high, low] = self.index(index).to_be_bytes();
        match field {
            0 => self.regs.b = value,
            1 => self.regs.c = value,
            2 => self.regs.d = value,
            3 => self.regs.e = value,
            4 if index == Index::Hl => self.regs.h = value,
            5 if index == Index::Hl => self.regs.l = value,
            4 => self.set_index(index, u16::from_be_bytes([value, low])),
            5 => self.set_index(index, u16::from_be_bytes([high, value])),
            _ => self.regs.a = value,
        }
    }

    /// BC, DE, HL or SP.
    #[inline(always)]
    pub(super) fn pair(&self, field: u8, index: Index) -> u16 {
        match field {
            0 => self.regs.bc(),
            1 => self.regs.de(),
            2 => self.index(index),
            _ => self.regs.sp,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, field: u8, index: Index, value: u16) {
        match field {
            0 => self.regs.set_bc(value),
            1 => self.regs.set_de(value),
            2 => self.set_index(index, value),
            _ => self.regs.sp = value,
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub(super) fn condition(&self, field: u8) -> bool {
        let flag = match field >> 1 {
            0 => flags::ZERO,
            1 => flags::CARRY,
            2 => flags::PARITY,
            _ => flags::SIGN,
        };
        (self.regs.f & flag != 0) == (field & 1 != 0)
    }

    /// HL, or IX or IY plus the next byte of the instruction.
    #[inline(always)]
    pub(super) fn displaced(&mut self, index: Index) -> u16 {
        if index == Index::Hl {
            return self.regs.hl();
        }
        let displacement = self.operand() as i8;
        self.regs.memptr = self.index(index).wrapping_add_signed(displacement.into());
        self.regs.memptr
    }

    /// The address of (HL) or (IX+d), with the time that the addition takes.
    #[inline(always)]
    pub(super) fn memory_operand(&mut self, index: Index) -> u16 {
        let address = self.displaced(index);
        if index != Index::Hl {
            self.idle_after_operand(5);
        }
        address
    }

    /// The value of B, C, D, E, H, L, (HL) or A.
    #[inline(always)]
    pub(super) fn source(&mut self, field: u8, index: Index) -> u8 {
        if field == MEMORY {
            let address = self.memory_operand(index);
            self.bus.read(address)
        } else {
            self.register(field, index)
        }
    }

    /// The read of a read-modify-write, which takes a T-state longer.
    #[inline(always)]
    pub(super) fn read_to_modify(&mut self, address: u16) -> u8 {
        let value = self.bus.read(address);
        self.bus.idle(address, 1);
        value
    }
}
