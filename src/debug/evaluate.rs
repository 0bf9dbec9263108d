//! BASIC expressions and assignments, worked out by the ROM on a copy of the machine.

use super::position::Position;
use crate::basic::{self, ENTER};
use crate::interpreter::{self, Editor, Report};
use crate::machine::{Machine, Stop, Stops};
use crate::spectrum::keys::Keys;
use crate::spectrum::sysvars::{
    CH_ADD, DEFADD, E_LINE, ERR_NR, ERR_SP, FLAGS, FLAGX, NSPPC, STKBOT, STKEND, WORKSP,
};
use crate::spectrum::{rom, timing};
use crate::z80::Registers;
use anyhow::{Context, Result, bail, ensure};
use std::fmt;
use std::sync::LazyLock;

/// Checks or works out the expression at CH ADD.
const SCANNING: u16 = 0x24FB;
/// These check, and run, the line in the editor.
const LINE_SCAN: u16 = 0x1B17;
const LINE_RUN: u16 = 0x1B8A;
const NO_ERROR: u8 = 0xFF;
/// Bits of FLAGS.
const NUMERIC: u8 = 0x40;
const RUNNING: u8 = 0x80;

const LONGEST_TEXT: usize = 1000;
const LONGEST_SECONDS: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Number([u8; 5]),
    String(Vec<u8>),
}

impl Answer {
    pub fn number(&self) -> Result<f64> {
        match self {
            Self::Number(bytes) => Ok(interpreter::decode_number(bytes)),
            Self::String(_) => bail!("that is a string, and a number is wanted"),
        }
    }

    /// With no quotes.
    pub fn as_printed(&self) -> String {
        match self {
            Self::Number(bytes) => interpreter::show_number(interpreter::decode_number(bytes)),
            Self::String(codes) => basic::show_text(codes),
        }
    }
}

/// As it would be written in a listing.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(_) => f.write_str(&self.as_printed()),
            Self::String(_) => write!(f, "\"{}\"", self.as_printed().replace('"', "\"\"")),
        }
    }
}

/// One whose syntax the ROM has passed. `%hl` and the like stand for the registers.
pub struct Expression {
    text: String,
    tokens: Vec<u8>,
}

impl Expression {
    pub fn new(text: &str, machine: &Machine) -> Result<Self> {
        let tokens = basic::tokenise_expression(&encode(text, machine)?, machine.memory());
        Scratch::with_line(machine, &tokens)?.check_expression()?;
        Ok(Self {
            text: text.into(),
            tokens,
        })
    }

    pub fn evaluate(&self, machine: &Machine) -> Result<Answer> {
        let renewed = self
            .text
            .contains('%')
            .then(|| Self::new(&self.text, machine));
        let renewed = renewed.transpose()?;
        let mut scratch = Scratch::with_line(machine, &renewed.as_ref().unwrap_or(self).tokens)?;
        scratch.check_expression()?;
        scratch.scan(RUNNING)?;
        let machine = scratch.machine;
        let top = machine.peek_word(STKEND).wrapping_sub(5);
        let bytes = std::array::from_fn(|index| machine.peek(top.wrapping_add(index as u16)));
        if machine.peek(FLAGS) & NUMERIC != 0 {
            return Ok(Answer::Number(bytes));
        }
        let [start, length] = [1, 3].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let codes = (0..length).map(|index| machine.peek(start.wrapping_add(index)));
        Ok(Answer::String(codes.collect()))
    }
}

pub fn evaluate(text: &str, machine: &Machine) -> Result<Answer> {
    Expression::new(text, machine)?.evaluate(machine)
}

/// Does what LET would do with `assignment`, such as `g(2,3)=n+1`, to the variables alone and in no time.
pub fn assign(assignment: &str, machine: &mut Machine) -> Result<()> {
    let typed = encode(&format!("LET {assignment}"), machine)?;
    let tokens = basic::tokenise_edit_line(&typed, machine.memory());
    ensure!(
        basic::statements(&tokens).len() == 1,
        "only one LET can be done at a time"
    );
    let mut scratch = Scratch::with_line(machine, &tokens)?;
    scratch.call(LINE_SCAN)?;
    scratch
        .machine
        .poke(FLAGS, scratch.machine.peek(FLAGS) | RUNNING);
    scratch.machine.poke(NSPPC, 1);
    scratch.call(LINE_RUN)?;

    let layout = |machine: &Machine| -> Vec<_> {
        let variables = interpreter::variables(machine.memory());
        variables
            .map(|it| (it.name.to_string(), it.bytes.len()))
            .collect()
    };
    // In the middle of a statement, the ROM may be holding the address of a variable.
    let is_between_statements = Position::starting(machine).is_some()
        || machine.registers.pc == rom::MAIN_4
        || interpreter::editor(machine.memory()) == Some(Editor::Prompt)
            && machine.registers.pc == rom::KEY_INPUT;
    ensure!(
        is_between_statements || layout(machine) == layout(&scratch.machine),
        "that would move the variables under a statement that is half done; step to the next first"
    );
    let program = interpreter::program(machine.memory()).to_vec();
    interpreter::install(
        machine,
        &program,
        interpreter::variables_area(scratch.machine.memory()),
    )
}

