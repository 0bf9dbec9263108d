//! Going backwards: replaying one stretch of the past after another, latest first, and keeping the
//! last place to stop at in each.

use super::Halt;
use super::breakpoints::{Breakpoints, imminent_report};
use super::goal::is_at_statement;
use super::timeline::Timeline;
use crate::machine::{Machine, Stops};
use crate::spectrum::timing;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rewind {
    Instruction,
    Statement,
    ToBreakpoint,
}

pub struct Search {
    rewind: Rewind,
    /// From this time on, there is nowhere to stop.
    before: u64,
    /// The earliest statement seen so far, at which to stop if the past runs out.
    earliest: Option<Machine>,
    last_resort: Halt,
}

impl Search {
    pub fn new(rewind: Rewind, machine: &Machine) -> Self {
        Self {
            rewind,
            before: machine.now(),
            earliest: None,
            last_resort: Halt::Entry,
        }
    }

    pub fn give_up(&mut self) {
        (self.before, self.last_resort) = (0, Halt::Pause);
    }

    /// Searches one more stretch. If that ends the search, the timeline has moved.
    pub fn advance(
        &mut self,
        timeline: &mut Timeline,
        stops: &Stops,
        breakpoints: &mut Breakpoints,
    ) -> Option<Halt> {
        let Some(start) = timeline.copy_before(self.before) else {
            if let Some(earliest) = self.earliest.take() {
                timeline.return_to(earliest);
            }
            return Some(self.last_resort);
        };
        let found = match self.rewind {
            Rewind::Instruction => Some((last_instruction(start, self.before), Halt::Step)),
            _ => self.last_halt(start, stops, breakpoints),
        };
        self.before = start.now();
        let (time, halt) = found?;
        let mut machine = start.clone();
        machine.run(time, &Stops::none());
        timeline.return_to(machine);
        Some(halt)
    }

    fn last_halt(
        &mut self,
        start: &Machine,
        stops: &Stops,
        breakpoints: &mut Breakpoints,
    ) -> Option<(u64, Halt)> {
        let (mut machine, mut last, mut first_statement) = (start.clone(), None, None);
        while machine.now() < self.before {
            if is_at_statement(&machine) {
                first_statement.get_or_insert_with(|| machine.clone());
            }
            let halt = match self.rewind {
                _ if !machine.is_at(stops) => None,
                Rewind::Statement => is_at_statement(&machine).then_some(Halt::Step),
                _ => {
                    let hit = breakpoints.hit(&machine, &mut Vec::new());
                    let report = imminent_report(&machine).filter(|&it| breakpoints.stops_at(it));
                    hit.map(|(id, target)| Halt::Breakpoint(id, target))
                        .or(report.map(Halt::Report))
                }
            };
            last = halt.map(|halt| (machine.now(), halt)).or(last);
            machine.run(self.before, stops);
        }
        self.earliest = first_statement.or(self.earliest.take());
        last
    }
}

/// When the last instruction before a time began. A HALT may have lasted a frame.
fn last_instruction(start: &Machine, before: u64) -> u64 {
    let mut machine = start.clone();
    machine.run(before.saturating_sub(timing::frames(2)), &Stops::none());
    let mut last = machine.now();
    while machine.now() < before {
        if machine.is_about_to_execute() {
            last = machine.now();
        }
        machine.step();
    }
    last
}
