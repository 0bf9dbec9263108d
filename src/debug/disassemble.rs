//! Z80 instructions as text, the undocumented ones included.
//!
//! An opcode's bits are `xxyyyzzz`, and the tables below are indexed by those fields.

use crate::spectrum::Memory;

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const ARITHMETIC: [&str; 8] = [
    "ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP ",
];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const ON_A: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
const ED_SPECIAL: [&str; 8] = [
    "LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD", "NOP", "NOP",
];
const BLOCK: [[&str; 4]; 4] = [
    ["LDI", "CPI", "INI", "OUTI"],
    ["LDD", "CPD", "IND", "OUTD"],
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];
const MEMORY_OPERAND: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub text: String,
    pub length: u16,
}

pub fn disassemble(memory: &Memory, address: u16) -> Instruction {
    let mut reader = Reader {
        memory,
        next: address,
        hl: "HL",
    };
    let text = reader.instruction();
    Instruction {
        text,
        length: reader.next.wrapping_sub(address),
    }
}

struct Reader<'m> {
    memory: &'m Memory,
    next: u16,
    /// Or the index register that a prefix has put in its place.
    hl: &'static str,
}

fn fields(opcode: u8) -> (u8, usize, usize) {
    (
        opcode >> 6,
        usize::from(opcode >> 3 & 7),
        usize::from(opcode & 7),
    )
}

