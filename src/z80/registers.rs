//! Everything that the processor remembers between instructions.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InterruptMode {
    #[default]
    Zero = 0,
    One = 1,
    Two = 2,
}

/// The instructions that change how the next interrupt is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LastInstruction {
    #[default]
    Other,
    /// EI, or a RETN or RETI that turned interrupts back on: one more instruction runs first.
    EnabledInterrupts,
    /// A DD or FD prefix that another prefix follows: neither kind of interrupt is taken.
    Prefix,
    /// LD A,I or LD A,R: an interrupt clears the parity flag that it has just set.
    ReadIff2,
}

/// The halves of each pair lie apart, because the host stalls when it reads as one word two bytes
/// that it has just written singly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Registers {
    pub b: u8,
    pub d: u8,
    pub h: u8,
    pub a: u8,
    pub c: u8,
    pub e: u8,
    pub l: u8,
    pub f: u8,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    /// While halted, the address after the HALT.
    pub pc: u16,
    /// The internal address latch, also called WZ.
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    /// The flags if the last instruction computed them, otherwise 0. SCF and CCF leak it.
    pub q: u8,
    pub last_instruction: LastInstruction,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: InterruptMode,
    pub halted: bool,
}

macro_rules! pair {
    ($get:ident, $set:ident, $high:ident, $low:ident) => {
        #[inline(always)]
        pub fn $get(&self) -> u16 {
            u16::from(self.$high) << 8 | u16::from(self.$low)
        }

        #[inline(always)]
        pub fn $set(&mut self, value: u16) {
            self.$high = (value >> 8) as u8;
            self.$low = value as u8;
        }
    };
}

impl Registers {
    pair!(af, set_af, a, f);
    pair!(bc, set_bc, b, c);
    pair!(de, set_de, d, e);
    pair!(hl, set_hl, h, l);

    /// A register by its usual name in lower case: `a`, `hl`, `hl'`, `ixh`, `memptr`, `im`.
    pub fn named(&self, name: &str) -> Option<u16> {
        Some(match name {
            "a" => self.a.into(),
            "f" => self.f.into(),
            "b" => self.b.into(),
            "c" => self.c.into(),
            "d" => self.d.into(),
            "e" => self.e.into(),
            "h" => self.h.into(),
            "l" => self.l.into(),
            "i" => self.i.into(),
            "r" => self.r.into(),
            "af" => self.af(),
            "bc" => self.bc(),
            "de" => self.de(),
            "hl" => self.hl(),
            "af'" => self.af_alt,
            "bc'" => self.bc_alt,
            "de'" => self.de_alt,
            "hl'" => self.hl_alt,
            "ix" => self.ix,
            "iy" => self.iy,
            "ixh" => self.ix >> 8,
            "ixl" => self.ix & 0xFF,
            "iyh" => self.iy >> 8,
            "iyl" => self.iy & 0xFF,
            "sp" => self.sp,
            "pc" => self.pc,
            "memptr" => self.memptr,
            "iff1" => self.iff1.into(),
            "iff2" => self.iff2.into(),
            "im" => self.interrupt_mode as u16,
            _ => return None,
        })
    }
}
