//! The genuine ROM, and places in it under the names that its published disassembly gives them.

pub const SIZE: usize = 0x4000;

pub type Rom = [u8; SIZE];

/// © Amstrad plc; see roms/README.md.
pub const GENUINE: &Rom = include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));

/// The glyphs of codes 32 to 127, eight bytes each.
pub const FONT: u16 = 0x3D00;
