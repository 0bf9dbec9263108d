//! Facts about the hardware and its ROM, as plain values.

pub mod keys;
pub mod ports;
pub mod rom;
pub mod screen;
pub mod sysvars;
pub mod timing;

/// The first address above the ROM.
pub const RAM_START: u16 = 0x4000;
pub const RAM_SIZE: usize = 0xC000;

/// The whole address space: the ROM, then RAM.
pub type Memory = [u8; 0x10000];

/// The little-endian word at an address.
pub fn word(memory: &Memory, address: u16) -> u16 {
    let byte = |address: u16| memory[usize::from(address)];
    u16::from_le_bytes([byte(address), byte(address.wrapping_add(1))])
}

/// The ways in which one 48K differs from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// On an issue 2 board the MIC output alone is enough to raise the EAR input.
    pub issue_2: bool,
    /// A warm ULA draws one T-state later after its interrupt.
    pub late_timing: bool,
}
