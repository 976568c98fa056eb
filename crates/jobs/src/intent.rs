//! What a designer says about a level that is to be audited.

use serde::{Deserialize, Serialize};
use tarstuff_proof::replay;
use tarstuff_puzzle::turns::{Command, Potion, Scene, Species, Thing, TurnPuzzle};
use tarstuff_puzzle::{AnyPuzzle, Puzzle, Solution, Square};
use tarstuff_solver::audit::{Brief, TurnBrief, cuts_of_commands};

use crate::input::{BadInput, Input, Selection};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Intent {
    /// With none, it is the puzzle's own, or else its demo.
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

/// A room, and what the designer says about it.
pub enum Briefing<'a> {
    Cuts(&'a Puzzle, Box<Brief>),
    Turns(&'a TurnPuzzle, TurnBrief),
}

impl Intent {
    /// Asks for what an audit needs of its inputs. Keys choose the turn model.
    pub fn fit(&self, selection: &mut Selection) {
        selection.wants_game = true;
        selection.prefers_demos = self.solution.is_none();
        selection.fit(self.solution.as_ref());
        selection.fit(self.attempt.as_ref());
    }

    /// What to audit, and where the intended solution comes from.
    pub fn brief<'a>(&self, input: &'a Input) -> Result<(Briefing<'a>, Origin), BadInput> {
        match &input.puzzle {
            AnyPuzzle::Cuts(puzzle) => self.in_cuts(input, puzzle),
            AnyPuzzle::Turns(puzzle) => self.in_turns(input, puzzle),
            _ => Err(input.refuse("an audit needs a room, and takes no blobs")),
        }
    }

    fn in_turns<'a>(
        &self,
        input: &Input,
        puzzle: &'a TurnPuzzle,
    ) -> Result<(Briefing<'a>, Origin), BadInput> {
        let scene = puzzle.scene();
        let is_bare = |&&square: &&Square| scene[square].kind().is_none() && scene[square].device().is_none();
        if let Some(bare) = self.lynchpins.iter().find(is_bare) {
            let cause =
                format!("there is no tarstuff, orb, plate, potion, token or bomb at the lynchpin {bare}");
            return Err(input.refuse(cause));
        }
        let keys_of = |solution: &Solution| -> Result<Vec<Command>, BadInput> {
            let cause = "an audit in the turn model takes keys, such as 66wq5; for cuts, give --model cuts";
            solution.commands().ok_or_else(|| input.refuse(cause))
        };
        let (intended, from) = match (&self.solution, scene.solution.as_ref().and_then(Solution::commands)) {
            (Some(given), _) => (Some(keys_of(given)?), Origin::Given),
            // A hold's room has keys only from a demo.
            (None, Some(own)) if input.assumptions.is_some() => (Some(own), Origin::Demo),
            (None, Some(own)) => (Some(own), Origin::Puzzle),
            (None, None) => (None, Origin::Solver),
        };
        let mut brief = TurnBrief::default();
        brief.intended = intended;
        brief.attempt = self.attempt.as_ref().map(keys_of).transpose()?;
        brief.lynchpins.clone_from(&self.lynchpins);
        Ok((Briefing::Turns(puzzle, brief), from))
    }

    fn in_cuts<'a>(&self, input: &Input, puzzle: &'a Puzzle) -> Result<(Briefing<'a>, Origin), BadInput> {
        if let Some(bare) = self.lynchpins.iter().find(|&&square| puzzle.room().kind(square).is_none()) {
            let hint = "for an orb, a plate or a potion, give --model turns";
            return Err(input.refuse(format!("there is no tarstuff at the lynchpin {bare}; {hint}")));
        }
        let mut given =
            [self.solution.as_ref(), puzzle.solution(), self.attempt.as_ref()].into_iter().flatten();
        if given.any(|solution| solution.commands().is_some_and(|commands| !commands.is_empty())) {
            let cause =
                "an audit in the cut model takes cuts, such as \"3,2 4,5\"; for keys, give --model turns";
            return Err(input.refuse(cause));
        }
        let demo = input.game.as_ref().and_then(|game| game.demo.as_ref());
        let (intended, from) = match (&self.solution, puzzle.solution(), demo) {
            (Some(solution), ..) => (Some(solution.clone()), Origin::Given),
            (_, Some(solution), _) => (Some(solution.clone()), Origin::Puzzle),
            (.., Some(Ok(AnyPuzzle::Turns(demo)))) => {
                (Some(cuts_of_demo(demo, puzzle).map_err(|cause| input.refuse(cause))?), Origin::Demo)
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
        Ok((Briefing::Cuts(puzzle, Box::new(brief)), from))
    }
}

/// Where a clone or decoy may have made them, cuts that fail in the cut model say nothing about the demo.
fn cuts_of_demo(demo: &TurnPuzzle, puzzle: &Puzzle) -> Result<Solution, &'static str> {
    let scene = demo.scene();
    let commands = scene.solution.as_ref().and_then(Solution::commands).unwrap_or_default();
    let cuts = cuts_of_commands(demo, scene.starts[0], &commands, puzzle);
    if has_clone_or_decoy(scene) && replay(puzzle, &cuts).failure.is_some() {
        return Err("its demo's cuts need a clone or a decoy, which the cut model lacks; give --solution");
    }
    Ok(cuts)
}

fn has_clone_or_decoy(scene: &Scene) -> bool {
    let has_potion =
        |square| matches!(scene[square].thing, Some(Thing::Potion(Potion::Clone | Potion::Decoy)));
    scene.squares().any(has_potion)
        || scene
            .monsters
            .iter()
            .any(|monster| matches!(monster.species, Species::Clone(_) | Species::Decoy(_)))
}
