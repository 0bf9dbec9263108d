//! A trap must leave what the ROM itself leaves when it hears every edge.

use crate::bench::*;
use zx48::formats::tape::{self, Tape, framed};
use zx48::machine::Machine;
use zx48::spectrum::{Model, rom, timing};
use zx48::z80::Registers;

/// Returns the trapped machine.
#[track_caller]
fn assert_same_either_way(tape: Tape, code: &[u8]) -> Machine {
    let [trapped, played] = [false, true].map(|no_traps| {
        let mut machine = machine_with(tape.clone());
        machine.deck_mut().no_traps = no_traps;
        machine.write_bytes(DATA, &noise(40));
        assert!(run(&mut machine, code, 30.0));
        machine
    });
    let visible = |machine: &Machine| Registers {
        r: 0,
        ..machine.registers
    };
    assert_eq!(visible(&trapped), visible(&played));
    assert!(trapped.memory()[CODE.into()..] == played.memory()[CODE.into()..]);
    assert_eq!(trapped.deck().saved(), played.deck().saved());
    assert!(trapped.now() + timing::seconds(1.5) < played.now());
    trapped
}

fn one_block(block: Vec<u8>) -> Tape {
    Tape::from_blocks(vec![block])
}

#[test]
fn load_and_verify_end_as_the_rom_does() {
    let mut bad_checksum = framed(0xFF, &noise(40));
    bad_checksum[41] ^= 0x10;
    let cases = [
        (framed(0xFF, &noise(41)), LOAD, 41, true),
        (framed(0xFF, &noise(40)), VERIFY, 40, true),
        (framed(0xFF, &noise(41)), VERIFY, 41, false),
        (framed(0x42, &noise(40)), LOAD, 40, false),
        (framed(0xFF, &noise(41)), LOAD, 20, false),
        (framed(0xFF, &noise(41)), LOAD, 60, false),
        (framed(0xFF, &noise(41)), LOAD, 0, false),
        (bad_checksum, LOAD, 40, false),
    ];
    for (block, mode, length, succeeds) in cases {
        let machine = assert_same_either_way(one_block(block), &call(LD_BYTES, mode, 0xFF, length));
        assert_eq!(machine.registers.f & 1 == 1, succeeds, "length {length}");
    }
}

#[test]
fn a_block_with_the_wrong_flag_is_passed_over() {
    let tape = Tape::from_blocks(vec![framed(0, &noise(17)), framed(0xFF, &noise(9))]);
    let twice = call(LD_BYTES, LOAD, 0xFF, 9).repeat(2);
    let machine = assert_same_either_way(tape, &twice);
    assert_eq!(machine.memory()[DATA.into()..][..9], noise(9));
}

#[test]
fn a_signal_straight_after_a_block_plays_on() {
    // A block with no pause, and a tone of 100 pulses of 10,000 T-states.
    let file = b"ZXTape!\x1A\x01\x14\x10\0\0\x03\0\xFF\x01\xFE\x12\x10\x27\x64\0";
    // LD C,60 : DJNZ $ : DEC C : JR NZ, then wait for the level to be high.
    let later = b"\x0E\x3C\x10\xFE\x0D\x20\xFB\xDB\xFE\xE6\x40\x28\xFA";
    let [trapped, played] = [false, true].map(|no_traps| {
        let mut machine = machine_with(read_tape(file.to_vec()));
        machine.deck_mut().no_traps = no_traps;
        assert_loads(&mut machine, LD_BYTES, &[1]);
        assert!(run(&mut machine, later, 1.0));
        machine.deck().progress()
    });
    assert!((trapped - played).abs() < 0.001, "{trapped} {played}");
}

#[test]
fn save_ends_as_the_rom_does_and_is_recorded() {
    for flag in [0, 0xFF] {
        let machine = assert_same_either_way(Tape::default(), &call(SA_BYTES, LOAD, flag, 40));
        assert_eq!(
            machine.deck().saved().data_blocks(),
            [framed(flag, &noise(40))]
        );
    }
}

#[test]
fn a_block_saved_with_no_header_loads_back_again_and_again() {
    let mut machine = machine_with(Tape::default());
    machine.write_bytes(DATA, &noise(30));
    assert!(run(&mut machine, &call(SA_BYTES, LOAD, 0xFF, 30), 1.0));
    for no_traps in [false, true, false] {
        machine.deck_mut().no_traps = no_traps;
        machine.write_bytes(DATA, &[0; 30]);
        assert_loads(&mut machine, LD_BYTES, &noise(30));
    }
}

#[test]
fn standard_blocks_load_at_once_from_every_format() {
    let blocks = Tape::from_blocks(vec![framed(0xFF, &noise(500)), framed(0xFF, &noise(600))]);
    for extension in tape::EXTENSIONS {
        let file = tape::encode(&blocks, extension).unwrap();
        let mut machine = machine_with(read_tape(file));
        let start = machine.now();
        assert_loads(&mut machine, LD_BYTES, &noise(500));
        assert_loads(&mut machine, LD_BYTES, &noise(600));
        assert!(machine.now() - start < timing::frames(1), "{extension}");
        assert!(!machine.deck().has_more(), "{extension}");
    }
}

#[test]
fn a_rom_with_its_own_loader_is_not_trapped() {
    let mut other = *rom::GENUINE;
    other[0x0573] = 0x02; // A shorter wait in the pilot tone.
    let mut machine = Machine::booted_with(&other, Model::default());
    machine
        .deck_mut()
        .insert(one_block(framed(0xFF, &noise(9))));
    let start = machine.now();
    assert_loads(&mut machine, LD_BYTES, &noise(9));
    assert!(machine.now() - start > timing::seconds(2.0));
}
