//! Shares the time between the explorer, which finds solutions, and the exact search, which proves them best.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_search::{Budget, Cost, Limit, Method, Outcome, Progress, astar, bfs};

use crate::exact::Space;
use crate::explore::{Plan, Team, Until, shortfall};
use crate::problem::Problem;
use crate::request::{Furthest, Hint, Listener, Searched};
use crate::route::Route;
use crate::rules::Input;

/// A room with no more squares to stand on than this may well have few enough states.
const SMALL: usize = 90;
/// The turns that the explorer gets before the first try at all states, and the bytes of that try.
const FIRST_TURNS: u64 = 30_000;
const FIRST_BYTES: u64 = 4 << 20;
/// In a larger room, the explorer then goes on until so many turns have got no further.
const GOOD_GO: u64 = 1000 * FIRST_TURNS;
/// The listener gets a route this often.
const KEEP_EVERY: Duration = Duration::from_secs(2);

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
    listener: &'a Listener<'a>,
    last_kept: Mutex<Instant>,
}

/// Solves a puzzle on the current rayon pool.
pub fn solve(
    puzzle: &TurnPuzzle,
    hint: &Hint,
    method: Method,
    budget: &Budget,
    listener: &Listener,
) -> Searched {
    let mut problems = Problem::all_of(puzzle.scene());
    let mut searched: Option<Searched> = None;
    while let Some(problem) = problems.next() {
        let share = budget.part(budget.remaining() / (1 + problems.len() as u32), u64::MAX);
        let earlier = searched.as_ref().and_then(|searched| searched.outcome.solution.as_ref());
        let earlier = earlier.map(|route| route.commands.len() as u32);
        if earlier.is_some() && hint.stops_at_first {
            share.finish_early();
        }
        // With several ways in, the bound of one says nothing of the room.
        let is_whole = searched.is_none() && problems.len() == 0;
        let on_progress = |value: Option<u32>, bound| {
            (listener.on_progress)(value.into_iter().chain(earlier).min(), if is_whole { bound } else { 0 });
        };
        let new =
            solve_one(&problem, hint, method, &share, &Listener { on_progress: &on_progress, ..*listener });
        searched = Some(match searched {
            Some(old) => old.or(new),
            None => new,
        });
    }
    searched.expect("a puzzle has a start")
}

/// The value of the best solution that a route begins with.
pub fn best_value(puzzle: &TurnPuzzle, route: &Route) -> Option<u32> {
    let problem = Problem::new(puzzle.scene(), vec![route.start]);
    let (_, found) = problem.follow(0, &problem.inputs(&route.commands)?);
    Some(problem.costs.value(found?.cost))
}

fn solve_one(
    problem: &Problem,
    hint: &Hint,
    method: Method,
    budget: &Budget,
    listener: &Listener,
) -> Searched {
    // Breadth-first search is the reference, so it does without.
    if method != Method::Bfs
        && let Some(dead_end) = problem.dead_end(hint.tarstuff_stays)
    {
        return Searched { outcome: Outcome::new(None, None), dead_end: Some(dead_end), furthest: None };
    }
    let plan = Plan::new(&problem.layout, &hint.plan, false);
    let mut search = Search {
        problem,
        team: Team::new(problem, &plan, hint.seed),
        stops_at_first: hint.stops_at_first,
        bound: problem.roots.iter().filter_map(|root| problem.estimate(root)).min(),
        expanded: 0,
        stored: 0,
        peak_bytes: 0,
        listener,
        last_kept: Mutex::new(Instant::now()),
    };
    for route in &hint.routes {
        search.start_from(route);
    }
    let limit = match method {
        Method::Bfs | Method::AStar => {
            search.search_states(method, &budget.part(budget.remaining(), u64::MAX))
        }
        Method::Auto => {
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
        (self.listener.on_progress)(cost.map(|cost| costs.value(cost)), costs.bound(bound, cost));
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
            self.explore(Until { staleness: GOOD_GO, ..Until::SOLVED }, budget);
            self.search_states(Method::AStar, &budget.part(budget.remaining() / 16, u64::MAX));
        }
        self.explore(Until { cost: 0, ..Until::SOLVED }, budget);
    }

    fn explore(&self, until: Until, budget: &Budget) {
        let Some(bound) = self.bound.filter(|_| !self.is_done()) else { return };
        let cost = if self.stops_at_first { Cost::MAX } else { until.cost.max(bound) };
        self.team.run(Until { cost, ..until }, budget, &|better| match better {
            Some(cost) => self.tell(Some(cost), bound),
            None => self.keep_if_due(),
        });
    }

    fn keep_if_due(&self) {
        let Ok(mut last_kept) = self.last_kept.try_lock() else { return };
        if last_kept.elapsed() >= KEEP_EVERY {
            *last_kept = Instant::now();
            let best = self.team.best().map(|found| (found.root, found.inputs));
            if let Some((root, inputs)) = best.or_else(|| self.team.furthest()) {
                (self.listener.on_route)(self.problem.route(root, &inputs));
            }
        }
    }

    /// Returns what stopped it.
    fn search_states(&mut self, method: Method, budget: &Budget) -> Option<Limit> {
        let known = self.bound.filter(|_| !self.is_done())?;
        let space = Space::new(self.problem);
        let explored = self.cost();
        let tell = |progress: Progress| {
            self.tell(progress.cost.into_iter().chain(explored).min(), known);
            if self.stops_at_first && progress.cost.is_some() {
                budget.finish_early();
            }
        };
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
        // With time left, it either wanted no more, or had more states than it could store.
        let stopped_by = if self.is_done() { Limit::Time } else { Limit::Memory };
        let limit = limit.filter(|_| !self.is_done());
        let outcome = Outcome {
            limit: (!self.is_closed()).then_some(limit.unwrap_or(stopped_by)),
            expanded: self.expanded + self.team.turns(),
            stored: self.stored,
            peak_bytes: budget.peak_bytes().max(self.peak_bytes),
            ..Outcome::new(best.map(|found| self.problem.route(found.root, &found.inputs)), bound)
        };
        Searched {
            outcome,
            dead_end: None,
            furthest: furthest.and_then(|(root, inputs)| self.describe(root, &inputs)),
        }
    }

    fn describe(&self, root: usize, inputs: &[Input]) -> Option<Furthest> {
        let first = &self.problem.roots[root];
        let last = self.problem.after(first, inputs)?;
        Some(Furthest {
            route: self.problem.route(root, inputs),
            shortfall: shortfall(self.problem, first, &last),
        })
    }
}
