//! Narrows an impossible room to a smallest part that is still impossible, by Junker's QuickXplain.
//!
//! Each step only makes the room easier: it asks for fewer squares, lets the sword cut anywhere, or takes a whole
//! blob away. So if the part is impossible, the room is too.

use tarstuff_puzzle::{Claim, Goal, Overrides, Puzzle, Room, Setup, Square, Status};

use super::explanation::{Explanation, Figure};
use super::words::{counted, listed};
use crate::invariants::Blob;

/// Solves a puzzle, or gives up.
pub(super) type Solve<'a> = &'a dyn Fn(&Puzzle) -> Option<Claim>;

/// Lists of squares up to this length are spelt out.
const MOST_NAMED: usize = 4;

/// A room, and squares in it that are all to be freed of tarstuff, or else to be reached.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) room: Room,
    pub(super) wanted: Vec<Square>,
    pub(super) is_to_reach: bool,
}

impl Part {
    pub(super) fn whole(puzzle: &Puzzle) -> Self {
        let room = puzzle.room().clone();
        let wanted = match puzzle.goal() {
            Goal::Clear => room.tarstuff().map(|(square, _)| square).collect(),
            _ => room.targets().collect(),
        };
        Self { room, wanted, is_to_reach: puzzle.goal() == Goal::Reach }
    }

    pub(super) fn wanting(&self, wanted: &[Square]) -> Self {
        Self { room: self.room.clone(), wanted: wanted.to_vec(), is_to_reach: self.is_to_reach }
    }

    /// `None` if nothing is wanted.
    pub(super) fn puzzle(&self) -> Option<Puzzle> {
        let mut overrides = Overrides::default();
        overrides.goal = Some(if self.is_to_reach { Goal::Reach } else { Goal::Uncover });
        overrides.targets.clone_from(&self.wanted);
        let puzzle = Setup::new(self.room.clone()).into_puzzle(&overrides);
        puzzle.ok().filter(|_| !self.wanted.is_empty())
    }

    pub(super) fn is_impossible(&self, solve: Solve) -> bool {
        self.puzzle()
            .and_then(|puzzle| solve(&puzzle))
            .is_some_and(|claim| claim.status == Status::Impossible)
    }

    /// It must be impossible, and stays so. The sword gets anywhere if that does not help.
    pub(super) fn loosened(&self, solve: Solve) -> Self {
        let mut part = self.clone();
        if !part.is_to_reach && part.room.needs_reach() {
            part.room.stabs_anywhere = true;
            part.room.stabs_anywhere = part.is_impossible(solve);
        }
        // Outer squares have the fewest knots, and so the shortest stories.
        let knots = |square: &Square| square.corners().iter().filter(|&&it| self.room.encloses(it)).count();
        part.wanted.sort_by_key(knots);
        part
    }

    /// Wants as little as is still impossible. Where the solver gives up, it wants more.
    pub(super) fn narrowed(&self, solve: Solve) -> Self {
        self.wanting(&smallest(&self.wanted, &|wanted| self.wanting(wanted).is_impossible(solve)))
    }

    /// Without the blobs that play no part.
    pub(super) fn tidied(&self, solve: Solve) -> Self {
        let mut part = self.clone();
        part.wanted.sort_unstable();
        let mut others: Vec<Vec<Square>> =
            Blob::all_in(&part.room).into_iter().map(|blob| blob.squares).collect();
        others.retain(|blob| !blob.iter().any(|square| part.wanted.contains(square)));
        let keeping = |kept: &[Vec<Square>]| part.without(others.iter().filter(|blob| !kept.contains(blob)));
        if others.is_empty() || keeping(&[]).is_impossible(solve) {
            return keeping(&[]);
        }
        keeping(&smallest(&others, &|kept| keeping(kept).is_impossible(solve)))
    }

    fn without<'a>(&self, blobs: impl Iterator<Item = &'a Vec<Square>>) -> Self {
        let mut part = self.clone();
        for &square in blobs.flatten() {
            part.room[square].item = None;
            part.room[square].forbidden = false;
        }
        part
    }

    /// A picture of all that matters here, with a margin.
    pub(super) fn figure(&self, told: Explanation) -> Figure {
        let room = &self.room;
        let is_way_in = |square: &Square| room.needs_reach() && room.starts == [*square];
        let matters = |square: &Square| {
            room[*square].item.is_some() || self.wanted.contains(square) || is_way_in(square)
        };
        let span = |along: fn(Square) -> i32, length: usize| {
            let places = || room.squares().filter(matters).map(along);
            let first = places().min().unwrap_or(0) - 1;
            let last = places().max().unwrap_or(0) + 1;
            (first.max(0), last.min(length as i32 - 1))
        };
        let (west, east) = span(|square| square.x, room.width());
        let (north, south) = span(|square| square.y, room.height());
        Figure { room: room.clone(), first: Square::new(west, north), last: Square::new(east, south), told }
    }

    /// "freed" or "reached".
    pub(super) fn done(&self) -> &'static str {
        if self.is_to_reach { "reached" } else { "freed" }
    }

    /// That what is wanted cannot be had.
    pub(super) fn verdict(&self) -> String {
        let names = listed(&self.wanted, "and");
        let done = self.done();
        match self.wanted[..] {
            [_] => format!("{names} can never be {done}"),
            [_, _] => format!("{names} cannot both be {done}"),
            [first, ..] if self.wanted.len() > MOST_NAMED => {
                format!(
                    "{}, the first at {first}, cannot all be {done}",
                    counted(self.wanted.len(), "square")
                )
            }
            _ => format!("{names} cannot all be {done}"),
        }
    }
}

/// A subset that still fails, and from which nothing can be left out. Earlier items are preferred. The whole
/// must fail, and nothing at all must not.
fn smallest<T: Clone>(items: &[T], fails: &dyn Fn(&[T]) -> bool) -> Vec<T> {
    needed_beside(&[], items, fails)
}

/// Those of the items that must join `kept`, which does not fail by itself.
fn needed_beside<T: Clone>(kept: &[T], items: &[T], fails: &dyn Fn(&[T]) -> bool) -> Vec<T> {
    if items.len() <= 1 {
        return items.to_vec();
    }
    let needed = |beside: &[T], items: &[T]| {
        let kept = [kept, beside].concat();
        if !beside.is_empty() && fails(&kept) { Vec::new() } else { needed_beside(&kept, items, fails) }
    };
    let (early, late) = items.split_at(items.len() / 2);
    let of_late = needed(early, late);
    let of_early = needed(&of_late, early);
    [of_early, of_late].concat()
}
