//! Searches that start from what someone already has: cuts to make, or commands to carry on.

use tarstuff_puzzle::Goal;
use tarstuff_puzzle::turns::TurnPuzzle;
use tarstuff_search::Budget;

use super::plan::{Plan, PlanStep, Stuck};
use super::team::{Team, Until};
use crate::problem::{Found, Problem};
use crate::route::Route;

/// A search gives up once so many turns, for each square of the room, have got no further.
const STALENESS: u64 = 20_000;

/// Finds commands that make a plan's steps, and then meet the goal. On the current rayon pool.
pub fn follow(
    puzzle: &TurnPuzzle,
    plan: &[PlanStep],
    in_order: bool,
    budget: &Budget,
) -> Result<Route, Stuck> {
    let mut furthest = Stuck::default();
    for problem in Problem::all_of(puzzle.scene()) {
        let plan = Plan::new(&problem.layout, plan, in_order).binding();
        match find_and_polish(&problem, &plan, budget) {
            Ok(found) => return Ok(problem.route(found.root, &found.inputs)),
            Err(stuck) => furthest = furthest.max(stuck),
        }
    }
    Err(furthest)
}

/// Carries a solution on to a victory: out of the room, with that conquered.
pub fn walk_out(puzzle: &TurnPuzzle, route: &Route, budget: &Budget) -> Option<Route> {
    let mut scene = puzzle.scene().clone();
    scene.goal = Goal::Win;
    scene.max_turns = None;
    let mut problem = Problem::new(&scene, vec![route.start]);
    let inputs = problem.inputs(&route.commands)?;
    problem.roots = vec![problem.after(&problem.roots[0], &inputs)?];
    problem.estimate(&problem.roots[0])?;
    let found = find_and_polish(&problem, &Plan::new(&problem.layout, &[], false), budget).ok()?;
    Some(Route::new(
        route.start,
        [&route.commands[..], &problem.route(found.root, &found.inputs).commands].concat(),
    ))
}

/// Spends as much on shortening the first solution as on finding it, and a little more.
fn find_and_polish(problem: &Problem, plan: &Plan, budget: &Budget) -> Result<Found, Stuck> {
    const POLISH_PER_MOVE: u64 = 4000;
    let team = Team::new(problem, plan, 0);
    team.run(Until { staleness: STALENESS * problem.layout.len() as u64, ..Until::SOLVED }, budget, &|_| ());
    let first = team.best().ok_or_else(|| team.stuck())?;
    let turns = 2 * team.turns() + POLISH_PER_MOVE * first.inputs.len() as u64;
    team.run(Until { cost: 0, turns, ..Until::SOLVED }, budget, &|_| ());
    Ok(team.best().unwrap_or(first))
}
