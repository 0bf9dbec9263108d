//! Messages about a place in a text file.

use super::source::Indexed;
use std::fmt;

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 72;

/// What is wrong at a byte offset of some text.
#[derive(Clone, Debug)]
pub struct Problem {
    pub at: usize,
    pub message: String,
}

impl Problem {
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self {
            at,
            message: message.into(),
        }
    }
}

/// A fault or a warning. It displays as `file:line:column: message`, the line and a caret.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub file: String,
    /// Counted from 1, as is the column, which counts characters.
    pub line: usize,
    pub column: usize,
    pub message: String,
    pub is_warning: bool,
    before: String,
    after: String,
}

impl Diagnostic {
    pub(super) fn fault(source: &Indexed, problem: Problem) -> Self {
        let (before, after) = source.around(problem.at);
        let column = before.chars().count() + 1;
        let before = match before.char_indices().rev().nth(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.into(),
        };
        let after = match after.char_indices().nth(CONTEXT) {
            Some((cut, _)) => format!("{}...", &after[..cut]),
            None => after.into(),
        };
        Self {
            file: printable(source.name),
            line: source.line_number(problem.at),
            column,
            message: printable(&problem.message),
            is_warning: false,
            before: printable(&before),
            after: printable(&after),
        }
    }

    pub(super) fn warning(source: &Indexed, problem: Problem) -> Self {
        Self {
            is_warning: true,
            ..Self::fault(source, problem)
        }
    }

    /// The first line alone.
    pub fn headline(&self) -> String {
        let Self {
            file,
            line,
            column,
            message,
            ..
        } = self;
        let label = if self.is_warning { "warning: " } else { "" };
        format!("{file}:{line}:{column}: {label}{message}")
    }
}

/// Text that cannot steer a terminal, with as many characters as before.
pub fn printable(text: &str) -> String {
    crate::printable(&text.replace(['\t', '\n'], " "))
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = format!("    {}{}", self.before, self.after);
        let indent = " ".repeat(self.before.chars().count());
        write!(f, "{}\n{}\n    {indent}^", self.headline(), line.trim_end())
    }
}

/// Why some text cannot be used: at least one fault, in the order of the text.
#[derive(Clone, Debug)]
pub struct Faults {
    faults: Vec<Diagnostic>,
    is_cut_short: bool,
}

impl Faults {
    /// Past this many, a file is not what it was taken for, and checking stops.
    pub(super) const LIMIT: usize = 1000;

    pub(super) fn unless_empty(mut faults: Vec<Diagnostic>) -> Result<(), Self> {
        let is_cut_short = faults.len() > Self::LIMIT;
        faults.truncate(Self::LIMIT);
        if faults.is_empty() {
            Ok(())
        } else {
            Err(Self {
                faults,
                is_cut_short,
            })
        }
    }

    pub fn all(&self) -> &[Diagnostic] {
        &self.faults
    }

    /// The first fault on one line, without its file's folder.
    pub fn summary(&self) -> String {
        let Diagnostic {
            file,
            line,
            message,
            ..
        } = &self.faults[0];
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let cause = message.split("; ").next().unwrap_or(message);
        match self.faults.len() - 1 {
            0 => format!("{name}:{line}: {cause}"),
            others => format!("{name}:{line}: {cause} (and {others} more)"),
        }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reports: Vec<String> = self.faults.iter().map(ToString::to_string).collect();
        f.write_str(&reports.join("\n"))?;
        if self.is_cut_short {
            write!(f, "\nchecking stopped after {} faults", Self::LIMIT)?;
        }
        Ok(())
    }
}

impl std::error::Error for Faults {}
