//! Keeping what is typed into the program. The file is written at each change, so it is there
//! however the window ends.

use super::Notice;
use super::folder::Folder;
use crate::driver::Spectrum;
use crate::interpreter::{self, Editor};
use crate::{basic, files};
use anyhow::Result;
use std::path::PathBuf;

#[derive(Default)]
pub(super) struct Recovery {
    /// The program when the prompt was last seen.
    program: Option<Vec<u8>>,
    file: Option<PathBuf>,
    written: Vec<u8>,
}

impl Recovery {
    /// The prompt is waiting. A change that left no report was typed: LOAD and POKE leave one.
    pub fn at_prompt(&mut self, spectrum: &Spectrum, folder: &Folder) -> Result<Option<Notice>> {
        let program = interpreter::program(spectrum.machine.memory());
        if self.program.as_deref() == Some(program) {
            return Ok(None);
        }
        let is_first_sight = self.program.replace(program.to_vec()).is_none();
        if is_first_sight || program.is_empty() || spectrum.report().is_some() {
            return Ok(self.file.take().map(announcement));
        }
        self.write(basic::list(program), folder).map(|()| None)
    }

    /// The machine is about to be lost. Says where its program is, if any of it was typed.
    pub fn leave(&mut self, spectrum: &Spectrum, folder: &Folder) -> Result<Option<Notice>> {
        let memory = spectrum.machine.memory();
        let line = interpreter::edit_line(memory);
        if spectrum.editor() == Some(Editor::Prompt) && line.first().is_some_and(u8::is_ascii_digit)
        {
            let program = basic::list(interpreter::program(memory));
            self.write(
                format!("{program}# Not yet entered: {}\n", basic::show_text(line)),
                folder,
            )?;
        }
        Ok(std::mem::take(self).file.map(announcement))
    }

    fn write(&mut self, listing: String, folder: &Folder) -> Result<()> {
        // Once the user has edited the file, it is theirs.
        self.file
            .take_if(|file| files::read(file).is_ok_and(|bytes| bytes != self.written));
        self.written = listing.into_bytes();
        let file = self
            .file
            .get_or_insert_with(|| folder.new_path("-typed.bas"));
        files::write(file, &self.written)
    }
}

fn announcement(file: PathBuf) -> Notice {
    Notice::of_file("The program as you typed it is kept in", &file)
}
