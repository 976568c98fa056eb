//! Everything that could ever take a corner in a room: cuts, strikes of several swords, and blasts.
//!
//! A *strike* is a step that one sword cannot match. Any other step of several stabs can be replaced,
//! with no more cuts, no fewer babies and the same room after it. Stabs that share no corner can be made
//! one after another. A stab whose corners all go with others can be left out. A stab whose own corners
//! have a shape that its kind allows can be made afterwards. So proofs speak only of plays with strikes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use tarstuff_puzzle::{Corner, Kind, Room, Square, Switcher};

use crate::trusted::format::{MAX_BOMBS, MAX_STRIKES};
use crate::trusted::rules::{blast, cuttable_shapes, in_range, masked, shape};

/// A square, and the mask of its corners that are enclosed when it is stabbed.
pub(crate) type Stab = (Square, u8);

pub(crate) struct Moves<'a> {
    room: &'a Room,
    switchers: HashSet<Switcher>,
    /// Each with its stabs in reading order, and sorted by them.
    pub(crate) strikes: Vec<Vec<Stab>>,
    /// For each square, the strikes that stab it.
    strikes_at: HashMap<Square, Vec<u32>>,
    /// What each chain of bombs hits, under the first bomb that hits just that. An earlier blast changes
    /// nothing about where a later one leaves no tarstuff, since only walls stop them.
    pub(crate) blasts: BTreeMap<Square, BTreeSet<Square>>,
    /// For each square, the blasts that hit it.
    blasts_at: HashMap<Square, Vec<Square>>,
    /// Whether there were too many strikes or bombs to list.
    pub(crate) is_cut_short: bool,
}

impl<'a> Moves<'a> {
    pub(crate) fn new(room: &'a Room) -> Self {
        let mut moves = Self {
            room,
            switchers: room.switchers().map(|(_, switcher)| switcher).collect(),
            strikes: Vec::new(),
            strikes_at: HashMap::new(),
            blasts: BTreeMap::new(),
            blasts_at: HashMap::new(),
            is_cut_short: false,
        };
        moves.is_cut_short = moves.list_blasts().and_then(|()| moves.list_strikes()).is_none();
        moves
    }

    /// The sets of corners that a stab on this square could ever take.
    pub(crate) fn masks(&self, square: Square) -> impl Iterator<Item = u8> {
        let own = self.room.kind(square).filter(|_| !self.room[square].forbidden);
        let enclosed = shape(self.room, square);
        // Any two switchers lead from each kind to each other.
        let can_become = move |&kind: &Kind| {
            own.is_some_and(|own| {
                Switcher::between(own, kind)
                    .is_none_or(|it| self.switchers.len() > 1 || self.switchers.contains(&it))
            })
        };
        Kind::ALL
            .into_iter()
            .filter(can_become)
            .flat_map(cuttable_shapes)
            .copied()
            .filter(move |mask| mask & !enclosed == 0)
    }

    /// The strikes with a stab on this square, each with that stab's mask.
    pub(crate) fn strikes_at(&self, square: Square) -> impl Iterator<Item = (u32, u8)> {
        let mask = move |strike: u32| {
            self.strikes[strike as usize].iter().find(|stab| stab.0 == square).map(|stab| (strike, stab.1))
        };
        self.strikes_at.get(&square).into_iter().flatten().copied().filter_map(mask)
    }

    pub(crate) fn blasts_at(&self, square: Square) -> &[Square] {
        self.blasts_at.get(&square).map_or(&[], Vec::as_slice)
    }

