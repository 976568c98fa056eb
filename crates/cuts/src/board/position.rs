//! A state spread out on its board: what is left, where the player can walk, and what can be cut.

use tarstuff_puzzle::{Kind, Square, Switcher};

use super::grid::{Bits, Grid};
use super::kinds::Kinds;
use super::layout::Board;

/// Made once and then loaded with state after state, so that none of them allocates.
pub(crate) struct Position<'a> {
    pub(crate) board: &'a Board,
    pub(crate) corners: Grid,
    pub(crate) tarstuff: Grid,
    pub(crate) bombs: Grid,
    pub(crate) kinds: Kinds,
    state: Vec<u64>,
    reach: Grid,
    /// Whether `reach` is up to date. Many states are dropped before anyone asks.
    walked: bool,
}

impl<'a> Position<'a> {
    /// The room before any cut, entered by the first entrance.
    pub(crate) fn new(board: &'a Board) -> Self {
        Self {
            board,
            corners: board.corners.clone(),
            tarstuff: board.tarstuff.clone(),
            bombs: board.blasts.bombs.clone(),
            kinds: Kinds::UNSWITCHED,
            state: board.packing.uncut(0),
            reach: board.blank(),
            walked: false,
        }
    }

    /// Loading the state that is already here costs next to nothing.
    pub(crate) fn load(&mut self, state: &[u64]) {
        if !self.state.iter().eq(state) {
            self.state.copy_from_slice(state);
            self.board.packing.unpack(state, &mut self.corners);
            self.tarstuff.set(|y| self.corners.squares_touching(y));
            self.walked = false;
            if self.board.has_extras {
                let Board { packing, blasts, .. } = self.board;
                self.kinds = packing.kinds(state);
                self.bombs.clear();
                for bomb in blasts.bombs.squares().filter(|&bomb| packing.has_bomb(state, bomb)) {
                    self.bombs.insert(bomb);
                }
            }
        }
    }

    /// Where the player came in, if there is one.
    pub(crate) fn entrance(&self) -> Option<Square> {
        self.board.entrances.get(self.board.packing.entrance(&self.state)).copied()
    }

    /// Where the player can walk. Without a player, that is nowhere.
    pub(crate) fn reach(&mut self) -> &Grid {
        if !self.walked
            && let Some(entrance) = self.entrance()
        {
            self.reach.clear();
            self.reach.insert(entrance);
            self.reach.flood(|y| self.board.floor[y] & !self.tarstuff[y] & !self.bombs[y]);
            self.walked = true;
        }
        &self.reach
    }

    /// The squares of row `y` that a sword would cut, if it could get to them.
    pub(crate) fn cuttable_by_shape(&self, y: usize, kinds: Kinds) -> Bits {
        let by_kind = shapes(self.corners.at_corners(y));
        let Board { tar, mud, gel, .. } = self.board;
        let shape = |first: Kind| by_kind[kinds.of(first) as usize];
        self.tarstuff[y]
            & ((tar[y] & shape(Kind::Tar)) | (mud[y] & shape(Kind::Mud)) | (gel[y] & shape(Kind::Gel)))
    }

    /// The squares of row `y` that can be cut now, if the kinds are these. The reach must be up to date.
    pub(super) fn cuttable(&self, y: usize, kinds: Kinds) -> Bits {
        self.cuttable_by_shape(y, kinds)
            & !self.board.forbidden[y]
            & if self.board.needs_reach { self.reach.near(y) } else { Bits::MAX }
    }

    /// The switchers that can be used now. The reach must be up to date.
    pub(super) fn switchers(&self) -> impl Iterator<Item = Switcher> {
        let is_in_reach = |at| !self.board.needs_reach || self.reach.contains(at);
        Switcher::ALL.into_iter().filter(move |&wanted| {
            self.board.switchers.iter().any(|&(at, it)| it == wanted && is_in_reach(at))
        })
    }
}

/// The squares that could be cut if they were tar, mud and gel, given those with each corner enclosed.
#[inline]
pub(super) fn shapes([nw, ne, se, sw]: [Bits; 4]) -> [Bits; 3] {
    // Two adjacent corners: one from each diagonal.
    let edge = (nw ^ se) & (ne ^ sw);
    // At most one corner: no whole diagonal, and nothing from both.
    let outside_corner = !((nw & se) | (ne & sw) | edge);
    // Three corners or two diagonal ones: just one whole diagonal.
    let inside_corner = (nw & se) ^ (ne & sw);
    [edge, outside_corner, inside_corner]
}
