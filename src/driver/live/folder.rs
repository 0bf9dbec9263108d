//! Where the window's own files go. None of them ever takes the place of an earlier file.

use crate::files;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Folder {
    pub path: PathBuf,
    /// What the files are named after.
    pub stem: String,
}

impl Folder {
    /// The current folder or, if files cannot be made there, the user's home.
    pub fn here(stem: String) -> Self {
        let elsewhere = tempfile::tempfile_in(".").is_err().then(std::env::home_dir);
        Self {
            path: elsewhere.flatten().unwrap_or_default(),
            stem,
        }
    }

    /// A name that is free, with this ending after the stem.
    pub fn new_path(&self, ending: &str) -> PathBuf {
        unused(&self.path.join(format!("{}{ending}", self.stem)))
    }
}

/// Writes to `wanted` or, if that is taken, to a numbered name. Returns the name.
pub(super) fn write_new(wanted: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let path = unused(wanted);
    files::write(&path, bytes)?;
    Ok(path)
}

fn unused(wanted: &Path) -> PathBuf {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let extension = wanted.extension().unwrap_or_default().to_string_lossy();
    let numbered = (2..).map(|n: u64| wanted.with_file_name(format!("{stem}-{n}.{extension}")));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names
        .find(|name| name.symlink_metadata().is_err())
        .expect("numbers do not run out")
}
