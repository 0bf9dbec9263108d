//! The report with which a program or a command stops.

use super::{Editor, editor};
use crate::spectrum::sysvars::{ERR_NR, PPC, SUBPPC, TV_FLAG};
use crate::spectrum::{Memory, rom, word};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// 0 to 9, then 10 for A up to 27 for R.
    pub code: u8,
    /// 0 for a command.
    pub line: u16,
    pub statement: u8,
}

const STOP: u8 = 9;
const BREAK_INTO_PROGRAM: u8 = 21;

/// The report that is showing, if one is.
pub fn report(memory: &Memory) -> Option<Report> {
    const CLEAR_AT_NEXT_KEY: u8 = 0x20;
    if memory[usize::from(TV_FLAG)] & CLEAR_AT_NEXT_KEY == 0 || editor(memory)? != Editor::Prompt {
        return None;
    }
    let mut report = Report::about_to_be_printed(memory);
    // Once these two are printed, the ROM moves on a statement for the sake of CONTINUE.
    if matches!(report.code, STOP | BREAK_INTO_PROGRAM) {
        report.statement = report.statement.wrapping_sub(1);
    }
    // The copyright message is cleared in the same way, but follows no statement.
    let is_copyright = report.line == 0 && report.statement == 0;
    (!is_copyright).then_some(report)
}

impl Report {
    /// The report of a machine that has reached [`rom::MAIN_4`].
    pub fn about_to_be_printed(memory: &Memory) -> Self {
        let line = word(memory, PPC);
        Self {
            code: memory[usize::from(ERR_NR)].wrapping_add(1),
            line: if line < 0x8000 { line } else { 0 },
            statement: memory[usize::from(SUBPPC)],
        }
    }

    /// Anything but the end of the program, STOP or BREAK.
    pub fn is_error(self) -> bool {
        const BREAK_CONT_REPEATS: u8 = 13;
        const STOP_IN_INPUT: u8 = 17;
        !matches!(
            self.code,
            0 | STOP | BREAK_CONT_REPEATS | STOP_IN_INPUT | BREAK_INTO_PROGRAM
        )
    }

    pub fn message(self) -> String {
        let table = &rom::GENUINE[usize::from(rom::REPORTS) + 1..];
        let mut texts = table.split_inclusive(|byte| byte & 0x80 != 0).take(28);
        let text = texts.nth(self.code.into()).unwrap_or(b"?");
        text.iter().map(|byte| char::from(byte & 0x7F)).collect()
    }
}

/// As the Spectrum prints it: `9 STOP statement, 9020:1`.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = char::from_digit(self.code.into(), 36)
            .unwrap_or('?')
            .to_ascii_uppercase();
        write!(
            f,
            "{code} {}, {}:{}",
            self.message(),
            self.line,
            self.statement
        )
    }
}
