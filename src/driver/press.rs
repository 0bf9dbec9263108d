//! A key press that counts exactly once, however slowly the program draws.

use super::look::{Look, LookKind, Lookout};
use super::{PATIENCE, Spectrum};
use crate::interpreter::NEW_KEY;
use crate::machine::{Machine, Stops};
use crate::spectrum::keys::Keys;
use crate::spectrum::rom;
use crate::spectrum::sysvars::{FLAGS, KSTATE};
use crate::spectrum::timing::CLOCK_HZ;
use anyhow::{Context, Result};
use std::sync::LazyLock;

/// Shorter than the 35 frames after which the ROM repeats a key.
pub(super) const LONGEST_HOLD: u64 = CLOCK_HZ as u64 / 2;

const NO_LOOK: &str = "the program did not look at the keyboard within 60 seconds";

impl Spectrum {
    /// Taps keys in turn, named as in scripts: `"s i caps+space"`.
    pub fn press(&mut self, chords: &str) -> Result<()> {
        chords.split_whitespace().try_for_each(|chord| {
            self.tap(Keys::named(chord).with_context(|| format!("there is no key {chord:?}"))?)
        })
    }

    /// Puts keys down, in no time.
    pub fn hold(&mut self, keys: Keys) {
        self.machine.set_keys(self.machine.keys().with(keys));
    }

    pub fn release(&mut self, keys: Keys) {
        self.machine.set_keys(self.machine.keys().without(keys));
    }

    /// Waits until the program looks at the keyboard, holds the keys for one pass of its key loop,
    /// and returns when it looks again or stops. Fails if it does not look at all.
    pub fn tap(&mut self, keys: Keys) -> Result<()> {
        let (mut lookout, held) = (Lookout::default(), self.machine.keys());
        let program_stopped = self.hold_until_seen(keys, &mut lookout);
        self.machine.set_keys(held);
        if program_stopped? {
            // The program has had this key, so the editor must not.
            self.machine
                .poke(FLAGS, self.machine.peek(FLAGS) & !NEW_KEY);
            return Ok(());
        }
        let until = self.machine.now() + PATIENCE;
        while let Some(look) = lookout.next(self, until)
            && look.kind == LookKind::Editor
            && self.machine.peek(FLAGS) & NEW_KEY != 0
        {}
        Ok(())
    }

    /// Returns whether the program has stopped, and the editor is waiting, with the keys still down.
    fn hold_until_seen(&mut self, keys: Keys, lookout: &mut Lookout) -> Result<bool> {
        // The ROM tests for BREAK between statements, whether or not the program looks.
        if keys == Keys::BREAK && self.editor().is_none() {
            self.hold(keys);
            let first = self.await_look(lookout)?;
            if first.kind != LookKind::Editor {
                return Ok(self.hold_for_a_pass(lookout, first));
            } else if self.report().is_some() {
                return Ok(true);
            }
            // At "scroll?" it is a key like any other.
            self.release(keys);
        }
        let first = self.await_readiness(lookout)?;
        self.hold(keys);
        if first.kind == LookKind::Editor {
            self.hold_for_a_scan();
            return Ok(false);
        }
        Ok(self.hold_for_a_pass(lookout, first))
    }

    /// The editor takes its keys from the interrupt routine, so one scan is all that it needs.
    fn hold_for_a_scan(&mut self) {
        static SCANNED: LazyLock<Stops> = LazyLock::new(|| Stops::at([rom::IN_KEYBOARD]));
        self.run(self.machine.now() + LONGEST_HOLD, &SCANNED);
    }

    pub(super) fn await_look(&mut self, lookout: &mut Lookout) -> Result<Look> {
        let look = lookout.current_or_next(self, self.machine.now() + PATIENCE);
        look.context(NO_LOOK)
    }

    pub(super) fn await_next_look(&mut self, lookout: &mut Lookout) -> Result<Look> {
        lookout
            .next(self, self.machine.now() + PATIENCE)
            .context(NO_LOOK)
    }

    /// Runs to a look at which a new key cannot be mistaken for the last one.
    fn await_readiness(&mut self, lookout: &mut Lookout) -> Result<Look> {
        let mut look = self.await_look(lookout)?;
        let mut unaware = self.unaware_of_release.take();
        let mut passed = Vec::new();
        let until = self.machine.now() + LONGEST_HOLD;
        // A look that waits for no key to be down would swallow the press, so one pass goes by first.
        while look.kind == LookKind::Keys
            && unaware.as_ref().is_none_or(|it| !it.is_empty())
            && !passed.contains(&look.place)
        {
            if let Some(unaware) = &mut unaware {
                unaware.retain(|&place| place != look.place);
            }
            passed.push(look.place);
            look = self.await_next_look(lookout)?;
            if self.machine.now() > until {
                break;
            }
        }
        if look.kind != LookKind::Keys && remembers_a_key(&self.machine) {
            // Five scans make the ROM forget, unless another key is being held.
            for _ in 0..6 {
                if remembers_a_key(&self.machine) {
                    self.wait_frames(1);
                }
            }
            look = self.await_look(lookout)?;
        }
        Ok(look)
    }

    /// Runs until the key should come up. Returns whether that is because the program has ended
    /// in the editor.
    fn hold_for_a_pass(&mut self, lookout: &mut Lookout, first: Look) -> bool {
        let (until, scans_before) = (self.machine.now() + LONGEST_HOLD, lookout.scans);
        let mut passed = Vec::new();
        let mut next = if first.is_past {
            lookout.next(self, until)
        } else {
            Some(first)
        };
        while let Some(look) = next {
            let sees_key = look.kind == LookKind::Keys || lookout.scans > scans_before;
            if look.kind == LookKind::Editor {
                return true;
            } else if passed.contains(&look.place) {
                passed.retain(|&place| place != look.place);
                break;
            } else if sees_key {
                passed.push(look.place);
            }
            next = lookout.next(self, until);
        }
        self.unaware_of_release = (first.kind == LookKind::Keys).then_some(passed);
        false
    }
}

/// Whether either half of KSTATE is in use. The ROM takes a key that it remembers to be still held.
fn remembers_a_key(machine: &Machine) -> bool {
    const FREE: u8 = 0x80;
    machine.peek(KSTATE) & machine.peek(KSTATE + 4) & FREE == 0
}
