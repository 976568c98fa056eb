//! An audit's questions. Each is a puzzle of its own, and any play may happen to answer it.

use std::collections::HashSet;
use std::fmt;

use tarstuff_proof::{Position, replay};
use tarstuff_puzzle::{Action, Goal, Overrides, Puzzle, Solution, Square, Step};

use super::{Brief, goal_for_targets};

/// Something that a level's solution is meant to rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trick {
    /// One of the swords beyond the first. They are all alike.
    Mimic,
    /// The switcher on this square.
    Switcher(Square),
    /// The bomb on this square.
    Bomb(Square),
    /// A cut that the designer named.
    Lynchpin(Square),
}

/// Whether there is a play that does something.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Is there a solution without this trick?
    Without(Trick),
    /// Is there a solution that cuts none of these squares?
    Avoiding(Vec<Square>),
    /// Can this square be uncovered at all?
    Uncover(Square),
    /// Can these targets be had together: uncovered, or for the goal `reach`, reached?
    Targets(Vec<Square>),
    /// Is there a solution that starts with this cut?
    FirstCut(Square),
    /// Is there a solution that starts with these steps?
    After(Solution),
}

/// A legal play, and what it shows.
pub(super) struct Witness {
    pub(super) solution: Solution,
    /// Whether it is as good as a solution must be.
    pub(super) is_good: bool,
    pub(super) cuts: HashSet<Square>,
    end: Position,
}

/// A question as a puzzle.
pub(super) struct Posed {
    pub(super) puzzle: Puzzle,
    /// The answer is yes if some solution is at least as good as this.
    pub(super) standard: u32,
    /// The steps that lead to the puzzle's room.
    pub(super) opening: Solution,
}

impl Trick {
    /// Where it is.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Mimic => None,
            Self::Switcher(square) | Self::Bomb(square) | Self::Lynchpin(square) => Some(square),
        }
    }
}

impl Witness {
    /// `None` if the play is illegal.
    pub(super) fn new(puzzle: &Puzzle, standard: Option<u32>, solution: Solution) -> Option<Self> {
        let played = Some(replay(puzzle, &solution)).filter(|played| played.failure.is_none())?;
        let (is_good, cuts) = (is_good(puzzle, standard, played.value), solution.cuts().collect());
        Some(Self { solution, is_good, cuts, end: Position::new(&played.after, played.start) })
    }

    pub(super) fn has_target(&self, goal: Goal, target: Square) -> bool {
        if goal == Goal::Reach {
            self.end.can_walk_to(target)
        } else {
            self.end.room().kind(target).is_none()
        }
    }
}

fn is_good(puzzle: &Puzzle, standard: Option<u32>, value: Option<u32>) -> bool {
    value.zip(standard).is_some_and(|(value, standard)| !puzzle.goal().prefers(standard, value))
}

impl Question {
    /// A play that says yes, made from this one without any search.
    pub(super) fn answer_from(
        &self,
        puzzle: &Puzzle,
        standard: Option<u32>,
        witness: &Witness,
    ) -> Option<Solution> {
        let is_shown = match self {
            Self::Avoiding(squares) => {
                witness.is_good && !squares.iter().any(|square| witness.cuts.contains(square))
            }
            Self::Uncover(square) => witness.has_target(Goal::Uncover, *square),
            Self::Targets(targets) => targets.iter().all(|&target| witness.has_target(puzzle.goal(), target)),
            Self::FirstCut(square) if witness.is_good && witness.cuts.contains(square) => {
                let first = Step::from(Action::Cut(*square));
                let rest = witness.solution.steps().iter().filter(|&step| *step != first).cloned();
                let moved = [first.clone()].into_iter().chain(rest).collect();
                return is_good(puzzle, standard, replay(puzzle, &moved).value).then_some(moved);
            }
            Self::After(opening) => witness.is_good && witness.solution.steps().starts_with(opening.steps()),
            // A play does not show which mimic or switcher it used.
            Self::Without(_) | Self::FirstCut(_) => false,
        };
        is_shown.then(|| witness.solution.clone())
    }

    /// `None` if it is about solutions, and how good those must be is not known.
    pub(super) fn pose(&self, puzzle: &Puzzle, brief: &Brief, standard: Option<u32>) -> Option<Posed> {
        let (mut setup, mut overrides, mut opening) =
            (puzzle.to_setup(), Overrides::default(), Solution::default());
        let mut standard = standard;
        match self {
            Self::Without(Trick::Mimic) => match &brief.with_a_mimic_less {
                Some(lesser) => setup = lesser.to_setup(),
                None => setup.room.swords -= 1,
            },
            Self::Without(trick) => {
                overrides.forbid.extend(trick.square().filter(|&square| setup.room[square].item.is_some()))
            }
            Self::Avoiding(squares) => overrides.forbid.clone_from(squares),
            Self::Uncover(square) => {
                (overrides.goal, overrides.targets, standard) =
                    (Some(Goal::Uncover), vec![*square], Some(u32::MAX))
            }
            Self::Targets(targets) => {
                (overrides.goal, overrides.targets, standard) =
                    (Some(goal_for_targets(puzzle)), targets.clone(), Some(u32::MAX))
            }
            Self::FirstCut(square) => opening = Solution::from_cuts([*square]),
            Self::After(steps) => opening = steps.clone(),
        }
        if !opening.steps().is_empty() {
            let played = replay(puzzle, &opening);
            setup.room = played.after;
            setup.room.starts = starts_for(puzzle, &opening);
            if puzzle.goal() == Goal::MostBabies {
                standard = standard.map(|babies| babies.saturating_sub(played.babies.len() as u32));
            }
        }
        (setup.name, setup.solution) = (format!("{} {self}", puzzle.name()), None);
        let puzzle = setup
            .into_puzzle(&overrides)
            .expect("a question keeps the room stable, and names only its squares");
        Some(Posed { puzzle, standard: standard?, opening })
    }
}

/// One entrance from each region that has any.
pub(super) fn entrances(puzzle: &Puzzle) -> Vec<(Square, Position)> {
    let mut entrances: Vec<(Square, Position)> = Vec::new();
    for &start in &puzzle.room().starts {
        if !entrances.iter().any(|(_, position)| position.can_walk_to(start)) {
            entrances.push((start, Position::new(puzzle.room(), Some(start))));
        }
    }
    entrances
}

/// The entrances from which these steps are legal.
fn starts_for(puzzle: &Puzzle, opening: &Solution) -> Vec<Square> {
    let plays = |(start, mut position): (Square, Position)| {
        opening.steps().iter().all(|step| position.play(step).is_ok()).then_some(start)
    };
    entrances(puzzle).into_iter().filter_map(plays).collect()
}

impl fmt::Display for Trick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mimic => write!(f, "the last mimic"),
            Self::Switcher(square) => write!(f, "the switcher at {square}"),
            Self::Bomb(square) => write!(f, "the bomb at {square}"),
            Self::Lynchpin(square) => write!(f, "the cut at {square}"),
        }
    }
}

/// Follows "a play".
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |squares: &[Square], between| {
            squares.iter().map(Square::to_string).collect::<Vec<_>>().join(between)
        };
        match self {
            Self::Without(trick) => write!(f, "without {trick}"),
            Self::Avoiding(squares) => write!(f, "not cutting {}", list(squares, " or ")),
            Self::Uncover(square) => write!(f, "uncovering {square}"),
            Self::Targets(targets) => write!(f, "getting {}", list(targets, " and ")),
            Self::FirstCut(square) => write!(f, "cutting {square} first"),
            Self::After(opening) => write!(f, "after step {} of the attempt", opening.steps().len()),
        }
    }
}
