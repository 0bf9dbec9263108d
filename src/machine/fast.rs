//! The fast interpreter: a function for each opcode, which ends by calling the next one's.
//!
//! The compiler makes jumps of those calls, so the clock and PC stay in the host's registers and
//! each opcode has a branch of its own for the host to predict.

use super::board::Board;
use super::fast_bus::FastBus;
use super::stops::{BLOCK, KeyboardRead, Marks, Stops};
use super::{Machine, rom_blocks};
use crate::z80::{Cpu, Page, Registers};

/// Bounds the depth of calls, in case the compiler has not made jumps of them.
const LONGEST_CHAIN: u32 = 8192;

/// When to leave the interpreter, and why it was left.
struct Exit<'s> {
    deadline: u32,
    marks: &'s Marks,
    heeded_marks: u8,
    at_keyboard_reads: bool,
    keyboard_read: Option<KeyboardRead>,
}

impl Machine {
    /// Runs at least one instruction, and stops early at any marked address.
    pub(super) fn run_fast(&mut self, deadline: u32, stops: &Stops) -> Option<KeyboardRead> {
        let (regs, board, marks) = (&mut self.registers, &mut self.board, &*stops.marks);
        let (block_limit, chain_limit) =
            (rom_blocks::latest_start(deadline), self.t + LONGEST_CHAIN);
        let blocks_fit = self.has_genuine_rom && self.t < block_limit;
        if blocks_fit && marks[usize::from(regs.pc)] & BLOCK != 0 {
            self.t = rom_blocks::run(regs, board, self.t, block_limit.min(chain_limit), marks);
            return None;
        }
        let mut exit = Exit {
            deadline: deadline.min(chain_limit),
            marks,
            heeded_marks: if blocks_fit { !0 } else { !BLOCK },
            at_keyboard_reads: stops.at_keyboard_reads,
            keyboard_read: None,
        };
        self.t = interpret(regs, board, self.t, &mut exit);
        exit.keyboard_read
    }
}

type FastCpu<'m> = Cpu<'m, FastBus<'m, false>>;

impl Exit<'_> {
    /// Asked after each instruction, with its address.
    #[inline(always)]
    fn is_due(&mut self, cpu: &mut FastCpu, instruction: u16) -> bool {
        if let Some(port) = cpu.bus.keyboard_read.take()
            && self.at_keyboard_reads
        {
            self.keyboard_read = Some(KeyboardRead { instruction, port });
            return true;
        }
        cpu.bus.mode_changed
            || cpu.bus.t >= self.deadline
            || self.marks[usize::from(cpu.pc)] & self.heeded_marks != 0
    }
}

/// A quick build has no functions for opcodes.
#[cfg(not(specialised))]
fn interpret(regs: &mut Registers, board: &mut Board, t: u32, exit: &mut Exit) -> u32 {
    let mut cpu = Cpu::new(regs, FastBus::new(board, t));
    loop {
        let (instruction, (page, opcode)): (u16, (Page, u8)) = (cpu.pc, cpu.decode());
        cpu.run(page, opcode);
        if exit.is_due(&mut cpu, instruction) {
            return cpu.finish().t;
        }
    }
}

#[cfg(specialised)]
use threaded::interpret;

#[cfg(specialised)]
mod threaded {
    use super::{Board, Cpu, Exit, FastBus, Page, Registers};

    /// Takes the time, PC and the fetches not yet added to R. Returns the time.
    type Handler = fn(&mut Registers, &mut Board, u32, u16, u8, &mut Exit) -> u32;

    const PAGES: [Page; 7] = [
        Page::Main,
        Page::Cb,
        Page::Ed,
        Page::Dd,
        Page::Fd,
        Page::DdCb,
        Page::FdCb,
    ];

    static HANDLERS: [[Handler; 256]; PAGES.len()] =
        seq_macro::seq!(PAGE in 0..7 { [#(page::<PAGE>(),)*] });

    const fn page<const PAGE: usize>() -> [Handler; 256] {
        seq_macro::seq!(OPCODE in 0..=255 { [#(handler::<PAGE, OPCODE>,)*] })
    }

    pub(super) fn interpret(
        regs: &mut Registers,
        board: &mut Board,
        t: u32,
        exit: &mut Exit,
    ) -> u32 {
        let pc = regs.pc;
        dispatch(regs, board, t, pc, 0, exit)
    }

    #[inline(always)]
    fn dispatch(
        regs: &mut Registers,
        board: &mut Board,
        t: u32,
        pc: u16,
        fetches: u8,
        exit: &mut Exit,
    ) -> u32 {
        HANDLERS[Page::Main as usize][usize::from(board.load(pc))](
            regs, board, t, pc, fetches, exit,
        )
    }

    fn handler<const PAGE: usize, const OPCODE: u8>(
        regs: &mut Registers,
        board: &mut Board,
        t: u32,
        pc: u16,
        fetches: u8,
        exit: &mut Exit,
    ) -> u32 {
        if const { PAGE == Page::Main as usize && matches!(OPCODE, 0xCB | 0xDD | 0xED | 0xFD) } {
            let byte = |offset| {
                if offset == 0 {
                    OPCODE
                } else {
                    board.load(pc.wrapping_add(offset))
                }
            };
            let (page, opcode) = Page::decode(byte);
            return HANDLERS[page as usize][usize::from(opcode)](regs, board, t, pc, fetches, exit);
        }
        let mut cpu = Cpu::new(regs, FastBus::new(board, t));
        (cpu.pc, cpu.fetches) = (pc, fetches);
        cpu.run(const { PAGES[PAGE] }, OPCODE);
        if exit.is_due(&mut cpu, pc) {
            std::hint::cold_path();
            return cpu.finish().t;
        }
        let (t, pc, fetches) = (cpu.bus.t, cpu.pc, cpu.fetches);
        dispatch(regs, board, t, pc, fetches, exit)
    }
}
