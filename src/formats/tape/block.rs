//! The pieces of a tape, and the pulses that each one plays.

use crate::spectrum::timing::CLOCK_HZ;

pub const MILLISECOND: u32 = CLOCK_HZ / 1000;

/// A time for which the signal stays at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse(u32);

impl Pulse {
    /// About ten minutes.
    pub const LONGEST: u32 = u32::MAX >> 1;

    pub fn new(high: bool, length: u32) -> Self {
        Self(length.min(Self::LONGEST) << 1 | u32::from(high))
    }

    pub fn is_high(self) -> bool {
        self.0 & 1 != 0
    }

    /// In T-states.
    pub fn length(self) -> u32 {
        self.0 >> 1
    }

    /// The two as one, if no edge parts them.
    pub fn joined(self, next: Self) -> Option<Self> {
        let length = self.length() + next.length();
        let fits = self.is_high() == next.is_high() && length <= Self::LONGEST;
        fits.then(|| Self::new(self.is_high(), length))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Data(Data),
    /// Any other sound, and silence.
    Pulses(Vec<Pulse>),
    /// Where the listener is to stop the tape.
    Stop,
    /// Words for the listener, such as a title.
    Note(String),
}

impl Block {
    /// The pulse at an index, if the block is that long. It may have no length.
    pub fn pulse(&self, index: usize) -> Option<Pulse> {
        match self {
            Block::Data(data) => data.pulse(index),
            Block::Pulses(pulses) => pulses.get(index).copied(),
            Block::Stop | Block::Note(_) => None,
        }
    }

    pub fn pulses(&self) -> impl Iterator<Item = Pulse> {
        (0..).map_while(|index| self.pulse(index))
    }

    pub fn pulse_count(&self) -> usize {
        match self {
            Block::Data(data) => data.tail_index() + 2,
            Block::Pulses(pulses) => pulses.len(),
            Block::Stop | Block::Note(_) => 0,
        }
    }

    /// In T-states.
    pub fn duration(&self) -> u64 {
        match self {
            Block::Data(data) => data.duration(),
            _ => self.pulses().map(|pulse| u64::from(pulse.length())).sum(),
        }
    }
}

/// The lengths of a data block's pulses, in T-states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub pilot: u16,
    pub pilot_count: u16,
    pub sync: Option<[u16; 2]>,
    /// A bit is two equal pulses.
    pub bit: [u16; 2],
}

impl Timing {
    /// As the ROM saves a block with this flag: a header has the longer pilot tone.
    pub const fn standard(flag: u8) -> Self {
        Self {
            pilot: 2168,
            pilot_count: if flag < 0x80 { 8063 } else { 3223 },
            sync: Some([667, 735]),
            bit: [855, 1710],
        }
    }

    /// Bits with no pilot tone or sync pulses before them.
    pub const fn bare(bit: [u16; 2]) -> Self {
        Self {
            pilot: 0,
            pilot_count: 0,
            sync: None,
            bit,
        }
    }

    /// How many pulses come before the first bit.
    pub fn lead_in(&self) -> usize {
        usize::from(self.pilot_count) + self.sync.map_or(0, |sync| sync.len())
    }
}

/// Bytes in the ROM's encoding, at any speed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Data {
    pub starts_high: bool,
    pub timing: Timing,
    pub bytes: Vec<u8>,
    /// How many of the last byte's low bits are not played.
    pub unused_bits: u8,
    /// The pulse whose start ends the last bit.
    pub tail: u16,
    /// The T-states of low level after that.
    pub pause: u32,
}

impl Data {
    /// As the ROM saves them, with a second's pause.
    pub fn standard(bytes: Vec<u8>) -> Self {
        Self {
            starts_high: false,
            timing: Timing::standard(bytes.first().copied().unwrap_or_default()),
            bytes,
            unused_bits: 0,
            tail: MILLISECOND as u16,
            pause: 999 * MILLISECOND,
        }
    }

    pub fn bit_count(&self) -> usize {
        (self.bytes.len() * 8).saturating_sub(self.unused_bits.into())
    }

    /// Whether the ROM could have saved it, as far as the pause.
    pub fn is_standard(&self) -> bool {
        let flag = self.bytes.first().copied().unwrap_or_default();
        self.timing == Timing::standard(flag) && self.unused_bits == 0
    }

    /// The index of the first pulse after the bits.
    pub fn tail_index(&self) -> usize {
        self.timing.lead_in() + 2 * self.bit_count()
    }

    /// The level of the pulse at an index, up to the tail.
    pub fn is_high_at(&self, index: usize) -> bool {
        self.starts_high ^ (index % 2 == 1)
    }

    pub fn duration(&self) -> u64 {
        let timing = &self.timing;
        let count_ones = |byte: &u8| u64::from(byte.count_ones());
        let unused = self
            .bytes
            .last()
            .map_or(0, |last| last & !(0xFF_u16 << self.unused_bits) as u8);
        let ones = self.bytes.iter().map(count_ones).sum::<u64>() - count_ones(&unused);
        let [sync_1, sync_2] = timing.sync.unwrap_or_default();
        let runs = [
            (timing.pilot, timing.pilot_count.into()),
            (sync_1, 1),
            (sync_2, 1),
            (timing.bit[0], 2 * (self.bit_count() as u64 - ones)),
            (timing.bit[1], 2 * ones),
            (self.tail, 1),
        ];
        let runs = runs
            .iter()
            .map(|&(length, count)| u64::from(length) * count);
        runs.sum::<u64>() + u64::from(self.pause)
    }

    fn pulse(&self, index: usize) -> Option<Pulse> {
        let timing = &self.timing;
        let length = match index.checked_sub(timing.lead_in()) {
            Some(half) if half / 2 < self.bit_count() => {
                let bit = self.bytes[half / 16] >> (7 - half / 2 % 8) & 1;
                timing.bit[usize::from(bit)]
            }
            Some(half) => match half - 2 * self.bit_count() {
                0 => self.tail,
                1 => return Some(Pulse::new(false, self.pause)),
                _ => return None,
            },
            None => match index.checked_sub(timing.pilot_count.into()) {
                Some(half) => timing.sync?[half],
                None => timing.pilot,
            },
        };
        Some(Pulse::new(self.is_high_at(index), length.into()))
    }
}
