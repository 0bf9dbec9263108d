//! From the host's key events to keystrokes and commands.
//!
//! The character that a key types says what it means, on any layout. The key itself only says when
//! it comes up.

use super::shortcuts::{self, Command};
use crate::basic;
use crate::driver::live::{self, Direction, KeyId, Keyboard};
use crate::spectrum::keys::Keys;
use minifb::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// Also sent for each auto-repeat.
    Down(Key),
    Up(Key),
    /// It follows the key that typed it, unless that key has no name.
    Character(char),
    /// As `Down` with its character, for a key that has only a code.
    UnnamedDown(u8, char),
    UnnamedUp(u8),
    FocusLost,
}

/// Above all of minifb's keys.
fn unnamed_id(code: u8) -> KeyId {
    0x100 + KeyId::from(code)
}

/// What the window must act on.
pub(super) enum Request {
    Command(Command),
    /// A key went to the Spectrum.
    Typed,
    /// A character that the Spectrum lacks.
    Alien,
}

#[derive(Default)]
pub(super) struct HostKeys {
    down: Vec<Key>,
}

impl HostKeys {
    pub fn are_all_up(&self) -> bool {
        self.down.is_empty()
    }

    pub fn is_holding(&self, command: Command) -> bool {
        self.down
            .iter()
            .any(|&key| shortcuts::command(key, false) == Some(command))
    }

    /// With `is_covered`, the Spectrum is hidden and gets no new keys.
    pub fn read(
        &mut self,
        events: &[Event],
        keyboard: &mut Keyboard,
        is_covered: bool,
    ) -> Vec<Request> {
        let (mut events, mut requests) = (
            events.iter().flat_map(without_circumflex).peekable(),
            Vec::new(),
        );
        while let Some(event) = events.next() {
            let (key, character) = match event {
                Event::Down(key) if is_modifier(key) => (Some(key), None),
                Event::Down(key) => {
                    match events.next_if(|next| matches!(next, Event::Character(_))) {
                        Some(Event::Character(character)) => (Some(key), Some(character)),
                        _ => (Some(key), None),
                    }
                }
                Event::Character(character) | Event::UnnamedDown(_, character) => {
                    (None, Some(character))
                }
                Event::UnnamedUp(code) => {
                    keyboard.release(unnamed_id(code));
                    continue;
                }
                Event::Up(key) => {
                    self.down.retain(|&down| down != key);
                    keyboard.release(key as KeyId);
                    keyboard.set_shifts(self.shifts());
                    continue;
                }
                Event::FocusLost => {
                    self.down.clear();
                    keyboard.release_all();
                    continue;
                }
            };
            let is_repeat = key.is_some_and(|key| self.down.contains(&key));
            self.down.extend(key.filter(|_| !is_repeat));
            keyboard.set_shifts(self.shifts());
            if let Some(command) = key.and_then(|key| self.command(key, keyboard)) {
                requests.extend((!is_repeat).then_some(Request::Command(command)));
            } else if let Some(meaning) = self.meaning(key, character, keyboard.is_authentic) {
                if !is_covered {
                    let id = match event {
                        Event::UnnamedDown(code, _) => Some(unnamed_id(code)),
                        _ => key.map(|key| key as KeyId),
                    };
                    keyboard.press(meaning, id);
                }
                requests.extend((!is_repeat).then_some(Request::Typed));
            } else if character.is_some_and(|it| !it.is_ascii()) {
                requests.push(Request::Alien);
            }
        }
        requests
    }

    fn has(&self, keys: [Key; 2]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }

    /// Windows sends AltGr as Ctrl with the right Alt.
    fn has_ctrl(&self) -> bool {
        self.has([Key::LeftCtrl, Key::RightCtrl]) && !self.down.contains(&Key::RightAlt)
    }

    fn has_shift(&self) -> bool {
        self.has([Key::LeftShift, Key::RightShift])
    }

