//! What comes of playing a solution.

use std::fmt::Display;

use serde::Serialize;
use tarstuff_hold::{Assumptions, Refusal};
use tarstuff_proof::{Replay, blobs, replay};
use tarstuff_puzzle::turns::{Command, Direction, Scene, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Goal, Puzzle, Solution, Square};
use tarstuff_turns::{Ending, Play};

use crate::input::{self, BadInput, Input};
use crate::words;

#[derive(Default, Serialize)]
pub struct VerifyLine<'a> {
    name: &'a str,
    source: &'a str,
    goal: Goal,
    legal: bool,
    pub meets_goal: bool,
    value: Option<u32>,
    cuts: u32,
    babies: usize,
    left: usize,
    start: Option<Square>,
    #[serde(flatten)]
    turns: Option<TurnFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    assumptions: Option<&'a Assumptions>,
    /// What the solution does if it is legal, to follow "the solution".
    #[serde(skip)]
    pub outcome: String,
}

#[derive(Serialize)]
struct TurnFields {
    facing: Direction,
    keys: Solution,
    turns: u32,
    end: (i32, i32, Direction),
    hostile: u32,
    killed_by: Option<String>,
    conquered: bool,
    victory: bool,
    /// For a demo.
    #[serde(skip_serializing_if = "Option::is_none")]
    refused_by_game: Option<bool>,
}

/// A puzzle and its play, to draw.
pub enum Played<'a> {
    Cuts(&'a Puzzle, &'a Solution, Replay),
    Blobs(&'a BlobPuzzle, &'a Solution, blobs::Replay),
    Turns(&'a TurnPuzzle, Box<Play>),
}

impl<'a> VerifyLine<'a> {
    /// Plays this solution, or else the puzzle's own.
    pub fn of(input: &'a Input, solution: Option<&'a Solution>) -> Result<(Self, Played<'a>), BadInput> {
        let solution = solution.or(input.puzzle.solution());
        let solution =
            solution.ok_or_else(|| input.refuse("it has no solution: line; give one with --solution"))?;
        match (&input.puzzle, solution.commands()) {
            (AnyPuzzle::Cuts(puzzle), _) => Ok(Self::of_cuts(input, puzzle, solution)),
            (AnyPuzzle::Blobs(puzzle), _) => Ok(Self::of_blobs(input, puzzle, solution)),
            (AnyPuzzle::Turns(puzzle), Some(commands)) => Ok(Self::of_keys(input, puzzle, &commands)),
            _ => {
                Err(input
                    .refuse("the turn model takes keys, such as 66wq5; `tarstuff keys` finds them for cuts"))
            }
        }
    }

    /// Whether it is a demo that the game's test refuses.
    pub fn is_refused(&self) -> bool {
        self.turns.as_ref().is_some_and(|turns| turns.refused_by_game == Some(true))
    }

    pub(crate) fn has_conquered(&self) -> bool {
        self.turns.as_ref().is_some_and(|turns| turns.conquered)
    }

    /// Why a demo no longer does what it did. One that dies on its last key may be meant to.
    pub fn fault_of_demo(&self, claims_victory: bool) -> Option<String> {
        let turns = self.turns.as_ref()?;
        let is_played_whole = turns.keys.steps().len() == turns.turns as usize;
        if self.is_refused() && self.failed_step == Some(turns.turns as usize) {
            let (x, y, _) = turns.end;
            let monsters = words::count(turns.hostile, "hostile monster", "hostile monsters");
            return Some(format!(
                "it now ends at {x},{y} with {monsters} alive, which is not how it was recorded"
            ));
        }
        if self.is_refused() || !is_played_whole || claims_victory && !self.legal {
            return self.reason.clone();
        }
        (claims_victory && !turns.victory).then(|| format!("it is marked as a victory, but {}", self.outcome))
    }

    /// What the solution does, or why it is illegal.
    pub fn sentence(&self) -> String {
        match self.failed_step.zip(self.reason.as_ref()) {
            Some((step, reason)) => format!("The solution is illegal at step {step}: {reason}."),
            None => format!("The solution {}.", self.outcome),
        }
    }

