//! Cuts the ROM into blocks, and writes each as a Rust function.

use crate::probe::{Branch, Instruction};
use crate::starts::{LANDMARKS, is_code, starts};
use crate::z80::Page;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

fn knob(name: &str, default: usize) -> usize {
    println!("cargo::rerun-if-env-changed={name}");
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// With `wanted` false there are no blocks, for a build that is quick rather than fast.
pub fn source(rom: &[u8], wanted: bool) -> String {
    let starts = if wanted && knob("BLOCKS", 1) == 1 {
        starts(rom)
    } else {
        BTreeSet::from([0x0038])
    };
    let blocks: BTreeMap<_, _> = starts
        .iter()
        .map(|&start| (start, trace(rom, start, &starts)))
        .collect();
    let mut source = String::new();
    let mut inner_addresses = BTreeSet::new();
    // The compiler shares out its work by module.
    for (part, blocks) in Vec::from_iter(blocks.values()).chunks(128).enumerate() {
        _ = writeln!(
            source,
            "use part_{part}::*;\nmod part_{part} {{\nuse super::*;"
        );
        blocks
            .iter()
            .for_each(|block| write_block(&mut source, block, &starts));
        _ = writeln!(source, "}}");
    }
    for (start, block) in &blocks {
        inner_addresses.extend(
            block[1..]
                .iter()
                .map(|instruction| (instruction.address, start)),
        );
    }
    let table = (0..rom.len() as u16)
        .map(|address| name(address, &starts))
        .collect::<Vec<_>>()
        .join(",");
    let longest = blocks.values().map(Vec::len).max().unwrap_or(0);
    _ = writeln!(
        source,
        "static BLOCKS: [Option<Block>; {}] = [{table}];",
        rom.len()
    );
    _ = writeln!(
        source,
        "static STARTS: &[u16] = &{:?};",
        Vec::from_iter(&starts)
    );
    _ = writeln!(
        source,
        "static INNER_ADDRESSES: &[(u16, u16)] = &{:?};",
        Vec::from_iter(&inner_addresses)
    );
    _ = writeln!(source, "const MOST_INSTRUCTIONS: u32 = {longest};");
    source
}

/// The instructions from `start` on, straight past conditional branches and through the others.
fn trace(rom: &[u8], start: u16, starts: &BTreeSet<u16>) -> Vec<Instruction> {
    let (enough, most) = (knob("ENOUGH", 8), knob("MOST", 48));
    let mut block: Vec<Instruction> = Vec::new();
    let mut returns = Vec::new();
    let mut address = start;
    loop {
        let instruction = Instruction::at(rom, address);
        if !instruction.can_be_compiled() {
            return block;
        }
        let next = match instruction.branch {
            _ if instruction.falls_through => Some(instruction.next()),
            Some(Branch::Call(target)) => {
                returns.push(instruction.next());
                Some(target)
            }
            Some(Branch::Return) => returns.pop().filter(|next| starts.contains(next)),
            _ => instruction.target(),
        };
        block.push(instruction);
        let Some(next) = next else { return block };
        let is_loop = block.iter().any(|earlier| earlier.address == next);
        let has_own_block = starts.contains(&next)
            && (block.len() >= enough || is_loop || LANDMARKS.contains(&next));
        if has_own_block || !is_code(next) || block.len() >= most {
            return block;
        }
        address = next;
    }
}

fn name(address: u16, starts: &BTreeSet<u16>) -> String {
    if starts.contains(&address) {
        format!("Some(at_{address:04x})")
    } else {
        "None".into()
    }
}

fn write_block(source: &mut String, block: &[Instruction], starts: &BTreeSet<u16>) {
    let leave_for = |target: Option<u16>| {
        let known = target.map_or("None".into(), |target| name(target, starts));
        format!("chain(cpu.finish().t, regs, board, limit, marks, {known})")
    };
    let start = block[0].address;
    _ = writeln!(
        source,
        "pub fn at_{start:04x}(regs: &mut Registers, board: &mut Board, t: u32, limit: u32, marks: &Marks) -> u32 {{"
    );
    _ = writeln!(source, "let mut cpu = enter(regs, board, t, {start:#06x});");
    for (position, instruction) in block.iter().enumerate() {
        let (page, opcode) = Page::decode(|offset| instruction.bytes[usize::from(offset)]);
        _ = writeln!(source, "cpu.run(Page::{page:?}, {opcode:#04x});");
        let straight_on = instruction.falls_through.then_some(instruction.next());
        let stay = block
            .get(position + 1)
            .map(|next| next.address)
            .or(straight_on);
        if let Some(stay) =
            stay.filter(|_| instruction.branch.is_some() && instruction.target() != stay)
        {
            _ = writeln!(
                source,
                "if cpu.pc != {stay:#06x} {{ return {}; }} cpu.pc = {stay:#06x};",
                leave_for(instruction.target())
            );
        }
        if position + 1 == block.len() {
            _ = writeln!(
                source,
                "{}\n}}",
                leave_for(straight_on.or(instruction.target()))
            );
        }
    }
}
