//! Typing into the ROM's editor, with keywords spelt out.

use super::Spectrum;
use super::look::{LookKind, Lookout};
use crate::basic;
use crate::interpreter::{self, Editor, NEW_KEY};
use crate::spectrum::keys::Keys;
use crate::spectrum::sysvars::{FLAGS, K_CUR, LAST_K};
use anyhow::{Context, Result};

impl Spectrum {
    /// What the ROM's editor is asking for, if it is at work.
    pub fn editor(&self) -> Option<Editor> {
        interpreter::editor(self.machine.memory())
    }

    /// Types a line and ENTER, and returns as [`Spectrum::tap`] does. At the prompt keywords are
    /// spelt out; to an INPUT or a running program the text goes as written.
    pub fn enter(&mut self, text: &str) -> Result<()> {
        self.enter_codes(&basic::encode_text(text)?)
    }

    /// [`Spectrum::enter`], for text in the Spectrum's character codes.
    pub fn enter_codes(&mut self, mut text: &[u8]) -> Result<()> {
        let mut lookout = Lookout::default();
        while let Some((&code, rest)) = text.split_first() {
            if self.await_look(&mut lookout)?.kind == LookKind::Editor && self.editor().is_some() {
                self.type_into_editor(&mut lookout, text)?;
                break;
            }
            let shown = || {
                format!(
                    "no one key types \"{}\" into a running program",
                    basic::show_text(&[code])
                )
            };
            self.tap(Keys::for_code(code).with_context(shown)?)?;
            text = rest;
        }
        self.tap(Keys::ENTER)
    }

    /// Gives the editor a character code as the interrupt routine would, whatever the cursor's mode.
    pub fn offer_code(&mut self, code: u8) {
        self.machine.poke(LAST_K, code);
        self.machine.poke(FLAGS, self.machine.peek(FLAGS) | NEW_KEY);
    }

    /// Turns the spelt-out keywords in the prompt's line into tokens. The machine must be at an
    /// [`LookKind::Editor`] look.
    pub fn tokenise_edit_line(&mut self) -> Result<()> {
        let memory = self.machine.memory();
        let line = basic::tokenise_edit_line(interpreter::edit_line(memory), memory);
        interpreter::replace_edit_line(&mut self.machine, &line)
    }

    /// The editor reprints its whole line for each key, so only one key goes through it: a space,
    /// which clears any report and is then replaced by the text.
    fn type_into_editor(&mut self, lookout: &mut Lookout, text: &[u8]) -> Result<()> {
        let cursor = self.machine.peek_word(K_CUR);
        self.offer_code(b' ');
        self.await_next_look(lookout)?;
        let typed = self.machine.peek_word(K_CUR).saturating_sub(cursor);
        interpreter::insert_at_cursor(&mut self.machine, typed, text)
            .context("cannot type that line")?;
        if self.editor() == Some(Editor::Prompt) {
            self.tokenise_edit_line()?;
        }
        // Let the editor print the line before ENTER comes.
        self.await_next_look(lookout).map(drop)
    }
}