fn encode(text: &str, machine: &Machine) -> Result<Vec<u8>> {
    ensure!(
        text.len() <= LONGEST_TEXT,
        "that is over the limit of {LONGEST_TEXT} characters"
    );
    let mut pieces: Vec<String> = text.trim().split('"').map(Into::into).collect();
    for unquoted in pieces.iter_mut().step_by(2) {
        *unquoted = with_register_values(unquoted, &machine.registers)?;
    }
    basic::encode_text(&pieces.join("\""))
}

fn with_register_values(text: &str, registers: &Registers) -> Result<String> {
    let mut pieces = text.split('%');
    let mut replaced = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '\'');
        let name = piece[..piece.len() - rest.len()].to_lowercase();
        let value = registers
            .named(&name)
            .with_context(|| format!("there is no register %{name}"))?;
        replaced += &format!("({value}){rest}");
    }
    Ok(replaced)
}

/// A copy of a machine, with a line of ours in its editor and nothing else under way.
struct Scratch {
    machine: Machine,
    stack: u16,
}

impl Scratch {
    fn with_line(machine: &Machine, tokens: &[u8]) -> Result<Self> {
        const END_MARKER: u8 = 0x80;
        const STACK_ROOM: usize = 40;
        let (line, stack) = (machine.peek_word(E_LINE), machine.peek_word(ERR_SP));
        ensure!(
            machine.peek(line.wrapping_sub(1)) == END_MARKER,
            "BASIC's memory is not in order"
        );
        let end = usize::from(line) + tokens.len() + 2;
        ensure!(end + STACK_ROOM < stack.into(), "Out of memory");
        let mut machine = machine.clone();
        machine.write_bytes(line, &[tokens, &[ENTER, END_MARKER]].concat());
        for pointer in [WORKSP, STKBOT, STKEND] {
            machine.poke_word(pointer, end as u16);
        }
        // MEM, which follows STKEND and BREG, goes back to MEMBOT.
        machine.poke_word(STKEND + 3, 0x5C92);
        machine.poke_word(DEFADD, 0);
        machine.poke(FLAGX, 0);
        if machine.keys().contains(Keys::BREAK) {
            machine.set_keys(Keys::NONE);
        }
        Ok(Self { machine, stack })
    }

    /// This is also what gives each number its hidden value.
    fn check_expression(&mut self) -> Result<()> {
        self.scan(0)?;
        let is_all_read = self.machine.peek(self.machine.peek_word(CH_ADD)) == ENTER;
        ensure!(is_all_read, "Nonsense in BASIC");
        Ok(())
    }

    fn scan(&mut self, mode: u8) -> Result<()> {
        self.machine
            .poke_word(CH_ADD, self.machine.peek_word(E_LINE));
        self.machine
            .poke(FLAGS, self.machine.peek(FLAGS) & !RUNNING | mode);
        self.call(SCANNING)
    }

    /// A return and an error both end at the address that ERR SP points to.
    fn call(&mut self, routine: u16) -> Result<()> {
        static RETURNED: LazyLock<Stops> = LazyLock::new(|| Stops::at([rom::MAIN_4]));
        let machine = &mut self.machine;
        machine.poke_word(self.stack, rom::MAIN_4);
        machine.poke(ERR_NR, NO_ERROR);
        machine.registers = Registers {
            pc: routine,
            sp: self.stack,
            iy: ERR_NR,
            ..Registers::default()
        };
        let stop = machine.run(machine.now() + timing::seconds(LONGEST_SECONDS), &RETURNED);
        ensure!(
            stop == Stop::Address,
            "it had not finished after {LONGEST_SECONDS} emulated seconds"
        );
        let report = Report::about_to_be_printed(machine.memory());
        ensure!(report.code == 0, "{}", report.message());
        Ok(())
    }
}
