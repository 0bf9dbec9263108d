//! Where in a line's text each of its statements starts.

/// A line and a column, in UTF-16 units.
pub type Spot = (usize, usize);

/// Counted from 0. The text may be continued over several lines. This only skims it, so check that
/// it has found as many statements as the ROM would.
pub fn statement_spots(text: &str) -> Vec<Spot> {
    let upper = text.to_ascii_uppercase();
    let skip = |at: usize, is_skipped: fn(char) -> bool| {
        text.len() - text[at..].trim_start_matches(is_skipped).len()
    };
    let skip_blanks = |at| skip(at, |it| it.is_whitespace() || it == '\\');
    let mut first = skip_blanks(skip(skip_blanks(0), |it| it.is_ascii_digit()));
    if text[first..].starts_with('@') {
        first = skip_blanks(skip(skip(first, |it| it != ':'), |it| it == ':'));
    }
    let (mut starts, mut is_quoted) = (vec![first], false);
    for (at, character) in upper.char_indices().skip_while(|&(at, _)| at < first) {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            'R' if starts.last() == Some(&at) && upper[at..].starts_with("REM") => break,
            'T' if upper[at..].starts_with("THEN") => starts.push(skip_blanks(at + 4)),
            ':' => starts.push(skip_blanks(at + 1)),
            _ => {}
        }
    }
    let spot = |at: usize| {
        let in_line = text[..at].rsplit('\n').next().unwrap_or_default();
        (
            text[..at].matches('\n').count(),
            in_line.encode_utf16().count(),
        )
    };
    starts.into_iter().map(spot).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_remarks_and_labels_start_no_statement() {
        assert_eq!(
            statement_spots("10 print \"£:then\": rem a:b"),
            [(0, 3), (0, 19)]
        );
        assert_eq!(
            statement_spots("@top: IF a THEN \\\n  CLS"),
            [(0, 6), (1, 2)]
        );
    }
}
