//! A state spread out on its board: what is left, where the player can walk, and what can be cut.

use tarstuff_puzzle::Square;

use super::{Board, Grid, Row};

/// Made once and then loaded with state after state, so that none of them allocates.
pub(crate) struct Position<'a> {
    pub(crate) board: &'a Board,
    pub(crate) corners: Grid,
    pub(crate) tarstuff: Grid,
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
            self.reach.flood(|y| self.board.floor[y] & !self.tarstuff[y]);
            self.walked = true;
        }
        &self.reach
    }

    /// The squares of row `y` that a sword would cut, if it could get to them.
    pub(crate) fn cuttable_by_shape(&self, y: usize) -> Row {
        let [nw, ne, se, sw] = self.corners.at_corners(y);
        // Two adjacent corners: one from each diagonal.
        let edge = (nw ^ se) & (ne ^ sw);
        // At most one corner: no whole diagonal, and nothing from both.
        let outside_corner = !((nw & se) | (ne & sw) | edge);
        // Three corners or two diagonal ones: just one whole diagonal.
        let inside_corner = (nw & se) ^ (ne & sw);
        let Board { tar, mud, gel, .. } = self.board;
        self.tarstuff[y] & ((tar[y] & edge) | (mud[y] & outside_corner) | (gel[y] & inside_corner))
    }

    /// Calls `each` with every square that can be cut now, in reading order.
    pub(crate) fn for_each_cut(&mut self, mut each: impl FnMut(Square)) {
        self.reach();
        for y in 0..self.board.height() {
            let in_reach = if self.board.entrances.is_empty() { Row::MAX } else { self.reach.near(y) };
            Grid::squares_in(y, self.cuttable_by_shape(y) & in_reach).for_each(&mut each);
        }
    }
}
