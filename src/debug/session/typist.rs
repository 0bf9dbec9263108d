//! Typing and key presses, as a script does them, for a machine that may stop at any moment.
//!
//! The driver carries out each one on a copy of the machine, ahead of time. What it did becomes
//! part of the timeline's future, which the debugger then runs through as it would a replay.

use super::timeline::Timeline;
use crate::basic;
use crate::driver::{Spectrum, Watcher};
use crate::machine::{Machine, Stops};
use crate::spectrum::keys::Keys;
use anyhow::{Context, Result, bail, ensure};
use std::collections::VecDeque;

pub enum Input {
    Enter(Vec<u8>),
    Tap(Keys),
}

impl Input {
    /// `enter TEXT` or `press KEY...`
    pub fn parse(step: &str) -> Result<Vec<Self>> {
        let step = step.trim();
        match step.split_once(' ').unwrap_or((step, "")) {
            ("enter", text) => Ok(vec![Self::Enter(basic::encode_text(text)?)]),
            ("press", chords) => {
                ensure!(
                    !chords.is_empty(),
                    "press needs some keys, as in `press s enter`"
                );
                let tap = |chord| {
                    Keys::named(chord).with_context(|| format!("there is no key {chord:?}"))
                };
                chords
                    .split_whitespace()
                    .map(|chord| tap(chord).map(Self::Tap))
                    .collect()
            }
            _ => bail!("{step:?} is neither `enter TEXT` nor `press KEY...`"),
        }
    }
}

#[derive(Default)]
pub struct Typist {
    /// Remembers, from one press to the next, who has yet to see the last key come up.
    driver: Option<Spectrum>,
    waiting: VecDeque<Input>,
    /// The latest input, and the time of the first thing that it does.
    foreseen: Option<(Input, u64)>,
    busy_until: u64,
}

impl Typist {
    pub fn push(&mut self, inputs: Vec<Input>) {
        self.waiting.extend(inputs);
    }

    pub fn has_more(&self, timeline: &Timeline) -> bool {
        let is_ahead = |(_, first): &(Input, u64)| *first > timeline.machine().now();
        !self.waiting.is_empty() || self.foreseen.as_ref().is_some_and(is_ahead)
    }

    /// When [`Typist::work`] next has something to do.
    pub fn due(&self, timeline: &Timeline) -> Option<u64> {
        let due = self.busy_until.max(timeline.present());
        (!self.waiting.is_empty() && due > timeline.machine().now()).then_some(due)
    }

    /// Starts the next input if its time has come.
    pub fn work(&mut self, timeline: &mut Timeline) -> Result<()> {
        let is_due = timeline.is_at_end() && timeline.machine().now() >= self.busy_until;
        let Some(input) = self.waiting.pop_front_if(|_| is_due) else {
            return Ok(());
        };
        let machine = timeline.machine();
        let driver = self.driver.get_or_insert_with(|| machine.clone().into());
        driver.machine = machine.clone();
        driver.watch(Box::new(Changes {
            untouched: machine.clone(),
            copies: Vec::new(),
        }));
        let done = match &input {
            Input::Enter(codes) => driver.enter_codes(codes),
            Input::Tap(keys) => driver.tap(*keys),
        };
        let copies = driver.unwatch::<Changes>().expect("it was attached").copies;
        done?;
        self.busy_until = driver.machine.now();
        self.foreseen = copies.first().map(|first| (input, first.now()));
        timeline.foresee(copies);
        Ok(())
    }

    /// The timeline is about to lose its future. An input that it has not reached is done afresh.
    pub fn before_branch(&mut self, timeline: &Timeline) {
        if let Some((input, _)) = self
            .foreseen
            .take()
            .filter(|&(_, first)| first > timeline.present())
        {
            self.waiting.push_front(input);
        }
        self.busy_until = 0;
    }
}

/// Copies a machine each time that it differs from one which has been left alone.
struct Changes {
    untouched: Machine,
    copies: Vec<Machine>,
}

impl Watcher for Changes {
    fn at_resume(&mut self, machine: &Machine) {
        self.untouched.run(machine.now(), &Stops::none());
        if self.untouched != *machine {
            self.untouched = machine.clone();
            self.copies.push(machine.clone());
        }
    }

    fn end(&mut self, machine: &Machine) {
        self.at_resume(machine);
    }
}
