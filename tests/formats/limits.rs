use crate::examples::*;
use zx48::files::SIZE_LIMIT;

#[test]
fn endless_jumps_and_calls_are_refused() {
    let at = |offset| format!("at offset {offset} makes an endless loop");
    refused("it.tzx", &tzx(&[b"\x23\0\0"]), &at(10));
    refused("it.tzx", &tzx(&[&tone(9, 9), b"\x23\xFF\xFF"]), &at(15));
    refused("it.tzx", &tzx(&[b"\x26\x01\0\0\0"]), &at(10));
    refused(
        "it.tzx",
        &tzx(&[b"\x24\xFF\xFF\x24\xFF\xFF\x25\x25"]),
        &at(16),
    );
}

#[test]
fn a_jump_off_the_tape_is_refused() {
    refused("it.tzx", &tzx(&[b"\x23\xFF\xFF"]), "offset 10 leads off");
    refused("it.tzx", &tzx(&[b"\x23\x09\0"]), "offset 10 leads off");
}

#[test]
fn a_small_file_cannot_make_a_vast_tape() {
    let repeated = |block: &[u8]| tzx(&[b"\x24\xFF\xFF", block, b"\x25"]);
    refused("it.tzx", &repeated(&tone(0, 65535)), "16 million pulses");
    refused("it.tzx", &repeated(b"\x20\xFF\xFF"), "24 hours");
    let silent_symbols = extended(0x19, b"\0\0\0\0\0\0\0\0\xFF\xFF\xFF\xFF\0\x01\0");
    refused("it.tzx", &tzx(&[&silent_symbols]), "16 million pulses");
    refused("it.tzx", &tzx(&[&[0x22; 300_000]]), "250000 blocks");
}

#[test]
fn archives_that_unpack_too_far_are_refused() {
    let vast = vec![b' '; SIZE_LIMIT as usize + 1];
    refused("it.zip", &zip(&[("a.tap", &vast)]), "limit of 32 MB");
    refused("it.gz", &gzip(&vast), "limit of 32 MB");
    let nested = (0..4).fold(b"10 STOP".to_vec(), |bytes, _| gzip(&bytes));
    refused("it.gz", &nested, "nested more than 3 deep");
}
