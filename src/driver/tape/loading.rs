//! Knowing when a tape has loaded.

use crate::driver::Spectrum;
use crate::machine::{Machine, Stop, Stops};
use crate::spectrum::rom;
use crate::spectrum::sysvars::{NSPPC, PPC};
use crate::spectrum::timing::{self, CLOCK_HZ};
use std::sync::LazyLock;

/// A program that asks for no more of the tape in this long has loaded.
const QUIET: u64 = 20 * CLOCK_HZ as u64;
/// All the time that a tape's programs may spend between its blocks.
const TIME_BETWEEN_BLOCKS: u64 = 900 * CLOCK_HZ as u64;

/// LD-BYTES has read a block's last byte.
const LD_END: u16 = 0x05DF;
/// It ends here, also after an error, unless it was entered part of the way through.
const SA_LD_RET: u16 = 0x053F;
/// Where it returns to when BASIC is loading a file's data.
const IN_LD_BLOCK: u16 = 0x0805;
/// A statement has ended.
const STMT_RET: u16 = 0x1B76;

static BLOCK_ENDS: LazyLock<Stops> = LazyLock::new(|| Stops::at([LD_END, SA_LD_RET]));

impl Spectrum {
    /// Runs until the program has taken all that it wants of the tape, and no further.
    pub fn finish_loading(&mut self) {
        let duration = self.machine.deck().tape().duration();
        let deadline = self.machine.now() + 2 * duration + TIME_BETWEEN_BLOCKS;
        let mut furthest = 0.0;
        while self.machine.deck().has_more() && self.machine.now() < deadline {
            if self.machine.is_loading() && !self.machine.is_at(&BLOCK_ENDS) {
                self.run(self.machine.frame_end(), &BLOCK_ENDS);
                continue;
            }
            furthest = self.machine.deck().progress().max(furthest);
            let Some(time) = time_of_next_load(self.machine.clone(), furthest) else {
                break;
            };
            self.run(time, &Stops::none());
        }
        self.finish_load_statement();
    }

    /// Lets BASIC's LOAD end, and if nothing is to run next, lets it show its report.
    fn finish_load_statement(&mut self) {
        let machine = &self.machine;
        let stacked = |depth: u16| machine.peek_word(machine.registers.sp.wrapping_add(2 * depth));
        if !(0..4).any(|depth| stacked(depth) == IN_LD_BLOCK) {
            return;
        }
        let soon = self.machine.now() + timing::frames(50);
        let stop = self.run(soon, &Stops::at([STMT_RET, rom::MAIN_4]));
        let has_report = self.machine.registers.pc == rom::MAIN_4;
        let jumps = self.machine.peek(NSPPC) < 0x80;
        let was_typed = self.machine.peek_word(PPC) > 9999;
        if stop == Stop::Address && (has_report || was_typed && !jumps) {
            self.run(soon, &Stops::at([rom::KEY_INPUT, rom::PAUSE_1]));
            self.wait_frames(2);
        }
    }
}

/// Looks ahead on a copy. A program that rewinds the tape is not loading more of it.
fn time_of_next_load(mut machine: Machine, furthest: f64) -> Option<u64> {
    let deadline = machine.now() + QUIET;
    while machine.now() < deadline {
        let stop = machine.run(machine.frame_end(), &BLOCK_ENDS);
        let is_reading = stop == Stop::Address || machine.is_loading();
        let deck = machine.deck();
        if !deck.has_more() || is_reading && deck.progress() > furthest {
            return Some(machine.now());
        }
    }
    None
}
