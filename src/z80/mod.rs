//! The Zilog Z80 (NMOS), generic over its [`Bus`]. It knows nothing of the Spectrum.
//!
//! Each family of instructions is written once, over the bit fields of its opcode. Everything is
//! inlined, so where the opcode is a constant the compiler leaves only that one instruction.

mod arithmetic;
mod bits;
mod block;
mod bus;
mod control;
mod cpu;
mod decode;
pub mod flags;
mod loads;
mod operands;
mod registers;

pub use bus::Bus;
pub use cpu::Cpu;
pub use decode::Page;
use operands::Index;
pub use registers::{InterruptMode, LastInstruction, Registers};
