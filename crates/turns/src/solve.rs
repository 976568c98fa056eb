//! Shares the time between the explorer, which finds solutions, and the exact search, which proves them best.

use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_search::{Budget, Cost, Limit, Method, Outcome, Progress, astar, bfs};

use crate::exact::Space;
use crate::explore::{Plan, PlanStep, Team, Until};
use crate::problem::Problem;
use crate::route::Route;

/// A room with no more squares to stand on than this may well have few enough states.
const SMALL: usize = 90;
/// The turns that the explorer gets before the first try at all states, and the bytes of that try.
const FIRST_TURNS: u64 = 30_000;
const FIRST_BYTES: u64 = 4 << 20;

/// What is known about a room, and what is wanted.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// Cuts that meet the goal in the cut model. Most beams keep to them.
    pub plan: Vec<PlanStep>,
    /// Solutions to improve, or beginnings to go on from.
    pub routes: Vec<Route>,
    /// Whether any solution will do.
    pub stops_at_first: bool,
    /// Searches with different seeds try different things.
    pub seed: u64,
}

/// What a search came to.
#[non_exhaustive]
pub struct Searched {
    /// What it found and proved. Its `expanded` counts the turns played.
    pub outcome: Outcome<Route>,
    /// Without a solution, the play that came nearest to one.
    pub furthest: Option<Route>,
}

struct Search<'a> {
    problem: &'a Problem,
    team: Team<'a>,
    stops_at_first: bool,
    /// `None` once there is known to be no solution.
    bound: Option<Cost>,
    /// Of the search over all states.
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
) -> Searched {
    let problem = &Problem::new(puzzle.scene());
    let plan = Plan::new(&problem.layout, &hint.plan, false);
    let mut search = Search {
        problem,
        team: Team::new(problem, &plan, hint.seed),
        stops_at_first: hint.stops_at_first,
        bound: problem.roots.iter().filter_map(|root| problem.estimate(root)).min(),
        expanded: 0,
        stored: 0,
        peak_bytes: 0,
        on_progress,
    };
    let limit = match method {
        Method::Bfs | Method::AStar => {
            search.search_states(method, &budget.part(budget.remaining(), u64::MAX))
        }
        Method::Auto => {
            for route in &hint.routes {
                search.start_from(route);
            }
            search.alternate(budget);
            budget.exceeded()
        }
    };
    search.conclude(limit, budget)
}

impl Search<'_> {
    fn cost(&self) -> Option<Cost> {
        self.team.best().map(|found| found.cost)
    }

    fn is_closed(&self) -> bool {
        self.bound.is_none_or(|bound| self.cost().is_some_and(|cost| cost <= bound))
    }

    fn is_done(&self) -> bool {
        self.is_closed() || self.stops_at_first && self.cost().is_some()
    }

    fn tell(&self, cost: Option<Cost>, bound: Cost) {
        let costs = &self.problem.costs;
        (self.on_progress)(cost.map(|cost| costs.value(cost)), costs.bound(bound, cost));
    }

    /// Takes the best solution that these commands begin with, and else the way as far as the player lives.
    fn start_from(&mut self, route: &Route) {
        let Some(root) = self.problem.starts.iter().position(|&start| start == route.start) else { return };
        let Some(inputs) = self.problem.inputs(&route.commands) else { return };
        let (lived, found) = self.problem.follow(root, &inputs);
        self.team.lead(root, inputs[..lived].to_vec());
        if found.is_some_and(|found| self.team.offer(found)) {
            self.tell(self.cost(), self.bound.unwrap_or(0));
        }
    }

    /// A little of each search first, since many rooms need no more. The exact one gets its real share early in
    /// a small room, and else only after the explorer has had a good go.
    fn alternate(&mut self, budget: &Budget) {
        let layout = &self.problem.layout;
        let floor = layout.spots().filter(|&spot| layout.sites[spot].terrain.is_walkable()).count();
        self.explore(Until { cost: 0, turns: FIRST_TURNS, ..Until::SOLVED }, budget);
        if floor <= SMALL {
            self.search_states(Method::AStar, &budget.part(budget.remaining() / 2, u64::MAX));
        } else {
            self.search_states(Method::AStar, &budget.part(budget.remaining(), FIRST_BYTES));
            self.explore(Until { staleness: 1000 * FIRST_TURNS, ..Until::SOLVED }, budget);
            self.search_states(Method::AStar, &budget.part(budget.remaining() / 16, u64::MAX));
        }
        self.explore(Until { cost: 0, ..Until::SOLVED }, budget);
    }

    fn explore(&self, until: Until, budget: &Budget) {
        let Some(bound) = self.bound.filter(|_| !self.is_done()) else { return };
        let cost = if self.stops_at_first { Cost::MAX } else { until.cost.max(bound) };
        self.team.run(Until { cost, ..until }, budget, &|cost| self.tell(Some(cost), bound));
    }

    /// Returns what stopped it.
    fn search_states(&mut self, method: Method, budget: &Budget) -> Option<Limit> {
        let known = self.bound.filter(|_| !self.is_done())?;
        let space = Space::new(self.problem);
        let explored = self.cost();
        let tell = |progress: Progress| self.tell(progress.cost.into_iter().chain(explored).min(), known);
        let report =
            if method == Method::Bfs { bfs(&space, budget, tell) } else { astar(&space, budget, tell) };
        self.expanded += report.expanded;
        self.stored = report.stored;
        self.peak_bytes = self.peak_bytes.max(budget.peak_bytes());
        if let Some(path) = report.best {
            self.team.offer(space.solution_along(&path));
        }
        if space.is_complete() {
            self.bound = report.bound.map(|bound| bound.max(known));
            self.tell(self.cost(), self.bound.unwrap_or(known));
        }
        report.limit
    }

    fn conclude(self, limit: Option<Limit>, budget: &Budget) -> Searched {
        let best = self.team.best();
        debug_assert!(best.as_ref().is_none_or(|best| self.bound.is_some_and(|bound| bound <= best.cost)));
        let bound = self.bound.map(|bound| self.problem.costs.bound(bound, self.cost()));
        let furthest = self.team.furthest().filter(|_| best.is_none() && bound.is_some());
        let outcome = Outcome {
            // A search that stopped with time left had more states than it could store.
            limit: (!self.is_done()).then_some(limit.unwrap_or(Limit::Memory)),
            expanded: self.expanded + self.team.turns(),
            stored: self.stored,
            peak_bytes: budget.peak_bytes().max(self.peak_bytes),
            ..Outcome::new(best.map(|found| self.problem.route(found.root, &found.inputs)), bound)
        };
        Searched { outcome, furthest: furthest.map(|(root, inputs)| self.problem.route(root, &inputs)) }
    }
}
