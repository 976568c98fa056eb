//! Search over whole arrangements, for the fewest pokes of a small puzzle.
//!
//! A provoke can always wait until after a poke, unless it clears a square beside the poked blob. So
//! a step here is one poke with just the provokes that make room for it, and play may stop where the
//! blobs pair off. Arrangements that differ by a shift, a turn or a mirror are one state. No window
//! is assumed: a poke adds three blobs and two rows at most, and the search stops at the number of
//! pokes up to which every arrangement fits in a state.

use tarstuff_proof::blobs::{MAX_STATE_BLOBS, MAX_STATES, Proof, State};
use tarstuff_puzzle::{Colour, Square};
use tarstuff_search::{Budget, Cost, Game, Method, Report, Reservation, astar, bfs};

use crate::bounds::{Bound, by_colour, round_up};
use crate::grid::{Set, beside, corners, difference, distance};
use crate::matching::Matching;
use crate::play::Move;

/// A blob is stored as two bytes, and none as zero.
const MAX_SPAN: u32 = 254;
const BLOBS_PER_WORD: usize = 4;
/// A state that a proof lists takes this much, and more for each word of blobs.
const BYTES_PER_LISTED: u64 = 160;
const BYTES_PER_LISTED_WORD: u64 = 48;

/// The most pokes after which every arrangement still fits in a state.
pub(crate) fn horizon(blobs: &[Square]) -> Cost {
    let (low, high) = corners(blobs);
    let span = low.x.abs_diff(high.x).max(low.y.abs_diff(high.y));
    (MAX_SPAN.saturating_sub(span) / 2).min((MAX_STATE_BLOBS.saturating_sub(blobs.len()) / 3) as Cost)
}

/// The solution with the fewest pokes, if they are fewer than `to_beat`, which is from 1 to the [`horizon`].
pub(crate) fn search(
    blobs: &[Square],
    method: Method,
    to_beat: Cost,
    budget: &Budget,
) -> (Option<Vec<Move>>, Report) {
    let game = Pokes::new(blobs, to_beat);
    let report =
        if method == Method::Bfs { bfs(&game, budget, |_| ()) } else { astar(&game, budget, |_| ()) };
    let path = report.best.as_ref().filter(|path| path.cost < to_beat);
    (path.map(|path| retrace(blobs, &path.states)), report)
}

struct Pokes {
    start: Vec<u64>,
    to_beat: Cost,
}

impl Pokes {
    fn new(blobs: &[Square], to_beat: Cost) -> Self {
        let mut start = vec![0; (blobs.len() + 3 * to_beat as usize).div_ceil(BLOBS_PER_WORD)];
        Packer::default().pack(blobs, &mut start);
        Self { start, to_beat }
    }
}

#[derive(Default)]
struct Scratch {
    blobs: Vec<Square>,
    packer: Packer,
    child: Vec<u64>,
}

impl Game for Pokes {
    type Scratch = Scratch;

    fn words(&self) -> usize {
        self.start.len()
    }

    fn scratch(&self) -> Scratch {
        Scratch { child: self.start.clone(), ..Scratch::default() }
    }

    fn starts(&self, mut emit: impl FnMut(&[u64])) {
        emit(&self.start);
    }

    fn successors(&self, state: &[u64], scratch: &mut Scratch, mut emit: impl FnMut(&[u64], Cost)) {
        let Scratch { blobs, packer, child } = scratch;
        steps(unpack(state, blobs), |after, _| {
            packer.pack(after, child);
            emit(child, 1);
        });
    }

    /// Stopping at the start stands for the solution to beat.
    fn finish(&self, state: &[u64], scratch: &mut Scratch) -> Option<Cost> {
        let blobs = unpack(state, &mut scratch.blobs);
        let pairs_off = difference(blobs) == 0
            && blobs.iter().all(|&blob| nearest(blob, blobs) == 1)
            && Matching::new(blobs).singles().next().is_none();
        if pairs_off { Some(0) } else { (state == self.start).then_some(self.to_beat) }
    }

    fn estimate(&self, state: &[u64], scratch: &mut Scratch) -> Option<Cost> {
        Some(estimate(unpack(state, &mut scratch.blobs)).min(self.to_beat))
    }
}

