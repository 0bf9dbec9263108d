//! Supplies the ROM and, in an optimised build, compiles it: see src/machine/rom_blocks.rs.

mod blocks;
mod probe;
mod rom;
mod starts;
#[allow(dead_code, unused_imports, reason = "only execution is needed here")]
#[path = "../src/z80/mod.rs"]
mod z80;

use std::{env, fs, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rustc-check-cfg=cfg(specialised)");
    let specialised = env::var("OPT_LEVEL").is_ok_and(|level| level == "2" || level == "3");
    if specialised {
        println!("cargo::rustc-cfg=specialised");
    }
    let rom = rom::genuine();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("48.rom"), &rom).expect("OUT_DIR is writable");
    fs::write(out.join("rom_blocks.rs"), blocks::source(&rom, specialised))
        .expect("OUT_DIR is writable");
}
