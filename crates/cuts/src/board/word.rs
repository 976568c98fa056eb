//! The cuts of a state that is one word, without spreading it out row by row.
//!
//! The squares that start with tarstuff are numbered in reading order, so that any set of them is one
//! number, however they lie in the room. Which of them have each corner enclosed is looked up for a few
//! bits of the state at a time. Where the player can walk matters only by the squares beside it.

use tarstuff_puzzle::Square;

use super::grid::{Bits, Grid};
use super::layout::Board;
use super::position::shapes;

/// The bits of a state that are looked up together. With more, the tables would crowd the cache.
const DIGIT_BITS: usize = 4;

/// The squares whose NW, NE, SE and SW corner is enclosed.
type Enclosed = [Bits; 4];

/// A board with one sword and no extras. Its sets of squares have a bit for each of [`Self::squares`].
pub(crate) struct WordBoard<'a> {
    board: &'a Board,
    squares: Vec<Square>,
    /// For each digit of a state, what each of its values encloses.
    digits: Vec<[Enclosed; 1 << DIGIT_BITS]>,
    /// For each square, the bits of a state that a cut there leaves alone.
    kept: Vec<u64>,
    /// The tar, mud and gel that is not forbidden.
    kinds: [Bits; 3],
    floor: Bits,
    /// The squares in a sword's reach, over ground that starts open, from each entrance and from each square.
    near_entrances: Vec<Bits>,
    near_squares: Vec<Bits>,
}

impl<'a> WordBoard<'a> {
    /// `None` if the room does not fit.
    pub(crate) fn new(board: &'a Board) -> Option<Self> {
        if board.has_extras || board.words() != 1 || board.count(|y| board.tarstuff[y]) > Bits::BITS {
            return None;
        }
        let squares: Vec<Square> = board.tarstuff.squares().collect();
        let kept_by = |&square: &Square| {
            let mut state = [u64::MAX];
            board.packing.strike(&mut state, square);
            state[0]
        };
        let near = |&from: &Square| {
            let mut reach = board.blank();
            reach.insert(from);
            reach.flood(|y| board.floor[y] & !board.tarstuff[y]);
            numbered(&squares, |y| reach.near(y))
        };
        let walked_from = |starts: &[Square]| starts.iter().filter(|_| board.needs_reach).map(near).collect();
        let digits = (board.count(|y| board.corners[y]) as usize).div_ceil(DIGIT_BITS);
        Some(Self {
            board,
            digits: (0..digits).map(|digit| table(board, &squares, digit)).collect(),
            kept: squares.iter().map(kept_by).collect(),
            kinds: [&board.tar, &board.mud, &board.gel]
                .map(|kind| numbered(&squares, |y| kind[y] & !board.forbidden[y])),
            floor: numbered(&squares, |y| board.floor[y]),
            near_entrances: walked_from(&board.entrances),
            near_squares: walked_from(&squares),
            squares,
        })
    }

    /// The squares that start with tarstuff, in reading order.
    pub(crate) fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Those of the squares that are in this grid.
    pub(crate) fn among(&self, grid: &Grid) -> Bits {
        numbered(&self.squares, |y| grid[y])
    }

    /// The bits of a state for the corners of these squares.
    pub(crate) fn corners_of(&self, squares: Bits) -> u64 {
        let mut corners = 0;
        for_each_number(squares, |number| corners |= !self.kept[number]);
        corners
    }

    /// The squares that still have tarstuff.
    #[inline]
    pub(crate) fn tarstuff(&self, state: u64) -> Bits {
        touched(self.enclosed(state))
    }

    /// Calls `each` with the number of every square that can be cut, and the state after that cut.
    #[inline]
    pub(crate) fn for_each_cut(&self, state: u64, mut each: impl FnMut(usize, u64)) {
        let enclosed = self.enclosed(state);
        let tarstuff = touched(enclosed);
        let [tar, mud, gel] = self.kinds;
        let [as_tar, as_mud, as_gel] = shapes(enclosed);
        let mut cuttable = tarstuff & ((tar & as_tar) | (mud & as_mud) | (gel & as_gel));
        if self.board.needs_reach {
            cuttable &= self.in_reach(state, self.floor & !tarstuff);
        }
        for_each_number(cuttable, |number| each(number, state & self.kept[number]));
    }

    #[inline]
    fn enclosed(&self, mut state: u64) -> Enclosed {
        let mut enclosed = [0; 4];
        for table in &self.digits {
            enclosed = union(enclosed, table[state as usize % table.len()]);
            state >>= DIGIT_BITS;
        }
        enclosed
    }

    /// The squares that a sword gets to, when these have been opened to the player.
    fn in_reach(&self, state: u64, mut opened: Bits) -> Bits {
        let entrance = self.board.packing.entrance(&[state]);
        let mut near = self.near_entrances.get(entrance).copied().unwrap_or(0);
        while near & opened != 0 {
            let walked = near & opened;
            opened &= !walked;
            for_each_number(walked, |number| near |= self.near_squares[number]);
        }
        near
    }
}

/// What each value of one digit of a state encloses.
fn table(board: &Board, squares: &[Square], digit: usize) -> [Enclosed; 1 << DIGIT_BITS] {
    let mut table = [[0; 4]; 1 << DIGIT_BITS];
    let mut corners = board.blank();
    for bit in 0..DIGIT_BITS {
        board.packing.unpack(&[1 << (digit * DIGIT_BITS + bit)], &mut corners);
        let enclosed = [0, 1, 2, 3].map(|corner| numbered(squares, |y| corners.at_corners(y)[corner]));
        for lower in 0..1 << bit {
            table[1 << bit | lower] = union(table[lower], enclosed);
        }
    }
    table
}

/// Those of the squares that are in a grid given row by row.
fn numbered(squares: &[Square], row: impl Fn(usize) -> Bits) -> Bits {
    let bit = |square: &Square| row(square.y as usize) >> square.x & 1;
    squares.iter().enumerate().map(|(number, square)| bit(square) << number).sum()
}

#[inline]
fn union(one: Enclosed, other: Enclosed) -> Enclosed {
    std::array::from_fn(|corner| one[corner] | other[corner])
}

#[inline]
fn touched([nw, ne, se, sw]: Enclosed) -> Bits {
    nw | ne | se | sw
}

/// In rising order, a word at a time.
#[inline]
fn for_each_number(set: Bits, mut each: impl FnMut(usize)) {
    for first in [0, 64] {
        let mut word = (set >> first) as u64;
        while word != 0 {
            each(first + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
