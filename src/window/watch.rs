//! Noticing that files have been saved.
//!
//! Their names are asked after, so it does not matter whether an editor writes in place, renames a
//! new file over the old, or works through a link or a network share.

use std::path::PathBuf;
use std::time::SystemTime;

/// When a file was modified and created, and its size.
type Stamp = Option<(SystemTime, Option<SystemTime>, u64)>;

/// A file must stand still for this many ticks, as some editors empty it before they write.
const SETTLING: u32 = 2;

pub(super) struct Watch {
    files: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    still_for: Option<u32>,
}

impl Watch {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self {
            stamps: stamps(&files),
            files,
            still_for: None,
        }
    }

    pub fn is_settling(&self) -> bool {
        self.still_for.is_some()
    }

    /// To be asked once a tick.
    pub fn has_new_save(&mut self) -> bool {
        let stamps = stamps(&self.files);
        if stamps != self.stamps || stamps.contains(&None) {
            (self.stamps, self.still_for) = (stamps, Some(0));
        } else if let Some(ticks) = &mut self.still_for {
            *ticks += 1;
        }
        self.still_for.take_if(|ticks| *ticks >= SETTLING).is_some()
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |file: &PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((
            metadata.modified().ok()?,
            metadata.created().ok(),
            metadata.len(),
        ))
    };
    files.iter().map(stamp).collect()
}
