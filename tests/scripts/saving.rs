//! The files that scripts write.

use crate::common::Sandbox;
use zx48::output::Picture;

#[test]
fn each_kind_of_save() {
    let sandbox = Sandbox::new();
    let saves = zx48::Spectrum::SAVED_KINDS
        .map(|kind| format!("save \"it.{kind}\"\n"))
        .concat();
    sandbox.passes(&format!(
        "enter \"10 BORDER 1: PRINT PAPER 2;\"\" £\"\"\"\nenter \"RUN\"\nwait 2 frames\n{saves}"
    ));
    let picture = Picture::from_png(&sandbox.read("it.png")).unwrap();
    assert_eq!(
        [(31, 24), (32, 23), (32, 24), (48, 24)].map(|(x, y)| picture.pixel(x, y)),
        [1, 1, 2, 7]
    );
    assert_eq!(sandbox.read("it.bin").len(), 49152);
    assert_eq!(sandbox.read("it.scr"), sandbox.read("it.bin")[..6912]);
    assert_eq!(
        sandbox.read_text("it.txt"),
        format!(" £{}0 OK, 10:2\n", "\n".repeat(23))
    );
    for kind in ["szx", "z80", "sna", "tap", "tzx", "pzx", "bas"] {
        sandbox.passes(&format!(
            "load \"it.{kind}\"\nenter \"RUN\"\nexpect screen \"it.scr\""
        ));
    }
}

#[test]
fn update_writes_only_the_screens_that_differ() {
    let sandbox = Sandbox::new();
    sandbox.write("s.zxt", "enter \"PRINT 1\"\nexpect screen \"new/a.txt\"\nexpect screen \"b.txt\"\nexpect screen \"c.txt\"");
    let same = format!("1 {}0 OK, 0:1", "\r\n".repeat(23));
    sandbox.write("b.txt", "stale").write("c.txt", &same);
    assert_eq!(sandbox.zx48(&["test", "s.zxt", "--update"]).status, 0);
    assert_eq!(sandbox.zx48(&["test", "s.zxt"]).status, 0);
    assert!(sandbox.read_text("b.txt").starts_with("1\n"));
    assert_eq!(sandbox.read_text("c.txt"), same);
}

#[test]
fn a_gif_has_each_change_for_as_long_as_it_lasted() {
    let sandbox = Sandbox::new();
    sandbox.passes("wait 2 frames\nrecord \"a.gif\"\nwait 10 frames\npoke 22528 0\nwait 20 frames");
    let file = sandbox.read("a.gif");
    let frames: Vec<_> = gif::Decoder::new(&file[..])
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 60);
    let last = &frames[frames.len() - 1];
    assert!(frames.len() <= 3 && last.top >= 24 && last.top + last.height <= 32);
}

#[test]
fn a_case_loads_back_what_it_has_recorded() {
    let sandbox = Sandbox::new();
    for word in ["first", "second"] {
        sandbox.write(
            "s.bas",
            format!("10 SAVE \"x\" LINE 20: STOP\n20 PRINT \"{word}\""),
        );
        sandbox.passes(&format!("load \"s.bas\"\nrecord \"o.tap\"\nenter \"RUN\"\npress a\nwait report \"9\"\nload \"o.tap\"\nwait text \"{word}\""));
    }
}
