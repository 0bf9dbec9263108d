//! The bits of F.

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
/// Parity after logic, overflow after arithmetic.
pub const PARITY: u8 = 0x04;
/// Undocumented: usually bit 3 of the result.
pub const X: u8 = 0x08;
pub const HALF: u8 = 0x10;
/// Undocumented: usually bit 5 of the result.
pub const Y: u8 = 0x20;
pub const ZERO: u8 = 0x40;
pub const SIGN: u8 = 0x80;

pub(super) const XY: u8 = X | Y;
/// The flags that the 8080's rotates and 16-bit addition leave alone.
pub(super) const SZP: u8 = SIGN | ZERO | PARITY;

#[inline(always)]
pub(super) const fn when(condition: bool, flag: u8) -> u8 {
    condition as u8 * flag
}

#[inline(always)]
pub(super) const fn sign_zero_xy(result: u8) -> u8 {
    result & (SIGN | XY) | when(result == 0, ZERO)
}

#[inline(always)]
pub(super) const fn parity(result: u8) -> u8 {
    sign_zero_xy_parity(result) & PARITY
}

#[inline(always)]
pub(super) const fn sign_zero_xy_parity(result: u8) -> u8 {
    const TABLE: &[u8; 256] = &{
        let mut table = [0; 256];
        let mut value = 0;
        while value < 256 {
            let even = usize::count_ones(value) & 1 == 0;
            table[value] = sign_zero_xy(value as u8) | when(even, PARITY);
            value += 1;
        }
        table
    };
    // The mask tells the compiler that a carry added later does not depend on the table.
    TABLE[result as usize] & (SZP | XY)
}
