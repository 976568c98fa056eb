//! Ruin and recreate: takes some choices out of a play, and plays on greedily from what is left.
//!
//! The cuts that rested on the ruined ones come back first, from whichever side they are now reached. So a whole
//! branch of the play can be hung on elsewhere in one move.

use std::collections::BinaryHeap;

use super::sites::{Site, Sites};
use crate::sets::circuit::{Circuit, Draft, Mark, Var};
use crate::sets::parts::{Part, Plan};

/// A stab comes before any other choice, and the more corners it takes the sooner.
const STAB_APPEAL: u32 = 1000;
const APPEAL_PER_CORNER: u32 = 40;
const MOST_NOISE: u32 = 100;
/// New choices are looked for on so many sites round each ruined one.
const SITES_ROUND_A_RUIN: usize = 9;

/// One move.
pub(super) struct Ruin<'a> {
    pub(super) choices: &'a [Var],
    /// Choices to make in their place, before any other.
    pub(super) instead: &'a [Var],
    /// A site that is not to be cut again.
    pub(super) banned: Option<Site>,
    /// The move is given up if it undoes more choices than this, or ends at more than that cost.
    pub(super) most_undone: usize,
    pub(super) most_cost: u32,
}

impl<'a> Ruin<'a> {
    /// A move that is made whatever it costs.
    pub(super) fn at_any_cost(choices: &'a [Var], instead: &'a [Var]) -> Self {
        Self { choices, instead, banned: None, most_undone: usize::MAX, most_cost: u32::MAX }
    }
}

/// A play that changes move by move.
pub(super) struct Recreator<'a> {
    circuit: &'a Circuit,
    pub(super) draft: Draft<'a>,
    appeal: Vec<u32>,
    /// What each choice gains in appeal for the time being.
    pub(super) bias: Vec<u32>,
    /// The number of this move, and of the last that wanted each choice back, or any choice on each site.
    now: u32,
    choice_wanted: Vec<u32>,
    site_wanted: Vec<u32>,
    /// Ready choices: on a site that is wanted back, on other sites, and those of the latter that have a rank.
    turned: Vec<Var>,
    fresh: Vec<Var>,
    ranked: BinaryHeap<(u32, Var)>,
}

impl<'a> Recreator<'a> {
    pub(super) fn new(part: &'a Part, sites: &Sites) -> Self {
        let circuit = &part.circuit;
        let appeal = |var: Var| match circuit.stab_count(var) {
            0 => 0,
            stabs => STAB_APPEAL + APPEAL_PER_CORNER * circuit.corners(var).count() as u32 / stabs,
        };
        Self {
            circuit,
            draft: Draft::new(circuit, &part.cost),
            appeal: circuit.vars().map(appeal).collect(),
            bias: vec![0; circuit.len()],
            now: 0,
            choice_wanted: vec![0; circuit.len()],
            site_wanted: vec![0; sites.len()],
            turned: Vec::new(),
            fresh: Vec::new(),
            ranked: BinaryHeap::new(),
        }
    }

    pub(super) fn start_from(&mut self, plan: &Plan) {
        self.draft.clear();
        for &choice in &plan.choices {
            self.draft.make(choice);
        }
        self.draft.commit();
    }

    /// The choices that are made on a site.
    pub(super) fn made_on(&self, site: Site, sites: &Sites) -> impl Iterator<Item = Var> {
        sites.choices(site).iter().copied().filter(|&choice| self.draft.is_true(choice))
    }

    pub(super) fn make_move(&mut self, ruin: &Ruin, sites: &Sites, random: &mut fastrand::Rng) {
        let before = self.draft.mark();
        let mut end = before;
        if self.draft.take_back(ruin.choices, ruin.most_undone) {
            self.note_wishes(ruin, sites);
            let best = self.recreate(ruin.banned, sites, random);
            if best.cost() <= ruin.most_cost {
                end = best;
            }
        }
        self.draft.roll_back(end);
        self.draft.commit();
    }

    fn note_wishes(&mut self, ruin: &Ruin, sites: &Sites) {
        self.now = self.now.wrapping_add(1);
        for &choice in &self.draft.undone {
            self.choice_wanted[choice] = self.now;
            self.site_wanted[sites.of(choice)] = self.now;
        }
        for &choice in ruin.choices {
            self.choice_wanted[choice] = 0;
            self.site_wanted[sites.of(choice)] = 0;
            for site in sites.around(sites.of(choice), SITES_ROUND_A_RUIN) {
                self.draft.reopen(sites.choices(site));
            }
        }
        for &choice in ruin.instead {
            self.choice_wanted[choice] = self.now;
        }
        self.draft.reopen(ruin.instead);
    }

    /// Makes choices until none is ready, and returns the best moment to have stopped at.
    fn recreate(&mut self, banned: Option<Site>, sites: &Sites, random: &mut fastrand::Rng) -> Mark {
        let mut best = self.draft.mark();
        while let Some(choice) = self.next_choice(banned, sites, random) {
            if !self.draft.can_make(choice) {
                continue;
            }
            self.draft.make(choice);
            let cost = self.draft.cost();
            // A corner that is left to a blast for nothing is only in the way.
            if cost < best.cost() || (cost == best.cost() && self.circuit.square(choice).is_some()) {
                best = self.draft.mark();
            }
        }
        best
    }

    fn next_choice(
        &mut self,
        banned: Option<Site>,
        sites: &Sites,
        random: &mut fastrand::Rng,
    ) -> Option<Var> {
        while let Some(choice) = self.draft.opened.pop() {
            let site = sites.of(choice);
            if self.choice_wanted[choice] == self.now {
                return Some(choice);
            } else if self.site_wanted[site] == self.now {
                self.turned.push(choice);
            } else if banned != Some(site) {
                self.fresh.push(choice);
            }
        }
        if let Some(choice) = self.turned.pop() {
            return Some(choice);
        }
        for choice in self.fresh.drain(..).filter(|&choice| self.draft.can_make(choice)) {
            self.ranked.push((self.appeal[choice] + self.bias[choice] + random.u32(..MOST_NOISE), choice));
        }
        self.ranked.pop().map(|(_, choice)| choice)
    }
}
