//! Running a session for a fiftieth of a second.

use super::paste::Paste;
use super::{Notice, Session};
use crate::driver::{Look, LookKind, Spectrum};
use crate::interpreter::Editor;
use crate::machine::Stops;
use crate::spectrum::rom;

/// Runs the machine up to a time in the session's place, as a debugger does. It may be called
/// several times in a frame, and must not block. Between calls the session may press keys.
pub type Pilot<'p> = dyn FnMut(&mut Spectrum, u64) -> Flow + 'p;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The time was reached.
    Running,
    /// The machine has stopped short, perhaps in the middle of a frame.
    Paused,
    /// The window should close.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tick {
    pub flow: Flow,
    /// The last frame was run at the chosen speed, so its sound is worth playing.
    pub is_audible: bool,
}

impl Session {
    /// Runs the frames that are due. Any beyond the first are run only while `has_time` holds.
    pub fn tick(
        &mut self,
        mut pilot: Option<&mut Pilot>,
        mut has_time: impl FnMut() -> bool,
    ) -> Tick {
        let now = self.spectrum().machine.now();
        let mut flow = pilot.as_mut().map_or(Flow::Running, |pilot| {
            pilot(&mut self.console.spectrum, now)
        });
        if flow == Flow::Running && pilot.is_none() && !self.is_recording() {
            self.history.note_tick(&self.console.spectrum);
        }
        self.keyboard.begin_tick();
        if self.keyboard.has_escape() {
            self.paste = Paste::default();
        }
        let (due, mut frames) = (self.pace.frames_in_tick(), 0);
        while flow == Flow::Running
            && (frames < due || self.is_flat_out())
            && (frames == 0 || has_time())
        {
            flow = self.run_frame(pilot.as_deref_mut(), due > 1 || frames > 0);
            frames += 1;
        }
        let saved = self
            .saves
            .write_next(&self.console.spectrum.machine, &self.folder);
        self.tell(saved);
        let is_steady =
            self.pace.speed >= 1.0 && !self.pace.is_fast_forwarding && !self.is_flat_out();
        Tick {
            flow,
            is_audible: flow == Flow::Running && is_steady,
        }
    }

    /// Also while a loader looks away from the tape: the ROM's waits a second at each noise, and
    /// protected ones spend up to half a minute decrypting themselves.
    pub fn is_loading(&self) -> bool {
        let machine = &self.spectrum().machine;
        let (regs, deck) = (&machine.registers, machine.deck());
        let is_busy = rom::LD_BYTES.contains(&regs.pc) || !regs.iff1 && self.pace.is_unresponsive();
        machine.is_loading() || is_busy && deck.has_more() && deck.progress() > 0.0
    }

    fn is_flat_out(&self) -> bool {
        let is_typing = self.keyboard.has_backlog() || self.paste.is_flowing();
        let spectrum = self.spectrum();
        // Between two lines the ROM lists the program; a running program is never hurried for this.
        let is_running = crate::interpreter::current_line(spectrum.machine.memory()).is_some();
        self.pace.is_hurrying()
            || self.is_loading()
            || is_typing && (spectrum.editor().is_some() || !is_running)
    }

    fn run_frame(&mut self, mut pilot: Option<&mut Pilot>, is_fast: bool) -> Flow {
        self.keyboard.at_frame(&mut self.console, is_fast);
        let (mut has_looked, mut wants_looks) = (false, true);
        loop {
            let machine = &self.console.spectrum.machine;
            let until = match &self.console.transcript {
                Some(transcript) => transcript.next_beat(machine.now()),
                None => machine.frame_end(),
            };
            let (look, flow) = self.advance(pilot.as_deref_mut(), until, wants_looks);
            let now = self.spectrum().machine.now();
            if flow != Flow::Running {
                return flow;
            }
            if let Some(transcript) = self.console.transcript.as_mut().filter(|_| now >= until) {
                transcript.note_beat(until, now);
            }
            if let Some(look) = look {
                has_looked = true;
                self.at_look(look);
                wants_looks = self.keyboard.wants_looks() || self.paste.is_flowing();
            }
            // A line entered at one go takes the machine into a later frame.
            if now >= until || self.spectrum().machine.now() != now {
                break;
            }
        }
        let has_sound = self.spectrum().machine.last_frame().has_sound();
        self.pace.note_frame(!has_looked && !has_sound);
        Flow::Running
    }

    /// Runs to the next look if one is wanted, or else until the time is up.
    fn advance(
        &mut self,
        pilot: Option<&mut Pilot>,
        until: u64,
        wants_look: bool,
    ) -> (Option<Look>, Flow) {
        let spectrum = &mut self.console.spectrum;
        match pilot {
            None if wants_look => (self.lookout.next(spectrum, until), Flow::Running),
            None => {
                spectrum.run(until, &Stops::none());
                (None, Flow::Running)
            }
            // A copy finds the look, and the pilot is asked to go just that far.
            Some(pilot) if wants_look => {
                let mut scout = spectrum.clone();
                let look = self.lookout.next(&mut scout, until);
                (look, pilot(spectrum, scout.machine.now()))
            }
            Some(pilot) => (None, pilot(spectrum, until)),
        }
    }

    fn at_look(&mut self, look: Look) {
        let editor = self
            .spectrum()
            .editor()
            .filter(|_| look.kind == LookKind::Editor);
        if editor == Some(Editor::Prompt) {
            self.keep_typing();
            self.tell_of_error();
        }
        if editor.is_some() && self.keyboard.has_settled_in_editor() {
            match self.paste.feed(&mut self.console) {
                Ok(false) => {}
                fed => {
                    self.report = None;
                    return self.tell(fed.map(|_| None));
                }
            }
        }
        let before = self.spectrum().machine.now();
        let typed = self
            .keyboard
            .at_look(&mut self.console, look, self.lookout.scans);
        self.tell(typed.map(|()| None));
        if editor.is_none() || self.spectrum().machine.now() != before {
            self.report = None;
        }
    }

    fn tell_of_error(&mut self) {
        let report = self.spectrum().report();
        let is_new = std::mem::replace(&mut self.report, report) != report;
        if let Some(report) = report.filter(|report| is_new && report.is_error()) {
            let explanation = self.spectrum().explain(report);
            let text = match self.spectrum().origin(report.line) {
                Some(origin) => format!("Stopped at {}:{}", file_name(&origin.file), origin.line),
                None => String::new(),
            };
            self.notices.push(Notice {
                text,
                ..Notice::trouble(explanation)
            });
        }
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}
