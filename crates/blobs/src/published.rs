//! The construction from the published answer to the puzzle, which shows that a solution exists.
//!
//! It is the yardstick for the real method, and its last resort: it cannot get stuck. All blobs are
//! brought onto dark squares, and then moved diagonally, five at a time, to one place where they die.

use pathfinding::directed::astar::astar;
use tarstuff_puzzle::{Action, BlobPuzzle, Colour, Square};

use crate::grid::{DIRECTIONS, Direction, beside, corners, difference};
use crate::play::{Colony, Move};

const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
/// The dark squares that a slide to `1,1` needs empty, its end aside.
const SLIDE_ROOM: [(i32, i32); 4] = [(-2, 0), (-1, -1), (-1, 1), (0, 2)];
/// Around the middle of the zone, in the order filled.
const ZONE: [(i32, i32); 5] = [(2, 0), (0, -2), (0, 2), (0, 0), (-2, 0)];

/// Hands over each move of the published construction, for as long as `emit` returns true. Returns
/// whether the blobs were exterminated. The moves can run into the billions, so they are not collected.
pub fn published_construction(puzzle: &BlobPuzzle, mut emit: impl FnMut(Action) -> bool) -> bool {
    let goes_on = std::cell::Cell::new(true);
    let mut play = Colony::new(puzzle.blobs(), |next: Move| goes_on.set(goes_on.get() && emit(next.into())));
    difference(puzzle.blobs()) % 5 == 0 && finish(&mut play, |_| goes_on.get()) && goes_on.get()
}

/// Exterminates the rest, unless `goes_on` objects to the number of moves played.
pub(crate) fn finish(play: &mut Colony<impl FnMut(Move)>, goes_on: impl Fn(u64) -> bool) -> bool {
    for blob in play.blobs() {
        if blob.colour() == Colour::Light && !play.provoke_any(blob) {
            play.make(Move::Poke(blob));
        }
    }
    let mut blobs = play.blobs();
    let (low, high) = corners(&blobs);
    let outside = Square::new(high.x + 6, low.y.midpoint(high.y));
    let middle = outside.offset(i32::from(outside.colour() == Colour::Light), 0);
    // Nearest first, so that no blob is walled in when its turn comes.
    blobs.sort_by_key(|&blob| slides_between(blob, middle));
    for five in blobs.chunks(ZONE.len()) {
        for (&blob, (dx, dy)) in five.iter().zip(ZONE) {
            if !bring(play, blob, middle.offset(dx, dy), &goes_on) {
                return false;
            }
        }
        play.make(Move::Poke(middle));
        for child in beside(middle) {
            play.provoke_any(child);
        }
    }
    true
}

fn slides_between(a: Square, b: Square) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

fn bring(
    play: &mut Colony<impl FnMut(Move)>,
    mut blob: Square,
    end: Square,
    goes_on: impl Fn(u64) -> bool,
) -> bool {
    /// A long way is planned in stretches, so that it can be given up.
    const STRETCH: u32 = 1000;
    while blob != end {
        let stop_at = slides_between(blob, end).saturating_sub(STRETCH);
        let slides = |from: &Square| {
            let ends = DIAGONALS.map(|(dx, dy)| from.offset(dx, dy));
            ends.into_iter().filter(|&to| !play.has(to)).map(|to| (to, 1))
        };
        let to_go = |square: &Square| slides_between(*square, end).saturating_sub(stop_at);
        let (way, _) = astar(&blob, slides, to_go, |it| to_go(it) == 0).expect("the nearest blob has a way");
        for &next in &way[1..] {
            if !goes_on(play.played()) {
                return false;
            }
            slide_in_a_crowd(play, blob, next);
            blob = next;
        }
    }
    true
}

/// If other blobs are in the way, all of them step aside and come back afterwards.
fn slide_in_a_crowd(play: &mut Colony<impl FnMut(Move)>, from: Square, to: Square) {
    let at = |x: i32, y: i32| from.offset(x * (to.x - from.x), y * (to.y - from.y));
    let mut aside: Vec<(Square, Direction)> = Vec::new();
    if SLIDE_ROOM.iter().any(|&(x, y)| play.has(at(x, y))) {
        for (dx, dy) in DIRECTIONS {
            let ahead = |blob: &Square| (blob.x - from.x) * dx + (blob.y - from.y) * dy;
            let mut blobs = play.blobs();
            blobs.retain(|blob| ahead(blob) > 0);
            blobs.sort_by_key(|blob| -ahead(blob));
            aside.extend(blobs.into_iter().map(|blob| (play.stride(blob, (dx, dy)), (-dx, -dy))));
        }
    }
    let slide = [
        Move::Poke(at(0, 0)),
        Move::Poke(at(-1, 0)),
        Move::Provoke(at(0, 1), at(0, 0)),
        Move::Provoke(at(-1, -1), at(0, -1)),
        Move::Poke(at(-1, 1)),
        Move::Poke(at(0, 1)),
        Move::Provoke(at(0, 0), at(1, 0)),
        Move::Provoke(at(-2, 1), at(-2, 0)),
        Move::Provoke(at(-1, 1), at(-1, 0)),
        Move::Provoke(at(-1, 2), at(0, 2)),
    ];
    for next in slide {
        play.make(next);
    }
    for (blob, back) in aside.into_iter().rev() {
        play.stride(blob, back);
    }
}
