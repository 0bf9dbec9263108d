//! Numbered lines to a program.

use super::diagnostics::{Diagnostic, Faults, Problem};
use super::program::line_bytes;
use super::reading::{Names, Reader, Spacing};
use super::source::{Indexed, Source};
use super::text::{self, Cell, Dialect};
use super::{hints, tokeniser::Tokeniser};
use std::collections::BTreeMap;

pub const ROOM: usize = 41_000;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub lesson: bool,
    pub dialect: Option<Dialect>,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub number: u16,
    pub file: String,
    pub line: usize,
    pub text: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub program: Vec<u8>,
    pub variables: Vec<u8>,
    pub autostart: Option<u16>,
    origins: Vec<Origin>,
}

impl Listing {
    pub fn notes(&self) -> Vec<String> {
        Vec::new()
    }
    pub fn origin(&self, number: u16) -> Option<&Origin> {
        self.origins.iter().find(|it| it.number == number)
    }
    pub fn origins(&self) -> &[Origin] {
        &self.origins
    }
}

pub fn compile(sources: Vec<Source>, options: &Options) -> Result<Listing, Faults> {
    let sources: Vec<_> = sources.iter().map(Indexed::new).collect();
    let (mut lines, mut faults) = (BTreeMap::new(), Vec::new());
    for source in &sources {
        for (start, line) in source.lines() {
            let trimmed = line.trim_start();
            let rest = trimmed.trim_start_matches(|c: char| c.is_ascii_digit());
            match trimmed[..trimmed.len() - rest.len()].parse::<u16>() {
                Ok(number) if rest.trim().is_empty() => drop(lines.remove(&number)),
                Ok(number) => {
                    let cells = text::cells(
                        rest.trim_end(),
                        start + line.len() - rest.len(),
                        options.dialect.unwrap_or_default(),
                    );
                    lines.insert(number, (source, start, line, cells));
                }
                _ if options.lesson || trimmed.is_empty() || trimmed.starts_with('#') => {}
                _ => faults.push(Diagnostic::fault(
                    source,
                    Problem::new(start, "this line has no line number"),
                )),
            }
        }
    }
    let (mut names, mut tokeniser) = (Names::default(), Tokeniser::new());
    names.learn(lines.values().map(|line| -> &[Cell] { &line.3 }));
    let mut listing = Listing {
        program: Vec::new(),
        variables: Vec::new(),
        autostart: None,
        origins: Vec::new(),
    };
    for (number, (source, start, line, cells)) in lines {
        match tokeniser
            .line(&Reader::new(&cells, &names), Spacing::Dropped)
            .body
        {
            Ok(bytes) => {
                let bytes = line_bytes(number, &bytes);
                listing.program.extend(&bytes);
                listing.origins.push(Origin {
                    number,
                    file: source.name.into(),
                    line: source.line_number(start),
                    text: line.into(),
                    bytes,
                });
            }
            Err(objections) => faults.extend(objections.iter().map(|it| {
                Diagnostic::fault(source, hints::explain(it, &cells, start + line.len()))
            })),
        }
    }
    Faults::unless_empty(faults).map(|()| listing)
}

pub const RAW: &str = "#zx48 bytes";

pub fn compile_what_is_valid(source: Source) -> Listing {
    compile(vec![source], &Options::default()).unwrap_or_default()
}
