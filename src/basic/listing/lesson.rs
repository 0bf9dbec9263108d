//! Picking the lines of BASIC out of a tutorial page.

use super::rows::{self, Code, Row};
use crate::basic::diagnostics::Problem;
use crate::basic::keywords::LET;
use crate::basic::reading::{Kind, Names, Reader, Role};
use crate::basic::source::Indexed;
use crate::basic::text::{Cell, Dialect, is_space};
use std::collections::HashMap;

/// The rows that are meant as BASIC, though the ROM may yet refuse them, and the unnumbered ones
/// that may belong to them.
pub fn rows<'a>(source: &Indexed<'a>, warnings: &mut Vec<Problem>) -> Vec<Row<'a>> {
    let mut taken = Vec::new();
    let mut line_after_basic = 0;
    let rows = rows::rows(source);
    let phrases = Phrases::on_page(&rows);
    for row in rows {
        let Row::Code(code) = row else {
            taken.extend(matches!(row, Row::Directive(_)).then_some(row));
            continue;
        };
        let mut leave = |why| warnings.push(Problem::new(code.at, format!("not taken: {why}")));
        let is_too_high = code
            .digits
            .is_some_and(|it| it.trim_start_matches('0').len() > 4);
        let is_basic = code.digits.is_some() && is_meant_as_basic(&code, &phrases);
        match code.digits {
            Some(_) if is_basic && is_too_high => leave("line numbers go up to 9999"),
            Some(_) if is_basic || (code.is_empty() && !is_too_high) => {
                line_after_basic = source.line_number(code.end()) + 1;
                taken.push(Row::Code(code));
            }
            Some(_) if command_word(&code).is_some() => {
                leave("this starts like BASIC but reads like prose")
            }
            None if is_marked_up_basic(&code, &phrases) => {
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

/// "20 PRINT shows the score" and "2 runs later" are valid BASIC, so validity cannot decide this.
fn is_meant_as_basic(code: &Code, phrases: &Phrases) -> bool {
    let text = code.text();
    let is_in_capitals = |word: &str| !word.contains(char::is_lowercase);
    let has_symbols = text.contains(['"', '“', '=', ';', '$']);
    match (code.command(), command_word(code)) {
        (Some(command), _) if is_in_capitals(command) => !phrases.has_lone(code, 3),
        (_, Some(command)) => {
            (has_symbols || !command.starts_with(char::is_uppercase)) && !phrases.has_lone(code, 2)
        }
        (Some(_), None) => has_symbols && !phrases.has_lone(code, 2),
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

/// How often a page's numbered lines use each name of several words. Prose uses its own just once.
struct Phrases(HashMap<Vec<u8>, usize>);

impl Phrases {
    fn on_page(rows: &[Row]) -> Self {
        let mut counts = HashMap::new();
        for row in rows {
            if let Row::Code(
                code @ Code {
                    digits: Some(_), ..
                },
            ) = row
                && code.command().is_some()
            {
                for (name, _) in long_names(code) {
                    *counts.entry(Names::fold(&name)).or_default() += 1;
                }
            }
        }
        Self(counts)
    }

    /// Whether a line has a name of at least so many words that no LET and no other line bears out.
    fn has_lone(&self, code: &Code, words: usize) -> bool {
        long_names(code).iter().any(|(name, is_set_by_let)| {
            let is_lone = self
                .0
                .get(&Names::fold(name))
                .is_none_or(|&count| count == 1);
            !is_set_by_let && is_lone && name.split(|&code| code == b' ').count() >= words
        })
    }
}

fn long_names(code: &Code) -> Vec<(Vec<u8>, bool)> {
    let (cells, names) = (code.cells(Dialect::Plain), Names::default());
    let pieces = Reader::new(&cells, &names).line().into_iter();
    let names = pieces
        .filter(|piece| matches!(piece.kind, Kind::Name(_)))
        .map(|piece| {
            let is_set_by_let =
                (piece.kind, piece.command) == (Kind::Name(Role::Target), Some(LET));
            (Cell::codes(&cells[piece.cells]), is_set_by_let)
        });
    names.filter(|(name, _)| name.contains(&b' ')).collect()
}

/// `> 10 PRINT`, `+10 PRINT` or `` `10 PRINT` ``.
fn is_marked_up_basic(code: &Code, phrases: &Phrases) -> bool {
    let bare = code
        .text()
        .trim_start_matches(|it| is_space(it) || ">+-*•`|".contains(it));
    let inner = Code::new((0, bare));
    inner.digits.is_some() && inner.command().is_some() && is_meant_as_basic(&inner, phrases)
}
