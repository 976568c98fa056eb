//! Searches that start from what someone already has: cuts to make, or keys to carry on.

use tarstuff_puzzle::Goal;
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_search::Budget;

use super::beam::Beam;
use super::guide::{Guide, Weights};
use super::plan::{Plan, PlanStep, Stuck};
use crate::problem::{Found, Problem};
use crate::route::Route;

/// Finds keys that make a plan's steps, and then meet the goal. Its beams widen until one succeeds or
/// tries every state, or the budget is spent. On the current rayon pool.
pub fn follow(
    puzzle: &TurnPuzzle,
    plan: &[PlanStep],
    in_order: bool,
    budget: &Budget,
) -> Result<Route, Stuck> {
    const WIDTHS: [usize; 6] = [1 << 4, 1 << 6, 1 << 8, 1 << 10, 1 << 12, 1 << 14];
    let problem = &Problem::new(puzzle.scene());
    let plan = Plan::new(&problem.layout, plan, in_order).binding();
    let mut stuck = Stuck::default();
    let mut best: Option<Found> = None;
    for width in WIDTHS {
        // One more width after the first success makes the keys a good deal shorter.
        let is_last = best.is_some();
        for weights in Weights::ALL {
            let mut beam = Beam::new(Guide::new(problem, Some(&plan), weights), width);
            best = beam.run(best.as_ref(), budget).or(best);
            stuck = stuck.max(beam.stuck);
        }
        if is_last || budget.exceeded().is_some() {
            break;
        }
    }
    best.map(|found| problem.route(&found)).ok_or(stuck)
}

/// Carries a solution on to a victory: out of the room, with that conquered.
pub fn walk_out(puzzle: &TurnPuzzle, route: &Route, budget: &Budget) -> Option<Route> {
    const WIDTHS: [usize; 2] = [1 << 6, 1 << 10];
    let mut scene = puzzle.scene().clone();
    scene.goal = Goal::Win;
    scene.max_turns = None;
    scene.starts = vec![route.start];
    let mut problem = Problem::new(&scene);
    let inputs = problem.inputs(&route.commands)?;
    problem.roots = vec![problem.after(&problem.roots[0], &inputs)?];
    let run = |width| Beam::new(Guide::new(&problem, None, Weights::ALL[0]), width).run(None, budget);
    let rest = problem.route(&WIDTHS.into_iter().find_map(run)?);
    Some(Route::new(route.start, [&route.commands[..], &rest.commands].concat()))
}
