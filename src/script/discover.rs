//! Finding and reading the scripts that a command line names.

use super::{Script, parse};
use crate::files;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// A folder means every `.zxt` file below it, in order of name; `-` is standard input. The error
/// has the faults of all the scripts.
pub fn discover(paths: &[PathBuf]) -> Result<Vec<Script>> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            let before = found.len();
            collect(path, &mut found)?;
            ensure!(
                found.len() > before,
                "no cases found: {} holds no .zxt script",
                path.display()
            );
        } else {
            found.push(path.clone());
        }
    }
    let mut faults = Vec::new();
    let scripts = found
        .iter()
        .map(|path| read(path).map_err(|error| faults.push(format!("{error:#}"))));
    let scripts = scripts.flatten().collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(scripts)
}

/// Links to folders are not followed, as they can go round in a circle. Hidden names are passed over.
fn collect(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    let entries = folder
        .read_dir()
        .and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            collect(&path, found)?;
        } else if files::extension(&path) == "zxt" {
            found.push(path);
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Script> {
    if path == Path::new("-") {
        let bytes = files::read_all(std::io::stdin()).context("cannot read standard input")?;
        return parse("<stdin>", Path::new(""), &bytes);
    }
    let name = path.display().to_string();
    let is_listing = files::extension(path) == "bas";
    ensure!(
        !is_listing,
        "{name} is a listing; zx48 test runs .zxt scripts, which can `load` it"
    );
    parse(&name, path.parent().unwrap_or(path), &files::read(path)?)
}
