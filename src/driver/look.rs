//! Noticing when a program looks at the keyboard.
//!
//! The ROM's own scan in each interrupt and its test for BREAK are not looks.

use super::Spectrum;
use crate::machine::{KeyboardRead, Machine, Stop, Stops};
use crate::spectrum::{ports, rom, sysvars};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub kind: LookKind,
    pub(super) place: Place,
    /// False if the read is the next thing to happen. Machine code's first look from each place
    /// is only known once it has been made.
    pub is_past: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookKind {
    /// The prompt, INPUT or "scroll?", which take a key from LAST K and use it up.
    Editor,
    /// PAUSE, or a read of LAST K: they see a key only once an interrupt has scanned it.
    LastKey,
    /// INKEY$, IN, or machine code at the port: they see the keys as they are.
    Keys,
}

/// Where in a program a look is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// CH ADD if that is in the program, as a command's or VAL's text moves about.
    Basic {
        line: u16,
        statement: u8,
        character: Option<u16>,
    },
    /// One instruction may serve several half-rows.
    Code { instruction: u16, port: Option<u16> },
}

impl Place {
    fn in_basic(machine: &Machine) -> Self {
        let character = machine.peek_word(sysvars::CH_ADD);
        Self::Basic {
            line: machine.peek_word(sysvars::PPC),
            statement: machine.peek(sysvars::SUBPPC),
            character: (character < machine.peek_word(sysvars::VARS)).then_some(character),
        }
    }
}

/// Follows a program from look to look.
#[derive(Clone)]
pub struct Lookout {
    stops: Stops,
    /// Machine code's reads so far. From then on they are met before they happen.
    known_reads: Vec<KeyboardRead>,
    /// How many times the keyboard has been scanned into LAST K.
    pub scans: u32,
}

impl Default for Lookout {
    fn default() -> Self {
        static STOPS: LazyLock<Stops> = LazyLock::new(|| {
            Stops::at([
                rom::KEY_SCAN,
                rom::KEY_INPUT,
                rom::PAUSE_1,
                rom::IN_PORT,
                rom::PEEK_ADDRESS,
            ])
            .and_keyboard_reads()
        });
        Self {
            stops: STOPS.clone(),
            known_reads: Vec::new(),
            scans: 0,
        }
    }
}

impl Lookout {
    /// The look that the machine is on the point of making, or else the next.
    pub fn current_or_next(&mut self, spectrum: &mut Spectrum, until: u64) -> Option<Look> {
        self.imminent(&spectrum.machine)
            .or_else(|| self.next(spectrum, until))
    }

    /// Runs to the next look, or until the time is up.
    pub fn next(&mut self, spectrum: &mut Spectrum, until: u64) -> Option<Look> {
        loop {
            let stop = spectrum.run(until, &self.stops);
            let machine = &spectrum.machine;
            let look = match stop {
                Stop::Deadline => return None,
                Stop::KeyboardRead(read) if !self.stops.contains(read.instruction) => {
                    self.stops = self.stops.clone().and_at([read.instruction]);
                    self.known_reads.push(read);
                    Some(Look {
                        is_past: true,
                        ..code_look(read)
                    })
                }
                _ => self.imminent(machine),
            };
            if look.is_some() {
                return look;
            }
        }
    }

    fn imminent(&mut self, machine: &Machine) -> Option<Look> {
        if !machine.is_at(&self.stops) {
            return None;
        }
        let regs = &machine.registers;
        let basic = |kind| Look {
            kind,
            place: Place::in_basic(machine),
            is_past: false,
        };
        match regs.pc {
            rom::KEY_INPUT => Some(basic(LookKind::Editor)),
            rom::PAUSE_1 => Some(basic(LookKind::LastKey)),
            rom::IN_PORT => ports::shows_keys(regs.bc()).then(|| basic(LookKind::Keys)),
            rom::PEEK_ADDRESS => (regs.bc() == sysvars::LAST_K).then(|| basic(LookKind::LastKey)),
            rom::KEY_SCAN => match machine.peek_word(regs.sp) {
                rom::IN_KEYBOARD => {
                    self.scans += 1;
                    None
                }
                rom::IN_INKEY => Some(basic(LookKind::Keys)),
                instruction => Some(Look {
                    kind: LookKind::Keys,
                    place: Place::Code {
                        instruction,
                        port: None,
                    },
                    is_past: false,
                }),
            },
            instruction => {
                let known = self
                    .known_reads
                    .iter()
                    .find(|read| read.instruction == instruction)?;
                let port = known.port.map(|_| port_about_to_be_read(machine));
                Some(code_look(KeyboardRead { instruction, port }))
            }
        }
    }
}

fn port_about_to_be_read(machine: &Machine) -> u16 {
    const IN_A_N: u8 = 0xDB;
    let regs = &machine.registers;
    match machine.peek_word(regs.pc).to_le_bytes() {
        [IN_A_N, low] => u16::from_be_bytes([regs.a, low]),
        _ => regs.bc(),
    }
}

fn code_look(KeyboardRead { instruction, port }: KeyboardRead) -> Look {
    Look {
        kind: if port.is_some() {
            LookKind::Keys
        } else {
            LookKind::LastKey
        },
        place: Place::Code { instruction, port },
        is_past: false,
    }
}
