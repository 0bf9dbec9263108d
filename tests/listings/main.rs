//! Listings: text to tokens and back.

#[path = "../common/mod.rs"]
mod common;

mod lessons;
