//! Finds keys that meet a goal. [`beam`] finds them in any room, and [`space`] proves them best in a small one.

mod beam;
mod estimate;
mod field;
mod guide;
mod packing;
mod plan;
mod space;
#[cfg(test)]
mod tests;
mod trim;

use tarstuff_puzzle::turns::{Key, Scene, Start, TurnPuzzle};
use tarstuff_puzzle::{Goal, Solution};
use tarstuff_search::{Budget, Cost, Limit, Progress, astar, bfs};

use self::beam::{Beam, Found};
use self::estimate::Estimator;
use self::guide::{Guide, Temper};
use self::plan::Plan;
pub use self::plan::{PlanStep, Stuck};
use self::space::Space;
use crate::aim::Aim;
use crate::rules::{Stage, State, Turn};

/// Beams up to this width come before the search over all states.
const NARROW: usize = 64;
/// A room with no more squares to stand on than this may well have few enough states.
const SMALL: usize = 90;

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Ever wider beams, with a try at A* between them.
    Auto,
    /// Breadth first over all states.
    Bfs,
    /// A* over all states.
    AStar,
}

/// What the cut model knows about a room.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// Cuts that meet the goal there. Half of the beams keep to them.
    pub plan: Vec<PlanStep>,
}

/// Keys, and the start from which they are played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// Where the player comes in.
    pub start: Start,
    /// One for each turn.
    pub keys: Vec<Key>,
}

/// What a search found and proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The best solution found.
    pub best: Option<Route>,
    /// No solution is better than this, in the goal's own units. `None` proves the goal impossible.
    pub bound: Option<u32>,
    /// What stopped the search before it had proven that.
    pub limit: Option<Limit>,
    /// How many times a state's keys were tried.
    pub expanded: u64,
    /// How many states the search over all states kept.
    pub stored: u64,
    /// The most memory that it held.
    pub peak_bytes: u64,
}

/// A room and its goal, ready to be searched.
struct Problem {
    stage: Stage,
    aim: Aim,
    starts: Vec<Start>,
    /// The room after each start.
    roots: Vec<State>,
    estimator: Estimator,
}

impl Problem {
    fn new(scene: &Scene) -> Self {
        let stage = Stage::new(scene);
        let (aim, starts) = (Aim::new(scene, &stage), scene.starts.clone());
        let roots = starts.iter().map(|&start| Turn::enter(&stage, start).state).collect();
        Self { estimator: Estimator::new(&stage, &aim), stage, aim, starts, roots }
    }

    fn route(&self, found: Found) -> Route {
        Route { start: self.starts[found.root], keys: found.keys }
    }
}

/// The best solution and bound so far.
struct Record<'a> {
    problem: &'a Problem,
    best: Option<Found>,
    /// `None` once there is known to be no solution.
    bound: Option<Cost>,
    expanded: u64,
    on_progress: &'a (dyn Fn(Option<u32>, u32) + Sync),
}

/// Solves a puzzle on the current rayon pool. `on_progress` hears of each better value and bound.
pub fn solve(
    puzzle: &TurnPuzzle,
    hint: &Hint,
    method: Method,
    budget: &Budget,
    on_progress: &(dyn Fn(Option<u32>, u32) + Sync),
) -> Outcome {
    let problem = &Problem::new(puzzle.scene());
    let bound = problem
        .roots
        .iter()
        .filter_map(|root| problem.estimator.estimate(&problem.stage, &problem.aim, root))
        .min();
    let mut record = Record { problem, best: None, bound, expanded: 0, on_progress };
    let own = puzzle.scene().solution.as_ref().and_then(Solution::keys).filter(|_| method == Method::Auto);
    own.into_iter().flat_map(|keys| trim::found_by(problem, keys)).for_each(|found| record.offer(found));
    let plan = Plan::new(&problem.stage, &hint.plan, false);
    let mut widths = std::iter::successors(Some(4), |width: &usize| width.checked_mul(4)).peekable();
    let states_budget = match method {
        Method::Bfs | Method::AStar => budget.part(budget.remaining(), u64::MAX),
        Method::Auto => {
            while let Some(width) = widths.next_if(|&width| width <= NARROW) {
                record.widen(width, &plan, budget);
            }
            let is_small =
                problem.stage.cells.iter().filter(|cell| cell.ground.is_walkable()).count() <= SMALL;
            budget.part(budget.remaining() / if is_small { 2 } else { 16 }, u64::MAX)
        }
    };
    let (stored, mut limit) = record.search_states(method, &states_budget);
    if method == Method::Auto {
        // A beam that would not fit is refused, and that ends the search.
        while let Some(width) = widths.next().filter(|_| !record.is_closed() && budget.exceeded().is_none()) {
            record.widen(width, &plan, budget);
        }
        limit = budget.exceeded();
    }
    Outcome {
        bound: record.bound.map(|bound| problem.aim.bound(bound, record.cost())),
        limit: limit.or(Some(Limit::Memory)).filter(|_| !record.is_closed()),
        expanded: record.expanded,
        stored,
        peak_bytes: budget.peak_bytes().max(states_budget.peak_bytes()),
        best: record.best.map(|found| problem.route(found)),
    }
}