fn nearest(blob: Square, blobs: &[Square]) -> u32 {
    // A blob's distance from itself wraps round to the largest.
    blobs.iter().map(|&other| distance(blob, other).wrapping_sub(1)).min().unwrap_or(0).wrapping_add(1)
}

/// At most the fewest pokes. A lone blob is a crowd with a moat around it, and lone blobs more than
/// four squares apart share no poke. The checker works this out too, and must get no less.
pub(crate) fn estimate(blobs: &[Square]) -> Cost {
    let mut apart = [Square::new(0, 0); MAX_STATE_BLOBS];
    let mut needed = [0; 2];
    let mut moat = 0;
    for &blob in blobs {
        let nearest = nearest(blob, blobs);
        moat = moat.max(nearest.saturating_sub(1));
        let count = (needed[0] + needed[1]) as usize;
        let shares = |&other: &Square| other.colour() == blob.colour() && distance(blob, other) <= 4;
        if nearest > 1 && !apart[..count].iter().any(shares) {
            apart[count] = blob;
            needed[usize::from(blob.colour() == Colour::Dark)] += 1;
        }
    }
    let difference = difference(blobs);
    round_up(difference, by_colour(difference, needed).max(moat.into())) as Cost
}

/// Emits the blobs after each step, in no order, and the step's moves.
fn steps(blobs: &[Square], mut emit: impl FnMut(&[Square], &[Move])) {
    fn make_room(
        poked: Square,
        blobs: &mut Vec<Square>,
        moves: &mut Vec<Move>,
        emit: &mut dyn FnMut(&[Square], &[Move]),
    ) {
        let Some(in_the_way) = take(blobs, |blob| distance(blob, poked) == 1) else {
            blobs.extend(beside(poked));
            moves.push(Move::Poke(poked));
            emit(blobs, moves);
            moves.pop();
            return blobs.truncate(blobs.len() - 4);
        };
        for other in beside(in_the_way) {
            if take(blobs, |blob| blob == other).is_some() {
                moves.push(Move::Provoke(in_the_way, other));
                make_room(poked, blobs, moves, emit);
                moves.pop();
                blobs.push(other);
            }
        }
        blobs.push(in_the_way);
    }
    fn take(blobs: &mut Vec<Square>, wanted: impl Fn(Square) -> bool) -> Option<Square> {
        blobs.iter().position(|&blob| wanted(blob)).map(|index| blobs.swap_remove(index))
    }
    let mut rest = Vec::with_capacity(blobs.len() + 3);
    let mut moves = Vec::new();
    for &poked in blobs {
        rest.clear();
        rest.extend(blobs.iter().filter(|&&blob| blob != poked));
        make_room(poked, &mut rest, &mut moves, &mut emit);
    }
}

#[derive(Default)]
struct Packer {
    least: Vec<u16>,
    image: Vec<u16>,
}

impl Packer {
    /// Of the eight images that touch both axes, stores the one that comes first in reading order.
    fn pack(&mut self, blobs: &[Square], state: &mut [u64]) {
        let (low, high) = corners(blobs);
        for symmetry in 0..8 {
            self.image.clear();
            self.image.extend(blobs.iter().map(|blob| {
                let x = if symmetry & 1 == 0 { blob.x - low.x } else { high.x - blob.x };
                let y = if symmetry & 2 == 0 { blob.y - low.y } else { high.y - blob.y };
                1 + if symmetry & 4 == 0 { y << 8 | x } else { x << 8 | y } as u16
            }));
            // The first blob alone rules out most images, without sorting them.
            if symmetry > 0 && self.image.iter().min() > self.least.first() {
                continue;
            }
            self.image.sort_unstable();
            if symmetry == 0 || self.image < self.least {
                std::mem::swap(&mut self.image, &mut self.least);
            }
        }
        state.fill(0);
        for (index, &blob) in self.least.iter().enumerate() {
            state[index / BLOBS_PER_WORD] |= u64::from(blob) << (16 * (index % BLOBS_PER_WORD));
        }
    }
}

fn unpack<'a>(state: &[u64], blobs: &'a mut Vec<Square>) -> &'a [Square] {
    let packed = state.iter().flat_map(|word| [0, 16, 32, 48].map(|shift| i32::from((word >> shift) as u16)));
    blobs.clear();
    blobs.extend(
        packed.take_while(|&blob| blob != 0).map(|blob| Square::new((blob - 1) & 255, (blob - 1) >> 8)),
    );
    blobs
}

