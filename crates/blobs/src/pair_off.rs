//! The first solution: blobs are paired off nearby, and moved as little as possible.
//!
//! Neighbours fight first. After that every blob stands alone, and errands are run in order of their
//! length. In one kind, a blob strides up to one of the other colour. In the other, a blob is poked
//! and the nearest of its own colour stride up to its children, so that a surplus of one colour dies
//! where it is. Each round looks a little further, by when the blobs have thinned out to match: a
//! round takes linear time.

use std::cell::Cell;

use fastrand::Rng;
use pathfinding::directed::astar::astar;
use tarstuff_puzzle::Square;
use tarstuff_search::Budget;

use crate::grid::{DIRECTIONS, Map, beside, corners, distance};
use crate::matching::Matching;
use crate::play::{Colony, Move, STRIDE_MOVES};
use crate::published;

/// How much nearer than any blob of the other colour the 2nd, 3rd and 4th blob of its own must be,
/// in halves, for a blob to be poked. With fewer than four, some children are left to travel.
const SPLIT_HALVES: [(usize, u64); 3] = [(2, 16), (3, 6), (4, 3)];
/// A blob tries only this many of the other colour in one round.
const PARTNERS: usize = 4;
/// Shaking makes an errand seem up to this many times as long, in eighths.
const SHAKEN_EIGHTHS: u64 = 24;
/// The first round looks as far as the nearest squares of the other colour that are no neighbours.
const FIRST_REACH: u64 = 3;
/// A search for a way looks at this many places more than the way is long.
const SPARE_TRIES: u32 = 64;

/// The moves that exterminate these blobs, which are in reading order and can die out. `None` if the
/// moves would be more than `most`, or if the budget ran out. `shake` lets longer errands go first.
pub(crate) fn pair_off(
    blobs: &[Square],
    most: usize,
    mut shake: Option<&mut Rng>,
    budget: &Budget,
) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    let mut errands =
        Errands { play: Colony::new(blobs, |next| moves.push(next)), most: most as u64, budget };
    Matching::new(blobs).provokes().for_each(|provoke| errands.play.make(provoke));
    let mut reach = if shake.is_some() { u32::MAX.into() } else { FIRST_REACH };
    loop {
        let before = errands.play.blobs();
        let (low, high) = corners(&before);
        let mut planned = plan(&before, reach, budget)?;
        if let Some(rng) = &mut shake {
            shake_lengths(&mut planned, rng);
        }
        planned.sort_by_key(|&(length, _)| length);
        for (_, errand) in planned {
            errands.run(errand)?;
        }
        let left = errands.play.blobs().len();
        if left == 0 || left == before.len() && reach > 2 * u64::from(distance(low, high)) {
            break;
        }
        reach += 2.max(reach / 4).min(u64::from(u32::MAX).saturating_sub(reach));
    }
    let fits = |played| played <= most as u64;
    let done = published::finish(&mut errands.play, |played| fits(played) && budget.exceeded().is_none());
    (done && fits(moves.len() as u64)).then_some(moves)
}

enum Errand {
    Meet(Square, Square),
    /// The blob to poke, and those that are to meet its children.
    Split(Square, Vec<Square>),
}

/// Stretches each errand by a random factor, and all meetings by one more.
fn shake_lengths(planned: &mut [(u64, Errand)], rng: &mut Rng) {
    let meeting = rng.u64(8..=SHAKEN_EIGHTHS);
    for (length, errand) in planned {
        let of_kind = if let Errand::Meet(..) = errand { meeting } else { 8 };
        *length *= rng.u64(8..=SHAKEN_EIGHTHS) * of_kind;
    }
}

