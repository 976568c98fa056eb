//! The box of squares in which landmarks are looked for, and the facts about each.
//!
//! Nothing is assumed about the squares beyond it: no landmark speaks of a poke there.

use tarstuff_puzzle::Square;

use crate::grid::{corners, sign};

/// The number of a square of the field, in reading order.
pub(super) type Cell = u32;
/// The number of a statement that one poke of a solution can make true.
pub(super) type Fact = u32;

pub(super) const SIDES: usize = 4;
/// A first poke with its source on each side, and then a second poke.
pub(super) const FACTS_PER_CELL: usize = SIDES + 1;
/// A larger field would not be worked through in any time that is worth spending.
const MAX_CELLS: u64 = 1 << 20;
/// With the blobs further apart than this on average, moats do as well in far less time.
const MAX_SPACING: u64 = 20;
/// The squares along the edge that have no room for a zone around them.
const RIM: u32 = 4;

pub(super) struct Field {
    origin: Square,
    width: u32,
    is_blob: Vec<bool>,
    is_rim: Vec<bool>,
    pub(super) blobs: Vec<Cell>,
}

impl Field {
    /// `None` if the blobs lie too far apart.
    pub(super) fn new(blobs: &[Square]) -> Option<Self> {
        let (low, high) = corners(blobs);
        let sides = [low.x.abs_diff(high.x), low.y.abs_diff(high.y)].map(|side| u64::from(side) + 1);
        // Zones reach out about as far as the blobs are apart.
        let spacing = (sides[0] * sides[1] / blobs.len().max(1) as u64).isqrt();
        let margin = u64::from(RIM) + 3 + spacing;
        let [width, height] = sides.map(|side| side + 2 * margin);
        if spacing > MAX_SPACING || width * height > MAX_CELLS {
            return None;
        }
        let is_near_end = |at: u64, length: u64| at.min(length - 1 - at) < RIM.into();
        let is_rim = |cell| is_near_end(cell % width, width) || is_near_end(cell / width, height);
        let mut field = Self {
            origin: low.offset(-(margin as i32), -(margin as i32)),
            width: width as u32,
            is_blob: vec![false; (width * height) as usize],
            is_rim: (0..width * height).map(is_rim).collect(),
            blobs: Vec::new(),
        };
        for blob in blobs {
            let cell = blob.y.abs_diff(field.origin.y) * field.width + blob.x.abs_diff(field.origin.x);
            field.is_blob[cell as usize] = true;
            field.blobs.push(cell);
        }
        Some(field)
    }

    pub(super) fn cells(&self) -> usize {
        self.is_blob.len()
    }

    pub(super) fn square(&self, cell: Cell) -> Square {
        self.origin.offset((cell % self.width) as i32, (cell / self.width) as i32)
    }

    pub(super) fn sign(&self, cell: Cell) -> i64 {
        sign(self.square(cell))
    }

    pub(super) fn is_blob(&self, cell: Cell) -> bool {
        self.is_blob[cell as usize]
    }

    /// From any other cell, [`RIM`] steps stay in the field.
    pub(super) fn is_rim(&self, cell: Cell) -> bool {
        self.is_rim[cell as usize]
    }

    /// In reading order, so that sides are numbered like the directions of the grid.
    pub(super) fn beside(&self, cell: Cell) -> [Cell; SIDES] {
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
    }

    /// The facts that a cell is poked at all: one for a blob, and else one for each source that counts.
    pub(super) fn firsts(&self, cell: Cell, counts: impl Fn(Cell) -> bool) -> impl Iterator<Item = Fact> {
        let is_blob = self.is_blob(cell);
        let sources = self.beside(cell);
        let sides = (0..SIDES).filter(move |&side| if is_blob { side == 0 } else { counts(sources[side]) });
        sides.map(move |side| first(cell, side))
    }

    /// The fact that a cell has its source on this side. A blob of the start has no source.
    pub(super) fn sourced(&self, cell: Cell, side: usize) -> Option<Fact> {
        (!self.is_blob(cell)).then(|| first(cell, side))
    }
}

/// The fact that a blob of the start is poked.
pub(super) fn poked(blob: Cell) -> Fact {
    first(blob, 0)
}

/// The fact that a cell is poked a second time.
pub(super) fn again(cell: Cell) -> Fact {
    cell * FACTS_PER_CELL as u32 + SIDES as u32
}

/// The fact that an empty cell is poked, with its source on this side.
pub(super) fn first(cell: Cell, side: usize) -> Fact {
    cell * FACTS_PER_CELL as u32 + side as u32
}

/// A set of cells that is emptied in time with its size.
pub(super) struct Cells {
    is_member: Vec<bool>,
    members: Vec<Cell>,
}

impl Cells {
    pub(super) fn new(field: &Field) -> Self {
        Self { is_member: vec![false; field.cells()], members: Vec::new() }
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.is_member[cell as usize]
    }

    /// Returns whether it is new.
    pub(super) fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !std::mem::replace(&mut self.is_member[cell as usize], true);
        if is_new {
            self.members.push(cell);
        }
        is_new
    }

    /// In the order they came.
    pub(super) fn members(&self) -> &[Cell] {
        &self.members
    }

    /// Keeps the first so many.
    pub(super) fn truncate(&mut self, count: usize) {
        for cell in self.members.drain(count..) {
            self.is_member[cell as usize] = false;
        }
    }
}
