//! A puzzle of any model, with the steps of a solution on it.

use std::collections::BTreeSet;

use tarstuff_puzzle::turns::{Scene, TurnPuzzle};
use tarstuff_puzzle::{Action, AnyPuzzle, BlobPuzzle, Puzzle, Solution, Square, Step};
use tarstuff_turns::replay_commands;

use crate::frame::Frame;
use crate::path::dots;
use crate::picture::{Detail, Picture};
use crate::text::put;

/// A small inline `<svg>` of a puzzle, with a dot on each cut or poke. It needs [`shared_defs`] in its page,
/// has no size of its own, and holds no ids and no text.
///
/// [`shared_defs`]: crate::shared_defs
pub fn thumbnail(puzzle: &AnyPuzzle, solution: Option<&Solution>) -> String {
    small(Picture::draw(puzzle, solution, Detail::Thumbnail))
}

/// The same for a room of the turn model, which need not be a valid puzzle.
pub fn thumbnail_of_scene(scene: &Scene) -> String {
    small(Picture::scene(scene, Detail::Thumbnail))
}

fn small(Picture { frame, body, .. }: Picture) -> String {
    let (width, height) = frame.size();
    format!(
        r#"<svg viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round">{body}</svg>"#
    )
}

impl Frame {
    /// All the ground that blobs cover while these moves, which are legal, are made.
    pub fn of_moves(blobs: &[Square], moves: &[Step]) -> Self {
        Self::around(&ground_covered(blobs, moves))
    }
}

impl Picture {
    /// A puzzle before any move.
    pub fn of(puzzle: &AnyPuzzle) -> Self {
        Self::draw(puzzle, None, Detail::Full)
    }

    /// A puzzle with the steps of a solution numbered, up to the first that is illegal.
    pub fn solved(puzzle: &AnyPuzzle, solution: &Solution) -> Self {
        Self::draw(puzzle, Some(solution), Detail::Full)
    }

    fn draw(puzzle: &AnyPuzzle, solution: Option<&Solution>, detail: Detail) -> Self {
        match puzzle {
            AnyPuzzle::Cuts(puzzle) => Self::cuts(puzzle, solution, detail),
            AnyPuzzle::Blobs(puzzle) => Self::moves(puzzle, solution, detail),
            AnyPuzzle::Turns(puzzle) => Self::turns(puzzle, solution, detail),
            _ => Self::floor(Frame::sized(1, 1), detail),
        }
    }

    fn cuts(puzzle: &Puzzle, solution: Option<&Solution>, detail: Detail) -> Self {
        let mut steps = solution.map_or(&[][..], Solution::steps);
        let mut room = puzzle.room().clone();
        // A replay would take longer than all the rest of a thumbnail.
        if let Some(solution) = solution.filter(|_| detail == Detail::Full) {
            let played = tarstuff_proof::replay(puzzle, solution);
            steps = &steps[..played.failure.map_or(steps.len(), |failure| failure.step - 1)];
            room.starts = Vec::from_iter(played.start);
        }
        let mut picture = Self::room(&room, detail);
        // A number hides the ring of a target, so that gets a wider one.
        let rims = dots(picture.points(struck(steps).map(|(at, _)| at).filter(|&at| room[at].target)));
        if detail == Detail::Full && !rims.is_empty() {
            put!(picture.body, r##"<path stroke="#f0438c" stroke-width="11.5" d="{rims}"/>"##);
        }
        picture.number(struck(steps));
        picture
    }

    fn moves(puzzle: &BlobPuzzle, solution: Option<&Solution>, detail: Detail) -> Self {
        let moves = solution.map_or(&[][..], |solution| {
            let failure = tarstuff_proof::blobs::replay(puzzle, solution).failure;
            &solution.steps()[..failure.map_or(solution.steps().len(), |failure| failure.step - 1)]
        });
        let mut picture =
            Self::blobs(puzzle.blobs(), detail.frame(&ground_covered(puzzle.blobs(), moves)), detail);
        if detail == Detail::Full {
            picture.join_fighters(moves);
        }
        picture.number(struck(moves));
        picture
    }

    fn join_fighters(&mut self, moves: &[Step]) {
        let pairs = moves.iter().filter_map(|step| match *step.actions() {
            [Action::Provoke(one, other)] => {
                self.frame.point(one.min(other)).zip(self.frame.point(one.max(other)))
            }
            _ => None,
        });
        let mut path = String::new();
        for (one, other) in BTreeSet::from_iter(pairs) {
            put!(path, "M{} {}L{} {}", one.centre().x, one.centre().y, other.centre().x, other.centre().y);
        }
        if !path.is_empty() {
            put!(self.body, r##"<path stroke="#f2711c" stroke-width="1.4" d="{path}"/>"##);
            self.notes
                .push("A line joins blobs that are provoked. A number is the first poke there.".to_owned());
        }
    }

    /// Steps of the cut model are numbered on the room as they are.
    fn turns(puzzle: &TurnPuzzle, solution: Option<&Solution>, detail: Detail) -> Self {
        if let Some(commands) = solution.and_then(Solution::commands) {
            return Self::route(puzzle, replay_commands(puzzle, &commands).start(), &commands, detail);
        }
        let mut picture = Self::as_designed(puzzle, &puzzle.scene().starts, detail);
        picture.number(struck(solution.map_or(&[], Solution::steps)));
        picture
    }
}

/// The squares cut, set off or poked, each with the number of its step.
fn struck(steps: &[Step]) -> impl Iterator<Item = (Square, usize)> {
    (1..).zip(steps).flat_map(|(number, step)| {
        step.actions().iter().filter_map(move |action| match *action {
            Action::Cut(square) | Action::Bomb(square) | Action::Poke(square) => Some((square, number)),
            _ => None,
        })
    })
}

fn ground_covered(blobs: &[Square], moves: &[Step]) -> Vec<Square> {
    let reach = struck(moves).flat_map(|(poked, _)| [poked.offset(-1, -1), poked.offset(1, 1)]);
    blobs.iter().copied().chain(reach).collect()
}
