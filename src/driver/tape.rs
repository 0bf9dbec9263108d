//! Loading from tape and saving to it.

use super::{PATIENCE, Spectrum};
use crate::files;
use crate::formats::tape::Tape;
use crate::formats::{self, Media};
use anyhow::{Context, Result, bail};
use std::path::Path;

impl Spectrum {
    /// Puts a tape in the deck, for the program's own LOAD.
    pub fn insert(&mut self, path: &Path) -> Result<()> {
        let media = formats::decode(path, files::read(path)?);
        match media.with_context(|| path.display().to_string())? {
            Media::Tape(tape) => self.machine.deck_mut().insert(tape),
            _ => bail!("{} is not a tape", path.display()),
        }
        Ok(())
    }

    /// Types LOAD "" and returns when the tape has loaded.
    pub fn autoload(&mut self, tape: Tape) -> Result<()> {
        self.machine.deck_mut().insert(tape);
        self.enter_codes(b"\xEF\"\"")?;
        let until = self.machine.now() + 30 * PATIENCE;
        while self.machine.is_loading() && self.machine.now() < until {
            self.wait_frames(1);
        }
        Ok(())
    }

    /// The blocks SAVEd so far, each with its flag and checksum.
    pub fn saved_blocks(&self) -> Vec<Vec<u8>> {
        self.machine.deck().saved().data_blocks()
    }
}
