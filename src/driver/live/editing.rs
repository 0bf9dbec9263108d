//! What the host's keys do in the ROM's editor, when keywords are spelt out.

use super::console::Console;
use super::key::{Direction, Key};
use crate::basic::{self, keywords::STOP};
use crate::driver::Spectrum;
use crate::interpreter::{self, Editor};
use crate::spectrum::sysvars::{E_PPC, FLAGX, K_CUR};
use anyhow::Result;

const EDIT: u8 = 7;
/// Then right, down and up.
const CURSOR_LEFT: u8 = 8;
const DELETE: u8 = 12;

/// The machine must be at one of the editor's looks.
pub(super) fn edit(console: &mut Console, key: Key) -> Result<()> {
    console.begin_typing();
    let spectrum = &mut console.spectrum;
    let is_prompt = spectrum.editor() == Some(Editor::Prompt);
    let (before, after) = around_cursor(spectrum);
    let line = [&before[..], &after].concat();
    let cursor = spectrum.machine.peek_word(K_CUR);
    let rewrite = |spectrum: &mut Spectrum, before: &[u8], after: &[u8]| {
        interpreter::replace_edit_line(&mut spectrum.machine, &[before, after].concat())?;
        let end = spectrum.machine.peek_word(K_CUR);
        spectrum.machine.poke_word(K_CUR, end - after.len() as u16);
        anyhow::Ok(())
    };
    match key {
        Key::Character(code) => spectrum.offer_code(code),
        // In an INPUT the ROM takes cursor down for STOP.
        Key::Arrow(Direction::Down | Direction::Up) | Key::Tab if !is_prompt => {}
        Key::Arrow(direction) => spectrum.offer_code(CURSOR_LEFT + direction as u8),
        Key::Backspace => spectrum.offer_code(DELETE),
        Key::Delete if !after.is_empty() => {
            spectrum.machine.poke_word(K_CUR, cursor + 1);
            spectrum.offer_code(DELETE);
        }
        Key::Home => rewrite(spectrum, &[], line.trim_ascii_start())?,
        Key::End => rewrite(spectrum, &line, &[])?,
        Key::Tab => {
            if let Some(number) = line_number(&line) {
                spectrum.machine.poke_word(E_PPC, number);
            } else if !line.is_empty() {
                return Ok(());
            }
            spectrum.offer_code(EDIT);
        }
        Key::Escape if is_prompt => rewrite(spectrum, &[], &[])?,
        Key::Escape if is_input_line(spectrum) => console.stop_input_line()?,
        Key::Escape => {
            rewrite(spectrum, &[STOP], &[])?;
            console.submit()?;
        }
        Key::Enter => {
            let memory = spectrum.machine.memory();
            match spectrum.editor() {
                Some(Editor::Prompt) => spectrum.tokenise_edit_line()?,
                Some(Editor::NumberInput) if !line.is_empty() => {
                    let expression = basic::tokenise_expression(&line, memory);
                    rewrite(spectrum, &expression, &[])?;
                }
                _ => {}
            }
            console.submit()?;
        }
        Key::Delete | Key::Chord(_) => {}
    }
    Ok(())
}

/// The editor's line, in two parts.
pub(super) fn around_cursor(spectrum: &Spectrum) -> (Vec<u8>, Vec<u8>) {
    let memory = spectrum.machine.memory();
    let line = interpreter::edit_line(memory);
    let start = line.first().and_then(|first| memory.element_offset(first));
    let cursor = usize::from(spectrum.machine.peek_word(K_CUR));
    let (before, after) = line.split_at(cursor.saturating_sub(start.unwrap_or(0)).min(line.len()));
    (before.to_vec(), after.to_vec())
}

/// Whether the editor has a line with more in it than the quotes that INPUT supplies.
pub(super) fn has_text(spectrum: &Spectrum) -> bool {
    let line = interpreter::edit_line(spectrum.machine.memory());
    spectrum.editor().is_some() && !matches!(line, b"" | b"\"\"")
}

fn line_number(line: &[u8]) -> Option<u16> {
    let number = str::from_utf8(line).ok()?.trim().parse().ok()?;
    (number <= 9999).then_some(number)
}

fn is_input_line(spectrum: &Spectrum) -> bool {
    spectrum.machine.peek(FLAGX) & 0x80 != 0
}
