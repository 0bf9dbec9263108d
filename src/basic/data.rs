//! The rows of a text map as DATA lines.

use super::diagnostics::{Diagnostic, Faults, Problem};
use super::keywords::DATA;
use super::program::{HIGHEST_TYPED_LINE, line_bytes, quoted};
use super::source::{Indexed, Source};
use super::text::{self, Cell, Dialect, Form, show_text, why_alien};
use super::{ROOM, list};

/// What a map must be like, and how its lines are numbered.
#[derive(Clone, Debug)]
pub struct MapFormat {
    pub first_line: u16,
    pub step: u16,
    /// Columns and rows.
    pub size: Option<(usize, usize)>,
    pub symbols: Option<String>,
}

struct Row {
    /// Where it starts and ends in the source.
    at: usize,
    end: usize,
    cells: Vec<Cell>,
}

/// A listing with one DATA line, of one string, for each row.
pub fn data_lines(map: &Source, format: &MapFormat) -> Result<String, Faults> {
    let source = Indexed::new(map);
    let symbols = format
        .symbols
        .as_ref()
        .map(|it| Cell::codes(&text::cells(it, 0, Dialect::Plain)));
    let rows = rows(&source, format, symbols.as_deref());
    let mut problems = Vec::from_iter(check_height(&rows, format));
    let mut program = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        problems.extend(check_symbols(row, source.text, symbols.as_deref()).take(Faults::LIMIT));
        problems.extend(check_width(row, format));
        let number = usize::from(format.first_line) + index * usize::from(format.step);
        program.extend(line_bytes(number as u16, &data_statement(row)));
        if number > HIGHEST_TYPED_LINE.into() {
            let message = format!(
                "this row would be line {number}, past {HIGHEST_TYPED_LINE}; give a lower --line or --step"
            );
            problems.push(Problem::new(row.at, message));
            break;
        } else if program.len() > ROOM {
            problems.push(Problem::new(
                row.at,
                "the Spectrum's memory runs out at this row",
            ));
            break;
        }
    }
    problems.sort_by_key(|problem| problem.at);
    let faults = problems.into_iter().take(Faults::LIMIT + 1);
    Faults::unless_empty(faults.map(|it| Diagnostic::fault(&source, it)).collect())?;
    Ok(list(&program)
        .lines()
        .flat_map(|line| [line.trim_start(), "\n"])
        .collect())
}

/// Leaves out the blank lines and spaces around a map that cannot be part of it.
fn rows(source: &Indexed, format: &MapFormat, symbols: Option<&[u8]>) -> Vec<Row> {
    let kept_width = match (format.size, symbols) {
        (_, Some(symbols)) if !symbols.contains(&b' ') => Some(0),
        (size, _) => size.map(|(columns, _)| columns),
    };
    let row = |(at, line): (usize, &str)| {
        let mut cells = text::cells(line, at, Dialect::Plain);
        while kept_width.is_some_and(|width| cells.len() > width)
            && cells.pop_if(|it| it.is_blank()).is_some()
        {}
        Row {
            at,
            end: at + line.trim_end().len(),
            cells,
        }
    };
    let is_above_map = |row: &Row| row.cells.is_empty() && kept_width.is_some();
    // No more rows than this can be numbered, and one more shows the fault.
    let most = usize::from(HIGHEST_TYPED_LINE) + 2;
    let mut rows: Vec<Row> = source
        .lines()
        .map(row)
        .skip_while(is_above_map)
        .take(most)
        .collect();
    while rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    rows
}

fn check_height(rows: &[Row], format: &MapFormat) -> Option<Problem> {
    let Some(last) = rows.last() else {
        return Some(Problem::new(0, "the map has no rows"));
    };
    let (_, height) = format.size.filter(|&(_, height)| height != rows.len())?;
    let at = rows.get(height).map_or(last.end, |extra| extra.at);
    Some(Problem::new(
        at,
        format!("the map needs {height} rows, but has {}", rows.len()),
    ))
}

fn check_width(row: &Row, format: &MapFormat) -> Option<Problem> {
    let (width, _) = format.size.filter(|&(width, _)| width != row.cells.len())?;
    let at = row.cells.get(width).map_or(row.end, |extra| extra.at);
    Some(Problem::new(
        at,
        format!(
            "a row needs {width} symbols, but this has {}",
            row.cells.len()
        ),
    ))
}

fn check_symbols(row: &Row, text: &str, symbols: Option<&[u8]>) -> impl Iterator<Item = Problem> {
    row.cells.iter().filter_map(move |cell| {
        let message = match symbols {
            _ if cell.form == Form::Alien && cell.is_blank() => {
                "a row cannot hold a tab; use spaces".into()
            }
            _ if cell.form == Form::Alien => why_alien(&text[cell.at..]),
            Some(symbols) if !symbols.contains(&cell.code) => {
                let [found, allowed] =
                    [&[cell.code], symbols].map(|it| show_text(it).replace("\\\\", "\\"));
                format!("unknown symbol '{found}'; the symbols are {allowed}")
            }
            _ => return None,
        };
        Some(Problem::new(cell.at, message))
    })
}

fn data_statement(row: &Row) -> Vec<u8> {
    [vec![DATA], quoted(&Cell::codes(&row.cells))].concat()
}
