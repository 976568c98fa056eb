//! The closed forms of Martin Jacobsen's "On the (Ab)Use of Tarstuff", as a second opinion on results.
//!
//! All of them assume that one sword is the only thing that changes the tarstuff, and that it may cut
//! anywhere. No certificate rests on them.

use std::collections::BTreeSet;

use tarstuff_puzzle::{Claim, Colour, Corner, Floor, Goal, Kind, Puzzle, Room, Square, Status};

use crate::Replay;
use crate::trusted::rules::{cuttable_shapes, shape};

/// A result that contradicts a closed form, and so a bug.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the result contradicts the closed form for {0}")]
pub struct Mismatch(&'static str);

/// Checks a claim, and the replay of its solution if it has one, against every closed form that applies.
pub fn check_invariants(puzzle: &Puzzle, claim: &Claim, played: Option<&Replay>) -> Result<(), Mismatch> {
    let room = puzzle.room();
    if room.has_extras() || room.squares().any(|square| room[square].forbidden) {
        return Ok(());
    }
    let require = |holds: bool, name| if holds { Ok(()) } else { Err(Mismatch(name)) };
    let blobs = Blob::all_in(room);
    if let (Some(solution), Some(played)) = (&claim.solution, played) {
        let cuts: BTreeSet<Square> = solution.cuts().collect();
        for blob in &blobs {
            let left: Vec<Corner> =
                blob.corners.iter().copied().filter(|&k| played.after.encloses(k)).collect();
            let taken = blob.corners.len() - left.len();
            let cuts: Vec<Square> =
                blob.squares.iter().copied().filter(|square| cuts.contains(square)).collect();
            match blob.kind {
                Kind::Tar => {
                    require(taken == 2 * cuts.len(), "tar's parity")?;
                    require(value(&left) == value(&blob.corners), "tar's balance")?;
                }
                Kind::Mud => require(taken == cuts.len(), "mud's cuts")?,
                Kind::Gel => {
                    let colours = blob.cuttable_colours(room);
                    require(cuts.iter().all(|cut| colours.contains(&cut.colour())), "gel's colours")?;
                }
            }
        }
    }
    let Some(best) = best_value(room, puzzle.goal(), &blobs) else { return Ok(()) };
    let holds = match best {
        Some(best) => {
            let beaten = claim.value.is_some_and(|value| claim.goal.prefers(value, best));
            !beaten && claim.bound.is_some_and(|bound| !claim.goal.prefers(best, bound))
        }
        None => matches!(claim.status, Status::Impossible | Status::Unknown),
    };
    require(holds, "open mud and rectangles of tar")
}

/// Enclosed corners joined through the squares that they share.
#[non_exhaustive]
pub struct Blob {
    /// What it is made of.
    pub kind: Kind,
    /// Its enclosed corners.
    pub corners: Vec<Corner>,
    /// Its squares, in reading order.
    pub squares: Vec<Square>,
}

impl Blob {
    /// Every blob of tarstuff in a room.
    pub fn all_in(room: &Room) -> Vec<Self> {
        let mut seen = vec![false; room.width() * room.height()];
        let mut blobs = Vec::new();
        for (first, kind) in room.tarstuff() {
            let mut corners = Vec::new();
            let mut todo = vec![first];
            while let Some(name) = todo.pop() {
                if let Some(at) = room.position(name).filter(|&at| !seen[at] && room.encloses(Corner(name))) {
                    seen[at] = true;
                    corners.push(Corner(name));
                    todo.extend(name.neighbours());
                }
            }
            if !corners.is_empty() {
                let mut squares: Vec<Square> = corners.iter().flat_map(|corner| corner.squares()).collect();
                squares.sort_unstable();
                squares.dedup();
                blobs.push(Self { kind, corners, squares });
            }
        }
        blobs
    }

    /// Its light corners less its dark ones, which no cut in tar changes.
    pub fn value(&self) -> i64 {
        value(&self.corners)
    }

    /// The colour of each square that has a cuttable shape now. A gel cut opens only its diagonal
    /// neighbours, so in gel no other colour is ever cut.
    pub(crate) fn cuttable_colours(&self, room: &Room) -> Vec<Colour> {
        let cuttable =
            self.squares.iter().filter(|&&square| cuttable_shapes(self.kind).contains(&shape(room, square)));
        cuttable.map(|square| square.colour()).collect()
    }

    fn rectangle(&self) -> Option<(usize, usize)> {
        let first = self.squares.first()?;
        let last = self.squares.last()?;
        let m = usize::try_from(last.x - first.x).ok()? + 1;
        let n = (last.y - first.y) as usize + 1;
        let is_inside = |corner: &Corner| (first.x..last.x).contains(&corner.0.x);
        (self.corners.len() == (m - 1) * (n - 1) && self.corners.iter().all(is_inside)).then_some((m, n))
    }

    /// The cuts made and the squares left when it is cut as far as it goes, if a closed form tells.
    fn ending(&self) -> Option<(usize, usize)> {
        match self.kind {
            Kind::Mud => Some((self.corners.len(), 0)),
            Kind::Tar => {
                self.rectangle().map(|(m, n)| ((m - 1) * (n - 1) / 2, if m % 2 + n % 2 == 0 { 4 } else { 0 }))
            }
            Kind::Gel => None,
        }
    }
}

/// Light corners less dark ones. A tar cut takes one of each.
fn value(corners: &[Corner]) -> i64 {
    corners.iter().map(|corner| if corner.colour() == Colour::Light { 1 } else { -1 }).sum()
}

/// The best value (`Some(None)` for impossible) of a room that has no player, and only mud and
/// rectangles of tar. Babies are counted only where none can fall into a pit.
fn best_value(room: &Room, goal: Goal, blobs: &[Blob]) -> Option<Option<u32>> {
    let endings: Vec<_> =
        blobs.iter().map(Blob::ending).collect::<Option<_>>().filter(|_| room.starts.is_empty())?;
    let (cuts, left) = endings.iter().fold((0, 0), |sum, ending| (sum.0 + ending.0, sum.1 + ending.1));
    let is_over_pit = |(square, _)| room[square].floor == Floor::Pit;
    let best = match goal {
        Goal::Clear => (left == 0).then_some(cuts),
        Goal::LeastLeft => Some(left),
        Goal::MostBabies if !room.tarstuff().any(is_over_pit) => Some(room.tarstuff().count() - cuts - left),
        _ => return None,
    };
    Some(best.map(|best| best as u32))
}
