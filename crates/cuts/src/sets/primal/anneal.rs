//! Iterated local search: shakes up one area of a play, and lets it cool by simulated annealing.
//!
//! Cooling the whole room at once would leave each area with its average luck. This way each keeps its best.

mod recreate;
mod sites;
mod tunnel;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tarstuff_puzzle::Colour;
use tarstuff_search::Budget;

use super::waste::wasteful_variable;
use crate::sets::bounds::Guide;
use crate::sets::circuit::{Playout, Var};
use crate::sets::parts::{Part, Plan};
use recreate::{Recreator, Ruin};
use sites::{Site, Sites};
use tunnel::tunnel;

/// For the draft, its journal, and the lists of choices and sites.
pub(super) const BYTES_PER_FACT: u64 = 120;

/// How often an area is shaken by a tunnel. Otherwise, how often it follows the fractional play, and is laid anew.
const TUNNEL_CHANCE: f32 = 0.7;
const GUIDED_CHANCE: f32 = 0.3;
const LAYING_ANEW_CHANCE: f32 = 0.7;
/// Most areas have few more sites than this, but one in a hundred has 25 times as many.
const LEAST_AREA: f32 = 30.0;
const AREA_TAIL: f32 = 0.7;
/// An area spreads to a site at the least speed, plus how much the play there differs from the fractional one.
const STEP_LENGTH: f32 = 100.0;
const LEAST_SPEED: f32 = 0.2;
/// The appeal that laying anew gives to the fractional play's cuts, or without that to one colour.
const GUIDED_BIAS: f32 = 1000.0;
const COLOUR_BIAS: f32 = 200.0;
/// The share of that appeal which the other colour gets, if there is a fractional play.
const LEAST_TILT: f32 = 0.2;
const TILT_SPREAD: f32 = 0.8;
/// The appeal is divided by this while the area cools.
const BIAS_FADING: u32 = 8;

/// The moves for each site, and the first temperature: after a tunnel, after laying anew, and from rest.
const AFTER_TUNNEL: Schedule = Schedule { sweeps: 12, hot: 1.4 };
const AFTER_LAYING_ANEW: Schedule = Schedule { sweeps: 6, hot: 1.0 };
const FROM_REST: Schedule = Schedule { sweeps: 6, hot: 2.0 };
const COLD: f32 = 0.3;
/// An area that still costs so much more than before when it is half cooled is given up.
const HOPELESS: u32 = 14;
/// The temperature at which a cooled area is accepted.
const OUTER_TEMPERATURE: f32 = 1.5;

/// How often a move is made near a corner that stays, and how long it looks for one.
const FOCUS_CHANCE: f32 = 0.8;
const FOCUS_TRIES: usize = 30;
const SITES_ROUND_A_FOCUS: usize = 13;
const SITES_ROUND_A_CHANGE: usize = 9;
/// A move that would undo n choices is carried out with a chance of this in n, as those cost most and seldom pay.
const USUAL_UNDONE: f32 = 12.0;
/// How many choices a move ruins, drawn evenly from this list.
const RUIN_SIZES: [usize; 7] = [1, 1, 1, 1, 2, 3, 4];

/// What it takes to set up one area, for each fact, and to choose one move.
const TICKS_PER_FACT: u64 = 6;
const TICKS_PER_MOVE: u64 = 50;
const MOVES_PER_LOOK_AT_BUDGET: usize = 64;

#[derive(Clone, Copy)]
struct Schedule {
    sweeps: usize,
    hot: f32,
}

pub(super) struct Annealer<'a> {
    part: &'a Part,
    sites: Sites,
    play: Recreator<'a>,
    /// The sites on which moves are made.
    area: Vec<Site>,
    ruined: Vec<Var>,
    ticks: u64,
}

impl<'a> Annealer<'a> {
    /// The part must be open-ended, so that every draft is a play.
    pub(super) fn new(part: &'a Part) -> Self {
        let sites = Sites::new(part);
        Self {
            part,
            play: Recreator::new(part, &sites),
            sites,
            area: Vec::new(),
            ruined: Vec::new(),
            ticks: 0,
        }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.ticks + self.play.draft.ticks
    }

