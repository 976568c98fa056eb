//! What is left to do from a state, on a map where doors only ever open: a relaxed planning graph.
//!
//! It floods from the player, opens what the switches that it has reached can open, and floods on.

use tarstuff_puzzle::turns::Direction;

use super::features::hostile;
use super::frontier::{Frontier, UNREACHED};
use super::ingress::Ingress;
use super::roads::{Roads, Switch, directions};
use crate::rules::{Actor, Breed, Double, Footing, Gate, Grid, Item, Spot, State, Terrain, opposite};

const DIGGING: u16 = 2;
/// The moves that each door on the way is taken to cost.
const DOOR: u8 = 12;
/// What only doubles, monsters or bombs can do is taken to be this far away.
pub(super) const BY_OTHER_MEANS: u16 = 40;
const NEVER: u8 = u8::MAX;

pub(super) struct Outlook<'a> {
    pub(super) roads: &'a Roads<'a>,
    frontier: Frontier,
    /// The way from each square out of the player's reach to one within it: on foot, and by air.
    escapes: [Frontier; 2],
    /// The way from the nearest mimic.
    mimics: Frontier,
    /// The round in which the player can stand on each spot.
    rounds: Grid<u8>,
    /// Each is worked out when the flood first comes to it.
    ingresses: Grid<Option<Ingress>>,
    is_used: Vec<bool>,
    pub(super) round: u8,
    last_hunting_round: u8,
    /// The gates that had to open.
    pub(super) gates: Vec<Gate>,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(roads: &'a Roads<'a>) -> Self {
        Self {
            roads,
            frontier: Frontier::new(roads.layout),
            escapes: [Frontier::new(roads.layout), Frontier::new(roads.layout)],
            mimics: Frontier::new(roads.layout),
            rounds: roads.layout.filled(NEVER),
            ingresses: roads.layout.filled(None),
            is_used: Vec::new(),
            round: 0,
            last_hunting_round: 0,
            gates: Vec::new(),
        }
    }

    pub(super) fn survey(&mut self, state: &State) {
        self.frontier.clear();
        self.rounds.fill(NEVER);
        self.ingresses.clone_from(&self.roads.fixed_ingresses);
        self.ingresses[state.player] = Some(Ingress::FREE);
        self.is_used.clear();
        self.is_used.resize(self.roads.switches.len(), false);
        self.gates.clear();
        self.round = 0;
        self.last_hunting_round = NEVER - 1;
        self.frontier.reach(state.player, 0);
        for clone in state.clones() {
            self.frontier.reach(clone.spot, 1);
        }
        self.flood(state);
        self.flood_mimics(state);
        while !self.reaches_all(state) && self.round < NEVER - 1 && self.open_more(state) {
            self.round += 1;
            self.flood(state);
        }
        for flies in [false, true] {
            let is_stray = |actor: &Actor| {
                (actor.breed == Breed::Wraithwing) == flies && self.beside(actor.spot).is_none()
            };
            if hostile(state).any(is_stray) {
                self.find_escapes(state, flies);
            }
        }
    }

    /// Monsters get out of where the player cannot get in: over arrows, or off the walls that they hatched on.
    fn find_escapes(&mut self, state: &State, flies: bool) {
        let medium = usize::from(flies);
        let layout = self.roads.layout;
        let steps = self.roads.steps(state);
        self.escapes[medium].clear();
        for spot in layout.spots().filter(|&spot| self.rounds[spot] <= self.last_hunting_round) {
            self.escapes[medium].reach(spot, 0);
        }
        while let Some((spot, distance)) = self.escapes[medium].pop() {
            let cost = match self.ingress(state, spot) {
                Ingress::Moves(cost) => cost,
                Ingress::Shut if flies && state.terrain(layout, spot).footing() == Footing::Hole => 1,
                Ingress::Shut | Ingress::Tarstuff(..) => continue,
            };
            for step in Direction::ALL {
                let from = layout.next(spot, opposite(step));
                if steps[from] & 1 << step as u8 != 0 {
                    self.escapes[medium].reach(from, distance.saturating_add(cost.into()));
                }
            }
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

    /// Whether a double that is yet to be placed, a bomb or a hot tile could do things anywhere.
    fn has_free_hand(&self, state: &State) -> bool {
        let is_potion = |&spot: &Spot| {
            self.rounds[spot] != NEVER
                && matches!(state.item(self.roads.layout, spot), Some(Item::DoublePotion(_)))
        };
        self.roads.has_hazards
            || state.condition.placing.is_some()
            || self.roads.pickups.iter().any(is_potion)
    }

    /// The moves in which something other than the player could strike a spot.
    pub(super) fn by_other_means(&self, state: &State, spot: Spot) -> Option<u16> {
        let around = self.roads.layout.around(spot).map(|near| self.mimics.distances[near]);
        let by_mimic = around.into_iter().min().filter(|&moves| moves != UNREACHED);
        by_mimic.into_iter().chain(self.has_free_hand(state).then_some(BY_OTHER_MEANS)).min()
    }

    /// The moves in which a monster could come within the player's reach.
    pub(super) fn escape(&self, stray: Actor) -> Option<u16> {
        let moves = self.escapes[usize::from(stray.breed == Breed::Wraithwing)].distances[stray.spot];
        (moves != UNREACHED).then_some(moves)
    }

    /// The moves that it takes to stand on a spot, in whichever round.
    pub(super) fn way(&self, spot: Spot) -> Option<u16> {
        self.soonest([spot].into_iter()).map(|(_, moves)| moves)
    }

    fn flood_mimics(&mut self, state: &State) {
        let layout = self.roads.layout;
        let steps = self.roads.steps(state);
        self.mimics.clear();
        for mimic in state.doubles().filter(|double| double.breed == Breed::Double(Double::Mimic)) {
            self.mimics.reach(mimic.spot, 0);
        }
        while let Some((spot, distance)) = self.mimics.pop() {
            for step in directions(steps[spot]) {
                let to = layout.next(spot, step);
                if let Some(cost) = self.ingress(state, to).cost(step, DIGGING) {
                    self.mimics.reach(to, distance.saturating_add(cost));
                }
            }
        }
    }

    /// The first round in which a sword can reach a spot, and the moves to get there.
    pub(super) fn beside(&self, spot: Spot) -> Option<(u8, u16)> {
        self.soonest(self.roads.layout.around(spot).into_iter())
            .filter(|&(round, _)| round <= self.last_hunting_round)
    }

    pub(super) fn arrival(&self) -> Option<(u8, u16)> {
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

    pub(super) fn can_drop_all(&self, state: &State) -> bool {
        let layout = self.roads.layout;
        let is_seen_to = |&spot: &Spot| {
            self.rounds[spot] != NEVER
                || self.mimics.distances[spot] != UNREACHED
                || !state.terrain(layout, spot).is_trapdoor()
        };
        layout.trapdoors.iter().all(is_seen_to) && self.roads.fatal_trapdoors(state) == 0
            || self.has_free_hand(state)
    }

    /// Opens the doors that are easiest to open. Returns whether the player gets any further by that.
    fn open_more(&mut self, state: &State) -> bool {
        let can_drop_all = state.counts.trapdoors > 0 && self.can_drop_all(state);
        let can_kill_all = !state.green_toggled && self.reaches_prey(state);
        self.use_switches(state, |outlook, switch| outlook.way_to(switch))
            || can_kill_all && self.open_gates(state, Gate::Green)
            || can_drop_all && self.open_gates(state, Gate::Red)
            || state.counts.tarstuff > 0 && self.open_gates(state, Gate::Black)
            || self.leave_switches_to_others(state)
            || state.counts.trapdoors > 0 && self.open_gates(state, Gate::Red)
            || !state.green_toggled && self.leave_by_green_gates(state)
    }

    /// Monsters can press any plate. What a mimic opens may only let that on to the next switch.
    fn leave_switches_to_others(&mut self, state: &State) -> bool {
        let way_to = |outlook: &Self, switch: &Switch| {
            let by_monster = (!switch.is_orb).then_some(BY_OTHER_MEANS);
            outlook.by_other_means(state, switch.spots[0]).or(by_monster)
        };
        let unused = |outlook: &Self| outlook.is_used.iter().filter(|&&is_used| !is_used).count();
        loop {
            self.flood_mimics(state);
            let before = unused(self);
            if self.use_switches(state, way_to) {
                return true;
            } else if unused(self) == before {
                return false;
            }
        }
    }

    /// They open only once all are dead, so what lies behind them is no way to a monster.
    fn leave_by_green_gates(&mut self, state: &State) -> bool {
        self.last_hunting_round = self.last_hunting_round.min(self.round);
        self.open_gates(state, Gate::Green)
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
