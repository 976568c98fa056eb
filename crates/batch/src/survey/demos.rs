//! A demo for each win of a survey.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use tarstuff_jobs::draft::{self, Draft, flush_together};
use tarstuff_jobs::folder::{DEMO, digest, stem};
use tarstuff_jobs::input::recording;
use tarstuff_jobs::lines::SurveyLine;
use tarstuff_jobs::survey::Dossier;
use tarstuff_puzzle::AnyPuzzle;
use tarstuff_turns::Play;

use crate::folder::Folder;

pub(super) const DEMOS: &str = "demos";

pub(super) struct Demos {
    folder: PathBuf,
    written: HashSet<PathBuf>,
}

impl Demos {
    pub(super) fn new(folder: &Folder) -> io::Result<Self> {
        let folder = folder.path.join(DEMOS);
        draft::make_folder(&folder)?;
        draft::sweep(&folder);
        Ok(Self { folder, written: HashSet::new() })
    }

    /// A file is named after its room and its keys, so no later survey replaces it with another win.
    pub(super) fn write(
        &mut self,
        room: &mut SurveyLine,
        puzzle: &AnyPuzzle,
        dossier: &Dossier,
    ) -> io::Result<()> {
        let Some(puzzle) = puzzle.as_turns() else { return Ok(()) };
        let name = room.name.clone();
        for win in room.wins_mut() {
            win.demo = None;
            let Some(route) = win.route().filter(|route| puzzle.scene().contains(route.start.square)) else {
                continue;
            };
            let mut play = Play::new(puzzle, route.start);
            // A demo that we write lists no conquered room, so it must win in the room as designed.
            if !play.act_all(&route.commands) || !play.is_victory() {
                continue;
            }
            let keys = win.solution.clone().unwrap_or_default();
            let identity = digest(&format!("{} {} {keys}", dossier.id, route.start));
            let path = self.folder.join(stem(&format!("{name} {} moves", play.turns()), identity, 1) + DEMO);
            if self.written.insert(path.clone()) {
                let mut file = Draft::new(path.clone())?;
                dossier.address.write_full_demo(&recording(&play, &route.commands), true, &mut file)?;
                file.finish_unflushed()?;
            }
            win.demo = Some(path.display().to_string());
        }
        Ok(())
    }

    pub(super) fn finish(self) -> io::Result<()> {
        flush_together(&self.folder, &Vec::from_iter(self.written))
    }
}
