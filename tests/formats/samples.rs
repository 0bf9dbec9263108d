//! Public sample files, against what libspectrum, pzxtools and SkoolKit make of them.

use crate::common::shared;
use crate::examples::*;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use zx48::formats::snapshot::Snapshot;

fn samples(list: &str) -> Vec<(String, Vec<u8>, Value)> {
    let read = |name: &str| std::fs::read(shared("conformance/formats").join(name)).unwrap();
    let expected: serde_json::Map<_, _> = serde_json::from_slice(&read(list)).unwrap();
    let samples = expected.into_iter();
    samples
        .map(|(name, value)| (name.clone(), read(&name), value))
        .collect()
}

/// The references differ on pauses, on the pulse that ends a block, and on rounding.
fn without_pauses(runs: &[(u32, usize)]) -> Vec<u32> {
    let lengths = runs.iter().flat_map(|&(length, count)| vec![length; count]);
    let is_tail = |length| length == 945 || length == 3500;
    let mut lengths: Vec<_> = lengths
        .map(|it| if it > 100_000 || is_tail(it) { 0 } else { it })
        .collect();
    lengths.dedup_by(|a, b| *a == 0 && *b == 0);
    lengths
}

#[test]
#[ignore = "needs ../shared"]
fn tapes_give_their_pulses() {
    let samples = samples("expected-tapes.json");
    assert_eq!(samples.len(), 20);
    for (name, bytes, expected) in samples {
        let tape = read_tape(&name, &bytes);
        let reference = |tool: &str| -> Vec<(u32, usize)> {
            serde_json::from_value(expected[tool]["merged_runs"].clone()).unwrap()
        };
        let ours = runs(&tape);
        match name.as_str() {
            // pzxtools ends at "stop the tape if 48K"; libspectrum plays on, as a deck can.
            "libspectrum/complete-tzx.tzx" => {
                assert_eq!(
                    without_pauses(&ours)[..4000],
                    without_pauses(&reference("pzxtools"))[..4000]
                );
            }
            // A sample is not a whole number of T-states.
            "generated/hello-v2-zrle.csw" => {
                let (ours, theirs) = (
                    without_pauses(&ours),
                    without_pauses(&reference("pzxtools")),
                );
                assert_eq!(ours.len(), theirs.len());
                assert!(ours.iter().zip(theirs).all(|(a, b)| a.abs_diff(b) <= 1));
            }
            // pzxtools gives a TAP no pauses, and so no first pilot pulse is lost in one.
            _ if name.ends_with(".tap") => {
                let pulses = tape.blocks().iter().flat_map(|block| block.pulses());
                let ours: Vec<_> = pulses.map(|pulse| (pulse.length(), 1)).collect();
                let theirs = reference("tape2pulses");
                assert!(without_pauses(&ours) == without_pauses(&theirs), "{name}");
                assert_eq!(tape.duration(), expected["tape2pulses"]["total_t"]);
            }
            // pzxtools adds a tail to the pause; the specification makes it a part of the pause.
            "generated/hello.tzx" | "libspectrum/trailing-pause-block.tzx" => {
                let theirs = reference("pzxtools");
                assert!(without_pauses(&ours) == without_pauses(&theirs), "{name}");
                assert_eq!(tape.duration(), expected["tape2pulses"]["total_t"]);
            }
            _ => assert_eq!(ours, reference("pzxtools"), "{name}"),
        }
    }
}

fn state(snapshot: &Snapshot) -> Value {
    let r = &snapshot.registers;
    let hash = Sha256::digest(&snapshot.ram[..]);
    json!({
        "a": r.a, "f": r.f, "bc": r.bc(), "de": r.de(), "hl": r.hl(),
        "a_": r.af_alt >> 8, "f_": r.af_alt & 0xFF, "bc_": r.bc_alt, "de_": r.de_alt, "hl_": r.hl_alt,
        "ix": r.ix, "iy": r.iy, "sp": r.sp, "i": r.i, "r": r.r, "memptr": r.memptr,
        // libspectrum's PC stays on a HALT.
        "pc": r.pc.wrapping_sub(r.halted.into()), "halted": u8::from(r.halted),
        "iff1": u8::from(r.iff1), "iff2": u8::from(r.iff2), "im": r.interrupt_mode as u8,
        "tstates": snapshot.frame_time, "border": snapshot.ula_output & 7,
        "issue2": u8::from(snapshot.model.issue_2),
        "machine": "Spectrum 48K", "ram_len": snapshot.ram.len(),
        "ram_sha256": hash.iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
    })
}

#[test]
#[ignore = "needs ../shared"]
fn snapshots_give_their_state() {
    let samples = samples("expected-snapshots.json");
    assert_eq!(samples.len(), 12);
    for (name, bytes, expected) in samples {
        if expected["machine"] != "Spectrum 48K" {
            refused(&name, &bytes, expected["machine"].as_str().unwrap());
            continue;
        }
        let ours = state(&read_snapshot(&name, &bytes));
        for (field, value) in expected.as_object().unwrap() {
            assert!(
                field == "skoolkit_differs" || ours[field] == *value,
                "{name}: {field}"
            );
        }
    }
}
