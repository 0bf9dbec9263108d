//! Between statements and the places in an editor that show them.

use super::spots::{Spot, statement_spots};
use super::{Client, Debuggee};
use crate::basic::{self, Line, Listing, Origin};
use crate::debug::position::Position;
use crate::debug::program::Program;
use crate::machine::Machine;
use crate::{files, interpreter};
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file, or else the listing of the program in memory.
#[derive(Clone, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    path: Option<PathBuf>,
    #[serde(default)]
    source_reference: u32,
}

/// A BASIC line in a source, numbered as the client numbers lines and columns.
pub struct Row {
    pub number: u16,
    pub lines: RangeInclusive<usize>,
    /// One for each statement.
    pub spots: Vec<Spot>,
}

pub struct Sources {
    pub listing: Option<Arc<Listing>>,
    /// Each file's lines as they were at launch, by the name that the listing has for it.
    texts: BTreeMap<String, Vec<String>>,
    first: Spot,
}

impl Sources {
    pub fn new(listing: Option<Arc<Listing>>, paths: &[PathBuf], client: &Client) -> Result<Self> {
        let mut texts = BTreeMap::new();
        for path in paths.iter().filter(|_| listing.is_some()) {
            let text = basic::decode_text(&files::read(path)?);
            texts.insert(
                path.display().to_string(),
                text.lines().map(Into::into).collect(),
            );
        }
        let first = |starts_at_1: Option<bool>| usize::from(starts_at_1.unwrap_or(true));
        Ok(Self {
            listing,
            texts,
            first: (
                first(client.lines_start_at1),
                first(client.columns_start_at1),
            ),
        })
    }

    /// `index` counts the source's lines from 0.
    fn row(&self, line: Line, index: usize, text: &str) -> Row {
        let count = basic::statements(line.body).len();
        let mut spots = statement_spots(text);
        if spots.len() != count {
            spots = vec![(0, 0); count];
        }
        let top = index + self.first.0;
        Row {
            number: line.number,
            lines: top..=top + text.matches('\n').count(),
            spots: spots
                .iter()
                .map(|(down, across)| (top + down, self.first.1 + across))
                .collect(),
        }
    }

    fn listed_row(&self, line: Line, index: usize) -> Row {
        self.row(line, index, basic::list(line.bytes).trim_end())
    }

    fn written_row(&self, line: Line, origin: &Origin) -> Row {
        let index = origin.line - 1;
        let onwards = self
            .texts
            .get(&origin.file)
            .and_then(|text| text.get(index..))
            .unwrap_or_default();
        // An origin's text has its continuations joined on, so it then differs from the file's line.
        let is_continued =
            |text: &&String| text.trim_end().ends_with('\\') && text.trim() != origin.text.trim();
        match onwards.get(..=onwards.iter().take_while(is_continued).count()) {
            Some(parts @ [_, _, ..]) => self.row(line, index, &parts.join("\n")),
            _ => self.row(line, index, &origin.text),
        }
    }

    /// A line that was not read from a file, or has changed since, is shown in a listing.
    pub fn locate(&self, program: &Program, position: Position) -> Option<(Value, Spot)> {
        let line = program.line(position.line)?;
        let (source, row) = match program.origin(line) {
            Some(origin) => {
                let name = Path::new(&origin.file).file_name()?.to_string_lossy();
                (
                    json!({ "name": name, "path": origin.file }),
                    self.written_row(line, origin),
                )
            }
            None => {
                let index = program.lines().position(|it| it.number == line.number)?;
                let source = json!({ "name": "program in memory.bas", "sourceReference": reference(program) });
                (source, self.listed_row(line, index))
            }
        };
        let spot = row
            .spots
            .get(usize::from(position.statement).wrapping_sub(1));
        Some((source, *spot.unwrap_or(&row.spots[0])))
    }

    /// An editor may reach a file by another path than the launch did.
    fn file(&self, source: &Source) -> Option<(&String, &Vec<String>)> {
        let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let wanted = real(source.path.as_ref()?);
        self.texts
            .iter()
            .find(|(name, _)| real(Path::new(name)) == wanted)
    }

    /// In the order of the source.
    pub fn rows(&self, source: &Source, machine: &Machine) -> Vec<Row> {
        if source.source_reference > 0 {
            let lines = basic::lines(interpreter::program(machine.memory()));
            return lines
                .enumerate()
                .map(|(index, line)| self.listed_row(line, index))
                .collect();
        }
        let (Some(listing), Some((name, _))) = (&self.listing, self.file(source)) else {
            return Vec::new();
        };
        let rows = basic::lines(&listing.program).filter_map(|line| {
            let origin = listing.origin(line.number).filter(|it| it.file == *name)?;
            Some(self.written_row(line, origin))
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| *row.lines.start());
        rows
    }

    /// The row for a breakpoint: on that line; or the later one that replaced a line with the same
    /// number, as happens in lessons; or else the next.
    pub fn row_for<'r>(&self, rows: &'r [Row], source: &Source, line: usize) -> Option<&'r Row> {
        let next = rows.iter().find(|row| *row.lines.end() >= line)?;
        if next.lines.contains(&line) {
            return Some(next);
        }
        let replacement = || {
            let written = self.file(source)?.1.get(line.checked_sub(self.first.0)?)?;
            let number: u16 = written.split_whitespace().next()?.parse().ok()?;
            rows.iter().find(|row| row.number == number)
        };
        replacement().or(Some(next))
    }
}

impl Row {
    /// The index of the statement that a breakpoint picks: the one that covers its column, or else
    /// the first on its line.
    pub fn statement_at(&self, line: usize, column: Option<usize>) -> usize {
        let first_in_line = self.spots.iter().find(|spot| spot.0 == line);
        let wanted = (line, column.unwrap_or(0)).max(first_in_line.copied().unwrap_or_default());
        let covering = self
            .spots
            .iter()
            .rfind(|&&spot| spot <= wanted && self.lines.contains(&line));
        self.spots
            .iter()
            .position(|spot| Some(spot) == covering)
            .unwrap_or(0)
    }
}

/// Clients keep what they have fetched under its reference, so another program needs another.
fn reference(program: &Program) -> u32 {
    let mut hasher = DefaultHasher::new();
    program
        .lines()
        .for_each(|line| (line.number, line.body.len()).hash(&mut hasher));
    (hasher.finish() >> 33) as u32 | 1
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Arguments {
    source_reference: u32,
}

impl Debuggee {
    pub(super) fn program(&self) -> Program {
        Program::new(self.session.machine(), self.sources.listing.clone())
    }

    pub(super) fn source(&self, arguments: Arguments) -> Result<Value> {
        let is_current = arguments.source_reference == reference(&self.program());
        ensure!(
            is_current,
            "that listing is not of the program now in memory"
        );
        Ok(json!({ "content": basic::list(interpreter::program(self.session.machine().memory())) }))
    }
}
