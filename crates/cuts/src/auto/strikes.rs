//! Lists the steps of several stabs that one sword cannot match.
//!
//! In a *strike* the stabs are joined by corners that they share, and each also takes corners of its
//! own, in a shape that its kind could not cut afterwards. Any other step can be made a stab at a time,
//! or with a stab less, and leaves the same room. So strikes are all that more swords add.

use tarstuff_puzzle::Square;

use super::masks::{cut_as, picked};

/// A square, and the mask of the corners that it has when it is stabbed.
pub(super) type Stab = (Square, u8);

/// A stab with its corners as bits, in a window of 8 by 5 corners below and around a strike's first square.
#[derive(Clone, Copy)]
struct Placed {
    stab: Stab,
    corners: [u64; 4],
    taken: u64,
}

/// The strikes whose first square in reading order is this one, in the order that certificates number them.
pub(super) fn starting_at(
    first: Square,
    swords: usize,
    masks: &impl Fn(Square) -> Vec<u8>,
) -> Vec<Vec<Stab>> {
    let far = swords as i32 - 1;
    let window =
        (0..=far).flat_map(|dy| (-far..=far).map(move |dx| (dx, dy))).filter(|&(dx, dy)| dy > 0 || dx >= 0);
    let placed = window.flat_map(|(dx, dy)| {
        let (square, corners) = (first.offset(dx, dy), [0, 1, 9, 8].map(|bit| 1 << (8 * dy + dx + 3 + bit)));
        let taken = move |mask| picked(corners, mask).map(|(_, bit)| bit).sum();
        masks(square).into_iter().map(move |mask| Placed {
            stab: (square, mask),
            corners,
            taken: taken(mask),
        })
    });
    let (firsts, others): (Vec<Placed>, Vec<Placed>) = placed.partition(|placed| placed.stab.0 == first);
    let mut strikes = Vec::new();
    firsts.into_iter().for_each(|placed| grow(&mut vec![placed], &others, swords, &mut strikes));
    strikes.sort_unstable();
    strikes.dedup();
    strikes
}

fn grow(set: &mut Vec<Placed>, others: &[Placed], swords: usize, strikes: &mut Vec<Vec<Stab>>) {
    let (taken, touched) = set.iter().fold((0, 0), |all, one| (all.0 | one.taken, all.1 | one.touched()));
    for next in others {
        // Where it meets the others, it must see the same shape as they do.
        if next.taken & taken == 0 || next.taken & touched != taken & next.touched() {
            continue;
        }
        set.push(*next);
        if (0..set.len()).all(|at| own_mask(set, at) != 0) {
            if (0..set.len()).all(|at| cut_as(own_mask(set, at)) != cut_as(set[at].stab.1)) {
                let mut stabs: Vec<Stab> = set.iter().map(|placed| placed.stab).collect();
                stabs.sort_unstable();
                strikes.push(stabs);
            }
            if set.len() < swords {
                grow(set, others, swords, strikes);
            }
        }
        set.pop();
    }
}

/// The corners that one stab of a set takes alone.
fn own_mask(set: &[Placed], at: usize) -> u8 {
    let shared =
        set.iter().enumerate().filter(|(other, _)| *other != at).fold(0, |all, (_, other)| all | other.taken);
    picked(set[at].corners, set[at].stab.1)
        .filter(|(_, bit)| bit & shared == 0)
        .map(|(side, _)| 1 << side)
        .sum()
}

impl Placed {
    fn touched(&self) -> u64 {
        self.corners.iter().sum()
    }
}
