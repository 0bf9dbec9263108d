//! The ROM's tape routines, done at once.

use super::Machine;

/// Where [`Machine::spring_trap`] is asked, before the instruction there runs.
pub(super) const ADDRESSES: [u16; 2] = [0x04C2, 0x0556];

impl Machine {
    /// Returns whether it moved the machine on. If not, the instruction at PC runs as usual.
    pub(super) fn spring_trap(&mut self) -> bool {
        false
    }
}
