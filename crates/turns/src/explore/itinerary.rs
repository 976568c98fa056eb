//! What a beam sets out to do, in order, and how it weighs that against all else.

use fastrand::Rng;
use tarstuff_puzzle::turns::Direction;

use crate::rules::{Input, Spot};

/// What one move weighs in a score.
pub(super) const MOVE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// The monster with this tag.
    Kill(u16),
    Strike(Spot),
    /// Stand there, and perhaps face one way.
    Visit(Spot, Option<Direction>),
    /// A placement or a switch.
    Give(Input),
    DropTrapdoors,
    /// Cut what the goal wants gone, but not beyond this move.
    Cut(u32),
    /// Kill the nearest of the mothers and queens, until none is left.
    HuntBreeders,
    /// The same for all that is hostile.
    Hunt,
    Arrive,
    /// Stay alive until this move, and take what comes.
    Linger(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) task: Task,
    /// Which of the doubles does it, if not the player.
    pub(super) double: Option<usize>,
    /// What it gains to be done with it: more than the way to the next one costs.
    pub(super) gain: u32,
}

impl From<Task> for Stop {
    fn from(task: Task) -> Self {
        Self { task, double: None, gain: 100 * MOVE }
    }
}

/// No one setting suits every room, so each beam draws its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// For each move that a monster is worth.
    pub(super) monsters: u32,
    /// For each square of tarstuff, where that is not the task.
    pub(super) tarstuff: u32,
    /// The moves that it is worth walking to avoid cutting one square.
    pub(super) digging: u16,
    /// For each monster next to the player, squared.
    pub(super) danger: u32,
    /// Up to this much is added at random.
    pub(super) noise: u32,
}

impl Weights {
    pub(super) fn for_finding(rng: &mut Rng) -> Self {
        Self {
            monsters: pick(rng, &[1, 2, 4, 8, 12]),
            tarstuff: pick(rng, &[0, 0, 2, 6]),
            digging: pick(rng, &[1, 2, 4]),
            danger: pick(rng, &[2, 6, 12]),
            noise: pick(rng, &[2, 4, 8, 24]),
        }
    }

    pub(super) fn for_shortening(rng: &mut Rng) -> Self {
        Self {
            monsters: pick(rng, &[1, 2, 3, 4, 6]),
            tarstuff: pick(rng, &[0, 0, 1]),
            digging: pick(rng, &[1, 2, 3, 4]),
            danger: pick(rng, &[0, 1, 3]),
            noise: pick(rng, &[1, 2, 4]),
        }
    }
}

pub(super) struct Itinerary {
    pub(super) stops: Vec<Stop>,
    pub(super) weights: Weights,
    /// Whether cuts must keep to the cut model's plan.
    pub(super) keeps_to_plan: bool,
    /// The beam gives up after so many moves without a better score.
    pub(super) patience: u32,
    pub(super) most_moves: u32,
}

pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
