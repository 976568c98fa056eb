//! The player's way through a room of the turn model.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::{Command, Start, TurnPuzzle};
use tarstuff_turns::{Play, Route};

use crate::path::line_through;
use crate::picture::{Detail, Picture};
use crate::text::put;

/// Where the player went.
struct Trail {
    /// Unbroken walks. A tunnel or a switch starts a new one.
    walks: Vec<Vec<Square>>,
    placed: Vec<Square>,
}

impl Trail {
    /// Up to the first command that the game would not take.
    fn of(mut play: Play, commands: &[Command]) -> Self {
        let mut walks = Vec::new();
        let mut placed = Vec::new();
        let mut walk = vec![play.player().square];
        for &command in commands {
            let from = play.player().square;
            if !play.act(command) {
                break;
            }
            if let Command::Place(square) = command {
                placed.push(square);
            }
            let to = play.player().square;
            if to == from {
                continue;
            }
            let is_step = matches!(command, Command::Press(_)) && from.neighbours().contains(&to);
            if !is_step {
                walks.push(std::mem::take(&mut walk));
            }
            walk.push(to);
        }
        walks.push(walk);
        Self { walks, placed }
    }
}

impl Picture {
    /// The room as designed, with the player's trail, and the turns that cut numbered.
    pub fn of_route(puzzle: &TurnPuzzle, route: &Route) -> Self {
        Self::route(puzzle, route.start, &route.commands, Detail::Full)
    }

    pub(crate) fn route(puzzle: &TurnPuzzle, start: Start, commands: &[Command], detail: Detail) -> Self {
        let mut played = Play::new(puzzle, start);
        played.act_all(commands);
        let mut picture = Self::as_designed(puzzle, &[played.start()], detail);
        if detail == Detail::Full {
            picture.trail(&Trail::of(Play::new(puzzle, played.start()), commands));
        }
        let numbered = (1..).zip(played.cuts());
        picture.number(numbered.flat_map(|(number, cuts)| cuts.iter().map(move |&square| (square, number))));
        picture
    }

    fn trail(&mut self, Trail { walks, placed }: &Trail) {
        for walk in walks {
            let line = line_through(self.points(walk.iter().copied()));
            put!(
                self.body,
                r##"<polyline fill="none" stroke="#f2711c" stroke-width=".9" points="{line}"/>"##
            );
        }
        self.lay("arrival", walks.iter().skip(1).map(|walk| walk[0]));
        self.lay("placed", placed.iter().copied());
    }
}
