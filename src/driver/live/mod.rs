//! A Spectrum that a person uses in real time: all of the window's work that needs no window.
//!
//! A [`Session`] is given keys as they come, and is ticked fifty times a second.

mod console;
mod editing;
mod fingers;
mod folder;
mod history;
mod key;
mod keyboard;
mod notice;
mod pace;
mod pass;
mod paste;
mod recovery;
mod saves;
mod script_file;
mod session;
mod sound_queue;
mod tick;
mod transcript;

pub use folder::Folder;
pub use key::{Direction, Joystick, Key, KeyId};
pub use keyboard::Keyboard;
pub use notice::Notice;
pub use pace::Pace;
pub use script_file::ScriptFile;
pub use session::Session;
pub use sound_queue::SoundQueue;
pub use tick::{Flow, Pilot, Tick};
