//! BASin's `Var` lines, in which a listing keeps its saved variables.

use super::{
    LAST_LETTER, LONG_NAME, LOOP, NUMBER, NUMBER_ARRAY, STRING, STRING_ARRAY, Value, Variable,
};
use crate::basic::number::{self, Number};
use crate::basic::text::{encode_text, show_code, show_text};

/// What follows `Var ` on a line that [`parse`] turns into the same bytes, if one can.
pub fn show(variable: &Variable) -> Option<String> {
    let numbers = |bytes: &[u8]| {
        let numbers = bytes.as_chunks().0.iter().map(|&it| number::show(it));
        numbers.collect::<Vec<_>>().join(", ")
    };
    let string = |codes: &[u8]| format!("\"{}\"", show_text(codes).replace('"', &show_code(b'"')));
    let value = match variable.value {
        Value::Number(bytes) => format!("Num = {}", numbers(bytes)),
        Value::String(codes) => format!("Str = {}", string(codes)),
        Value::Loop {
            value,
            limit,
            step,
            line,
            statement,
        } => {
            format!(
                "NumFOR = {}, {line}, {statement}",
                numbers(&[value, limit, step].concat())
            )
        }
        Value::Array {
            dimensions,
            elements,
        } => {
            let sizes = dimensions
                .iter()
                .map(|&it| u16::from_le_bytes(it).to_string());
            let sizes = sizes.collect::<Vec<_>>().join(", ");
            if variable.name.is_string() {
                format!("StrArray({sizes}) = {}", string(elements))
            } else {
                format!("NumArray({sizes}) = {}", numbers(elements))
            }
        }
    };
    let text = format!("{}: {value}", show_text(&variable.name.codes()));
    (parse(&text)? == variable.bytes).then_some(text)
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
