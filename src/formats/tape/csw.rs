//! CSW, or Compressed Square Wave: the length of each pulse, in samples.

use super::Tape;
use super::builder::{Builder, PULSE_LIMIT};
use crate::formats::{reader::Reader, writer::Writer};
use crate::spectrum::timing::CLOCK_HZ;
use anyhow::{Context, Result, bail, ensure};
use flate2::read::ZlibDecoder;
use std::io::{BufReader, ErrorKind, Read};

pub const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const PLAIN: u8 = 1;
const ZLIB: u8 = 2;
const APPLICATION_SIZE: usize = 16;
/// A whole number of T-states to a sample, which other readers assume, and fine enough for any loader.
const WRITTEN_RATE: u32 = CLOCK_HZ / 20;

pub fn decode(bytes: &[u8]) -> Result<Tape> {
    let mut file = Reader::new(bytes);
    file.bytes(SIGNATURE.len())?;
    let (rate, compression, flags, skipped) = match (file.u8()?, file.u8()?) {
        (1, _) => (file.number(2)?, file.u8()?, file.u8()?, 3),
        (2, _) => {
            let (rate, _pulse_count) = (file.number(4)?, file.u32()?);
            let (compression, flags, extension) = (file.u8()?, file.u8()?, file.number(1)?);
            (rate, compression, flags, APPLICATION_SIZE + extension)
        }
        (major, _) => bail!("unknown CSW version {major} at offset {}", SIGNATURE.len()),
    };
    file.bytes(skipped)?;
    let mut tape = Builder::default();
    tape.high = flags & 1 != 0;
    let is_whole = play(file, rate, compression, &mut tape)
        .with_context(|| format!("the recording at offset {}", file.offset()))?;
    tape.finish((!is_whole).then_some(bytes.len()))
}

/// Returns whether the recording ended where it should.
pub fn play(samples: Reader, rate: usize, compression: u8, tape: &mut Builder) -> Result<bool> {
    ensure!(rate > 0, "its sample rate is 0");
    let stream: Box<dyn Read> = match compression {
        PLAIN => Box::new(samples.rest()),
        ZLIB => Box::new(ZlibDecoder::new(samples.rest())),
        _ => bail!("unknown kind of compression {compression}"),
    };
    let mut stream = BufReader::new(stream).bytes();
    let mut clock = Resampler::new(rate as u32, CLOCK_HZ);
    while let Some(short) = stream.next() {
        let length = short.and_then(|short| match short {
            0 => (0..4).try_fold(0, |long, index| {
                let byte = stream.next().ok_or(ErrorKind::UnexpectedEof)??;
                Ok(long | u32::from(byte) << (8 * index))
            }),
            short => Ok(short.into()),
        });
        match length {
            Ok(length) => tape.pulse(clock.convert(length))?,
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(false),
            Err(error) => return Err(error).context("its compressed data is damaged"),
        }
    }
    Ok(true)
}

pub fn encode(tape: &Tape) -> Result<Vec<u8>> {
    let mut clock = Resampler::new(CLOCK_HZ, WRITTEN_RATE);
    let (mut samples, mut count) = (Vec::new(), 0);
    let starts_high = tape.pulses().next().is_some_and(|it| it.is_high());
    for pulse in tape.pulses() {
        ensure!(
            count < PULSE_LIMIT,
            "the tape is too long for CSW; use .tzx"
        );
        // Only a silence too long for one pulse is followed by the same level.
        if pulse.is_high() == starts_high ^ (count % 2 == 1) {
            match clock.convert(pulse.length()).max(1) {
                short @ ..=255 => samples.push(short as u8),
                long => samples.extend([0].into_iter().chain(long.to_le_bytes())),
            }
            count += 1;
        }
    }
    let mut file = [SIGNATURE, &[2, 0], &WRITTEN_RATE.to_le_bytes()].concat();
    file.number(4, count);
    file.extend([ZLIB, starts_high.into(), 0]);
    file.extend(format!("{:\0<APPLICATION_SIZE$}", "zx48").bytes());
    file.deflated(&samples);
    Ok(file)
}

/// Carries what each rounding leaves over, so that the signal does not drift.
struct Resampler {
    from: u64,
    to: u64,
    left_over: u64,
}

impl Resampler {
    fn new(from: u32, to: u32) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            left_over: 0,
        }
    }

    fn convert(&mut self, length: u32) -> u32 {
        let scaled = u64::from(length) * self.to + self.left_over;
        self.left_over = scaled % self.from;
        (scaled / self.from).try_into().unwrap_or(u32::MAX)
    }
}
