//! The tape deck.

use crate::spectrum::Memory;

/// The code that is reading the EAR socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reader {
    /// The address after the IN instruction.
    pub pc: u16,
    pub bc: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {}

impl Deck {
    /// The tape's level at `now`, or `None` if no tape is playing.
    pub(super) fn ear(&mut self, _now: u64, _reader: Reader, _memory: &Memory) -> Option<bool> {
        None
    }
}
