//! Tapes. Every format is read into one list of blocks, in the order in which they play.

mod block;
mod file;
pub(super) mod tap;

pub use block::{Block, Data, Pulse, Timing};
pub use file::{Contents, Header, SavedProgram, checksum};

use anyhow::{Result, bail};
use std::sync::Arc;

pub const EXTENSIONS: [&str; 4] = ["tap", "tzx", "pzx", "csw"];

/// Clones share their blocks, and compare equal at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    blocks: Arc<Vec<Block>>,
    cut_off: Option<usize>,
}

/// The bytes of a file with this extension, given in lower case.
pub fn encode(tape: &Tape, extension: &str) -> Result<Vec<u8>> {
    match extension {
        "tap" => tap::encode(tape),
        _ => bail!("a tape is written as .tap, .tzx, .pzx or .csw, not as .{extension}"),
    }
}

impl Tape {
    /// Blocks as the ROM saves them, each with its flag and checksum.
    pub fn from_blocks(blocks: Vec<Vec<u8>>) -> Self {
        let blocks = blocks.into_iter().map(Data::standard).map(Block::Data);
        Self {
            blocks: Arc::new(blocks.collect()),
            cut_off: None,
        }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The offset at which the file ended in the middle of a block.
    pub fn cut_off(&self) -> Option<usize> {
        self.cut_off
    }

    pub fn data_blocks(&self) -> Vec<Vec<u8>> {
        let data = self.blocks.iter().filter_map(|block| match block {
            Block::Data(data) => Some(data.bytes.clone()),
            _ => None,
        });
        data.collect()
    }
}
