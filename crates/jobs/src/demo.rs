//! A solution as a file that the game imports.

use std::io::{self, Write};

use tarstuff_hold::{FullRecording, RoomAddress};
use tarstuff_puzzle::turns::{Command, Scene};
use tarstuff_solver::{Options, carry_to_victory};
use tarstuff_turns::{Play, Route};

use crate::input::{Input, recording};
use crate::words;

pub struct NewDemo<'a> {
    address: &'a RoomAddress,
    recording: FullRecording,
    pub moves: usize,
    pub is_victory: bool,
    /// Each reason why the game might not take it as a victory.
    pub flaws: Vec<String>,
}

impl<'a> NewDemo<'a> {
    /// The route, and after it a way out of the room if there is one. `None` unless the puzzle is a hold's room
    /// in the turn model.
    pub fn of(input: &'a Input, route: &Route, options: &Options) -> Option<Self> {
        let puzzle = input.puzzle.as_turns()?;
        let address = input.address.as_ref()?;
        let Route { start, commands, .. } =
            carry_to_victory(puzzle, route, options).unwrap_or_else(|| route.clone());
        let mut play = Play::new(puzzle, start);
        play.act_all(&commands);
        let commands = puzzle.scene().whole_visit(&commands);
        Some(Self {
            address,
            recording: recording(&play, &commands),
            moves: commands.len(),
            is_victory: play.is_victory(),
            flaws: flaws(input, puzzle.scene(), &play, &commands),
        })
    }

    pub fn write(&self, file: impl Write) -> io::Result<()> {
        self.address.write_full_demo(&self.recording, self.is_victory, file)
    }
}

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
    if input.is_return_visit {
        flaws.push(
            "the demo was played in a room conquered before, but the game will play it with any monsters"
                .to_owned(),
        );
    }
    flaws
}
