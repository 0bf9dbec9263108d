/// Users' text, with anything that would steer a terminal or spoil XML written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => shown.push(character),
            '\0'..' ' | '\x7F'..='\u{9F}' | '\u{FFFE}' | '\u{FFFF}' => {
                shown.extend(character.escape_unicode())
            }
            _ => shown.push(character),
        }
    }
    shown
}
