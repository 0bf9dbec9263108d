//! TAP: the ROM's blocks, each after its length.

use super::builder::Builder;
use super::{Tape, Timing, checksum};
use crate::formats::reader::{CutOff, Reader};
use crate::formats::writer::Writer;
use anyhow::{Context, Result, bail, ensure};

const PAUSE_MILLISECONDS: u16 = 1000;

/// TAP has no signature, so under another name it is known by whole blocks with right checksums.
pub fn is_flawless(bytes: &[u8]) -> bool {
    let mut file = Reader::new(bytes);
    while let Ok(block) = file.counted(2) {
        if block.is_empty() || checksum(block.rest()) != 0 {
            break;
        } else if file.is_empty() {
            return true;
        }
    }
    false
}

pub fn decode(bytes: &[u8]) -> Result<Tape> {
    let mut file = Reader::new(bytes);
    let mut tape = Builder::default();
    let (mut is_cut_off, mut has_block, mut has_sound_block) = (false, false, false);
    while !file.is_empty() {
        let offset = file.offset();
        let length = file.number(2).unwrap_or(usize::MAX);
        let block = file.up_to(length).rest();
        is_cut_off = block.len() < length;
        if let Some(&flag) = block.first() {
            has_block = true;
            has_sound_block |= !is_cut_off && checksum(block) == 0;
            (tape.data(Timing::standard(flag), block, 0))
                .and_then(|()| tape.pause(PAUSE_MILLISECONDS))
                .with_context(|| format!("the block at offset {offset}"))?;
        }
    }
    let end = bytes.len();
    if is_cut_off && !has_sound_block {
        bail!(
            "it is not a TAP tape, or {}, before any sound block",
            CutOff(end)
        );
    }
    ensure!(
        has_block,
        "it is not a TAP tape: it is all zeros, to offset {end}"
    );
    tape.finish(is_cut_off.then_some(end))
}

/// Refuses a tape that would no longer load.
pub fn encode(tape: &Tape) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    for (block, number) in tape.blocks().iter().zip(1..) {
        let found: Vec<_> = block.rom_blocks(0).map(|found| found.bytes).collect();
        let fits = found.iter().all(|bytes| u16::try_from(bytes.len()).is_ok());
        ensure!(
            fits && !block.is_custom(),
            "block {number} is for a custom loader, and TAP holds only the ROM's blocks; \
             use .tzx or .pzx"
        );
        for bytes in found.iter().filter(|bytes| !bytes.is_empty()) {
            file.counted(2, bytes);
        }
    }
    ensure!(!file.is_empty(), "the tape has no block that TAP can hold");
    Ok(file)
}
