//! Reading and writing users' files.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

/// No tape, snapshot, listing or script comes near this size.
pub const SIZE_LIMIT: u64 = 32 << 20;

/// Reads a whole file. Errors name it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let contents = File::open(path).map_err(Into::into).and_then(read_all);
    contents.with_context(|| format!("cannot read {}", path.display()))
}

/// Reads to the end, or to [`SIZE_LIMIT`].
pub fn read_all(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
    let fits = bytes.len() as u64 <= SIZE_LIMIT;
    ensure!(fits, "it is over the limit of {} MB", SIZE_LIMIT >> 20);
    Ok(bytes)
}

/// Writes a file whole or not at all, making its folder if need be. Errors name it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be renamed over.
        return Ok(fs::write(path, bytes)?);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}

/// A file's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Whether two paths lead to one file that exists.
pub fn are_the_same(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b && a.is_file())
}
