//! Guesses how far a state is from the goal, to rank states in a beam. No proof rests on it.
//!
//! The guess is the work left, and the way to the next subgoal: the mothers, then the tarstuff that must
//! go, then the last monsters, then the way out.

use ahash::HashMap;
use tarstuff_puzzle::{Goal, Kind};

use super::plan::Plan;
use crate::bounds::{UNREACHABLE, distances};
use crate::problem::Problem;
use crate::rules::{Actor, Gate, Grid, Item, Layer, Layout, Spot, State, Terrain};

/// What one step of walking weighs.
const STEP: u32 = 8;
const MOTHER: u32 = 800;
/// A monster that has not come to the player in so many turns is stuck somewhere, and must be fetched.
const STRAGGLING: u32 = 12;
/// More than the way to the next one, so that it pays to kill the one at hand.
const STRAGGLER: u32 = 400;
/// What it gains to be done with a subgoal, wherever the next one is.
const SUBGOAL: u32 = 100 * STRAGGLER;
/// More views than this are forgotten, all at once.
pub(super) const MOST_VIEWS: usize = 2048;

/// How a beam weighs progress against danger. No one way suits every room.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    square: u32,
    monster: u32,
    /// The steps that it is worth walking to avoid one square of tarstuff.
    digging: u16,
    /// For `most-babies`, the tenths of the turns for which the mothers are left alive.
    patience: u32,
}

impl Weights {
    pub(crate) const ALL: [Self; 2] = [
        Self { square: 32, monster: 18, digging: 4, patience: 3 },
        Self { square: 40, monster: 10, digging: 2, patience: 6 },
    ];
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subgoal {
    /// So many are left.
    Mothers(u32),
    Cut,
    Hunt(Spot),
    Arrive,
}

/// What is the same for all states with the same squares.
#[derive(Clone, Default)]
struct View {
    /// The cuts of the plan that are made.
    made: usize,
    /// Where there is cutting to do. With none, that subgoal is met.
    to_cut: Vec<Spot>,
    work: u32,
    /// The distances to each subgoal, unless it has no squares.
    fields: Vec<(Subgoal, Option<Grid<u16>>)>,
}

#[derive(Clone)]
pub(crate) struct Guide<'a> {
    pub(super) problem: &'a Problem,
    pub(super) plan: Option<&'a Plan>,
    weights: Weights,
    /// The gates that bar every way to the destination, or to the mothers.
    gates: Vec<Gate>,
    /// By the hash of the squares. `None` for those that have left the plan.
    views: HashMap<u64, Option<View>>,
}

pub(super) struct Guess {
    /// Lower is nearer the goal.
    pub(super) score: u32,
    /// The cuts of the plan that are made.
    pub(super) made: usize,
}

impl<'a> Guide<'a> {
    pub(crate) fn new(problem: &'a Problem, plan: Option<&'a Plan>, weights: Weights) -> Self {
        let gates =
            [Gate::Black, Gate::Red].into_iter().filter(|&gate| is_in_the_way(problem, gate)).collect();
        Self { problem, plan, weights, gates, views: HashMap::default() }
    }

    /// `None` if the state has left the plan.
    pub(super) fn guess(&mut self, state: &State, squares_hash: u64) -> Option<Guess> {
        if !self.views.contains_key(&squares_hash) {
            if self.views.len() == MOST_VIEWS {
                self.views.clear();
            }
            self.views.insert(squares_hash, self.view(state));
        }
        let Self { problem, plan, weights, .. } = *self;
        let view = self.views.get_mut(&squares_hash)?.as_mut()?;
        let subgoal = next_subgoal(problem, weights, view, state);
        // Off the plan there is no digging.
        let is_free = plan.is_none_or(|plan| view.made == plan.len() && !plan.is_binding);
        let way = view.way_to(subgoal, problem, is_free.then_some(weights.digging), state);
        let work = match subgoal {
            _ if problem.costs.goal == Goal::MostBabies => {
                problem.costs.babies_missed(state) * weights.square
            }
            // While a mother lives, what is cut grows back.
            Subgoal::Mothers(_) => 0,
            Subgoal::Cut | Subgoal::Hunt(_) | Subgoal::Arrive => view.work,
        };
        let later = match subgoal {
            Subgoal::Mothers(left) => {
                2 * SUBGOAL + left * (MOTHER + weights.square * problem.layout.len() as u32)
            }
            Subgoal::Cut => SUBGOAL,
            Subgoal::Hunt(_) | Subgoal::Arrive => 0,
        };
        let danger = weights.monster * state.counts.hostile;
        Some(Guess { score: later + work + way + danger, made: view.made })
    }

