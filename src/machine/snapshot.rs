//! Between a machine and a snapshot of it.

use super::Machine;
use crate::formats::snapshot::Snapshot;
use crate::spectrum::rom::Rom;
use crate::spectrum::{RAM_START, ports, timing};

impl Machine {
    pub fn from_snapshot(snapshot: &Snapshot, rom: &Rom) -> Self {
        let mut machine = Self::new(rom, snapshot.model);
        machine.registers = snapshot.registers;
        machine.board.memory[RAM_START.into()..].copy_from_slice(&*snapshot.ram);
        let output = snapshot.ula_output & ports::OUTPUTS;
        machine.board.ula_output = output;
        machine.board.trace.restart(output);
        machine.last_frame.restart(output);
        let since_interrupt = snapshot.frame_time % timing::FRAME;
        machine.t = (since_interrupt + machine.interrupt_time()) % timing::FRAME;
        machine
    }

    pub fn snapshot(&self) -> Snapshot {
        let ram = self.memory().last_chunk().expect("RAM is in memory");
        Snapshot {
            registers: self.registers,
            ram: Box::new(*ram),
            ula_output: self.board.ula_output,
            frame_time: self.since_interrupt(),
            model: self.model(),
        }
    }
}
