//! The layout of screen memory, and its colours.

pub const START: u16 = 0x4000;
pub const ATTRIBUTES: u16 = 0x5800;
pub const END: u16 = 0x5B00;
pub const SIZE: usize = (END - START) as usize;
pub const ROWS: u8 = 24;
pub const COLUMNS: u8 = 32;

/// The contents of screen memory, which is also an SCR file.
pub type Screen = [u8; SIZE];

/// Where in a [`Screen`] the eight pixels of a column lie on pixel line `y`, counted from the top.
pub const fn bitmap_offset(y: usize, column: usize) -> usize {
    (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | column
}

/// Where in a [`Screen`] a character cell's attribute lies.
pub const fn attribute_offset(row: usize, column: usize) -> usize {
    (ATTRIBUTES - START) as usize + row * COLUMNS as usize + column
}

/// The colours of one character cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute(pub u8);

impl Attribute {
    pub const fn ink(self) -> u8 {
        self.0 & 7
    }

    pub const fn paper(self) -> u8 {
        self.0 >> 3 & 7
    }

    pub const fn bright(self) -> bool {
        self.0 & 0x40 != 0
    }

    pub const fn flash(self) -> bool {
        self.0 & 0x80 != 0
    }
}

/// `0xRRGGBB` for colours 0 to 7, then for their BRIGHT forms.
pub const PALETTE: [u32; 16] = [
    0x000000, 0x0000D7, 0xD70000, 0xD700D7, 0x00D700, 0x00D7D7, 0xD7D700, 0xD7D7D7, //
    0x000000, 0x0000FF, 0xFF0000, 0xFF00FF, 0x00FF00, 0x00FFFF, 0xFFFF00, 0xFFFFFF,
];
