//! What an audit in the turn model is told, and what it finds.

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::Command;
use tarstuff_turns::Route;

use crate::Answer;
use crate::audit::Verdict;

/// What the designer has to say about a room of the turn model.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct TurnBrief {
    /// The intended solution. With none, the best stands in.
    pub intended: Option<Vec<Command>>,
    /// The squares whose tarstuff, orb, plate, potion, token or bomb every solution is meant to need.
    pub lynchpins: Vec<Square>,
    /// A wrong attempt. With none, it is the intended solution if that is broken.
    pub attempt: Option<Vec<Command>>,
}

/// Whether there is a solution that keeps to some condition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum TurnFinding {
    /// Yes, as this play shows.
    Yes(Route),
    /// No, and that is proven.
    No,
    /// None was found before a limit was hit.
    Undecided,
}

/// Whether a solution is left after an attempt, as far as that can be played without losing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Hope {
    /// One is.
    Left,
    /// None is left after this many moves, and one was a move earlier.
    LostAfter(usize),
    /// A limit was hit with the question open after this many moves.
    UndecidedAfter(usize),
}

/// All that an audit in the turn model found.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct TurnAudit {
    /// How the intended solution stands.
    pub verdict: Verdict,
    /// The intended solution, from the start at which it goes best. `None` if none was given or found.
    pub intended: Option<Route>,
    /// What that is worth. `None` if it is illegal or misses the goal.
    pub worth: Option<u32>,
    /// The best solution.
    pub best: Answer,
    /// Whether the intended solution works, and the best is better.
    pub is_beaten: bool,
    /// For each lynchpin, whether there is a solution without it. Empty if there is no solution at all.
    pub lynchpins: Vec<(Square, TurnFinding)>,
    /// [`TurnBrief::attempt`], from the start at which it gets furthest.
    pub attempt: Option<Route>,
    /// What is left after that attempt, or else after a broken intended solution.
    pub hope: Option<Hope>,
}

impl TurnAudit {
    /// Whether no limit was hit.
    pub fn is_complete(&self) -> bool {
        self.best.claim.status.is_decided()
            && self.lynchpins.iter().all(|(_, finding)| *finding != TurnFinding::Undecided)
            && !matches!(self.hope, Some(Hope::UndecidedAfter(_)))
    }
}
