//! `--demos`: solutions as files that the game imports.

use std::io;
use std::path::Path;

use tarstuff_hold::Demo;
use tarstuff_jobs::folder::{DEMO, Folder};
use tarstuff_jobs::input::{Input, recording};
use tarstuff_jobs::words;
use tarstuff_puzzle::AnyPuzzle;
use tarstuff_puzzle::turns::{Command, Scene};
use tarstuff_solver::{Options, carry_to_victory};
use tarstuff_turns::{Play, Route};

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
        let AnyPuzzle::Turns(puzzle) = &input.puzzle else { return None };
        let Some(address) = &input.address else {
            report.warn(format!("{}: a demo can only be written for a room of a hold", input.source));
            return None;
        };
        let Route { start, commands, .. } =
            carry_to_victory(puzzle, route, options).unwrap_or_else(|| route.clone());
        let mut play = Play::new(puzzle, start);
        play.act_all(&commands);
        let commands = puzzle.scene().whole_visit(&commands);
        for flaw in flaws(input, puzzle.scene(), &play, &commands) {
            report.warn(format!("{}: {flaw}", input.source));
        }
        let recording = recording(&play, &commands);
        let written = folder
            .write(&input.puzzle, DEMO, |file| address.write_full_demo(&recording, play.is_victory(), file));
        written
            .map(|path| path.display().to_string())
            .map_err(|error| report.error(Exit::BadInput, error))
            .ok()
    }
}

/// Each reason why the game might not take the demo as a victory.
fn flaws(input: &Input, scene: &Scene, play: &Play, commands: &[Command]) -> Vec<String> {
    let mut flaws = Vec::new();
    if let Some(Err(refusal)) =
        input.demo_test.as_ref().map(|test| test.check_commands(play.start(), commands))
    {
        flaws.push(refusal.to_string());
    }
    if play.is_conquered() && !play.is_victory() {
        flaws.push(
            "no way out was found, so the demo stays in the conquered room, and is no victory".to_owned(),
        );
    } else if !play.is_conquered() {
        flaws.push("the demo does not conquer the room, and is no victory".to_owned());
    }
    if let Some(without) = words::without(input.assumptions.as_ref()) {
        flaws.push(format!("the demo was played {without}"));
    }
    if input.demo_test.as_ref().is_some_and(|test| !test.has_blue_gates_of(scene)) {
        flaws.push(
            "the demo lists no conquered room, so the game will play it with the blue gates the other way"
                .to_owned(),
        );
    }
    if input.demo.as_ref().is_some_and(Demo::is_return_visit) {
        flaws.push(
            "the demo was played in a room conquered before, but the game will play it with any monsters"
                .to_owned(),
        );
    }
    flaws
}
