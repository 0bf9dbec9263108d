//! The 48K ROM, read out of the `rustzx-core` crate. See roms/README.md.

use rustzx_core::host::{self, Duration};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};

const GENUINE_SHA1: &str = "5ea7c2b824672e914525d1d5c419d71b84a426a2";

pub fn genuine() -> Vec<u8> {
    let settings = RustzxSettings {
        machine: ZXMachine::Sinclair48K,
        emulation_mode: EmulationMode::FrameCount(1),
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    let Ok(donor) = Emulator::<Nothing>::new(settings, Nothing) else {
        panic!("rustzx-core did not load its ROM");
    };
    let mut rom: Vec<u8> = (0..0x4000).map(|address| donor.peek(address)).collect();
    // That copy turns the NMI routine's JR NZ into JR Z.
    rom[0x006D] = 0x20;
    let sha1 = sha1_smol::Sha1::from(&rom).digest().to_string();
    assert_eq!(sha1, GENUINE_SHA1, "this is not the genuine 48K ROM");
    rom
}

/// A host with no screen, clock or tape.
struct Nothing;

impl host::Host for Nothing {
    type Context = Self;
    type TapeAsset = host::BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = host::StubIoExtender;
    type DebugInterface = host::StubDebugInterface;
}

impl host::HostContext<Self> for Nothing {
    fn frame_buffer_context(&self) {}
}

impl host::FrameBuffer for Nothing {
    type Context = ();

    fn new(_: usize, _: usize, _: host::FrameBufferSource, (): ()) -> Self {
        Self
    }

    fn set_color(&mut self, _: usize, _: usize, _: ZXColor, _: ZXBrightness) {}
}

impl host::Stopwatch for Nothing {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}
