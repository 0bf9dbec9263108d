//! A program under the debugger: running it forwards and backwards, and stopping it.

mod backwards;
mod breakpoints;
mod goal;
mod timeline;
mod typist;

pub use backwards::Rewind;
pub use breakpoints::{Breakpoint, Breakpoints, Target, imminent_report};
pub use goal::Goal;
pub use typist::Input;

use crate::interpreter::Report;
use crate::machine::{Machine, Stops};
use crate::spectrum::rom;
use anyhow::Result;
use backwards::Search;
use goal::USR_JUMP;
use timeline::Timeline;
use typist::Typist;

/// Why the machine has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    /// At the first statement, or the first that is still remembered.
    Entry,
    Step,
    Pause,
    Breakpoint(u32, Target),
    Report(Report),
}

pub enum Event {
    Halted(Halt),
    /// The program has given a report, with no input left to start it again.
    Ended(Report),
}

enum Motion {
    Still,
    Forwards(Goal),
    Backwards(Box<Search>),
}

pub struct Session {
    timeline: Timeline,
    typist: Typist,
    motion: Motion,
    breakpoints: Breakpoints,
    stops: Stops,
    /// Not in a window, where the user can RUN again.
    pub ends_with_program: bool,
    /// Lines for the user, to be taken away.
    pub log: Vec<String>,
}

impl Session {
    pub fn new(machine: Machine) -> Self {
        let mut session = Self {
            timeline: Timeline::new(machine),
            typist: Typist::default(),
            motion: Motion::Still,
            breakpoints: Breakpoints::default(),
            stops: Stops::none(),
            ends_with_program: true,
            log: Vec::new(),
        };
        session.edit_breakpoints(|_| {});
        session
    }

    pub fn machine(&self) -> &Machine {
        self.timeline.machine()
    }

    pub fn is_moving(&self) -> bool {
        !matches!(self.motion, Motion::Still)
    }

    pub fn is_going_forwards(&self) -> bool {
        matches!(self.motion, Motion::Forwards(_))
    }

    /// Whether what comes next has been recorded or foreseen.
    #[cfg(feature = "window")]
    pub fn is_replaying(&self) -> bool {
        !self.timeline.is_at_end()
    }

    pub fn edit_breakpoints(&mut self, edit: impl FnOnce(&mut Breakpoints)) {
        edit(&mut self.breakpoints);
        let always = Stops::at([rom::STMT_L_1, rom::MAIN_4, USR_JUMP]);
        self.stops = always.and_at(self.breakpoints.addresses());
    }

    /// Changes the machine, or leaves it as it was. Any future that was recorded is forgotten.
    pub fn change(&mut self, change: impl FnOnce(&mut Machine) -> Result<()>) -> Result<()> {
        let mut machine = self.machine().clone();
        change(&mut machine)?;
        self.branch(machine);
        Ok(())
    }

    pub fn branch(&mut self, changed: Machine) {
        self.typist.before_branch(&self.timeline);
        self.timeline.branch(changed);
    }

    /// To be done in turn as the machine runs. In the past, they take the place of what was done then.
    pub fn give(&mut self, inputs: Vec<Input>) {
        if self.machine().now() < self.timeline.present() {
            self.branch(self.machine().clone());
        }
        self.typist.push(inputs);
    }

    pub fn go(&mut self, goal: Goal) {
        self.motion = Motion::Forwards(goal);
    }

    pub fn go_back(&mut self, rewind: Rewind) {
        self.motion = Motion::Backwards(Box::new(Search::new(rewind, self.machine())));
    }

    pub fn pause(&mut self) {
        match &mut self.motion {
            Motion::Still => {}
            Motion::Forwards(goal) => *goal = Goal::pause(self.timeline.machine()),
            Motion::Backwards(search) => search.give_up(),
        }
    }

    /// Gets on with the motion: forwards until a time, or backwards by a bounded stretch.
    pub fn advance(&mut self, until: u64) -> Option<Event> {
        let event = match &mut self.motion {
            Motion::Still => None,
            Motion::Forwards(_) => self.run_forwards(until),
            Motion::Backwards(search) => {
                let halt = search.advance(&mut self.timeline, &self.stops, &mut self.breakpoints);
                halt.map(Event::Halted)
            }
        };
        if event.is_some() {
            self.motion = Motion::Still;
        }
        event
    }

    fn run_forwards(&mut self, until: u64) -> Option<Event> {
        while let Motion::Forwards(mut goal) = self.motion
            && self.machine().now() < until
        {
            if let Some(report) = imminent_report(self.machine())
                && self.ends_with_program
                && !self.typist.has_more(&self.timeline)
            {
                return Some(Event::Ended(report));
            }
            if let Err(error) = self.typist.work(&mut self.timeline) {
                self.log.push(format!("{error:#}"));
            }
            let machine = self.machine();
            let from = machine.registers.pc;
            if goal == Goal::StatementOrCode && from == USR_JUMP && machine.is_about_to_execute() {
                goal = Goal::Instruction;
                self.motion = Motion::Forwards(goal);
            }
            let limit = match goal {
                Goal::Pause { by } => Some(by),
                _ if goal.needs_each_instruction() => Some(self.machine().now() + 1),
                _ => self.typist.due(&self.timeline),
            };
            self.timeline
                .run(until.min(limit.unwrap_or(until)), &self.stops);
            if let Some(event) = self.look_around(goal, from) {
                return Some(event);
            }
        }
        None
    }

    fn look_around(&mut self, goal: Goal, from: u16) -> Option<Event> {
        let machine = self.timeline.machine();
        let report = imminent_report(machine);
        self.log.extend(report.map(|report| report.to_string()));
        if machine.is_at(&self.stops)
            && let Some((id, target)) = self.breakpoints.hit(machine, &mut self.log)
        {
            return Some(Event::Halted(Halt::Breakpoint(id, target)));
        }
        let halt = match (report, goal) {
            (Some(report), _) if self.breakpoints.stops_at(report) => Halt::Report(report),
            (Some(_), Goal::Onwards | Goal::Entry) => return None,
            // A step that ends the program stops there, from where it can be taken back.
            (None, _) if !goal.is_reached(machine, from) => return None,
            (_, Goal::Entry) => Halt::Entry,
            (_, Goal::Pause { .. }) => Halt::Pause,
            _ => Halt::Step,
        };
        Some(Event::Halted(halt))
    }
}
