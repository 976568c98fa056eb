//! Beam search along an itinerary: of the states after each move, only so many of the best go on.
//!
//! It spreads over the player's squares, since many near copies of one state die together.

use ahash::HashSet;
use fastrand::Rng;
use tarstuff_puzzle::turns::{Key, MAX_TURNS};
use tarstuff_search::{Budget, Cost};

use super::features::HASHER;
use super::itinerary::{Itinerary, Task, pick};
use super::placements;
use super::plan::Stuck;
use super::roads::Roads;
use super::scoring::{Score, Scorer};
use crate::problem::Found;
use crate::rules::{Encoding, Grid, Input, Spot, State, Turn};

/// What a state pays if the whole beam is on its square, and for each move in which it was.
const CROWDING: u32 = 160;
const LINGERING: u32 = 16;
/// A beam that is done goes on for so many moves, to show that the player survives that.
const AFTERMATH: u32 = 2;
/// Up to this width, with no monster near, a beam tries only the next step of its way and one key at random.
const HASTY: usize = 3;

#[derive(Clone, Copy)]
struct Link {
    /// Its place in the beam before.
    parent: u32,
    input: Input,
}

#[derive(Clone, Copy)]
struct Candidate {
    rank: u64,
    score: Score,
    spot: Spot,
    link: Link,
}

/// Commands from one of the states that a beam began with.
pub(super) struct Trail {
    pub(super) root: usize,
    pub(super) inputs: Vec<Input>,
}

#[derive(Default)]
pub(super) struct Leg {
    /// The best solution that it met.
    pub(super) solution: Option<Found>,
    /// To the best state, and to the last if that is another.
    pub(super) trails: Vec<Trail>,
    pub(super) stuck: Stuck,
}

/// It is kept from one search to the next for its allocations.
pub(super) struct Beam<'a> {
    roads: &'a Roads<'a>,
    scorer: Scorer<'a>,
    encoding: Encoding,
    turn: Turn<'a>,
    /// The first `scores.len()` of them are the beam.
    states: Vec<State>,
    scores: Vec<Score>,
    spare: Vec<State>,
    candidates: Vec<Candidate>,
    links: Vec<Vec<Link>>,
    seen: HashSet<u64>,
    /// How many states on each square went on, since the score last improved.
    visits: Grid<u32>,
    crowds: Grid<u32>,
    inputs: Vec<Input>,
    words: Vec<u64>,
    /// The turns played so far.
    pub(super) turns: u64,
}

/// What one search is asked.
pub(super) struct Brief<'a> {
    pub(super) itinerary: &'a Itinerary,
    pub(super) width: usize,
    /// It looks for solutions that cost no more than this.
    pub(super) ceiling: Cost,
    pub(super) budget: &'a Budget,
}

impl<'a> Beam<'a> {
    pub(super) fn new(roads: &'a Roads<'a>) -> Self {
        Self {
            roads,
            scorer: Scorer::new(roads),
            encoding: Encoding::new(roads.layout),
            turn: Turn::resume(roads.layout, State::default()),
            states: Vec::new(),
            scores: Vec::new(),
            spare: Vec::new(),
            candidates: Vec::new(),
            links: Vec::new(),
            seen: HashSet::default(),
            visits: roads.layout.filled(0),
            crowds: roads.layout.filled(0),
            inputs: Vec::new(),
            words: Vec::new(),
            turns: 0,
        }
    }

    /// The most bytes that a search of this width holds for so many moves, from states like this one.
    pub(super) fn bytes(state: &State, width: usize, moves: usize) -> u64 {
        let per_move = size_of::<Link>() + 2 * size_of::<u64>();
        (width * (4 * state.bytes() + 2 * Key::ALL.len() * size_of::<Candidate>() + moves * per_move)) as u64
    }

    /// Gives back what a wide search took.
    pub(super) fn shrink(&mut self) {
        *self = Self { turns: self.turns, ..Self::new(self.roads) };
    }

