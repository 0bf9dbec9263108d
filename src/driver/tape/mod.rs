//! Loading from tape and saving to it.

mod command;
mod loading;

use super::{Lookout, PATIENCE, Spectrum};
use crate::formats::tape::Tape;
use crate::formats::{self, Media};
use crate::machine::Stops;
use crate::machine::deck::RECORDING_LIMIT;
use crate::spectrum::{keys::Keys, rom};
use crate::{basic, files};
use anyhow::{Result, bail};
use std::path::Path;

impl Spectrum {
    /// Puts a tape in the deck, for the program's own LOAD.
    pub fn insert(&mut self, path: &Path) -> Result<()> {
        match formats::decode(path, files::read(path)?)? {
            Media::Tape(tape) => self.machine.deck_mut().insert(tape),
            _ => bail!("{} is not a tape", path.display()),
        }
        Ok(())
    }

    /// Types LOAD "", or what else the tape needs, and returns when it has loaded.
    pub fn autoload(&mut self, tape: Tape) -> Result<()> {
        self.begin_autoload(tape)?;
        self.finish_loading();
        Ok(())
    }

    /// As [`Spectrum::autoload`], but returns as soon as ENTER has been pressed.
    pub fn begin_autoload(&mut self, tape: Tape) -> Result<()> {
        let command = command::to_load(&tape)?;
        self.machine.deck_mut().insert(tape);
        let mut lookout = Lookout::default();
        self.await_look(&mut lookout)?;
        for code in command {
            self.offer_code(code);
            self.await_next_look(&mut lookout)?;
        }
        // The key comes up at once: a program that loads in no time must not find it still down.
        self.hold(Keys::ENTER);
        self.run(self.machine.now() + PATIENCE, &Stops::at([rom::STMT_LOOP]));
        self.release(Keys::ENTER);
        Ok(())
    }

    /// What a person should be told about the tape in the deck, and about what has been SAVEd.
    pub fn tape_notes(&self) -> Vec<String> {
        let deck = self.machine.deck();
        let mut notes = Vec::from_iter(deck.tape().damage());
        let headers = deck.tape().headers();
        let code = command::code_without_a_program(&headers);
        if let Some(header) = code.iter().find(|header| !header.is_screen())
            && let Some(start) = header.start()
        {
            notes.push(format!(
                "the tape has no BASIC program; \"{}\" is {} bytes of CODE at {start}, \
                 and if that is machine code RANDOMIZE USR {start} may start it",
                basic::show_text(header.name.trim_ascii_end()),
                header.length
            ));
        }
        if deck.has_overflowed() {
            let limit = RECORDING_LIMIT >> 20;
            notes.push(format!(
                "SAVE has passed the limit of {limit} MB; no more is recorded"
            ));
        }
        notes
    }

    /// The blocks SAVEd so far, each with its flag and checksum.
    pub fn saved_blocks(&self) -> Vec<Vec<u8>> {
        self.machine.deck().saved().data_blocks()
    }
}
