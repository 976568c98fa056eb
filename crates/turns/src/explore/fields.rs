//! How far each square is from where a task is done, kept for as long as it is near enough to the truth.

use ahash::HashMap;
use tarstuff_puzzle::turns::Direction;

use super::frontier::{Frontier, UNREACHED};
use super::ingress::Ingress;
use super::roads::Roads;
use crate::rules::{Grid, Spot, State, opposite};

/// A field goes so much further than the square that asked for it.
const MARGIN: u16 = 10;
/// Once squares have changed, a field lasts for so many moves.
const SHELF_LIFE: u32 = 3;
/// More fields than this are forgotten, all at once.
pub(super) const MOST_FIELDS: usize = 512;

/// What a field leads to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Aim {
    /// Next to a square, to strike it.
    Beside(Spot),
    Onto(Spot),
    Trapdoors,
    /// Next to where there is cutting to do in the room with this hash.
    Cuts(u64),
    Destinations,
}

struct Field {
    distances: Grid<u16>,
    /// The distances up to this one are final.
    settled: u16,
    made_at: u32,
    squares: (u32, u32),
}

/// The way from one square.
pub(super) struct Way {
    pub(super) moves: u16,
    /// The first step, and whether the sword must point there.
    pub(super) first: Option<(Direction, bool)>,
}

pub(super) struct Fields<'a> {
    roads: &'a Roads<'a>,
    frontier: Frontier,
    /// By aim, and by the hash of the doors.
    known: HashMap<(Aim, u64), Field>,
    digging: u16,
}

impl<'a> Fields<'a> {
    pub(super) fn new(roads: &'a Roads<'a>) -> Self {
        Self { roads, frontier: Frontier::new(roads.layout), known: HashMap::default(), digging: 1 }
    }

    pub(super) fn reset(&mut self, digging: u16) {
        self.known.clear();
        self.digging = digging;
    }

    /// `None` if there is no way. `cuts` are the squares of [`Aim::Cuts`].
    pub(super) fn way(
        &mut self,
        state: &State,
        doors: u64,
        from: Spot,
        aim: Aim,
        cuts: &[Spot],
    ) -> Option<Way> {
        let squares = (state.counts.tarstuff, state.counts.trapdoors);
        let serves = |field: &&Field| {
            let is_fresh = field.squares == squares || state.moves < field.made_at + SHELF_LIFE;
            is_fresh && field.distances[from] <= field.settled
        };
        if let Some(field) = self.known.get(&(aim, doors)).filter(serves) {
            return self.descend(&field.distances, state, from, aim);
        }
        if self.known.len() == MOST_FIELDS {
            self.known.clear();
        }
        let settled = self.flood(state, from, aim, cuts);
        let distances = self.frontier.distances.clone();
        let way = self.descend(&distances, state, from, aim);
        self.known.insert((aim, doors), Field { distances, settled, made_at: state.moves, squares });
        way
    }

    /// The first step is priced as the room is now, so that a cut counts at once.
    fn descend(&self, distances: &Grid<u16>, state: &State, from: Spot, aim: Aim) -> Option<Way> {
        let here = Some(distances[from]).filter(|&distance| distance != UNREACHED)?;
        let is_strike = matches!(aim, Aim::Beside(_) | Aim::Cuts(_));
        let mut way = Way { moves: here, first: None };
        for step in Direction::ALL {
            let next = self.roads.layout.next(from, step);
            if distances[next] >= here {
                continue;
            }
            if is_strike && distances[next] == 0 {
                return Some(Way { moves: 1, first: Some((step, true)) });
            }
            if self.roads.steps(state)[from] & 1 << step as u8 != 0
                && let Some(cost) = Ingress::of(self.roads.layout, state, next).cost(step, self.digging)
                && distances[next] + cost <= way.moves
            {
                way = Way { moves: distances[next] + cost, first: Some((step, cost > 1)) };
            }
        }
        Some(way)
    }

    /// Returns the distance up to which it got.
    fn flood(&mut self, state: &State, until: Spot, aim: Aim, cuts: &[Spot]) -> u16 {
        let Roads { layout, tunnels, .. } = self.roads;
        let steps = self.roads.steps(state);
        self.seed(state, aim, cuts);
        while let Some((spot, distance)) = self.frontier.pop() {
            if distance > self.frontier.distances[until].saturating_add(MARGIN) {
                return distance;
            }
            let ingress =
                self.roads.fixed_ingresses[spot].unwrap_or_else(|| Ingress::of(layout, state, spot));
            if ingress == Ingress::Shut {
                continue;
            }
            for step in Direction::ALL {
                let from = layout.next(spot, opposite(step));
                if self.frontier.distances[from] > distance
                    && steps[from] & 1 << step as u8 != 0
                    && let Some(cost) = ingress.cost(step, self.digging)
                {
                    self.frontier.reach(from, distance.saturating_add(cost));
                }
            }
            if layout.sites[spot].terrain.is_tunnel() {
                for &(entrance, _) in tunnels.iter().filter(|&&(_, exit)| exit == spot) {
                    self.frontier.reach(entrance, distance.saturating_add(1));
                }
            }
        }
        UNREACHED
    }

    fn seed(&mut self, state: &State, aim: Aim, cuts: &[Spot]) {
        let layout = self.roads.layout;
        self.frontier.clear();
        match aim {
            Aim::Beside(spot) => self.seed_beside(&[spot]),
            Aim::Cuts(_) => self.seed_beside(cuts),
            Aim::Onto(spot) => self.frontier.reach(spot, 0),
            Aim::Trapdoors => {
                for &spot in &layout.trapdoors {
                    if spot != state.player && state.terrain(layout, spot).is_trapdoor() {
                        self.frontier.reach(spot, 0);
                    }
                }
            }
            Aim::Destinations => {
                for &(spot, moves) in &self.roads.arrivals {
                    self.frontier.reach(spot, moves);
                }
            }
        }
    }

    /// A sword reaches across any mark.
    fn seed_beside(&mut self, spots: &[Spot]) {
        let layout = self.roads.layout;
        for &spot in spots {
            self.frontier.distances[spot] = 0;
        }
        for near in spots.iter().flat_map(|&spot| layout.around(spot)) {
            if layout.is_inside(near) {
                self.frontier.reach(near, 1);
            }
        }
    }
}
