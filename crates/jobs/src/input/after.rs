//! `--after`: a puzzle that begins after some steps.

use tarstuff_proof::blobs;
use tarstuff_puzzle::turns::{Command, MAX_TURNS, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, BlobPuzzle, Solution, Square};
use tarstuff_solver::after_cuts;
use tarstuff_turns::{begin_after, replay_commands};

use super::puzzles::{BadInput, Input};
use crate::words;

/// What is played before a puzzle begins.
#[derive(Clone)]
pub enum After {
    /// These cuts, keys or moves of blobs.
    Steps(Solution),
    /// So many moves of its demo, or of its own keys.
    Turns(usize),
}

impl After {
    /// How many moves of the turn model it is, if it is that.
    pub(super) fn moves(&self) -> Option<usize> {
        match self {
            Self::Steps(steps) => steps.commands().map(|commands| commands.len()).filter(|&moves| moves > 0),
            Self::Turns(moves) => Some(*moves),
        }
    }

    pub(super) fn apply(&self, mut input: Input) -> Result<Input, BadInput> {
        let (rest, steps) = match self {
            Self::Steps(steps) if steps.steps().is_empty() => return Ok(input),
            Self::Steps(steps) => (after_steps(&input.puzzle, steps), steps.steps().len()),
            Self::Turns(moves) => (after_own_keys(&input.puzzle, *moves), *moves),
        };
        input.puzzle = rest.map_err(|cause| input.refuse(cause))?;
        input.steps_before += steps;
        // Its demo and its keys start from the room as it was.
        input.game = None;
        Ok(input)
    }
}

/// Plays the keys of a typed room's `after:` line, which its reader cannot.
pub(super) fn check_own(mut input: Input) -> Result<Input, BadInput> {
    let Some(puzzle) = input.puzzle.as_turns().filter(|puzzle| !puzzle.scene().after.is_empty()) else {
        return Ok(input);
    };
    let commands = &puzzle.scene().after;
    let checked =
        after_keys(&puzzle.rewound(), commands, "its after: line").map_err(|cause| input.refuse(cause))?;
    input.steps_before = commands.len();
    input.puzzle = puzzle.after(&[], checked.scene().starts.clone()).into();
    Ok(input)
}

fn after_steps(puzzle: &AnyPuzzle, steps: &Solution) -> Result<AnyPuzzle, String> {
    match (puzzle, steps.commands()) {
        (AnyPuzzle::Turns(puzzle), Some(commands)) => {
            after_keys(puzzle, &commands, "--after").map(Into::into)
        }
        (AnyPuzzle::Cuts(puzzle), _) => match after_cuts(puzzle, steps) {
            Ok(rest) => Ok(rest.into()),
            Err(failure) => Err(illegal(failure.step, "--after", failure.cause)),
        },
        (AnyPuzzle::Blobs(puzzle), _) => after_moves(puzzle, steps),
        _ => {
            Err("in the turn model --after takes keys, such as 66wq5; for cuts, add --model cuts".to_owned())
        }
    }
}

fn after_own_keys(puzzle: &AnyPuzzle, moves: usize) -> Result<AnyPuzzle, String> {
    let (Some(puzzle), Some(commands)) = (puzzle.as_turns(), puzzle.solution().and_then(Solution::commands))
    else {
        return Err("--after-turns needs a demo, or keys as the room's solution; or give keys with --after"
            .to_owned());
    };
    let Some(opening) = commands.get(..moves) else {
        return Err(format!(
            "--after-turns {moves} is beyond the end of its keys; give at most {}",
            commands.len()
        ));
    };
    // Only all the keys tell which start they are meant for.
    let from_its_start = puzzle.after(&[], vec![replay_commands(puzzle, &commands).start()]);
    after_keys(&from_its_start, opening, "its keys").map(Into::into)
}

/// `whose` names the commands in an error.
fn after_keys(puzzle: &TurnPuzzle, commands: &[Command], whose: &str) -> Result<TurnPuzzle, String> {
    let scene = puzzle.scene();
    if scene.after.len() + commands.len() > MAX_TURNS as usize {
        return Err(format!("a puzzle can begin after at most {MAX_TURNS} moves; shorten {whose}"));
    }
    if let Some(most) = scene.max_turns.filter(|&most| commands.len() > most as usize) {
        return Err(illegal(most as usize + 1, whose, format!("the room's max-turns is {most}")));
    }
    begin_after(puzzle, commands).ok_or_else(|| {
        let failure = words::failed_command(&replay_commands(puzzle, commands), commands);
        let (step, cause) = failure.unwrap_or_default();
        illegal(step, whose, cause)
    })
}

fn after_moves(puzzle: &BlobPuzzle, moves: &Solution) -> Result<AnyPuzzle, String> {
    let played = blobs::replay(puzzle, moves);
    if let Some(failure) = played.failure {
        return Err(illegal(failure.step, "--after", failure.cause));
    }
    let mut rest =
        BlobPuzzle::new(played.left).map_err(|cause| format!("after the steps of --after, {cause}"))?;
    if let Some((width, height)) = puzzle.map_size() {
        let is_on_map =
            |blob: &Square| (0..width as i32).contains(&blob.x) && (0..height as i32).contains(&blob.y);
        if rest.blobs().iter().all(is_on_map) {
            rest = rest.drawn_on(width, height);
        }
    }
    let rest = rest.with_solution(puzzle.solution().and_then(|own| own.after(moves)));
    Ok(AnyPuzzle::from(rest).named(puzzle.name()))
}

fn illegal(step: usize, whose: &str, cause: impl std::fmt::Display) -> String {
    format!("step {step} of {whose} is illegal: {cause}")
}
