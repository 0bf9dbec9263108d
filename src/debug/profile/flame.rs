//! A profile's running time as folded stacks, and as a flame graph.

use super::Profile;
use crate::debug::seconds;
use crate::printable;
use quick_xml::escape::escape;
use std::fmt::Write;

const WIDTH: f64 = 1200.0;
const ROW_HEIGHT: usize = 20;
/// Of a 12-pixel monospaced font.
const CHARACTER_WIDTH: f64 = 7.3;
const NARROWEST_BOX: f64 = 0.2;

/// The names of some subroutines and then of a line, and the T-states spent there.
type Sample = (Vec<String>, u64);

impl Profile {
    /// The input of flamegraph.pl, inferno and speedscope. The counts are T-states.
    pub fn folded(&self) -> String {
        let mut text = String::new();
        for (names, t_states) in self.samples() {
            // The format has no escape for its separator.
            let names: Vec<_> = names.iter().map(|name| name.replace(';', ",")).collect();
            _ = writeln!(text, "{} {t_states}", names.join(";"));
        }
        text
    }

    /// SVG. Callers lie above what they call, and each box's title gives its time.
    pub fn flame_graph(&self) -> String {
        let samples = self.samples();
        let rows = samples
            .iter()
            .map(|(names, _)| names.len())
            .max()
            .unwrap_or(1);
        let height = rows * ROW_HEIGHT;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"monospace\" font-size=\"12\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
        );
        draw_row(&mut svg, &samples, 0, 0, self.total().running);
        svg + "</svg>\n"
    }

    /// In order of their chains, so that those with a common start lie together.
    fn samples(&self) -> Vec<Sample> {
        let running = self.costs().filter(|(_, _, cost)| cost.running > 0);
        let samples = running.map(|(routines, place, cost)| {
            let routines = routines.iter().map(ToString::to_string);
            let names = ["all".to_owned()]
                .into_iter()
                .chain(routines)
                .chain([place.to_string()]);
            let one_line = |name: String| printable(&name.replace(['\n', '\t'], " "));
            (names.map(one_line).collect(), cost.running)
        });
        samples.collect()
    }
}

/// Draws the boxes of samples that agree above this row, and all below them.
fn draw_row(svg: &mut String, samples: &[Sample], row: usize, mut start: u64, total: u64) {
    let pixels = |t_states: u64| WIDTH * t_states as f64 / total as f64;
    let is_line = |sample: &Sample| sample.0.len() == row + 1;
    for alike in samples.chunk_by(|a, b| !is_line(a) && !is_line(b) && a.0[row] == b.0[row]) {
        let t_states = alike.iter().map(|(_, t_states)| t_states).sum();
        let (x, y, width) = (pixels(start), row * ROW_HEIGHT, pixels(t_states));
        if width >= NARROWEST_BOX {
            let name = &alike[0].0[row];
            let title = format!(
                "{name}: {:.3} s, {:.1}%",
                seconds(t_states),
                100.0 * width / WIDTH
            );
            let room = ((width - 6.0) / CHARACTER_WIDTH) as usize;
            let label: String = title
                .chars()
                .take(if room < 4 { 0 } else { room })
                .collect();
            let fill = if is_line(&alike[0]) {
                "#ffd98a"
            } else {
                "#ff9d6b"
            };
            _ = writeln!(
                svg,
                "<g><title>{}</title><rect x=\"{x:.1}\" y=\"{y}\" width=\"{width:.1}\" \
                 height=\"{ROW_HEIGHT}\" fill=\"{fill}\" stroke=\"white\" stroke-width=\"0.5\"/>\
                 <text x=\"{:.1}\" y=\"{}\">{}</text></g>",
                escape(&title),
                x + 3.0,
                y + 14,
                escape(&label),
            );
            if !is_line(&alike[0]) {
                draw_row(svg, alike, row + 1, start, total);
            }
        }
        start += t_states;
    }
}
