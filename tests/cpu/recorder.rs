//! 64K of plain memory that writes down every bus cycle.

use zx48::z80::{Bus, Cpu, Registers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Fetch {
        address: u16,
        refresh: u16,
        value: u8,
    },
    Read(u16, u8),
    Write(u16, u8),
    /// One T-state.
    Idle(u16),
    Input(u16, u8),
    Output(u16, u8),
    Acknowledge,
}

impl Cycle {
    pub fn t_states(self) -> u32 {
        match self {
            Self::Idle(_) => 1,
            Self::Read(..) | Self::Write(..) => 3,
            Self::Fetch { .. } | Self::Input(..) | Self::Output(..) => 4,
            Self::Acknowledge => 7,
        }
    }
}

pub struct Recorder {
    pub memory: Vec<u8>,
    /// What every port reads. With `None`, each reads its own high byte.
    pub port_value: Option<u8>,
    pub cycles: Vec<Cycle>,
}

impl Recorder {
    pub fn new(memory: Vec<u8>) -> Self {
        Self {
            memory,
            port_value: None,
            cycles: Vec::new(),
        }
    }

    pub fn t_states(&self) -> u32 {
        self.cycles.iter().map(|cycle| cycle.t_states()).sum()
    }

    pub fn with(&mut self, regs: &mut Registers, act: impl FnOnce(&mut Cpu<&mut Self>)) {
        let mut cpu = Cpu::new(regs, self);
        act(&mut cpu);
        cpu.finish();
    }

    pub fn step(&mut self, regs: &mut Registers) {
        self.with(regs, |cpu| cpu.step());
    }
}

impl Bus for &mut Recorder {
    fn fetch(&mut self, address: u16, refresh: u16) {
        let value = self.peek(address);
        self.cycles.push(Cycle::Fetch {
            address,
            refresh,
            value,
        });
    }

    fn operand(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        let value = self.peek(address);
        self.cycles.push(Cycle::Read(address, value));
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
        self.cycles.push(Cycle::Write(address, value));
    }

    fn idle(&mut self, address: u16, t_states: u32) {
        self.cycles
            .extend((0..t_states).map(|_| Cycle::Idle(address)));
    }

    fn input(&mut self, port: u16, _: u16, _: u16) -> u8 {
        let value = self.port_value.unwrap_or((port >> 8) as u8);
        self.cycles.push(Cycle::Input(port, value));
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.cycles.push(Cycle::Output(port, value));
    }

    fn acknowledge(&mut self) -> u8 {
        self.cycles.push(Cycle::Acknowledge);
        0xFF
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }
}

pub fn interrupt_mode(number: u16) -> zx48::z80::InterruptMode {
    use zx48::z80::InterruptMode::{One, Two, Zero};
    [Zero, One, Two][usize::from(number)]
}
