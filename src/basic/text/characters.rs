//! The Spectrum's character set in Unicode.

use crate::basic::diagnostics::printable;

pub const POUND: u8 = 0x60;
pub const COPYRIGHT: u8 = 0x7F;
/// The first block graphic. Bits 0 to 3 ink its top right, top left, bottom right and bottom left.
pub const EMPTY_BLOCK: u8 = 0x80;

/// Codes 0x81 to 0x8F.
const BLOCKS: [char; 15] = [
    '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', '█',
];

static EVERY_CODE: [u8; 256] = {
    let mut codes = [0; 256];
    let mut code = 0;
    while code < codes.len() {
        codes[code] = code as u8;
        code += 1;
    }
    codes
};

/// What a character stands for, allowing for what word processors and web pages do to text.
pub fn codes(character: char) -> Option<&'static [u8]> {
    let one = |code: usize| &EVERY_CODE[code..=code];
    Some(match character {
        ' '..='~' => one(character as usize),
        '£' => &[POUND],
        '©' => &[COPYRIGHT],
        '↑' => b"^",
        '“' | '”' | '„' | '″' => b"\"",
        '‘' | '’' | '′' => b"'",
        '−' | '‐' | '‑' | '–' | '—' => b"-",
        '…' => b"...",
        '≤' => b"<=",
        '≥' => b">=",
        '≠' => b"<>",
        _ if is_invisible(character) => b"",
        '\t' => return None,
        _ if character.is_whitespace() => b" ",
        _ => one(0x81 + BLOCKS.iter().position(|&block| block == character)?),
    })
}

fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'
    )
}

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// The character for a code that needs no escape.
pub fn character(code: u8) -> Option<char> {
    match code {
        b'\\' => None,
        POUND => Some('£'),
        COPYRIGHT => Some('©'),
        b' '..=b'~' => Some(char::from(code)),
        _ => BLOCKS.get(usize::from(code.checked_sub(0x81)?)).copied(),
    }
}

/// Why the start of some text has no Spectrum code.
pub fn why_alien(text: &str) -> String {
    match text.chars().next().unwrap_or_default() {
        '\\' => {
            "this escape is not known; a code is \\{0} to \\{255}, and a backslash is \\\\".into()
        }
        '\t' => "the Spectrum has no tab character; use spaces, or \\{6} for PRINT's comma".into(),
        char::REPLACEMENT_CHARACTER => "this character is not UTF-8; save the file as UTF-8".into(),
        other => {
            let shown = printable(&other.to_string());
            format!(
                "the Spectrum has no character '{shown}' (U+{:04X})",
                u32::from(other)
            )
        }
    }
}
