//! One saved state for each program, kept from one run of zx48 to the next.

use super::Source;
use crate::driver::Spectrum;
use crate::driver::live::Notice;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

#[derive(Default)]
pub(super) struct QuickSave {
    /// Unlike the file, it knows where the tape has got to.
    latest: Option<Spectrum>,
}

impl QuickSave {
    pub fn save(&mut self, spectrum: &Spectrum, source: &Source) -> Result<Notice> {
        let path = path(source)?;
        spectrum.save(&path)?;
        self.latest = Some(spectrum.clone());
        Ok(Notice {
            text: "Quick saved. F3 comes back here".into(),
            ..Notice::of_file("Quick saved to", &path)
        })
    }

    pub fn load(&self, current: &Spectrum, source: &Source) -> Result<Spectrum> {
        if let Some(latest) = &self.latest {
            return Ok(latest.clone());
        }
        let path = path(source)?;
        ensure!(
            path.exists(),
            "There is no quick save of this program yet; F2 makes one"
        );
        let mut saved = Spectrum::open_with(&[path], &source.options)?;
        saved.listing = current.listing.clone();
        saved
            .machine
            .deck_mut()
            .insert(current.machine.deck().tape().clone());
        Ok(saved)
    }
}

/// Files of one name in two folders are two programs.
fn path(source: &Source) -> Result<PathBuf> {
    let file = source
        .main_file()
        .and_then(|file| file.canonicalize().ok())
        .unwrap_or_default();
    let mut checksum = flate2::Crc::new();
    checksum.update(file.as_os_str().as_encoded_bytes());
    let folder = dirs::data_dir().context("There is no home folder to keep quick saves in")?;
    Ok(folder
        .join("zx48")
        .join(format!("{}-{:08x}.szx", source.stem(), checksum.sum())))
}
