//! The genuine ROM, compiled.
//!
//! The ROM never changes, so the build script strings the processor's own instruction functions
//! into runs with constant opcodes and operands. Each block ends by calling the next, for as long
//! as there is time and nothing is marked to stop.

#![cfg_attr(
    not(specialised),
    allow(dead_code, reason = "a quick build has one block")
)]

use super::board::Board;
use super::fast_bus::{FastBus, GenuineRom};
use super::stops::{BLOCK, Marks};
use crate::spectrum::timing;
use crate::z80::{Cpu, Page, Registers};

/// Takes the time and the latest time at which another block may start. Returns the time.
type Block = fn(&mut Registers, &mut Board, u32, u32, &Marks) -> u32;

/// The latest time at which a block can start and be sure to end by the deadline.
pub(super) fn latest_start(deadline: u32) -> u32 {
    const LONGEST: u32 = MOST_INSTRUCTIONS * 23;
    // At worst the ULA lets two T-states through in every eight.
    let beyond_paper = deadline >= timing::CONTENTION_ENDS + LONGEST;
    deadline.saturating_sub(if beyond_paper { LONGEST } else { 4 * LONGEST })
}

pub(super) fn starts() -> impl Iterator<Item = u16> {
    EXTENTS.iter().map(|&(start, _)| start)
}

/// The starts of the blocks that reach `address` later on.
pub(super) fn passing_through(address: u16) -> impl Iterator<Item = u16> {
    let earlier = EXTENTS[..EXTENTS.partition_point(|&(start, _)| start < address)]
        .iter()
        .rev();
    let near =
        earlier.take_while(move |&&(start, _)| u32::from(address - start) < 4 * MOST_INSTRUCTIONS);
    near.filter(move |&&(_, last)| last >= address)
        .map(|&(start, _)| start)
}

/// Runs the block at PC, and any that follow it and can start before `limit`.
pub(super) fn run(
    regs: &mut Registers,
    board: &mut Board,
    t: u32,
    limit: u32,
    marks: &Marks,
) -> u32 {
    let block = BLOCKS[usize::from(regs.pc)].expect("a block starts here");
    block(regs, board, t, limit, marks)
}

type RomCpu<'m> = Cpu<'m, FastBus<'m, GenuineRom>>;

#[inline(always)]
fn enter<'m>(regs: &'m mut Registers, board: &'m mut Board, t: u32, pc: u16) -> RomCpu<'m> {
    let mut cpu = Cpu::new(regs, FastBus::new(board, t));
    cpu.pc = pc;
    cpu
}

/// Goes on to the block at PC, which is `known` or else looked up.
#[inline(always)]
fn chain(
    t: u32,
    regs: &mut Registers,
    board: &mut Board,
    limit: u32,
    marks: &Marks,
    known: Option<Block>,
) -> u32 {
    let pc = usize::from(regs.pc);
    if t >= limit || marks[pc] != BLOCK {
        return t;
    }
    match known.or(BLOCKS[pc % BLOCKS.len()]) {
        Some(next) => next(regs, board, t, limit, marks),
        None => t,
    }
}

include!(concat!(env!("OUT_DIR"), "/rom_blocks.rs"));
