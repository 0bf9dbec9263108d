//! Watching a run without changing it, for recordings, the profiler and their like.

use super::Spectrum;
use crate::basic::Listing;
use crate::machine::{Machine, Stop, Stops};
use std::any::Any;
use std::sync::Arc;

pub trait Watcher: Any + Send + Sync {
    /// Where [`Watcher::at_address`] is wanted. Asked once.
    fn addresses(&self) -> Vec<u16> {
        Vec::new()
    }

    /// Watching has begun, or another machine has taken the place of the one watched.
    fn begin(&mut self, _machine: &Machine, _listing: Option<&Arc<Listing>>) {}

    /// A run is about to start. Keys or memory may have been changed since the last.
    fn at_resume(&mut self, _machine: &Machine) {}

    /// The instruction at PC is about to run. It may be at another watcher's address.
    fn at_address(&mut self, _machine: &Machine) {}

    /// A frame is complete, and is the machine's `last_frame`.
    fn at_frame(&mut self, _machine: &Machine) {}

    /// This machine will be watched no further.
    fn end(&mut self, _machine: &Machine) {}
}

#[derive(Default)]
pub(super) struct Watchers {
    all: Vec<Box<dyn Watcher>>,
    addresses: Vec<u16>,
    /// Stops that callers have asked for lately, each with a copy that has `addresses` too.
    merged: Vec<(Stops, Stops)>,
}

impl Clone for Watchers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Watchers {
    fn merged_with(&mut self, stops: &Stops) -> Stops {
        const KEPT: usize = 4;
        if let Some((_, merged)) = self.merged.iter().find(|(asked, _)| asked.is(stops)) {
            return merged.clone();
        }
        let merged = stops.clone().and_at(self.addresses.iter().copied());
        self.merged.truncate(KEPT - 1);
        self.merged.insert(0, (stops.clone(), merged.clone()));
        merged
    }

    fn changed(&mut self) {
        self.addresses = self
            .all
            .iter()
            .flat_map(|watcher| watcher.addresses())
            .collect();
        self.merged.clear();
    }
}

impl Spectrum {
    pub fn watch(&mut self, mut watcher: Box<dyn Watcher>) {
        watcher.begin(&self.machine, self.listing.as_ref());
        self.watchers.all.push(watcher);
        self.watchers.changed();
    }

    /// Takes back the first watcher of a type.
    pub fn unwatch<W: Watcher>(&mut self) -> Option<W> {
        let is_wanted = |watcher: &dyn Any| watcher.is::<W>();
        let index = self
            .watchers
            .all
            .iter()
            .position(|watcher| is_wanted(&**watcher))?;
        let mut watcher = self.watchers.all.remove(index);
        self.watchers.changed();
        watcher.end(&self.machine);
        (watcher as Box<dyn Any>)
            .downcast()
            .ok()
            .map(|watcher| *watcher)
    }

    /// Becomes another Spectrum, keeping the watchers that it has.
    pub fn replace(&mut self, other: Self) {
        let mut watchers = std::mem::take(&mut self.watchers);
        for watcher in &mut watchers.all {
            watcher.end(&self.machine);
            watcher.begin(&other.machine, other.listing.as_ref());
        }
        *self = Self { watchers, ..other };
    }

    /// [`Machine::run`], with the watchers told. All that the driver does runs through here.
    pub fn run(&mut self, until: u64, stops: &Stops) -> Stop {
        let Self {
            machine, watchers, ..
        } = self;
        if watchers.all.is_empty() {
            return machine.run(until, stops);
        }
        watchers
            .all
            .iter_mut()
            .for_each(|watcher| watcher.at_resume(machine));
        let merged = watchers.merged_with(stops);
        while machine.now() < until {
            let frame_end = machine.frame_end();
            let stop = machine.run(until.min(frame_end), &merged);
            if machine.now() >= frame_end {
                watchers
                    .all
                    .iter_mut()
                    .for_each(|watcher| watcher.at_frame(machine));
            }
            if watchers.addresses.contains(&machine.registers.pc) && machine.is_about_to_execute() {
                watchers
                    .all
                    .iter_mut()
                    .for_each(|watcher| watcher.at_address(machine));
            }
            if matches!(stop, Stop::KeyboardRead(_)) || machine.is_at(stops) {
                return stop;
            }
        }
        Stop::Deadline
    }
}
