//! The five-byte form of a number.
//!
//! Numbers in a program's text are encoded by the ROM, with its rounding. The conversions here are
//! for values that were saved: variables, and hidden numbers that differ from their digits.

pub type Number = [u8; 5];

pub fn value(number: Number) -> f64 {
    match number {
        [0, sign, low, high, _] => {
            f64::from(u16::from_le_bytes([low, high])) - if sign == 0 { 0.0 } else { 65536.0 }
        }
        [exponent, mantissa @ ..] => {
            let bits = u32::from_be_bytes(mantissa);
            let size = f64::from(bits | 1 << 31) * 2f64.powi(i32::from(exponent) - 160);
            if bits >> 31 == 0 { size } else { -size }
        }
    }
}

/// The nearest number, unless the value is too big.
pub fn nearest(value: f64) -> Option<Number> {
    if value.fract() == 0.0 && value.abs() <= 65535.0 {
        let [low, high, sign, _] = (value as i32).to_le_bytes();
        return Some([0, sign, low, high, 0]);
    }
    // Rounds the double's 53 bits of mantissa to 32; a carry runs on into the exponent.
    let bits = (value.abs().to_bits() + (1 << 20)) >> 21;
    let exponent = (bits >> 31) as i32 - 1022 + 128;
    if exponent <= 0 {
        return Some([0; 5]);
    }
    let mantissa = bits as u32 & !(1 << 31) | u32::from(value < 0.0) << 31;
    let [a, b, c, d] = mantissa.to_be_bytes();
    Some([u8::try_from(exponent).ok()?, a, b, c, d])
}

/// A decimal, or the five bytes as `0x` and ten hexadecimal digits.
pub(super) fn parse(text: &str) -> Option<Number> {
    match text.trim().strip_prefix("0x") {
        Some(hex) if hex.len() == 10 => {
            let [_, _, _, number @ ..] = u64::from_str_radix(hex, 16).ok()?.to_be_bytes();
            Some(number)
        }
        _ => nearest(text.trim().parse().ok()?),
    }
}

/// The shortest text that [`parse`] turns into the same bytes.
pub(super) fn show(number: Number) -> String {
    let rounded = |digits| format!("{:.digits$e}", value(number)).parse::<f64>().ok();
    let mut candidates = (0..11).filter_map(rounded);
    match candidates.find(|&value| nearest(value) == Some(number)) {
        Some(value) if value == 0.0 || (1e-5..1e13).contains(&value.abs()) => format!("{value}"),
        Some(value) => format!("{value:e}"),
        None => format!("0x{}", number.map(|byte| format!("{byte:02x}")).concat()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roms_own_constants() {
        assert_eq!(parse("0.5"), Some([0x80, 0, 0, 0, 0]));
        assert_eq!(parse("1.5707963268"), Some([0x81, 0x49, 0x0F, 0xDA, 0xA2]));
        assert_eq!(parse("-1"), Some([0, 0xFF, 0xFF, 0xFF, 0]));
        assert_eq!(parse("1e39"), None);
    }

    #[test]
    fn any_five_bytes_survive_being_shown() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let number = [(); 5].map(|()| random.u8(..) * u8::from(random.u8(..4) != 0));
            assert_eq!(parse(&show(number)), Some(number));
        }
    }
}
