//! The variables that are saved with a program, and BASin's `Var` lines for them.

use super::number::{self, Number};
use super::text::{encode_text, show_code, show_text};

// The top three bits of a variable's first byte; the rest is its initial.
const STRING: u8 = 0x40;
const NUMBER: u8 = 0x60;
const NUMBER_ARRAY: u8 = 0x80;
const LONG_NAME: u8 = 0xA0;
const STRING_ARRAY: u8 = 0xC0;
const LOOP: u8 = 0xE0;
const LAST_LETTER: u8 = 0x80;

/// One variable's bytes.
pub struct Variable<'a>(pub &'a [u8]);

/// The variables in an area, as far as they are well formed.
pub fn all(mut area: &[u8]) -> impl Iterator<Item = Variable<'_>> {
    std::iter::from_fn(move || {
        let (&first, rest) = area
            .split_first()
            .filter(|(first, _)| matches!(*first & 0x1F, 1..=26))?;
        let length = match first & 0xE0 {
            NUMBER => 6,
            LOOP => 19,
            LONG_NAME => 7 + rest.iter().position(|code| code & LAST_LETTER != 0)?,
            STRING | NUMBER_ARRAY | STRING_ARRAY => {
                3 + usize::from(u16::from_le_bytes(*rest.first_chunk()?))
            }
            _ => return None,
        };
        area.split_off(..length).map(Variable)
    })
}

impl Variable<'_> {
    fn kind(&self) -> u8 {
        self.0[0] & 0xE0
    }

    pub fn is_number_array(&self) -> bool {
        self.kind() == NUMBER_ARRAY
    }

    pub fn is_loop(&self) -> bool {
        self.kind() == LOOP
    }

    pub fn name(&self) -> Vec<u8> {
        let mut name = vec![self.0[0] & 0x1F | 0x60];
        match self.kind() {
            STRING | STRING_ARRAY => name.push(b'$'),
            LONG_NAME => name.extend(
                self.0[1..self.0.len() - 5]
                    .iter()
                    .map(|code| code & !LAST_LETTER),
            ),
            _ => {}
        }
        name
    }

    /// What follows `Var ` on a line that [`parse`] turns into the same bytes, if one can.
    pub fn show(&self) -> Option<String> {
        let numbers = |bytes: &[u8]| {
            let numbers = bytes.as_chunks().0.iter().map(|&it| number::show(it));
            numbers.collect::<Vec<_>>().join(", ")
        };
        let string =
            |codes: &[u8]| format!("\"{}\"", show_text(codes).replace('"', &show_code(b'"')));
        let bytes = self.0;
        let value = match self.kind() {
            NUMBER | LONG_NAME => format!("Num = {}", numbers(&bytes[bytes.len() - 5..])),
            STRING => format!("Str = {}", string(&bytes[3..])),
            LOOP => {
                let line = u16::from_le_bytes([bytes[16], bytes[17]]);
                format!("NumFOR = {}, {line}, {}", numbers(&bytes[1..16]), bytes[18])
            }
            kind => {
                let (sizes, elements) = bytes
                    .get(4..)?
                    .split_at_checked(2 * usize::from(bytes[3]))?;
                let sizes = sizes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&it| u16::from_le_bytes(it).to_string());
                let sizes = sizes.collect::<Vec<_>>().join(", ");
                match kind {
                    NUMBER_ARRAY => format!("NumArray({sizes}) = {}", numbers(elements)),
                    _ => format!("StrArray({sizes}) = {}", string(elements)),
                }
            }
        };
        let text = format!("{}: {value}", show_text(&self.name()));
        (parse(&text)? == bytes).then_some(text)
    }
}

/// A variable's bytes from text such as `a$: StrArray(2, 3) = "abc", "def"`.
pub fn parse(text: &str) -> Option<Vec<u8>> {
    let (name, rest) = text.split_once(':')?;
    let (declaration, value) = rest.split_once('=')?;
    let name = name
        .replace([' ', '$'], "")
        .to_ascii_lowercase()
        .into_bytes();
    let (&initial, later) = name
        .split_first()
        .filter(|_| name.iter().all(u8::is_ascii_alphanumeric))?;
    initial.is_ascii_alphabetic().then_some(())?;
    let declaration = declaration.replace([' ', ')'], "").to_ascii_lowercase();
    let (kind, sizes) = declaration.split_once('(').unwrap_or((&declaration, ""));
    let (kind, contents) = match (kind, later) {
        ("num", []) => (NUMBER, number::parse(value)?.to_vec()),
        ("num", [middle @ .., last]) => (
            LONG_NAME,
            [middle, &[last | LAST_LETTER], &number::parse(value)?].concat(),
        ),
        ("str", []) => (STRING, with_length(&encode_text(unquoted(value)?).ok()?)?),
        ("numfor", []) => {
            let [statement, line, values] =
                value.rsplitn(3, ',').collect::<Vec<_>>().try_into().ok()?;
            let values = numbers(values).filter(|it| it.len() == 15)?;
            let line = line.trim().parse::<u16>().ok()?.to_le_bytes();
            (
                LOOP,
                [&values[..], &line, &[statement.trim().parse().ok()?]].concat(),
            )
        }
        ("numarray", []) => (NUMBER_ARRAY, array(sizes, &numbers(value)?, 5)?),
        ("strarray", []) => {
            let rows = unquoted(value)?.replace("\", \"", "").replace("\",\"", "");
            (STRING_ARRAY, array(sizes, &encode_text(&rows).ok()?, 1)?)
        }
        _ => return None,
    };
    Some([vec![kind | initial & 0x1F], contents].concat())
}

fn unquoted(text: &str) -> Option<&str> {
    text.trim().strip_prefix('"')?.strip_suffix('"')
}

fn numbers(text: &str) -> Option<Vec<u8>> {
    let numbers: Option<Vec<Number>> = text.split(',').map(number::parse).collect();
    Some(numbers?.concat())
}

fn array(sizes: &str, elements: &[u8], element_size: usize) -> Option<Vec<u8>> {
    let sizes: Vec<u16> = sizes
        .split(',')
        .map(|it| it.parse().ok())
        .collect::<Option<_>>()?;
    let total = sizes
        .iter()
        .try_fold(element_size, |total, &size| total.checked_mul(size.into()))?;
    (total == elements.len()).then_some(())?;
    let mut contents = vec![u8::try_from(sizes.len()).ok()?];
    contents.extend(sizes.iter().flat_map(|size| size.to_le_bytes()));
    contents.extend(elements);
    with_length(&contents)
}

fn with_length(contents: &[u8]) -> Option<Vec<u8>> {
    Some([&u16::try_from(contents.len()).ok()?.to_le_bytes(), contents].concat())
}
