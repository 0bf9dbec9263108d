use crate::common::shared;
use sha2::{Digest, Sha256};
use zx48::basic::{Options, Source, compile, lines};

const LESSON: Options = Options {
    lesson: true,
    dialect: None,
};

#[test]
#[ignore = "needs ../shared"]
fn the_tutorial_pages_give_the_bytes_that_typing_them_gives() {
    for (page, count, hash) in [
        (
            "crates",
            151,
            "360fb3cb7a6a50b9727e5acd7e46f1125956cbd57234017fbdffc433fe8c78a1",
        ),
        (
            "quickstep",
            70,
            "aa5dd0343a246123e88ab62b42fdf792a8f761a3ab189933b67c7bee8ddac66e",
        ),
    ] {
        let text = std::fs::read(shared(&format!("lessons/{page}.txt"))).unwrap();
        let listing = compile(vec![Source::new(page, &text)], &LESSON).unwrap();
        assert_eq!(lines(&listing.program).count(), count);
        let digest = Sha256::digest(&listing.program);
        assert_eq!(
            digest
                .iter()
                .map(|it| format!("{it:02x}"))
                .collect::<String>(),
            hash
        );
        assert_eq!(
            listing.notes(),
            [format!("{page}: took {count} lines of BASIC")]
        );
    }
}

#[test]
fn prose_is_left_and_nothing_like_basic_is_dropped_in_silence() {
    let page = "A page\n\n12 rows of 16 letters\n3 Print the result\n2 runs later\n\n\
        10 PRINT \"old\"\n20 PRNT \"x\"\n30 a=1\n40 print a\n50 STOP\n\n> 60 CLS\n\nThen:\n10 CLS\n50\n";
    let listing = crate::compile_with(&[page], &LESSON).unwrap();
    assert_eq!(crate::tokens(&listing.program), "<CLS>|<PRINT>a");
    assert_eq!(listing.summaries(), ["a.bas: took 2 lines of BASIC"]);
    let noted = listing
        .warnings()
        .filter(|it| !it.message.contains("never set"));
    assert_eq!(
        noted.map(|it| it.line).collect::<Vec<_>>(),
        [4, 8, 9, 13, 16, 17]
    );
}

#[test]
fn a_page_with_no_basic_is_refused() {
    let faults = crate::compile_with(&["Only prose.\n1. Paint a level."], &LESSON).unwrap_err();
    assert_eq!(
        faults.summary(),
        "a.bas:1: this file holds no valid lines of BASIC"
    );
}

#[test]
fn prose_about_a_line_does_not_replace_it() {
    let page = "10 INPUT my best score\n20 PRINT my best score\n\n10 INPUT asks for a number\n\
        20 PRINT shows it again\n65368 DATA\n";
    let listing = crate::compile_with(&[page], &LESSON).unwrap();
    assert_eq!(
        crate::tokens(&listing.program),
        "<INPUT>my best score|<PRINT>my best score"
    );
    assert_eq!(
        listing.warnings().map(|it| it.line).collect::<Vec<_>>(),
        [4, 5, 6]
    );
}
