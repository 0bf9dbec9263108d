//! A `record` step, from where it stands to the end of its case.

use crate::driver::{Recording, Spectrum};
use crate::files;
use crate::formats::tape::{self, Tape};
use anyhow::Result;
use std::path::Path;

pub(super) enum Recorder<'s> {
    /// The picture or the sound, which a watcher on the Spectrum is taking down.
    Watching,
    Tape {
        file: &'s Path,
        blocks: Vec<Vec<u8>>,
        /// How many blocks this machine had SAVEd before the recording began.
        earlier: usize,
    },
}

impl<'s> Recorder<'s> {
    pub fn start(file: &'s Path, spectrum: &mut Spectrum) -> Result<Self> {
        if tape::EXTENSIONS.contains(&files::extension(file).as_str()) {
            return Ok(Self::Tape {
                file,
                blocks: Vec::new(),
                earlier: spectrum.saved_blocks().len(),
            });
        }
        spectrum.watch(Box::new(Recording::new(file)?));
        Ok(Self::Watching)
    }

    /// Takes what is wanted from a machine that is about to go.
    pub fn collect(&mut self, spectrum: &Spectrum) {
        if let Self::Tape {
            blocks, earlier, ..
        } = self
        {
            blocks.extend(
                spectrum
                    .saved_blocks()
                    .into_iter()
                    .skip(std::mem::take(earlier)),
            );
        }
    }

    /// Writes the file, or says why there is none. Recorders must finish in the order they began.
    pub fn finish(mut self, spectrum: &mut Spectrum) -> Result<Option<String>> {
        self.collect(spectrum);
        match self {
            Self::Watching => spectrum.unwatch().map_or(Ok(()), Recording::finish)?,
            Self::Tape { file, blocks, .. } if blocks.is_empty() => {
                return Ok(Some(format!(
                    "nothing was SAVEd, so {} was not written",
                    file.display()
                )));
            }
            Self::Tape { file, blocks, .. } => {
                files::write(
                    file,
                    &tape::encode(&Tape::from_blocks(blocks), &files::extension(file))?,
                )?;
            }
        }
        Ok(None)
    }
}
