//! What no cut changes in a room.

use tarstuff_proof::Position;
use tarstuff_puzzle::{Action, Corner, Floor, Kind, Room, Square, Switcher};

use super::blast::Blasts;
use super::grid::{Bits, Grid};
use super::packing::Packing;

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
    pub(super) forbidden: Grid,
    /// One start from each region that has any. With none, there is no player.
    pub(super) entrances: Vec<Square>,
    pub(super) needs_reach: bool,
    pub(super) swords: usize,
    pub(super) switchers: Vec<(Square, Switcher)>,
    pub(crate) blasts: Blasts,
    pub(crate) has_extras: bool,
    pub(super) packing: Packing,
}

impl Board {
    pub(crate) fn new(room: &Room) -> Self {
        let kind = |kind| Grid::of(room, |square| room.kind(square) == Some(kind));
        let corners = Grid::of(room, |square| room.encloses(Corner(square)));
        let entrances: Vec<Square> = Position::entrances(room).filter_map(|(start, _)| start).collect();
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
    pub(crate) fn count(&self, row: impl Fn(usize) -> Bits) -> u32 {
        (0..self.height()).map(row).filter(|&row| row != 0).map(Bits::count_ones).sum()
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
