//! A program as it lies in memory.

use super::keywords::{REM, THEN};
use std::ops::Range;

pub const ENTER: u8 = 0x0D;
/// Follows a number's digits, or a parameter of DEF FN, and precedes five bytes of value.
pub const NUMBER_MARK: u8 = 0x0E;
/// The ROM takes a higher line number for the start of the variables.
pub const HIGHEST_STORED_LINE: u16 = 0x3FFF;
pub const HIGHEST_TYPED_LINE: u16 = 9999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: u16,
    /// From the start of the program to the line's number. The body starts four bytes later.
    pub offset: usize,
    /// The tokens, without the closing ENTER.
    pub body: &'a [u8],
    /// All of it: number, length, body and ENTER.
    pub bytes: &'a [u8],
}

/// A program's lines, as far as they are whole.
pub fn lines(program: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let line_at = |offset: usize| {
        let &[high, low, length_low, length_high] = program[offset..].first_chunk()?;
        let number = u16::from_be_bytes([high, low]);
        let length = usize::from(u16::from_le_bytes([length_low, length_high]));
        let bytes = program[offset..].get(..4 + length)?;
        let body = bytes[4..].strip_suffix(&[ENTER]).unwrap_or(&bytes[4..]);
        (number <= HIGHEST_STORED_LINE).then_some(Line {
            number,
            offset,
            body,
            bytes,
        })
    };
    std::iter::successors(line_at(0), move |line| {
        line_at(line.offset + line.bytes.len())
    })
}

/// A body with its number, length and ENTER.
pub fn line_bytes(number: u16, body: &[u8]) -> Vec<u8> {
    let length = (body.len() + 1) as u16;
    [&number.to_be_bytes(), &length.to_le_bytes(), body, &[ENTER]].concat()
}

/// How many bytes follow a colour or position code as its parameters.
pub fn parameter_count(code: u8) -> usize {
    match code {
        0x10..=0x15 => 1,
        0x16 | 0x17 => 2,
        _ => 0,
    }
}

/// A stretch of a line's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    /// A keyword or a character.
    Code(u8),
    /// A colour or position code with its parameters.
    Control(&'a [u8]),
    /// A string with its quotes.
    Quoted(&'a [u8]),
    Hidden([u8; 5]),
    /// All that follows REM.
    Remark(&'a [u8]),
}

/// A body's parts, each with its place in the body.
pub fn parts(body: &[u8]) -> impl Iterator<Item = (Range<usize>, Part<'_>)> {
    let mut start = 0;
    let mut previous = None;
    std::iter::from_fn(move || {
        let rest = &body[start..];
        let (length, part) = match *rest {
            [] => return None,
            _ if previous == Some(Part::Code(REM)) => (rest.len(), Part::Remark(rest)),
            [NUMBER_MARK, a, b, c, d, e, ..] => (6, Part::Hidden([a, b, c, d, e])),
            [b'"', ..] => {
                let length = string_length(rest.iter().copied()).unwrap_or(rest.len());
                (length, Part::Quoted(&rest[..length]))
            }
            [code, ..] => match parameter_count(code) {
                0 => (1, Part::Code(code)),
                count => {
                    let length = rest.len().min(1 + count);
                    (length, Part::Control(&rest[..length]))
                }
            },
        };
        previous = Some(part);
        start += length;
        Some((start - length..start, part))
    })
}

/// The length, quotes included, of the string that `codes` start with, if it is closed.
pub fn string_length(codes: impl Iterator<Item = u8>) -> Option<usize> {
    let mut codes = codes.enumerate().skip(1).peekable();
    loop {
        let (index, _) = codes.find(|&(_, code)| code == b'"')?;
        if codes.next_if(|&(_, code)| code == b'"').is_none() {
            return Some(index + 1);
        }
    }
}

/// Some codes as a string, with their quotes doubled.
pub fn quoted(codes: &[u8]) -> Vec<u8> {
    let between_quotes: Vec<&[u8]> = codes.split(|&code| code == b'"').collect();
    [b"\"", &between_quotes.join(&b"\"\""[..])[..], b"\""].concat()
}

/// Where each statement lies in a body, as the ROM counts them: a colon ends one and belongs to
/// none, and THEN is the last token of one.
pub fn statements(body: &[u8]) -> Vec<Range<usize>> {
    let mut statements = Vec::new();
    let mut start = 0;
    for (place, part) in parts(body) {
        match part {
            Part::Code(b':') => statements.push(start..place.start),
            Part::Code(THEN) => statements.push(start..place.end),
            _ => continue,
        }
        start = place.end;
    }
    statements.push(start..body.len());
    statements
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colons_in_strings_numbers_and_remarks_end_no_statement() {
        let body = b"\xFA58\x0E\0\0:\0\0\xCB\xF5\":\"\":\"::\xEAa:b";
        assert_eq!(statements(body), [0..10, 10..17, 18..18, 19..23]);
    }

    #[test]
    fn lines_stop_at_one_that_is_cut_short() {
        let program = [line_bytes(10, b"\xFB"), vec![0, 20, 9, 0, 0xFB]].concat();
        let found: Vec<_> = lines(&program).map(|it| (it.number, it.body)).collect();
        assert_eq!(found, [(10, &b"\xFB"[..])]);
    }
}
