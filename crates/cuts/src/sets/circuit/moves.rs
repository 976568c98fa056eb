//! Every way in which a corner of a room could ever be taken: by a cut, a strike or a blast.

use std::sync::Arc;

use ahash::HashMap;
use tarstuff_proof::format::{Fact, MAX_BOMBS, MAX_STRIKES};
use tarstuff_puzzle::{Colour, Corner, Kind, Room, Square, Switcher};
use tarstuff_search::{Budget, Reservation};

use super::lists::Lists;
use super::masks::{has, opposite, picked};
use super::strikes::{self, Stab};
use crate::board::{Blasts, Grid};
use crate::sets::memory::{hold, keep_time_for};
use crate::shapes::{cut_as, cuttable_shapes};

/// What a strike comes to, once it is wired.
const BYTES_PER_STRIKE: u64 = 400;

pub(crate) struct Moves<'a> {
    room: &'a Room,
    /// For each square, its enclosed corners as a mask.
    shapes: Vec<u8>,
    /// For each square, the sets of corners that a stab there could take.
    masks: Lists<u8>,
    pub(crate) strikes: Arc<Lists<Stab>>,
    /// For each square, the strikes that stab it, and the corners that they take there.
    strikes_at: Lists<(u32, u8)>,
    /// What each chain hits, under the first bomb that hits just that.
    blasts: Vec<(Square, Grid)>,
}

impl<'a> Moves<'a> {
    /// `None` if there are more strikes or bombs than a proof can speak of, or the budget allows to list.
    pub(crate) fn new(room: &'a Room, budget: &Budget) -> Option<Self> {
        let shapes = shapes(room);
        let mut moves = Self {
            room,
            masks: masks(room, &shapes),
            shapes,
            strikes: Arc::new(Lists::new()),
            strikes_at: Lists::new(),
            blasts: blasts(room)?,
        };
        if room.swords > 1 {
            moves.strikes = Arc::new(moves.list_strikes(budget)?);
        }
        moves.strikes_at = strikes_by_square(room, &moves.strikes);
        Some(moves)
    }

