//! Enough of the grammar to tell what may come next.

use super::Role;
use crate::basic::keywords::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expects {
    Command,
    /// The start of an item of PRINT or its like, or nothing.
    Item,
    /// A variable to assign.
    Target,
    FunctionName,
    Operand,
    OperandOrNothing,
    StringOperand,
    Bracket,
    BinaryDigits,
    Operator,
    /// A name has ended short of the letters that follow it, so they must be a keyword.
    KeywordOperator,
    Remark,
}

/// What a statement has yet to supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Awaits {
    Nothing,
    Then,
    To,
    StepOrNothing,
    /// AT's second number.
    Comma,
    /// The end of DEF FN's parameters.
    Equals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Context {
    pub expects: Expects,
    pub command: Option<u8>,
    pub style: Style,
    awaits: Awaits,
    depth: u32,
}

/// How the statement's command was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub capitals: bool,
    pub spaced: bool,
}

/// The context after a step, and whether the step fits the grammar.
pub type Step = (Context, bool);

impl Context {
    pub fn expecting(expects: Expects) -> Self {
        Self {
            expects,
            command: None,
            style: Style::default(),
            awaits: Awaits::Nothing,
            depth: 0,
        }
    }

    pub fn then(self, expects: Expects) -> Self {
        Self { expects, ..self }
    }

    fn awaiting(self, awaits: Awaits) -> Self {
        Self { awaits, ..self }
    }

    fn wants_operand(self) -> bool {
        use Expects::*;
        matches!(
            self.expects,
            Item | Operand | OperandOrNothing | StringOperand
        )
    }

    fn has_operand(self) -> bool {
        use Expects::*;
        matches!(self.expects, Operator | KeywordOperator | BinaryDigits)
    }

    fn is_complete(self) -> bool {
        self.has_operand() || matches!(self.expects, Expects::Item | Expects::OperandOrNothing)
    }

    pub fn may_end(self) -> bool {
        let is_whole =
            self.is_complete() && matches!(self.awaits, Awaits::Nothing | Awaits::StepOrNothing);
        is_whole || matches!(self.expects, Expects::Command | Expects::Remark)
    }

    /// Where INPUT takes a name for a variable to read in.
    pub fn starts_input_item(self) -> bool {
        (self.command, self.expects, self.depth) == (Some(INPUT), Expects::Item, 0)
    }

    pub fn is_tape_command(self) -> bool {
        matches!(self.command, Some(LOAD | SAVE | VERIFY | MERGE))
    }

    pub fn role_of_name(self) -> Role {
        match self.expects {
            Expects::FunctionName => Role::Function,
            _ if self.expects == Expects::Target || self.starts_input_item() => Role::Target,
            _ => Role::Read,
        }
    }

    pub fn after_name(self, is_string: bool) -> Step {
        let (next, fits) = self.after_value(is_string);
        (next, fits || self.role_of_name() != Role::Read)
    }

    pub fn after_value(self, is_string: bool) -> Step {
        let fits = self.wants_operand() && (is_string || self.expects != Expects::StringOperand);
        (self.then(Expects::Operator), fits)
    }

    pub fn after_keyword(self, token: u8, style: Style) -> Step {
        use Expects::*;
        let is_tape = self.is_tape_command() && self.has_operand();
        let is_item = self.expects == Item;
        let wants_number = self.wants_operand() && self.expects != StringOperand;
        let operand = self.then(Operand);
        let follows = |awaits| self.has_operand() && self.awaits == awaits;
        match token {
            CODE if is_tape => (self.then(OperandOrNothing), true),
            SCREEN if is_tape => (self.then(Operator), true),
            DATA if is_tape => (self.then(Target), true),
            LINE if is_tape => (operand, true),
            LINE => (self.then(Target), self.starts_input_item()),
            RND | PI | INKEY => self.after_value(token == INKEY),
            FN => (self.then(FunctionName), self.wants_operand()),
            POINT | ATTR => (self.then(Bracket), wants_number),
            SCREEN => (self.then(Bracket), self.wants_operand()),
            AT => (operand.awaiting(Awaits::Comma), is_item),
            TAB => (operand, is_item),
            INK..=OVER if is_item => (operand, true),
            VAL_STRING => (self.then(StringOperand), self.wants_operand()),
            CODE | VAL | LEN => (self.then(StringOperand), wants_number),
            STR | CHR => (operand, self.wants_operand()),
            SIN..=NOT => (operand, wants_number),
            BIN => (self.then(BinaryDigits), wants_number),
            OR..=NOT_EQUAL => (operand, self.has_operand()),
            THEN => (Self::expecting(Command), follows(Awaits::Then)),
            TO if self.depth > 0 => (self.then(OperandOrNothing), self.is_complete()),
            TO => (operand.awaiting(Awaits::StepOrNothing), follows(Awaits::To)),
            STEP => (
                operand.awaiting(Awaits::Nothing),
                follows(Awaits::StepOrNothing),
            ),
            _ => (Self::after_command(token, style), self.expects == Command),
        }
    }

    fn after_command(token: u8, style: Style) -> Self {
        let (expects, awaits) = match token {
            REM => (Expects::Remark, Awaits::Nothing),
            IF => (Expects::Operand, Awaits::Then),
            FOR => (Expects::Target, Awaits::To),
            DEF_FN => (Expects::FunctionName, Awaits::Equals),
            LET | NEXT | DIM | READ => (Expects::Target, Awaits::Nothing),
            _ if has_items(token) => (Expects::Item, Awaits::Nothing),
            _ => (Expects::OperandOrNothing, Awaits::Nothing),
        };
        Self {
            expects,
            command: Some(token),
            style,
            awaits,
            depth: 0,
        }
    }

    pub fn after_symbol(self, symbol: u8) -> Step {
        use Expects::*;
        let operand = self.then(Operand);
        let in_parameters = self.awaits == Awaits::Equals;
        let is_outermost = self.depth == 0;
        match symbol {
            b'(' => {
                let inside = match () {
                    () if in_parameters => Target,
                    () if self.starts_input_item() => Item,
                    () => OperandOrNothing,
                };
                (
                    Self {
                        depth: self.depth + 1,
                        ..self.then(inside)
                    },
                    true,
                )
            }
            _ if self.expects == Bracket => (operand, false),
            b')' => {
                let depth = self.depth.saturating_sub(1);
                (
                    Self {
                        depth,
                        ..self.then(Operator)
                    },
                    self.is_complete() || self.expects == Target,
                )
            }
            b',' if in_parameters || (is_outermost && self.command == Some(READ)) => {
                (self.then(Target), true)
            }
            b',' if !is_outermost => (operand, self.is_complete()),
            b',' if self.awaits == Awaits::Comma => {
                (operand.awaiting(Awaits::Nothing), self.has_operand())
            }
            b',' | b';' | b'\'' if self.command.is_some_and(has_items) => {
                (self.then(Item).awaiting(Awaits::Nothing), self.may_end())
            }
            b'=' if in_parameters => (operand.awaiting(Awaits::Nothing), true),
            b'+' if self.expects == StringOperand => (self, true),
            b'+' | b'-' | b'#' => (
                operand,
                self.expects != StringOperand && self.expects != Target,
            ),
            _ => (operand, self.has_operand()),
        }
    }
}

/// Whether a command takes colour items.
fn has_items(command: u8) -> bool {
    matches!(command, PRINT | LPRINT | INPUT | PLOT | DRAW | CIRCLE)
}
