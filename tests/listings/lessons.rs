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
