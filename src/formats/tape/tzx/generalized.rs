//! The generalized data block: a lead-in and data, each spelt in its own alphabet of pulse sequences.

use crate::formats::reader::{CutOff, Reader};
use crate::formats::tape::builder::Builder;
use anyhow::{Context, Result};

pub fn play(mut body: Reader, tape: &mut Builder) -> Result<()> {
    let pause = body.u16()?;
    let (lead_in, data) = (Stream::read(&mut body)?, Stream::read(&mut body)?);

    let alphabet = lead_in.alphabet(&mut body)?;
    for _ in 0..lead_in.length {
        let (symbol, repeats) = (body.number(1)?, body.u16()?);
        tape.spend(1, 0)?;
        (0..repeats).try_for_each(|_| alphabet.play(symbol, tape))?;
    }

    let alphabet = data.alphabet(&mut body)?;
    let width = data.symbols.next_power_of_two().ilog2() as usize;
    let bytes = body.bytes(data.length.saturating_mul(width).div_ceil(8))?;
    for index in 0..data.length {
        let bits = (index * width..).take(width);
        let bits = bits.map(|bit| usize::from(bytes[bit / 8] >> (7 - bit % 8) & 1));
        alphabet.play(bits.fold(0, |symbol, bit| symbol << 1 | bit), tape)?;
    }
    tape.pause(pause)
}

struct Stream {
    length: usize,
    most_pulses: usize,
    symbols: usize,
}

impl Stream {
    fn read(body: &mut Reader) -> Result<Self, CutOff> {
        Ok(Self {
            length: body.number(4)?,
            most_pulses: body.number(1)?,
            symbols: usize::from(body.u8()?.wrapping_sub(1)) + 1,
        })
    }

    /// An empty stream has no table.
    fn alphabet<'a>(&self, body: &mut Reader<'a>) -> Result<Alphabet<'a>, CutOff> {
        let row = 1 + 2 * self.most_pulses;
        let rows = if self.length > 0 { self.symbols } else { 0 };
        let table = body.bytes(rows * row)?;
        Ok(Alphabet { table, row })
    }
}

struct Alphabet<'a> {
    table: &'a [u8],
    /// A symbol's size: its polarity, then its pulses' lengths, ended early by a zero.
    row: usize,
}

impl Alphabet<'_> {
    fn play(&self, symbol: usize, tape: &mut Builder) -> Result<()> {
        let row = self.table.chunks(self.row).nth(symbol);
        let row = row.with_context(|| format!("it uses symbol {symbol} without defining it"))?;
        let lengths = row[1..].as_chunks().0.iter();
        let lengths = lengths.map(|&word| u16::from_le_bytes(word));
        let mut lengths = lengths.take_while(|&length| length > 0).peekable();
        tape.spend(lengths.peek().is_none().into(), 0)?;
        tape.high = match row[0] & 3 {
            0 => tape.high,
            1 => !tape.high,
            polarity => polarity == 3,
        };
        lengths.try_for_each(|length| tape.pulse(length.into()))
    }
}
