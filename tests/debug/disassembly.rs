use crate::common::Sandbox;
use std::process::Command;
use zx48::debug::{Instruction, disassemble};
use zx48::machine::Machine;

const AT: u16 = 0x8000;

/// Every opcode under every prefix, with operands after it.
fn all_codes() -> impl Iterator<Item = Vec<u8>> {
    let prefixes: [&[u8]; 7] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB, 5],
        &[0xFD, 0xCB, 0xFB],
    ];
    prefixes
        .into_iter()
        .flat_map(|prefix| (0..=255).map(move |opcode| [prefix, &[opcode, 0x92, 0x34]].concat()))
}

fn with_code(code: &[u8]) -> (Machine, Instruction) {
    let mut machine = Machine::booted();
    machine.write_bytes(AT, code);
    let instruction = disassemble(machine.memory(), AT);
    (machine, instruction)
}

#[test]
fn lengths_agree_with_the_processor() {
    for code in all_codes() {
        let (mut machine, instruction) = with_code(&code);
        let registers = &mut machine.registers;
        (registers.pc, registers.iff1) = (AT, false);
        // So that a repeating instruction ends at once.
        registers.set_bc(if instruction.text.starts_with(['I', 'O']) {
            0x100
        } else {
            1
        });
        machine.step();
        let jumps = ["JP", "JR", "DJNZ", "CALL", "RET", "RST"]
            .iter()
            .any(|it| instruction.text.starts_with(it));
        assert!(
            jumps || machine.registers.pc == AT + instruction.length,
            "{code:02X?} {instruction:?}"
        );
    }
}

#[test]
fn undocumented_instructions_have_their_usual_names() {
    let names: [(&[u8], &str); 7] = [
        (&[0xCB, 0x37], "SLL A"),
        (&[0xDD, 0x65], "LD IXH,IXL"),
        (&[0xFD, 0x66, 0x80], "LD H,(IY-$80)"),
        (&[0xDD, 0xCB, 1, 0xC0], "SET 0,(IX+$01),B"),
        (&[0xED, 0x70], "IN F,(C)"),
        (&[0xED, 0x71], "OUT (C),0"),
        (&[0xDD, 0xFD], "DEFB $DD"),
    ];
    for (code, name) in names {
        assert_eq!(with_code(code).1.text, name);
    }
}

/// Pasmo lacks a few undocumented forms, and gives the usual code where an instruction has several.
#[test]
#[ignore = "needs pasmo"]
fn an_assembler_gives_the_instructions_back() {
    let sandbox = Sandbox::new();
    let mut checked = 0;
    for code in all_codes() {
        let Instruction { text, length } = with_code(&code).1;
        let copies_result = matches!(code[..], [0xDD | 0xFD, 0xCB, ..]) && text.contains("),");
        if copies_result || ["IN F,(C)", "OUT (C),0"].contains(&&*text) {
            continue;
        }
        sandbox.write("it.asm", format!(" ORG {AT}\n {text}\n"));
        let status = Command::new("pasmo")
            .args([sandbox.path("it.asm"), sandbox.path("it.bin")])
            .status();
        assert!(status.unwrap().success(), "{text}");
        let (assembled, original) = (sandbox.read("it.bin"), &code[..length.into()]);
        if assembled == original {
            checked += 1;
        } else {
            let is_indexed = matches!(code[0], 0xDD | 0xFD);
            let prefix_is_idle =
                is_indexed && (assembled == original[1..] || text.starts_with(['J', 'D']));
            let is_other_bit =
                is_indexed && text.starts_with("BIT") && assembled[3] == original[3] & 0xF8 | 6;
            let is_ed_twin = code[0] == 0xED
                && ["NEG", "RETN", "IM", "NOP", "LD HL", "LD ($3492),HL"]
                    .iter()
                    .any(|it| text.starts_with(it));
            assert!(
                prefix_is_idle || is_other_bit || is_ed_twin,
                "{text}: {original:02X?} {assembled:02X?}"
            );
        }
    }
    assert!(checked > 900, "{checked}");
}
