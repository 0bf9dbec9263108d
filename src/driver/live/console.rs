//! The Spectrum in the window, with all that is done to it noted for a script if one is wanted.

use super::editing::{around_cursor, has_text};
use super::key::chord;
use super::transcript::{Step, Transcript};
use crate::basic;
use crate::driver::{Spectrum, Watcher};
use crate::interpreter::{self, Editor, NEW_KEY};
use crate::machine::Machine;
use crate::spectrum::keys::Keys;
use crate::spectrum::sysvars::FLAGS;
use anyhow::Result;

pub(super) struct Console {
    pub spectrum: Spectrum,
    pub transcript: Option<Transcript>,
}

impl Console {
    pub fn set_keys(&mut self, keys: Keys) {
        if keys != self.spectrum.machine.keys() {
            self.note(Step::Keys(keys));
            self.spectrum.machine.set_keys(keys);
        }
    }

    /// Says that the keys about to go down are one press.
    pub fn strike(&mut self, keys: Keys) {
        if !keys.is_empty() {
            self.note(Step::Strike(keys));
        }
    }

    /// The program has had these keys, so the editor must not.
    pub fn lift_keys_for_editor(&mut self) {
        self.set_keys(Keys::NONE);
        let flags = self.spectrum.machine.peek(FLAGS);
        if flags & NEW_KEY != 0 {
            self.note(Step::Poke(FLAGS, flags & !NEW_KEY));
            self.spectrum.machine.poke(FLAGS, flags & !NEW_KEY);
        }
    }

    fn note(&mut self, step: Step) {
        if let Some(transcript) = &mut self.transcript {
            transcript.note(&mut self.spectrum, step);
        }
    }

    /// A script has no single keys in the editor, only whole lines.
    pub fn begin_typing(&mut self) {
        if let Some(transcript) = &mut self.transcript {
            transcript.begin_typing(&mut self.spectrum);
        }
    }

    /// Presses ENTER on the editor's line, whose keywords are tokens by now.
    pub fn submit(&mut self) -> Result<()> {
        match self.transcript.as_ref().and_then(Transcript::before_typing) {
            Some(before) => {
                let steps = steps_to_enter(&self.spectrum, before);
                self.perform(before.clone(), steps)
            }
            None => {
                self.spectrum.offer_code(b'\r');
                Ok(())
            }
        }
    }

    /// INPUT LINE takes STOP for an answer, so only cursor down gets out of it.
    pub fn stop_input_line(&mut self) -> Result<()> {
        let before = self.transcript.as_ref().and_then(Transcript::before_typing);
        let before = before.unwrap_or(&self.spectrum).clone();
        self.perform(before, vec![Step::Press(chord("caps+6"))])
    }

    /// Types a whole line in no time, and enters it. The editor must be at work.
    pub fn enter(&mut self, codes: &[u8]) -> Result<()> {
        self.begin_typing();
        let before = self.transcript.as_ref().and_then(Transcript::before_typing);
        let before = before.unwrap_or(&self.spectrum).clone();
        self.perform(before, vec![Step::Enter(codes.to_vec())])
    }

    /// Does steps as a script would. They run on to the program's next look, which may be a minute
    /// away, so the window takes up the run from where the last key came up.
    fn perform(&mut self, mut script: Spectrum, steps: Vec<Step>) -> Result<()> {
        script.watch(Box::new(KeysUp::default()));
        steps
            .iter()
            .try_for_each(|step| step.perform(&mut script))?;
        let keys_up = script
            .unwatch::<KeysUp>()
            .and_then(|watcher| watcher.machine);
        self.spectrum.machine = keys_up.unwrap_or_else(|| script.machine.clone());
        // A line that the ROM refuses is still being typed.
        if let Some(transcript) = self.transcript.as_mut().filter(|_| !has_text(&script)) {
            transcript.end_typing(steps, script);
        }
        Ok(())
    }
}

/// The steps that take an editor from how it was before to having entered the line now typed.
fn steps_to_enter(typed: &Spectrum, before: &Spectrum) -> Vec<Step> {
    let line = interpreter::edit_line(typed.machine.memory());
    let (left, right) = around_cursor(before);
    let middle = line
        .strip_prefix(&left[..])
        .and_then(|rest| rest.strip_suffix(&right[..]));
    let mut steps = Vec::new();
    if middle.is_none() {
        steps.extend(right.iter().map(|_| Step::Press(chord("caps+8"))));
        steps.extend(
            left.iter()
                .chain(&right)
                .map(|_| Step::Press(chord("caps+0"))),
        );
    }
    let text = middle.unwrap_or(line);
    let spelt = (typed.editor() == Some(Editor::Prompt)).then(|| spell(text, typed));
    steps.push(Step::Enter(spelt.flatten().unwrap_or(text.to_vec())));
    steps
}

/// A line of tokens with its keywords spelt out, if that reads back the same.
fn spell(line: &[u8], spectrum: &Spectrum) -> Option<Vec<u8>> {
    let (number, body) = line.split_at(line.iter().take_while(|it| it.is_ascii_digit()).count());
    let listed = basic::list_line(&[body, b"\r"].concat());
    let spelt = [number, b" ", &basic::encode_text(listed.trim()).ok()?].concat();
    let spelt = spelt.trim_ascii().to_vec();
    (basic::tokenise_edit_line(&spelt, spectrum.machine.memory()) == line).then_some(spelt)
}

/// Keeps the machine as it was at the first frame after the last key came up.
#[derive(Default)]
struct KeysUp {
    was_down: bool,
    machine: Option<Machine>,
}

impl Watcher for KeysUp {
    fn at_frame(&mut self, machine: &Machine) {
        let is_down = !machine.keys().is_empty();
        if is_down || self.was_down {
            self.machine = (!is_down).then(|| machine.clone());
        }
        self.was_down = is_down;
    }
}
