//! Fuse's cases: registers, memory, and every contention point and bus event.

use crate::common::shared;
use crate::recorder::{Cycle, Recorder, interrupt_mode};
use zx48::spectrum::timing::is_contended;
use zx48::z80::{LastInstruction, Registers};

/// The five block instructions predate what is known of flags and MEMPTR in a repeat, and `76`
/// leaves PC on the HALT. Their bus events, time and memory must still agree.
const REGISTERS_DISAGREE: [&str; 6] = ["76", "edb2_1", "edb3_1", "edb9_2", "edba_1", "edbb_1"];

struct Record {
    name: String,
    events: Vec<String>,
    registers: Registers,
    t_states: u32,
    memory: Vec<(usize, u8)>,
}

fn hex_words(line: &str) -> Vec<u16> {
    let words = line.split_whitespace();
    words
        .map_while(|word| u16::from_str_radix(word, 16).ok())
        .collect()
}

fn parse(text: &str) -> Record {
    let mut lines = text.lines().peekable();
    let name = lines.next().unwrap().to_owned();
    let events = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' ')));
    let events = events.map(|line| line.trim().to_owned()).collect();
    let pairs = hex_words(lines.next().unwrap());
    let (state, t_states) = lines.next().unwrap().rsplit_once(' ').unwrap();
    let state = hex_words(state);
    let mut registers = Registers {
        af_alt: pairs[4],
        bc_alt: pairs[5],
        de_alt: pairs[6],
        hl_alt: pairs[7],
        ix: pairs[8],
        iy: pairs[9],
        sp: pairs[10],
        pc: pairs[11],
        memptr: pairs[12],
        i: state[0] as u8,
        r: state[1] as u8,
        iff1: state[2] == 1,
        iff2: state[3] == 1,
        interrupt_mode: interrupt_mode(state[4]),
        halted: state[5] == 1,
        ..Registers::default()
    };
    registers.set_af(pairs[0]);
    registers.set_bc(pairs[1]);
    registers.set_de(pairs[2]);
    registers.set_hl(pairs[3]);
    let mut memory = Vec::new();
    for words in lines.map(hex_words) {
        if let [start, bytes @ ..] = &words[..] {
            memory.extend((usize::from(*start)..).zip(bytes.iter().map(|&byte| byte as u8)));
        }
    }
    Record {
        name,
        events,
        registers,
        t_states: t_states.parse().unwrap(),
        memory,
    }
}

fn records(file: &str) -> Vec<Record> {
    let text = std::fs::read_to_string(shared("conformance/cpu/fuse").join(file)).unwrap();
    text.trim()
        .split("\n\n")
        .map(|record| parse(record.trim()))
        .collect()
}

/// Our cycles in Fuse's notation.
fn events(cycles: &[Cycle]) -> Vec<String> {
    let (mut events, mut t) = (Vec::new(), 0);
    let mut refreshed = None;
    for &cycle in cycles {
        refreshed = match cycle {
            Cycle::Fetch { refresh, .. } => Some(refresh),
            Cycle::Idle(_) => refreshed,
            _ => None,
        };
        let end = t + cycle.t_states();
        let mut memory = |address: u16, access: Option<(&str, u8)>| {
            events.push(format!("{t} MC {address:04x}"));
            events.extend(
                access.map(|(kind, value)| format!("{end} {kind} {address:04x} {value:02x}")),
            );
        };
        match cycle {
            Cycle::Fetch { address, value, .. } | Cycle::Read(address, value) => {
                memory(address, Some(("MR", value)));
            }
            Cycle::Write(address, value) => memory(address, Some(("MW", value))),
            // Fuse shows IR after R has counted the fetch; the pins still hold it from before.
            Cycle::Idle(ir) if refreshed == Some(ir) => memory(ir & !0x7F | (ir + 1) & 0x7F, None),
            Cycle::Idle(address) => memory(address, None),
            Cycle::Input(port, value) => events.extend(port_events(t, "PR", port, value)),
            Cycle::Output(port, value) => events.extend(port_events(t, "PW", port, value)),
            Cycle::Acknowledge => unreachable!(),
        }
        t = end;
    }
    events
}

fn port_events(t: u32, kind: &str, port: u16, value: u8) -> Vec<String> {
    let points = match (is_contended(port), port & 1 == 0) {
        (true, true) => 0..2,
        (true, false) => 0..4,
        (false, true) => 1..2,
        (false, false) => 0..0,
    };
    let mut events: Vec<_> = points
        .map(|at| format!("{} PC {port:04x}", t + at))
        .collect();
    let transfer = format!("{} {kind} {port:04x} {value:02x}", t + 1);
    events.insert(is_contended(port).into(), transfer);
    events
}

/// Fuse logs no read for the operand of a branch that is not taken, though the Z80 makes one.
fn skips_operands(name: &str) -> bool {
    let opcode = u8::from_str_radix(&name[..2], 16).unwrap();
    matches!(opcode, 0x10 | 0x20 | 0x28 | 0x30 | 0x38)
}

#[test]
#[ignore = "needs ../shared"]
fn all_cases() {
    let (inputs, outputs) = (records("tests.in"), records("tests.expected"));
    assert_eq!((inputs.len(), outputs.len()), (1356, 1356));
    let mut disagreements = Vec::new();
    for (input, expected) in inputs.into_iter().zip(outputs) {
        let (name, mut regs) = (input.name, input.registers);
        let mut memory = [0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000);
        input
            .memory
            .iter()
            .for_each(|&(at, byte)| memory[at] = byte);
        let mut bus = Recorder::new(memory.clone());
        while bus.t_states() < input.t_states {
            bus.step(&mut regs);
        }
        expected
            .memory
            .iter()
            .for_each(|&(at, byte)| memory[at] = byte);
        assert!(bus.memory == memory, "{name}: memory");
        assert_eq!(bus.t_states(), expected.t_states, "{name}");
        let mut events = events(&bus.cycles);
        if skips_operands(&name) {
            events.retain(|event| !event.contains("MR") || expected.events.contains(event));
        }
        assert_eq!(events, expected.events, "{name}");
        (regs.q, regs.last_instruction) = (0, LastInstruction::Other);
        if regs != expected.registers {
            disagreements.push(name);
        }
    }
    assert_eq!(disagreements, REGISTERS_DISAGREE);
}
