//! Sinclair BASIC: the interface that the driver needs. Listings are not read yet.
#![allow(unused_variables)]
use anyhow::{Result, bail};
pub struct Source;
impl Source {
    pub fn new(name: String, bytes: &[u8]) -> Self {
        Source
    }
}
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Dialect {
    Zmakebas,
}
#[derive(Clone, Default)]
pub struct Options {
    pub lesson: bool,
    pub dialect: Option<Dialect>,
}
pub struct Origin {
    pub number: u16,
    pub file: String,
    pub line: usize,
    pub text: String,
    pub bytes: Vec<u8>,
}
pub struct Listing {
    pub program: Vec<u8>,
    pub variables: Vec<u8>,
    pub autostart: Option<u16>,
}
impl Listing {
    pub fn notes(&self) -> Vec<String> {
        vec![]
    }
    pub fn origin(&self, number: u16) -> Option<&Origin> {
        None
    }
}
pub fn compile(sources: Vec<Source>, options: &Options) -> Result<Listing> {
    bail!("listings are not read yet")
}
pub struct Line<'a> {
    pub number: u16,
    pub body: &'a [u8],
}
pub fn lines(program: &[u8]) -> impl Iterator<Item = Line<'_>> {
    std::iter::empty()
}
pub fn list(program: &[u8]) -> String {
    unimplemented!()
}
pub fn list_line(body: &[u8]) -> String {
    unimplemented!()
}
pub fn show_text(codes: &[u8]) -> String {
    decode_text(codes)
}
pub fn decode_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}
pub fn encode_text(text: &str) -> Result<Vec<u8>> {
    Ok(text.into())
}
pub fn tokenise_edit_line(typed: &[u8], memory: &crate::spectrum::Memory) -> Vec<u8> {
    typed.into()
}
