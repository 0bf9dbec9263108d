//! The genuine ROM, compiled.

use super::board::Board;
use super::stops::Marks;
use crate::z80::Registers;

pub(super) const LONGEST: u32 = 0;

pub(super) fn starts() -> impl Iterator<Item = u16> {
    std::iter::empty()
}

pub(super) fn passing_through(_address: u16) -> impl Iterator<Item = u16> {
    std::iter::empty()
}

pub(super) fn run(_: &mut Registers, _: &mut Board, t: u32, _deadline: u32, _: &Marks) -> u32 {
    t
}
