//! The Spectrum's picture, and the parts of it that have changed.

use super::panel::Rect;
use crate::machine::Machine;
use crate::output::Picture;
use crate::spectrum::screen::Screen;

/// Changes are gathered by character cell.
const CELL: usize = 8;
const CELLS_ACROSS: usize = Picture::WIDTH / CELL;

#[derive(Default)]
pub(super) struct Frames {
    pub picture: Picture,
    previous: Picture,
    /// All that the picture depends on, if nothing moved while it was drawn.
    still: Option<(Box<Screen>, u8, bool)>,
}

impl Frames {
    /// Draws the last whole frame. Returns what has changed.
    pub fn show_frame(&mut self, machine: &Machine) -> Vec<Rect> {
        let (last, this) = (machine.last_frame(), machine.this_frame());
        let is_still = last.screen_writes.is_empty()
            && last.outputs.is_empty()
            && last.snow.is_empty()
            && this.screen_writes.is_empty();
        let is_flashed = machine.last_frame_was_flashed();
        let scene = (machine.screen(), last.first_output, is_flashed);
        if is_still
            && self
                .still
                .as_ref()
                .is_some_and(|it| (&*it.0, it.1, it.2) == scene)
        {
            return Vec::new();
        }
        self.still = is_still.then(|| (Box::new(*scene.0), scene.1, scene.2));
        self.previous.redraw(machine);
        self.turn_over()
    }

    /// Draws screen memory as it stands, for a machine that has stopped in mid-frame.
    pub fn show_memory(&mut self, machine: &Machine) -> Vec<Rect> {
        (self.previous, self.still) =
            (Picture::of_screen(machine.screen(), machine.border()), None);
        self.turn_over()
    }

    fn turn_over(&mut self) -> Vec<Rect> {
        std::mem::swap(&mut self.picture, &mut self.previous);
        let bands = |picture| Picture::pixels(picture).chunks(Picture::WIDTH * CELL);
        let mut changes = Vec::new();
        for (band, (old, new)) in bands(&self.previous).zip(bands(&self.picture)).enumerate() {
            if old == new {
                continue;
            }
            // For each cell, a bit for each of its rows that differs.
            let mut rows_changed = [0_u8; CELLS_ACROSS];
            for (row, (old, new)) in old
                .chunks(Picture::WIDTH)
                .zip(new.chunks(Picture::WIDTH))
                .enumerate()
            {
                let cells = old
                    .as_chunks::<CELL>()
                    .0
                    .iter()
                    .zip(new.as_chunks::<CELL>().0);
                for (rows, (old, new)) in rows_changed.iter_mut().zip(cells) {
                    *rows |= u8::from(old != new) << row;
                }
            }
            let mut x = 0;
            for run in rows_changed.chunk_by(|&left, &right| (left == 0) == (right == 0)) {
                let rows = run.iter().fold(0, |all, rows| all | rows);
                let (top, bottom) = (
                    rows.trailing_zeros() as usize,
                    CELL - rows.leading_zeros() as usize,
                );
                if rows != 0 {
                    changes.push(Rect::new(
                        x,
                        band * CELL + top,
                        run.len() * CELL,
                        bottom - top,
                    ));
                }
                x += run.len() * CELL;
            }
        }
        changes
    }
}
