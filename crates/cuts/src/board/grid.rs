//! Sets of squares or of corners, one word to a row.

use std::ops::Index;

use tarstuff_puzzle::{MAX_SIDE, Room, Square};

/// Bit `x` stands for column `x`, so shifting left moves east.
pub(crate) type Bits = u128;

const _: () = assert!(MAX_SIDE <= Bits::BITS as usize);

/// A set of squares, or of corners, each at the place of the square to its north-west.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid(Vec<Bits>);

impl Grid {
    pub(crate) fn blank(height: usize) -> Self {
        Self(vec![0; height])
    }

    pub(crate) fn of(room: &Room, includes: impl Fn(Square) -> bool) -> Self {
        let mut grid = Self::blank(room.height());
        room.squares().filter(|&square| includes(square)).for_each(|square| grid.insert(square));
        grid
    }

    pub(crate) fn height(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        self[square.y as usize] >> square.x & 1 == 1
    }

    pub(crate) fn insert(&mut self, square: Square) {
        self.add_to_row(square.y as usize, 1 << square.x);
    }

    pub(super) fn add_to_row(&mut self, y: usize, bits: Bits) {
        self.0[y] |= bits;
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Replaces every row.
    pub(crate) fn set(&mut self, row: impl Fn(usize) -> Bits) {
        self.0.iter_mut().enumerate().for_each(|(y, bits)| *bits = row(y));
    }

    /// The squares of `row`, as row `y`, from west to east.
    pub(crate) fn squares_in(y: usize, mut row: Bits) -> impl Iterator<Item = Square> {
        std::iter::from_fn(move || {
            let x = (row != 0).then(|| row.trailing_zeros())?;
            row &= row - 1;
            Some(Square::new(x as i32, y as i32))
        })
    }

    /// Its members, in reading order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> {
        self.0.iter().enumerate().flat_map(|(y, &row)| Self::squares_in(y, row))
    }

    /// Of a grid of corners: which squares of row `y` have their NW, NE, SE and SW corner in it.
    pub(crate) fn at_corners(&self, y: usize) -> [Bits; 4] {
        let north = self.above(y);
        let south = self[y];
        [north << 1, north, south, south << 1]
    }

    /// Of a grid of corners: the squares of row `y` that touch one.
    pub(crate) fn squares_touching(&self, y: usize) -> Bits {
        let corners = self.above(y) | self[y];
        corners | corners << 1
    }

    /// Of a grid of squares: the corners of row `y` that touch one.
    pub(crate) fn corners_touching(&self, y: usize) -> Bits {
        let squares = self[y] | self.below(y);
        squares | squares >> 1
    }

    /// The squares of row `y` that are members or among a member's eight neighbours.
    pub(crate) fn near(&self, y: usize) -> Bits {
        let columns = self.above(y) | self[y] | self.below(y);
        columns | sideways(columns)
    }

    /// Adds all that can be walked to, in eight directions, over open squares.
    pub(crate) fn flood(&mut self, open: impl Fn(usize) -> Bits) {
        self.grow(|grid, y| {
            let open = open(y);
            let new = grid.near(y) & open & !grid[y];
            if new == 0 { 0 } else { runs_through(new, open) }
        });
    }

    /// Adds all that diagonal steps over open squares lead to.
    pub(crate) fn flood_diagonally(&mut self, open: impl Fn(usize) -> Bits) {
        self.grow(|grid, y| sideways(grid.above(y) | grid.below(y)) & open(y) & !grid[y]);
    }

    /// Sweeps down and up by turns, adding to each row, until a sweep adds nothing.
    fn grow(&mut self, more: impl Fn(&Self, usize) -> Bits) {
        let height = self.height();
        for downwards in [true, false].into_iter().cycle() {
            let mut added = 0;
            for step in 0..height {
                let y = if downwards { step } else { height - 1 - step };
                let new = more(self, y);
                self.0[y] |= new;
                added |= new;
            }
            if added == 0 {
                return;
            }
        }
    }

    fn above(&self, y: usize) -> Bits {
        if y == 0 { 0 } else { self[y - 1] }
    }

    fn below(&self, y: usize) -> Bits {
        self.0.get(y + 1).copied().unwrap_or(0)
    }
}

impl Index<usize> for Grid {
    type Output = Bits;

    fn index(&self, y: usize) -> &Bits {
        &self.0[y]
    }
}

fn sideways(row: Bits) -> Bits {
    row << 1 | row >> 1
}

/// The unbroken runs of `open` that hold a seed. Adding a seed carries to the east end of its run.
fn runs_through(seeds: Bits, open: Bits) -> Bits {
    let eastwards = |seeds: Bits, open: Bits| (open.wrapping_add(seeds) ^ open) & open;
    seeds | eastwards(seeds, open) | eastwards(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
}
