//! Picture, sound and screen text, worked out from a machine only when somebody wants them.

mod animation;
mod glyphs;
mod picture;
mod png;
mod sound;
mod text;

pub use animation::Animation;
pub use picture::Picture;
pub use sound::{Speaker, Wave};
pub use text::{ScreenText, find_text, row_text, shows_row, shows_text_at};
