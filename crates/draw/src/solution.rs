//! A puzzle with the steps of a solution on it.

use std::collections::{BTreeMap, BTreeSet};

use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_puzzle::{Action, AnyPuzzle, BlobPuzzle, Puzzle, Solution, Square, Step};
use tarstuff_turns::Play;

use crate::path::{Spot, dots};
use crate::picture::Detail;
use crate::text::put;
use crate::{Frame, Picture};

/// A larger number does not fit on a square.
const MAX_NUMBER: usize = 999;

impl Frame {
    /// All the ground that blobs cover while these moves, which are legal, are made.
    pub fn of_moves(blobs: &[Square], moves: &[Step]) -> Self {
        Self::around(&ground_covered(blobs, moves))
    }
}

impl Picture {
    pub(crate) fn draw(puzzle: &AnyPuzzle, solution: Option<&Solution>, detail: Detail) -> Self {
        match puzzle {
            AnyPuzzle::Cuts(puzzle) => Self::cuts(puzzle, solution, detail),
            AnyPuzzle::Blobs(puzzle) => Self::moves(puzzle, solution, detail),
            AnyPuzzle::Turns(puzzle) => Self::route(puzzle, solution, detail),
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
        let rims = dots(picture.spots(struck(steps).map(|(at, _)| at).filter(|&at| room[at].target)));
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
                self.frame.spot(one.min(other)).zip(self.frame.spot(one.max(other)))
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

    fn route(puzzle: &TurnPuzzle, solution: Option<&Solution>, detail: Detail) -> Self {
        let scene = puzzle.scene();
        let Some(keys) = solution.and_then(Solution::keys) else {
            let mut picture = Self::scene(scene, &scene.starts, detail);
            picture.number(struck(solution.map_or(&[], Solution::steps)));
            return picture;
        };
        let played = tarstuff_turns::replay(puzzle, &keys);
        let mut picture = Self::scene(scene, &[played.start()], detail);
        if detail == Detail::Full {
            let (mut play, mut walked) = (Play::new(puzzle, played.start()), vec![played.start().square]);
            walked.extend(keys[..keys.len().min(played.turns() as usize)].iter().map(|&key| {
                play.press(key);
                play.player().square
            }));
            walked.dedup();
            picture.trail(walked);
        }
        picture.number(
            (1..).zip(played.cuts()).flat_map(|(number, cuts)| cuts.iter().map(move |&at| (at, number))),
        );
        picture
    }

    fn trail(&mut self, walked: Vec<Square>) {
        let mut points = String::new();
        for Spot { x, y } in self.spots(walked).into_iter().map(Spot::centre) {
            put!(points, "{x},{y} ");
        }
        put!(self.body, r##"<polyline fill="none" stroke="#f2711c" stroke-width=".9" points="{points}"/>"##);
    }

    /// Gives each square the first of its numbers.
    fn number(&mut self, numbers: impl Iterator<Item = (Square, usize)>) {
        let mut first = BTreeMap::new();
        for (spot, number) in numbers.filter_map(|(square, number)| Some((self.frame.spot(square)?, number)))
        {
            first.entry(spot).or_insert(number);
        }
        if first.is_empty() {
            return;
        }
        let path = dots(first.keys().copied());
        if self.detail == Detail::Thumbnail {
            return put!(self.body, r##"<path stroke="#ffd23f" stroke-width="4.5" d="{path}"/>"##);
        }
        put!(self.body, r##"<path stroke="#1d2230" stroke-width="8.8" d="{path}"/>"##);
        put!(self.body, r##"<path stroke="#fff3bf" stroke-width="8" d="{path}"/>"##);
        self.body += r##"<g class="numbers" fill="#1d2230" font-weight="bold">"##;
        for (spot, number) in first.iter().filter(|(_, number)| **number <= MAX_NUMBER) {
            let (Spot { x, y }, size) = (spot.centre(), [5.6, 4.8, 3.6][number.ilog10() as usize]);
            put!(
                self.body,
                r#"<text x="{x}" y="{:.1}" font-size="{size}">{number}</text>"#,
                y as f32 + 0.36 * size
            );
        }
        self.body += "</g>";
        if first.values().any(|&number| number > MAX_NUMBER) {
            self.notes.push(format!("Steps after {MAX_NUMBER} are marked, but not numbered."));
        }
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
