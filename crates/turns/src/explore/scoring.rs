//! Scores the states of a beam by how much of its itinerary is left. Lower is better.

use ahash::HashMap;
use tarstuff_puzzle::turns::Direction;
use tarstuff_puzzle::{Goal, Kind};

use super::features::{HASHER, SERPENT_SQUARE, SMALL_FRY, hostile, serpent_squares, worth};
use super::fields::{Aim, Fields, MOST_FIELDS};
use super::itinerary::{Itinerary, MOVE, Stop, Task};
use super::roads::Roads;
use crate::rules::{Actor, Breed, Input, Item, Layer, Spot, State};

/// A monster that has not come to the player in so many moves is stuck somewhere, and must be fetched.
const STRAGGLING: u32 = 12;
/// More than the way to the next one, so that it pays to kill the one at hand.
const STRAGGLER: u32 = 50 * MOVE;
/// Each mother or queen, on an itinerary with a hunt.
const BREEDER: u32 = 100 * MOVE;
/// Until the hunt, so that beginning it does not look like a loss.
const HUNT_AHEAD: u32 = 200 * STRAGGLER;
/// Each square of tarstuff that is left to cut.
const SQUARE: u32 = 4 * MOVE;
/// Tarstuff that no cut is left for, so that running out of cuts does not look like being done.
const OUT_OF_CUTS: u32 = 1000 * STRAGGLER;
/// Each trapdoor that is left to drop, and each of those that the player could never leave.
const TRAPDOOR: u32 = 2 * STRAGGLER;
const FATAL_TRAPDOOR: u32 = 100 * STRAGGLER;
/// Where there is no way, the straight line counts, after this many moves.
const LOST: u32 = 60;

/// The cutting that is left in a room.
#[derive(Default)]
struct Cutting {
    /// Where to strike next.
    spots: Vec<Spot>,
    work: u32,
    /// The cuts of the plan that are made.
    made: usize,
}