    fn of_cuts(input: &'a Input, puzzle: &'a Puzzle, solution: &'a Solution) -> (Self, Played<'a>) {
        let played = replay(puzzle, solution);
        let goal = puzzle.goal();
        let left = played.after.tarstuff().count();
        let line = Self {
            cuts: played.cuts,
            babies: played.babies.len(),
            left,
            start: played.start,
            outcome: match played.value {
                Some(value) => words::achievement(goal, value),
                None => format!("does not {}; it leaves {}", words::task(goal), words::squares(left as u32)),
            },
            ..Self::new(input, played.value, played.failure.as_ref().map(|it| (it.step, &it.cause)))
        };
        (line, Played::Cuts(puzzle, solution, played))
    }

    fn of_blobs(input: &'a Input, puzzle: &'a BlobPuzzle, solution: &'a Solution) -> (Self, Played<'a>) {
        let played = blobs::replay(puzzle, solution);
        let left = played.left.len();
        let line = Self {
            left,
            outcome: played
                .value
                .map_or_else(|| format!("leaves {}", words::blobs(left)), words::extermination),
            ..Self::new(input, played.value, played.failure.as_ref().map(|it| (it.step, &it.cause)))
        };
        (line, Played::Blobs(puzzle, solution, played))
    }

    fn of_keys(input: &'a Input, puzzle: &'a TurnPuzzle, commands: &[Command]) -> (Self, Played<'a>) {
        let play = tarstuff_turns::replay_commands(puzzle, commands);
        let turns = play.turns();
        let killer = if let Some(Ending::Died(killer)) = play.ending() { Some(killer) } else { None };
        let refusal = refusal(input, &play, commands);
        let failure = match refusal {
            Some(refusal @ (Refusal::NoKeys | Refusal::Start(_))) => Some((1, refusal.to_string())),
            Some(refusal) => Some((turns as usize, refusal.to_string())),
            None => words::failed_command(&play, commands),
        };
        let end = play.player();
        let value = play.value().filter(|_| failure.is_none());
        let line = Self {
            cuts: play.cuts().iter().map(|squares| squares.len() as u32).sum(),
            babies: play.babies() as usize,
            left: play.left() as usize,
            start: Some(play.start().square),
            turns: Some(TurnFields {
                facing: play.start().facing,
                keys: Solution::from_commands(commands.iter().copied()),
                turns,
                end: (end.square.x, end.square.y, end.facing),
                hostile: play.hostile(),
                killed_by: killer.map(|killer| killer.to_string()),
                conquered: killer.is_none() && play.is_conquered(),
                victory: refusal.is_none() && play.is_victory(),
                refused_by_game: input.demo.as_ref().map(|_| refusal.is_some()),
            }),
            outcome: outcome_of_keys(input, puzzle.scene(), &play, value),
            ..Self::new(input, value, failure)
        };
        (line, Played::Turns(puzzle, Box::new(play)))
    }

    fn new(input: &'a Input, value: Option<u32>, failure: Option<(usize, impl Display)>) -> Self {
        let (failed_step, reason) = failure.map(|(step, cause)| (step, cause.to_string())).unzip();
        Self {
            name: input.puzzle.name(),
            source: &input.source,
            goal: input.puzzle.goal(),
            legal: failed_step.is_none(),
            meets_goal: value.is_some(),
            value,
            failed_step,
            reason,
            assumptions: input.assumptions.as_ref(),
            ..Self::default()
        }
    }
}

fn outcome_of_keys(input: &Input, scene: &Scene, play: &Play, value: Option<u32>) -> String {
    let Some(value) = value else { return words::unmet_in_turns(play, scene.goal, scene.max_turns) };
    let mut outcome = words::achievement_in_turns(scene.goal, value);
    if input.demo.is_some() && play.ending().is_none() {
        outcome += ", and stays in the room";
    }
    if let Some(without) = words::without(input.assumptions.as_ref()) {
        outcome += &format!(", but {without}");
    }
    outcome
}

/// Why the game's test refuses these keys, if they are played as a demo.
fn refusal(input: &Input, play: &Play, commands: &[Command]) -> Option<Refusal> {
    let demo = input.demo.as_ref()?;
    if let Err(refusal) = input.demo_test.as_ref()?.check_commands(play.start(), commands) {
        return Some(refusal);
    }
    // A room with less in it ends otherwise, and keys that are cut short have a fault of their own.
    let is_cut_short = matches!(play.ending(), Some(Ending::Died(_) | Ending::Forbidden))
        || commands.len() > play.turns() as usize;
    if is_cut_short || !input.assumptions.as_ref()?.solution_carries_over() {
        return None;
    }
    demo.check_full_end(&input::recording(play, commands)).err()
}
