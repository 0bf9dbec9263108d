//! The ROM's five-byte numbers.

/// The value of a number in either of the ROM's five-byte forms.
pub fn decode_number(bytes: &[u8]) -> f64 {
    crate::basic::number::value(std::array::from_fn(|index| bytes[index]))
}

/// A whole number in full; otherwise the nine digits that a 32-bit mantissa is good for.
pub fn show_number(value: f64) -> String {
    let rounded: f64 = format!("{value:.8e}").parse().unwrap_or(value);
    match value.abs() {
        ..1e10 if value.fract() == 0.0 => value.to_string(),
        1e-5..1e10 => rounded.to_string(),
        _ => format!("{rounded:E}"),
    }
}
