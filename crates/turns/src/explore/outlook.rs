//! What is left to do from a state, on a map where doors only ever open: a relaxed planning graph.
//!
//! It floods from the player, opens what the switches that it has reached can open, and floods on. The rounds
//! that this takes, and the way to the next prey, rank the states of the archive.

use tarstuff_puzzle::Goal;

use super::features::{hostile, load};
use super::frontier::{Frontier, UNREACHED};
use super::ingress::Ingress;
use super::roads::{Roads, Switch, directions};
use crate::rules::{Breed, Gate, Grid, Item, Spot, State, Terrain};

const DIGGING: u16 = 2;
/// In moves: each round of opening doors, each door on the way, and a room that still breeds.
const ROUND: u32 = 20;
const DOOR: u8 = 12;
const BREEDING: u32 = 60;
/// Each monster that the player cannot get to: if there is some way for it to die or to come, and if not.
const OUT_OF_REACH: u32 = 12;
const STRANDED: u32 = 150;
/// What only doubles, monsters or bombs can do is taken to be this far away.
const BY_OTHER_MEANS: u16 = 40;
const NEVER: u8 = u8::MAX;

pub(super) struct Outlook<'a> {
    roads: &'a Roads<'a>,
    frontier: Frontier,
    /// The round in which the player can stand on each spot.
    rounds: Grid<u8>,
    /// Each is worked out when the flood first comes to it.
    ingresses: Grid<Option<Ingress>>,
    is_used: Vec<bool>,
    round: u8,
    /// The gates that had to open.
    pub(super) gates: Vec<Gate>,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(roads: &'a Roads<'a>) -> Self {
        Self {
            roads,
            frontier: Frontier::new(roads.layout),
            rounds: roads.layout.filled(NEVER),
            ingresses: roads.layout.filled(None),
            is_used: Vec::new(),
            round: 0,
            gates: Vec::new(),
        }
    }

    pub(super) fn survey(&mut self, state: &State) {
        self.frontier.clear();
        self.rounds.fill(NEVER);
        self.ingresses.fill(None);
        self.ingresses[state.player] = Some(Ingress::FREE);
        self.is_used.clear();
        self.is_used.resize(self.roads.switches.len(), false);
        self.gates.clear();
        self.round = 0;
        self.frontier.reach(state.player, 0);
        for clone in state.clones() {
            self.frontier.reach(clone.spot, 1);
        }
        self.flood(state);
        while !self.reaches_all(state) && self.round < NEVER - 1 && self.open_more(state) {
            self.round += 1;
            self.flood(state);
        }
    }

    pub(super) fn needs_doors(&self) -> bool {
        usize::from(self.round) > self.gates.len()
    }

    /// The moves that it takes to stand on a spot, if no door must open first.
    pub(super) fn walk(&self, spot: Spot) -> Option<u16> {
        (self.rounds[spot] == 0).then(|| self.frontier.distances[spot])
    }

    /// The same to stand beside it.
    pub(super) fn walk_beside(&self, spot: Spot) -> Option<u16> {
        self.beside(spot).filter(|&(round, _)| round == 0).map(|(_, moves)| moves)
    }

    /// Roughly the moves that are left, or `None` if the goal looks out of reach for good.
    pub(super) fn rate(&self, state: &State) -> Option<u32> {
        let costs = &self.roads.problem.costs;
        let arrival = self.arrival();
        if arrival.is_none() && !self.roads.arrivals.is_empty() && !self.has_doubles(state) {
            return None;
        }
        let mut rating = ROUND * u32::from(self.round) + self.squares_left(state);
        let mut next = arrival.map(|(_, moves)| moves);
        if costs.must_kill && state.counts.hostile > 0 {
            let (penalty, prey) = self.rate_monsters(state)?;
            rating += load(state) + penalty + ROUND;
            next = Some(prey);
        }
        // The way to what lies behind a red gate hardly matters until that opens.
        let share = if self.gates.contains(&Gate::Red) { 4 } else { 1 };
        Some(rating + u32::from(next.unwrap_or(0)) / share)
    }

    /// What the monsters that are hard to get to cost, and the way to the nearest breeder or else to the
    /// furthest monster.
    fn rate_monsters(&self, state: &State) -> Option<(u32, u16)> {
        let has_means = self.roads.has_hazards || self.has_doubles(state);
        let mut penalty = 0;
        let mut nearest_breeder = UNREACHED;
        let mut furthest = 0;
        for actor in hostile(state) {
            let way = match self.beside(actor.spot) {
                Some((_, moves)) => moves,
                None => {
                    penalty += self.rate_stray(actor.breed, has_means)?;
                    BY_OTHER_MEANS + self.nearest_sword(state, actor.spot)
                }
            };
            furthest = furthest.max(way);
            if actor.breed.multiplies() {
                nearest_breeder = nearest_breeder.min(way);
            }
        }
        if nearest_breeder == UNREACHED {
            Some((penalty, furthest))
        } else {
            Some((penalty + BREEDING, nearest_breeder))
        }
    }

    /// A monster that the player cannot get to. `None` if it will never die.
    fn rate_stray(&self, breed: Breed, has_means: bool) -> Option<u32> {
        match breed {
            _ if has_means => Some(OUT_OF_REACH),
            Breed::Mother(_) | Breed::Brain => None,
            Breed::Wraithwing | Breed::Serpent | Breed::Seep => Some(OUT_OF_REACH),
            _ if self.roads.has_arrows => Some(STRANDED / 3),
            _ => Some(STRANDED),
        }
    }

    fn nearest_sword(&self, state: &State, spot: Spot) -> u16 {
        let distances = state.doubles().map(|double| self.roads.layout.distance(double.spot, spot) as u16);
        distances.min().unwrap_or(BY_OTHER_MEANS)
    }

    fn squares_left(&self, state: &State) -> u32 {
        let costs = &self.roads.problem.costs;
        let trapdoors = if self.gates.contains(&Gate::Red) { self.rate_trapdoors(state) } else { 0 };
        let tarstuff = match costs.goal {
            Goal::Uncover | Goal::MostTargets => 30 * costs.covered(state),
            Goal::MostBabies => 5 * costs.babies_missed(state),
            Goal::Clear | Goal::LeastLeft => 5 * state.counts.tarstuff,
            _ if self.gates.contains(&Gate::Black) => 5 * state.counts.tarstuff,
            _ => 0,
        };
        trapdoors + tarstuff
    }

    /// The fewer a room has, the further apart they tend to be.
    fn rate_trapdoors(&self, state: &State) -> u32 {
        let layout = self.roads.layout;
        let each = (600 / layout.trapdoors.len() as u32).clamp(4, 80);
        let standing =
            layout.trapdoors.iter().copied().filter(|&spot| state.terrain(layout, spot).is_trapdoor());
        let nearest = self.soonest(standing).map_or(BY_OTHER_MEANS, |(_, moves)| moves);
        each * state.counts.trapdoors + u32::from(nearest)
    }

    /// Whether there is a double, or a potion for one.
    fn has_doubles(&self, state: &State) -> bool {
        let is_potion = |&spot: &Spot| {
            self.rounds[spot] != NEVER
                && matches!(state.item(self.roads.layout, spot), Some(Item::DoublePotion(_)))
        };
        state.doubles().next().is_some()
            || state.condition.placing.is_some()
            || self.roads.pickups.iter().any(is_potion)
    }

    /// The first round in which a sword can reach a spot, and the moves to get there.
    fn beside(&self, spot: Spot) -> Option<(u8, u16)> {
        self.soonest(self.roads.layout.around(spot).into_iter())
    }

    fn arrival(&self) -> Option<(u8, u16)> {
        self.soonest(self.roads.arrivals.iter().map(|&(spot, _)| spot))
    }

    fn soonest(&self, spots: impl Iterator<Item = Spot>) -> Option<(u8, u16)> {
        let reached = spots.filter(|&spot| self.rounds[spot] != NEVER);
        reached.map(|spot| (self.rounds[spot], self.frontier.distances[spot])).min()
    }

    fn reaches_prey(&self, state: &State) -> bool {
        !self.roads.problem.costs.must_kill || hostile(state).all(|actor| self.beside(actor.spot).is_some())
    }

    fn reaches_all(&self, state: &State) -> bool {
        (self.roads.arrivals.is_empty() || self.arrival().is_some()) && self.reaches_prey(state)
    }

    fn flood(&mut self, state: &State) {
        let Roads { layout, tunnels, .. } = self.roads;
        let steps = self.roads.steps(state);
        while let Some((spot, distance)) = self.frontier.pop() {
            if self.ingress(state, spot) == Ingress::Shut {
                continue;
            }
            self.rounds[spot] = self.rounds[spot].min(self.round);
            let terrain = layout.sites[spot].terrain;
            if terrain == Terrain::Stairs && spot != state.player {
                continue;
            }
            for step in directions(steps[spot]) {
                let to = layout.next(spot, step);
                // What is shut is reached too, in case it opens.
                if self.frontier.distances[to] > distance {
                    let cost = self.ingress(state, to).cost(step, DIGGING).unwrap_or(1);
                    self.frontier.reach(to, distance.saturating_add(cost));
                }
            }
            if terrain.is_tunnel() {
                for &(_, exit) in tunnels.iter().filter(|&&(entrance, _)| entrance == spot) {
                    self.frontier.reach(exit, distance.saturating_add(1));
                }
            }
        }
    }

    #[inline]
    fn ingress(&mut self, state: &State, spot: Spot) -> Ingress {
        *self.ingresses[spot].get_or_insert_with(|| Ingress::of(self.roads.layout, state, spot))
    }

    /// Opens the doors that are easiest to open. Returns whether the player gets any further by that.
    fn open_more(&mut self, state: &State) -> bool {
        let layout = self.roads.layout;
        let has_means = self.roads.has_hazards || self.has_doubles(state);
        let is_within_reach =
            |&spot: &Spot| self.rounds[spot] != NEVER || !state.terrain(layout, spot).is_trapdoor();
        let can_drop_all =
            state.counts.trapdoors > 0 && (has_means || layout.trapdoors.iter().all(is_within_reach));
        let can_kill_all = !state.green_toggled && self.reaches_prey(state);
        self.use_switches(state, |outlook, switch| outlook.way_to(switch))
            || can_kill_all && self.open_gates(state, Gate::Green)
            || can_drop_all && self.open_gates(state, Gate::Red)
            || state.counts.tarstuff > 0 && self.open_gates(state, Gate::Black)
            || self.use_switches(state, |_, switch| (has_means || !switch.is_orb).then_some(BY_OTHER_MEANS))
            || !state.green_toggled && self.open_gates(state, Gate::Green)
    }

    fn way_to(&self, switch: &Switch) -> Option<u16> {
        let reached = if switch.is_orb {
            self.beside(switch.spots[0])
        } else {
            self.soonest(switch.spots.iter().copied())
        };
        reached.map(|(_, moves)| moves)
    }

    fn use_switches(&mut self, state: &State, way_to: impl Fn(&Self, &Switch) -> Option<u16>) -> bool {
        let mut gets_further = false;
        for (number, switch) in self.roads.switches.iter().enumerate() {
            if !self.is_used[number]
                && let Some(moves) = way_to(self, switch)
            {
                self.is_used[number] = true;
                for &door in &switch.opens {
                    let back = self.roads.layout.distance(switch.spots[0], door) as u16;
                    gets_further |= self.open(state, door, moves.saturating_add(back));
                }
            }
        }
        gets_further
    }

    fn open_gates(&mut self, state: &State, colour: Gate) -> bool {
        let mut gets_further = false;
        for &(spot, gate) in &self.roads.layout.gates {
            if gate == colour {
                gets_further |= self.open(state, spot, 0);
            }
        }
        if gets_further {
            self.gates.push(colour);
        }
        gets_further
    }

    /// Returns whether it was shut, and the player has been before it.
    fn open(&mut self, state: &State, door: Spot, not_before: u16) -> bool {
        if self.ingress(state, door) != Ingress::Shut || state.terrain(self.roads.layout, door).is_walkable()
        {
            return false;
        }
        self.ingresses[door] = Some(Ingress::Moves(DOOR));
        let distance = self.frontier.distances[door];
        if distance != UNREACHED {
            self.frontier
                .requeue(door, distance.max(not_before).saturating_add(DOOR.into()).min(UNREACHED - 1));
        }
        distance != UNREACHED
    }
}
