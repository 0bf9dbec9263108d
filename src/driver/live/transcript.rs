//! What was done in the window, exactly enough to do it again.
//!
//! A script enters a line at one go, where a person types it key by key. So typing is only a
//! draft: at ENTER the window goes back to the machine as it was before the first key, and does
//! what the script will do.

use crate::driver::Spectrum;
use crate::machine::Stops;
use crate::spectrum::keys::Keys;
use crate::spectrum::screen::Screen;
use crate::spectrum::timing::FRAME;
use anyhow::Result;

#[derive(Clone)]
pub(super) enum Step {
    Enter(Vec<u8>),
    Press(Keys),
    /// In T-states.
    Wait(u64),
    /// Exactly these keys are down from now on.
    Keys(Keys),
    /// The next change of keys is a press of these.
    Strike(Keys),
    Poke(u16, u8),
    Expect(Box<Screen>),
    WaitFor(Box<Screen>),
}

impl Step {
    /// Does the steps that take their own time.
    pub fn perform(&self, spectrum: &mut Spectrum) -> Result<()> {
        match self {
            Self::Enter(codes) => spectrum.enter_codes(codes),
            Self::Press(keys) | Self::Strike(keys) => spectrum.tap(*keys),
            _ => Ok(()),
        }
    }
}

pub(super) struct Transcript {
    pub start: Spectrum,
    pub steps: Vec<Step>,
    /// The machine's time after the last step.
    reached: u64,
    /// The last whole number of frames after that which was run to, and when the run ended.
    beat: (u64, u64),
    script: Script,
}

/// Where the script's machine is, beside the window's.
enum Script {
    Level,
    /// It has run on to the program's next look.
    Ahead(Box<Spectrum>),
    /// It knows nothing of the line being typed.
    BeforeTyping(Box<Spectrum>),
}

impl Transcript {
    pub fn new(start: &Spectrum) -> Self {
        let now = start.machine.now();
        Self {
            start: start.clone(),
            steps: Vec::new(),
            reached: now,
            beat: (now, now),
            script: Script::Level,
        }
    }

    /// Where to end the frame, so that the script's waits are for whole frames.
    pub fn next_beat(&self, now: u64) -> u64 {
        let frame = i64::from(FRAME);
        now + (frame - (now as i64 - self.reached as i64).rem_euclid(frame)) as u64
    }

    pub fn note_beat(&mut self, deadline: u64, now: u64) {
        self.beat = (deadline, now);
    }

    /// Notes a step that is about to be done in no time.
    pub fn note(&mut self, spectrum: &mut Spectrum, step: Step) {
        self.draw_level(spectrum);
        let now = spectrum.machine.now();
        self.wait(if self.beat.1 == now { self.beat.0 } else { now }, now);
        self.steps.push(step);
    }

    /// Adds a check of the screen, without any line that is half typed.
    pub fn expect(&mut self, spectrum: &mut Spectrum) {
        if let Some(before) = self.before_typing() {
            return self
                .steps
                .push(Step::Expect(Box::new(*before.machine.screen())));
        }
        self.draw_level(spectrum);
        self.note(spectrum, Step::Expect(Box::new(*spectrum.machine.screen())));
    }

    pub fn begin_typing(&mut self, spectrum: &mut Spectrum) {
        if self.before_typing().is_none() {
            self.draw_level(spectrum);
            let mut before = spectrum.clone();
            if before.machine.now() > self.reached {
                let beat = self.next_beat(before.machine.now());
                before.run(beat, &Stops::none());
                self.wait(beat, before.machine.now());
            }
            self.script = Script::BeforeTyping(Box::new(before));
        }
    }

    pub fn before_typing(&self) -> Option<&Spectrum> {
        match &self.script {
            Script::BeforeTyping(before) => Some(before),
            _ => None,
        }
    }

    pub fn end_typing(&mut self, steps: Vec<Step>, after: Spectrum) {
        self.steps.extend(steps);
        self.reached = after.machine.now();
        self.beat = (self.reached, self.reached);
        self.script = Script::Ahead(Box::new(after));
    }

    fn wait(&mut self, deadline: u64, now: u64) {
        if now > self.reached {
            self.steps.push(Step::Wait(deadline - self.reached));
        }
        (self.reached, self.beat) = (now, (now, now));
    }

    /// Makes the window's machine one that the script passes through.
    fn draw_level(&mut self, spectrum: &mut Spectrum) {
        match std::mem::replace(&mut self.script, Script::Level) {
            Script::Level => {}
            Script::Ahead(ahead) if ahead.machine.now() <= spectrum.machine.now() => {}
            Script::Ahead(script) | Script::BeforeTyping(script) => {
                spectrum.machine = script.machine
            }
        }
    }
}