/// The moves that lead through these states, on the real grid.
fn retrace(start: &[Square], states: &[Vec<u64>]) -> Vec<Move> {
    let mut blobs = start.to_vec();
    let mut moves = Vec::new();
    let mut packer = Packer::default();
    for wanted in &states[1..] {
        let mut state = wanted.clone();
        let mut found = None;
        steps(&blobs, |after, step| {
            packer.pack(after, &mut state);
            if state == *wanted {
                found = Some((after.to_vec(), step.to_vec()));
            }
        });
        let (after, step) = found.expect("a step leads to the next state");
        blobs = after;
        moves.extend(step);
    }
    blobs.sort_unstable();
    moves.extend(Matching::new(&blobs).provokes());
    moves
}

/// Writes down why it takes this many pokes, which the search has shown: the states that play leads
/// to, up to where the estimate takes over. `None` if they are too many, or the budget runs out.
pub(crate) fn closed_set(start: &[Square], pokes: Cost, budget: &Budget) -> Option<Bound> {
    // The colours allow only every other number, so it is enough to show one less.
    let game = Pokes::new(start, pokes - 1);
    let mut scratch = game.scratch();
    let mut blobs = Vec::new();
    let mut after = Vec::new();
    let mut proof = Proof::default();
    let mut memory = Reservation::empty(budget);
    let mut seen = Set::from_iter([game.start.clone()]);
    let mut layer = vec![game.start.clone()];
    for due in (1..pokes).rev() {
        for state in std::mem::take(&mut layer) {
            memory
                .resize(seen.len() as u64 * (BYTES_PER_LISTED + BYTES_PER_LISTED_WORD * state.len() as u64))
                .ok()?;
            if seen.len() > MAX_STATES || budget.exceeded().is_some() {
                return None;
            }
            let crowd =
                if estimate(unpack(&state, &mut blobs)) > 0 { Vec::new() } else { first_crowd(&blobs)? };
            proof.states.push(State { blobs: blobs.clone(), pokes: due, crowd });
            game.successors(&state, &mut scratch, |child, _| {
                if estimate(unpack(child, &mut after)) < due - 1 && seen.insert(child.to_vec()) {
                    layer.push(child.to_vec());
                }
            });
        }
    }
    Some(Bound { pokes: pokes.into(), proof })
}

fn first_crowd(blobs: &[Square]) -> Option<Vec<Square>> {
    let matching = Matching::new(blobs);
    matching.crowd(matching.singles().next()?, blobs.len())
}

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The fewest pokes, if at most `most`, by trying every single move: no symmetry, and no bound.
    pub(crate) fn plain_pokes(start: &[Square], most: usize) -> Option<u64> {
        let moves = |blobs: &BTreeSet<Square>| {
            let mut next = Vec::new();
            for &blob in blobs {
                let near = BTreeSet::from(beside(blob));
                next.extend(near.intersection(blobs).map(|&other| blobs - &BTreeSet::from([blob, other])));
                next.extend(near.is_disjoint(blobs).then(|| &(blobs | &near) - &BTreeSet::from([blob])));
            }
            next
        };
        let mut layer = BTreeSet::from([BTreeSet::from_iter(start.iter().copied())]);
        let longest = (start.len() + 5 * most) / 2;
        for played in 0..=longest {
            if layer.contains(&BTreeSet::new()) {
                return Some((2 * played - start.len()) as u64 / 5);
            }
            layer =
                layer.iter().flat_map(moves).filter(|blobs| blobs.len() < 2 * (longest - played)).collect();
        }
        None
    }

    #[test]
    fn shifts_turns_and_mirrors_pack_alike_and_nothing_else_does() {
        let packed = |blobs: [(i32, i32); 3]| {
            let mut state = [0];
            Packer::default().pack(&blobs.map(|(x, y)| Square::new(x, y)), &mut state);
            state
        };
        let hook = [(0, 0), (254, 0), (254, 1)];
        assert_eq!(packed(hook), packed(hook.map(|(x, y)| (-y - 70, x + 1000))));
        assert_eq!(packed(hook), packed(hook.map(|(x, y)| (x, -y))));
        assert_ne!(packed(hook), packed([(0, 0), (254, 0), (253, 1)]));
    }
}
