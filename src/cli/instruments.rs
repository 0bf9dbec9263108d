//! The options of `zx48 test` that watch a program as its scripts run.

use anyhow::Result;
use std::sync::Arc;
use zx48::script::Instrument;

#[derive(clap::Args)]
pub struct InstrumentArgs {}

/// The tools that were asked for.
pub struct Instruments {}

impl InstrumentArgs {
    pub fn start(self) -> Instruments {
        Instruments {}
    }
}

impl Instruments {
    pub fn all(&self) -> Vec<Arc<dyn Instrument>> {
        Vec::new()
    }

    /// Writes their files, and returns what to print before the last line.
    pub fn finish(self) -> Result<String> {
        Ok(String::new())
    }
}