/// The errands of at most this length.
fn plan(blobs: &[Square], reach: u64, budget: &Budget) -> Option<Vec<(u64, Errand)>> {
    let side = reach.min(i32::MAX as u64) as i32;
    let block = |blob: Square| Square::new(blob.x.div_euclid(side), blob.y.div_euclid(side));
    let mut blocks: Map<Square, Vec<Square>> = Map::default();
    blobs.iter().for_each(|&blob| blocks.entry(block(blob)).or_default().push(blob));

    let mut errands = Vec::new();
    let mut near = Vec::new();
    for (count, &blob) in blobs.iter().enumerate() {
        if count % 1024 == 1023 && budget.exceeded().is_some() {
            return None;
        }
        let around = block(blob).neighbours().into_iter().chain([block(blob)]);
        let others = around.filter_map(|block| blocks.get(&block)).flatten();
        near.clear();
        near.extend(others.map(|&other| (u64::from(distance(blob, other)), other)));
        near.retain(|(length, _)| (1..=reach).contains(length));
        near.sort_unstable();
        let partners = near.iter().filter(|(length, _)| length % 2 == 1).take(PARTNERS);
        errands.extend(partners.map(|&(length, other)| (2 * length, Errand::Meet(blob, other))));
        let kin = || near.iter().filter(|(length, _)| length % 2 == 0);
        for (count, halves) in SPLIT_HALVES {
            let Some(&(furthest, _)) = kin().nth(count - 1) else { break };
            if furthest * halves <= 2 * reach {
                // Among equals, the blob in the middle of the others is the one to poke.
                let spread = kin().take(count).map(|(length, _)| length).sum::<u64>() / count as u64;
                let others = kin().take(count).map(|&(_, other)| other).collect();
                errands.push(((furthest + spread) * halves / 2, Errand::Split(blob, others)));
            }
        }
    }
    Some(errands)
}

/// Between errands, no two blobs are neighbours.
struct Errands<'a, R> {
    play: Colony<R>,
    most: u64,
    budget: &'a Budget,
}

impl<R: FnMut(Move)> Errands<'_, R> {
    /// Skips an errand whose blobs are gone.
    fn run(&mut self, errand: Errand) -> Option<()> {
        match errand {
            Errand::Meet(blob, other) => self.meet(blob, other),
            Errand::Split(blob, others) if others.iter().chain([&blob]).all(|&it| self.play.has(it)) => {
                self.play.make(Move::Poke(blob));
                for child in beside(blob) {
                    self.play.provoke_any(child);
                }
                others.into_iter().try_for_each(|other| {
                    let children = beside(blob).into_iter().filter(|&child| self.play.has(child));
                    children.min_by_key(|&it| distance(it, other)).map_or(Some(()), |it| self.meet(other, it))
                })
            }
            Errand::Split(..) => Some(()),
        }
    }

    /// One of the two strides towards the other, and fights the first blob that it meets.
    fn meet(&mut self, blob: Square, other: Square) -> Option<()> {
        if !self.play.has(blob) || !self.play.has(other) {
            return Some(());
        }
        let moves = self.play.played() + u64::from(distance(blob, other) / 2) * STRIDE_MOVES;
        if moves >= self.most || self.budget.exceeded().is_some() {
            return None;
        }
        if let Some(way) = self.way(blob, other).or_else(|| self.way(other, blob)) {
            for pair in way.windows(2) {
                self.play.stride(pair[0], ((pair[1].x - pair[0].x) / 2, (pair[1].y - pair[0].y) / 2));
            }
            self.play.provoke_any(way[way.len() - 1]);
        }
        Some(())
    }

    /// Where each stride lands. Gives up on long detours: some other blob is better placed then.
    fn way(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        let tries = &Cell::new(SPARE_TRIES + distance(from, to));
        let strides = |&at: &Square| {
            tries.set(tries.get().saturating_sub(1));
            let open =
                DIRECTIONS.into_iter().filter(move |&it| tries.get() > 0 && self.play.may_stride(at, it));
            open.map(move |(dx, dy)| (at.offset(2 * dx, 2 * dy), 1))
        };
        let found =
            astar(&from, strides, |&at| distance(at, to) / 2, |&at| self.play.neighbour(at).is_some());
        found.map(|(way, _)| way)
    }
}
