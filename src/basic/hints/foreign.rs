//! Words from other BASICs.

/// Words, then where they are from or what to write in their place.
const WORDS: [(&str, &str); 21] = [
    ("PLAY SPECTRUM", "is 128K BASIC, and this is a 48K Spectrum"),
    (
        "FAST SLOW",
        "is ZX81 BASIC; the Spectrum has one speed, so leave it out",
    ),
    ("SCROLL", "is ZX81 BASIC; the Spectrum scrolls by itself"),
    ("UNPLOT", "is ZX81 BASIC; write PLOT INVERSE 1;x,y"),
    ("RAND", "is ZX81 BASIC; write RANDOMIZE"),
    ("CONT", "is ZX81 BASIC; write CONTINUE"),
    (
        "BANK LAYER PALETTE SPRITE TILE REG DEFPROC ENDPROC PROC LOCAL REPEAT DPOKE DPEEK DRIVER \
         REMOUNT PWD CD MKDIR RMDIR",
        "is Spectrum Next BASIC, not 48K BASIC",
    ),
    (
        "ELSE ELSEIF ENDIF",
        "is Next or Boriel BASIC; in 48K BASIC an IF ends with its line and has no ELSE",
    ),
    (
        "WHILE WEND DO LOOP UNTIL EXIT",
        "is Next or Boriel BASIC; 48K BASIC loops with FOR, or with IF and GO TO",
    ),
    (
        "SUB FUNCTION DECLARE CONST AS ASM UBYTE UINTEGER ULONG FASTCALL BYVAL BYREF CAST SHL SHR \
         BAND BOR BXOR BNOT BOLD ITALIC",
        "is Boriel ZX BASIC, which needs its own compiler",
    ),
    (
        "END",
        "is Boriel's or another BASIC's; the Spectrum's word is STOP",
    ),
    (
        "MOD",
        "is Next or Boriel BASIC; for a MOD b write a-b*INT (a/b)",
    ),
    ("XOR", "is Next or Boriel BASIC, not 48K BASIC"),
    (
        "ON",
        "is not 48K BASIC; for ON n GO TO, compute the line, as in GO TO 100*n",
    ),
    (
        "LEFT$ RIGHT$ MID$",
        "is not Sinclair BASIC; slice the string, as in a$(2 TO 5)",
    ),
    ("ASC", "is not Sinclair BASIC; write CODE"),
    ("LOG", "is not Sinclair BASIC; write LN"),
    ("SQRT", "is not Sinclair BASIC; write SQR"),
    (
        "LOCATE",
        "is not Sinclair BASIC; write PRINT AT row,column;",
    ),
    ("COLOR COLOUR", "is not Sinclair BASIC; write INK or PAPER"),
    (
        "SOUND STICK FREE RESET DELETE",
        "is Timex 2068 BASIC, not 48K BASIC",
    ),
];

/// Those that come between two operands, where they pass for part of a name.
pub const OPERATORS: [&str; 10] = [
    "MOD", "XOR", "ELSE", "AS", "SHL", "SHR", "BAND", "BOR", "BXOR", "UNTIL",
];

pub fn explain(word: &str) -> Option<String> {
    let word = word.to_ascii_uppercase();
    let (_, explanation) = WORDS
        .iter()
        .find(|(words, _)| words.split(' ').any(|it| it == word))?;
    Some(format!("{word} {explanation}"))
}
