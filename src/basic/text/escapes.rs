//! How each dialect writes the codes that plain text lacks.
//!
//! Each reader takes text that may start with an escape, and gives its codes and its length.

use super::characters::{COPYRIGHT, EMPTY_BLOCK, POUND};
use crate::basic::program::{NUMBER_MARK, parameter_count};
use crate::basic::{keywords, number};

pub type Escape = (Vec<u8>, usize);

pub const FIRST_UDG: u8 = 0x90;
const FIRST_CONTROL: u8 = 0x10;
const CONTROLS: [&str; 8] = [
    "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB",
];
const LONGEST_BRACES: usize = 256;

/// zmakebas and BASin, whose escapes do not clash, and our own.
pub fn backslash(text: &str) -> Option<Escape> {
    let rest = text.strip_prefix('\\')?;
    let (code, length) = match *rest.as_bytes() {
        [b'{', ..] => {
            let inside = inside_braces(rest)?;
            return Some((backslash_braces(inside)?, inside.len() + 3));
        }
        [b'#', b'0'..=b'2', ..] => (rest.get(1..4)?.parse().ok()?, 5),
        [code @ (b'\\' | b'@' | POUND), ..] => (code, 2),
        [b'*', ..] => (COPYRIGHT, 2),
        [letter, ..] if letter.is_ascii_alphabetic() => (udg(letter)?, 2),
        [left, right, ..] => (
            EMPTY_BLOCK | block_column(left)? << 1 | block_column(right)?,
            3,
        ),
        _ => return None,
    };
    Some((vec![code], length))
}

fn backslash_braces(inside: &str) -> Option<Vec<u8>> {
    if let Some(value) = inside.strip_prefix('=') {
        return hidden_number(value);
    }
    let code = c_number(inside).or_else(|| keywords::named(inside));
    code.map(|code| vec![code])
        .or_else(|| named_control(inside))
        .or_else(|| basin_controls(inside))
}

pub fn bas2tap(text: &str) -> Option<Escape> {
    if text.starts_with('\t') {
        return Some((vec![6], 1));
    }
    let inside = inside_braces(text)?;
    let code = match *inside.to_ascii_uppercase().as_bytes() {
        [b'(', b'C', b')'] => COPYRIGHT,
        [b'-', key @ b'1'..=b'8'] => EMPTY_BLOCK + key % 8,
        [b'+', key @ b'1'..=b'8'] => EMPTY_BLOCK + 8 + ((key % 8) ^ 7),
        [letter] => udg(letter)?,
        [high, _] if high != b'+' => u8::from_str_radix(inside, 16).ok()?,
        [b'C', b'O', b'D', b'E'] | [b'C', b'A', b'T'] => keywords::named(inside)?,
        _ => return Some((named_control(inside)?, inside.len() + 2)),
    };
    Some((vec![code], inside.len() + 2))
}

pub fn tapinfo(text: &str) -> Option<Escape> {
    let inside = inside_braces(text)?;
    let codes = match (inside.strip_prefix("0x"), inside.as_bytes()) {
        (Some(hex), _) => {
            let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
            (0..hex.len().max(1))
                .step_by(2)
                .map(byte)
                .collect::<Option<_>>()?
        }
        (_, &[b'U', b'D', b'G', b'-', letter]) => vec![udg(letter)?],
        _ => return None,
    };
    Some((codes, inside.len() + 2))
}

/// tapinfo follows digits with `{value}` where the hidden number differs from them.
pub fn tapinfo_number(text: &str) -> Option<Escape> {
    let inside = inside_braces(text)?;
    Some((hidden_number(inside)?, inside.len() + 2))
}

fn hidden_number(value: &str) -> Option<Vec<u8>> {
    Some([&[NUMBER_MARK][..], &number::parse(value)?].concat())
}

fn inside_braces(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?;
    let length = rest
        .bytes()
        .take(LONGEST_BRACES)
        .position(|byte| byte == b'}')?;
    Some(&rest[..length])
}

fn udg(letter: u8) -> Option<u8> {
    let letter = letter.to_ascii_lowercase();
    matches!(letter, b'a'..=b'u').then(|| letter - b'a' + FIRST_UDG)
}

/// The bits of a block graphic's right-hand column.
fn block_column(drawing: u8) -> Option<u8> {
    match drawing {
        b' ' => Some(0),
        b'\'' => Some(1),
        b'.' => Some(4),
        b':' => Some(5),
        _ => None,
    }
}

/// zmakebas reads codes as C does, so a leading zero means octal.
fn c_number(text: &str) -> Option<u8> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u8::from_str_radix(digits, radix).ok()
}

/// `INK 2`, `AT 1,10`.
fn named_control(text: &str) -> Option<Vec<u8>> {
    let (name, values) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic())?);
    let index = CONTROLS
        .iter()
        .position(|it| it.eq_ignore_ascii_case(name))?;
    let mut codes = vec![FIRST_CONTROL + index as u8];
    for value in values.split(',') {
        codes.push(value.trim().parse().ok()?);
    }
    if CONTROLS[index] == "TAB" && codes.len() == 2 {
        codes.push(0);
    }
    (codes.len() == 1 + parameter_count(codes[0])).then_some(codes)
}

/// The escape for a colour or position code, if `rest` holds its parameters.
pub fn show_control(code: u8, rest: &[u8]) -> Option<String> {
    let name = CONTROLS.get(usize::from(code.checked_sub(FIRST_CONTROL)?))?;
    let values = rest.get(..parameter_count(code))?;
    let values: Vec<String> = values.iter().map(u8::to_string).collect();
    Some(format!("\\{{{name} {}}}", values.join(",")))
}

/// `i2p7vi`, `a1,2`. BASin writes only TAB's first parameter here, and its second as `\#000`.
fn basin_controls(text: &str) -> Option<Vec<u8>> {
    let text = text
        .to_ascii_lowercase()
        .replace("vn", "v0")
        .replace("vi", "v1");
    let mut codes = Vec::new();
    let mut rest = text.as_str();
    while let Some(initial) = rest.chars().next() {
        codes.push(FIRST_CONTROL + "ipfbvoat".find(initial)? as u8);
        let length = rest[1..]
            .find(char::is_alphabetic)
            .map_or(rest.len(), |at| at + 1);
        for value in rest[1..length].split(',') {
            codes.push(value.parse().ok()?);
        }
        rest = &rest[length..];
    }
    (!codes.is_empty()).then_some(codes)
}
