//! The usual mistakes, tried in turn on a refused statement.

use super::{foreign, forms, operator_in, words};
use crate::basic::keywords::{self, *};
use crate::basic::program::string_length;
use crate::basic::reading::{Kind, Piece, Role};
use crate::basic::syntax::Cause;
use crate::basic::text::{Cell, show_text};
use crate::basic::tokeniser::Objection;

/// The index of a cell, and what to say of it.
type Hint = (usize, String);

pub struct Statement<'a> {
    cells: &'a [Cell],
    /// From the last THEN before the fault, up to the next THEN or colon.
    pieces: &'a [Piece],
    follows_then: bool,
    fault: usize,
    cause: Cause,
}

impl<'a> Statement<'a> {
    pub fn new(objection: &'a Objection, cells: &'a [Cell]) -> Self {
        let &Objection {
            cell: fault,
            cause,
            ref pieces,
        } = objection;
        let is_then = |piece: &Piece| piece.kind == Kind::Keyword(THEN);
        let then = pieces.iter().rposition(|it| {
            is_then(it) && it.cells.end <= fault && it.cells.start > pieces[0].cells.start
        });
        let pieces = &pieces[then.map_or(0, |it| it + 1)..];
        let ends = |it: &Piece| {
            is_then(it) || (it.kind == Kind::Symbol && cells[it.cells.start].code == b':')
        };
        let length = pieces
            .iter()
            .skip(1)
            .position(ends)
            .map_or(pieces.len(), |it| {
                it + 1 + usize::from(is_then(&pieces[it + 1]))
            });
        Self {
            cells,
            pieces: &pieces[..length],
            follows_then: then.is_some(),
            fault,
            cause,
        }
    }

    pub fn explain(&self) -> Hint {
        let hint = self
            .limit()
            .or_else(|| self.bad_start())
            .or_else(|| self.foreign_word());
        let hint = hint
            .or_else(|| self.open_string())
            .or_else(|| self.foreign_symbol());
        let hint = hint
            .or_else(|| self.long_name())
            .or_else(|| self.missing_word());
        let hint = hint
            .or_else(|| self.brackets())
            .or_else(|| self.wrong_type());
        hint.unwrap_or_else(|| self.unexpected())
    }

    fn text(&self, piece: &Piece) -> String {
        match piece.kind {
            Kind::Keyword(token) => keyword(token).unwrap_or_default().into(),
            _ => show_text(&Cell::codes(&self.cells[piece.cells.clone()]))
                .chars()
                .take(40)
                .collect(),
        }
    }

    fn symbol(&self, piece: &Piece) -> Option<u8> {
        (piece.kind == Kind::Symbol).then(|| self.cells[piece.cells.start].code)
    }

    fn has(&self, token: u8) -> bool {
        self.pieces
            .iter()
            .any(|piece| piece.kind == Kind::Keyword(token))
    }

    fn command(&self) -> Option<u8> {
        match self.pieces.first()?.kind {
            Kind::Keyword(token) if is_command(token) => Some(token),
            _ => None,
        }
    }

    fn limit(&self) -> Option<Hint> {
        let is_number = |it: &&Piece| it.kind == Kind::Number && it.cells.start <= self.fault;
        let number = self
            .pieces
            .iter()
            .rfind(is_number)
            .map_or(self.fault, |it| it.cells.start);
        let (cell, message) = match self.cause {
            Cause::NumberTooBig => (
                number,
                "number too big; the limit is about 1.7e38, and 16 digits after BIN",
            ),
            Cause::TooManyStatements => (self.fault, "a line can hold no more than 127 statements"),
            Cause::OutOfMemory => (self.fault, "this line is too big for the Spectrum's memory"),
            Cause::StrayHiddenNumber => (
                self.fault,
                "a hidden number must come straight after a number's digits",
            ),
            _ => return None,
        };
        Some((cell, message.into()))
    }

