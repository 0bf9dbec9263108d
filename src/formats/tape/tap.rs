//! TAP: the ROM's blocks, each after its length.

use super::{Tape, checksum};
use crate::formats::{reader::Reader, writer::Writer};
use anyhow::{Result, ensure};

fn split(bytes: &[u8]) -> (Vec<Vec<u8>>, bool) {
    let mut file = Reader::new(bytes);
    let mut blocks = Vec::new();
    while !file.is_empty() {
        let Ok(length) = file.number(2) else {
            return (blocks, false);
        };
        let block = file.up_to(length).rest();
        if !block.is_empty() {
            blocks.push(block.to_vec());
        }
        if block.len() < length {
            return (blocks, false);
        }
    }
    (blocks, true)
}

pub fn is_flawless(bytes: &[u8]) -> bool {
    let (blocks, whole) = split(bytes);
    whole && !blocks.is_empty() && blocks.iter().all(|block| checksum(block) == 0)
}

pub fn decode(bytes: &[u8]) -> Result<Tape> {
    let (blocks, whole) = split(bytes);
    ensure!(
        whole || blocks.len() > 1,
        "it is not a TAP tape, or is cut off at offset {}",
        bytes.len()
    );
    Ok(Tape {
        cut_off: (!whole).then_some(bytes.len()),
        ..Tape::from_blocks(blocks)
    })
}

pub fn encode(tape: &Tape) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    for block in tape.data_blocks() {
        file.counted(2, &block);
    }
    Ok(file)
}
