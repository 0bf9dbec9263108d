//! SAVE, VERIFY, MERGE and LOAD, with traps and without.

use crate::common::Sandbox;
use crate::opening::{code, program, tap};

#[track_caller]
fn passes(sandbox: &Sandbox, script: &str) {
    sandbox.write("it.zxt", script);
    for args in [&["test", "it.zxt"][..], &["test", "--no-traps", "it.zxt"]] {
        let output = sandbox.zx48(args);
        assert_eq!(
            output.status, 0,
            "{args:?}: {}{}",
            output.stdout, output.stderr
        );
    }
}

#[test]
fn a_program_is_saved_verified_merged_and_loaded() {
    let script = r#"
        enter "10 LET a=5"
        enter "SAVE ""one"""
        press space
        wait report "0 OK"
        enter "VERIFY """""
        wait report "0 OK"
        enter "10 LET a=6"
        enter "VERIFY ""one"""
        wait report "R Tape"
        enter "20 LET b=a+1"
        enter "MERGE ""one"""
        wait report "0 OK"
        enter "RUN"
        wait var b = 6
        enter "LOAD """""
        wait report "0 OK"
        enter "RUN"
        wait report "0 OK, 10:1"
    "#;
    passes(&Sandbox::new(), script);
}

#[test]
fn the_latest_save_of_each_name_comes_back_in_any_order() {
    let listing = r#"
        10 DIM n(2): DIM t$(3): LET n(2)=1: LET t$="abc": POKE 40000,9
        20 POKE 23736,181: SAVE "n" DATA n(): LET n(2)=2: POKE 23736,181: SAVE "n" DATA n()
        30 POKE 23736,181: SAVE "t" DATA t$(): POKE 23736,181: SAVE "c" CODE 40000,1
        40 CLEAR: LOAD "c" CODE 40001: LOAD "t" DATA t$(): LOAD "n" DATA n()
    "#;
    let script = r#"
        load "it.bas"
        enter "RUN"
        wait report "0 OK, 40:4" within 120 seconds
        expect var n(2) = 2
        expect var t$ = "abc"
        expect peek 40001 = 9
    "#;
    passes(Sandbox::new().write("it.bas", listing), script);
}

#[test]
fn a_recording_is_the_tape_that_save_makes() {
    let sandbox = Sandbox::new();
    let script = r#"
        record "out.tap"
        poke 40000 1 2 3
        enter "SAVE ""c"" CODE 40000,3"
        press space
        wait report "0 OK"
    "#;
    passes(&sandbox, script);
    assert_eq!(
        sandbox.read("out.tap"),
        tap(&[code("c", 40000, &[1, 2, 3])])
    );
}

#[test]
fn an_inserted_tape_keeps_its_place_across_a_save_and_is_rewound_for_a_name() {
    let files = [
        code("one", 40001, &[1]),
        program("skip", "10 STOP", None),
        code("two", 40002, &[2]),
    ];
    let listing = r#"
        10 LOAD "" CODE: POKE 23736,181: SAVE "mine" CODE 0,1: VERIFY "mine" CODE
        20 LOAD "" CODE: LOAD "one" CODE 40003
    "#;
    let script = r#"
        load "it.bas"
        insert "levels.tap"
        enter "RUN"
        wait report "0 OK, 20:2" within 120 seconds
        expect peek 40001 = 1 2 1
    "#;
    passes(
        Sandbox::new()
            .write("it.bas", listing)
            .write("levels.tap", tap(&files)),
        script,
    );
}

#[test]
fn a_tape_may_be_inserted_while_load_is_waiting() {
    let script = r#"
        enter "LOAD """" CODE"
        expect not report "0"
        insert "it.tap"
        wait report "0 OK"
        expect peek 40000 = 7
    "#;
    passes(
        Sandbox::new().write("it.tap", tap(&[code("c", 40000, &[7])])),
        script,
    );
}
