//! A transcript as a `.zxt` file, with a `.scr` beside it for each screen that it expects.

use super::folder::write_new;
use super::transcript::{Step, Transcript};
use crate::driver::PATIENCE;
use crate::machine::Stops;
use crate::spectrum::keys::Keys;
use crate::spectrum::timing::FRAME;
use crate::{basic, files};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const PRESSES_IN_A_LINE: usize = 16;

pub struct ScriptFile {
    path: PathBuf,
    opening: Vec<String>,
}

impl ScriptFile {
    /// A script that begins by loading `sources` and inserting `tape`. It must be a new file.
    pub fn new(
        path: &Path,
        sources: &[PathBuf],
        lesson: bool,
        tape: Option<&Path>,
    ) -> Result<Self> {
        let name = path.display();
        ensure!(
            files::extension(path) == "zxt",
            "{name}: a script's name must end in .zxt"
        );
        ensure!(
            !path.exists(),
            "{name} exists already; record to a new file"
        );
        let script = std::path::absolute(path)?;
        let folder = script.parent().unwrap_or(&script);
        let from_script = |file: &Path| anyhow::Ok(quoted(&relative(file, folder)?));
        let mut opening = Vec::new();
        if !sources.is_empty() {
            let names: Result<Vec<_>> = sources.iter().map(|file| from_script(file)).collect();
            let load = if lesson { "load lesson" } else { "load" };
            opening.push(format!("{load} {}", names?.join(" ")));
        }
        if let Some(tape) = tape {
            opening.push(format!("insert {}", from_script(tape)?));
        }
        Ok(Self {
            path: path.to_owned(),
            opening,
        })
    }

    /// Returns where the script went.
    pub(super) fn write(self, transcript: &Transcript) -> Result<PathBuf> {
        let presses = as_presses(transcript);
        let is_exact = presses.is_none();
        let (mut lines, mut down, mut screens) = (self.opening, Keys::NONE, 0);
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut screen_file = |screen: &[u8]| {
            screens += 1;
            let path = write_new(
                &self.path.with_file_name(format!("{stem}-{screens}.scr")),
                screen,
            )?;
            anyhow::Ok(quoted(
                &path.file_name().unwrap_or_default().to_string_lossy(),
            ))
        };
        for step in presses.as_ref().unwrap_or(&transcript.steps) {
            match step {
                Step::Enter(codes) => {
                    lines.push(format!("enter {}", quoted(&basic::show_text(codes))))
                }
                Step::Strike(_) if is_exact => {}
                Step::Press(keys) | Step::Strike(keys) => add_press(&mut lines, *keys),
                Step::Wait(t_states) => lines.push(format!("wait {} frames", in_frames(*t_states))),
                Step::Keys(keys) => {
                    let changes = [
                        ("release", down.without(*keys)),
                        ("hold", keys.without(down)),
                    ];
                    let changes = changes.into_iter().filter(|(_, keys)| !keys.is_empty());
                    lines.extend(changes.map(|(verb, keys)| format!("{verb} {keys}")));
                    down = *keys;
                }
                Step::Poke(address, value) => lines.push(format!("poke {address} {value}")),
                Step::Expect(screen) => {
                    lines.push(format!("expect screen {}", screen_file(&**screen)?))
                }
                Step::WaitFor(screen) => {
                    lines.push(format!("wait screen {}", screen_file(&**screen)?))
                }
            }
        }
        write_new(&self.path, (lines.join("\n") + "\n").as_bytes())
    }
}

/// The steps with no timing in them, if they still reach every screen that is expected.
fn as_presses(transcript: &Transcript) -> Option<Vec<Step>> {
    let (mut spectrum, mut steps) = (transcript.start.clone(), Vec::new());
    for step in &transcript.steps {
        step.perform(&mut spectrum).ok()?;
        steps.push(match step {
            Step::Wait(_) | Step::Keys(_) | Step::Poke(..) => continue,
            Step::Expect(screen) if **screen != *spectrum.machine.screen() => {
                let comes = spectrum.wait_until(PATIENCE, &Stops::none(), |machine, _| {
                    **screen == *machine.screen()
                });
                comes.then(|| Step::WaitFor(screen.clone()))?
            }
            _ => step.clone(),
        });
    }
    Some(steps)
}

fn add_press(lines: &mut Vec<String>, keys: Keys) {
    let has_room = |line: &str| line.split(' ').count() <= PRESSES_IN_A_LINE;
    match lines
        .last_mut()
        .filter(|line| line.starts_with("press") && has_room(line))
    {
        Some(line) => *line += &format!(" {keys}"),
        None => lines.push(format!("press {keys}")),
    }
}

/// Five decimal places of a frame are finer than a T-state.
fn in_frames(t_states: u64) -> String {
    let frames = format!("{:.5}", t_states as f64 / f64::from(FRAME));
    frames
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The way from a folder, which is made if need be, to a file. It is absolute if they share only
/// the root.
fn relative(file: &Path, folder: &Path) -> Result<String> {
    std::fs::create_dir_all(folder)?;
    let (file, folder) = (file.canonicalize()?, folder.canonicalize()?);
    let below_root = folder
        .ancestors()
        .enumerate()
        .filter(|(_, shared)| shared.parent().is_some());
    let mut ways = below_root.filter_map(|(up, shared)| {
        let down = file.strip_prefix(shared).ok()?.to_string_lossy();
        Some("../".repeat(up) + &down.replace(std::path::MAIN_SEPARATOR, "/"))
    });
    Ok(ways.next().unwrap_or(file.display().to_string()))
}
