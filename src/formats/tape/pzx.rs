//! PZX: tagged chunks of pulses, each of which says what level it starts at.

use super::builder::Builder;
use super::{Block, Data, Pulse, Tape, Timing};
use crate::formats::{reader::Reader, writer::Writer};
use anyhow::{Context, Result, ensure};

pub const SIGNATURE: &[u8] = b"PZXT";
const VERSION: [u8; 2] = [1, 0];
/// In a pulse's first word it marks a repeat count, and after that a long duration.
const EXTENDED: u16 = 0x8000;

pub fn decode(bytes: &[u8]) -> Result<Tape> {
    let mut file = Reader::new(bytes);
    let mut tape = Builder::default();
    let mut is_cut_off = false;
    while !file.is_empty() {
        let offset = file.offset();
        let (Ok(tag), Ok(length)) = (file.bytes(4), file.number(4)) else {
            is_cut_off = true;
            break;
        };
        let body = file.up_to(length);
        is_cut_off = body.rest().len() < length;
        let played = play(tag, body, is_cut_off, &mut tape);
        if !is_cut_off {
            played
                .with_context(|| format!("the {} block at offset {offset}", tag.escape_ascii()))?;
        }
    }
    tape.finish(is_cut_off.then_some(bytes.len()))
}

fn play(tag: &[u8], mut body: Reader, is_cut_off: bool, tape: &mut Builder) -> Result<()> {
    match tag {
        b"PZXT" => {
            let major = body.bytes(2)?[0];
            ensure!(major <= VERSION[0], "unknown PZX version {major}");
            describe(body.rest(), tape)
        }
        b"PULS" => play_pulses(body, tape),
        b"DATA" => play_data(body, is_cut_off, tape),
        b"PAUS" => match with_level(body.u32()?) {
            (false, length) => tape.silence(length),
            (true, length) => {
                tape.high = true;
                tape.pulse(length)
            }
        },
        b"BRWS" => tape.note(String::from_utf8_lossy(body.rest()).into()),
        b"STOP" => tape.stop(),
        _ => Ok(()),
    }
}

fn with_level(field: u32) -> (bool, u32) {
    (field >> 31 != 0, field & Pulse::LONGEST)
}

/// A title, then names and values in turn.
fn describe(info: &[u8], tape: &mut Builder) -> Result<()> {
    let mut strings = info.split(|&byte| byte == 0).map(String::from_utf8_lossy);
    if let Some(title) = strings.next().filter(|title| !title.is_empty()) {
        tape.note(format!("Title: {title}"))?;
    }
    while let Some(name) = strings.next().filter(|name| !name.is_empty()) {
        tape.note(format!("{name}: {}", strings.next().unwrap_or_default()))?;
    }
    Ok(())
}

fn play_pulses(mut body: Reader, tape: &mut Builder) -> Result<()> {
    tape.high = false;
    while !body.is_empty() {
        let (count, first) = match body.u16()? {
            count if count > EXTENDED => (count - EXTENDED, body.u16()?),
            first => (1, first),
        };
        let length = match first.checked_sub(EXTENDED) {
            Some(high) => u32::from(high) << 16 | u32::from(body.u16()?),
            None => first.into(),
        };
        tape.tone(length, count.into())?;
    }
    Ok(())
}

fn play_data(mut body: Reader, is_cut_off: bool, tape: &mut Builder) -> Result<()> {
    let (high, bits) = with_level(body.u32()?);
    let (tail, zero_count, one_count) = (body.u16()?, body.u8()?, body.u8()?);
    let mut sequence = |count| {
        (0..count)
            .map(|_| body.u16())
            .collect::<Result<Vec<_>, _>>()
    };
    let sequences = [sequence(zero_count)?, sequence(one_count)?];
    let present = if is_cut_off {
        body.rest().len() * 8
    } else {
        usize::MAX
    };
    let bits = present.min(bits as usize);
    let bytes = body.bytes(bits.div_ceil(8))?;
    tape.high = high;
    match (&sequences[0][..], &sequences[1][..]) {
        (&[zero, zero_again], &[one, one_again]) if (zero, one) == (zero_again, one_again) => {
            tape.data(
                Timing::bare([zero, one]),
                bytes,
                (bytes.len() * 8 - bits) as u8,
            )?;
        }
        _ => {
            for index in 0..bits {
                let sequence = &sequences[usize::from(bytes[index / 8] >> (7 - index % 8) & 1)];
                tape.spend(sequence.is_empty().into(), 0)?;
                (sequence.iter()).try_for_each(|&length| tape.pulse(length.into()))?;
            }
        }
    }
    tape.tail(tail)
}

pub fn encode(tape: &Tape) -> Vec<u8> {
    let mut file = Vec::new();
    file.chunk(b"PZXT", &VERSION);
    for block in tape.blocks() {
        match block {
            Block::Data(data) => {
                let lead_in: Vec<_> = block.pulses().take(data.timing.lead_in()).collect();
                write_pulses(&lead_in, &mut file);
                write_bits(data, &mut file);
            }
            Block::Pulses(pulses) => write_pulses(pulses, &mut file),
            Block::Stop => file.chunk(b"STOP", &[0, 0]),
            Block::Note(text) => file.chunk(b"BRWS", text.as_bytes()),
        }
    }
    file
}

fn write_pulses(pulses: &[Pulse], file: &mut Vec<u8>) {
    let (mut body, mut high) = (Vec::new(), false);
    let runs = pulses.chunk_by(|a, b| a.length() == b.length() && a.is_high() != b.is_high());
    for run in runs.flat_map(|run| run.chunks(usize::from(EXTENDED) - 1)) {
        if run[0].is_high() != high {
            body.words(&[0]);
        }
        high = !run[run.len() - 1].is_high();
        let (count, length) = (EXTENDED + run.len() as u16, run[0].length());
        match length < u32::from(EXTENDED) {
            true if run.len() == 1 => body.words(&[length as u16]),
            true => body.words(&[count, length as u16]),
            false => body.words(&[count, EXTENDED + (length >> 16) as u16, length as u16]),
        }
    }
    if !body.is_empty() {
        file.chunk(b"PULS", &body);
    }
}

fn write_bits(data: &Data, file: &mut Vec<u8>) {
    let mut body = Vec::new();
    let high = data.is_high_at(data.timing.lead_in());
    body.number(4, usize::from(high) << 31 | data.bit_count());
    let [zero, one] = data.timing.bit;
    body.words(&[data.tail]);
    body.extend([2, 2]);
    body.words(&[zero, zero, one, one]);
    body.extend(&data.bytes[..data.bit_count().div_ceil(8)]);
    file.chunk(b"DATA", &body);
    if data.pause > 0 {
        file.chunk(b"PAUS", &data.pause.to_le_bytes());
    }
}
