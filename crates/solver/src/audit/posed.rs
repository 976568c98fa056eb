//! Makes a question into a puzzle of its own.

use tarstuff_proof::replay;
use tarstuff_puzzle::{Goal, Overrides, Puzzle, Solution};

use super::brief::Brief;
use super::question::{Question, Trick};
use crate::after::after_cuts;

/// The standard of a goal that counts cuts, where any solution will do.
pub(super) const ANY_CUTS: u32 = u32::MAX;

/// A question as a puzzle.
pub(super) struct Posed {
    pub(super) puzzle: Puzzle,
    /// The answer is yes if some solution is at least as good as this.
    pub(super) standard: u32,
    /// The steps that lead to the puzzle's room.
    pub(super) opening: Solution,
}

impl Posed {
    /// `None` if the question is about solutions, and how good those must be is not known.
    pub(super) fn new(
        question: &Question,
        puzzle: &Puzzle,
        brief: &Brief,
        standard: Option<u32>,
    ) -> Option<Self> {
        let mut standard = match question {
            Question::Uncover(_) | Question::Targets(_) => ANY_CUTS,
            _ => standard?,
        };
        let mut setup = puzzle.to_setup();
        let mut overrides = Overrides::default();
        let mut opening = Solution::default();
        match question {
            Question::Without(Trick::Mimic) => match &brief.with_a_mimic_less {
                Some(lesser) => setup = lesser.to_setup(),
                None => setup.room.swords -= 1,
            },
            Question::Without(trick) => {
                let used = trick.square().filter(|&square| setup.room[square].item.is_some());
                overrides.forbid.extend(used);
            }
            Question::Avoiding(squares) => overrides.forbid.clone_from(squares),
            Question::Uncover(square) => {
                overrides.goal = Some(Goal::Uncover);
                overrides.targets = vec![*square];
            }
            Question::Targets(targets) => {
                overrides.goal = Some(if puzzle.goal() == Goal::Reach { Goal::Reach } else { Goal::Uncover });
                overrides.targets.clone_from(targets);
            }
            Question::FirstCut(square) => opening = Solution::from_cuts([*square]),
            Question::After(steps) => opening = steps.clone(),
        }
        if !opening.steps().is_empty() {
            setup = after_cuts(puzzle, &opening).expect("only legal steps are asked about").to_setup();
            if puzzle.goal() == Goal::MostBabies {
                standard = standard.saturating_sub(replay(puzzle, &opening).babies.len() as u32);
            }
        }
        setup.name = format!("{} {question}", puzzle.name());
        setup.solution = None;
        let puzzle = setup
            .into_puzzle(&overrides)
            .expect("a question keeps the room stable, and names only its squares");
        Some(Self { puzzle, standard, opening })
    }
}