impl Record<'_> {
    fn cost(&self) -> Option<Cost> {
        self.best.as_ref().map(|found| found.cost)
    }

    fn is_closed(&self) -> bool {
        self.bound.is_none_or(|bound| self.cost().is_some_and(|cost| cost <= bound))
    }

    fn tell(&self, cost: Option<Cost>, bound: Cost) {
        let aim = &self.problem.aim;
        (self.on_progress)(cost.map(|cost| aim.value(cost)), aim.bound(bound, cost));
    }

    fn offer(&mut self, found: Found) {
        if self.best.as_ref().is_none_or(|best| found.beats(best)) {
            self.tell(Some(found.cost), self.bound.unwrap_or(0));
            self.best = Some(found);
        }
    }

    /// Runs a beam of this width in each temper, with and without the plan.
    fn widen(&mut self, width: usize, plan: &Plan, budget: &Budget) {
        let plans = [Some(plan).filter(|plan| !plan.is_empty()), None];
        for (temper, &plan) in Temper::ALL
            .into_iter()
            .flat_map(|temper| plans[usize::from(plan.is_empty())..].iter().map(move |plan| (temper, plan)))
        {
            if !self.is_closed() {
                let mut beam = Beam::new(self.problem, Guide::new(self.problem, plan, temper), width);
                let found = beam.run(self.best.as_ref(), budget);
                self.expanded += beam.expanded;
                found.into_iter().for_each(|found| self.offer(trim::trim(self.problem, found, budget)));
            }
        }
    }

    /// Returns how many states it kept, and what stopped it.
    fn search_states(&mut self, method: Method, budget: &Budget) -> (u64, Option<Limit>) {
        let Some(known) = self.bound.filter(|_| !self.is_closed()) else { return (0, None) };
        let space = Space::new(self.problem);
        let best = |cost: Option<Cost>| cost.into_iter().chain(self.cost()).min();
        let tell = |progress: Progress| self.tell(best(progress.cost), known.max(progress.bound));
        let report =
            if method == Method::Bfs { bfs(&space, budget, tell) } else { astar(&space, budget, tell) };
        self.expanded += report.expanded;
        report
            .best
            .into_iter()
            .for_each(|path| self.offer(trim::trim(self.problem, space.keys_along(&path), budget)));
        if space.is_complete() {
            self.bound = report.bound.map(|bound| bound.max(known));
        }
        (report.stored, report.limit)
    }
}

/// Finds keys that make a plan's steps, and then meet the goal. Its beams widen until one succeeds or
/// tries every state, or the budget is spent. On the current rayon pool.
pub fn follow(
    puzzle: &TurnPuzzle,
    plan: &[PlanStep],
    in_order: bool,
    budget: &Budget,
) -> Result<Route, Stuck> {
    const WIDEST: usize = 1 << 14;
    let problem = &Problem::new(puzzle.scene());
    let plan = Plan::new(&problem.stage, plan, in_order).binding();
    let (mut stuck, mut best): (_, Option<Found>) = (Stuck::default(), None);
    for width in
        std::iter::successors(Some(NARROW / 4), |width| Some(4 * width)).take_while(|&width| width <= WIDEST)
    {
        let had_one = best.is_some();
        for temper in Temper::ALL {
            let mut beam = Beam::new(problem, Guide::new(problem, Some(&plan), temper), width);
            best = beam.run(best.as_ref(), budget).or(best);
            stuck = stuck.max(beam.stuck);
        }
        // One more width after the first success makes the keys a good deal shorter.
        if had_one || budget.exceeded().is_some() {
            break;
        }
    }
    best.map(|found| problem.route(found)).ok_or(stuck)
}

/// Carries a solution on to a victory: out of the room, with no hostile monster alive.
pub fn walk_out(puzzle: &TurnPuzzle, start: Start, keys: &[Key], budget: &Budget) -> Option<Vec<Key>> {
    const WIDEST: usize = 1 << 10;
    let mut scene = puzzle.scene().clone();
    (scene.goal, scene.max_turns, scene.starts) = (Goal::Win, None, vec![start]);
    let mut problem = Problem::new(&scene);
    let mut turn = Turn::resume(&problem.stage, problem.roots.pop()?);
    for &key in keys {
        turn.state.ending.is_none().then(|| turn.play(key))?;
    }
    problem.roots.push(turn.state);
    let run =
        |width| Beam::new(&problem, Guide::new(&problem, None, Temper::ALL[0]), width).run(None, budget);
    [NARROW, WIDEST].into_iter().find_map(run).map(|found| [keys, &found.keys].concat())
}
