//! What an audit is told.

use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::{Puzzle, Solution, Square};

/// What the designer has to say about a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Brief {
    /// The intended solution. With none, the best stands in.
    pub intended: Option<Solution>,
    /// The demo whose cuts are the intended solution: its room and start, with its keys as the solution. It
    /// tells a wrong solution from one that rests on tarstuff that grew.
    pub demo: Option<TurnPuzzle>,
    /// Cuts that every solution is meant to need.
    pub lynchpins: Vec<Square>,
    /// A wrong attempt. With none, it is the intended solution if that is broken.
    pub attempt: Option<Solution>,
    /// How many different solutions to list: 5 by default.
    pub most_solutions: usize,
    /// The puzzle with a mimic less, where that changes more than the number of swords.
    pub with_a_mimic_less: Option<Puzzle>,
    /// The room in the turn model, in which to confirm each way round the intended solution.
    pub in_turns: Option<TurnPuzzle>,
}

impl Default for Brief {
    fn default() -> Self {
        Self {
            intended: None,
            demo: None,
            lynchpins: Vec::new(),
            attempt: None,
            most_solutions: 5,
            with_a_mimic_less: None,
            in_turns: None,
        }
    }
}
