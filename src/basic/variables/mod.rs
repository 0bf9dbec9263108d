//! The variables area, laid out as in chapter 24 of Sinclair's manual.

mod basin;

pub(super) use basin::{parse, show};

use super::number;
use std::fmt;

// The top three bits of a variable's first byte; the rest is its initial.
const STRING: u8 = 0x40;
const NUMBER: u8 = 0x60;
const NUMBER_ARRAY: u8 = 0x80;
const LONG_NAME: u8 = 0xA0;
const STRING_ARRAY: u8 = 0xC0;
const LOOP: u8 = 0xE0;

const LAST_LETTER: u8 = 0x80;
const NUMBER_SIZE: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Variable<'m> {
    pub name: VariableName<'m>,
    pub value: Value<'m>,
    /// All of it, as it is stored.
    pub bytes: &'m [u8],
    pub address: u16,
}

/// Prints in lower case, with its `$`.
#[derive(Clone, Copy, Debug)]
pub struct VariableName<'m> {
    stored: &'m [u8],
    is_string: bool,
}

/// Numbers are still in their five bytes: see [`number::value`].
#[derive(Clone, Copy, Debug)]
pub enum Value<'m> {
    Number(&'m [u8]),
    Loop {
        value: &'m [u8],
        limit: &'m [u8],
        step: &'m [u8],
        /// Where NEXT goes back to.
        line: u16,
        statement: u8,
    },
    String(&'m [u8]),
    /// `dimensions` are little-endian words. The last subscript varies fastest.
    Array {
        dimensions: &'m [[u8; 2]],
        elements: &'m [u8],
    },
}

/// What a name with its subscripts stands for in an expression.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element<'m> {
    Number(f64),
    String(&'m [u8]),
}

/// Every variable in an area, up to the first that makes no sense.
pub fn all(area: &[u8]) -> impl Iterator<Item = Variable<'_>> {
    all_at(area, 0)
}

/// [`all`], for an area that lies at `start`.
pub fn all_at(area: &[u8], start: u16) -> impl Iterator<Item = Variable<'_>> {
    let mut rest = area;
    std::iter::from_fn(move || {
        let offset = area.len() - rest.len();
        let (name, value) = take_variable(&mut rest)?;
        let bytes = &area[offset..area.len() - rest.len()];
        Some(Variable {
            name,
            value,
            bytes,
            address: start.wrapping_add(offset as u16),
        })
    })
}

fn take_variable<'m>(rest: &mut &'m [u8]) -> Option<(VariableName<'m>, Value<'m>)> {
    let kind = rest
        .first()
        .filter(|&first| matches!(first & 0x1F, 1..=26))?
        & 0xE0;
    let name_length = match kind {
        LONG_NAME => {
            2 + rest[1..]
                .iter()
                .position(|letter| letter & LAST_LETTER != 0)?
        }
        _ => 1,
    };
    let stored = rest.split_off(..name_length)?;
    let mut take = |count: usize| rest.split_off(..count);
    let as_word = |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes[1]]);
    let value = match kind {
        NUMBER | LONG_NAME => Value::Number(take(NUMBER_SIZE)?),
        LOOP => Value::Loop {
            value: take(NUMBER_SIZE)?,
            limit: take(NUMBER_SIZE)?,
            step: take(NUMBER_SIZE)?,
            line: as_word(take(2)?),
            statement: take(1)?[0],
        },
        STRING | NUMBER_ARRAY | STRING_ARRAY => {
            let length = as_word(take(2)?);
            let body = take(length.into())?;
            if kind == STRING {
                Value::String(body)
            } else {
                let (&count, body) = body.split_first()?;
                let (dimensions, elements) = body.split_at_checked(2 * usize::from(count))?;
                Value::Array {
                    dimensions: dimensions.as_chunks().0,
                    elements,
                }
            }
        }
        _ => return None,
    };
    let is_string = matches!(kind, STRING | STRING_ARRAY);
    Some((VariableName { stored, is_string }, value))
}

impl VariableName<'_> {
    pub fn is_string(&self) -> bool {
        self.is_string
    }

    fn characters(&self) -> impl Iterator<Item = u8> {
        let first = self.stored[0] & 0x1F | 0x60;
        let rest = self.stored[1..].iter().map(|letter| letter & !LAST_LETTER);
        [first]
            .into_iter()
            .chain(rest)
            .chain(self.is_string.then_some(b'$'))
    }

    pub fn codes(&self) -> Vec<u8> {
        self.characters().collect()
    }

    /// `name` is in lower case, without spaces.
    pub fn is(&self, name: &str) -> bool {
        self.characters().eq(name.bytes())
    }
}

impl fmt::Display for VariableName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.characters()
            .try_for_each(|letter| write!(f, "{}", letter.escape_ascii()))
    }
}

impl<'m> Variable<'m> {
    /// The bytes that subscripts, counted from 1, pick out; `None` if BASIC would refuse them.
    pub fn bytes_at(&self, subscripts: &[u16]) -> Option<&'m [u8]> {
        match (self.value, subscripts) {
            (
                Value::Number(bytes) | Value::Loop { value: bytes, .. } | Value::String(bytes),
                [],
            ) => Some(bytes),
            (Value::String(text), &[at]) => text.get(usize::from(at).checked_sub(1)?..at.into()),
            (
                Value::Array {
                    dimensions,
                    mut elements,
                },
                _,
            ) => {
                // A string array's last subscript may be left out, to give a whole row.
                let left_out = dimensions.len().checked_sub(subscripts.len())?;
                for (&size, &at) in dimensions.iter().zip(subscripts) {
                    let stride = elements
                        .len()
                        .checked_div(u16::from_le_bytes(size).into())?;
                    let start = usize::from(at).checked_sub(1)? * stride;
                    elements = elements.get(start..start + stride)?;
                }
                let whole_number = left_out == 0 && elements.len() == NUMBER_SIZE;
                (if self.name.is_string {
                    left_out <= 1
                } else {
                    whole_number
                })
                .then_some(elements)
            }
            _ => None,
        }
    }

    pub fn element(&self, subscripts: &[u16]) -> Option<Element<'m>> {
        let bytes = self.bytes_at(subscripts)?;
        Some(if self.name.is_string {
            Element::String(bytes)
        } else {
            Element::Number(number::value(bytes.try_into().ok()?))
        })
    }
}
