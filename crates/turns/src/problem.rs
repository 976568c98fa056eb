//! A room and its goal, ready to be searched, and the solutions that searches hand to each other.

use tarstuff_puzzle::turns::{Command, Exit, Scene, Start};
use tarstuff_search::Cost;

use crate::bounds::{DeadEnd, Estimator};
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
    /// One problem, or one for each way in if the player must leave by another. Each is made in its turn.
    pub(crate) fn all_of(scene: &Scene) -> impl ExactSizeIterator<Item = Self> {
        let ways_in =
            if scene.leave_by.contains(&Exit::Other) { scene.ways_in() } else { vec![scene.starts.clone()] };
        ways_in.into_iter().map(|starts| Self::new(scene, starts))
    }

    /// The same ways out must count for all these starts.
    pub(crate) fn new(scene: &Scene, starts: Vec<Start>) -> Self {
        let layout = Layout::new(scene);
        let costs = CostModel::new(scene, &layout, starts[0].square);
        Self {
            roots: starts.iter().map(|&start| Turn::enter(&layout, start).state).collect(),
            estimator: Estimator::new(&layout, &costs),
            starts,
            layout,
            costs,
        }
    }

    /// The least that is left to pay, or `None` if the goal cannot be met from here.
    pub(crate) fn estimate(&self, state: &State) -> Option<Cost> {
        self.estimator.estimate(&self.costs, state)
    }

    /// Why the goal cannot be met from the first start, if a dead end shows that for every start.
    pub(crate) fn dead_end(&self, tarstuff_stays: bool) -> Option<DeadEnd> {
        let mut dead_ends =
            self.roots.iter().map(|root| DeadEnd::of(&self.layout, &self.costs, root, tarstuff_stays));
        dead_ends.next()?.filter(|_| dead_ends.all(|dead_end| dead_end.is_some()))
    }

    /// The state after these commands, if the game takes them all.
    pub(crate) fn after(&self, state: &State, inputs: &[Input]) -> Option<State> {
        let mut turn = Turn::resume(&self.layout, state.clone());
        inputs.iter().all(|&input| turn.play(input)).then_some(turn.state)
    }

    /// How many of these commands the player lives through, and the best solution that they begin with.
    pub(crate) fn follow(&self, root: usize, inputs: &[Input]) -> (usize, Option<Found>) {
        let mut turn = Turn::resume(&self.layout, self.roots[root].clone());
        let mut best: Option<(Cost, usize)> = None;
        let mut lived = 0;
        while lived < inputs.len() && turn.play(inputs[lived]) && !self.costs.is_lost(&turn.state) {
            lived += 1;
            if let Some(cost) = self.costs.cost(&turn.state)
                && best.is_none_or(|(least, _)| cost < least)
            {
                best = Some((cost, lived));
            }
        }
        (lived, best.map(|(cost, moves)| Found { root, inputs: inputs[..moves].to_vec(), cost }))
    }

    pub(crate) fn route(&self, root: usize, inputs: &[Input]) -> Route {
        Route::new(self.starts[root], inputs.iter().map(|input| input.command(&self.layout)).collect())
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