    fn list_strikes(&self, budget: &Budget) -> Option<Lists<Stab>> {
        let mut strikes = Lists::new();
        let mut memory = Reservation::empty(budget);
        let masks = |square| self.masks(square).collect();
        for (first, _) in self.room.tarstuff() {
            for strike in strikes::starting_at(first, self.room.swords.into(), &masks) {
                strikes.push(strike);
            }
            if strikes.len() > MAX_STRIKES {
                return None;
            }
            let bytes = BYTES_PER_STRIKE * strikes.len() as u64;
            keep_time_for(bytes, budget);
            budget.check().ok()?;
            hold(&mut memory, bytes).ok()?;
        }
        Some(strikes)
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

    fn masks(&self, square: Square) -> impl Iterator<Item = u8> {
        self.room.position(square).map_or(&[][..], |at| self.masks.get(at)).iter().copied()
    }

    /// Adds the cuts and strikes that take a corner, from none but the masked squares around it.
    pub(super) fn add_takers(&self, corner: Corner, from: u8, takers: &mut Vec<Fact>) {
        let is_barred = |&(at, _): &Stab| picked(corner.squares(), !from).any(|(_, square)| square == at);
        for (side, square) in picked(corner.squares(), from) {
            for mask in self.masks(square) {
                if has(mask, opposite(side)) {
                    debug_assert!(keeps_invariant((square, mask)));
                    takers.push(Fact::Cut(square, mask));
                }
            }
            let Some(at) = self.room.position(square) else { continue };
            for &(strike, mask) in self.strikes_at.get(at) {
                if has(mask, opposite(side)) && !self.strikes.get(strike as usize).iter().any(is_barred) {
                    takers.push(Fact::Strike(strike));
                }
            }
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
        let chain = self.blasts.iter().filter(move |(first, _)| *first == bomb);
        chain.flat_map(|(_, hit)| hit.squares()).filter(|&square| self.shape(square) != 0)
    }
}

/// Whether a cut takes the light and dark corners that counting expects of its kind.
fn keeps_invariant((square, mask): Stab) -> bool {
    let taken = |colour| picked(square.corners(), mask).filter(|(_, it)| it.colour() == colour).count();
    let light = taken(Colour::Light);
    let dark = taken(Colour::Dark);
    match cut_as(mask) {
        Some(Kind::Tar) => light == 1 && dark == 1,
        Some(Kind::Mud) => light + dark == 1,
        Some(Kind::Gel) => light.max(dark) == 2 && light.min(dark) < 2,
        None => false,
    }
}

fn shapes(room: &Room) -> Vec<u8> {
    let mut shapes = vec![0; room.width() * room.height()];
    for corner in room.squares().map(Corner).filter(|&corner| room.encloses(corner)) {
        for (side, square) in corner.squares().into_iter().enumerate() {
            let at = room.position(square).expect("tarstuff lies all round an enclosed corner");
            shapes[at] |= 1 << opposite(side);
        }
    }
    shapes
}

/// With two switchers, every kind is to be had.
fn masks(room: &Room, shapes: &[u8]) -> Lists<u8> {
    let is_present = |&switcher: &Switcher| room.switchers().any(|(_, it)| it == switcher);
    let switchers: Vec<Switcher> = Switcher::ALL.into_iter().filter(is_present).collect();
    let can_swap = |swap| switchers.len() > 1 || switchers.contains(&swap);
    let mut masks = Lists::new();
    for (square, enclosed) in room.squares().zip(shapes) {
        let own = room.kind(square).filter(|_| !room[square].forbidden);
        let can_become =
            |&kind: &Kind| own.is_some_and(|own| Switcher::between(own, kind).is_none_or(can_swap));
        let cuttable = Kind::ALL.into_iter().filter(can_become).flat_map(cuttable_shapes);
        masks.push(cuttable.copied().filter(|mask| mask & !enclosed == 0));
    }
    masks
}

fn strikes_by_square(room: &Room, strikes: &Lists<Stab>) -> Lists<(u32, u8)> {
    let mut filed = Vec::with_capacity(strikes.size());
    for strike in 0..strikes.len() {
        for &(square, mask) in strikes.get(strike) {
            let at = room.position(square).expect("a strike stabs tarstuff");
            filed.push((at, (strike as u32, mask)));
        }
    }
    Lists::grouped(room.width() * room.height(), &filed)
}

/// The different chains that may be set off, or `None` if there are too many bombs.
fn blasts(room: &Room) -> Option<Vec<(Square, Grid)>> {
    let bombs: Vec<Square> = room.bombs().collect();
    if bombs.len() > MAX_BOMBS {
        return None;
    }
    if bombs.is_empty() {
        return Some(Vec::new());
    }
    let rules = Blasts::new(room);
    let mut chains: Vec<(Square, Grid)> = Vec::new();
    let mut chain_of: HashMap<Square, usize> = HashMap::default();
    for bomb in bombs {
        // It belongs to a chain that sets it off, if it sets that chain off too.
        let joined = rules
            .reached_from(bomb)
            .filter_map(|at| chain_of.get(&at).copied())
            .find(|&chain| chains[chain].1.contains(bomb));
        let chain = joined.unwrap_or_else(|| find_or_add(&mut chains, bomb, rules.chain(bomb, |_| true)));
        chain_of.insert(bomb, chain);
    }
    chains.retain(|(_, hit)| !hit.squares().any(|square| room.has_forbidden_bomb(square)));
    Some(chains)
}

fn find_or_add(chains: &mut Vec<(Square, Grid)>, bomb: Square, hit: Grid) -> usize {
    if let Some(known) = chains.iter().position(|(_, other)| *other == hit) {
        return known;
    }
    chains.push((bomb, hit));
    chains.len() - 1
}
