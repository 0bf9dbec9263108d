use crate::examples::*;
use zx48::formats::tape::{self, Block, Tape};

fn signal(blocks: &[&[u8]]) -> Vec<(bool, u32)> {
    let tape = read_tape("it.tzx", &tzx(blocks));
    tape.pulses()
        .map(|it| (it.is_high(), it.length()))
        .collect()
}

#[test]
fn a_tap_is_laid_out_as_the_rom_saves() {
    // The TAP specification's example: SAVE "ROM" CODE 0,2.
    let file = b"\x13\0\0\x03ROM       \x02\0\0\0\0\x80\xF1\x04\0\xFF\xF3\xAF\xA3";
    let header = tape::Header::new("ROM", 2, tape::Contents::Code { start: 0 });
    let made = Tape::of_file(&header, &[0xF3, 0xAF]);
    assert_eq!(tape::encode(&made, "tap").unwrap(), file);
    assert_eq!(read_tape("ROM.TAP", file), made);
}

#[test]
fn a_program_survives_every_pair_of_formats() {
    let through = |tape: &Tape, extension| {
        read_tape(
            &format!("it.{extension}"),
            &tape::encode(tape, extension).unwrap(),
        )
    };
    for first in tape::EXTENSIONS {
        for second in tape::EXTENSIONS {
            let result = through(&through(&tape(), first), second);
            assert_eq!(result.programs(), [program()], "{first}, then {second}");
        }
    }
}

#[test]
fn tzx_and_pzx_keep_every_edge_and_stop() {
    let tape = read_tape("it.tzx", &tzx_of_every_kind());
    let stops = |tape: &Tape| {
        tape.blocks()
            .iter()
            .filter(|it| **it == Block::Stop)
            .count()
    };
    for extension in ["tzx", "pzx"] {
        let again = read_tape("it", &tape::encode(&tape, extension).unwrap());
        assert!(again.pulses().eq(tape.pulses()), "{extension}");
        assert_eq!(stops(&again), 2);
    }
    let total: u64 = tape.pulses().map(|it| u64::from(it.length())).sum();
    assert_eq!(tape.duration(), total);
}

#[test]
fn a_custom_loader_is_not_dropped_to_make_a_tap() {
    let tape = read_tape("it.tzx", &tzx_of_every_kind());
    let error = tape::encode(&tape, "tap").unwrap_err().to_string();
    assert!(error.contains("block 3 is for a custom loader"), "{error}");
}

#[test]
fn a_pause_finishes_the_last_pulse_and_then_is_low() {
    let expected = [(false, 500), (true, 3500), (false, 7000 + 600)];
    assert_eq!(
        signal(&[&tone(500, 1), b"\x20\x03\0", &tone(600, 1)]),
        expected
    );
}

#[test]
fn a_direct_recording_leaves_its_last_level() {
    let expected = [(true, 20), (false, 10), (true, 10 + 500)];
    assert_eq!(
        signal(&[b"\x15\x0A\0\0\0\x04\x01\0\0\xD0", &tone(500, 1)]),
        expected
    );
}

#[test]
fn a_level_block_sets_the_next_pulse() {
    assert_eq!(
        signal(&[&extended(0x2B, b"\x01"), &tone(9, 1)]),
        [(true, 9)]
    );
}

#[test]
fn generalized_symbols_make_an_edge_or_prolong_or_force_a_level() {
    let pilot = [(false, 1000), (true, 1000), (false, 1000)];
    let data = [(true, 10), (false, 20 + 30 + 40), (true, 50)];
    assert_eq!(signal(&[&generalized()]), [pilot, data].concat());
}

#[test]
fn loops_calls_and_jumps_are_followed() {
    let call_twice = b"\x26\x02\0\x03\0\x03\0";
    let file = tzx(&[
        b"\x24\x03\0",
        call_twice,
        b"\x25",
        b"\x23\x03\0",
        &tone(100, 1),
        b"\x27",
        &tone(200, 1),
    ]);
    assert_eq!(runs(&read_tape("it.tzx", &file)), [(100, 6), (200, 1)]);
}

#[test]
fn a_block_from_a_later_version_and_padding_are_passed_over() {
    let blocks: [&[u8]; 3] = [&extended(0x4B, b"new"), &tone(9, 1), &[0x1A; 40]];
    assert_eq!(signal(&blocks), [(false, 9)]);
}

#[test]
fn a_tape_is_known_under_any_name() {
    for extension in tape::EXTENSIONS {
        let file = tape::encode(&tape(), extension).unwrap();
        for name in ["it.bas", "it.TAP", "it.tzx", "it"] {
            assert_eq!(read_tape(name, &file).programs(), [program()]);
        }
    }
}

#[test]
fn a_plus_3_file_is_a_tape() {
    let mut file = b"PLUS3DOS\x1A\x01\0\x90\0\0\0\0\x10\0\x0A\0\x0A\0".to_vec();
    file.resize(128, 0);
    file.extend([program().program, program().variables].concat());
    assert_eq!(read_tape("it.bas", &file).programs(), [program()]);
}
