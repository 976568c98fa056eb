//! Which squares a bomb hits.

use tarstuff_puzzle::{Floor, Room, Square};

use super::grid::Grid;

const RANGE: i32 = 3;

/// A room's bombs, and the walls that stop their blasts.
pub(crate) struct Blasts {
    pub(crate) bombs: Grid,
    open: Grid,
    width: i32,
}

impl Blasts {
    pub(crate) fn new(room: &Room) -> Self {
        let mut bombs = Grid::blank(room.height());
        room.bombs().for_each(|bomb| bombs.insert(bomb));
        Self {
            bombs,
            open: Grid::of(room, |square| room[square].floor != Floor::Wall),
            width: room.width() as i32,
        }
    }

    /// The squares hit by a bomb, and by those that it sets off among the ones that are still there.
    pub(crate) fn chain(&self, first: Square, is_there: impl Fn(Square) -> bool) -> Grid {
        let mut hit = Grid::blank(self.open.height());
        let mut going_off = vec![first];
        hit.insert(first);
        while let Some(bomb) = going_off.pop() {
            for square in self.reached_from(bomb) {
                if !hit.contains(square) && self.bombs.contains(square) && is_there(square) {
                    going_off.push(square);
                }
                hit.insert(square);
            }
        }
        hit
    }

    /// A blast runs along the four axes, and from each square of those diagonally outwards.
    pub(crate) fn reached_from(&self, bomb: Square) -> impl Iterator<Item = Square> {
        let ray = move |from: Square, (dx, dy): (i32, i32), steps: i32| {
            (0..=steps).map(move |step| from.offset(step * dx, step * dy)).take_while(|&at| self.is_open(at))
        };
        [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().flat_map(move |(dx, dy)| {
            let forks = ray(bomb, (dx, dy), RANGE).zip((0..=RANGE).rev());
            forks.flat_map(move |(fork, left)| {
                [-1, 1].into_iter().flat_map(move |side| ray(fork, (dx + side * dy, dy + side * dx), left))
            })
        })
    }

    fn is_open(&self, square: Square) -> bool {
        (0..self.width).contains(&square.x)
            && (0..self.open.height() as i32).contains(&square.y)
            && self.open.contains(square)
    }
}
