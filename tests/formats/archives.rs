use crate::examples::*;
use zx48::formats::{Media, snapshot, tape};

fn tap() -> Vec<u8> {
    tape::encode(&tape(), "tap").unwrap()
}

#[test]
fn the_tape_is_taken_from_among_its_companions() {
    let file = zip(&[
        ("readme.txt", b"Keys: QAOP"),
        ("__MACOSX/game/._GAME.TAP", b"\0\x05\x16\x07"),
        ("game/game.scr", &[0; 6912]),
        ("game/game.bas", b"10 STOP"),
        ("game/GAME.TAP", &tap()),
    ]);
    assert_eq!(read_tape("it.ZIP", &file), tape());
}

#[test]
fn several_candidates_or_none_are_named() {
    let sides = zip(&[("side a.tap", &tap()), ("side b.tzx", b"")]);
    refused("it.zip", &sides, "side a.tap, side b.tzx");
    refused(
        "it.zip",
        &zip(&[("game\x1B.dsk", b"MV")]),
        r"game\u{1b}.dsk",
    );
}

#[test]
fn gzip_goes_by_the_name_inside_its_own() {
    let z80 = snapshot::encode(&snapshot(0), "z80").unwrap();
    assert!(read_snapshot("it.Z80.GZ", &gzip(&z80)) == snapshot(0));
    let listing = decode("it.bas.gz", &gzip(b"10 STOP")).unwrap();
    assert_eq!(listing, Media::Text(b"10 STOP".to_vec()));
    let nested = gzip(&zip(&[("it.tap.gz", &gzip(&tap()))]));
    assert_eq!(read_tape("it.zip.gz", &nested), tape());
}

#[test]
fn a_fault_inside_names_both_files() {
    refused(
        "it.zip",
        &zip(&[("a.sna", b"short")]),
        "in a.sna: a 48K SNA",
    );
}

#[test]
fn gzip_files_joined_together_are_not_read_in_part() {
    refused("it.tap.gz", &gzip(&tap()).repeat(2), "a second gzip file");
}
