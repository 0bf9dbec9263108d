//! The 48K's hardware: one small test for each fact, and the public test programs.

#[path = "../common/mod.rs"]
mod common;
mod contention;
mod equivalence;
mod interrupts;
mod picture;
mod ports;
mod rig;
mod sound;
mod test_programs;
