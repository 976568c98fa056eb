//! What a designer says about a level that is to be audited.

use serde::{Deserialize, Serialize};
use tarstuff_puzzle::{AnyPuzzle, Puzzle, Solution, Square};
use tarstuff_solver::audit::{Brief, cuts_of_keys};

use crate::input::{BadInput, Input};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Intent {
    /// With none, it is the puzzle's own, or else the cuts of its demo.
    pub solution: Option<Solution>,
    pub lynchpins: Vec<Square>,
    pub attempt: Option<Solution>,
    /// How many different solutions to list.
    pub solutions: u16,
}

/// Where an intended solution comes from.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// A flag, or a field of the request.
    Given,
    Puzzle,
    Demo,
    Solver,
}

impl Intent {
    /// The puzzle, what the designer says about it, and where the intended solution comes from.
    pub fn brief(&self, input: &Input) -> Result<(Puzzle, Brief, Origin), BadInput> {
        let puzzle =
            input.puzzle.as_cuts().ok_or_else(|| input.refuse("an audit needs a room of the cut model"))?;
        if let Some(bare) = self.lynchpins.iter().find(|&&square| puzzle.room().kind(square).is_none()) {
            return Err(input.refuse(format!("there is no tarstuff at the lynchpin {bare}")));
        }
        let mut given =
            [self.solution.as_ref(), puzzle.solution(), self.attempt.as_ref()].into_iter().flatten();
        if given.any(|solution| solution.keys().is_some_and(|keys| !keys.is_empty())) {
            return Err(input.refuse("an audit takes cuts, such as \"3,2 4,5\", or a demo, and not keys"));
        }
        let demo = input.game.as_ref().and_then(|game| game.demo.as_ref());
        let (intended, from) = match (&self.solution, puzzle.solution(), demo) {
            (Some(solution), ..) => (Some(solution.clone()), Origin::Given),
            (_, Some(solution), _) => (Some(solution.clone()), Origin::Puzzle),
            (.., Some(Ok(AnyPuzzle::Turns(demo)))) => {
                let keys = demo.scene().solution.as_ref().and_then(Solution::keys).unwrap_or_default();
                (Some(cuts_of_keys(demo, demo.scene().starts[0], &keys, puzzle)), Origin::Demo)
            }
            (.., Some(Err(cause))) => {
                return Err(input.refuse(format!("its demo cannot be played: {cause}; give --solution")));
            }
            _ => (None, Origin::Solver),
        };
        let mut brief = Brief::default();
        brief.intended = intended;
        brief.attempt.clone_from(&self.attempt);
        brief.most_solutions = self.solutions.into();
        brief.lynchpins.clone_from(&self.lynchpins);
        if let (Origin::Demo, Some(Ok(AnyPuzzle::Turns(demo)))) = (from, demo) {
            brief.demo = Some(demo.clone());
        }
        if let Some(game) = &input.game {
            brief.in_turns = game.in_turns.as_ref().ok().and_then(AnyPuzzle::as_turns).cloned();
            brief.with_a_mimic_less = game.with_a_mimic_less.as_ref().and_then(AnyPuzzle::as_cuts).cloned();
        }
        Ok((puzzle.clone(), brief, from))
    }
}
