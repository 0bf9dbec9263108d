//! An example of each command, to show beside a statement that went wrong.

use crate::basic::keywords::keyword;

const EXAMPLES: [&str; 29] = [
    "BEEP seconds,pitch",
    "BORDER 1",
    "BRIGHT 1",
    "CIRCLE x,y,radius",
    "DATA 1,\"two\",3",
    "DEF FN f(x,y)=x+y",
    "DIM a(10,5)",
    "DRAW x,y",
    "FLASH 1",
    "FOR i=1 TO 10 STEP 2",
    "GO SUB 100",
    "GO TO 100",
    "IF a=1 THEN PRINT a",
    "INK 2",
    "INPUT \"Name? \";n$",
    "INVERSE 1",
    "LET a=1",
    "LOAD \"name\"",
    "LPRINT \"Score \";s",
    "NEXT i",
    "OUT port,value",
    "OVER 1",
    "PAPER 7",
    "PAUSE 50",
    "PLOT x,y",
    "POKE address,value",
    "PRINT AT 1,2;\"Score \";s",
    "READ a,b$",
    "SAVE \"name\" LINE 10",
];

pub fn example(command: u8) -> Option<&'static str> {
    let name = keyword(command)?;
    EXAMPLES
        .into_iter()
        .find(|example| example.starts_with(name))
}
