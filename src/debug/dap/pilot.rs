//! Running the session in the window, which keeps the pace and takes the user's keys.

use super::Debuggee;
use super::server::Server;
use crate::driver::Spectrum;
use crate::driver::live::Flow;
use crate::machine::Machine;
use crate::spectrum::keys::Keys;
use crate::spectrum::sysvars::FLAGS;
use crate::window::{self, Settings};
use anyhow::Result;
use std::io::Write;
use std::time::{Duration, Instant};

/// How long the window can be kept waiting in each frame.
const TURN: Duration = Duration::from_millis(10);

/// Returns when the window has closed.
pub fn fly(server: &mut Server<impl Write>, spectrum: Spectrum, title: String) -> Result<()> {
    let mut pilot = Pilot {
        server,
        shown: spectrum.machine.clone(),
        host_keys: Keys::NONE,
    };
    let settings = Settings {
        title,
        ..Settings::default()
    };
    window::open(
        spectrum,
        settings,
        Some(&mut |spectrum, until| pilot.run(&mut spectrum.machine, until)),
    )
}

struct Pilot<'s, W> {
    server: &'s mut Server<W>,
    /// The machine as the window was last given it.
    shown: Machine,
    host_keys: Keys,
}

impl<W: Write> Pilot<'_, W> {
    fn debuggee(&mut self) -> &mut Debuggee {
        self.server
            .adapter
            .debuggee
            .as_mut()
            .expect("a program has been launched")
    }

    fn run(&mut self, machine: &mut Machine, until: u64) -> Flow {
        if *machine != self.shown {
            self.take_input(machine);
        }
        match until.saturating_sub(machine.now()) {
            // Time may jump, which the window allows for only between frames.
            0 => self.serve_requests(),
            t_states => self.debuggee().advance(t_states),
        }
        let session = &self.debuggee().session;
        machine.clone_from(session.machine());
        let is_running = session.is_going_forwards();
        if session.is_replaying() {
            // The window would lift any key that is not its own.
            machine.set_keys(self.host_keys);
        }
        self.shown.clone_from(machine);
        if self.debuggee().running.is_terminated || self.server.adapter.is_disconnected {
            Flow::Close
        } else if is_running {
            Flow::Running
        } else {
            Flow::Paused
        }
    }

    /// A key that comes up late, perhaps as the debugger took the focus, must not cut a replay short.
    fn take_input(&mut self, machine: &Machine) {
        let mut only_let_go = self.shown.clone();
        only_let_go.set_keys(machine.keys());
        only_let_go.poke(FLAGS, self.shown.peek(FLAGS) & machine.peek(FLAGS));
        let is_deliberate = !self.shown.keys().contains(machine.keys()) || only_let_go != *machine;
        self.host_keys = machine.keys();
        let session = &mut self.debuggee().session;
        if is_deliberate || !session.is_replaying() {
            session.branch(machine.clone());
        }
    }

    fn serve_requests(&mut self) {
        let deadline = Instant::now() + TURN;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let debuggee = self.debuggee();
            let is_rewinding = debuggee.is_moving() && !debuggee.session.is_going_forwards();
            if is_rewinding {
                debuggee.advance(0);
            }
            let patience = if debuggee.is_moving() {
                Duration::ZERO
            } else {
                left
            };
            let answered = self.server.exchange(patience);
            self.server.adapter.is_disconnected |= answered.is_err();
            if self.server.adapter.is_disconnected || !is_rewinding && !answered.unwrap_or(false) {
                return;
            }
        }
    }
}
