//! The deck, the traps, and opening and converting files.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod commands;
mod deck;
mod opening;
mod saving;
mod traps;
