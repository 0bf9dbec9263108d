//! What can be asked of a session between ticks.

use super::console::Console;
use super::history::History;
use super::paste::Paste;
use super::recovery::Recovery;
use super::saves::Saves;
use super::transcript::{Step, Transcript};
use super::{Folder, Keyboard, Notice, Pace, ScriptFile};
use crate::driver::{Lookout, Spectrum};
use crate::interpreter::Report;
use crate::spectrum::keys::Keys;
use anyhow::{Context, Result, ensure};

pub struct Session {
    pub keyboard: Keyboard,
    pub pace: Pace,
    pub folder: Folder,
    /// For the window to take and show.
    pub notices: Vec<Notice>,
    pub(super) console: Console,
    pub(super) lookout: Lookout,
    pub(super) history: History,
    pub(super) paste: Paste,
    pub(super) recovery: Recovery,
    pub(super) saves: Saves,
    /// The report that was showing when the prompt was last seen.
    pub(super) report: Option<Report>,
    script_file: Option<ScriptFile>,
}

impl Session {
    pub fn new(spectrum: Spectrum, folder: Folder) -> Self {
        let mut session = Self {
            keyboard: Keyboard::default(),
            pace: Pace::default(),
            folder,
            notices: Vec::new(),
            lookout: Lookout::default(),
            history: History::default(),
            paste: Paste::default(),
            recovery: Recovery::default(),
            saves: Saves::new(&spectrum.machine),
            report: None,
            script_file: None,
            console: Console {
                spectrum,
                transcript: None,
            },
        };
        session.keep_typing();
        session
    }

    pub fn spectrum(&self) -> &Spectrum {
        &self.console.spectrum
    }

    /// For watchers. Any change to the machine is unknown to a script being recorded.
    pub fn spectrum_mut(&mut self) -> &mut Spectrum {
        &mut self.console.spectrum
    }

    /// Enters RUN, if the machine is at the prompt.
    pub fn run_program(&mut self) -> Result<()> {
        if self.spectrum().editor() == Some(crate::interpreter::Editor::Prompt) {
            self.console.enter(b"RUN")?;
        }
        Ok(())
    }

    pub fn paste(&mut self, text: &str) -> Result<()> {
        ensure!(
            self.spectrum().editor().is_some(),
            "Text can be pasted at the prompt or into an INPUT"
        );
        self.paste = Paste::new(text)?;
        Ok(())
    }

    /// Puts another machine in this one's place, which rewinding can undo.
    pub fn replace(&mut self, other: Spectrum) -> Result<()> {
        self.ensure_time_is_free()?;
        self.history.keep(&self.console.spectrum);
        self.become_other(other);
        Ok(())
    }

    /// Goes back in time, in place of a tick.
    pub fn rewind(&mut self) -> Result<()> {
        self.ensure_time_is_free()?;
        if let Some(earlier) = self.history.step_back() {
            self.become_other(earlier);
            self.report = self.spectrum().report();
        }
        Ok(())
    }

    fn ensure_time_is_free(&self) -> Result<()> {
        ensure!(
            !self.is_recording(),
            "Time can only go forward while a script is being recorded"
        );
        Ok(())
    }

    fn become_other(&mut self, mut other: Spectrum) {
        self.leave_typing();
        other.machine.set_keys(Keys::NONE);
        self.saves = Saves::new(&other.machine);
        (self.lookout, self.paste, self.report) = Default::default();
        self.keyboard.forget();
        self.console.spectrum.replace(other);
        self.keep_typing();
    }

    pub(super) fn keep_typing(&mut self) {
        let kept = self
            .recovery
            .at_prompt(&self.console.spectrum, &self.folder);
        self.tell(kept);
    }

    fn leave_typing(&mut self) {
        let left = self.recovery.leave(&self.console.spectrum, &self.folder);
        self.tell(left);
    }

    pub fn tell(&mut self, outcome: Result<Option<Notice>>) {
        self.notices
            .extend(outcome.unwrap_or_else(|error| Some(error.into())));
    }

    /// Starts a script. The machine must be as the script's opening lines leave it.
    pub fn record(&mut self, file: ScriptFile) {
        self.console.transcript = Some(Transcript::new(&self.console.spectrum));
        self.script_file = Some(file);
    }

    pub fn is_recording(&self) -> bool {
        self.script_file.is_some()
    }

    /// Adds a check of the screen to the script.
    pub fn expect_screen(&mut self) -> Result<()> {
        let Console {
            spectrum,
            transcript,
        } = &mut self.console;
        let transcript = transcript
            .as_mut()
            .context("Start zx48 with --record FILE.zxt to record a test")?;
        transcript.expect(spectrum);
        Ok(())
    }

    /// Writes the script, which ends by expecting the last screen. Returns all that is left to tell.
    pub fn close(mut self) -> Vec<Notice> {
        self.leave_typing();
        if let Some((file, mut transcript)) =
            self.script_file.take().zip(self.console.transcript.take())
        {
            if !matches!(transcript.steps.last(), Some(Step::Expect(it)) if **it == *self.spectrum().machine.screen())
            {
                transcript.expect(&mut self.console.spectrum);
            }
            let written = file.write(&transcript);
            self.tell(written.map(|path| Some(Notice::of_file("The script is in", &path))));
        }
        self.notices
    }
}
