//! Between statements and the places in an editor that show them.

use super::{Client, Debuggee};
use crate::basic::{self, Line, Listing};
use crate::debug::position::Position;
use crate::debug::program::Program;
use crate::machine::Machine;
use crate::{files, interpreter};
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use std::hash::{DefaultHasher, Hash, Hasher};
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
    pub line: usize,
    /// Where each statement starts.
    pub columns: Vec<usize>,
}

pub struct Sources {
    pub listing: Option<Arc<Listing>>,
    first_line: usize,
    first_column: usize,
}

impl Sources {
    pub fn new(listing: Option<Arc<Listing>>, client: &Client) -> Self {
        Self {
            listing,
            first_line: client.lines_start_at1.unwrap_or(true).into(),
            first_column: client.columns_start_at1.unwrap_or(true).into(),
        }
    }

    /// `index` counts the source's lines from 0.
    fn row(&self, line: Line, index: usize, text: &str) -> Row {
        let count = basic::statements(line.body).len();
        let mut columns = statement_columns(text);
        if columns.len() != count {
            columns = vec![0; count];
        }
        columns
            .iter_mut()
            .for_each(|column| *column += self.first_column);
        Row {
            number: line.number,
            line: index + self.first_line,
            columns,
        }
    }

    fn listed_row(&self, line: Line, index: usize) -> Row {
        self.row(line, index, basic::list(line.bytes).trim_end())
    }

    /// A line that was not read from a file, or has changed since, is shown in a listing.
    pub fn locate(&self, program: &Program, position: Position) -> Option<(Value, usize, usize)> {
        let line = program.line(position.line)?;
        let (source, row) = match program.origin(line) {
            Some(origin) => {
                let name = Path::new(&origin.file).file_name()?.to_string_lossy();
                (
                    json!({ "name": name, "path": origin.file }),
                    self.row(line, origin.line - 1, &origin.text),
                )
            }
            None => {
                let index = program.lines().position(|it| it.number == line.number)?;
                let source = json!({ "name": "program in memory.bas", "sourceReference": reference(program) });
                (source, self.listed_row(line, index))
            }
        };
        let column = row
            .columns
            .get(usize::from(position.statement).wrapping_sub(1));
        Some((
            source,
            row.line,
            column.copied().unwrap_or(self.first_column),
        ))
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
        let (Some(listing), Some(path)) = (&self.listing, &source.path) else {
            return Vec::new();
        };
        let is_that_file = |name: &str| Path::new(name) == path || same_file(Path::new(name), path);
        let mut known = std::collections::HashMap::new();
        let mut rows = Vec::new();
        for line in basic::lines(&listing.program) {
            if let Some(origin) = listing.origin(line.number)
                && *known
                    .entry(&origin.file)
                    .or_insert_with(|| is_that_file(&origin.file))
            {
                rows.push(self.row(line, origin.line - 1, &origin.text));
            }
        }
        rows.sort_by_key(|row| row.line);
        rows
    }

    /// The row for a breakpoint: on that line; or the later one that replaced a line with the same
    /// number, as happens in lessons; or else the next.
    pub fn row_for<'r>(&self, rows: &'r [Row], source: &Source, line: usize) -> Option<&'r Row> {
        let next = rows.iter().find(|row| row.line >= line);
        let replacement = || {
            let text = basic::decode_text(&files::read(source.path.as_ref()?).ok()?);
            let written = text.lines().nth(line.checked_sub(self.first_line)?)?;
            let number: u16 = written.split_whitespace().next()?.parse().ok()?;
            rows.iter().find(|row| row.number == number)
        };
        next.filter(|row| row.line == line)
            .or_else(|| next.and_then(|_| replacement()))
            .or(next)
    }
}

fn same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize()
        .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Clients keep what they have fetched under its reference, so another program needs another.
fn reference(program: &Program) -> u32 {
    let mut hasher = DefaultHasher::new();
    program
        .lines()
        .for_each(|line| (line.number, line.body.len()).hash(&mut hasher));
    (hasher.finish() >> 33) as u32 | 1
}

/// Where a line's text seems to start each statement, in UTF-16 units from 0.
fn statement_columns(text: &str) -> Vec<usize> {
    let upper = text.to_ascii_uppercase();
    let first = text.len()
        - text
            .trim_start_matches(|it: char| it.is_ascii_digit() || it.is_whitespace())
            .len();
    let skip_blanks = |at: usize| text.len() - text[at..].trim_start().len();
    let (mut starts, mut is_quoted) = (vec![first], false);
    for (at, character) in upper.char_indices().skip_while(|&(at, _)| at < first) {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            'R' if starts.last() == Some(&at) && upper[at..].starts_with("REM") => break,
            'T' if upper[at..].starts_with("THEN") => starts.push(skip_blanks(at + 4)),
            ':' => starts.push(skip_blanks(at + 1)),
            _ => {}
        }
    }
    starts
        .into_iter()
        .map(|at| text[..at].encode_utf16().count())
        .collect()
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
