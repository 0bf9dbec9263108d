//! The tape starts and stops by itself.

use crate::bench::*;
use zx48::formats::tape::{Tape, framed};
use zx48::machine::{Machine, Stops};
use zx48::spectrum::timing;

fn two_parts() -> Machine {
    let blocks = [50, 60].map(|length| framed(0xFF, &noise(length)));
    let mut machine = machine_with(Tape::from_blocks(blocks.into()));
    machine.write_bytes(OWN_LOADER, &copy_of_loader());
    machine
}

#[test]
fn a_block_takes_as_long_as_its_pulses() {
    let mut machine = machine_with(Tape::from_blocks(vec![framed(0xFF, &[0; 100])]));
    machine.deck_mut().no_traps = true;
    let start = machine.now();
    assert_loads(&mut machine, LD_BYTES, &[0; 100]);
    let pulses = 3223 * 2168 + 667 + 735 + 2 * 16 * 1710 + 100 * 16 * 855;
    let overhead = machine.now() - start - pulses;
    assert!(overhead < 2500, "{overhead}");
}

#[test]
fn the_tape_waits_a_minute_for_each_kind_of_key_loop() {
    let key_loops: [&[u8]; 6] = [
        b"\xAF\xDB\xFE\x2F\xE6\x1F\x28\xF8", // XOR A : IN A,(254) : CPL : AND 31 : JR Z
        b"\xAF\xDB\xFE\xFE\xBF\x28\xF9",     // XOR A : IN A,(254) : CP 191 : JR Z
        b"\x3E\x7F\xDB\xFE\x1F\x38\xF9",     // LD A,127 : IN A,(254) : RRA : JR C
        b"\x04\xAF\xDB\xFE\xF6\xE0\x3C\x28\xF7", // INC B : XOR A : IN : OR 224 : INC A : JR Z
        b"\xCD\x8E\x02\x1C\x28\xFA",         // CALL KEY-SCAN : INC E : JR Z
        b"\xFB\x76\x18\xFC",                 // EI : HALT : JR
    ];
    for key_loop in key_loops {
        let mut machine = two_parts();
        assert_loads(&mut machine, OWN_LOADER, &noise(50));
        assert!(!run(&mut machine, b"\x18\xFE", 0.01)); // Until the block's last pulse has ended.
        assert!(!run(&mut machine, key_loop, 60.0));
        assert!(!machine.is_loading(), "{key_loop:02X?}");
        assert!(machine.deck().progress() < 0.5, "{key_loop:02X?}");
        machine.registers.halted = false;
        assert_loads(&mut machine, OWN_LOADER, &noise(60));
        assert!(!machine.deck().has_more());
    }
}

#[test]
fn each_kind_of_edge_loop_starts_the_tape() {
    let edge_loops: [&[u8]; 6] = [
        b"\xDB\xFE\xE6\x40\x28\xFA",                 // IN A,(254) : AND 64 : JR Z
        b"\xDB\xFE\xCB\x77\x28\xFA",                 // IN A,(254) : BIT 6,A : JR Z
        b"\xDB\xFE\x87\x87\x30\xFA",                 // IN A,(254) : ADD A,A : ADD A,A : JR NC
        b"\x16\x40\xDB\xFE\xA2\x28\xFB",             // LD D,64 : IN A,(254) : AND D : JR Z
        b"\x01\xFE\xFF\xED\x70\xE2\x03\x80",         // LD BC,65534 : IN (C) : JP PO
        b"\xDB\xFE\x1F\xD0\xE6\x20\xDB\x1F\x28\xF6", // With BREAK and the joystick read too.
    ];
    for edge_loop in edge_loops {
        let mut machine = two_parts();
        assert!(run(&mut machine, edge_loop, 0.1), "{edge_loop:02X?}");
        assert!(machine.is_loading());
    }
}

#[test]
fn a_turbo_block_loads_though_the_tape_ends_on_its_last_bit() {
    let block = framed(0xFF, &noise(200));
    // Pilot 2168, sync 667 and 735, bits 500 and 1000, 2400 or 2401 pilot pulses, no pause.
    for count in [0x60, 0x61] {
        let fields = [
            0x78, 8, 0x9B, 2, 0xDF, 2, 0xF4, 1, 0xE8, 3, count, 9, 8, 0, 0, 202, 0, 0,
        ];
        let file = [b"ZXTape!\x1A\x01\x14\x11", &fields[..], &block].concat();
        let mut machine = machine_with(read_tape(file));
        machine.write_bytes(OWN_LOADER, &copy_of_loader());
        machine.poke(0xF5CF, 0xB9); // The count that tells a 1 from a 0.
        assert_loads(&mut machine, OWN_LOADER, &noise(200));
    }
}

#[test]
fn a_loader_that_listens_only_once_a_second_gets_through_a_long_pause() {
    let block = framed(0xFF, &noise(20));
    let file = [
        b"ZXTape!\x1A\x01\x14\x20\x10\x27\x11",
        &LONG_PILOT[..],
        &block,
    ]
    .concat();
    let mut machine = machine_with(read_tape(file));
    machine.write_bytes(OWN_LOADER, &copy_of_loader());
    machine.write_bytes(0xF56F, &[0, 0]); // It waits its second even when it has heard no edge.
    assert_loads(&mut machine, OWN_LOADER, &noise(20));
}

/// A turbo block's fields: the ROM's timing, but 8192 pilot pulses, for 22 bytes.
const LONG_PILOT: [u8; 18] = [
    0x78, 8, 0x9B, 2, 0xDF, 2, 0x57, 3, 0xAE, 6, 0, 0x20, 8, 0, 0, 22, 0, 0,
];

#[test]
fn a_load_is_the_same_however_it_is_run() {
    let mut whole = two_parts();
    assert!(!run(
        &mut whole,
        &call(OWN_LOADER, LOAD, 0xFF, 50).repeat(2),
        0.001
    ));
    let (mut plain, mut in_pieces) = (whole.clone(), whole.clone());
    let end = whole.now() + timing::seconds(6.0);
    whole.run(end, &Stops::none());
    plain.run_plainly(end, &Stops::none());
    while in_pieces.now() < end {
        in_pieces.run(end.min(in_pieces.now() + 9973), &Stops::none());
    }
    assert!(whole.is_loading() && whole.deck().progress() > 0.5);
    assert_eq!(whole, plain);
    assert_eq!(whole, in_pieces);
}
