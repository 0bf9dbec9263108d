//! Text from the clipboard, on its way into the editor a line at a time.

use super::console::Console;
use super::editing::has_text;
use crate::basic;
use crate::interpreter::{self, Editor};
use anyhow::{Context, Result, bail, ensure};
use std::collections::VecDeque;

/// Many times the longest listing.
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Paste {
    lines: VecDeque<String>,
    /// A lone line with no line end is left in the editor, as if typed.
    is_fragment: bool,
    state: State,
}

#[derive(Default, PartialEq, Eq)]
enum State {
    #[default]
    Ready,
    /// A line has been entered, and the editor has yet to show whether it was taken.
    Entered,
    Mending,
}

impl Paste {
    pub fn new(text: &str) -> Result<Self> {
        ensure!(
            text.len() <= MOST_BYTES,
            "The clipboard holds over 1 MB, which is too much to paste"
        );
        let text = basic::decode_text(text.as_bytes());
        let is_fragment = !text.contains('\n');
        let lines = basic::joined_lines(&text).into_iter();
        let lines = lines.filter(|line| is_fragment || !line.trim().is_empty());
        let lines = lines.map(|line| line.replace('\t', " ")).collect();
        Ok(Self {
            lines,
            is_fragment,
            state: State::Ready,
        })
    }

    /// Whether there is more that the editor could take at once.
    pub fn is_flowing(&self) -> bool {
        !self.lines.is_empty() && self.state != State::Mending
    }

    /// The editor is waiting for a key. Returns whether it has been given anything.
    pub fn feed(&mut self, console: &mut Console) -> Result<bool> {
        if self.state != State::Ready && has_text(&console.spectrum) {
            let is_news = std::mem::replace(&mut self.state, State::Mending) == State::Entered;
            if is_news && !self.lines.is_empty() {
                let others = self.lines.len();
                bail!(
                    "The Spectrum refuses this line. Mend it and the other {others} will follow, or press Esc to give up"
                );
            }
            return Ok(false);
        }
        self.state = State::Ready;
        let Some(line) = self.lines.pop_front() else {
            return Ok(false);
        };
        let is_prompt = console.spectrum.editor() == Some(Editor::Prompt);
        if is_prompt && !self.is_fragment && line.trim_start().starts_with('#') {
            return Ok(true);
        }
        let pasted = basic::encode_text(&line).and_then(|codes| {
            if self.is_fragment {
                console.begin_typing();
                return interpreter::insert_at_cursor(&mut console.spectrum.machine, 0, &codes);
            }
            self.state = State::Entered;
            console.enter(&codes)
        });
        let start = || line.trim().chars().take(20).collect::<String>();
        let pasted = pasted.inspect_err(|_| self.lines.clear());
        pasted.with_context(|| format!("Pasting stopped at \"{}\"", start()))?;
        Ok(true)
    }
}
