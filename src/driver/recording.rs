//! Recording the picture or the sound of a run.

use super::Watcher;
use crate::files;
use crate::machine::Machine;
use crate::output::{Animation, Picture, Wave};
use crate::spectrum::timing::FRAMES_PER_SECOND;
use anyhow::{Context, Result, anyhow, bail};
use std::path::{Path, PathBuf};

/// A recording is kept in memory until it is finished.
const MOST_FRAMES: u64 = (60.0 * 60.0 * FRAMES_PER_SECOND) as u64;

/// A watcher that makes a `.gif` or a `.wav` file.
pub struct Recording {
    path: PathBuf,
    medium: Result<Medium>,
    frames: u64,
}

enum Medium {
    Gif(Animation),
    Wav(Wave),
}

impl Recording {
    pub fn new(path: &Path) -> Result<Self> {
        let medium = match files::extension(path).as_str() {
            "gif" => Medium::Gif(Animation::new()?),
            "wav" => Medium::Wav(Wave::default()),
            _ => bail!("{} is neither a .gif nor a .wav", path.display()),
        };
        Ok(Self {
            path: path.to_owned(),
            medium: Ok(medium),
            frames: 0,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether one more frame would be over the limit of an hour.
    pub fn is_full(&self) -> bool {
        self.frames >= MOST_FRAMES
    }

    /// Writes the file.
    pub fn finish(self) -> Result<()> {
        let bytes = self.medium.and_then(|medium| match medium {
            Medium::Gif(animation) => animation.finish(),
            Medium::Wav(wave) => wave.finish(),
        });
        files::write(
            &self.path,
            &bytes.with_context(|| format!("cannot record {}", self.path.display()))?,
        )
    }
}

impl Watcher for Recording {
    fn at_frame(&mut self, machine: &Machine) {
        let is_full = self.is_full();
        let pushed = match &mut self.medium {
            Err(_) => return,
            Ok(_) if is_full => Err(anyhow!("a recording can last an hour at most")),
            Ok(Medium::Gif(animation)) => animation.push(Picture::of(machine)),
            Ok(Medium::Wav(wave)) => {
                wave.push(machine.last_frame());
                Ok(())
            }
        };
        self.frames += 1;
        if let Err(error) = pushed {
            self.medium = Err(error);
        }
    }

    /// A GIF file needs at least one picture.
    fn end(&mut self, machine: &Machine) {
        if matches!(&self.medium, Ok(Medium::Gif(animation)) if animation.is_empty()) {
            self.at_frame(machine);
        }
    }
}
