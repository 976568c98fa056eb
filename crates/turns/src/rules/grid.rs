//! The squares of a room by number, with a ring around them so that no neighbour is out of bounds.

use std::ops::{Index, IndexMut};

use tarstuff_puzzle::Square;
use tarstuff_puzzle::turns::Direction;

/// A square's index. Spots sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot(u16);

impl Spot {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    const fn plus(self, offset: i16) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }
}

/// A value for each spot.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T>(Vec<T>);

impl<T> Grid<T> {
    pub(crate) fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.0.fill(value);
    }

    pub(crate) fn get(&self, spot: Spot) -> Option<&T> {
        self.0.get(spot.index())
    }
}

impl<T> Index<Spot> for Grid<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.0[spot.index()]
    }
}

impl<T> IndexMut<Spot> for Grid<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[spot.index()]
    }
}

/// How the spots of a room lie to each other.
#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    stride: usize,
    rows: usize,
    offsets: [i16; 8],
}

impl Geometry {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let stride = width + 2;
        let offset = |direction: Direction| {
            let (dx, dy) = direction.step();
            (dy * stride as i32 + dx) as i16
        };
        Self { stride, rows: height + 2, offsets: Direction::ALL.map(offset) }
    }

    /// How many spots there are, with the ring.
    pub(crate) fn len(&self) -> usize {
        self.stride * self.rows
    }

    /// How far a spot's index is from that of the one below it.
    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        (0..self.len()).map(Spot::new)
    }

    pub(crate) fn map<T>(&self, value: impl FnMut(Spot) -> T) -> Grid<T> {
        Grid(self.spots().map(value).collect())
    }

    /// These spots as the words of a layer.
    pub(crate) fn mask(&self, has: impl Fn(Spot) -> bool) -> Vec<u64> {
        let mut words = vec![0; self.len().div_ceil(64)];
        for spot in self.spots().filter(|&spot| has(spot)) {
            words[spot.index() / 64] |= 1 << (spot.index() % 64);
        }
        words
    }

    pub(crate) fn filled<T: Clone>(&self, value: T) -> Grid<T> {
        Grid(vec![value; self.len()])
    }

    /// The square may be in the ring.
    pub(crate) fn spot(&self, square: Square) -> Spot {
        Spot::new((square.y + 1) as usize * self.stride + (square.x + 1) as usize)
    }

    pub(crate) fn spot_inside(&self, square: Square) -> Option<Spot> {
        let is_inside =
            (0..self.stride as i32 - 2).contains(&square.x) && (0..self.rows as i32 - 2).contains(&square.y);
        is_inside.then(|| self.spot(square))
    }

    pub(super) fn square(&self, spot: Spot) -> Square {
        let column = spot.index() % self.stride;
        let row = spot.index() / self.stride;
        Square::new(column as i32 - 1, row as i32 - 1)
    }

    pub(crate) fn next(&self, spot: Spot, direction: Direction) -> Spot {
        spot.plus(self.offsets[direction as usize])
    }

    /// The eight neighbours, in reading order.
    pub(crate) fn around(&self, spot: Spot) -> [Spot; 8] {
        use Direction::{E, N, NE, NW, S, SE, SW, W};
        [NW, N, NE, W, E, SW, S, SE].map(|direction| self.next(spot, direction))
    }

    /// The four orthogonal neighbours.
    pub(crate) fn beside(&self, spot: Spot) -> [(Direction, Spot); 4] {
        use Direction::{E, N, S, W};
        [N, E, S, W].map(|direction| (direction, self.next(spot, direction)))
    }

    /// The 2x2 blocks that have this spot, clockwise from the one to its north-west.
    pub(crate) fn blocks(&self, spot: Spot) -> [[Spot; 4]; 4] {
        use Direction::{N, NW, W};
        [self.next(spot, NW), self.next(spot, N), spot, self.next(spot, W)].map(|first| self.block(first))
    }

    /// The 2x2 block that starts at this spot.
    pub(crate) fn block(&self, first: Spot) -> [Spot; 4] {
        use Direction::{E, S, SE};
        [first, self.next(first, E), self.next(first, S), self.next(first, SE)]
    }

    /// The spots that orthogonal steps lead to. `takes` must say yes to each only once.
    pub(super) fn joined(&self, first: Spot, mut takes: impl FnMut(Spot) -> bool) -> Vec<Spot> {
        let mut spots = Vec::new();
        let mut todo = vec![first];
        while let Some(spot) = todo.pop() {
            if takes(spot) {
                spots.push(spot);
                todo.extend(self.beside(spot).map(|(_, next)| next));
            }
        }
        spots
    }

    /// Sorts spots by column, and then by row.
    pub(super) fn column_order(&self, spot: Spot) -> (usize, Spot) {
        (spot.index() % self.stride, spot)
    }
}

/// The direction with the signs of these two differences, unless both are 0.
pub(super) fn direction(dx: i32, dy: i32) -> Option<Direction> {
    use Direction::{E, N, NE, NW, S, SE, SW, W};
    const BY_SIGNS: [[Option<Direction>; 3]; 3] =
        [[Some(NW), Some(N), Some(NE)], [Some(W), None, Some(E)], [Some(SW), Some(S), Some(SE)]];
    BY_SIGNS[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize]
}

pub(crate) fn opposite(direction: Direction) -> Direction {
    direction.turned(4)
}

pub(super) fn is_diagonal(direction: Direction) -> bool {
    direction as usize % 2 == 1
}

/// The vertical and the horizontal half of a diagonal step.
pub(super) fn halves(step: Direction) -> Option<[Direction; 2]> {
    use Direction::{E, N, NE, NW, S, SE, SW, W};
    match step {
        NE => Some([N, E]),
        SE => Some([S, E]),
        SW => Some([S, W]),
        NW => Some([N, W]),
        N | E | S | W => None,
    }
}
