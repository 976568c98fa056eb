//! The two moves, square by square.

use std::collections::{BTreeSet, HashSet};

use tarstuff_puzzle::{Action, BlobPuzzle, Solution, Square, Step};

/// The rule that a move breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum Illegal {
    #[error("a move with blobs is one poke or one provoke")]
    NotOneMove,
    #[error("there is no blob at {0}")]
    NoBlob(Square),
    #[error("the blob at {0} cannot be poked, with a blob beside it at {1}")]
    Crowded(Square, Square),
    #[error("{0} and {1} are not side by side")]
    Apart(Square, Square),
}

/// An illegal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step}: {cause}")]
#[non_exhaustive]
pub struct Failure {
    /// Its number, from 1.
    pub step: usize,
    /// The rule that it breaks.
    pub cause: Illegal,
}

/// What came of playing a solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The move at which play stopped, if one was illegal.
    pub failure: Option<Failure>,
    /// The number of moves; `None` if one is illegal or a blob is left.
    pub value: Option<u32>,
    /// The blobs when play stopped, in reading order.
    pub left: Vec<Square>,
}

/// Plays a solution.
pub fn replay(puzzle: &BlobPuzzle, solution: &Solution) -> Replay {
    let mut blobs: HashSet<Square> = puzzle.blobs().iter().copied().collect();
    let mut steps = (1..).zip(solution.steps());
    let failure =
        steps.find_map(|(step, next)| play(&mut blobs, next).err().map(|cause| Failure { step, cause }));
    let value = u32::try_from(solution.steps().len()).ok().filter(|_| failure.is_none() && blobs.is_empty());
    let mut left = Vec::from_iter(blobs);
    left.sort_unstable();
    Replay { failure, value, left }
}

/// Makes one move. An illegal one changes nothing.
pub fn play(blobs: &mut HashSet<Square>, step: &Step) -> Result<(), Illegal> {
    // Coordinates cannot wrap: that would take two thousand million pokes, more than a solution can hold.
    let blob_at = |square| blobs.get(&square).ok_or(Illegal::NoBlob(square));
    match *step.actions() {
        [Action::Poke(blob)] => {
            blob_at(blob)?;
            if let Some(other) = beside(blob).into_iter().find(|other| blobs.contains(other)) {
                return Err(Illegal::Crowded(blob, other));
            }
            blobs.remove(&blob);
            blobs.extend(beside(blob));
        }
        [Action::Provoke(blob, other)] => {
            blob_at(blob).and(blob_at(other))?;
            if distance(blob, other) != 1 {
                return Err(Illegal::Apart(blob, other));
            }
            blobs.remove(&blob);
            blobs.remove(&other);
        }
        _ => return Err(Illegal::NotOneMove),
    }
    Ok(())
}

pub(super) fn beside(square: Square) -> [Square; 4] {
    [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(dx, dy)| square.offset(dx, dy))
}

/// The squares beside any of these.
pub(super) fn around<'a>(squares: impl IntoIterator<Item = &'a Square>) -> BTreeSet<Square> {
    squares.into_iter().copied().flat_map(beside).collect()
}

/// Along rows and columns.
pub(crate) fn distance(a: Square, b: Square) -> u64 {
    u64::from(a.x.abs_diff(b.x)) + u64::from(a.y.abs_diff(b.y))
}
