//! TILE MAKER reads the save codes of the tutorial whose format it follows.

use crate::common::{Sandbox, shared};
use crate::program;

#[test]
#[ignore = "needs ../shared"]
fn both_codes_load_and_the_route_plays() {
    let page = std::fs::read_to_string(shared("lessons/tile-maker.txt")).unwrap();
    let is_code = |line: &&str| line.chars().all(|it| "#.S*^CKDE".contains(it));
    let codes: String = page.lines().filter(is_code).collect();
    assert_eq!(codes.len(), 2 * 192);
    let (first, second) = codes.split_at(192);
    // Traced on the page's map, the route passes two coins and ends at column 7 of row 7.
    Sandbox::new().passes(&format!(
        r#"load "{}"
        enter "RUN"
        press l
        enter "{second}"
        expect var l$ = "{second}"
        press l
        enter "{first}"
        expect var l$ = "{first}"
        press t r
        enter "DDDRRRDDRRRDU"
        expect var c = 7
        expect var r = 7
        expect var coins = 2
        press t
        expect var l$ = "{first}""#,
        program("tile-maker.bas")
    ));
}