    fn view(&self, state: &State) -> Option<View> {
        let layout = &self.problem.layout;
        if let Some(plan) = self.plan {
            let headway = plan.headway(layout, state)?;
            let work = 2 * self.weights.square * (plan.len() - headway.made) as u32;
            return Some(View { made: headway.made, to_cut: headway.next, work, ..View::default() });
        }
        let Some(mut view) = self.cutting(state) else {
            // Running out of cuts must not look like being done.
            let work = SUBGOAL + self.weights.square * state.counts.tarstuff;
            return Some(View { to_cut: vec![state.player], work, ..View::default() });
        };
        if self.gates.contains(&Gate::Red) {
            view.to_cut.extend(layout.spots().filter(|&spot| state.terrain(layout, spot).is_trapdoor()));
            view.work += self.weights.square * state.counts.trapdoors;
        }
        Some(view)
    }

    /// The tarstuff that the goal wants gone. `None` if some must go, and nothing is left to do about it.
    fn cutting(&self, state: &State) -> Option<View> {
        let Problem { layout, costs, .. } = self.problem;
        let view = |to_cut, squares: u32| {
            Some(View { to_cut, work: self.weights.square * squares, ..View::default() })
        };
        let tarstuff = Kind::ALL.into_iter().flat_map(|kind| state.layers.spots(Layer::of(kind)));
        if matches!(costs.goal, Goal::Uncover | Goal::MostTargets) {
            return view(
                tarstuff.filter(|&spot| layout.sites[spot].is_target).collect(),
                3 * costs.covered(state),
            );
        }
        let may_stop = matches!(costs.goal, Goal::LeastLeft | Goal::MostBabies);
        let must_clear = costs.goal == Goal::Clear || self.gates.contains(&Gate::Black);
        if !may_stop && !must_clear {
            return view(Vec::new(), 0);
        }
        let mut to_cut: Vec<Spot> = tarstuff.filter(|&spot| state.is_cuttable(layout, spot)).collect();
        if to_cut.is_empty() && state.counts.tarstuff > 0 {
            let helps =
                |&spot: &Spot| matches!(state.item(layout, spot), Some(Item::Switcher(_) | Item::Fuse));
            to_cut.extend(layout.spots().filter(helps));
            if to_cut.is_empty() && !may_stop {
                return None;
            }
        }
        view(to_cut, state.counts.tarstuff)
    }
}

impl View {
    /// What the walk to a subgoal weighs.
    fn way_to(&mut self, subgoal: Subgoal, problem: &Problem, digging: Option<u16>, state: &State) -> u32 {
        const NEAR: u32 = 4;
        let steps = self.distance(subgoal, problem, digging, state);
        let digs_to_targets = problem.costs.goal == Goal::Uncover && digging.is_some();
        match subgoal {
            // Far steps weigh little, or the last cut in one place would look like a loss.
            Subgoal::Cut if steps > NEAR && !digs_to_targets => STEP * NEAR + (steps - NEAR),
            // Babies come by themselves, so the player may as well be on the way out.
            Subgoal::Hunt(_) => {
                let way_out = self.distance(Subgoal::Arrive, problem, digging, state);
                let stragglers = prey(state).filter(|actor| !is_fresh(actor, state)).count() as u32;
                STEP * steps + STEP / 2 * way_out + STRAGGLER * stragglers
            }
            Subgoal::Mothers(_) | Subgoal::Cut | Subgoal::Arrive => STEP * steps,
        }
    }

