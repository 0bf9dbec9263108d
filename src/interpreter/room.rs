//! Growing and shrinking the interpreter's areas, as the ROM's MAKE-ROOM and RECLAIM do.

use crate::machine::Machine;
use crate::spectrum::sysvars::{STKEND, VARS};
use anyhow::{Result, ensure};
use std::ops::Range;

/// The ROM keeps this much free below the machine stack.
const MARGIN: usize = 80;

/// Puts `bytes` in the place of `old`, and moves all that lies above with its fourteen pointers.
pub(super) fn replace(machine: &mut Machine, old: Range<u16>, bytes: &[u8]) -> Result<()> {
    let top = machine.peek_word(STKEND);
    ensure!(
        old.start <= old.end && old.end <= top,
        "BASIC's memory is not in order"
    );
    let needed = usize::from(top) - old.len() + bytes.len() + MARGIN;
    let excess = needed.saturating_sub(machine.registers.sp.into());
    ensure!(
        excess == 0,
        "it is {excess} bytes too big for the Spectrum's memory"
    );

    let moved = [bytes, &machine.memory()[old.end.into()..=top.into()]].concat();
    machine.write_bytes(old.start, &moved);
    let growth = bytes.len().wrapping_sub(old.len()) as u16;
    for variable in (VARS..=STKEND).step_by(2) {
        let pointer = machine.peek_word(variable);
        if pointer > old.start && pointer >= old.end {
            machine.poke_word(variable, pointer.wrapping_add(growth));
        }
    }
    Ok(())
}