    /// A play that differs in one area. It may be a little worse.
    pub(super) fn wander(
        &mut self,
        current: &Plan,
        guide: &Guide,
        random: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<Plan> {
        self.ticks += TICKS_PER_FACT * self.part.circuit.len() as u64;
        self.play.start_from(current);
        self.play.bias.fill(0);
        let schedule = if random.f32() < TUNNEL_CHANCE {
            self.drive_tunnel(&guide.point, random)?
        } else {
            self.choose_area(current, guide, random)
        };
        self.cool(current.cost, schedule, random, budget)
    }

    /// The area is where the tunnel changes the play.
    fn drive_tunnel(&mut self, point: &[f32], random: &mut fastrand::Rng) -> Option<Schedule> {
        let tunnel = tunnel(self.part, &self.play.draft, &self.sites, point, random)?;
        let was_used: Vec<bool> = (0..self.sites.len()).map(|site| self.is_used(site)).collect();
        self.play.make_move(&Ruin::at_any_cost(&tunnel.in_the_way, &tunnel.chain), &self.sites, random);
        let changed = (0..self.sites.len()).filter(|&site| self.is_used(site) != was_used[site]);
        self.area = changed.flat_map(|site| self.sites.around(site, SITES_ROUND_A_CHANGE)).collect();
        self.area.sort_unstable();
        self.area.dedup();
        Some(AFTER_TUNNEL)
    }

    fn choose_area(&mut self, current: &Plan, guide: &Guide, random: &mut fastrand::Rng) -> Schedule {
        let circuit = &self.part.circuit;
        let is_guided = !guide.point.is_empty() && random.f32() < GUIDED_CHANCE;
        let point = if is_guided { &guide.point[..] } else { &[] };
        let wasteful =
            is_guided.then(|| wasteful_variable(&current.playout(circuit), guide, random)).flatten();
        let centre = match wasteful {
            Some(var) => self.sites.nearest_to(circuit, var),
            None => random.usize(..self.sites.len()),
        };
        let size = (LEAST_AREA / random.f32().powf(AREA_TAIL)) as usize;
        self.grow_area(centre, size, point);
        if random.f32() >= LAYING_ANEW_CHANCE {
            return FROM_REST;
        }
        self.lay_anew(point, random);
        AFTER_LAYING_ANEW
    }

    /// The area spreads fastest where the play differs from the fractional one, if there is any.
    fn grow_area(&mut self, centre: Site, size: usize, point: &[f32]) {
        let shares = self.sites.shares(point);
        let mut is_in = vec![false; self.sites.len()];
        let mut open = BinaryHeap::from([Reverse((0, centre))]);
        self.area.clear();
        while self.area.len() < size
            && let Some(Reverse((distance, site))) = open.pop()
        {
            if std::mem::replace(&mut is_in[site], true) {
                continue;
            }
            self.area.push(site);
            for near in self.sites.around(site, SITES_ROUND_A_CHANGE).filter(|&near| !is_in[near]) {
                let difference =
                    if point.is_empty() { 0.0 } else { (f32::from(self.is_used(near)) - shares[near]).abs() };
                let step = (STEP_LENGTH / (LEAST_SPEED + difference)) as u32;
                open.push(Reverse((distance + step, near)));
            }
        }
    }

    /// Where the fractional play mixes the colours, favouring one of them keeps the new cuts in one piece.
    fn lay_anew(&mut self, point: &[f32], random: &mut fastrand::Rng) {
        let favoured = if random.bool() { Colour::Light } else { Colour::Dark };
        let tilt = if point.is_empty() { 0.0 } else { LEAST_TILT + TILT_SPREAD * random.f32() };
        let shares = self.sites.shares(point);
        for choice in self.part.circuit.choices() {
            let site = self.sites.of(choice);
            let bias =
                point.get(choice.index()).map_or(COLOUR_BIAS, |own| GUIDED_BIAS * (own + shares[site]) / 2.0);
            let is_favoured = self.sites.square(site).colour() == favoured;
            self.play.bias[choice] = if is_favoured { bias } else { tilt * bias } as u32;
        }
        let made: Vec<Var> =
            self.area.iter().flat_map(|&site| self.play.made_on(site, &self.sites)).collect();
        self.play.make_move(&Ruin::at_any_cost(&made, &[]), &self.sites, random);
        for bias in &mut self.play.bias {
            *bias /= BIAS_FADING;
        }
    }

    /// The best play on the way, if one costs less than `before`. Else the last, if chance accepts it.
    fn cool(
        &mut self,
        before: u32,
        schedule: Schedule,
        random: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<Plan> {
        let moves = schedule.sweeps * self.area.len();
        let mut best = None;
        let mut lowest = u32::MAX;
        for made in 0..moves {
            let is_hopeless = made == moves / 2 && lowest > before + HOPELESS;
            if is_hopeless || (made.is_multiple_of(MOVES_PER_LOOK_AT_BUDGET) && budget.exceeded().is_some()) {
                return best;
            }
            let temperature = schedule.hot + (COLD - schedule.hot) * made as f32 / moves as f32;
            self.make_move(temperature, random);
            let cost = self.play.draft.cost();
            if cost < lowest.min(before) {
                best = Some(self.plan());
            }
            lowest = lowest.min(cost);
        }
        let is_accepted = self.play.draft.cost() <= before + tolerance(OUTER_TEMPERATURE, random);
        best.or_else(|| is_accepted.then(|| self.plan()))
    }

    /// Ruins a few choices side by side, and bans the first one's site.
    fn make_move(&mut self, temperature: f32, random: &mut fastrand::Rng) {
        self.ticks += TICKS_PER_MOVE;
        let centre = self.centre_of_a_move(random);
        let count = RUIN_SIZES[random.usize(..RUIN_SIZES.len())];
        self.ruined.clear();
        let made =
            self.sites.around(centre, usize::MAX).flat_map(|site| self.play.made_on(site, &self.sites));
        self.ruined.extend(made.take(count));
        let ruin = Ruin {
            choices: &self.ruined,
            instead: &[],
            banned: self.ruined.first().map(|&choice| self.sites.of(choice)),
            most_undone: (USUAL_UNDONE / random.f32()) as usize,
            most_cost: self.play.draft.cost() + tolerance(temperature, random),
        };
        self.play.make_move(&ruin, &self.sites, random);
    }

    fn centre_of_a_move(&self, random: &mut fastrand::Rng) -> Site {
        let is_focused = random.f32() < FOCUS_CHANCE;
        let mut any_site = || self.area[random.usize(..self.area.len())];
        let stays = |&site: &Site| self.sites.stake(site).is_some_and(|gone| !self.play.draft.is_true(gone));
        let tries = if is_focused { FOCUS_TRIES } else { 0 };
        match (0..tries).map(|_| any_site()).find(stays) {
            Some(focus) => random.choice(self.sites.around(focus, SITES_ROUND_A_FOCUS)).unwrap_or(focus),
            None => any_site(),
        }
    }

    fn is_used(&self, site: Site) -> bool {
        self.play.made_on(site, &self.sites).next().is_some()
    }

    fn plan(&mut self) -> Plan {
        self.ticks += self.part.circuit.len() as u64;
        let playout = Playout::of(&self.part.circuit, |choice| self.play.draft.is_true(choice));
        let plan = self.part.plan(&playout).expect("every play meets an open-ended goal");
        debug_assert_eq!(plan.cost, self.play.draft.cost(), "no ring of facts supports itself");
        plan
    }
}

/// By how much a play may be worse and still be accepted, by Metropolis's rule.
fn tolerance(temperature: f32, random: &mut fastrand::Rng) -> u32 {
    (-temperature * (1.0 - random.f32()).ln()) as u32
}
