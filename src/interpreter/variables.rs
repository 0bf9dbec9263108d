//! The variables area, laid out as in chapter 24 of Sinclair's manual.

use super::{decode_number, variables_area};
use crate::spectrum::sysvars::VARS;
use crate::spectrum::{Memory, word};
use std::fmt;

const NUMBER_SIZE: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Variable<'m> {
    pub name: VariableName<'m>,
    pub value: Value<'m>,
    /// Where the variable's first byte is, and how many it has.
    pub address: u16,
    pub size: u16,
}

/// Prints in lower case, with its `$`.
#[derive(Clone, Copy, Debug)]
pub struct VariableName<'m> {
    stored: &'m [u8],
    is_string: bool,
}

/// Numbers are still in their five bytes: see [`decode_number`].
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

/// Every variable, up to the first that makes no sense.
pub fn variables(memory: &Memory) -> impl Iterator<Item = Variable<'_>> {
    let (mut rest, mut address) = (variables_area(memory), word(memory, VARS));
    std::iter::from_fn(move || {
        let before = rest.len();
        let (name, value) = take_variable(&mut rest)?;
        let size = (before - rest.len()) as u16;
        address += size;
        Some(Variable {
            name,
            value,
            address: address - size,
            size,
        })
    })
}

/// The top three bits of the first letter give the kind.
fn take_variable<'m>(rest: &mut &'m [u8]) -> Option<(VariableName<'m>, Value<'m>)> {
    let kind = rest.first()? >> 5;
    let name_length = match kind {
        0b101 => 2 + rest[1..].iter().position(|letter| letter & 0x80 != 0)?,
        _ => 1,
    };
    let stored = rest.split_off(..name_length)?;
    let mut take = |count: usize| rest.split_off(..count);
    let as_word = |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes[1]]);
    let value = match kind {
        0b011 | 0b101 => Value::Number(take(NUMBER_SIZE)?),
        0b111 => Value::Loop {
            value: take(NUMBER_SIZE)?,
            limit: take(NUMBER_SIZE)?,
            step: take(NUMBER_SIZE)?,
            line: as_word(take(2)?),
            statement: take(1)?[0],
        },
        0b010 | 0b100 | 0b110 => {
            let length = as_word(take(2)?);
            let body = take(length.into())?;
            if kind == 0b010 {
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
    let is_string = matches!(kind, 0b010 | 0b110);
    Some((VariableName { stored, is_string }, value))
}

impl VariableName<'_> {
    pub fn is_string(&self) -> bool {
        self.is_string
    }

    fn characters(&self) -> impl Iterator<Item = u8> {
        let first = self.stored[0] & 0x1F | 0x60;
        let rest = self.stored[1..].iter().map(|letter| letter & 0x7F);
        [first]
            .into_iter()
            .chain(rest)
            .chain(self.is_string.then_some(b'$'))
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
            Element::Number(decode_number(bytes))
        })
    }
}

/// What a name, in lower case and without spaces, stands for with these subscripts.
pub fn element<'m>(memory: &'m Memory, name: &str, subscripts: &[u16]) -> Option<Element<'m>> {
    // A number and an array of numbers may share a name.
    let mut candidates = variables(memory).filter(|variable| variable.name.is(name));
    candidates.find_map(|variable| variable.element(subscripts))
}
