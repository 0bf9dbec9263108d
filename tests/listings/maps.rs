//! `zx48 data`.

use crate::common::{Output, Sandbox};

fn data(map: impl AsRef<[u8]>, options: &[&str]) -> Output {
    Sandbox::new()
        .write("map.txt", map)
        .zx48(&[&["data", "map.txt"], options].concat())
}

#[test]
fn a_map_gives_the_same_lines_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{FEFF}#-#\r\n#P#"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for map in [
        &b"#-#\n#P#\n"[..],
        b"\xEF\xBB\xBF\r\n#-# \r\n#P#\t\r\n\r\n",
        &utf16,
    ] {
        let output = data(map, &["--size", "3x2", "--symbols", "-#P"]);
        assert_eq!(
            output.stdout, "8000 DATA \"#-#\"\n8010 DATA \"#P#\"\n",
            "{}",
            output.stderr
        );
    }
}

#[test]
fn the_program_reads_back_exactly_what_the_map_holds() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "\"\\a\"\n\n{A}{+8}\\");
    sandbox.zx48(&[
        "data", "map.txt", "--line", "10", "--step", "1", "-o", "map.bas",
    ]);
    sandbox.passes(
        "load \"map.bas\"\nenter \"READ a$,b$: RESTORE 12: READ c$\"\nexpect var a$ = \"\"\"\\\\a\"\"\"\n\
         expect var b$ = \"\"\nexpect var c$ = \"{A}{+8}\\\\\"",
    );
}

#[test]
fn each_fault_has_its_line_and_column() {
    let output = data("#X#\n##\n####\n", &["--size", "3x2", "--symbols", "#"]);
    let headlines: Vec<_> = output.stderr.lines().step_by(3).collect();
    let expected = [
        "map.txt:1:2: unknown symbol 'X'; the symbols are #",
        "map.txt:2:3: a row needs 3 symbols, but this has 2",
        "map.txt:3:1: the map needs 2 rows, but has 3",
        "map.txt:3:4: a row needs 3 symbols, but this has 4",
    ];
    assert_eq!(
        (output.status, &headlines[..], &*output.stdout),
        (1, &expected[..], "")
    );
    assert!(
        data("a\nb", &["--line", "9999"])
            .stderr
            .contains("past 9999")
    );
}

#[test]
fn a_fault_leaves_the_earlier_output_and_calls_it_stale() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "é").write("out.bas", "earlier");
    for map in ["map.txt", "missing.txt"] {
        let output = sandbox.zx48(&["data", map, "-o", "out.bas"]);
        assert!(output.status != 0 && output.stderr.contains("stale"));
        assert_eq!(sandbox.read_text("out.bas"), "earlier");
    }
    assert_eq!(
        sandbox.zx48(&["data", "out.bas", "-o", "./out.bas"]).status,
        2
    );
    assert_eq!(sandbox.read_text("out.bas"), "earlier");
}

#[test]
fn spaces_at_the_ends_of_rows_count_only_if_they_make_up_the_width() {
    assert_eq!(
        data("##\n# \n", &[]).stdout,
        "8000 DATA \"##\"\n8010 DATA \"# \"\n"
    );
    assert_eq!(
        data("## \n##\n   \n", &[]).stdout,
        "8000 DATA \"##\"\n8010 DATA \"##\"\n"
    );
    assert!(data("# \n# \n", &[]).stderr.contains("--size"));
    assert_eq!(
        data("# \n", &["--size", "2x1"]).stdout,
        "8000 DATA \"# \"\n"
    );
}
