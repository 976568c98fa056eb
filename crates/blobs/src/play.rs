//! The rules, and a game in progress.

use tarstuff_puzzle::{Action, Square};

use crate::grid::{Direction, Set, beside, distance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Poke(Square),
    Provoke(Square, Square),
}

impl From<Move> for Action {
    fn from(played: Move) -> Self {
        match played {
            Move::Poke(blob) => Self::Poke(blob),
            Move::Provoke(blob, other) => Self::Provoke(blob, other),
        }
    }
}

/// The blobs as they stand. Each move is handed to `record`.
pub(crate) struct Colony<R> {
    blobs: Set<Square>,
    played: u64,
    record: R,
}

impl<R: FnMut(Move)> Colony<R> {
    pub(crate) fn new(blobs: &[Square], record: R) -> Self {
        Self { blobs: blobs.iter().copied().collect(), played: 0, record }
    }

    pub(crate) fn has(&self, square: Square) -> bool {
        self.blobs.contains(&square)
    }

    /// In reading order.
    pub(crate) fn blobs(&self) -> Vec<Square> {
        let mut blobs: Vec<Square> = self.blobs.iter().copied().collect();
        blobs.sort_unstable();
        blobs
    }

    pub(crate) fn played(&self) -> u64 {
        self.played
    }

    pub(crate) fn neighbour(&self, square: Square) -> Option<Square> {
        beside(square).into_iter().find(|&other| self.has(other))
    }

    pub(crate) fn make(&mut self, next: Move) {
        let is_legal = match next {
            Move::Poke(blob) => {
                self.blobs.remove(&blob) && beside(blob).iter().all(|&it| self.blobs.insert(it))
            }
            Move::Provoke(blob, other) => {
                distance(blob, other) == 1 && self.blobs.remove(&blob) && self.blobs.remove(&other)
            }
        };
        assert!(is_legal, "{next:?} breaks the rules");
        self.played += 1;
        (self.record)(next);
    }

    /// Provokes the blob if it has a neighbour.
    pub(crate) fn provoke_any(&mut self, blob: Square) -> bool {
        self.neighbour(blob).map(|other| self.make(Move::Provoke(blob, other))).is_some()
    }

    /// Whether a lone blob here has room for a [`stride`](Self::stride).
    pub(crate) fn may_stride(&self, from: Square, (dx, dy): Direction) -> bool {
        beside(from.offset(dx, dy)).into_iter().all(|square| square == from || !self.has(square))
    }

    /// Moves a lone blob two squares, with two pokes and three provokes. Returns where it lands.
    pub(crate) fn stride(&mut self, from: Square, (dx, dy): Direction) -> Square {
        let ahead = from.offset(dx, dy);
        self.make(Move::Poke(from));
        self.make(Move::Poke(ahead));
        self.make(Move::Provoke(from, from.offset(-dx, -dy)));
        self.make(Move::Provoke(from.offset(dy, dx), ahead.offset(dy, dx)));
        self.make(Move::Provoke(from.offset(-dy, -dx), ahead.offset(-dy, -dx)));
        ahead.offset(dx, dy)
    }
}

/// The moves in a [`Colony::stride`].
pub(crate) const STRIDE_MOVES: u64 = 5;