    pub(super) fn run(&mut self, roots: &[State], brief: &Brief, rng: &mut Rng) -> Leg {
        let itinerary = brief.itinerary;
        self.begin(roots, itinerary);
        let mut leg = Leg::default();
        let mut lowest = u32::MAX;
        let mut best_at = None;
        let mut end = itinerary.most_moves.min(MAX_TURNS.saturating_sub(roots[0].moves));
        let mut last_gain = 0;
        while (self.links.len() as u32) < end.min(last_gain + itinerary.patience) {
            if self.links.len() % 16 == 15 && brief.budget.exceeded().is_some() {
                break;
            }
            self.expand(brief, &mut leg, rng);
            let Some((place, score)) = self.choose(brief.width) else { break };
            if score.points < lowest {
                lowest = score.points;
                last_gain = self.links.len() as u32;
                best_at = Some((self.links.len(), place));
                self.visits.fill(0);
            }
            if score.stop == itinerary.stops.len() {
                end = end.min(self.links.len() as u32 + AFTERMATH);
            }
        }
        if let Some(best) = best_at {
            let trail_to =
                |(moves, place): (usize, usize)| self.trace(moves - 1, self.links[moves - 1][place]);
            let last = (self.links.len(), 0);
            leg.trails.push(trail_to(best));
            if last != best {
                leg.trails.push(trail_to(last));
            }
        }
        leg
    }

    fn begin(&mut self, roots: &[State], itinerary: &Itinerary) {
        self.scorer.begin(itinerary);
        self.links.clear();
        self.seen.clear();
        self.visits.fill(0);
        self.scores.clear();
        self.states.resize_with(self.states.len().max(roots.len()), State::default);
        for (state, root) in self.states.iter_mut().zip(roots) {
            state.clone_from(root);
            self.scores.push(self.scorer.score(itinerary, root, 0, None).unwrap_or_default());
        }
    }

    fn expand(&mut self, brief: &Brief, leg: &mut Leg, rng: &mut Rng) {
        self.candidates.clear();
        for parent in 0..self.scores.len() {
            if parent % 256 == 255 && brief.budget.exceeded().is_some() {
                return;
            }
            self.list_inputs(parent, brief, rng);
            for at in 0..self.inputs.len() {
                let link = Link { parent: parent as u32, input: self.inputs[at] };
                self.turn.state.clone_from(&self.states[parent]);
                self.turns += 1;
                if self.turn.play(link.input) {
                    self.weigh(link, brief, leg, rng);
                }
            }
        }
    }

    /// The commands that are worth trying.
    fn list_inputs(&mut self, parent: usize, brief: &Brief, rng: &mut Rng) {
        let state = &self.states[parent];
        let layout = self.roads.layout;
        self.inputs.clear();
        let given = brief.itinerary.stops.get(self.scores[parent].stop).map(|stop| stop.task);
        if let Some(Task::Give(input)) = given {
            self.inputs.push(input);
        }
        if state.condition.placing.is_some() {
            self.turn.state.clone_from(state);
            if !matches!(self.inputs[..], [Input::Place(spot)] if self.turn.can_place(spot)) {
                self.inputs.extend(placements::choose(self.roads, &self.turn, None, rng).map(Input::Place));
            }
            return;
        }
        let is_calm = || state.actors.iter().all(|actor| layout.distance(actor.spot, state.player) > 2);
        if let Some(step) = self.scores[parent].stride
            && brief.width <= HASTY
            && is_calm()
        {
            self.inputs.extend([Key::Move(step), pick(rng, &Key::ALL)].map(Input::Press));
            return;
        }
        let is_distinct = |key: &Key| !matches!(*key, Key::Move(step) if state.only_waits(layout, step));
        self.inputs.extend(Key::ALL.into_iter().filter(is_distinct).map(Input::Press));
        self.inputs.extend(state.clones().map(|clone| Input::SwitchTo(clone.spot)));
    }

