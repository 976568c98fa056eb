//! Landmarks: places where every solution pokes, and a weighted count of the pokes that serve them.
//!
//! A square that starts empty cannot be poked before one beside it. Its *source* is the one of those
//! that is poked first. So a solution makes some [`Fact`]s true, each by a different poke, and each
//! entry of the proof is an inequality between facts that holds in every solution.
//!
//! - A *zone* needs a poke. The first one in it is on a blob of the start, or has its source outside.
//! - A *link* says that a source is poked itself, and before the square that it is the source of.
//! - A *follow-up* says that the children of one or two pokes make a crowd, which needs one more.
//!
//! The weighted sum of the inequalities puts a *load* on each fact, and says that the loads of the
//! true facts come to at least the weight of the zones. Each poke has a *price*, and the colours fix
//! what the prices add up to. A true fact's load is at most its poke's price plus its *excess*.

use std::collections::{BTreeSet, HashMap};

use tarstuff_puzzle::{Colour, Square};

use super::colours::Colours;
use super::proof::{FollowUp, Landmarks, Link, MAX_LANDMARK_SQUARES, POKE_WEIGHT, Zone, refuse};
use super::rules::{around, beside, distance};
use crate::trusted::refusal::Refusal;

/// No listed coordinate is further from 0, so that none can wrap.
const MAX_COORDINATE: u32 = 1_000_000_000;
/// One listed square can load dozens of facts, and each takes memory.
const MAX_FACTS: usize = 7_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    /// The square is poked, and has this source. One that starts with a blob has none.
    First(Square, Option<Square>),
    /// The square is poked a second time.
    Again(Square),
}

struct Sum<'a> {
    /// In reading order.
    blobs: &'a [Square],
    loads: HashMap<Fact, i64>,
    listed: usize,
}

pub(super) fn pokes(blobs: &[Square], landmarks: &Landmarks) -> Result<u64, Refusal> {
    let Landmarks { tilt, zones, links, follow_ups } = landmarks;
    if tilt.unsigned_abs() > POKE_WEIGHT {
        return Err(refuse("tilt", 0, "it gives some pokes a price below 0"));
    }
    let mut sum = Sum { blobs, loads: HashMap::new(), listed: 0 };
    for (index, zone) in zones.iter().enumerate() {
        sum.add_zone(zone).map_err(|cause| refuse("zone", index, cause))?;
    }
    for (index, link) in links.iter().enumerate() {
        sum.add_link(link).map_err(|cause| refuse("link", index, cause))?;
    }
    for (index, follow_up) in follow_ups.iter().enumerate() {
        sum.add_follow_up(follow_up).map_err(|cause| refuse("follow-up", index, cause))?;
    }
    if sum.loads.len() > MAX_FACTS {
        return Err(refuse("landmarks", 0, format!("they load more than {MAX_FACTS} facts")));
    }
    let tilt = i64::from(*tilt);
    let needed: i64 = zones.iter().map(|zone| i64::from(zone.weight)).sum();
    let total = needed + tilt * (Colours::of(blobs).difference / 5) - sum.excess(tilt);
    Ok(u64::try_from(total).unwrap_or(0).div_ceil(POKE_WEIGHT.into()))
}

