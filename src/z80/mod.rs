//! The Zilog Z80 (NMOS).

mod registers;

pub use registers::{InterruptMode, LastInstruction, Registers};
