//! Little-endian fields, with errors that say where a file went wrong.

use anyhow::{Context, Result};
use flate2::read::ZlibDecoder;
use std::fmt;
use std::io::Read;

/// The error of reading past the end.
#[derive(Debug)]
pub struct CutOff(pub usize);

impl fmt::Display for CutOff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "it is cut off at offset {}", self.0)
    }
}

impl std::error::Error for CutOff {}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest, offset: 0 }
    }

    /// How far into the file the next byte lies.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// A reader of the next `length` bytes, or of as many as there are.
    pub fn up_to(&mut self, length: usize) -> Self {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        let offset = self.offset;
        (self.rest, self.offset) = (rest, offset + taken.len());
        Self {
            rest: taken,
            offset,
        }
    }

    pub fn section(&mut self, length: usize) -> Result<Self, CutOff> {
        let section = self.up_to(length);
        if section.rest.len() < length {
            return Err(CutOff(self.offset));
        }
        Ok(section)
    }

    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8], CutOff> {
        Ok(self.section(length)?.rest)
    }

    /// An unsigned number of up to four bytes.
    pub fn number(&mut self, width: usize) -> Result<usize, CutOff> {
        let bytes = self.bytes(width)?.iter().rev();
        Ok(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    pub fn u8(&mut self) -> Result<u8, CutOff> {
        Ok(self.number(1)? as u8)
    }

    pub fn u16(&mut self) -> Result<u16, CutOff> {
        Ok(self.number(2)? as u16)
    }

    pub fn u32(&mut self) -> Result<u32, CutOff> {
        Ok(self.number(4)? as u32)
    }

    /// A section that follows its own length, which is `width` bytes wide.
    pub fn counted(&mut self, width: usize) -> Result<Self, CutOff> {
        let length = self.number(width)?;
        self.section(length)
    }

    /// The rest as a zlib stream, unpacked to one byte over `limit` at most.
    pub fn inflate(self, limit: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut stream = ZlibDecoder::new(self.rest).take(limit as u64 + 1);
        let damaged = || format!("the compressed data at offset {} is damaged", self.offset);
        stream.read_to_end(&mut bytes).with_context(damaged)?;
        Ok(bytes)
    }
}
