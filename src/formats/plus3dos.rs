//! Files from +3 and Next disks: a 128-byte header that holds a tape header's numbers, then the data.

use super::Media;
use super::reader::Reader;
use super::tape::{Contents, Header, Tape};
use anyhow::{Context, Result};

pub const SIGNATURE: &[u8] = b"PLUS3DOS\x1A";
const HEADER_SIZE: usize = 128;
const TAPE_HEADER_OFFSET: usize = 15;

pub fn decode(bytes: &[u8]) -> Result<Media> {
    let mut file = Reader::new(bytes);
    let mut fields = file.section(HEADER_SIZE)?;
    fields.section(TAPE_HEADER_OFFSET)?;
    let (kind, length) = (fields.u8()?, fields.u16()?);
    let contents = Contents::new(kind, fields.u16()?, fields.u16()?).with_context(|| {
        format!("unknown +3DOS file type {kind} at offset {TAPE_HEADER_OFFSET}")
    })?;
    let header = Header::new("disk file", length, contents);
    let data = file.bytes(length.into())?;
    Ok(Media::Tape(Tape::of_file(&header, data)))
}
