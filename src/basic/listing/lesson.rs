//! Picking the lines of BASIC out of a tutorial page.

use super::rows::{self, Code, Row};
use crate::basic::diagnostics::Problem;
use crate::basic::reading::{Kind, Names, Reader, Role};
use crate::basic::source::Indexed;
use crate::basic::text::{Cell, Dialect, is_space};

/// The rows that are meant as BASIC, though the ROM may yet refuse them, and the unnumbered ones
/// that may belong to them.
pub fn rows<'a>(source: &Indexed<'a>, warnings: &mut Vec<Problem>) -> Vec<Row<'a>> {
    let mut taken = Vec::new();
    let mut line_after_basic = 0;
    for row in rows::rows(source) {
        let Row::Code(code) = row else {
            taken.extend(matches!(row, Row::Directive(_)).then_some(row));
            continue;
        };
        let mut leave = |why| warnings.push(Problem::new(code.at, format!("not taken: {why}")));
        match code.digits {
            Some(digits) if (code.is_empty() && digits.len() < 5) || is_meant_as_basic(&code) => {
                line_after_basic = source.line_number(code.end()) + 1;
                taken.push(Row::Code(code));
            }
            Some(_) if command_word(&code).is_some() => {
                leave("this starts like BASIC but reads like prose")
            }
            None if is_marked_up_basic(&code) => {
                leave("this line's number is not the first thing on it")
            }
            None if source.line_number(code.at) == line_after_basic && code.label.is_none() => {
                taken.push(Row::Code(code));
            }
            _ => {}
        }
    }
    taken
}

/// The command that a line starts with, if no letter follows it.
fn command_word<'a>(code: &Code<'a>) -> Option<&'a str> {
    let is_whole = |command: &&str| !code.text()[command.len()..].starts_with(char::is_alphabetic);
    code.command().filter(is_whole)
}

/// "3 Print the result" and "2 runs later" are valid BASIC, so validity cannot decide this.
fn is_meant_as_basic(code: &Code) -> bool {
    let text = code.text();
    let is_in_capitals = |word: &str| !word.contains(char::is_lowercase);
    let has_symbols = text.contains(['"', '“', '=', ';', '$']);
    match (code.command(), command_word(code)) {
        (Some(command), _) if is_in_capitals(command) => true,
        (_, Some(command)) => {
            (has_symbols || !command.starts_with(char::is_uppercase)) && !has_phrase(code)
        }
        (Some(_), None) => has_symbols && !has_phrase(code),
        (None, _) => {
            let rest = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric());
            let (word, rest) = (&text[..text.len() - rest.len()], rest.trim_start());
            let lacks_let = rest.starts_with(['=', '$']) || (word.len() == 1 && has_symbols);
            let has_operands = has_symbols || rest.is_empty() || rest.starts_with(char::is_numeric);
            let is_misspelt = (is_in_capitals(word) && has_operands) || rest.starts_with('"');
            word.starts_with(char::is_alphabetic) && (lacks_let || is_misspelt)
        }
    }
}

/// Whether its first statement reads a name of several words.
fn has_phrase(code: &Code) -> bool {
    let (cells, names) = (code.cells(Dialect::Plain), Names::default());
    let reading = Reader::new(&cells, &names).statement(0, &[]);
    let pieces = reading.into_iter().flat_map(|reading| reading.pieces);
    let mut names = pieces.filter(|piece| piece.kind == Kind::Name(Role::Read));
    names.any(|name| cells[name.cells].iter().any(Cell::is_blank))
}

/// `> 10 PRINT`, `+10 PRINT` or `` `10 PRINT` ``.
fn is_marked_up_basic(code: &Code) -> bool {
    let bare = code
        .text()
        .trim_start_matches(|it| is_space(it) || ">+-*•`|".contains(it));
    let inner = Code::new((0, bare));
    inner.digits.is_some() && inner.command().is_some() && is_meant_as_basic(&inner)
}
