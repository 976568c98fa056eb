//! `--demos`: solutions as files that the game imports.

use std::io;
use std::path::Path;

use tarstuff_hold::Recording;
use tarstuff_jobs::folder::{DEMO, Folder};
use tarstuff_jobs::input::Input;
use tarstuff_puzzle::AnyPuzzle;
use tarstuff_puzzle::turns::{Key, Start};
use tarstuff_solver::{Options, walk_out};
use tarstuff_turns::{Ending, Play};

use crate::report::{Outcome, Report};

pub(super) struct Demos(Option<Folder>);

impl Demos {
    pub(super) fn new(folder: Option<&Path>) -> io::Result<Self> {
        folder.map(Folder::create).transpose().map(Self)
    }

    /// Writes the keys, and after them a way out of the room if there is one. Returns the file's path.
    pub(super) fn write(
        &mut self,
        input: &Input,
        start: Start,
        keys: &[Key],
        options: &Options,
        report: &mut Report,
    ) -> Option<String> {
        let (folder, AnyPuzzle::Turns(puzzle)) = (self.0.as_mut()?, &input.puzzle) else { return None };
        let Some(address) = &input.address else {
            report.warn(format!("{}: a demo can only be written for a room of a hold", input.source));
            return None;
        };
        let keys = walk_out(puzzle, start, keys, options).unwrap_or_else(|| keys.to_vec());
        let mut play = Play::new(puzzle, start);
        keys.iter().for_each(|&key| play.press(key));
        let has_left = play.ending() == Some(Ending::Left);
        if !has_left || play.hostile() > 0 {
            report.warn(format!("{}: no way out was found, so the demo is no victory", input.source));
        }
        let recording =
            Recording { start, keys: &keys, end: play.player(), hostile: play.hostile(), has_left };
        let written = folder.write(&input.puzzle, DEMO, |file| address.write_demo(recording, file));
        written
            .map(|path| path.display().to_string())
            .map_err(|error| report.error(Outcome::BadInput, error))
            .ok()
    }
}
