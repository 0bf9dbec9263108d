//! Times from the comp.sys.sinclair FAQ's 48K reference, and for IR from Fuse's test cases.

use crate::rig::{CONTENDED, HALT, IN_A_C, UNCONTENDED, at, model_at, time_step};
use zx48::spectrum::Model;

fn nop_delay(t: u32) -> u64 {
    time_step(&mut at(t, CONTENDED, &[])) - 4
}

#[test]
fn the_pattern_starts_at_14335() {
    let delays: Vec<u64> = (14334..14345).map(nop_delay).collect();
    assert_eq!(delays, [0, 6, 5, 4, 3, 2, 1, 0, 0, 6, 5]);
}

#[test]
fn only_the_paper_of_192_lines_is_contended() {
    let last_line = 14335 + 191 * 224;
    let times = [
        14335 + 120,
        14335 + 128,
        14335 + 223,
        14335 + 224,
        last_line,
        last_line + 224,
        14335 + 55000,
    ];
    assert_eq!(times.map(nop_delay), [6, 0, 0, 6, 6, 0, 0]);
}

#[test]
fn only_the_lower_16k_of_ram_is_contended() {
    let times =
        [0x4000, 0x7FFF, 0x8000, 0xC000].map(|address| time_step(&mut at(14335, address, &[])));
    assert_eq!(times, [10, 10, 4, 4]);
}

#[test]
fn late_timing_is_one_t_state_later() {
    let late = Model {
        late_timing: true,
        ..Model::default()
    };
    let times = [14335, 14336].map(|t| time_step(&mut model_at(late, t, CONTENDED, &[])));
    assert_eq!(times, [4, 10]);
}

#[test]
fn a_write_waits_as_a_fetch_does() {
    // The reference's own example: LD (HL),A at 25000 with HL at 26000 ends at 14352.
    let mut machine = at(14335, 25000, &[0x77]);
    machine.registers.set_hl(26000);
    machine.step();
    assert_eq!(machine.now(), 14352);
}

#[test]
fn ports_have_four_patterns() {
    // The port cycle starts at 14335: N:4, N:1 C:3, C:1 C:3, and C:1 four times.
    let times = [0x80FF, 0x80FE, 0x40FE, 0x40FF].map(|port| {
        let mut machine = at(14335 - 8, UNCONTENDED, &IN_A_C);
        machine.registers.set_bc(port);
        time_step(&mut machine) - 12
    });
    assert_eq!(times, [0, 5, 6, 6 + 6]);
}

#[test]
fn idle_t_states_wait_when_i_points_at_contended_memory() {
    const INC_BC: u8 = 0x03;
    let times = [0x3F, 0x40].map(|i| {
        let mut machine = at(14335 - 4, UNCONTENDED, &[INC_BC]);
        machine.registers.i = i;
        time_step(&mut machine)
    });
    assert_eq!(times, [6, 12]);
}

#[test]
fn a_halted_processor_fetches_from_the_next_address() {
    let times = [0x7FFE, 0x7FFF].map(|address| {
        let mut machine = at(14335 - 4, address, &[HALT]);
        machine.step();
        time_step(&mut machine)
    });
    assert_eq!(times, [10, 4]);
}
