//! Screen memory read as text, by the shapes of its cells.

use super::glyphs::{self, CELLS, COLUMNS, FIRST_BLOCK, FIRST_UDG, Glyph, LAST_UDG};
use crate::spectrum::Memory;
use std::fmt;

/// Whether the screen shows these character codes, plain or inverse, from a row and column on.
/// Text runs on into the next row, as PRINT's does.
pub fn shows_text_at(memory: &Memory, text: &[u8], row: u8, column: u8) -> bool {
    shows_from(
        memory,
        text,
        usize::from(row) * COLUMNS + usize::from(column),
    )
}

fn shows_from(memory: &Memory, text: &[u8], first_cell: usize) -> bool {
    let shows = |(cell, &code)| {
        let shown = glyphs::on_screen(memory, cell);
        glyphs::of_code(memory, code)
            .is_some_and(|forms| forms.contains(&shown) || forms.contains(&!shown))
    };
    first_cell + text.len() <= CELLS && (first_cell..).zip(text).all(shows)
}

/// The first row and column from which the screen shows these codes.
pub fn find_text(memory: &Memory, text: &[u8]) -> Option<(u8, u8)> {
    let anchor = text.iter().position(|&code| code != b' ').unwrap_or(0);
    let forms = glyphs::of_code(memory, *text.get(anchor)?)?;
    (0..CELLS).step_by(COLUMNS).find_map(|start| {
        let candidates = cells_like(memory, start, forms)?;
        let candidates = (start..).zip(candidates).filter(|&(_, is_like)| is_like);
        let mut firsts = candidates.filter_map(|(cell, _)| cell.checked_sub(anchor));
        let first = firsts.find(|&first| shows_from(memory, text, first))?;
        Some(((first / COLUMNS) as u8, (first % COLUMNS) as u8))
    })
}

/// Which cells of a row have the middle of either form, plain or inverse; `None` if none does.
/// A wait asks this every frame, so it is written for the compiler to do a whole row at once.
fn cells_like(memory: &Memory, first_cell: usize, forms: [Glyph; 2]) -> Option<[bool; COLUMNS]> {
    let [a, b, c] = [2, 3, 5].map(|row| {
        (
            &memory[glyphs::address_of(first_cell, row)..][..COLUMNS],
            row,
        )
    });
    let mut like = [false; COLUMNS];
    for form in forms.map(Glyph::to_le_bytes) {
        for (column, is_like) in like.iter_mut().enumerate() {
            let difference = |(line, row): (&[u8], usize)| line[column] ^ form[row];
            let (a, b, c) = (difference(a), difference(b), difference(c));
            *is_like |= (a | b | c == 0) | (a & b & c == 0xFF);
        }
    }
    (like != [false; COLUMNS]).then_some(like)
}

/// The character code in each cell, or `None` where the shape is not a character's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScreenText(pub Vec<[Option<u8>; COLUMNS]>);

impl ScreenText {
    pub fn of(memory: &Memory) -> Self {
        let shapes = Shapes::of(memory);
        Self(
            (0..CELLS / COLUMNS)
                .map(|row| shapes.read_row(memory, row))
                .collect(),
        )
    }
}

/// One row as [`ScreenText`] prints it.
pub fn row_text(memory: &Memory, row: usize) -> String {
    show_row(&Shapes::of(memory).read_row(memory, row))
}

/// Whether [`row_text`] is `text`. Far quicker than that when it is not.
pub fn shows_row(memory: &Memory, row: usize, text: &str) -> bool {
    let padded = text.chars().chain(std::iter::repeat(' ')).take(COLUMNS);
    let mut plain = (row * COLUMNS..)
        .zip(padded)
        .filter(|(_, character)| character.is_ascii());
    plain.all(|(cell, character)| shows_from(memory, &[character as u8], cell))
        && row_text(memory, row) == text
}

/// One character for each cell, without the spaces that end a row.
impl fmt::Display for ScreenText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|row| writeln!(f, "{}", show_row(row)))
    }
}

/// The forms of each code from the space on.
struct Shapes(Vec<[Glyph; 2]>);

impl Shapes {
    fn of(memory: &Memory) -> Self {
        Self(
            (b' '..=LAST_UDG)
                .filter_map(|code| glyphs::of_code(memory, code))
                .collect(),
        )
    }

    /// Where shapes are alike, plain wins over inverse, and a letter over a UDG.
    fn read_row(&self, memory: &Memory, row: usize) -> [Option<u8>; COLUMNS] {
        let find = |glyph: Glyph| self.0.iter().position(|forms| forms.contains(&glyph));
        std::array::from_fn(|column| {
            let shown = glyphs::on_screen(memory, row * COLUMNS + column);
            let index = find(shown).or_else(|| find(!shown))?;
            Some(b' ' + index as u8)
        })
    }
}

fn show_row(row: &[Option<u8>]) -> String {
    let text: String = row
        .iter()
        .map(|&code| code.and_then(show).unwrap_or('▒'))
        .collect();
    text.trim_end().to_owned()
}

/// A UDG is its letter in a circle, so that columns stay in line.
fn show(code: u8) -> Option<char> {
    match code {
        b'^' => Some('↑'),
        b'`' => Some('£'),
        127 => Some('©'),
        FIRST_BLOCK..FIRST_UDG => " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█"
            .chars()
            .nth(usize::from(code - FIRST_BLOCK)),
        FIRST_UDG.. => ('Ⓐ'..='Ⓤ').nth(usize::from(code - FIRST_UDG)),
        _ => Some(code.into()),
    }
}
