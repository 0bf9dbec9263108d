//! Random instructions on our processor and on the `z80` crate's. That crate hides its main
//! registers, so each program pops them from the stack and ends by pushing them.

use crate::recorder::Recorder;
use zx48::z80::{LastInstruction, Registers};

struct Flat(Vec<u8>);

impl z80::Z80_io for Flat {
    fn read_byte(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn write_byte(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }
}

/// POP AF, BC, DE and HL, for each bank, then IX and IY.
const POP_ALL: [u8; 14] = [
    0xF1, 0xC1, 0xD1, 0xE1, 0x08, 0xD9, 0xF1, 0xC1, 0xD1, 0xE1, 0xDD, 0xE1, 0xFD, 0xE1,
];
/// PUSH AF, BC, DE and HL, for each bank.
const PUSH_ALL: [u8; 10] = [0xF5, 0xC5, 0xD5, 0xE5, 0x08, 0xD9, 0xF5, 0xC5, 0xD5, 0xE5];
const STACK: u16 = 0x9000;

fn random_instruction(random: &mut fastrand::Rng) -> Vec<u8> {
    let prefixes: [&[u8]; 8] = [
        &[],
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB],
        &[0xFD, 0xCB],
    ];
    let mut bytes = prefixes[random.usize(..prefixes.len())].to_vec();
    bytes.extend([random.u8(..), random.u8(..), random.u8(..)]);
    bytes
}

/// The flags that the crate works out as a real Z80 does, or `None` to pass the instruction over.
fn comparable_flags(instruction: &[u8]) -> Option<u8> {
    match instruction {
        // It counts a run of prefixes as one step, and keeps a HALT's PC its own way.
        [0xDD | 0xFD, 0xDD | 0xED | 0xFD | 0x76, ..] | [0x76, ..] => None,
        // It leaves X and Y alone in IN r,(C), LD A,I and LD A,R.
        [0xED, 0x57 | 0x5F, ..] => Some(0xD7),
        [0xED, opcode, ..] if opcode & 0xC7 == 0x40 => Some(0xD7),
        // It takes no time over the ED opcodes that do nothing, or two of the copies of IM 0.
        [0xED, 0x4E | 0x6E, ..] => None,
        [0xED, 0x40..=0x76 | 0x78..=0x7E, ..] => Some(0xFF),
        [0xED, opcode, ..] if opcode & 0xE4 != 0xA0 => None,
        // It has no Q, and nothing of what a repeat does to the flags.
        [0x37 | 0x3F, ..] | [0xDD | 0xFD, 0x37 | 0x3F, ..] => Some(0xD7),
        [0xED, 0xB0 | 0xB1 | 0xB8 | 0xB9, ..] => Some(0xD7),
        // In port transfers it works out only the documented zero flag.
        [0xED, opcode, ..] if opcode & 0xE6 == 0xA2 => Some(0x40),
        _ => Some(0xFF),
    }
}

#[test]
fn random_instructions_agree() {
    let mut random = fastrand::Rng::with_seed(48);
    let mut bus = Recorder::new((0..0x10000).map(|_| random.u8(..)).collect());
    bus.port_value = Some(0xFF);
    let mut flat = Flat(bus.memory.clone());
    for _ in 0..40_000 {
        let instruction = random_instruction(&mut random);
        let Some(flags) = comparable_flags(&instruction) else {
            continue;
        };
        let (mut ours, mut theirs) = (Registers::default(), z80::Z80::new());
        theirs.init();
        let values: Vec<u8> = (0..20).map(|_| random.u8(..)).collect();
        let setup = [&POP_ALL[..], &instruction].concat();
        for (code, steps) in [(&setup[..], 13), (&PUSH_ALL, 10)] {
            for memory in [&mut bus.memory, &mut flat.0] {
                memory[0x8000..][..code.len()].copy_from_slice(code);
                memory[STACK.into()..][..values.len()].copy_from_slice(&values);
            }
            (ours.pc, theirs.pc, ours.sp, theirs.sp) = (0x8000, 0x8000, STACK, STACK);
            bus.cycles.clear();
            (0..steps).for_each(|_| bus.step(&mut ours));
            let t_states: u32 = (0..steps).map(|_| theirs.step(&mut flat)).sum();
            assert_ne!(ours.last_instruction, LastInstruction::Prefix);
            assert_eq!(
                (
                    bus.t_states(),
                    ours.pc,
                    ours.sp,
                    ours.ix,
                    ours.iy,
                    ours.i,
                    ours.r,
                    ours.iff2
                ),
                (
                    t_states,
                    theirs.pc,
                    theirs.sp,
                    theirs.ix,
                    theirs.iy,
                    theirs.i,
                    theirs.r,
                    theirs.iff2
                ),
                "{instruction:02X?}"
            );
        }
        for memory in [&mut bus.memory, &mut flat.0] {
            memory[usize::from(STACK - 2)] &= flags;
        }
        assert!(
            bus.memory == flat.0,
            "{instruction:02X?} from {values:02X?}"
        );
    }
}
