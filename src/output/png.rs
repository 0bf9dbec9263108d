//! Pictures as PNG files.

use super::Picture;
use crate::spectrum::screen::PALETTE;
use anyhow::{Context, Result, ensure};
use png::{ColorType, Decoder, Encoder, Transformations};
use std::io::Cursor;

/// Red, green and blue for each colour in turn.
pub(super) fn palette_bytes() -> Vec<u8> {
    PALETTE
        .iter()
        .flat_map(|colour| colour.to_be_bytes().into_iter().skip(1))
        .collect()
}

impl Picture {
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, Self::WIDTH as u32, Self::HEIGHT as u32);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(palette_bytes());
        let written = encoder
            .write_header()
            .and_then(|mut png| png.write_image_data(self.pixels()));
        written.expect("a picture of the stated size can be written to memory");
        file
    }

    /// Reads a picture that [`Picture::to_png`] wrote, however a tool has repacked it since.
    pub fn from_png(file: &[u8]) -> Result<Self> {
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let size_is_ours = (width as usize, height as usize) == (Self::WIDTH, Self::HEIGHT);
        ensure!(
            size_is_ours,
            "it is {width}x{height}, but the Spectrum's picture is 320x240"
        );
        let channels = reader.output_color_type().0.samples();
        let mut samples = vec![0; Self::WIDTH * Self::HEIGHT * channels];
        reader.next_frame(&mut samples)?;

        let mut picture = Self::default();
        for (index, pixel) in picture
            .pixels_mut()
            .iter_mut()
            .zip(samples.chunks(channels))
        {
            let rgb = match *pixel {
                [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
                _ => u32::from(pixel[0]) * 0x010101,
            };
            let found = PALETTE.iter().position(|&colour| colour == rgb);
            *index =
                found.with_context(|| format!("#{rgb:06X} is not one of zx48's colours"))? as u8;
        }
        Ok(picture)
    }
}
