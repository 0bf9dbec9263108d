//! Random valid lines, as the codes that the keys give.

use fastrand::Rng;
use zx48::basic::keywords::named;

/// Names that hide keywords, or are keywords, in small letters.
pub const NAMES: [&str; 14] = [
    "a", "b", "e", "x", "int1", "pi2", "total", "auto", "score", "hi score", "ink", "cost", "band",
    "steps",
];

/// Words in capitals are keywords. `%` and a letter is a gap: `n` a number, `s` a string, `v` a
/// variable, `p` a PRINT item, `S` a statement.
#[rustfmt::skip]
const STATEMENTS: [&str; 56] = [
    "LET %v = %n", "LET %v = %n", "LET a$ = %s", "LET b$( %n TO %n )= %s", "LET a( %n )= %n",
    "PRINT", "PRINT %p ; %p", "PRINT %p , %p ' %p ;", "LPRINT %p", "IF %n THEN %S", "IF %n THEN %S",
    "FOR i= %n TO %n", "FOR j= %n TO %n STEP %n", "NEXT i", "GOTO %n", "GOSUB %n", "RETURN",
    "INPUT \"n\"; %v", "INPUT AT %n , %n ;( %p ); LINE a$", "READ %v ,a$", "DATA %n , %s , %n",
    "RESTORE", "RESTORE %n", "DIM a( %n , %n )", "DIM a$( %n )", "DEFFN f(x,y$)= %n",
    "DEFFN g$()= %s", "DEFFN h(x)=x", "POKE %n , %n", "OUT %n , %n", "BEEP %n , %n", "PAUSE %n",
    "PLOT INK %n ; %n , %n", "DRAW %n , %n , %n", "CIRCLE OVER %n ; %n , %n , %n", "INK %n",
    "PAPER %n", "FLASH %n", "BRIGHT %n", "INVERSE %n", "BORDER %n", "CLS", "CLEAR %n", "RUN",
    "RANDOMIZE %n", "STOP", "CONTINUE", "LOAD %s CODE %n , %n", "SAVE %s LINE %n",
    "VERIFY %s SCREEN$", "LOAD %s DATA a()", "MERGE %s", "OPEN# %n , %s", "CLOSE# %n", "LIST %n", "COPY",
];
#[rustfmt::skip]
const NUMBERS: [&str; 40] = [
    "%n + %n", "%n - %n", "%n * %n", "%n / %n", "%n ^ %n", "%n <= %n", "%n >= %n", "%n <> %n",
    "%n = %n", "%n AND %n", "%n OR %n", "( %s < %s )", "( %n )", "- %n", "NOT %n", "RND", "PI",
    "SIN %n", "COS %n", "TAN %n", "ASN %n", "ACS %n", "ATN %n", "LN %n", "EXP %n", "INT %n",
    "SQR %n", "SGN %n", "ABS %n", "PEEK %n", "IN %n", "USR \"a\"", "LEN ( %s )", "CODE a$",
    "VAL b$", "FN f( %n , %s )", "POINT ( %n , %n )", "ATTR ( %n , %n )", "a( %n )", "BIN 0110",
];
#[rustfmt::skip]
const STRINGS: [&str; 12] = [
    "a$", "\"\"", "\"print:\"\"x\"\"\"", "\"a<=b\"", "%s + %s", "b$( TO %n )", "CHR$ ( %n )",
    "STR$ ( %n )", "INKEY$", "SCREEN$ ( %n , %n )", "VAL$ a$", "FN g$()",
];
const ITEMS: [&str; 6] = ["%n", "%s", "AT %n , %n", "TAB %n", "PAPER %n", "# %n"];

pub fn line(random: &mut Rng) -> Vec<u8> {
    let statements = (0..random.usize(1..4)).map(|_| expand("%S", 0, random));
    let mut statements: Vec<_> = statements.collect();
    if random.u8(..8) == 0 {
        statements.push(b"\xEA go to \"x: 1".to_vec());
    }
    statements.join(&b':')
}

fn expand(pattern: &str, depth: u32, random: &mut Rng) -> Vec<u8> {
    let mut codes = Vec::new();
    for word in pattern.split(' ') {
        let mut pick =
            |patterns: &[&str]| expand(random.choice(patterns).unwrap(), depth + 1, random);
        codes.extend(match word {
            "%S" => pick(&STATEMENTS),
            "%p" => pick(&ITEMS),
            "%s" if depth > 3 => b"a$".to_vec(),
            "%s" => pick(&STRINGS),
            "%n" if depth < 2 => pick(&NUMBERS),
            "%n" if random.bool() => literal(random).into_bytes(),
            "%n" | "%v" => random.choice(NAMES).unwrap().into(),
            _ => named(word).map_or(word.into(), |token| vec![token]),
        });
    }
    codes
}

fn literal(random: &mut Rng) -> String {
    match random.u8(..5) {
        0 => format!("{}.{}", random.u32(..1000), random.u32(..100_000)),
        1 => format!(".{}", random.u32(..100)),
        2 => format!("{}e{}", random.u32(..100), random.i32(-30..30)),
        3 => random.u32(..).to_string(),
        _ => random.u8(..).to_string(),
    }
}

/// A line that assigns every name.
pub fn assignments() -> String {
    format!("1 READ {}\n", NAMES.join(","))
}
