//! Shortens a solution by changing who meets whom.
//!
//! A solution falls into *groups* of blobs whose offspring fight only each other. Pairing off the
//! nearest first leaves some long walks, so a few groups that lie close are thrown together and paired
//! off again in a shaken order. Their new moves are played last, when all other blobs are gone.

use fastrand::Rng;
use tarstuff_puzzle::Square;
use tarstuff_search::Budget;

use crate::grid::{Map, beside, distance};
use crate::pair_off::pair_off;
use crate::play::Move;

/// The most groups that are picked at a time.
const MAX_PICKED: usize = 6;
/// With the groups that are in their way, more blobs than this are seldom paired off better by chance.
const MAX_BLOBS: usize = 40;
/// It gives up after this many failures in a row for each blob that takes part in a poke.
const PATIENCE: usize = 40;

#[derive(Default)]
struct Group {
    blobs: Vec<Square>,
    /// Each with its place in the order of play.
    moves: Vec<(usize, Move)>,
}

#[derive(Default)]
struct Groups {
    all: Vec<Group>,
    /// The numbers of empty groups.
    spare: Vec<usize>,
    /// The group of each blob at the start.
    owners: Map<Square, usize>,
    /// The groups that poke on a square.
    pokers: Map<Square, Vec<usize>>,
    /// The next place in the order of play.
    clock: usize,
}

/// A solution that is no longer than this one.
pub(crate) fn regroup(blobs: &[Square], moves: &[Move], budget: &Budget) -> Vec<Move> {
    let mut groups = Groups::default();
    let mut rng = Rng::with_seed(0);
    groups.add(blobs, moves);
    let mut walkers = blobs.to_vec();
    walkers.retain(|blob| groups.all[groups.owners[blob]].moves.len() > 1);
    let mut failures = 0;
    while failures < PATIENCE * walkers.len() && budget.exceeded().is_none() {
        failures += 1;
        let Some(picked) = groups.pick(&mut walkers, &mut rng) else { continue };
        let mut blobs: Vec<Square> = picked.iter().flat_map(|&it| &groups.all[it].blobs).copied().collect();
        blobs.sort_unstable();
        let before: usize = picked.iter().map(|&it| groups.all[it].moves.len()).sum();
        let Some(moves) = pair_off(&blobs, before, Some(&mut rng), budget) else { continue };
        if moves.len() < before {
            failures = 0;
        }
        for group in picked {
            groups.remove(group);
        }
        groups.add(&blobs, &moves);
    }
    let mut moves: Vec<_> = groups.all.into_iter().flat_map(|group| group.moves).collect();
    moves.sort_unstable_by_key(|&(place, _)| place);
    moves.into_iter().map(|(_, next)| next).collect()
}

impl Groups {
    /// Adds the groups of these blobs, to be played after all others.
    fn add(&mut self, blobs: &[Square], moves: &[Move]) {
        let mut ancestors: Map<Square, usize> = blobs.iter().copied().zip(0..).collect();
        let mut families = Families((0..blobs.len()).collect());
        let mut ancestor_of = |next: &Move| {
            let mut remove = |blob| ancestors.remove(&blob).expect("the moves are legal");
            match *next {
                Move::Provoke(blob, other) => families.join(remove(blob), remove(other)),
                Move::Poke(blob) => {
                    let ancestor = remove(blob);
                    ancestors.extend(beside(blob).map(|child| (child, ancestor)));
                    ancestor
                }
            }
        };
        let movers: Vec<usize> = moves.iter().map(&mut ancestor_of).collect();
        let mut numbers = Map::default();
        let mut group_of = |ancestor| {
            *numbers.entry(families.head(ancestor)).or_insert_with(|| {
                self.spare.pop().unwrap_or_else(|| {
                    self.all.push(Group::default());
                    self.all.len() - 1
                })
            })
        };
        let owners: Vec<usize> = (0..blobs.len()).map(&mut group_of).collect();
        for (&blob, &group) in blobs.iter().zip(&owners) {
            self.all[group].blobs.push(blob);
            self.owners.insert(blob, group);
        }
        for (&next, ancestor) in moves.iter().zip(movers) {
            self.all[owners[ancestor]].moves.push((self.clock, next));
            self.clock += 1;
            if let Move::Poke(blob) = next {
                self.pokers.entry(blob).or_default().push(owners[ancestor]);
            }
        }
    }

    fn remove(&mut self, group: usize) {
        for (_, next) in std::mem::take(&mut self.all[group]).moves {
            if let Move::Poke(blob) = next {
                let others = self.pokers.remove(&blob).into_iter().flatten().filter(|&it| it != group);
                let others: Vec<usize> = others.collect();
                self.pokers.extend((!others.is_empty()).then_some((blob, others)));
            }
        }
        self.spare.push(group);
    }

    /// Some groups near a move of a long one, with all that would find their blobs in the way.
    fn pick(&self, walkers: &mut [Square], rng: &mut Rng) -> Option<Vec<usize>> {
        let rivals = [(); 3].map(|()| self.owners[&walkers[rng.usize(..walkers.len())]]);
        let first =
            rivals.into_iter().max_by_key(|&it| self.all[it].moves.len() / self.all[it].blobs.len())?;
        let (_, Move::Poke(spot) | Move::Provoke(spot, _)) = *rng.choice(&self.all[first].moves)?;
        let count = (3 * MAX_PICKED).min(walkers.len());
        walkers.select_nth_unstable_by_key(count - 1, |&blob| distance(blob, spot));
        walkers[..count].sort_unstable_by_key(|&blob| distance(blob, spot));

        let mut picked = vec![first];
        let wanted = rng.usize(2..=MAX_PICKED);
        for group in walkers[..count].iter().map(|blob| self.owners[blob]) {
            if picked.len() < wanted && !picked.contains(&group) && rng.u32(..4) > 0 {
                picked.push(group);
            }
        }
        let mut next = 0;
        let mut blobs = 0;
        while let Some(&group) = picked.get(next) {
            next += 1;
            blobs += self.all[group].blobs.len();
            if blobs > MAX_BLOBS {
                return None;
            }
            let near = self.all[group].blobs.iter().copied().flat_map(beside);
            for &poker in near.filter_map(|square| self.pokers.get(&square)).flatten() {
                if !picked.contains(&poker) {
                    picked.push(poker);
                }
            }
        }
        Some(picked)
    }
}

/// Union-find over the blobs at the start.
struct Families(Vec<usize>);

impl Families {
    fn head(&mut self, mut blob: usize) -> usize {
        while self.0[blob] != blob {
            self.0[blob] = self.0[self.0[blob]];
            blob = self.0[blob];
        }
        blob
    }

    fn join(&mut self, blob: usize, other: usize) -> usize {
        let head = self.head(blob);
        let other = self.head(other);
        self.0[other] = head;
        head
    }
}
