//! Small opaque pictures that lie over the Spectrum's.

use super::font::Font;

pub(super) const DARK: u32 = 0x16161C;
pub(super) const WHITE: u32 = 0xF2F2F2;
pub(super) const GREY: u32 = 0xA4A8B4;
pub(super) const RED: u32 = 0xFF6B5E;
pub(super) const YELLOW: u32 = 0xFFD84A;
pub(super) const GREEN: u32 = 0x5FD97A;
pub(super) const CYAN: u32 = 0x4FC8F0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub const fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + self.width).min(other.x + other.width);
        let bottom = (self.y + self.height).min(other.y + other.height);
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    /// Where its rows lie in an image of some width.
    pub fn rows(self, stride: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        (self.y..self.y + self.height)
            .map(move |y| y * stride + self.x..y * stride + self.x + self.width)
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Panel {
    pub width: usize,
    pub height: usize,
    /// `0xRRGGBB`, row by row.
    pub pixels: Vec<u32>,
}

impl Panel {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            pixels: vec![DARK; width * height],
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn fill(&mut self, rect: Rect, colour: u32) {
        for row in rect
            .overlap(self.bounds())
            .unwrap_or_default()
            .rows(self.width)
        {
            self.pixels[row].fill(colour);
        }
    }

    /// Returns where the text ends.
    pub fn write(&mut self, mut x: usize, y: usize, text: &str, font: Font, colour: u32) -> usize {
        for glyph in text.chars().map(|character| font.glyph(character)) {
            for (row, column) in (0..8).flat_map(|row| (0..8).map(move |column| (row, column))) {
                if glyph.rows[row] << column & 0x80 != 0 {
                    self.fill(Rect::new(x + column, y + row, 1, 1), colour);
                }
            }
            x += glyph.advance;
        }
        x
    }

    pub fn write_centred(&mut self, middle: usize, y: usize, text: &str, font: Font, colour: u32) {
        self.write(
            middle.saturating_sub(font.width(text) / 2),
            y,
            text,
            font,
            colour,
        );
    }
}
