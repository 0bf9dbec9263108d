//! SingleStepTests/z80: registers, memory, and the pins at each T-state. Where it and redcode/Z80
//! differ, on whether Q survives a DD or FD prefix before SCF and CCF, we follow this set.

use crate::common::shared;
use crate::recorder::{Cycle, Recorder, interrupt_mode};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use zx48::z80::{LastInstruction, Registers};

fn registers(state: &Value) -> Registers {
    let word = |name: &str| state[name].as_u64().unwrap() as u16;
    let byte = |name: &str| word(name) as u8;
    Registers {
        a: byte("a"),
        f: byte("f"),
        b: byte("b"),
        c: byte("c"),
        d: byte("d"),
        e: byte("e"),
        h: byte("h"),
        l: byte("l"),
        af_alt: word("af_"),
        bc_alt: word("bc_"),
        de_alt: word("de_"),
        hl_alt: word("hl_"),
        ix: word("ix"),
        iy: word("iy"),
        sp: word("sp"),
        pc: word("pc"),
        memptr: word("wz"),
        i: byte("i"),
        r: byte("r"),
        q: byte("q"),
        last_instruction: match (byte("ei"), byte("p")) {
            (1, _) => LastInstruction::EnabledInterrupts,
            (_, 1) => LastInstruction::ReadIff2,
            _ => LastInstruction::Other,
        },
        iff1: byte("iff1") == 1,
        iff2: byte("iff2") == 1,
        interrupt_mode: interrupt_mode(word("im")),
        halted: false,
    }
}

fn ram(state: &Value) -> Vec<(usize, u8)> {
    serde_json::from_value(state["ram"].clone()).unwrap()
}

/// The address, data and control pins at each T-state of a cycle, in the set's notation.
fn pins(cycle: Cycle) -> Vec<(u16, Option<u8>, &'static str)> {
    let rest = |address| (address, None, "----");
    let data = |address, value| (address, Some(value), "----");
    match cycle {
        Cycle::Fetch {
            address,
            refresh,
            value,
        } => {
            vec![
                rest(address),
                (address, None, "r-m-"),
                data(refresh, value),
                rest(refresh),
            ]
        }
        Cycle::Read(at, value) => vec![rest(at), (at, None, "r-m-"), data(at, value)],
        Cycle::Write(at, value) => vec![rest(at), (at, Some(value), "-wm-"), rest(at)],
        Cycle::Idle(at) => vec![rest(at)],
        Cycle::Input(at, value) => vec![rest(at), rest(at), (at, None, "r--i"), data(at, value)],
        Cycle::Output(at, value) => vec![rest(at), rest(at), (at, Some(value), "-w-i"), rest(at)],
        Cycle::Acknowledge => unreachable!(),
    }
}

fn check(case: &Value, bus: &mut Recorder) {
    let name = case["name"].as_str().unwrap();
    let (mut regs, mut expected) = (registers(&case["initial"]), registers(&case["final"]));
    for (address, byte) in ram(&case["initial"]) {
        bus.memory[address] = byte;
    }
    bus.port_value = case["ports"][0][1].as_u64().map(|value| value as u8);
    bus.cycles.clear();
    let was_disabled = !regs.iff1;
    bus.step(&mut regs);

    // The set has no field for being halted, nor for the delay after RETN turns interrupts on.
    expected.halted = ["76", "DD 76", "FD 76"].contains(&&name[..name.len() - 5]);
    if was_disabled && expected.iff1 {
        expected.last_instruction = LastInstruction::EnabledInterrupts;
    }
    assert_eq!(regs, expected, "{name}");
    for (address, byte) in ram(&case["final"]) {
        assert_eq!(bus.memory[address], byte, "{name}: address {address}");
    }
    let pins: Vec<_> = bus.cycles.iter().copied().flat_map(pins).collect();
    assert_eq!(serde_json::json!(pins), case["cycles"], "{name}");
}

#[test]
#[ignore = "needs ../shared"]
fn all_cases() {
    let file = std::fs::File::open(shared("conformance/cpu/singlestep/z80-v1-first50.jsonl.gz"));
    let lines = BufReader::new(flate2::read::GzDecoder::new(file.unwrap())).lines();
    let mut bus = Recorder::new(vec![0; 0x10000]);
    let cases = lines.map(|line| check(&serde_json::from_str(&line.unwrap()).unwrap(), &mut bus));
    assert_eq!(cases.count(), 1604 * 50);
}
