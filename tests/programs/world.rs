//! BEACON's world, from its text to the game.

use crate::common::Sandbox;
use crate::{program, source};

fn sandbox_with_world(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("beacon.txt", text);
    let output = sandbox.zx48(&["data", "beacon.txt", "--line", "7000", "-o", "world.bas"]);
    assert_eq!(output.status, 0, "{output:?}");
    sandbox
}

/// Leaves the arrays that MAKEDAT makes of `text` in `world.tap`.
pub fn sandbox_with_tape(text: &str) -> Sandbox {
    let sandbox = sandbox_with_world(text);
    sandbox.passes(&format!(
        r#"load "{}" "world.bas"
        record "world.tap"
        enter "RUN"
        wait report "0 OK""#,
        program("makedat.bas")
    ));
    sandbox
}

#[test]
fn the_data_lines_are_not_stale() {
    let fresh = sandbox_with_world(&source("beacon.txt")).read_text("world.bas");
    assert!(
        fresh.lines().eq(source("beacon-world.bas").lines()),
        "in programs/, run: zx48 data beacon.txt --line 7000 -o beacon-world.bas"
    );
}

#[test]
fn the_game_alone_plays_whatever_world_is_on_the_tape() {
    let text = source("beacon.txt")
        .replace(
            "*ROOM Beach\n5 3 4 2 0 0\nCold",
            "*ROOM Moon\n0 0 0 0 0 9\nGrey",
        )
        .replace("*ROOM Cellar", "*ROOM Crater");
    sandbox_with_tape(&text).passes(&format!(
        r#"load "{}"
        insert "world.tap"
        enter "RUN"
        press s
        expect text "Moon" at 7,1
        expect text "Grey sand"
        expect text "Down  to Crater"
        expect not text "North to""#,
        program("beacon.bas")
    ));
}
