//! The rules, on bitboards.
//!
//! Stable tarstuff is just the squares around its enclosed corners, and a cut frees the corners of
//! its square and no others. So the enclosed corners are the state, with the bombs that are left and
//! the kinds that switchers have made. A [`Board`] holds the rest, and a [`Position`] is a state spread out on it.

mod blast;
mod grid;
mod kinds;
mod packing;
mod position;
mod steps;
#[cfg(test)]
mod tests;

use tarstuff_puzzle::{Action, Corner, Floor, Kind, Room, Square, Switcher};

pub(crate) use blast::Blasts;
pub(crate) use grid::{Grid, Row};
pub(crate) use kinds::Kinds;
use packing::Packing;
pub(crate) use position::Position;

/// What no cut changes. The grids of tarstuff show the room before the first cut.
pub(crate) struct Board {
    pub(crate) tar: Grid,
    pub(crate) mud: Grid,
    pub(crate) gel: Grid,
    pub(crate) tarstuff: Grid,
    pub(crate) corners: Grid,
    /// Where the player can stand once the tarstuff and the bombs are gone.
    pub(crate) floor: Grid,
    pub(crate) pits: Grid,
    pub(crate) targets: Grid,
    forbidden: Grid,
    /// One start from each region that has any. With none, there is no player.
    entrances: Vec<Square>,
    needs_reach: bool,
    swords: usize,
    switchers: Vec<(Square, Switcher)>,
    pub(crate) blasts: Blasts,
    pub(crate) has_extras: bool,
    packing: Packing,
}

impl Board {
    pub(crate) fn new(room: &Room) -> Self {
        let kind = |kind| Grid::of(room, |square| room.kind(square) == Some(kind));
        let corners = Grid::of(room, |square| room.encloses(Corner(square)));
        let entrances = entrances(room);
        Self {
            tar: kind(Kind::Tar),
            mud: kind(Kind::Mud),
            gel: kind(Kind::Gel),
            tarstuff: Grid::of(room, |square| room.kind(square).is_some()),
            floor: Grid::of(room, |square| room[square].floor == Floor::Open),
            pits: Grid::of(room, |square| room[square].floor == Floor::Pit),
            targets: Grid::of(room, |square| room[square].target),
            forbidden: Grid::of(room, |square| room[square].forbidden),
            packing: Packing::new(room, &corners, entrances.len()),
            corners,
            entrances,
            needs_reach: room.needs_reach(),
            swords: room.swords.into(),
            switchers: room.switchers().collect(),
            blasts: Blasts::new(room),
            has_extras: room.has_extras(),
        }
    }

    pub(crate) fn height(&self) -> usize {
        self.corners.height()
    }

    /// A grid of this board's size with nothing on it.
    pub(crate) fn blank(&self) -> Grid {
        Grid::blank(self.height())
    }

    /// How many squares or corners there are in a grid given row by row.
    pub(crate) fn count(&self, row: impl Fn(usize) -> Row) -> u32 {
        (0..self.height()).map(row).filter(|&row| row != 0).map(Row::count_ones).sum()
    }

    /// How many words a state has.
    pub(crate) fn words(&self) -> usize {
        self.packing.words()
    }

    /// The state before the first cut, for each entrance.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Vec<u64>> {
        (0..self.entrances.len().max(1)).map(|entrance| self.packing.uncut(entrance))
    }

    /// Does to a state what the action does, which must be legal.
    pub(crate) fn apply(&self, state: &mut [u64], action: Action) {
        match action {
            Action::Cut(square) => self.packing.strike(state, square),
            Action::Switch(switcher) => {
                self.packing.set_kinds(state, self.packing.kinds(state).after(switcher))
            }
            Action::Bomb(bomb) => {
                let hit = self.blasts.chain(bomb, |other| self.packing.has_bomb(state, other));
                hit.squares().for_each(|square| self.packing.strike(state, square));
            }
            _ => unreachable!("the cut model has no other actions"),
        }
    }
}

/// Starts that the player can walk between are the same start.
fn entrances(room: &Room) -> Vec<Square> {
    let open = Grid::of(room, |square| room[square].is_walkable());
    let mut reached = Grid::blank(room.height());
    let mut entrances = Vec::new();
    for &start in &room.starts {
        if !reached.contains(start) {
            entrances.push(start);
            reached.insert(start);
            reached.flood(|y| open[y]);
        }
    }
    entrances
}
