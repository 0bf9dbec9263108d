//! A machine at one instant.

use crate::spectrum::{Model, RAM_SIZE};
use crate::z80::Registers;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub registers: Registers,
    pub ram: Box<[u8; RAM_SIZE]>,
    /// The last byte written to the ULA: the border in bits 0 to 2, MIC in bit 3, EAR in bit 4.
    pub ula_output: u8,
    /// T-states since the interrupt pulse began.
    pub frame_time: u32,
    pub model: Model,
}