    fn has_super(&self) -> bool {
        self.has([Key::LeftSuper, Key::RightSuper])
    }

    fn shifts(&self) -> Keys {
        let only_if = |is_down, keys| if is_down { keys } else { Keys::NONE };
        only_if(self.has_shift(), Keys::CAPS).with(only_if(self.has_ctrl(), Keys::SYM))
    }

    fn command(&self, key: Key, keyboard: &Keyboard) -> Option<Command> {
        if key == Key::V && (self.has_super() || self.has_ctrl() && !keyboard.is_authentic) {
            return Some(Command::Paste);
        }
        shortcuts::command(key, self.has_shift()).filter(|_| !self.down.contains(&Key::LeftAlt))
    }

    fn meaning(
        &self,
        key: Option<Key>,
        character: Option<char>,
        is_authentic: bool,
    ) -> Option<live::Key> {
        if self.has_super() {
            return None;
        }
        if let Some(editing_key) = key.and_then(editing_key) {
            // Alt+Tab and its like are the desktop's.
            return (!self.down.contains(&Key::LeftAlt)).then_some(editing_key);
        }
        // Tools that type for you send a line feed.
        if key.is_none() && character == Some('\n') {
            return Some(live::Key::Enter);
        }
        let name = key.and_then(name_on_spectrum);
        let is_shifted_digit = self.has_shift() && name.is_some_and(|name| name.is_ascii_digit());
        if self.has_ctrl() || is_authentic && is_shifted_digit {
            return Some(live::Key::Chord(Keys::for_code(name?)?.with(self.shifts())));
        }
        let code = match character.filter(|character| !character.is_control()) {
            Some(character) if character.is_ascii() => character as u8,
            // A Greek or Cyrillic layout's keys have Latin letters on them too.
            Some(character) if character.is_alphabetic() && character >= '\u{370}' => name?,
            Some(character) => *basic::encode_text(&character.to_string()).ok()?.first()?,
            None => name.filter(|_| !self.has_shift())?,
        };
        Some(live::Key::Character(code))
    }
}

/// Where `^` is a dead key, the host joins it to the digit or the vowel that follows.
fn without_circumflex(&event: &Event) -> Vec<Event> {
    let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁻âêîôûÂÊÎÔÛ"
        .chars()
        .zip("0123456789(-aeiouAEIOU".chars());
    let typed = match event {
        Event::Character(typed) | Event::UnnamedDown(_, typed) => {
            pairs.find(|pair| pair.0 == typed)
        }
        _ => None,
    };
    typed.map_or(vec![event], |(_, plain)| {
        vec![Event::Character('^'), Event::Character(plain)]
    })
}

pub(super) fn is_modifier(key: Key) -> bool {
    use Key::*;
    matches!(
        key,
        LeftShift
            | RightShift
            | LeftCtrl
            | RightCtrl
            | LeftAlt
            | RightAlt
            | LeftSuper
            | RightSuper
            | CapsLock
    )
}

fn editing_key(key: Key) -> Option<live::Key> {
    Some(match key {
        Key::Left => live::Key::Arrow(Direction::Left),
        Key::Right => live::Key::Arrow(Direction::Right),
        Key::Down => live::Key::Arrow(Direction::Down),
        Key::Up => live::Key::Arrow(Direction::Up),
        Key::Enter | Key::NumPadEnter => live::Key::Enter,
        Key::Backspace => live::Key::Backspace,
        Key::Delete => live::Key::Delete,
        Key::Home => live::Key::Home,
        Key::End => live::Key::End,
        Key::Escape => live::Key::Escape,
        Key::Tab => live::Key::Tab,
        _ => return None,
    })
}

/// minifb numbers the digits and then the letters from 0 to 35.
fn name_on_spectrum(key: Key) -> Option<u8> {
    match key {
        Key::Space => Some(b' '),
        _ => char::from_digit(key as u32, 36).map(|name| name as u8),
    }
}