    /// The statement does not start with a command, or starts with a word that only begins like one.
    fn bad_start(&self) -> Option<Hint> {
        let first = self.pieces.first()?;
        let start = first.cells.start;
        let word = self.cells[start..]
            .iter()
            .take(40)
            .take_while(|cell| cell.is_alphanumeric());
        let word: String = word.map(|cell| char::from(cell.code)).collect();
        let next = Cell::next_code(&self.cells[start + word.len()..]);
        let has_equals = self
            .pieces
            .iter()
            .any(|piece| self.symbol(piece) == Some(b'='));
        let is_word = word.starts_with(char::is_alphabetic);
        let is_command = self.command().is_some();
        let assigns = match next {
            Some(b'=') => !matches!(self.command(), Some(LET | FOR | IF)),
            Some(b'$' | b'(') => has_equals && !is_command && word.len() == 1,
            _ => false,
        };
        let message = match foreign::explain(&word) {
            _ if is_word && assigns => "an assignment needs LET in front, as in LET a=1".into(),
            Some(explanation) => explanation,
            None if is_command => return None,
            None if first.kind == Kind::Number && self.follows_then => {
                format!("THEN needs a command, not a bare number; write THEN GO TO {word}")
            }
            None if first.kind == Kind::Number => "a statement cannot start with a number; is this a hard-wrapped line, or a second line number?".into(),
            None => match (self.symbol(first), nearest_command(&word)) {
                (Some(b'\'' | b'/' | b';' | b'#'), _) => "a comment in a line starts with REM".into(),
                (Some(b'?'), _) => "the Spectrum has no ? for PRINT; write PRINT".into(),
                (Some(b'.'), _) => "dot commands are the Spectrum Next's, not 48K BASIC".into(),
                (Some(b'%'), _) => return self.foreign_symbol(),
                (_, Some(command)) => format!("{word} is not a keyword; did you mean {command}?"),
                _ if has_equals && is_word => format!("{word} is not a command; an assignment needs LET in front"),
                _ => format!("a statement must start with a command such as PRINT or LET, not '{}'", self.text(first)),
            },
        };
        Some((start, message))
    }

    fn foreign_word(&self) -> Option<Hint> {
        let mut names = self
            .pieces
            .iter()
            .filter(|it| matches!(it.kind, Kind::Name(_)));
        names.find_map(|name| {
            operator_in(name, self.cells).or_else(|| {
                let (cell, word) = words(name, self.cells).into_iter().next()?;
                let is_call = word.ends_with('$')
                    || Cell::next_code(&self.cells[name.cells.end..]) == Some(b'(');
                let is_at_fault = name.cells.start == self.fault || is_call;
                Some((cell, foreign::explain(&word).filter(|_| is_at_fault)?))
            })
        })
    }

    fn open_string(&self) -> Option<Hint> {
        let last = self
            .pieces
            .last()
            .filter(|piece| piece.kind == Kind::String)?;
        let codes = self.cells[last.cells.clone()].iter().map(|cell| cell.code);
        let message = "this string has no closing quote; a quote inside a string is written \"\"";
        string_length(codes)
            .is_none()
            .then(|| (last.cells.start, message.into()))
    }

    fn foreign_symbol(&self) -> Option<Hint> {
        self.pieces.iter().find_map(|piece| {
            let start = piece.cells.start;
            let message = match (
                self.symbol(piece)?,
                self.cells.get(start + 1).map(|cell| cell.code),
            ) {
                (b'=', Some(b'=')) => "equality is a single =",
                (b'=', Some(b'<' | b'>')) => "write <= or >=, with the = second",
                (b'!', Some(b'=')) | (b'>', Some(b'<')) => "write <> for 'not equal'",
                (b'*', Some(b'*')) => "** is ZX81 BASIC; write ^ for a power",
                (b'%', _) => {
                    "% is for integers in Spectrum Next BASIC; 48K BASIC has no such thing"
                }
                (b'_', _) => "a name can hold only letters, digits and spaces",
                (b'&' | b'|', _) => {
                    "write AND or OR; the Spectrum has no & or |, and no hexadecimal"
                }
                (b'$', Some(next)) if next.is_ascii_hexdigit() => {
                    "the Spectrum has no hexadecimal; write the number in decimal"
                }
                (b'[', _) => "subscripts go in round brackets",
                (b'@', _) => {
                    "no line has this label; a label is defined by @name: at the start of a line"
                }
                (b'\'', _) if !matches!(self.command(), Some(PRINT | LPRINT | INPUT)) => {
                    "strings go in double quotes, and a comment starts with : REM"
                }
                _ => return None,
            };
            Some((start, message.into()))
        })
    }

