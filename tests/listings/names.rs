//! Telling keywords from names.

use crate::{listing, tokens};

/// `assigned` are names that an earlier line reads in.
#[track_caller]
fn assert_read(assigned: &str, statement: &str, expected: &str) {
    let program = listing(&format!("1 READ {assigned}\n2 {statement}")).program;
    assert_eq!(tokens(&program).split_once('|').unwrap().1, expected);
}

#[test]
fn the_only_valid_reading_is_taken() {
    for (statement, expected) in [
        ("FORI=ATOBSTEPC", "<FOR>I=A<TO>B<STEP>C"),
        ("IFA=BTHENGOTO10", "<IF>A=B<THEN><GO TO>10"),
        ("LOAD STR$ zCODE", "<LOAD><STR$>z<CODE>"),
        ("READ t$,ink", "<READ>t$,ink"),
        ("INK ink: PRINT INK ink;ink", "<INK>ink:<PRINT><INK>ink;ink"),
        (
            "PRINT value;length;total;at+1",
            "<PRINT>value;length;total;at+1",
        ),
        ("FOR i=to TO to STEP step", "<FOR>i=to<TO>to<STEP>step"),
        (
            "IF athens THEN PRINT x(atob)",
            "<IF>athens<THEN><PRINT>x(atob)",
        ),
        (
            "LET time to go=1: PRINT time to go",
            "<LET>time to go=1:<PRINT>time to go",
        ),
        (
            "randomise usr 0: go  sub 1: open#4,\"s\"",
            "<RANDOMIZE><USR>0:<GO SUB>1:<OPEN #>4,\"s\"",
        ),
        (
            "IF a < > b THEN REM it's \"odd: ",
            "<IF>a<<>>b<THEN><REM>it's \"odd:",
        ),
    ] {
        assert_read("z", statement, expected);
    }
}

#[test]
fn a_name_that_is_assigned_and_spelt_the_same_beats_a_keyword() {
    assert_read("int1,ln", "PRINT int1;ln+1", "<PRINT>int1;ln+1");
    assert_read(
        "int1,ln",
        "PRINT INT1;int 1;LN +1",
        "<PRINT><INT>1;<INT>1;<LN>+1",
    );
    assert_read("z", "PRINT int1;ln+1", "<PRINT><INT>1;<LN>+1");
    assert_read("score,sc,e", "PRINT score", "<PRINT>score");
    assert_read("sc,e", "PRINT score", "<PRINT>sc<OR>e");
    assert_read("Cost", "PRINT cost", "<PRINT>cost");
}

#[test]
fn a_word_is_not_cut_into_names_that_are_never_assigned() {
    assert_read(
        "w",
        "PRINT score;word;index;cost",
        "<PRINT>score;word;index;cost",
    );
    assert_read(
        "z",
        "PRINT SINX;SINangle;aORb",
        "<PRINT><SIN>X;<SIN>angle;a<OR>b",
    );
}

#[test]
fn input_assigns_its_names() {
    assert_read(
        "z",
        "INPUT \"?\";cost,table: PRINT cost",
        "<INPUT>\"?\";cost,table:<PRINT>cost",
    );
    assert_read("T", "INPUTTABT;A", "<INPUT><TAB>T;A");
}

#[test]
fn strings_given_to_val_hold_tokens() {
    assert_read(
        "z",
        "PRINT VAL \"LEN \"\"INT\"\"<=PI\";\"PI\"",
        "<PRINT><VAL>\"<LEN>\"\"INT\"\"<<=><PI>\";\"PI\"",
    );
    assert_read("z", "PRINT VAL \"1 + z\"", "<PRINT><VAL>\"1 + z\"");
}
