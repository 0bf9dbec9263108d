//! Play turned into a script.

use crate::person::Person;
use zx48::Spectrum;
use zx48::driver::live::{Key, ScriptFile};

fn recording(listing: &str) -> Person {
    let mut person = Person::with(listing);
    let (script, source) = (
        person.sandbox.path("tests/play.zxt"),
        person.sandbox.path("game.bas"),
    );
    person
        .session
        .replace(Spectrum::open(&source).unwrap())
        .unwrap();
    person
        .session
        .record(ScriptFile::new(&script, &[source], false, None).unwrap());
    person.wait(7);
    person
}

/// The script, once it has been seen to pass and to end on the screen that the person saw.
fn replayed(person: Person) -> String {
    let seen = *person.session.spectrum().machine.screen();
    person.session.close();
    let script = person.sandbox.read_text("tests/play.zxt");
    let output = person.sandbox.zx48(&["test", "tests/play.zxt"]);
    assert_eq!(
        output.status, 0,
        "{script}{}{}",
        output.stdout, output.stderr
    );
    let last_screen = script.rsplit('"').nth(1).unwrap();
    assert!(person.sandbox.read(&format!("tests/{last_screen}")) == seen);
    script
}

#[test]
fn turns_read_as_a_person_would_write_them() {
    let mut person = recording("10 INPUT n$: PRINT n$\n20 PAUSE 0: PRINT INKEY$;: GO TO 20");
    person
        .types("5 border (2\n")
        .wait(30)
        .types(")\nr\n")
        .wait(30)
        .types("Ann\n")
        .wait(30);
    for code in *b"sil" {
        person.taps(Key::Character(code), 4).wait(20);
    }
    person.session.expect_screen().unwrap();
    person.taps(Key::Escape, 3).wait(30);
    let expected = "load \"../game.bas\"\nenter \"5 BORDER (2)\"\nenter \"RUN\"\nenter \"Ann\"\npress s i l\n\
        expect screen \"play-1.scr\"\npress caps+space\nexpect screen \"play-2.scr\"\n";
    assert_eq!(replayed(person), expected);
}

#[test]
fn real_time_play_replays_to_the_frame() {
    let game = "10 RANDOMIZE: LET y=80: FOR x=0 TO 255: LET y=y+(INKEY$=\"q\")-(INKEY$=\"a\")\n\
        20 PLOT x,y: PLOT x,RND*9: NEXT x: INPUT a$: PRINT a$;PEEK 23672: GO TO 10";
    for seed in 0..4 {
        let (mut random, mut person) = (fastrand::Rng::with_seed(seed), recording(game));
        person.types("run\n");
        for _ in 0..60 {
            let key = random
                .choice([Key::Character(b'q'), Key::Character(b'a'), Key::Enter])
                .unwrap();
            person.taps(key, random.u32(0..12)).wait(random.u32(0..12));
        }
        person.wait(200).taps(Key::Escape, 2).wait(50);
        let script = replayed(person);
        assert!(script.contains(" frames\nhold q\n"), "{script}");
    }
}

#[test]
fn a_script_never_replaces_a_file() {
    let person = Person::with("10 CLS");
    person.sandbox.write("mine.zxt", "press a");
    let refusal = ScriptFile::new(&person.sandbox.path("mine.zxt"), &[], false, None)
        .err()
        .unwrap();
    assert!(refusal.to_string().contains("exists already"));
}
