//! What characters look like, and what the cells of the screen do.

use crate::spectrum::screen::{self, bitmap_offset};
use crate::spectrum::{Memory, rom, sysvars, word};

/// Eight rows of eight pixels, the top row in the low byte.
pub(super) type Glyph = u64;

pub(super) const COLUMNS: usize = screen::COLUMNS as usize;
pub(super) const CELLS: usize = COLUMNS * screen::ROWS as usize;

pub(super) const FIRST_BLOCK: u8 = 128;
pub(super) const FIRST_UDG: u8 = 144;
pub(super) const LAST_UDG: u8 = 164;

/// Where one row of pixels lies for a cell, counted in reading order.
pub(super) fn address_of(cell: usize, row: usize) -> usize {
    usize::from(screen::START) + bitmap_offset(cell / COLUMNS * 8 + row, cell % COLUMNS)
}

pub(super) fn on_screen(memory: &Memory, cell: usize) -> Glyph {
    Glyph::from_le_bytes(std::array::from_fn(|row| memory[address_of(cell, row)]))
}

/// A character in the font that CHARS points at, and in the ROM's, which a program may have left
/// on the screen or may print with by itself. `None` if the code is not a printed character.
pub(super) fn of_code(memory: &Memory, code: u8) -> Option<[Glyph; 2]> {
    let stored = |table: u16, index: u8| {
        let start = table.wrapping_add(8 * u16::from(index));
        Glyph::from_le_bytes(std::array::from_fn(|row| {
            memory[usize::from(start.wrapping_add(row as u16))]
        }))
    };
    match code {
        b' '..FIRST_BLOCK => Some([
            stored(word(memory, sysvars::CHARS), code),
            stored(rom::FONT, code - b' '),
        ]),
        FIRST_BLOCK..FIRST_UDG => Some([block(code); 2]),
        FIRST_UDG..=LAST_UDG => Some([stored(word(memory, sysvars::UDG), code - FIRST_UDG); 2]),
        _ => None,
    }
}

/// The low four bits are the quarters: top right, top left, bottom right, bottom left.
fn block(code: u8) -> Glyph {
    let half = |bits: u8| Glyph::from((bits & 1) * 0x0F + (bits >> 1 & 1) * 0xF0) * 0x0101_0101;
    half(code) | half(code >> 2) << 32
}
