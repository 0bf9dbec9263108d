//! Little-endian fields, appended to a file's bytes.

use flate2::{Compression, write::ZlibEncoder};
use std::io::Write;

pub trait Writer {
    /// An unsigned number, `width` bytes wide.
    fn number(&mut self, width: usize, number: usize);
    fn words(&mut self, words: &[u16]);
    /// Bytes after their own length, which is `width` bytes wide.
    fn counted(&mut self, width: usize, bytes: &[u8]);
    /// A tag, a four-byte length and a body, as in PZX and SZX.
    fn chunk(&mut self, tag: &[u8; 4], body: &[u8]);
    fn deflated(&mut self, bytes: &[u8]);
}

impl Writer for Vec<u8> {
    fn number(&mut self, width: usize, number: usize) {
        self.extend(&number.to_le_bytes()[..width]);
    }

    fn words(&mut self, words: &[u16]) {
        self.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    fn counted(&mut self, width: usize, bytes: &[u8]) {
        self.number(width, bytes.len());
        self.extend(bytes);
    }

    fn chunk(&mut self, tag: &[u8; 4], body: &[u8]) {
        self.extend(tag);
        self.counted(4, body);
    }

    fn deflated(&mut self, bytes: &[u8]) {
        let mut stream = ZlibEncoder::new(self, Compression::default());
        let written = stream.write_all(bytes).and_then(|()| stream.try_finish());
        written.expect("writing to memory cannot fail");
    }
}
