//! SNA: the registers as the Mirage Microdriver kept them, PC on the stack, then RAM.

use super::{Snapshot, interrupt_mode, other_machine};
use crate::formats::{reader::Reader, writer::Writer};
use crate::spectrum::{RAM_SIZE, RAM_START};
use anyhow::{Result, bail, ensure};

const SIZE: usize = 27 + RAM_SIZE;
const SIZES_128K: [usize; 2] = [131_103, 147_487];
const IFF2: u8 = 4;

pub fn decode(bytes: &[u8]) -> Result<Snapshot> {
    match bytes.len() {
        SIZE => {}
        size if SIZES_128K.contains(&size) => return Err(other_machine("Spectrum 128K")),
        size => bail!("a 48K SNA snapshot is {SIZE} bytes, but this ends at offset {size}"),
    }
    let mut file = Reader::new(bytes);
    let mut snapshot = Snapshot::blank();
    let r = &mut snapshot.registers;
    r.i = file.u8()?;
    for pair in [&mut r.hl_alt, &mut r.de_alt, &mut r.bc_alt, &mut r.af_alt] {
        *pair = file.u16()?;
    }
    r.set_hl(file.u16()?);
    r.set_de(file.u16()?);
    r.set_bc(file.u16()?);
    (r.iy, r.ix) = (file.u16()?, file.u16()?);
    r.iff2 = file.u8()? & IFF2 != 0;
    r.iff1 = r.iff2;
    r.r = file.u8()?;
    r.set_af(file.u16()?);
    let sp = file.u16()?;
    r.sp = sp.wrapping_add(2);
    r.interrupt_mode = interrupt_mode(file.u8()? & 3, 25)?;
    snapshot.ula_output = file.u8()? & 7;
    snapshot.ram.copy_from_slice(file.rest());
    let pc = [sp, sp.wrapping_add(1)].map(|address| snapshot.peek(address));
    snapshot.registers.pc = u16::from_le_bytes(pc);
    Ok(snapshot)
}

pub fn encode(snapshot: &Snapshot) -> Result<Vec<u8>> {
    let r = &snapshot.registers;
    let sp = r.sp.wrapping_sub(2);
    ensure!(
        (RAM_START..u16::MAX).contains(&sp),
        "SNA keeps PC on the stack, and SP = {} leaves no room in RAM for it; use .szx or .z80",
        r.sp
    );
    let mut file = vec![r.i];
    file.words(&[r.hl_alt, r.de_alt, r.bc_alt, r.af_alt]);
    file.words(&[r.hl(), r.de(), r.bc(), r.iy, r.ix]);
    file.extend([u8::from(r.iff2) * IFF2, r.r]);
    file.words(&[r.af(), sp]);
    file.extend([r.interrupt_mode as u8, snapshot.ula_output & 7]);
    let stack = file.len() + usize::from(sp - RAM_START);
    file.extend(snapshot.ram.iter());
    file[stack..stack + 2].copy_from_slice(&snapshot.stored_pc().to_le_bytes());
    Ok(file)
}
