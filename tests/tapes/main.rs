//! The deck, the traps, and opening and converting files.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod deck;
mod traps;
