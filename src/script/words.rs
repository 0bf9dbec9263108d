//! Reading one line of a script, word by word.

use crate::basic;
use crate::files;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// What is wrong, and at which byte of the line.
pub(super) struct Mistake {
    pub offset: usize,
    pub message: String,
}

pub(super) type Parsed<T> = Result<T, Mistake>;

/// Word processors and web pages curl their quotes.
const CURLY_QUOTES: [char; 2] = ['“', '”'];

pub(super) struct Words<'s> {
    line: &'s str,
    rest: &'s str,
    /// Where the last thing looked at begins.
    start: usize,
    /// File names are relative to this.
    folder: &'s Path,
}

impl<'s> Words<'s> {
    pub fn new(line: &'s str, folder: &'s Path) -> Self {
        Self {
            line,
            rest: line,
            start: 0,
            folder,
        }
    }

    pub fn fail<T>(&self, message: impl Into<String>) -> Parsed<T> {
        Err(Mistake {
            offset: self.start,
            message: message.into(),
        })
    }

    /// The next word or sign. It is empty at the end of the line and at a comment.
    pub fn peek(&mut self) -> &'s str {
        self.rest = self.rest.trim_start();
        self.start = self.line.len() - self.rest.len();
        let in_word = |c: char| c.is_alphanumeric() || "$+-.'_".contains(c);
        let length = match self.rest.chars().next() {
            None | Some('#') => 0,
            Some(first) if in_word(first) => {
                self.rest.find(|c| !in_word(c)).unwrap_or(self.rest.len())
            }
            Some(_)
                if ["<>", "<=", ">="]
                    .iter()
                    .any(|sign| self.rest.starts_with(sign)) =>
            {
                2
            }
            Some(first) => first.len_utf8(),
        };
        &self.rest[..length]
    }

    pub fn take(&mut self) -> &'s str {
        let word = self.peek();
        self.rest = &self.rest[word.len()..];
        word
    }

    pub fn is_at_end(&mut self) -> bool {
        self.peek().is_empty()
    }

    pub fn is_at_number(&mut self) -> bool {
        self.peek()
            .starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c))
    }

    pub fn is_at_string(&mut self) -> bool {
        let next = self.peek();
        next == "\"" || next.starts_with(CURLY_QUOTES)
    }

    /// The line so far, without its comment.
    pub fn taken(&self) -> &'s str {
        self.line[..self.line.len() - self.rest.len()].trim()
    }

    pub fn accept(&mut self, word: &str) -> bool {
        self.peek().eq_ignore_ascii_case(word) && !self.take().is_empty()
    }

    pub fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        match self.peek() {
            "" => self.fail(format!("expected {what}, but the line ends")),
            found => self.fail(format!("expected {what}, not `{found}`")),
        }
    }

    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.accept(word) {
            Ok(())
        } else {
            self.expected(&format!("`{word}`"))
        }
    }

    /// One of some keywords, in any case.
    pub fn keyword(&mut self, what: &str, choices: &[&'static str]) -> Parsed<&'static str> {
        if let Some(choice) = choices.iter().find(|choice| self.accept(choice)) {
            return Ok(choice);
        }
        let found = self.peek().to_lowercase();
        match choices
            .iter()
            .find(|choice| found.len() > 2 && strsim::osa_distance(choice, &found) == 1)
        {
            Some(choice) => self.fail(format!("`{found}` is not {what}; did you mean `{choice}`?")),
            None => self.expected(&format!("{what} ({})", choices.join(", "))),
        }
    }

    pub fn number(&mut self, what: &str) -> Parsed<f64> {
        let word = self.peek().to_lowercase();
        let value = match word.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => word.parse().ok().filter(|value: &f64| value.is_finite()),
        };
        value
            .inspect(|_| _ = self.take())
            .map_or_else(|| self.expected(what), Ok)
    }

    pub fn integer<T: TryFrom<u16>>(
        &mut self,
        what: &str,
        range: RangeInclusive<u16>,
    ) -> Parsed<T> {
        let value = self.number(what)?;
        let whole =
            Some(value as u16).filter(|&whole| f64::from(whole) == value && range.contains(&whole));
        let out_of_range = || {
            self.fail(format!(
                "{what} is a whole number from {} to {}",
                range.start(),
                range.end()
            ))
        };
        whole
            .and_then(|whole| whole.try_into().ok())
            .map_or_else(out_of_range, Ok)
    }

    pub fn address(&mut self) -> Parsed<u16> {
        self.integer("an address", 0..=0xFFFF)
    }

    /// One byte or more, to go at `address`. Commas between them are allowed.
    pub fn bytes(&mut self, address: u16) -> Parsed<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.is_empty() || self.accept(",") || self.is_at_number() {
            bytes.push(self.integer("a byte", 0..=255)?);
            if usize::from(address) + bytes.len() > 0x10000 {
                return self.fail("this byte is past the end of memory");
            }
        }
        Ok(bytes)
    }

    /// The text between quotes, in which a doubled quote stands for one.
    pub fn quoted(&mut self, what: &str) -> Parsed<String> {
        if !self.is_at_string() {
            return self.expected(&format!("{what} in quotes"));
        }
        let curly = self.take() != "\"";
        let is_quote = |c: char| c == '"' || curly && CURLY_QUOTES.contains(&c);
        let mut text = String::new();
        loop {
            let Some((part, rest)) = self.rest.split_once(is_quote) else {
                return self.fail("this quote is never closed");
            };
            text.push_str(part);
            self.rest = rest.strip_prefix(is_quote).unwrap_or(rest);
            if self.rest.len() == rest.len() {
                return Ok(text);
            }
            text.push('"');
        }
    }

    /// A string as a listing would have it, in the Spectrum's character codes.
    pub fn string(&mut self) -> Parsed<Vec<u8>> {
        let text = self.quoted("a string")?;
        basic::encode_text(&text).or_else(|error| self.fail(format!("{error:#}")))
    }

    pub fn file(&mut self) -> Parsed<PathBuf> {
        Ok(self.folder.join(self.quoted("a file name")?))
    }

    pub fn file_of_kind(&mut self, extensions: &[&str]) -> Parsed<PathBuf> {
        let file = self.file()?;
        if !extensions.contains(&files::extension(&file).as_str()) {
            return self.fail(format!(
                "this name must end in one of .{}",
                extensions.join(" .")
            ));
        }
        Ok(file)
    }
}