impl Sum<'_> {
    /// Without a poke beside its shore, an island's shore stays empty, and its blobs have to die out alone.
    fn add_zone(&mut self, Zone { core, more, weight }: &Zone) -> Result<(), String> {
        self.count(core)?;
        self.count(more)?;
        let core = BTreeSet::from_iter(core.iter().copied());
        let shore = &around(&core) - &core;
        let is_island = !shore.iter().any(|&square| self.is_blob(square))
            && !Colours::of(core.iter().filter(|&&square| self.is_blob(square))).can_die_out();
        if !is_island && !self.is_crowd(&core, &[]) {
            return Err("its core is neither an island nor a crowd".to_owned());
        }
        let mut zone = around(&shore);
        zone.extend(shore.iter().filter(|&&square| !self.is_blob(square)));
        zone.extend(more);
        for &square in &zone {
            self.load_first(square, |source| !zone.contains(&source), (*weight).into());
        }
        Ok(())
    }

    fn add_link(&mut self, &Link { from, to, weight }: &Link) -> Result<(), String> {
        self.count(&[from, to])?;
        if distance(from, to) != 1 || self.is_blob(to) {
            return Err(format!("{from} cannot be the source of {to}"));
        }
        self.load_first(from, |source| source != to, weight.into());
        self.load(Fact::First(to, Some(from)), -i64::from(weight));
        Ok(())
    }

    /// A move changes a crowd's surplus by the same amount whenever it is made, so the order does not matter.
    fn add_follow_up(&mut self, FollowUp { pokes, crowd, weight }: &FollowUp) -> Result<(), String> {
        self.count(pokes)?;
        self.count(crowd)?;
        let weight = i64::from(*weight);
        match pokes[..] {
            [blob] if self.is_blob(blob) => self.load(Fact::First(blob, None), -weight),
            // Two squares are never each other's source.
            [one, other] if distance(one, other) == 1 => {
                self.load(Fact::First(one, Some(other)), -weight);
                self.load(Fact::First(other, Some(one)), -weight);
            }
            _ => return Err("its pokes are neither one blob nor two squares side by side".to_owned()),
        }
        let crowd = BTreeSet::from_iter(crowd.iter().copied());
        if !self.is_crowd(&crowd, pokes) {
            return Err("its pokes leave no crowd there".to_owned());
        }
        for square in around(&around(&crowd)) {
            if pokes.contains(&square) {
                self.load(Fact::Again(square), weight);
            } else {
                self.load_first(square, |_| true, weight);
            }
        }
        Ok(())
    }

    /// Whether these squares are of one colour, and have a surplus if nothing but these pokes is counted.
    fn is_crowd(&self, squares: &BTreeSet<Square>, pokes: &[Square]) -> bool {
        let blobs_on = |&square: &Square| {
            let born = pokes.iter().filter(|&&poked| distance(poked, square) == 1).count() as i64;
            i64::from(self.is_blob(square)) + born - i64::from(pokes.contains(&square))
        };
        let on_light = squares.iter().filter(|square| square.colour() == Colour::Light).count();
        (on_light == 0 || on_light == squares.len())
            && squares.iter().map(blobs_on).sum::<i64>() > around(squares).iter().map(blobs_on).sum()
    }

    /// The most by which the loads of the true facts can exceed their prices. A square has one source at most.
    fn excess(&self, tilt: i64) -> i64 {
        let mut excesses = HashMap::<Fact, i64>::new();
        for (&fact, &load) in &self.loads {
            let (square, poke) = match fact {
                Fact::First(square, _) => (square, Fact::First(square, None)),
                Fact::Again(square) => (square, fact),
            };
            let price = i64::from(POKE_WEIGHT) - tilt * Colours::of([&square]).difference;
            let excess = excesses.entry(poke).or_default();
            *excess = (load - price).max(*excess);
        }
        excesses.into_values().sum()
    }

    /// Loads the first poke of a square: with each source that counts, or with none if it starts with a blob.
    fn load_first(&mut self, square: Square, counts: impl Fn(Square) -> bool, weight: i64) {
        if self.is_blob(square) {
            return self.load(Fact::First(square, None), weight);
        }
        for source in beside(square).into_iter().filter(|&source| counts(source)) {
            self.load(Fact::First(square, Some(source)), weight);
        }
    }

    /// Past the limit nothing is added, as the proof is refused anyway.
    fn load(&mut self, fact: Fact, weight: i64) {
        if self.loads.len() <= MAX_FACTS {
            *self.loads.entry(fact).or_default() += weight;
        }
    }

    fn is_blob(&self, square: Square) -> bool {
        self.blobs.binary_search(&square).is_ok()
    }

    /// Keeps to the limits, within which every sum stays below 2^60.
    fn count(&mut self, squares: &[Square]) -> Result<(), String> {
        self.listed += squares.len();
        if self.listed > MAX_LANDMARK_SQUARES {
            return Err(format!("the landmarks list more than {MAX_LANDMARK_SQUARES} squares"));
        }
        let is_far = |square: &&Square| square.x.unsigned_abs().max(square.y.unsigned_abs()) > MAX_COORDINATE;
        squares.iter().find(is_far).map_or(Ok(()), |far| Err(format!("{far} is too far out")))
    }
}
