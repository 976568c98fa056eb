//! Blobs on an endless grid.

use crate::text::one_line;
use crate::{Solution, Square};

/// Blobs to exterminate in the fewest moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlobPuzzle {
    name: String,
    blobs: Vec<Square>,
    solution: Option<Solution>,
    /// The width and height of the map that it was read from, so that it is written as it came.
    map: Option<(usize, usize)>,
}

/// Why some squares are not a [`BlobPuzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum BlobError {
    #[error("there are more than {} blobs", BlobPuzzle::MAX_BLOBS)]
    TooMany,
    #[error("the blob at {0} is too far out; coordinates go from -{max} to {max}", max = BlobPuzzle::MAX_COORDINATE)]
    TooFar(Square),
    #[error("there are two blobs at {0}")]
    Twice(Square),
}

impl BlobPuzzle {
    /// The most blobs at the start.
    pub const MAX_BLOBS: usize = 100_000;
    /// How far from 0 a blob's coordinates may be at the start. Play may go beyond.
    pub const MAX_COORDINATE: u32 = 100_000_000;
    /// The most moves in a solution that is written out.
    pub const MAX_MOVES: usize = 4_000_000;
    /// Blobs that are further apart are listed, not drawn.
    #[doc(hidden)]
    pub const MAX_MAP_SIDE: usize = 4096;

    /// An unnamed puzzle with a blob on each of these squares.
    pub fn new(blobs: impl IntoIterator<Item = Square>) -> Result<Self, BlobError> {
        let mut blobs: Vec<Square> = blobs.into_iter().take(Self::MAX_BLOBS + 1).collect();
        blobs.sort_unstable();
        let is_far = |blob: &&Square| blob.x.unsigned_abs().max(blob.y.unsigned_abs()) > Self::MAX_COORDINATE;
        if blobs.len() > Self::MAX_BLOBS {
            Err(BlobError::TooMany)
        } else if let Some(&far) = blobs.iter().find(is_far) {
            Err(BlobError::TooFar(far))
        } else if let Some(pair) = blobs.windows(2).find(|pair| pair[0] == pair[1]) {
            Err(BlobError::Twice(pair[0]))
        } else {
            Ok(Self { name: String::new(), blobs, solution: None, map: None })
        }
    }

    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: one_line(name), ..self }
    }

    /// The same blobs, as read from a map of this size that holds them all.
    #[doc(hidden)]
    pub fn drawn_on(self, width: usize, height: usize) -> Self {
        Self { map: Some((width, height)), ..self }
    }

    /// The same blobs, with their author's solution.
    #[doc(hidden)]
    pub fn with_solution(self, solution: Option<Solution>) -> Self {
        Self { solution, ..self }
    }

    /// What it is called; may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the blobs start, in reading order.
    pub fn blobs(&self) -> &[Square] {
        &self.blobs
    }

    /// The width and height of its map, if the blobs were drawn and not listed.
    pub fn map_size(&self) -> Option<(usize, usize)> {
        self.map
    }

    /// The solution that its author intends.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }
}