    fn long_name(&self) -> Option<Hint> {
        self.pieces.iter().enumerate().find_map(|(index, piece)| {
            let Kind::Name(role) = piece.kind else {
                return None;
            };
            let name = self.text(piece);
            let is_call = Cell::next_code(&self.cells[piece.cells.end..]) == Some(b'(');
            let what = match self.pieces[index.checked_sub(1)?].kind {
                _ if name.trim_end_matches(['$', ' ']).len() == 1 => return None,
                _ if role == Role::Function => "a function's name is one letter",
                Kind::Keyword(FOR | NEXT) => "a FOR loop's variable is one letter",
                _ if name.ends_with('$') => "a string's name is one letter and $",
                _ if is_call => "it is not a keyword, and an array's name is one letter",
                _ if role == Role::Target && piece.command == Some(DEF_FN) => {
                    "a parameter's name is one letter"
                }
                _ => return None,
            };
            Some((
                piece.cells.start,
                format!("the name {name} is too long; {what}"),
            ))
        })
    }

    fn missing_word(&self) -> Option<Hint> {
        let command = self.command()?;
        let at_fault = self
            .pieces
            .iter()
            .skip(1)
            .find(|piece| piece.cells.start == self.fault);
        let message = match at_fault.map(|piece| piece.kind) {
            _ if command == IF && !self.has(THEN) => "IF needs THEN after its condition".into(),
            _ if command == FOR && !self.has(TO) => "FOR needs TO, as in FOR i=1 TO 10".into(),
            Some(Kind::Keyword(AT)) if command == RUN => {
                "RUN AT is Spectrum Next BASIC, not 48K BASIC".into()
            }
            Some(Kind::Keyword(token)) if is_command(token) && !(INK..=OVER).contains(&token) => {
                format!(
                    "{} starts a new statement, so it needs a colon before it",
                    keyword(token)?
                )
            }
            _ => return None,
        };
        Some((self.fault, message))
    }

    fn brackets(&self) -> Option<Hint> {
        let mut open = Vec::new();
        for piece in self.pieces {
            match self.symbol(piece) {
                Some(b'(') => open.push(piece.cells.start),
                Some(b')') if open.pop().is_none() => {
                    return Some((piece.cells.start, "this bracket closes nothing".into()));
                }
                _ => {}
            }
        }
        Some((open.pop()?, "this bracket is never closed".into()))
    }

    fn wrong_type(&self) -> Option<Hint> {
        let message = match self.cause {
            Cause::NumberWanted => {
                "a number is needed here, not a string; VAL turns a string into a number"
            }
            Cause::StringWanted => "a string is needed here, not a number; text goes in quotes",
            Cause::MixedTypes => {
                "wrong type: a string and a number are mixed; STR$ and VAL turn one into the other, and a string's name ends in $"
            }
            _ => return None,
        };
        // The ROM notices only after it has passed the value.
        let value = self
            .pieces
            .iter()
            .rfind(|piece| piece.cells.start < self.fault);
        Some((
            value.map_or(self.fault, |piece| piece.cells.start),
            message.into(),
        ))
    }

    fn unexpected(&self) -> Hint {
        let what = match self
            .pieces
            .iter()
            .find(|piece| piece.cells.end > self.fault)
        {
            Some(piece) => format!("'{}' is not expected here", self.text(piece)),
            None => "the statement ends too soon".into(),
        };
        match self.command().and_then(forms::example) {
            Some(example) => (self.fault, format!("{what}; the form is {example}")),
            None => (self.fault, what),
        }
    }
}

fn nearest_command(word: &str) -> Option<&'static str> {
    let word = word.to_ascii_uppercase();
    let commands = keywords::all().filter(|&(token, _)| is_command(token));
    let distance = |name: &str| strsim::damerau_levenshtein(&word, &name.replace(' ', ""));
    let (distance, name) = commands.map(|(_, name)| (distance(name), name)).min()?;
    (distance <= (word.len() / 3).clamp(1, 2) && word.len() > 1).then_some(name)
}