    /// Takes the state that the turn has come to as a solution or as a candidate, if it could be either.
    fn weigh(&mut self, link: Link, brief: &Brief, leg: &mut Leg, rng: &mut Rng) {
        let problem = self.roads.problem;
        let state = &self.turn.state;
        let ceiling = leg.solution.as_ref().map_or(brief.ceiling, |found| found.cost.saturating_sub(1));
        let paid = problem.costs.per_move() * state.moves;
        if problem.estimate(state).is_none_or(|rest| paid + rest > ceiling) {
            return;
        }
        let stop = self.scores[link.parent as usize].stop;
        let Some(score) = self.scorer.score(brief.itinerary, state, stop, Some(link.input)) else { return };
        let survived = if state.counts.hostile == 0 { score.made } else { 0 };
        leg.stuck = leg.stuck.max(Stuck { made: score.made, survived });
        if let Some(cost) = problem.costs.cost(state)
            && cost <= ceiling
            && leg.solution.as_ref().is_none_or(|found| cost < found.cost)
            && self.roads.plan.is_none_or(|plan| plan.is_satisfied(score.made))
        {
            let Trail { root, inputs } = self.trace(self.links.len(), link);
            leg.solution = Some(Found { root, inputs, cost });
        }
        if state.ending.is_none() {
            let rank = (score.points + rng.u32(..brief.itinerary.weights.noise)).into();
            self.candidates.push(Candidate { rank, score, spot: state.player, link });
        }
    }

    /// Makes the next beam. Returns the place and score of its best state.
    fn choose(&mut self, width: usize) -> Option<(usize, Score)> {
        self.rank(width);
        self.scores.clear();
        let mut links = Vec::with_capacity(width);
        let mut best: Option<(usize, Score)> = None;
        for at in 0..self.candidates.len() {
            let Candidate { score, spot, link, .. } = self.candidates[at];
            self.turn.state.clone_from(&self.states[link.parent as usize]);
            self.turn.play(link.input);
            self.turns += 1;
            self.encoding.encode(&self.turn.state, &mut self.words);
            if !self.seen.insert(HASHER.hash_one((&self.words, score.stop))) {
                continue;
            }
            if self.spare.len() == links.len() {
                self.spare.push(State::default());
            }
            std::mem::swap(&mut self.spare[links.len()], &mut self.turn.state);
            if best.is_none_or(|(_, best)| score.points < best.points) {
                best = Some((links.len(), score));
            }
            self.visits[spot] += 1;
            self.scores.push(score);
            links.push(link);
            if links.len() == width {
                break;
            }
        }
        std::mem::swap(&mut self.states, &mut self.spare);
        if best.is_some() {
            self.links.push(links);
        }
        best
    }

    /// Each candidate pays for the better ones on its square, and for earlier ones there that got nowhere.
    fn rank(&mut self, width: usize) {
        self.candidates.sort_unstable_by_key(|candidate| candidate.rank);
        for candidate in &mut self.candidates {
            let penalty = CROWDING * self.crowds[candidate.spot] + LINGERING * self.visits[candidate.spot];
            candidate.rank = candidate.rank * width as u64 + u64::from(penalty);
            self.crowds[candidate.spot] += 1;
        }
        for candidate in &self.candidates {
            self.crowds[candidate.spot] = 0;
        }
        self.candidates.sort_unstable_by_key(|candidate| candidate.rank);
    }

    /// The commands that end with this link, which follows so many moves.
    fn trace(&self, moves: usize, mut link: Link) -> Trail {
        let mut inputs = vec![link.input];
        for earlier in self.links[..moves].iter().rev() {
            link = earlier[link.parent as usize];
            inputs.push(link.input);
        }
        inputs.reverse();
        Trail { root: link.parent as usize, inputs }
    }
}
