//! What the processor needs of the machine around it.

/// The bus owns time: each call is one machine cycle, and passes the address that is on the pins.
pub trait Bus {
    /// An opcode fetch, 4 T-states, of a byte already seen by [`Bus::peek`]. `refresh` is IR, which
    /// is on the pins for the last two.
    fn fetch(&mut self, address: u16, refresh: u16);

    /// A later byte of the instruction, 3 T-states.
    fn operand(&mut self, address: u16) -> u8;

    /// 3 T-states.
    fn read(&mut self, address: u16) -> u8;

    /// 3 T-states.
    fn write(&mut self, address: u16, value: u8);

    /// T-states in which the processor works inside and leaves its last address on the pins.
    fn idle(&mut self, address: u16, t_states: u32);

    /// 4 T-states. `pc` and `bc` tell a tape deck who is listening.
    fn input(&mut self, port: u16, pc: u16, bc: u16) -> u8;

    /// 4 T-states.
    fn output(&mut self, port: u16, value: u8);

    /// The answer to a maskable interrupt, 7 T-states. Returns the byte on the data bus.
    fn acknowledge(&mut self) -> u8;

    /// A look at the program that takes no time.
    fn peek(&self, address: u16) -> u8;

    /// Idle T-states straight after a fetch, with IR still on the pins.
    #[inline(always)]
    fn idle_after_fetch(&mut self, refresh: u16, t_states: u32) {
        self.idle(refresh, t_states);
    }

    /// Idle T-states with the address of the instruction's last byte still on the pins.
    #[inline(always)]
    fn idle_after_operand(&mut self, address: u16, t_states: u32) {
        self.idle(address, t_states);
    }

    /// Reads the low byte, then the high.
    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Writes the high byte, then the low, as a push does.
    #[inline(always)]
    fn write_word_downwards(&mut self, address: u16, value: u16) {
        self.write(address.wrapping_add(1), (value >> 8) as u8);
        self.write(address, value as u8);
    }

    /// The processor has halted or loaded I, which a run loop may have assumed that it would not.
    #[inline(always)]
    fn mode_changed(&mut self) {}
}
