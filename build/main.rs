//! Supplies the ROM.

mod rom;

use std::{env, fs, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    println!("cargo::rustc-check-cfg=cfg(specialised)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "2" || level == "3") {
        println!("cargo::rustc-cfg=specialised");
    }
    let rom = rom::genuine();
    fs::write(out.join("48.rom"), &rom).expect("OUT_DIR is writable");
}