impl Reader<'_> {
    fn take(&mut self) -> u8 {
        let byte = self.memory[usize::from(self.next)];
        self.next = self.next.wrapping_add(1);
        byte
    }

    fn byte(&mut self) -> String {
        format!("${:02X}", self.take())
    }

    fn word(&mut self) -> String {
        format!("${:04X}", u16::from_le_bytes([self.take(), self.take()]))
    }

    fn relative(&mut self) -> String {
        let offset = self.take() as i8;
        format!("${:04X}", self.next.wrapping_add_signed(offset.into()))
    }

    fn register(&mut self, number: usize) -> String {
        match number {
            _ if self.hl == "HL" => REGISTERS[number].into(),
            4 | 5 => format!("{}{}", self.hl, REGISTERS[number]),
            MEMORY_OPERAND => {
                let offset = self.take() as i8;
                let sign = if offset < 0 { '-' } else { '+' };
                format!("({}{sign}${:02X})", self.hl, offset.unsigned_abs())
            }
            _ => REGISTERS[number].into(),
        }
    }

    fn instruction(&mut self) -> String {
        let mut opcode = self.take();
        if let 0xDD | 0xFD = opcode {
            if let 0xDD | 0xED | 0xFD = self.memory[usize::from(self.next)] {
                return format!("DEFB ${opcode:02X}");
            }
            self.hl = if opcode == 0xDD { "IX" } else { "IY" };
            opcode = self.take();
        }
        match fields(opcode) {
            (0, y, z) => self.first_quarter(y, z),
            (1, MEMORY_OPERAND, MEMORY_OPERAND) => "HALT".into(),
            // Beside an indexed operand, H and L are themselves.
            (1, MEMORY_OPERAND, z) => {
                format!("LD {},{}", self.register(MEMORY_OPERAND), REGISTERS[z])
            }
            (1, y, MEMORY_OPERAND) => {
                format!("LD {},{}", REGISTERS[y], self.register(MEMORY_OPERAND))
            }
            (1, y, z) => format!("LD {},{}", self.register(y), self.register(z)),
            (2, y, z) => format!("{}{}", ARITHMETIC[y], self.register(z)),
            (_, y, z) => self.last_quarter(y, z),
        }
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> String {
        let (hl, pair) = (self.hl, ["BC", "DE", self.hl, "SP"][y / 2]);
        match (z, y) {
            (0, 0) => "NOP".into(),
            (0, 1) => "EX AF,AF'".into(),
            (0, 2) => format!("DJNZ {}", self.relative()),
            (0, 3) => format!("JR {}", self.relative()),
            (0, _) => format!("JR {},{}", CONDITIONS[y - 4], self.relative()),
            (1, 0 | 2 | 4 | 6) => format!("LD {pair},{}", self.word()),
            (1, _) => format!("ADD {hl},{pair}"),
            (2, 0..4) => transfer(y, "A", pair),
            (2, 4 | 5) => transfer(y, hl, &self.word()),
            (2, _) => transfer(y, "A", &self.word()),
            (3, _) => format!("{} {pair}", ["INC", "DEC"][y % 2]),
            (4, _) => format!("INC {}", self.register(y)),
            (5, _) => format!("DEC {}", self.register(y)),
            (6, _) => format!("LD {},{}", self.register(y), self.byte()),
            _ => ON_A[y].into(),
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> String {
        let (hl, pair) = (self.hl, ["BC", "DE", self.hl, "AF"][y / 2]);
        match (z, y) {
            (0, _) => format!("RET {}", CONDITIONS[y]),
            (1, 1) => "RET".into(),
            (1, 3) => "EXX".into(),
            (1, 5) => format!("JP ({hl})"),
            (1, 7) => format!("LD SP,{hl}"),
            (1, _) => format!("POP {pair}"),
            (2, _) => format!("JP {},{}", CONDITIONS[y], self.word()),
            (3, 0) => format!("JP {}", self.word()),
            (3, 1) => self.after_cb(),
            (3, 2) => format!("OUT ({}),A", self.byte()),
            (3, 3) => format!("IN A,({})", self.byte()),
            (3, 4) => format!("EX (SP),{hl}"),
            (3, 5) => "EX DE,HL".into(),
            (3, 6) => "DI".into(),
            (3, _) => "EI".into(),
            (4, _) => format!("CALL {},{}", CONDITIONS[y], self.word()),
            (5, 1) => format!("CALL {}", self.word()),
            (5, 5) => self.after_ed(),
            (5, _) => format!("PUSH {pair}"),
            (6, _) => format!("{}{}", ARITHMETIC[y], self.byte()),
            _ => format!("RST ${:02X}", y * 8),
        }
    }

    /// An index's offset comes before the opcode, and the result is also copied to any register named.
    fn after_cb(&mut self) -> String {
        let indexed = (self.hl != "HL").then(|| self.register(MEMORY_OPERAND));
        let (x, y, z) = fields(self.take());
        let operand = match indexed {
            None => REGISTERS[z].into(),
            Some(indexed) if z == MEMORY_OPERAND || x == 1 => indexed,
            Some(indexed) => format!("{indexed},{}", REGISTERS[z]),
        };
        match x {
            0 => format!("{} {operand}", SHIFTS[y]),
            _ => format!(
                "{} {y},{operand}",
                ["BIT", "RES", "SET"][usize::from(x) - 1]
            ),
        }
    }

    fn after_ed(&mut self) -> String {
        let opcode = self.take();
        let (x, y, z) = fields(opcode);
        let pair = ["BC", "DE", "HL", "SP"][y / 2];
        match (x, z, y) {
            (1, 0, MEMORY_OPERAND) => "IN F,(C)".into(),
            (1, 0, _) => format!("IN {},(C)", REGISTERS[y]),
            (1, 1, MEMORY_OPERAND) => "OUT (C),0".into(),
            (1, 1, _) => format!("OUT (C),{}", REGISTERS[y]),
            (1, 2, _) => format!("{} HL,{pair}", ["SBC", "ADC"][y % 2]),
            (1, 3, _) => transfer(y, pair, &self.word()),
            (1, 4, _) => "NEG".into(),
            (1, 5, 1) => "RETI".into(),
            (1, 5, _) => "RETN".into(),
            (1, 6, _) => format!("IM {}", [0, 0, 1, 2][y % 4]),
            (1, _, _) => ED_SPECIAL[y].into(),
            (2, 0..4, 4..) => BLOCK[y - 4][z].into(),
            _ => format!("DEFB $ED,${opcode:02X}"),
        }
    }
}

/// An even `y` stores the register at the address; an odd one loads it.
fn transfer(y: usize, register: &str, address: &str) -> String {
    match y % 2 {
        0 => format!("LD ({address}),{register}"),
        _ => format!("LD {register},({address})"),
    }
}
