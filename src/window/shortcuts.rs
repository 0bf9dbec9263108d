//! The window's own keys.

use minifb::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Help,
    QuickSave,
    QuickLoad,
    Pause,
    Restart,
    Reset,
    Rewind,
    FastForward,
    SwitchKeyboard,
    NextJoystick,
    Screenshot,
    RecordGif,
    RecordWav,
    Expect,
    Paste,
    Copy,
}

pub(super) struct Shortcut {
    pub key: Key,
    pub shift: bool,
    pub command: Command,
    pub label: &'static str,
}

const fn plain(key: Key, command: Command, label: &'static str) -> Shortcut {
    Shortcut {
        key,
        shift: false,
        command,
        label,
    }
}

const fn shifted(key: Key, command: Command, label: &'static str) -> Shortcut {
    Shortcut {
        key,
        shift: true,
        command,
        label,
    }
}

pub(super) const SHORTCUTS: [Shortcut; 15] = [
    plain(Key::F1, Command::Help, "this help"),
    plain(Key::F2, Command::QuickSave, "quick save"),
    plain(Key::F3, Command::QuickLoad, "quick load"),
    plain(Key::F4, Command::Pause, "pause"),
    plain(Key::F5, Command::Restart, "reload and run"),
    plain(Key::F6, Command::Rewind, "hold: rewind"),
    plain(Key::F7, Command::FastForward, "hold: go fast"),
    plain(Key::F8, Command::SwitchKeyboard, "keyword keys"),
    plain(Key::F9, Command::NextJoystick, "joystick"),
    plain(Key::F10, Command::Screenshot, "screenshot"),
    plain(Key::F11, Command::RecordGif, "record a GIF"),
    plain(Key::F12, Command::Expect, "add an expect"),
    shifted(Key::F5, Command::Reset, "reset"),
    shifted(Key::F10, Command::Copy, "copy as text"),
    shifted(Key::F11, Command::RecordWav, "record sound"),
];

/// Shift is ignored where it makes no other command, as a game may be using it.
pub(super) fn command(key: Key, shift: bool) -> Option<Command> {
    match key {
        Key::Pause => Some(Command::Pause),
        Key::Insert if shift => Some(Command::Paste),
        _ => {
            let fits = |it: &&Shortcut| it.key == key && (shift || !it.shift);
            SHORTCUTS
                .iter()
                .rfind(fits)
                .map(|shortcut| shortcut.command)
        }
    }
}
