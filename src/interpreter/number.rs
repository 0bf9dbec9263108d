//! The ROM's five-byte numbers.

/// The value of a number in either of the ROM's five-byte forms.
pub fn decode_number(bytes: &[u8]) -> f64 {
    let (exponent, negative) = (bytes[0], bytes[1] & 0x80 != 0);
    if exponent == 0 {
        return f64::from(u16::from_le_bytes([bytes[2], bytes[3]])) - f64::from(negative) * 65536.0;
    }
    let mantissa = u32::from_be_bytes([bytes[1] | 0x80, bytes[2], bytes[3], bytes[4]]);
    let magnitude = f64::from(mantissa) * 2f64.powi(i32::from(exponent) - 160);
    if negative { -magnitude } else { magnitude }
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
