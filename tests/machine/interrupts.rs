use crate::rig::{UNCONTENDED, at, model_at};
use zx48::machine::Machine;
use zx48::spectrum::Model;
use zx48::spectrum::sysvars::FRAMES;

fn is_interrupted_after(mut machine: Machine, steps: usize) -> bool {
    machine.registers.iff1 = true;
    (0..=steps).for_each(|_| machine.step());
    machine.registers.pc == 0x38
}

#[test]
fn the_pulse_lasts_32_t_states_with_either_timing() {
    for late_timing in [false, true] {
        let model = Model {
            late_timing,
            ..Model::default()
        };
        let taken = [69887, 0, 31, 32]
            .map(|t| is_interrupted_after(model_at(model, t, UNCONTENDED, &[]), 0));
        assert_eq!(taken, [false, true, true, false]);
    }
}

#[test]
fn ei_and_prefixes_put_the_interrupt_off() {
    let after_one = |code: &[u8]| is_interrupted_after(at(69886, UNCONTENDED, code), 1);
    assert!(after_one(&[0x00]));
    assert!(!after_one(&[0xFB]));
    assert!(!after_one(&[0xDD, 0xDD]));
}

#[test]
fn a_long_run_of_ei_misses_the_interrupt() {
    let mut machine = at(69880, UNCONTENDED, &[0xFB; 20]);
    machine.run_for(200);
    assert_eq!(machine.registers.pc, UNCONTENDED + 50);
}

#[test]
fn an_interrupted_ldir_shows_its_own_address_in_the_flags() {
    let flags = [0x8000, 0xA800].map(|address| {
        let mut machine = at(69880, address, &[0xED, 0xB0]);
        machine.registers.iff1 = true;
        machine.step();
        machine.step();
        (machine.registers.pc, machine.registers.f & 0x28)
    });
    assert_eq!(flags, [(0x38, 0), (0x38, 0x28)]);
}

#[test]
fn the_rom_counts_a_frame_every_69888_t_states() {
    let mut machine = Machine::booted();
    let before = machine.peek_word(FRAMES);
    machine.run_for(10_000 * 69888);
    assert_eq!(machine.peek_word(FRAMES) - before, 10_000);
}

#[test]
fn the_rom_answers_an_nmi_by_restarting() {
    let mut machine = Machine::booted();
    machine.non_maskable_interrupt();
    machine.run(machine.now() + 200, &zx48::machine::Stops::at([0]));
    assert_eq!(machine.registers.pc, 0);
}
