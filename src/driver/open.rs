//! Opening any file on a fresh machine.

use super::Spectrum;
use crate::basic::{self, Source};
use crate::formats::{self, Media};
use crate::machine::Machine;
use crate::spectrum::rom::{self, Rom};
use crate::spectrum::{Model, screen};
use crate::{files, interpreter};
use anyhow::{Context, Result, anyhow, bail};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Options {
    /// In place of the genuine ROM.
    pub rom: Option<Arc<Rom>>,
    /// A snapshot brings its own.
    pub model: Model,
    /// Play tapes edge by edge.
    pub no_traps: bool,
    pub listing: basic::Options,
}

pub fn read_rom(path: &Path) -> Result<Arc<Rom>> {
    let rom = Rom::try_from(files::read(path)?);
    let wrong_size = |bytes: Vec<u8>| {
        anyhow!(
            "{} has {} bytes, but a 48K ROM has {}",
            path.display(),
            bytes.len(),
            rom::SIZE
        )
    };
    Ok(Arc::new(rom.map_err(wrong_size)?))
}

impl Options {
    fn rom(&self) -> &Rom {
        self.rom.as_deref().unwrap_or(rom::GENUINE)
    }

    fn spectrum_from(&self, mut machine: Machine) -> Spectrum {
        machine.deck_mut().no_traps = self.no_traps;
        machine.into()
    }
}

impl Spectrum {
    /// At the prompt, with no program.
    pub fn new(options: &Options) -> Self {
        options.spectrum_from(
            if options.rom.is_none() && options.model == Model::default() {
                Machine::booted()
            } else {
                Machine::booted_with(options.rom(), options.model)
            },
        )
    }

    /// A listing waits for RUN, a tape has loaded, and a snapshot is restored.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(&[path], &Options::default())
    }

    /// Several files must all be listings, which merge in order.
    pub fn open_with(paths: &[impl AsRef<Path>], options: &Options) -> Result<Self> {
        let mut spectrum = Self::begin_opening(paths, options)?;
        if spectrum.machine.deck().has_more() {
            spectrum.finish_loading();
        }
        Ok(spectrum)
    }

    /// As [`Spectrum::open_with`], but a tape has only begun to load, for somebody to watch.
    pub fn begin_opening(paths: &[impl AsRef<Path>], options: &Options) -> Result<Self> {
        let mut sources = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let name = path.display().to_string();
            let spectrum = match formats::decode(path, files::read(path)?)? {
                Media::Text(bytes) => {
                    sources.push(Source::new(name, &bytes));
                    continue;
                }
                _ if paths.len() > 1 => bail!("{name} is not a listing, and only listings merge"),
                Media::Tape(tape) => {
                    let mut spectrum = Self::new(options);
                    let begun = spectrum.begin_autoload(tape);
                    begun.with_context(|| format!("cannot load {name}"))?;
                    spectrum
                }
                Media::Snapshot(snapshot) => {
                    options.spectrum_from(Machine::from_snapshot(&snapshot, options.rom()))
                }
                Media::Screen(bytes) => {
                    let mut spectrum = Self::new(options);
                    spectrum.machine.write_bytes(screen::START, &*bytes);
                    spectrum.wait_frames(2);
                    spectrum
                }
            };
            return Ok(spectrum);
        }
        let mut spectrum = Self::new(options);
        if !sources.is_empty() {
            spectrum.install(basic::compile(sources, &options.listing)?)?;
        }
        Ok(spectrum)
    }

    /// Puts a listing into a machine that is at the prompt.
    pub fn install(&mut self, listing: basic::Listing) -> Result<()> {
        let installed =
            interpreter::install(&mut self.machine, &listing.program, &listing.variables);
        installed.context("cannot load the listing")?;
        self.listing = Some(Arc::new(listing));
        Ok(())
    }
}
