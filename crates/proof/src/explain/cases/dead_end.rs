//! What some steps leave possible, and the two ways in which that can be too little.

use std::collections::{BTreeMap, BTreeSet};

use tarstuff_puzzle::{Colour, Corner, Kind};

use super::{Argument, Step};
use crate::explain::circuit::{Cut, Need, Reached};

pub(super) enum DeadEnd {
    /// No cuts that are left can meet this.
    Unmet(Need),
    /// These knots of tar must go, and have only those partners.
    Outnumbered { many: Vec<Corner>, few: Vec<Corner> },
}

impl Argument<'_> {
    pub(super) fn needs(&self, steps: &[Step]) -> Vec<Need> {
        let wanted = self.part.wanted.iter().copied().map(Need::Wanted);
        wanted.chain(steps.iter().map(|step| Need::Undone(step.knot))).collect()
    }

    /// The knots that must be undone.
    pub(super) fn due_knots(&self, steps: &[Step]) -> BTreeSet<Corner> {
        let of_wanted = self.part.wanted.iter().flat_map(|square| square.corners());
        let of_wanted = of_wanted.filter(|&corner| self.part.room.encloses(corner));
        of_wanted.chain(steps.iter().map(|step| step.knot)).collect()
    }

    /// What is possible without the cuts that the steps bar, nor those that `is_left_out` picks.
    pub(super) fn reach(&self, steps: &[Step], is_left_out: impl Fn(&Cut) -> bool) -> Reached {
        let owners: BTreeMap<_, _> = steps.iter().filter_map(|step| Some((step.knot, step.by?))).collect();
        let is_spoilt =
            |cut: &Cut| cut.knots.iter().any(|knot| owners.get(knot).is_some_and(|&by| by != cut.square));
        self.circuit.reach(&|cut| is_spoilt(cut) || is_left_out(cut))
    }

    pub(super) fn unmet(&self, steps: &[Step], reached: &Reached) -> Option<Need> {
        self.needs(steps).into_iter().find(|&need| !self.circuit.is_met(need, reached))
    }

    pub(super) fn dead_end(&self, steps: &[Step]) -> Option<DeadEnd> {
        let reached = self.reach(steps, |_| false);
        let outnumbered = |colour| self.outnumbered(steps, colour, &reached);
        let unmet = self.unmet(steps, &reached).map(DeadEnd::Unmet);
        unmet.or_else(|| outnumbered(Colour::Light)).or_else(|| outnumbered(Colour::Dark))
    }

    /// A set that breaks Hall's condition, found by augmenting paths.
    fn outnumbered(&self, steps: &[Step], colour: Colour, reached: &Reached) -> Option<DeadEnd> {
        let mut partners = BTreeMap::new();
        for knot in self.due_knots(steps) {
            if knot.colour() == colour && self.part.room.kind(knot.0) == Some(Kind::Tar) {
                let paired = self.circuit.takers(knot, reached).into_iter().flat_map(|cut| &cut.knots);
                partners.insert(knot, paired.copied().filter(|&other| other != knot).collect());
            }
        }
        let mut matching = Matching { partners: &partners, mates: BTreeMap::new(), tried: BTreeSet::new() };
        for &knot in partners.keys() {
            matching.tried.clear();
            if !matching.augment(knot) {
                let few = Vec::from_iter(matching.tried);
                let many = few.iter().map(|partner| matching.mates[partner]).chain([knot]).collect();
                return Some(DeadEnd::Outnumbered { many, few });
            }
        }
        None
    }
}

struct Matching<'a> {
    partners: &'a BTreeMap<Corner, Vec<Corner>>,
    /// The knot that each partner has been given to.
    mates: BTreeMap<Corner, Corner>,
    tried: BTreeSet<Corner>,
}

impl Matching<'_> {
    fn augment(&mut self, knot: Corner) -> bool {
        for &partner in &self.partners[&knot] {
            if self.tried.insert(partner)
                && self.mates.get(&partner).copied().is_none_or(|mate| self.augment(mate))
            {
                self.mates.insert(partner, knot);
                return true;
            }
        }
        false
    }
}
