//! What a build without the `sound` feature has in place of a sound device.

use crate::machine::trace::FrameTrace;
use anyhow::{Result, bail};

pub(super) enum Sound {}

impl Sound {
    pub fn open() -> Result<Self> {
        bail!("this build has no sound")
    }

    pub fn play(&mut self, _: Option<&FrameTrace>) -> Result<()> {
        match *self {}
    }
}
