//! A machine with a past.
//!
//! A machine left alone replays exactly, so a copy of it every few seconds, and one after anything
//! done to it from outside, are enough to reach any instant again.

use crate::machine::{Machine, Stops};
use crate::spectrum::keys::Keys;
use crate::spectrum::timing::CLOCK_HZ;
use std::collections::VecDeque;

/// The most that a step back has to replay, while no key is pressed.
const INTERVAL: u64 = 5 * CLOCK_HZ as u64;
/// About 140 MB.
const MOST_COPIES: usize = 2048;

pub struct Timeline {
    machine: Machine,
    /// In order of time. The first is never later than the machine.
    copies: VecDeque<Machine>,
    /// The index of the first copy that lies ahead.
    next: usize,
    /// The latest time that the machine has reached.
    present: u64,
}

impl Timeline {
    pub fn new(machine: Machine) -> Self {
        Self {
            copies: [machine.clone()].into(),
            next: 1,
            present: machine.now(),
            machine,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn present(&self) -> u64 {
        self.present
    }

    /// Whether nothing is known of what comes next.
    pub fn is_at_end(&self) -> bool {
        self.next == self.copies.len() && self.machine.now() >= self.present
    }

    /// As [`Machine::run`], but may return early. What was done to the machine is done again.
    pub fn run(&mut self, until: u64, stops: &Stops) {
        match self.copies.get(self.next) {
            Some(copy) => {
                self.machine.run(until.min(copy.now()), stops);
                if self.machine.now() >= copy.now() {
                    self.machine = copy.clone();
                    self.next += 1;
                }
            }
            None => {
                self.machine.run(until, stops);
                if self.machine.now() >= self.copies[self.next - 1].now() + INTERVAL {
                    self.keep_copy();
                }
            }
        }
        self.present = self.present.max(self.machine.now());
    }

    /// The last copy from before a time. Nothing was done to the machine between the two.
    pub fn copy_before(&self, time: u64) -> Option<&Machine> {
        let later = self.copies.partition_point(|copy| copy.now() < time);
        self.copies.get(later.checked_sub(1)?)
    }

    /// Takes a machine that has been run on from one of the copies.
    pub fn return_to(&mut self, machine: Machine) {
        self.next = self
            .copies
            .partition_point(|copy| copy.now() <= machine.now());
        self.machine = machine;
    }

    /// Takes the machine as somebody has changed it, and forgets what would have followed, except
    /// that keys which are down still come up when they would have.
    pub fn branch(&mut self, changed: Machine) {
        let still_held = !changed.keys().is_empty() && changed.keys() == self.machine.keys();
        let release = self
            .copies
            .drain(self.next..)
            .find(|copy| copy.keys().is_empty());
        self.machine = changed;
        self.present = self.machine.now();
        self.keep_copy();
        if let Some(release) = release.filter(|_| still_held) {
            let mut later = self.machine.clone();
            later.run(release.now(), &Stops::none());
            later.set_keys(Keys::NONE);
            self.copies.push_back(later);
        }
    }

    /// Adds copies that were taken on a run from here. The timeline must be at its end.
    pub fn foresee(&mut self, copies: Vec<Machine>) {
        for copy in copies {
            if copy.now() == self.machine.now() {
                self.branch(copy);
            } else {
                self.copies.pop_back_if(|last| last.now() == copy.now());
                self.copies.push_back(copy);
            }
        }
    }

    fn keep_copy(&mut self) {
        self.copies
            .pop_back_if(|last| last.now() == self.machine.now());
        self.copies.push_back(self.machine.clone());
        self.copies
            .drain(..self.copies.len().saturating_sub(MOST_COPIES));
        self.next = self.copies.len();
    }
}
