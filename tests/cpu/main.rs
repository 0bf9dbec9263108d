//! The processor alone, against two public sets of vectors and a second implementation.

#[path = "../common/mod.rs"]
mod common;
mod fuse;
mod interrupts;
mod recorder;
mod second_opinion;
mod single_step;
