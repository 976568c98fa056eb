//! Every goal as one cost to minimise, and the least that can still be left to pay.

use tarstuff_puzzle::Goal;
use tarstuff_puzzle::turns::{Ground, Scene};
use tarstuff_search::Cost;

use crate::rules::{Ending, GROWTH_PERIOD, Spot, Stage, State};

/// Where the goal is about squares and then turns, one square outweighs any number of turns.
const PER_SQUARE: Cost = 1 << 16;

pub(crate) struct Aim {
    pub(crate) goal: Goal,
    pub(crate) max_turns: Option<u32>,
    pub(crate) targets: Vec<Spot>,
    /// Where the player must get to: the targets for `reach`, and the ways out for `win`.
    pub(crate) destinations: Vec<Spot>,
    /// Whether a solution must leave no hostile monster alive.
    pub(crate) must_kill: bool,
    /// No play gives more.
    most_babies: u32,
}

/// No play gives more babies than this.
pub fn most_babies(scene: &Scene) -> u32 {
    Aim::new(scene, &Stage::new(scene)).most_babies
}

impl Aim {
    pub(crate) fn new(scene: &Scene, stage: &Stage) -> Self {
        let spots = || 0..stage.cells.len();
        let targets: Vec<Spot> = spots().filter(|&spot| stage.cells[spot].target).collect();
        let destinations = match scene.goal {
            Goal::Reach => targets.clone(),
            Goal::Win => spots()
                .filter(|&spot| stage.is_exit[spot] || stage.cells[spot].ground == Ground::Stairs)
                .collect(),
            _ => Vec::new(),
        };
        // Each square of tarstuff gives a baby at most, and so does each square in each growth.
        let growths = scene.max_turns.filter(|_| scene.has_mother()).map_or(0, |turns| turns / GROWTH_PERIOD);
        let most_babies = stage.cells.iter().filter(|cell| cell.kind().is_some()).count() as u32
            + growths * (scene.width() * scene.height()) as u32;
        let must_kill = match scene.goal {
            Goal::Reach => false,
            Goal::Win => !stage.is_peaceful(),
            _ => true,
        };
        Self { goal: scene.goal, max_turns: scene.max_turns, targets, destinations, must_kill, most_babies }
    }

    /// What stopping here costs on top of the turns, or `None` if the goal is not met.
    pub(crate) fn finish(&self, state: &State) -> Option<Cost> {
        if matches!(state.ending, Some(Ending::Died(_)))
            || self.max_turns.is_some_and(|most| state.turn > most)
        {
            return None;
        }
        match self.goal {
            Goal::Reach => self.targets.contains(&state.player).then_some(0),
            _ if state.hostile > 0 && self.must_kill => None,
            Goal::Clear => (state.tarstuff == 0).then_some(0),
            Goal::Uncover => (self.covered(state) == 0).then_some(0),
            Goal::MostBabies => Some(self.babies_missed(state)),
            Goal::LeastLeft => Some(PER_SQUARE * state.tarstuff),
            Goal::MostTargets => Some(PER_SQUARE * self.covered(state)),
            Goal::Win => state.ending.map(|_| 0),
            _ => Some(0),
        }
    }

    pub(crate) fn babies_missed(&self, state: &State) -> u32 {
        self.most_babies - state.babies
    }

    pub(crate) fn covered(&self, state: &State) -> u32 {
        self.targets.iter().filter(|&&target| state.kind(target).is_some()).count() as u32
    }

    pub(crate) fn per_turn(&self) -> Cost {
        (self.goal != Goal::MostBabies).into()
    }

    /// What a solution that stops here costs.
    pub(crate) fn cost(&self, state: &State) -> Option<Cost> {
        Some(self.finish(state)? + self.per_turn() * state.turn)
    }

    /// A cost in the goal's own units.
    pub(crate) fn value(&self, cost: Cost) -> u32 {
        match self.goal {
            Goal::MostBabies => self.most_babies - cost,
            Goal::LeastLeft | Goal::MostTargets => cost % PER_SQUARE,
            _ => cost,
        }
    }

    /// A bound on the cost in the goal's own units. Turns are bounded only among plays that lose as few squares.
    pub(crate) fn bound(&self, bound: Cost, best: Option<Cost>) -> u32 {
        let is_about_squares = matches!(self.goal, Goal::LeastLeft | Goal::MostTargets);
        if is_about_squares && best.is_none_or(|best| best / PER_SQUARE != bound / PER_SQUARE) {
            0
        } else {
            self.value(bound)
        }
    }
}