    fn list_blasts(&mut self) -> Option<()> {
        if self.room.bombs().count() > MAX_BOMBS {
            return None;
        }
        let mut firsts: HashMap<Square, Square> = HashMap::new();
        for bomb in self.room.bombs() {
            // Bombs that set each other off hit the same squares. Seeing that at once saves following each chain.
            let known = in_range(self.room, bomb)
                .filter_map(|at| firsts.get(&at).copied())
                .find(|first| self.blasts[first].contains(&bomb));
            let first = known.unwrap_or_else(|| {
                let hit = blast(self.room, bomb);
                let same = self.blasts_at(bomb).iter().copied().find(|earlier| self.blasts[earlier] == hit);
                same.unwrap_or_else(|| {
                    for &square in &hit {
                        self.blasts_at.entry(square).or_default().push(bomb);
                    }
                    self.blasts.insert(bomb, hit);
                    bomb
                })
            });
            firsts.insert(bomb, first);
        }
        self.blasts.retain(|_, hit| !hit.iter().any(|&square| self.room.has_forbidden_bomb(square)));
        for bombs in self.blasts_at.values_mut() {
            bombs.retain(|bomb| self.blasts.contains_key(bomb));
        }
        Some(())
    }

    /// Grows sets of stabs from their first. A set in which some stab has no corner of its own only gets
    /// worse by growing; one in which a stab could wait may not.
    fn list_strikes(&mut self) -> Option<()> {
        if self.room.swords <= 1 {
            return Some(());
        }
        for (first, _) in self.room.tarstuff() {
            let mut sets: BTreeSet<Vec<Stab>> = self.masks(first).map(|mask| vec![(first, mask)]).collect();
            let mut strikes = BTreeSet::new();
            for _ in 1..self.room.swords {
                sets = sets.iter().flat_map(|set| self.grown(set)).collect();
                let could_wait =
                    |set: &[Stab], stab: &Stab| kind_of(stab.1) == kind_of(own_corners(set, stab));
                strikes
                    .extend(sets.iter().filter(|set| !set.iter().any(|stab| could_wait(set, stab))).cloned());
            }
            for strike in strikes {
                let index = self.strikes.len() as u32;
                for &(square, _) in &strike {
                    self.strikes_at.entry(square).or_default().push(index);
                }
                self.strikes.push(strike);
            }
            if self.strikes.len() > MAX_STRIKES {
                return None;
            }
        }
        Some(())
    }

    /// The set with one more stab, on a later square than its first, that shares a corner with it.
    fn grown(&self, set: &[Stab]) -> Vec<Vec<Stab>> {
        let squares: BTreeSet<Square> = set.iter().flat_map(taken).flat_map(Corner::squares).collect();
        let squares = squares.into_iter().filter(|&at| at > set[0].0 && set.iter().all(|stab| stab.0 != at));
        let stabs = squares.flat_map(|square| self.masks(square).map(move |mask| (square, mask)));
        // All are judged on one shape, so two that meet at a corner both take it or both do not.
        let fits = |one: &Stab, other: &Stab| {
            taken(one).all(|k| !k.squares().contains(&other.0) || taken(other).any(|it| it == k))
        };
        let with = |stab| {
            let mut grown = [set, &[stab]].concat();
            grown.sort_unstable();
            grown
        };
        let grown = stabs.filter(|new| set.iter().all(|old| fits(old, new) && fits(new, old))).map(with);
        grown.filter(|set| set.iter().all(|stab| own_corners(set, stab) != 0)).collect()
    }
}

/// The kind that can be cut where it has this shape.
pub(crate) fn kind_of(mask: u8) -> Option<Kind> {
    Kind::ALL.into_iter().find(|&kind| cuttable_shapes(kind).contains(&mask))
}

pub(crate) fn taken(&(square, mask): &Stab) -> impl Iterator<Item = Corner> + use<> {
    masked(square.corners(), mask)
}

/// The mask of a stab's corners that no other stab of the set touches.
fn own_corners(set: &[Stab], &(square, mask): &Stab) -> u8 {
    let is_own =
        |corner: Corner| set.iter().all(|other| other.0 == square || !corner.squares().contains(&other.0));
    mask & (0..).zip(square.corners()).map(|(bit, corner)| u8::from(is_own(corner)) << bit).sum::<u8>()
}