    fn distance(&mut self, subgoal: Subgoal, problem: &Problem, digging: Option<u16>, state: &State) -> u32 {
        const LOST: u32 = 200;
        const MOST_FIELDS: usize = 4;
        let known = self.fields.iter().position(|(known, _)| *known == subgoal).unwrap_or_else(|| {
            let goals = match subgoal {
                Subgoal::Mothers(_) => state.mothers().map(|(mother, _)| mother.spot).collect(),
                Subgoal::Cut => self.to_cut.clone(),
                Subgoal::Hunt(spot) => vec![spot],
                Subgoal::Arrive => problem.costs.destinations.clone(),
            };
            let layout = &problem.layout;
            let field = || distances(layout, &goals, |spot| step_cost(layout, state, spot, digging));
            self.fields.truncate(MOST_FIELDS - 1);
            self.fields.push((subgoal, (!goals.is_empty()).then(field)));
            self.fields.len() - 1
        });
        match self.fields[known].1.as_ref().map(|field| field[state.player]) {
            None => 0,
            Some(UNREACHABLE) => LOST,
            Some(distance) => distance.into(),
        }
    }
}

fn next_subgoal(problem: &Problem, weights: Weights, view: &View, state: &State) -> Subgoal {
    let Problem { layout, costs, .. } = problem;
    let is_farming = costs.goal == Goal::MostBabies
        && costs.max_moves.is_some_and(|most| 10 * state.moves < weights.patience * most);
    let mothers = state.mothers().count() as u32;
    if costs.must_kill && !is_farming && mothers > 0 {
        return Subgoal::Mothers(mothers);
    }
    if !view.to_cut.is_empty() {
        return Subgoal::Cut;
    }
    let urgency = |actor: &&Actor| (is_fresh(actor, state), layout.distance(actor.spot, state.player));
    match prey(state).min_by_key(urgency) {
        Some(nearest) if costs.must_kill => Subgoal::Hunt(nearest.spot),
        _ => Subgoal::Arrive,
    }
}

fn prey(state: &State) -> impl Iterator<Item = &Actor> {
    state.actors.iter().filter(|actor| actor.breed.is_hostile())
}

fn is_fresh(actor: &Actor, state: &State) -> bool {
    actor.born > 0 && state.moves < u32::from(actor.born) + STRAGGLING
}

/// What it takes to get onto a spot, counting what must first be done about it.
fn step_cost(layout: &Layout, state: &State, spot: Spot, digging: Option<u16>) -> Option<u16> {
    const DETOUR: u16 = 20;
    let terrain = state.terrain(layout, spot);
    let cost = match terrain {
        _ if terrain.is_walkable() => 1,
        Terrain::ClosedDoor | Terrain::ClosedGate(_) => DETOUR,
        _ if terrain.changed().is_walkable() => 2,
        _ => return None,
    };
    match state.item(layout, spot) {
        Some(Item::Orb | Item::Obstacle) => None,
        Some(Item::Bomb) => Some(cost + DETOUR),
        Some(Item::Tarstuff(_)) => Some(cost + digging?),
        _ => Some(cost),
    }
}

/// Whether closed gates of this colour cut every start off from the destinations, or from the mothers.
fn is_in_the_way(problem: &Problem, gate: Gate) -> bool {
    let Problem { layout, costs, roots, .. } = problem;
    let step_cost = |spot| {
        let terrain = roots[0].terrain(layout, spot);
        let can_open = terrain.changed().is_walkable() && terrain != Terrain::ClosedGate(gate);
        (terrain.is_walkable() || can_open).then_some(1)
    };
    let is_cut_off = |goals: &[Spot]| {
        let distances = distances(layout, goals, step_cost);
        !goals.is_empty() && roots.iter().all(|root| distances[root.player] == UNREACHABLE)
    };
    let mothers: Vec<Spot> = roots[0].mothers().map(|(mother, _)| mother.spot).collect();
    is_cut_off(&costs.destinations) || is_cut_off(&mothers)
}
