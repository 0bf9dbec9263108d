//! Showing text that users wrote.

use std::fmt::Display;
use std::io::Write;

/// Users' text, with a stand-in for each character that would steer a terminal or spoil XML.
pub fn printable(text: &str) -> String {
    let is_unsafe = |character: char| {
        let reorders = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        let is_not_xml = matches!(character, '\u{FFFE}' | '\u{FFFF}');
        reorders || is_not_xml || character.is_control() && !matches!(character, '\n' | '\t')
    };
    text.replace(is_unsafe, "\u{FFFD}")
}

/// A line for standard error. Unlike `eprintln!`, it carries on if nobody is reading.
pub fn warn(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{}", printable(&message.to_string()));
}
