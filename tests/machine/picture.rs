//! Latch times are those of Ivan Kosarev's notes on screen timing, which count from one T-state earlier.

use crate::rig::{OUT_A_FE, UNCONTENDED, at, finish_frame};
use zx48::machine::Machine;
use zx48::output::Picture;
use zx48::spectrum::rom;

fn paper_pixel(picture: &Picture, x: usize, y: usize) -> u8 {
    picture.pixel(Picture::PAPER_LEFT + x, Picture::PAPER_TOP + y)
}

#[test]
fn ink_paper_bright_and_flash() {
    let mut machine = at(0, UNCONTENDED, &[0x76]);
    machine.write_bytes(0x4000, &[0x80, 0x80, 0x80]);
    machine.write_bytes(0x5800, &[0o012, 0o112, 0o212]);
    let colours = |frames: u64| {
        let mut machine = machine.clone();
        machine.run_for(frames * 69888);
        [0, 1, 8, 9, 16, 17].map(|x| paper_pixel(&Picture::of(&machine), x, 0))
    };
    assert_eq!(colours(16), [2, 1, 10, 9, 2, 1]);
    assert_eq!(colours(17), [2, 1, 10, 9, 1, 2]);
    assert_eq!(colours(33), colours(16));
}

#[test]
fn an_attribute_shows_from_the_line_whose_fetch_it_beats() {
    const LD_HL_A: u8 = 0x77;
    let first_red_line = |write_starts: u32| {
        let mut machine = at(write_starts - 4, UNCONTENDED, &[LD_HL_A]);
        machine.registers.set_hl(0x5802);
        machine.registers.a = 0o020;
        finish_frame(&mut machine);
        (0..8).find(|&y| paper_pixel(&Picture::of(&machine), 16, y) == 2)
    };
    let times = [14342, 14343, 14342 + 3 * 224, 14343 + 7 * 224];
    assert_eq!(times.map(first_red_line), [Some(0), Some(1), Some(3), None]);
}

#[test]
fn writes_after_the_frame_do_not_show_in_it() {
    let mut machine = at(0, UNCONTENDED, &[0x76]);
    finish_frame(&mut machine);
    machine.poke(0x5800, 0o020);
    assert_eq!(paper_pixel(&Picture::of(&machine), 0, 0), 0);
    finish_frame(&mut machine);
    assert_eq!(paper_pixel(&Picture::of(&machine), 0, 0), 2);
}

#[test]
fn the_border_changes_every_four_t_states() {
    let first_red_pixel = |port_cycle_starts: u32| {
        let mut machine = at(port_cycle_starts - 224 - 7, UNCONTENDED, &OUT_A_FE);
        machine.registers.a = 2;
        finish_frame(&mut machine);
        let picture = Picture::of(&machine);
        (0..Picture::WIDTH).find(|&x| picture.pixel(x, Picture::PAPER_TOP - 1) == 2)
    };
    assert_eq!(
        [14334, 14335, 14338, 14339].map(first_red_pixel),
        [24, 32, 32, 40].map(Some)
    );
}

#[test]
fn a_refresh_in_contended_memory_makes_snow() {
    let first_cells = |i: u8, fetch_starts: u32| {
        let mut machine = at(0, UNCONTENDED, &[]);
        machine.write_bytes(0x5800, &[0o010, 0o020, 0o030, 0, 0, 0o060]);
        let mut snapshot = machine.snapshot();
        snapshot.frame_time = fetch_starts;
        (snapshot.registers.i, snapshot.registers.r) = (i, 0x85);
        let mut machine = Machine::from_snapshot(&snapshot, rom::GENUINE);
        machine.step();
        machine.registers.i = 0;
        finish_frame(&mut machine);
        [0, 8, 16].map(|x| paper_pixel(&Picture::of(&machine), x, 0))
    };
    assert_eq!(first_cells(0x3F, 14335), [1, 2, 3]);
    assert_eq!(
        first_cells(0x40, 14335),
        [6, 2, 3],
        "R takes the place of the column"
    );
    assert_eq!(first_cells(0x40, 14336), [1, 2, 3]);
    assert_eq!(
        first_cells(0x40, 14337),
        [1, 1, 3],
        "the first cell is shown twice"
    );
}
