//! The forty rubber keys, with all their legends.

use super::font::Font::{Narrow, Plain};
use super::panel::{GREEN, Panel, RED, Rect, WHITE, YELLOW};

const RUBBER: u32 = 0x444C58;
const PITCH: (usize, usize) = (47, 44);

/// For each key: its name, its keyword, what SYMBOL SHIFT gives, and what is written over and under
/// it. The top row has what CAPS SHIFT gives in place of a keyword.
const ROWS: [&str; 4] = [
    "1,EDIT,!,,DEF FN;2,CAPS LK,@,,FN;3,TRUE V,#,,LINE;4,INV V,$,,OPEN #;5,◀,%,,CLOSE #;\
     6,▼,&,,MOVE;7,▲,',,ERASE;8,▶,(,,POINT;9,GRAPH,),,CAT;0,DELETE,_,,FORMAT",
    "Q,PLOT,<=,SIN,ASN;W,DRAW,<>,COS,ACS;E,REM,>=,TAN,ATN;R,RUN,<,INT,VERIFY;T,RAND,>,RND,MERGE;\
     Y,RETURN,AND,STR$,[;U,IF,OR,CHR$,];I,INPUT,AT,CODE,IN;O,POKE,semicolon,PEEK,OUT;P,PRINT,\",TAB,©",
    "A,NEW,STOP,READ,~;S,SAVE,NOT,RESTORE,|;D,DIM,STEP,DATA,\\;F,FOR,TO,SGN,{;G,GO TO,THEN,ABS,};\
     H,GO SUB,^,SQR,CIRCLE;J,LOAD,-,VAL,VAL$;K,LIST,+,LEN,SCREEN$;L,LET,=,USR,ATTR;,ENTER,,,",
    "CAPS,SHIFT,,,;Z,COPY,:,LN,BEEP;X,CLEAR,£,EXP,INK;C,CONT,?,LPRINT,PAPER;V,CLS,/,LLIST,FLASH;\
     B,BORDER,*,BIN,BRIGHT;N,NEXT,comma,INKEY$,OVER;M,PAUSE,.,PI,INVERSE;,SHIFT,SYMBOL,,;BREAK,SPACE,,,",
];

pub(super) fn draw(panel: &mut Panel, left: usize, top: usize) {
    for (row, keys) in ROWS.iter().enumerate() {
        for (column, key) in keys.split(';').enumerate() {
            let legends: Vec<&str> = key.split(',').map(punctuation).collect();
            draw_key(
                panel,
                left + column * PITCH.0,
                top + row * PITCH.1,
                &legends,
            );
        }
    }
}

fn punctuation(legend: &str) -> &str {
    match legend {
        "semicolon" => ";",
        "comma" => ",",
        _ => legend,
    }
}

fn draw_key(panel: &mut Panel, x: usize, y: usize, legends: &[&str]) {
    let &[name, keyword, symbol, over, under] = legends else {
        unreachable!("each key has five legends");
    };
    let (width, middle) = (PITCH.0 - 3, x + PITCH.0 / 2 - 1);
    panel.fill(Rect::new(x + 1, y + 9, width - 2, 22), RUBBER);
    panel.fill(Rect::new(x, y + 10, width, 20), RUBBER);
    panel.write_centred(middle, y, over, Narrow, GREEN);
    panel.write(x + 3, y + 11, name, Plain, YELLOW);
    panel.write(
        x + width - 2 - Narrow.width(symbol),
        y + 11,
        symbol,
        Narrow,
        RED,
    );
    panel.write_centred(middle, y + 21, keyword, Narrow, WHITE);
    panel.write_centred(middle, y + 32, under, Narrow, RED);
}
