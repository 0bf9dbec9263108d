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
        first_name(&self.path.join(format!("{}{ending}", self.stem)), is_free)
    }
}

/// Writes to `wanted` or, if that holds something else, to a numbered name. Returns the name.
pub(super) fn write_new(wanted: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let holds_the_same = |name: &Path| files::read(name).is_ok_and(|old| old == bytes);
    let path = first_name(wanted, |name| {
        is_free(name) || name.is_file() && holds_the_same(name)
    });
    if is_free(&path) {
        files::write(&path, bytes)?;
    }
    Ok(path)
}

fn is_free(name: &Path) -> bool {
    name.symlink_metadata().is_err()
}

fn first_name(wanted: &Path, suits: impl Fn(&Path) -> bool) -> PathBuf {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let extension = wanted.extension().unwrap_or_default().to_string_lossy();
    let numbered = (2..).map(|n: u64| wanted.with_file_name(format!("{stem}-{n}.{extension}")));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names
        .find(|name| suits(name))
        .expect("numbers do not run out")
}
