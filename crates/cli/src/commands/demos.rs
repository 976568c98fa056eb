//! `--demos`: solutions as files that the game imports.

use std::io;
use std::path::Path;

use tarstuff_jobs::demo::NewDemo;
use tarstuff_jobs::folder::{DEMO, Folder};
use tarstuff_jobs::input::Input;
use tarstuff_solver::Options;
use tarstuff_turns::Route;

use crate::report::{Exit, Report};

pub(super) struct Demos(Option<Folder>);

impl Demos {
    pub(super) fn new(folder: Option<&Path>) -> io::Result<Self> {
        folder.map(Folder::create).transpose().map(Self)
    }

    /// Writes the route, and after it a way out of the room if there is one. Returns the file's path.
    pub(super) fn write(
        &mut self,
        input: &Input,
        route: &Route,
        options: &Options,
        report: &mut Report,
    ) -> Option<String> {
        let folder = self.0.as_mut()?;
        input.puzzle.as_turns()?;
        let Some(demo) = NewDemo::of(input, route, options) else {
            report.warn(format!("{}: a demo can only be written for a room of a hold", input.source));
            return None;
        };
        for flaw in &demo.flaws {
            report.warn(format!("{}: {flaw}", input.source));
        }
        let written = folder.write(&input.puzzle, DEMO, |file| demo.write(file));
        written
            .map(|path| path.display().to_string())
            .map_err(|error| report.error(Exit::BadInput, error))
            .ok()
    }
}
