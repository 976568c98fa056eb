//! Shares the time between the beams, which find solutions, and the exact search, which proves them best.

use tarstuff_puzzle::Solution;
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_search::{Budget, Cost, Limit, Method, Outcome, Progress, astar, bfs};

use crate::exact::Space;
use crate::explore::{Beam, Guide, Plan, PlanStep, Weights, trim};
use crate::problem::{Found, Problem};
use crate::route::Route;

/// The beams that come before the search over all states. Each later one is four times as wide again.
const NARROW: [usize; 3] = [4, 16, 64];
/// A room with no more squares to stand on than this may well have few enough states.
const SMALL: usize = 90;

/// What the cut model knows about a room.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// Cuts that meet the goal there. Half of the beams keep to them.
    pub plan: Vec<PlanStep>,
}

/// The best solution and bound so far.
struct Incumbent<'a> {
    problem: &'a Problem,
    best: Option<Found>,
    /// `None` once there is known to be no solution.
    bound: Option<Cost>,
    expanded: u64,
    stored: u64,
    peak_bytes: u64,
    on_progress: &'a (dyn Fn(Option<u32>, u32) + Sync),
}

/// Solves a puzzle on the current rayon pool. `on_progress` hears of each better value and bound.
pub fn solve(
    puzzle: &TurnPuzzle,
    hint: &Hint,
    method: Method,
    budget: &Budget,
    on_progress: &(dyn Fn(Option<u32>, u32) + Sync),
) -> Outcome<Route> {
    let problem = &Problem::new(puzzle.scene());
    let bound = problem.roots.iter().filter_map(|root| problem.estimate(root)).min();
    let mut incumbent =
        Incumbent { problem, best: None, bound, expanded: 0, stored: 0, peak_bytes: 0, on_progress };
    let limit = match method {
        Method::Bfs | Method::AStar => {
            incumbent.search_states(method, &budget.part(budget.remaining(), u64::MAX))
        }
        Method::Auto => {
            if let Some(commands) = puzzle.scene().solution.as_ref().and_then(Solution::commands)
                && let Some(inputs) = problem.inputs(&commands)
                && let Some(intended) = problem.solved_by(inputs)
            {
                incumbent.offer(intended);
            }
            incumbent.alternate(&Plan::new(&problem.layout, &hint.plan, false), budget);
            budget.exceeded()
        }
    };
    let bound = incumbent.bound.map(|bound| problem.costs.bound(bound, incumbent.cost()));
    Outcome {
        // A search that stopped with time left had more states than it could store.
        limit: (!incumbent.is_closed()).then_some(limit.unwrap_or(Limit::Memory)),
        expanded: incumbent.expanded,
        stored: incumbent.stored,
        peak_bytes: budget.peak_bytes().max(incumbent.peak_bytes),
        ..Outcome::new(incumbent.best.as_ref().map(|found| problem.route(found)), bound)
    }
}

impl Incumbent<'_> {
    fn cost(&self) -> Option<Cost> {
        self.best.as_ref().map(|found| found.cost)
    }

    fn is_closed(&self) -> bool {
        self.bound.is_none_or(|bound| self.cost().is_some_and(|cost| cost <= bound))
    }

    fn tell(&self, cost: Option<Cost>, bound: Cost) {
        let costs = &self.problem.costs;
        (self.on_progress)(cost.map(|cost| costs.value(cost)), costs.bound(bound, cost));
    }

    fn offer(&mut self, found: Found) {
        debug_assert!(self.bound.is_some_and(|bound| bound <= found.cost), "a solution beats the bound");
        if self.best.as_ref().is_none_or(|best| found.beats(best)) {
            self.tell(Some(found.cost), self.bound.unwrap_or(0));
            self.best = Some(found);
        }
    }

    /// Narrow beams, then A*, then ever wider beams until one would not fit.
    fn alternate(&mut self, plan: &Plan, budget: &Budget) {
        let mut width = 0;
        for narrow in NARROW {
            width = narrow;
            self.run_beams(width, plan, budget);
        }
        let layout = &self.problem.layout;
        let floor = layout.spots().filter(|&spot| layout.sites[spot].terrain.is_walkable()).count();
        let share = if floor <= SMALL { 2 } else { 16 };
        self.search_states(Method::AStar, &budget.part(budget.remaining() / share, u64::MAX));
        while !self.is_closed()
            && budget.exceeded().is_none()
            && let Some(wider) = width.checked_mul(4)
        {
            width = wider;
            self.run_beams(width, plan, budget);
        }
    }

    /// Runs a beam of this width with each set of weights: along the plan if there is one, and then freely.
    fn run_beams(&mut self, width: usize, plan: &Plan, budget: &Budget) {
        for weights in Weights::ALL {
            if !plan.is_empty() {
                self.run_beam(Guide::new(self.problem, Some(plan), weights), width, budget);
            }
            self.run_beam(Guide::new(self.problem, None, weights), width, budget);
        }
    }

    fn run_beam(&mut self, guide: Guide, width: usize, budget: &Budget) {
        if self.is_closed() {
            return;
        }
        let mut beam = Beam::new(guide, width);
        let found = beam.run(self.best.as_ref(), budget);
        self.expanded += beam.expanded;
        if let Some(found) = found {
            self.offer(trim(self.problem, found, budget));
        }
    }

    /// Returns what stopped it.
    fn search_states(&mut self, method: Method, budget: &Budget) -> Option<Limit> {
        let known = self.bound.filter(|_| !self.is_closed())?;
        let space = Space::new(self.problem);
        let tell = |progress: Progress| {
            let best = progress.cost.into_iter().chain(self.cost()).min();
            self.tell(best, known.max(progress.bound));
        };
        let report =
            if method == Method::Bfs { bfs(&space, budget, tell) } else { astar(&space, budget, tell) };
        self.expanded += report.expanded;
        self.stored = report.stored;
        self.peak_bytes = budget.peak_bytes();
        if let Some(path) = report.best {
            self.offer(trim(self.problem, space.solution_along(&path), budget));
        }
        if space.is_complete() {
            self.bound = report.bound.map(|bound| bound.max(known));
        }
        report.limit
    }
}
