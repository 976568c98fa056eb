//! Gel that no order of cuts can remove, with one sword and no switcher or bomb.
//!
//! Corners are only ever freed. So a square of gel that cannot be cut now can be cut later only if
//! it has all four corners and loses just one of them, or two diagonal ones. A cut beside it would
//! take two adjacent corners, so it takes a cut on a diagonal neighbour. Hence every square that is
//! ever cut lies on a diagonal path that starts at a cuttable square and runs through squares with
//! four corners. A corner that touches no such square stays, and so do the squares around it.
//!
//! Diagonal steps keep a square's colour, so this includes the colour argument of Martin Jacobsen's
//! "On the (Ab)Use of Tarstuff". It ignores the player's reach, which could only forbid more.

use crate::board::{Board, Grid, Position};

pub(super) struct StuckGel {
    ever_cut: Grid,
    corners: Grid,
    squares: Grid,
}

impl StuckGel {
    pub(super) fn new(board: &Board) -> Self {
        Self { ever_cut: board.blank(), corners: board.blank(), squares: board.blank() }
    }

    /// The squares that will hold gel for good.
    pub(super) fn squares(&mut self, position: &Position) -> &Grid {
        let gel = &position.board.gel;
        self.ever_cut
            .set(|y| if gel[y] == 0 { 0 } else { gel[y] & position.cuttable_by_shape(y, position.kinds) });
        self.ever_cut
            .flood_diagonally(|y| position.corners.at_corners(y).iter().fold(gel[y], |all, at| all & at));
        self.corners.set(|y| gel[y] & position.corners[y] & !self.ever_cut.corners_touching(y));
        self.squares.set(|y| self.corners.squares_touching(y));
        &self.squares
    }
}
