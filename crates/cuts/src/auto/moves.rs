//! Every way in which a corner of a room could ever be taken: by a cut, a strike or a blast.

use std::sync::Arc;

use ahash::HashMap;
use tarstuff_proof::format::{Fact, MAX_BOMBS, MAX_STRIKES};
use tarstuff_puzzle::{Corner, Room, Square, Switcher};
use tarstuff_search::{Budget, Reservation};

use super::literal::Lists;
use super::masks::{cut_as, picked};
use super::strikes::{self, Stab};
use super::team::hold;
use crate::board::{Blasts, Grid};

/// What a strike comes to, once it is wired.
const BYTES_PER_STRIKE: u64 = 400;

pub(super) struct Moves<'a> {
    room: &'a Room,
    /// For each square, its enclosed corners as a mask.
    shapes: Vec<u8>,
    /// Those that the room has, each once.
    switchers: Vec<Switcher>,
    pub(super) strikes: Arc<Lists<Stab>>,
    /// For each square, the strikes that stab it, and the corners that they take there.
    strikes_at: Lists<(u32, u8)>,
    /// What each chain hits, under the first bomb that hits just that.
    blasts: Vec<(Square, Grid)>,
}

impl<'a> Moves<'a> {
    /// `None` if there are more strikes or bombs than a proof can speak of, or the budget allows to list.
    pub(super) fn new(room: &'a Room, budget: &Budget) -> Option<Self> {
        let mut shapes = vec![0; room.width() * room.height()];
        for corner in room.squares().map(Corner).filter(|&corner| room.encloses(corner)) {
            // The square to a corner's north-west sees it to the south-east, two steps round.
            for (side, at) in
                corner.squares().into_iter().filter_map(|square| room.position(square)).enumerate()
            {
                shapes[at] |= 1 << ((side + 2) % 4);
            }
        }
        let present: Vec<Switcher> = room.switchers().map(|(_, switcher)| switcher).collect();
        let switchers = Switcher::ALL.into_iter().filter(|switcher| present.contains(switcher)).collect();
        let (strikes, strikes_at) = (Arc::new(Lists::new()), Lists::new());
        let moves = Self { room, shapes, switchers, strikes, strikes_at, blasts: blasts(room)? };

        let (mut strikes, mut filed, mut memory) = (Lists::new(), Vec::new(), Reservation::empty(budget));
        for (first, _) in room.tarstuff().filter(|_| room.swords > 1) {
            for strike in strikes::starting_at(first, room.swords.into(), &|at| moves.masks(at).collect()) {
                filed.extend(
                    strike
                        .iter()
                        .filter_map(|&(at, mask)| Some((room.position(at)?, (strikes.len() as u32, mask)))),
                );
                strikes.push(strike);
            }
            if strikes.len() > MAX_STRIKES
                || hold(&mut memory, BYTES_PER_STRIKE * strikes.len() as u64, 0, budget).is_err()
            {
                return None;
            }
        }
        Some(Self {
            strikes: Arc::new(strikes),
            strikes_at: Lists::grouped(moves.shapes.len(), &filed),
            ..moves
        })
    }

    pub(super) fn shape(&self, square: Square) -> u8 {
        self.room.position(square).map_or(0, |at| self.shapes[at])
    }

    pub(super) fn corners(&self, square: Square) -> impl Iterator<Item = Corner> {
        picked(square.corners(), self.shape(square)).map(|(_, corner)| corner)
    }

    /// The kinds that must be swapped before this stab.
    pub(super) fn swap_for(&self, (square, mask): Stab) -> Option<Switcher> {
        Switcher::between(self.room.kind(square)?, cut_as(mask)?)
    }

    /// The sets of corners that a stab here could take. With two switchers, every kind is to be had.
    fn masks(&self, square: Square) -> impl Iterator<Item = u8> {
        const ALL: [u8; 14] = [3, 6, 12, 9, 1, 2, 4, 8, 7, 14, 13, 11, 5, 10];
        let enclosed = if self.room[square].forbidden { 0 } else { self.shape(square) };
        let can_swap = |swap| self.switchers.len() > 1 || self.switchers.contains(&swap);
        ALL.into_iter()
            .filter(move |&mask| mask & !enclosed == 0 && self.swap_for((square, mask)).is_none_or(can_swap))
    }

    /// Adds the cuts and strikes that take a corner, from none but the masked squares around it.
    pub(super) fn add_takers(&self, corner: Corner, from: u8, takers: &mut Vec<Fact>) {
        let is_outside = |&(at, _): &Stab| picked(corner.squares(), !from).any(|(_, square)| square == at);
        for (side, square) in picked(corner.squares(), from) {
            let takes = |mask: u8| mask >> ((side + 2) % 4) & 1 == 1;
            takers.extend(self.masks(square).filter(|&mask| takes(mask)).map(|mask| Fact::Cut(square, mask)));
            let strikes = self.room.position(square).map_or(&[][..], |at| self.strikes_at.get(at)).iter();
            let strikes = strikes.filter(|&&(index, mask)| {
                takes(mask) && !self.strikes.get(index as usize).iter().any(is_outside)
            });
            takers.extend(strikes.map(|&(index, _)| Fact::Strike(index)));
        }
    }

    pub(super) fn blasts_at(&self, square: Square) -> impl Iterator<Item = Fact> {
        self.blasts.iter().filter(move |(_, hit)| hit.contains(square)).map(|&(bomb, _)| Fact::Blast(bomb))
    }

    /// Whether some blast would take this corner.
    pub(super) fn is_in_blast(&self, corner: Corner) -> bool {
        !self.blasts.is_empty()
            && corner.squares().into_iter().any(|square| self.blasts_at(square).next().is_some())
    }

    /// The squares of tarstuff that this bomb's chain hits.
    pub(super) fn hit_by(&self, bomb: Square) -> impl Iterator<Item = Square> {
        let hits =
            self.blasts.iter().filter(move |(first, _)| *first == bomb).flat_map(|(_, hit)| hit.squares());
        hits.filter(|&square| self.shape(square) != 0)
    }
}

fn blasts(room: &Room) -> Option<Vec<(Square, Grid)>> {
    let bombs: Vec<Square> = room.bombs().collect();
    if bombs.is_empty() || bombs.len() > MAX_BOMBS {
        return bombs.is_empty().then(Vec::new);
    }
    let (rules, mut blasts) = (Blasts::new(room), Vec::<(Square, Grid)>::new());
    let mut chains: HashMap<Square, usize> = HashMap::default();
    for bomb in bombs {
        // It belongs to a chain that sets it off, if it sets that chain off too.
        let joined = rules
            .reached_from(bomb)
            .filter_map(|at| chains.get(&at).copied())
            .find(|&chain| blasts[chain].1.contains(bomb));
        let chain = joined.unwrap_or_else(|| {
            let hit = rules.chain(bomb, |_| true);
            blasts.iter().position(|(_, other)| *other == hit).unwrap_or_else(|| {
                blasts.push((bomb, hit));
                blasts.len() - 1
            })
        });
        chains.insert(bomb, chain);
    }
    blasts.retain(|(_, hit)| !hit.squares().any(|square| room.has_forbidden_bomb(square)));
    Some(blasts)
}
