//! The ROM's line editor, at the prompt and in INPUT.

use super::{between, room};
use crate::machine::Machine;
use crate::spectrum::sysvars::{E_LINE, ERR_SP, FLAGX, K_CUR, STKBOT, TV_FLAG, WORKSP};
use crate::spectrum::{Memory, rom, word};
use anyhow::Result;
use std::ops::Range;

/// What the editor is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    /// A command or a program line.
    Prompt,
    NumberInput,
    StringInput,
}

/// The editor is at work for as long as its error handler is the one in force.
pub fn editor(memory: &Memory) -> Option<Editor> {
    const INPUT: u8 = 0x20;
    const NUMERIC: u8 = 0x40;
    let mut handler = word(memory, ERR_SP);
    if word(memory, handler) == rom::ED_FULL {
        handler = word(memory, handler.wrapping_add(2));
    }
    let flags = memory[usize::from(FLAGX)];
    (word(memory, handler) == rom::ED_ERROR).then_some(match (flags & INPUT, flags & NUMERIC) {
        (0, _) => Editor::Prompt,
        (_, 0) => Editor::StringInput,
        _ => Editor::NumberInput,
    })
}

/// The prompt's line ends with ENTER and a marker; INPUT's lies above it and ends with ENTER.
fn edit_range(memory: &Memory) -> Range<u16> {
    match editor(memory) {
        None | Some(Editor::Prompt) => word(memory, E_LINE)..word(memory, WORKSP).wrapping_sub(2),
        _ => word(memory, WORKSP)..word(memory, STKBOT).wrapping_sub(1),
    }
}

/// What has been typed so far.
pub fn edit_line(memory: &Memory) -> &[u8] {
    let range = edit_range(memory);
    between(memory, range.start, range.end)
}

/// The editor must be waiting for a key, at [`rom::KEY_INPUT`].
pub fn replace_edit_line(machine: &mut Machine, line: &[u8]) -> Result<()> {
    edit(machine, edit_range(machine.memory()), line)
}

/// Types in no time, over the last `erased` characters before the cursor. The editor must be
/// waiting for a key, at [`rom::KEY_INPUT`].
pub fn insert_at_cursor(machine: &mut Machine, erased: u16, text: &[u8]) -> Result<()> {
    let cursor = machine.peek_word(K_CUR);
    edit(machine, cursor.saturating_sub(erased)..cursor, text)
}

fn edit(machine: &mut Machine, old: Range<u16>, text: &[u8]) -> Result<()> {
    const REPRINT_LINE: u8 = 0x08;
    room::replace(machine, old.clone(), text)?;
    machine.poke_word(K_CUR, old.start + text.len() as u16);
    // Printing the line is also what settles the K or L mode.
    machine.poke(TV_FLAG, machine.peek(TV_FLAG) | REPRINT_LINE);
    Ok(())
}
