//! A bare machine that runs a little machine code.

use zx48::formats::tape::Tape;
use zx48::formats::{self, Media};
use zx48::machine::{Machine, Stop, Stops};
use zx48::spectrum::{rom, timing};

pub const CODE: u16 = 0x8000;
pub const DATA: u16 = 0x9000;
pub const LD_BYTES: u16 = 0x0556;
pub const SA_BYTES: u16 = 0x04C2;
/// Where [`copy_of_loader`] belongs.
pub const OWN_LOADER: u16 = 0xF556;
pub const LOAD: u8 = 0x37;
pub const VERIFY: u8 = 0xB7;

pub fn read_tape(file: Vec<u8>) -> Tape {
    match formats::decode("it".as_ref(), file).unwrap() {
        Media::Tape(tape) => tape,
        _ => panic!("it is not a tape"),
    }
}

pub fn machine_with(tape: Tape) -> Machine {
    let mut machine = Machine::booted();
    machine.deck_mut().insert(tape);
    machine.registers.sp = 0x7FF0;
    machine
}

/// `LD IX,DATA : LD DE,length : LD A,flag : SCF or OR A : CALL routine`
pub fn call(routine: u16, mode: u8, flag: u8, length: u16) -> Vec<u8> {
    let [data, length, routine] = [DATA, length, routine].map(u16::to_le_bytes);
    [
        &[0xDD, 0x21][..],
        &data,
        &[0x11],
        &length,
        &[0x3E, flag, mode, 0xCD],
        &routine,
    ]
    .concat()
}

/// Returns whether the code ran to its end in time.
pub fn run(machine: &mut Machine, code: &[u8], seconds: f64) -> bool {
    machine.write_bytes(CODE, code);
    machine.registers.pc = CODE;
    let end = Stops::at([CODE + code.len() as u16]);
    machine.run(machine.now() + timing::seconds(seconds), &end) == Stop::Address
}

#[track_caller]
pub fn assert_loads(machine: &mut Machine, routine: u16, data: &[u8]) {
    assert!(run(
        machine,
        &call(routine, LOAD, 0xFF, data.len() as u16),
        30.0
    ));
    assert_eq!(machine.registers.f & 1, 1, "the loader reported an error");
    assert_eq!(&machine.memory()[DATA.into()..][..data.len()], data);
}

/// LD-BYTES moved into RAM, as most custom loaders are.
pub fn copy_of_loader() -> Vec<u8> {
    let mut code = rom::GENUINE[LD_BYTES.into()..0x0605].to_vec();
    for index in 2..code.len() {
        if matches!(code[index - 2], 0xCD | 0xD2) && code[index] == 0x05 {
            code[index] = 0xF5;
        }
    }
    code
}

pub fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.u8(..)).collect()
}
