//! Holding keys down for a running program, so that each tap counts and counts once.
//!
//! A key stays down while the host's does, and longer if the program has yet to see it. When the
//! machine runs faster than the finger, the key comes up after one pass of the key loop, and goes
//! down again only if it turns out to be held.

use super::key::{Key, KeyId};
use super::keyboard::Stroke;
use super::pass::{Glance, KeyLoop, Pass};
use crate::spectrum::keys::Keys;

/// In ticks: a key that is down for this long is being held.
const LONG_PRESS: u64 = 15;
/// In frames: how long a tap lasts if the program is not known to look at all.
const BLIND_TAP: u32 = 3;
/// In frames: the ROM tests for BREAK only between statements, and some take seconds.
const BLIND_BREAK: u32 = 100;
/// The ROM remembers two keys, each for five scans after it comes up.
const SCANS_TO_FORGET: u32 = 6;

/// The circumstances in which keys are put down and lifted.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub tick: u64,
    pub now: u64,
    pub scans: u32,
    /// The machine is running faster than real time.
    pub is_fast: bool,
    /// The program has not looked at the keyboard for a long while.
    pub is_deaf: bool,
}

struct Finger {
    stroke: Stroke,
    keys: Keys,
    pass: Pass,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Pressing,
    /// Up on the host, but not yet seen.
    Lingering,
    /// Still down on the host, but seen once by a machine that is running fast.
    Hovering,
    Holding,
}

/// The time after a key has come up in which the program has not seen that it has.
struct Gap {
    keys: Keys,
    pass: Pass,
    /// The key was down longer than on the host, so the host's own gap has been used up.
    holds_back_all: bool,
}

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<Finger>,
    gap: Option<Gap>,
    key_loop: KeyLoop,
}

impl Fingers {
    pub fn press(&mut self, stroke: Stroke, keys: Keys, moment: Moment) {
        let state = if stroke.id.is_some() {
            State::Pressing
        } else {
            State::Lingering
        };
        let pass = Pass::new(moment.scans, &self.key_loop);
        self.down.push(Finger {
            stroke,
            keys,
            pass,
            state,
        });
    }

    /// Whether these keys would be taken for a press of their own if they went down now.
    pub fn can_press(&self, keys: Keys, moment: Moment) -> bool {
        let is_clear = |gap: &Gap| {
            let shifts = Keys::CAPS.with(Keys::SYM);
            let is_same = gap.keys.without(shifts) == keys.without(shifts);
            let scans = if is_same {
                SCANS_TO_FORGET
            } else {
                SCANS_TO_FORGET / 2
            };
            let is_forgotten = !gap.pass.reads_last_key || gap.pass.scans >= scans;
            !is_same && !gap.holds_back_all
                || gap.pass.is_over(moment.now) && is_forgotten
                || moment.is_deaf && gap.pass.frames >= scans
        };
        let is_leaving = |finger: &Finger| finger.stroke.id.is_none();
        !self.down.iter().any(is_leaving) && self.gap.as_ref().is_none_or(is_clear)
    }

    /// The host's key has come up.
    pub fn release(&mut self, is_released: impl Fn(KeyId) -> bool, now: u64) {
        for finger in &mut self.down {
            if finger.stroke.id.take_if(|id| is_released(*id)).is_some()
                && finger.state == State::Pressing
                && !finger.pass.is_over(now)
            {
                finger.state = State::Lingering;
            }
        }
    }

    /// A letter that is held while Shift comes up is a capital no longer.
    pub fn release_shift(&mut self) {
        for finger in self
            .down
            .iter_mut()
            .filter(|finger| finger.pass.has_begun())
        {
            if matches!(finger.stroke.key, Key::Character(_)) {
                finger.keys = finger.keys.without(Keys::CAPS);
            }
        }
    }

    pub fn note_look(&mut self, glance: Glance) {
        self.key_loop.note(glance);
        self.passes().for_each(|pass| pass.note(glance));
    }

    /// The look about to be made is the first to see the changes just made.
    pub fn note_first_look(&mut self, glance: Glance) {
        self.passes()
            .filter(|pass| !pass.has_begun())
            .for_each(|pass| pass.note(glance));
    }

    pub fn note_frame(&mut self) {
        self.passes()
            .for_each(|pass| pass.frames = pass.frames.saturating_add(1));
    }

    fn passes(&mut self) -> impl Iterator<Item = &mut Pass> {
        let down = self.down.iter_mut().map(|finger| &mut finger.pass);
        down.chain(self.gap.as_mut().map(|gap| &mut gap.pass))
    }

    /// Lifts the keys that have been down for long enough.
    pub fn lift(&mut self, moment: Moment) {
        self.down.retain_mut(|finger| {
            let is_break = finger.stroke.key == Key::Escape;
            let blind_frames = if is_break { BLIND_BREAK } else { BLIND_TAP };
            let is_done = finger.pass.is_over(moment.now)
                || moment.is_deaf && finger.pass.frames >= blind_frames;
            let (before, is_held) = (finger.state, finger.stroke.id.is_some());
            if is_held && moment.tick >= finger.stroke.tick + LONG_PRESS && is_done {
                finger.state = State::Holding;
            } else if is_held && moment.is_fast && is_done {
                finger.state = State::Hovering;
            }
            let stays = is_held || !is_done;
            if before != State::Hovering && (!stays || finger.state == State::Hovering) {
                self.gap = Some(Gap {
                    keys: finger.keys,
                    pass: Pass::new(moment.scans, &self.key_loop),
                    holds_back_all: before == State::Lingering,
                });
            }
            stays
        });
    }

    /// Lifts every key, and returns the strokes that the program never saw.
    pub fn lift_all(&mut self) -> Vec<Stroke> {
        (self.gap, self.key_loop) = Default::default();
        let is_unseen = |it: &Finger| !it.pass.has_begun() && it.stroke.key != Key::Escape;
        self.down
            .drain(..)
            .filter(is_unseen)
            .map(|finger| finger.stroke)
            .collect()
    }

    /// Whether no look can change anything.
    pub fn are_settled(&self, now: u64) -> bool {
        let is_past = |gap: &Gap| gap.pass.is_over(now) && gap.pass.scans >= SCANS_TO_FORGET;
        self.down.iter().all(|finger| finger.pass.is_over(now))
            && self.gap.as_ref().is_none_or(is_past)
    }

    /// All that is down, with the host's own Shift and Ctrl where they spoil nothing.
    pub fn keys(&self, shifts: Keys) -> Keys {
        let down = || {
            self.down
                .iter()
                .filter(|finger| finger.state != State::Hovering)
        };
        let is_arrow = |finger: &Finger| matches!(finger.stroke.key, Key::Arrow(_));
        let hides_shift = |it: &Finger| it.stroke.key.hides_shift() || it.stroke.id.is_none();
        // An arrow's CAPS SHIFT would turn SPACE into BREAK.
        let only_arrows = down().all(is_arrow);
        let own = |finger: &Finger| match is_arrow(finger) && !only_arrows {
            true => finger.keys.without(Keys::CAPS),
            false => finger.keys,
        };
        let shifts = if down().any(hides_shift) {
            Keys::NONE
        } else {
            shifts
        };
        down().map(own).fold(shifts, Keys::with)
    }
}
