//! A ZX Spectrum 48K.

pub mod basic;
pub mod files;
pub mod formats;
pub mod machine;
pub mod spectrum;
pub mod z80;
