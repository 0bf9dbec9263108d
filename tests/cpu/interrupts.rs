//! Interrupts, which neither set of vectors covers. Times are from Zilog's manual.

use crate::recorder::{Recorder, interrupt_mode};
use zx48::z80::{Registers, flags};

fn after(program: &[u8], steps: usize) -> (Registers, Recorder) {
    let mut bus = Recorder::new(vec![0; 0x10000]);
    bus.memory[0x1234..][..program.len()].copy_from_slice(program);
    let mut regs = Registers {
        pc: 0x1234,
        sp: 0x9000,
        i: 0x80,
        iff1: true,
        iff2: true,
        ..Registers::default()
    };
    (0..steps).for_each(|_| bus.step(&mut regs));
    bus.cycles.clear();
    (regs, bus)
}

#[test]
fn each_mode_reaches_its_handler_in_its_time() {
    for (mode, handler, t_states) in [(0, 0x38, 13), (1, 0x38, 13), (2, 0xABCD, 19)] {
        let (mut regs, mut bus) = after(&[], 0);
        bus.memory[0x80FF..=0x8100].copy_from_slice(&[0xCD, 0xAB]);
        regs.interrupt_mode = interrupt_mode(mode);
        bus.with(&mut regs, |cpu| cpu.interrupt());
        assert_eq!(
            (regs.pc, regs.memptr, bus.t_states()),
            (handler, handler, t_states)
        );
        assert_eq!((regs.iff1, regs.iff2, regs.r), (false, false, 1));
        assert_eq!(bus.memory[0x8FFE..0x9000], [0x34, 0x12]);
    }
}

#[test]
fn nmi_keeps_iff2_for_retn_and_returns_past_a_halt() {
    let (mut regs, mut bus) = after(&[0x76], 3);
    bus.memory[0x66..0x68].copy_from_slice(&[0xED, 0x45]);
    bus.with(&mut regs, |cpu| cpu.non_maskable_interrupt());
    assert_eq!((regs.pc, bus.t_states()), (0x66, 11));
    assert_eq!((regs.iff1, regs.iff2, regs.halted), (false, true, false));
    bus.step(&mut regs);
    assert_eq!((regs.pc, regs.iff1), (0x1235, true));
}

#[test]
fn no_interrupt_follows_ei_or_a_prefix() {
    let program = [0xFB, 0xDD, 0xFD, 0x00];
    let accepts = [1, 2, 3].map(|steps| after(&program, steps).0.accepts_interrupt());
    assert_eq!(accepts, [false, false, true]);
}

#[test]
fn an_interrupt_spoils_the_flag_from_ld_a_i() {
    let (mut regs, mut bus) = after(&[0xED, 0x57], 1);
    assert_ne!(regs.f & flags::PARITY, 0);
    bus.with(&mut regs, |cpu| cpu.interrupt());
    assert_eq!(regs.f & flags::PARITY, 0);
}
