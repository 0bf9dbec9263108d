//! The machine, or a part of it, as a file.

use super::Spectrum;
use crate::formats::snapshot;
use crate::formats::tape::{self, Tape};
use crate::spectrum::RAM_START;
use crate::{basic, files, interpreter};
use anyhow::{Context, Result, bail};
use std::path::Path;

impl Spectrum {
    /// The extensions that [`Spectrum::save`] knows.
    pub const SAVED_KINDS: [&str; 11] = [
        "png", "scr", "txt", "szx", "z80", "sna", "tap", "tzx", "pzx", "bas", "bin",
    ];

    /// Writes the picture, the screen, a snapshot, the program or RAM, by the file's extension.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::write(
            path,
            &self
                .encode(path)
                .with_context(|| format!("cannot save {}", path.display()))?,
        )
    }

    fn encode(&self, path: &Path) -> Result<Vec<u8>> {
        let (extension, memory) = (files::extension(path), self.machine.memory());
        Ok(match extension.as_str() {
            "png" => self.picture().to_png(),
            "scr" => self.machine.screen().to_vec(),
            "txt" => self.text().into_bytes(),
            "szx" | "z80" | "sna" => snapshot::encode(&self.machine.snapshot(), &extension)?,
            "tap" | "tzx" | "pzx" => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                tape::encode(
                    &Tape::of_program(&name, &interpreter::saved_program(memory)),
                    &extension,
                )?
            }
            "bas" => basic::list(interpreter::program(memory)).into_bytes(),
            "bin" => memory[RAM_START.into()..].to_vec(),
            _ => bail!(
                "its name must end in one of .{}",
                Self::SAVED_KINDS.join(" .")
            ),
        })
    }
}
