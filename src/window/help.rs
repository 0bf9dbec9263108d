//! The page that F1 shows.

use super::font::Font::Plain;
use super::keyboard_picture;
use super::panel::{CYAN, GREEN, GREY, Panel, RED, Rect, WHITE, YELLOW};
use super::shortcuts::{SHORTCUTS, Shortcut};

pub(super) const SIZE: (usize, usize) = (480, 360);
const MARGIN: usize = 8;
const LINE: usize = 11;

const TYPING: [(&str, &str); 6] = [
    ("Esc", "BREAK: stop"),
    ("Tab", "edit a line; fire"),
    ("Arrows", "cursor; joystick"),
    ("Ctrl+V", "paste"),
    ("Shift", "CAPS SHIFT"),
    ("Ctrl", "SYMBOL SHIFT"),
];

pub(super) fn page(is_authentic: bool) -> Panel {
    let mut panel = Panel::new(SIZE.0, SIZE.1);
    draw_stripes(&mut panel);
    let end = panel.write(MARGIN, 8, "zx48", Plain, WHITE);
    panel.write(
        end + 10,
        8,
        "any key goes back to the Spectrum",
        Plain,
        GREY,
    );
    let advice = match is_authentic {
        false => [
            "Type as you would anywhere. Spell out keywords, in either case:",
            "type RUN and press Enter to start; type 20 and press Tab to edit line 20.",
        ],
        true => [
            "Keywords are on their keys, as on the real machine: R is RUN.",
            "Press F8 to spell them out instead.",
        ],
    };
    for (row, line) in advice.iter().enumerate() {
        panel.write(MARGIN, 28 + row * LINE, line, Plain, WHITE);
    }

    let name = |it: &Shortcut| format!("{}{:?}", if it.shift { "Shift+" } else { "" }, it.key);
    let shortcuts = SHORTCUTS
        .iter()
        .map(|shortcut| (name(shortcut), shortcut.label));
    let typing = TYPING.iter().map(|&(key, label)| (key.to_owned(), label));
    for (index, (key, label)) in shortcuts.chain(typing).enumerate() {
        let (key_x, label_x) = [(MARGIN, 32), (136, 202), (306, 372)][index / 7];
        let y = 60 + index % 7 * LINE;
        panel.write(key_x, y, &key, Plain, CYAN);
        panel.write(label_x, y, label, Plain, GREY);
    }

    panel.fill(Rect::new(MARGIN, 143, SIZE.0 - 2 * MARGIN, 1), 0x3A3E48);
    keyboard_picture::draw(&mut panel, 6, 146);
    let legend = [
        [
            ("With keyword keys (F8):  ", GREY),
            ("white ", WHITE),
            ("starts a statement,  ", GREY),
            ("red ", RED),
            ("takes Ctrl.", GREY),
        ],
        [
            ("Tap Shift+Ctrl, then the key for ", GREY),
            ("green", GREEN),
            (", or Ctrl+key for the ", GREY),
            ("red ", RED),
            ("below.", GREY),
        ],
    ];
    for (row, parts) in legend.iter().enumerate() {
        let mut x = MARGIN;
        for &(text, colour) in parts {
            x = panel.write(x, 331 + row * LINE, text, Plain, colour);
        }
    }
    panel
}

fn draw_stripes(panel: &mut Panel) {
    for (index, colour) in [RED, YELLOW, GREEN, CYAN].into_iter().enumerate() {
        for y in 0..22 {
            panel.fill(
                Rect::new(SIZE.0 - 56 + 10 * index - y / 2, y, 10, 1),
                colour,
            );
        }
    }
}
