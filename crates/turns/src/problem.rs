//! A room and its goal, ready to be searched, and the solutions that searches hand to each other.

use tarstuff_puzzle::turns::{Command, Scene, Start};
use tarstuff_search::Cost;

use crate::bounds::Estimator;
use crate::cost::CostModel;
use crate::route::Route;
use crate::rules::{Input, Layout, State, Turn};

pub(crate) struct Problem {
    pub(crate) layout: Layout,
    pub(crate) costs: CostModel,
    pub(crate) starts: Vec<Start>,
    /// The room after each start.
    pub(crate) roots: Vec<State>,
    estimator: Estimator,
}

/// A solution.
#[derive(Clone)]
pub(crate) struct Found {
    /// Which start it uses.
    pub(crate) root: usize,
    pub(crate) inputs: Vec<Input>,
    pub(crate) cost: Cost,
}

impl Problem {
    pub(crate) fn new(scene: &Scene) -> Self {
        let layout = Layout::new(scene);
        let costs = CostModel::new(scene, &layout);
        Self {
            starts: scene.starts.clone(),
            roots: scene.starts.iter().map(|&start| Turn::enter(&layout, start).state).collect(),
            estimator: Estimator::new(&layout, &costs),
            layout,
            costs,
        }
    }

    /// The least that is left to pay, or `None` if the goal cannot be met from here.
    pub(crate) fn estimate(&self, state: &State) -> Option<Cost> {
        self.estimator.estimate(&self.costs, state)
    }

    /// The state after these commands, if the game takes them all.
    pub(crate) fn after(&self, state: &State, inputs: &[Input]) -> Option<State> {
        let mut turn = Turn::resume(&self.layout, state.clone());
        inputs.iter().all(|&input| turn.play(input)).then_some(turn.state)
    }

    /// These commands as a solution, if they are one from some start.
    pub(crate) fn solved_by(&self, inputs: Vec<Input>) -> Option<Found> {
        let cost_from = |root: usize| self.costs.cost(&self.after(&self.roots[root], &inputs)?);
        let (root, cost) = (0..self.roots.len()).find_map(|root| Some((root, cost_from(root)?)))?;
        Some(Found { root, inputs, cost })
    }

    pub(crate) fn route(&self, found: &Found) -> Route {
        Route::new(
            self.starts[found.root],
            found.inputs.iter().map(|input| input.command(&self.layout)).collect(),
        )
    }

    /// `None` if one names a square outside the room.
    pub(crate) fn inputs(&self, commands: &[Command]) -> Option<Vec<Input>> {
        commands.iter().map(|&command| Input::of(command, &self.layout)).collect()
    }
}

impl Found {
    pub(crate) fn beats(&self, other: &Self) -> bool {
        (self.cost, self.inputs.len()) < (other.cost, other.inputs.len())
    }
}
