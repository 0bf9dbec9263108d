//! Reading, writing and disassembling memory.

use super::Debuggee;
use crate::debug::disassemble::disassemble;
use crate::spectrum::{Memory, RAM_START};
use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

const END: i64 = 0x10000;
const LONGEST_INSTRUCTION: i64 = 4;

pub fn reference(address: u16) -> String {
    format!("0x{address:04X}")
}

/// `32768`, `0x8000` or `$8000`. With the offset it may lie outside memory.
pub fn parse_address(text: &str, offset: i32) -> Result<i64> {
    let text = text.trim();
    let hex = ["0x", "0X", "$"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix));
    let address = hex
        .map_or_else(|| text.parse(), |digits| i32::from_str_radix(digits, 16))
        .ok();
    let address =
        address.with_context(|| format!("{text:?} is not an address such as 32768 or $8000"))?;
    Ok(i64::from(address) + i64::from(offset))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct At<Rest> {
    memory_reference: String,
    offset: Option<i32>,
    #[serde(flatten)]
    rest: Rest,
}

impl<Rest> At<Rest> {
    fn address(&self) -> Result<i64> {
        parse_address(&self.memory_reference, self.offset.unwrap_or(0))
    }
}

#[derive(Deserialize)]
pub struct Read {
    count: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Write {
    data: String,
    #[serde(default)]
    allow_partial: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Disassemble {
    instruction_offset: Option<i32>,
    instruction_count: u16,
}

impl Debuggee {
    pub(super) fn read_memory(&self, wanted: At<Read>) -> Result<Value> {
        let (start, count) = (wanted.address()?, i64::from(wanted.rest.count));
        let Ok(address) = u16::try_from(start) else {
            let unreadable = if start < 0 { count.min(-start) } else { count };
            return Ok(json!({ "address": start.to_string(), "unreadableBytes": unreadable }));
        };
        let bytes =
            &self.session.machine().memory()[address.into()..(start + count).min(END) as usize];
        Ok(json!({ "address": reference(address), "data": BASE64_STANDARD.encode(bytes) }))
    }

    pub(super) fn write_memory(&mut self, wanted: At<Write>) -> Result<Value> {
        let bytes = BASE64_STANDARD
            .decode(&wanted.rest.data)
            .context("data is not base64")?;
        let start = wanted.address()?;
        let room = if (RAM_START.into()..END).contains(&start) {
            END - start
        } else {
            0
        };
        let count = bytes.len().min(room as usize);
        ensure!(
            count == bytes.len() || wanted.rest.allow_partial,
            "only RAM, from $4000 to $FFFF, can be written"
        );
        let mut machine = self.session.machine().clone();
        machine.write_bytes(start as u16, &bytes[..count]);
        self.session.branch(machine);
        self.invalidate();
        Ok(json!({ "bytesWritten": count }))
    }

    pub(super) fn disassemble(&self, wanted: At<Disassemble>) -> Result<Value> {
        let memory = self.session.machine().memory();
        let anchor = wanted.address()?;
        let offset = i64::from(wanted.rest.instruction_offset.unwrap_or(0));
        ensure!(
            offset.abs() <= END,
            "instructionOffset is beyond the whole of memory"
        );
        // Code cannot be read backwards, but a reading from further back soon falls into step.
        let far_enough = anchor + LONGEST_INSTRUCTION * offset.min(0);
        let before: Vec<_> = instructions(memory, far_enough, anchor).collect();
        let skipped = (before.len() as i64 + offset) as usize;
        let all = before
            .into_iter()
            .chain(instructions(memory, anchor, i64::MAX));
        let shown: Value = all
            .skip(skipped)
            .take(wanted.rest.instruction_count.into())
            .collect();
        Ok(json!({ "instructions": shown }))
    }
}

/// One that would run over `end` is shown as bytes. Outside memory there is filler.
fn instructions(memory: &Memory, mut next: i64, end: i64) -> impl Iterator<Item = Value> {
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < end)?;
        next += 1;
        let Ok(address) = u16::try_from(start) else {
            return Some(
                json!({ "address": start.to_string(), "instruction": "", "presentationHint": "invalid" }),
            );
        };
        let mut instruction = disassemble(memory, address);
        match start + i64::from(instruction.length) {
            after if after <= end.min(END) => next = after,
            _ => instruction.text = format!("DEFB ${:02X}", memory[usize::from(address)]),
        }
        let bytes: Vec<_> = memory[start as usize..next as usize]
            .iter()
            .map(|byte| format!("{byte:02X}"))
            .collect();
        Some(
            json!({ "address": reference(address), "instructionBytes": bytes.join(" "), "instruction": instruction.text }),
        )
    })
}