pub(super) struct Scorer<'a> {
    roads: &'a Roads<'a>,
    fields: Fields<'a>,
    /// By the hash of the squares. `None` for a room that has left the plan.
    cuttings: HashMap<u64, Option<Cutting>>,
    /// For each stop, what it and the later ones gain, but for kills.
    gains: Vec<u32>,
    /// By tag, what the kill of a monster gains.
    bounties: Vec<u32>,
    /// Of the way that was last weighed.
    stride: Option<Direction>,
    /// Whether the itinerary has such a task.
    cuts: bool,
    hunts: bool,
    drops_trapdoors: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub(super) points: u32,
    /// The first stop that is not done.
    pub(super) stop: usize,
    /// The cuts of the plan that are made.
    pub(super) made: usize,
    /// The player's next step, if the way goes on over open ground.
    pub(super) stride: Option<Direction>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(roads: &'a Roads<'a>) -> Self {
        Self {
            roads,
            fields: Fields::new(roads),
            cuttings: HashMap::default(),
            gains: Vec::new(),
            bounties: Vec::new(),
            stride: None,
            cuts: false,
            hunts: false,
            drops_trapdoors: false,
        }
    }

    pub(super) fn begin(&mut self, itinerary: &Itinerary) {
        let has = |is: fn(Task) -> bool| itinerary.stops.iter().any(|stop| is(stop.task));
        self.cuts = has(|task| matches!(task, Task::Cut(_)));
        self.hunts = has(|task| task == Task::Hunt);
        self.drops_trapdoors = has(|task| task == Task::DropTrapdoors);
        self.fields.reset(itinerary.weights.digging);
        self.cuttings.clear();
        self.bounties.clear();
        self.gains.clear();
        let mut total = 0;
        for stop in itinerary.stops.iter().rev() {
            if let Task::Kill(tag) = stop.task {
                self.bounties.resize(self.bounties.len().max(usize::from(tag) + 1), 0);
                self.bounties[usize::from(tag)] = stop.gain;
            } else {
                total += stop.gain;
            }
            self.gains.push(total);
        }
        self.gains.reverse();
    }

    /// `stop` is the first that was not done before the last command. `None` if the state has left the plan.
    pub(super) fn score(
        &mut self,
        itinerary: &Itinerary,
        state: &State,
        mut stop: usize,
        last: Option<Input>,
    ) -> Option<Score> {
        let squares =
            if self.cuts || itinerary.keeps_to_plan { self.study_squares(itinerary, state) } else { 0 };
        let bare = Cutting::default();
        let cuttings = std::mem::take(&mut self.cuttings);
        let score = cuttings.get(&squares).map_or(Some(&bare), Option::as_ref).map(|cutting| {
            while itinerary.stops.get(stop).is_some_and(|&next| self.is_done(next, state, last, cutting)) {
                stop += 1;
            }
            let current = itinerary.stops.get(stop).copied();
            let way = current.map_or(0, |current| self.way(current, state, squares, &cutting.spots));
            // While a mother lives, what is cut grows back.
            let is_futile =
                state.mothers().next().is_some() && self.roads.problem.costs.goal != Goal::MostBabies;
            let work =
                if self.cuts && is_futile { SQUARE * self.roads.layout.len() as u32 } else { cutting.work };
            let later = self.gains.get(stop).copied().unwrap_or(0);
            let points = later
                + way
                + work
                + self.monsters(itinerary, state, current)
                + self.squares(itinerary, state);
            Score { points, stop, made: cutting.made, stride: self.stride.take() }
        });
        self.cuttings = cuttings;
        score
    }

    fn monsters(&self, itinerary: &Itinerary, state: &State, current: Option<Stop>) -> u32 {
        let weights = itinerary.weights;
        let is_hunting = current.is_some_and(|stop| stop.task == Task::Hunt);
        let is_before_hunt = self.hunts && !is_hunting;
        let mut points = weights.monsters.max(4) * SERPENT_SQUARE * serpent_squares(state);
        for actor in hostile(state) {
            points += weights.monsters * worth(actor.breed);
            points += self.bounties.get(usize::from(actor.tag)).unwrap_or(&0);
            if self.hunts && actor.breed.multiplies() {
                points += BREEDER;
            }
            if is_hunting && !is_fresh(actor, state) {
                points += STRAGGLER;
            }
        }
        if is_before_hunt && state.counts.hostile > 0 {
            points += HUNT_AHEAD;
        }
        let around = self.roads.layout.around(state.player);
        let adjacent =
            around.into_iter().filter(|&spot| state.layers.has(Layer::Occupied, spot)).count() as u32;
        points + weights.danger * adjacent * adjacent
    }

    fn squares(&self, itinerary: &Itinerary, state: &State) -> u32 {
        let layout = self.roads.layout;
        let mut points = itinerary.weights.tarstuff * state.counts.tarstuff;
        if self.drops_trapdoors {
            let is_trapdoor = |spot| state.terrain(layout, spot).is_trapdoor();
            points += TRAPDOOR * state.counts.trapdoors + FATAL_TRAPDOOR * self.roads.fatal_trapdoors(state);
            if is_trapdoor(state.player) {
                // Warnsdorff's rule: first the trapdoors with the fewest others around them.
                let others =
                    layout.around(state.player).into_iter().filter(|&spot| is_trapdoor(spot)).count();
                points = points - TRAPDOOR / 2 + MOVE * others as u32;
            }
        }
        points
    }

    fn is_done(&self, stop: Stop, state: &State, last: Option<Input>, cutting: &Cutting) -> bool {
        let layout = self.roads.layout;
        let Some((spot, facing)) = doer(stop, state) else { return true };
        match stop.task {
            Task::Kill(tag) => hostile(state).all(|actor| actor.tag != tag),
            Task::Strike(target) => last.is_some() && layout.next(spot, facing) == target,
            Task::Visit(target, wanted) => {
                let has_fallen =
                    layout.sites[target].terrain.is_trapdoor() && state.layers.has(Layer::Changed, target);
                has_fallen || spot == target && wanted.is_none_or(|wanted| wanted == facing)
            }
            Task::Give(input) => {
                last == Some(input)
                    || matches!(last, Some(Input::Place(_))) && matches!(input, Input::Place(_))
            }
            Task::DropTrapdoors => state.counts.trapdoors == 0,
            Task::Cut(until) => cutting.spots.is_empty() || state.moves >= until,
            Task::HuntBreeders => !state.actors.iter().any(|actor| actor.breed.multiplies()),
            Task::Hunt => state.counts.hostile == 0,
            Task::Arrive => false,
            Task::Linger(until) => state.moves >= until,
        }
    }

    /// What the way to the current stop weighs.
    fn way(&mut self, stop: Stop, state: &State, squares: u64, cuts: &[Spot]) -> u32 {
        const NEAR: u32 = 4 * MOVE;
        let Some((from, facing)) = doer(stop, state) else { return 0 };
        let layout = self.roads.layout;
        let nearest = |is_prey: &dyn Fn(&Actor) -> bool| {
            let remoteness = |actor: &&Actor| {
                (actor.breed == Breed::Serpent, is_fresh(actor, state), layout.distance(from, actor.spot))
            };
            hostile(state)
                .filter(|actor| is_prey(actor))
                .min_by_key(remoteness)
                .map(|prey| Aim::Beside(prey.spot))
        };
        let aim = match stop.task {
            Task::Kill(tag) => nearest(&|actor| actor.tag == tag),
            Task::HuntBreeders => nearest(&|actor| actor.breed.multiplies()),
            Task::Hunt => nearest(&|_| true),
            Task::Strike(spot) => Some(Aim::Beside(spot)),
            Task::Visit(spot, _) => Some(Aim::Onto(spot)),
            Task::DropTrapdoors => Some(Aim::Trapdoors),
            Task::Cut(_) => Some(Aim::Cuts(squares)),
            Task::Arrive => Some(Aim::Destinations),
            Task::Give(_) | Task::Linger(_) => None,
        };
        let Some(aim) = aim else { return 0 };
        let doors = self.roads.doors_hash(state);
        let Some(way) = self.fields.way(state, doors, from, aim, cuts) else {
            let straight =
                if let Aim::Beside(spot) | Aim::Onto(spot) = aim { layout.distance(from, spot) } else { 0 };
            return MOVE * (LOST + straight);
        };
        if let (None, Some((step, false))) = (stop.double, way.first) {
            self.stride = Some(step);
        }
        let turning = match (stop.task, way.first) {
            (Task::Visit(_, Some(wanted)), _) => (MOVE + 1) * eighths_between(facing, wanted),
            (_, Some((step, true))) => MOVE / 2 * eighths_between(facing, step),
            (_, Some((step, false))) => eighths_between(facing, step),
            (_, None) => 0,
        };
        let walk = MOVE * u32::from(way.moves);
        match stop.task {
            // Far steps weigh little, or the last cut in one place would look like a loss.
            Task::Cut(_) if walk > NEAR => NEAR + (walk - NEAR + turning) / 4,
            // Babies come by themselves, so the player may as well be on the way out.
            Task::Hunt if !self.roads.arrivals.is_empty() => {
                let way_out = self.fields.way(state, doors, state.player, Aim::Destinations, &[]);
                walk + turning + MOVE / 4 * way_out.map_or(LOST, |way| way.moves.into())
            }
            _ => walk + turning,
        }
    }

    /// Works out the cutting that is left, unless that is known. Returns the key to it.
    fn study_squares(&mut self, itinerary: &Itinerary, state: &State) -> u64 {
        let babies = if self.roads.problem.costs.goal == Goal::MostBabies { state.babies } else { 0 };
        let squares = HASHER.hash_one((state.layers.scenery(), babies));
        if !self.cuttings.contains_key(&squares) {
            if self.cuttings.len() == 4 * MOST_FIELDS {
                self.cuttings.clear();
            }
            let cutting = match self.roads.plan.filter(|_| itinerary.keeps_to_plan) {
                Some(plan) => plan.headway(self.roads.layout, state).map(|headway| Cutting {
                    spots: headway.next,
                    work: 4 * SQUARE * (plan.len() - headway.made) as u32,
                    made: headway.made,
                }),
                None => Some(self.free_cutting(state)),
            };
            self.cuttings.insert(squares, cutting);
        }
        squares
    }

    fn free_cutting(&self, state: &State) -> Cutting {
        let layout = self.roads.layout;
        let costs = &self.roads.problem.costs;
        let tarstuff = Kind::ALL.into_iter().flat_map(|kind| state.layers.spots(Layer::of(kind)));
        if matches!(costs.goal, Goal::Uncover | Goal::MostTargets) {
            let spots = tarstuff.filter(|&spot| layout.sites[spot].is_target).collect();
            return Cutting { spots, work: STRAGGLER * costs.covered(state), made: 0 };
        }
        let mut spots: Vec<Spot> = tarstuff.filter(|&spot| state.is_cuttable(layout, spot)).collect();
        let left =
            if costs.goal == Goal::MostBabies { costs.babies_missed(state) } else { state.counts.tarstuff };
        let mut work = SQUARE * left;
        if spots.is_empty() && state.counts.tarstuff > 0 {
            let helps =
                |&spot: &Spot| matches!(state.item(layout, spot), Some(Item::Switcher(_) | Item::Fuse));
            spots.extend(self.roads.pickups.iter().copied().filter(helps));
            if spots.is_empty() && !matches!(costs.goal, Goal::LeastLeft | Goal::MostBabies) {
                work += OUT_OF_CUTS;
            }
        }
        Cutting { spots, work, made: 0 }
    }
}

/// Where the one who does a task stands and faces. `None` if that double has died.
fn doer(stop: Stop, state: &State) -> Option<(Spot, Direction)> {
    match stop.double {
        None => Some((state.player, state.facing)),
        Some(double) => state.doubles().nth(double).map(|double| (double.spot, double.facing)),
    }
}

fn is_fresh(actor: &Actor, state: &State) -> bool {
    worth(actor.breed) == SMALL_FRY && actor.born > 0 && state.moves < u32::from(actor.born) + STRAGGLING
}

fn eighths_between(one: Direction, other: Direction) -> u32 {
    let clockwise = (8 + other as u32 - one as u32) % 8;
    clockwise.min(8 - clockwise)
}
