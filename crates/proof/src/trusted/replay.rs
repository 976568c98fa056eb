//! Plays a solution and says what it is worth.

use tarstuff_puzzle::{Goal, Puzzle, Room, Solution, Square};

use super::rules::{Illegal, Position};

/// What came of playing a solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The entrance from which it went best.
    pub start: Option<Square>,
    /// The step at which play stopped, if one was illegal.
    pub failure: Option<Failure>,
    /// What the solution is worth; `None` if it is illegal or misses the goal.
    pub value: Option<u32>,
    /// The cuts made.
    pub cuts: u32,
    /// Where babies were born, in order.
    pub babies: Vec<Square>,
    /// The room when play stopped.
    pub after: Room,
}

/// An illegal step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step}: {cause}")]
#[non_exhaustive]
pub struct Failure {
    /// Its number, from 1.
    pub step: usize,
    /// The rule that it breaks.
    pub cause: Illegal,
}

/// Plays a solution from the first entrance at which it meets the goal, or else gets furthest.
pub fn replay(puzzle: &Puzzle, solution: &Solution) -> Replay {
    let progress = |replay: &Replay| {
        (replay.value.is_some(), replay.failure.as_ref().map_or(usize::MAX, |failure| failure.step))
    };
    Position::entrances(puzzle.room())
        .map(|(start, position)| play(puzzle, solution, start, position))
        .reduce(|best, next| if progress(&next) > progress(&best) { next } else { best })
        .expect("every room has a way to begin")
}

fn play(puzzle: &Puzzle, solution: &Solution, start: Option<Square>, mut position: Position) -> Replay {
    let mut cuts = 0;
    let mut babies = Vec::new();
    let mut failure = None;
    for (number, step) in (1..).zip(solution.steps()) {
        match position.play(step) {
            Ok(born) => babies.extend(born),
            Err(cause) => {
                failure = Some(Failure { step: number, cause });
                break;
            }
        }
        cuts += step.cuts().count() as u32;
    }

    let room = position.room();
    let is_uncovered = |target: &Square| room.kind(*target).is_none();
    let value = match puzzle.goal() {
        _ if failure.is_some() => None,
        Goal::Clear => room.tarstuff().next().is_none().then_some(cuts),
        Goal::Uncover => room.targets().all(|target| is_uncovered(&target)).then_some(cuts),
        Goal::Reach => room.targets().all(|target| position.can_walk_to(target)).then_some(cuts),
        Goal::MostBabies => Some(babies.len() as u32),
        Goal::LeastLeft => Some(room.tarstuff().count() as u32),
        Goal::MostTargets => Some(room.targets().filter(is_uncovered).count() as u32),
        _ => unreachable!("a puzzle has a goal of the cut model"),
    };
    Replay { start, failure, value, cuts, babies, after: room.clone() }
}
