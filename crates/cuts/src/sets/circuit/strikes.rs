//! Lists the steps of several stabs that one sword cannot match.
//!
//! In a *strike* the stabs are joined by corners that they share, and each also takes corners of its
//! own, in a shape that its kind could not cut afterwards. Any other step can be made a stab at a time,
//! or with a stab less, and leaves the same room. So strikes are all that more swords add.

use tarstuff_puzzle::Square;

use super::masks::picked;
use crate::shapes::cut_as;

/// A square, and the mask of the corners that it has when it is stabbed.
pub(crate) type Stab = (Square, u8);

/// The corners in a row of the window, and the column of the first square's north-west corner.
const WINDOW_WIDTH: i32 = 8;
const FIRST_COLUMN: i32 = 3;

/// A stab with its corners as bits, in a window of 8 by 5 corners below and around a strike's first square.
#[derive(Clone, Copy)]
struct Placed {
    stab: Stab,
    corners: [u64; 4],
    taken: u64,
}

impl Placed {
    fn new(first: Square, (square, mask): Stab) -> Self {
        let north_west = WINDOW_WIDTH * (square.y - first.y) + (square.x - first.x) + FIRST_COLUMN;
        let corners = [0, 1, WINDOW_WIDTH + 1, WINDOW_WIDTH].map(|step| 1 << (north_west + step));
        let taken = picked(corners, mask).map(|(_, bit)| bit).sum();
        Self { stab: (square, mask), corners, taken }
    }

    fn touched(&self) -> u64 {
        self.corners.iter().sum()
    }
}

/// The strikes whose first square in reading order is this one, in the order that certificates number them.
pub(super) fn starting_at(
    first: Square,
    swords: usize,
    masks: &impl Fn(Square) -> Vec<u8>,
) -> Vec<Vec<Stab>> {
    let far = swords as i32 - 1;
    let mut later = Vec::new();
    for dy in 0..=far {
        let from = if dy == 0 { 1 } else { -far };
        for dx in from..=far {
            let square = first.offset(dx, dy);
            later.extend(masks(square).into_iter().map(|mask| Placed::new(first, (square, mask))));
        }
    }
    let mut strikes = Vec::new();
    for mask in masks(first) {
        let mut set = vec![Placed::new(first, (first, mask))];
        grow(&mut set, &later, swords, &mut strikes);
    }
    strikes.sort_unstable();
    strikes.dedup();
    strikes
}

/// Adds every strike that has this set of stabs and some of the others.
fn grow(set: &mut Vec<Placed>, others: &[Placed], swords: usize, strikes: &mut Vec<Vec<Stab>>) {
    let taken = set.iter().fold(0, |all, placed| all | placed.taken);
    let touched = set.iter().fold(0, |all, placed| all | placed.touched());
    for next in others {
        let shares_a_corner = next.taken & taken != 0;
        // Where it meets the others, it must see the same shape as they do.
        let sees_the_same = next.taken & touched == taken & next.touched();
        if !shares_a_corner || !sees_the_same {
            continue;
        }
        set.push(*next);
        if (0..set.len()).all(|at| own_mask(set, at) != 0) {
            if (0..set.len()).all(|at| !can_come_last(set, at)) {
                strikes.push(sorted_stabs(set));
            }
            if set.len() < swords {
                grow(set, others, swords, strikes);
            }
        }
        set.pop();
    }
}

fn sorted_stabs(set: &[Placed]) -> Vec<Stab> {
    let mut stabs: Vec<Stab> = set.iter().map(|placed| placed.stab).collect();
    stabs.sort_unstable();
    debug_assert!(stabs.is_sorted_by(|a, b| a.0 != b.0), "a strike stabs no square twice");
    stabs
}

/// Whether one stab of a set could be made by itself, after the others.
fn can_come_last(set: &[Placed], at: usize) -> bool {
    let (_, mask) = set[at].stab;
    cut_as(own_mask(set, at)) == cut_as(mask)
}

/// The corners that one stab of a set takes alone.
fn own_mask(set: &[Placed], at: usize) -> u8 {
    let others = set[..at].iter().chain(&set[at + 1..]);
    let shared = others.fold(0, |all, other| all | other.taken);
    let (_, mask) = set[at].stab;
    let own = picked(set[at].corners, mask).filter(|(_, bit)| bit & shared == 0);
    own.map(|(side, _)| 1 << side).sum()
}
