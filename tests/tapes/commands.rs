//! `zx48 convert` and `zx48 info`.

use crate::common::Sandbox;
use crate::opening::{code, program, tap};
use std::process::Command;
use zx48::output::Picture;

const LISTING: &str = "  10 LET a=6*7: POKE 40000,a\n  20 PRINT \"answer \";a\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("it.bas", LISTING);
    sandbox
}

#[track_caller]
fn succeeds(sandbox: &Sandbox, line: &str) -> String {
    let output = sandbox.zx48(&line.split(' ').collect::<Vec<_>>());
    assert_eq!(output.status, 0, "{line}: {}", output.stderr);
    output.stdout
}

#[test]
fn a_listing_becomes_each_tape_and_snapshot_and_comes_back() {
    let sandbox = sandbox();
    for extension in ["tap", "TZX", "pzx", "csw", "szx", "z80", "sna"] {
        succeeds(&sandbox, &format!("convert it.bas still.{extension}"));
        succeeds(&sandbox, &format!("convert still.{extension} back.bas"));
        assert_eq!(sandbox.read_text("back.bas"), LISTING, "{extension}");
        succeeds(
            &sandbox,
            &format!("convert it.bas runs.{extension} --autostart 10"),
        );
        sandbox.passes(&format!(
            "load \"runs.{extension}\"\nwait text \"answer 42\"\n\
             load \"still.{extension}\"\nwait 1 seconds\nexpect peek 40000 = 0\n\
             enter \"RUN\"\nwait text \"answer 42\""
        ));
    }
}

#[test]
fn info_lists_blocks_and_a_tape_can_be_relabelled() {
    let sandbox = sandbox();
    let mut file = tap(&[program("old", "10 STOP", None), code("\\x", 32768, &[1, 2])]);
    *file.last_mut().unwrap() ^= 1;
    sandbox.write("in.tap", file);
    succeeds(&sandbox, "convert in.tap out.tzx --name new --autostart 5");
    let expected = r#"A tape, 0:18 long
block   time  holds
    1   0:00  Program: "new" LINE 5, 6 bytes
    2   0:06  Data: 6 bytes, flag 255
    3   0:09  Bytes: "\\x" CODE 32768,2
    4   0:15  Data: 2 bytes, flag 255, wrong checksum
"#;
    assert_eq!(succeeds(&sandbox, "info out.tzx"), expected);
}

#[test]
fn info_shows_registers_and_no_control_characters() {
    let sandbox = sandbox();
    succeeds(&sandbox, "convert it.bas it.z80");
    assert!(succeeds(&sandbox, "info it.z80").contains("IY  0x5C3A 23610"));
    sandbox.write("it.tzx", b"ZXTape!\x1A\x01\x14\x30\x05\x1B[2J\x07");
    let shown = succeeds(&sandbox, "info it.tzx");
    assert!(
        shown.contains("[2J") && !shown.contains(['\x1B', '\x07']),
        "{shown:?}"
    );
}

#[test]
fn a_screen_becomes_a_png_directly_or_by_way_of_a_tape() {
    let sandbox = sandbox();
    // The left half of each cell is red ink, the right green paper.
    let screen = [vec![0xF0; 6144], vec![0x22; 768]].concat();
    sandbox.write("it.SCR", &screen);
    succeeds(&sandbox, "convert it.SCR it.png");
    let picture = Picture::from_png(&sandbox.read("it.png")).unwrap();
    assert_eq!([0, 32, 36].map(|x| picture.pixel(x, 24)), [7, 2, 4]);
    for (from, to) in [
        ("it.SCR", "it.tap"),
        ("it.tap", "it.szx"),
        ("it.szx", "back.scr"),
        ("it.tap", "back.png"),
    ] {
        succeeds(&sandbox, &format!("convert {from} {to}"));
    }
    assert!(sandbox.read("back.scr") == screen);
    assert!(sandbox.read("back.png") == sandbox.read("it.png"));
}

#[test]
fn a_failed_conversion_says_why_and_leaves_the_output_alone() {
    let sandbox = sandbox();
    sandbox
        .write("bad.bas", "10 PRINT (\n")
        .write("code.tap", tap(&[code("c", 40000, &[1])]));
    succeeds(&sandbox, "convert it.bas it.z80");
    sandbox.write("cut.tap", &sandbox.read("code.tap")[..24]);
    let cases: [(&[&str], &str); 8] = [
        (&["bad.bas", "out.tap"], "bad.bas:1:"),
        (
            &["cut.tap", "out.tzx"],
            "cut.tap: the tape is cut off at offset 24",
        ),
        (&["missing.bas", "out.tap"], "missing.bas"),
        (&["it.bas", "out.doc"], "must end in one of"),
        (&["it.z80", "out.tap"], "running machine"),
        (&["code.tap", "out.bas"], "code.tap"),
        (&["code.tap", "out.tap", "--autostart=1"], "--autostart"),
        (&["it.bas", "out.tap", "--name=far too long"], "1 to 10"),
    ];
    for (args, words) in cases {
        let output = sandbox
            .write(args[1], "before")
            .zx48(&[&["convert"], args].concat());
        assert!(
            output.status == 2 && output.stderr.contains(words),
            "{args:?}: {output:?}"
        );
        assert_eq!(sandbox.read_text(args[1]), "before");
    }
}

#[test]
#[ignore = "needs fuse-sdl"]
fn fuse_runs_a_converted_listing() {
    let sandbox = sandbox();
    // Fuse's own ROM is a free replacement, and it prefers one in the current folder.
    sandbox.write("48.rom", zx48::spectrum::rom::GENUINE);
    for extension in ["tap", "tzx", "pzx", "csw", "szx", "z80", "sna"] {
        let name = format!("it.{extension}");
        succeeds(&sandbox, &format!("convert it.bas {name} --autostart 10"));
        let exit_at_the_poke = "break write 40000 if z80:a == 42\ncommands 1\nexit z80:a\nend";
        let fuse = Command::new("timeout")
            .args("-s KILL 60 fuse-sdl --machine 48 --no-sound --no-autosave-settings".split(' '))
            .args([
                "--speed",
                "100000",
                "--debugger-command",
                exit_at_the_poke,
                &name,
            ])
            .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
            .env("HOME", sandbox.path(""))
            .current_dir(sandbox.path(""))
            .output();
        assert_eq!(fuse.unwrap().status.code(), Some(42), "{name}");
    }
}
