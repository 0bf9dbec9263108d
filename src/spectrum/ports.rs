//! Who answers at which port, and the bits of the ULA's.

/// Outputs. Both move the speaker, EAR by far the more.
pub const MIC: u8 = 0x08;
pub const EAR: u8 = 0x10;
/// The bits that the ULA keeps: those two and the border.
pub const OUTPUTS: u8 = 0x1F;
pub const EAR_INPUT: u8 = 0x40;

#[inline(always)]
pub const fn is_ula(port: u16) -> bool {
    port & 1 == 0
}

/// The joystick interface answers when address lines 5 to 7 are low.
#[inline(always)]
pub const fn is_kempston(port: u16) -> bool {
    port & 0xE0 == 0
}

/// Whether reading a port can show a key or the joystick.
#[inline(always)]
pub const fn shows_keys(port: u16) -> bool {
    if is_ula(port) {
        port >> 8 != 0xFF
    } else {
        is_kempston(port)
    }
}
