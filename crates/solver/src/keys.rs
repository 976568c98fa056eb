//! Looks for keys that play a solution of the cut model, or that carry other keys on to a victory.

use std::time::Duration;

use tarstuff_proof::Failure;
use tarstuff_puzzle::turns::{Command, Key, Start, TurnPuzzle};
use tarstuff_puzzle::{Goal, Puzzle, Solution, Status};
use tarstuff_search::{Budget, Limit};
use tarstuff_turns::{PlanStep, Route, Stuck};

use crate::turns::{plan, planning_time, played};
use crate::{InternalError, Options, bridge};

/// The most that the search for a way out may take.
const WALK_OUT_TIME: Duration = Duration::from_secs(2);

/// What came of trying to play a solution of the cut model with keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keyed {
    /// These keys make its cuts, and meet the goal.
    Played(Route),
    /// No attempt that made this cut, counted from 1, lived to kill every monster.
    Fatal(usize, PlanStep),
    /// No attempt got to make this cut, counted from 1.
    Unmade(usize, PlanStep),
    /// Every cut was made safely, but no attempt met the goal after that.
    GoalUnmet,
    /// A limit was hit, when the best attempt had made so many cuts.
    Stopped(Limit, usize),
    /// The solution is not legal even in the cut model.
    Illegal(Failure),
    /// No solution was given, and the cut model has none.
    NoPlan,
}

/// Looks for keys that play a solution of the cut model, by default its best. Unless `in_order`, its
/// cuts may come in any order. The search is a beam, so a failure proves nothing.
pub fn find_keys(
    puzzle: &TurnPuzzle,
    solution: Option<&Solution>,
    in_order: bool,
    options: &Options,
) -> Result<Keyed, InternalError> {
    let scene = puzzle.scene();
    let budget = options.budget();
    let goal =
        if Goal::OF_CUTS.contains(&scene.goal) && solution.is_none() { scene.goal } else { Goal::Clear };
    let Some(relaxed) = bridge::in_cuts(scene, goal) else { return Ok(Keyed::NoPlan) };
    let chosen = match solution {
        Some(given) => given.clone(),
        None => match find_plan(&relaxed, options)? {
            Ok(best) => best,
            Err(failed) => return Ok(failed),
        },
    };
    let steps = match bridge::steps(&relaxed, &chosen) {
        Ok(steps) => steps,
        Err(failure) => return Ok(Keyed::Illegal(failure)),
    };
    let pool = options.pool()?;
    let follow =
        |in_order, budget: &Budget| pool.install(|| tarstuff_turns::follow(puzzle, &steps, in_order, budget));
    let in_any_order =
        if in_order { None } else { follow(false, &budget.part(budget.remaining() / 2, u64::MAX)).ok() };
    // Only in a fixed order is there one cut to blame.
    let followed = in_any_order.map_or_else(|| follow(true, &budget), Ok);
    match (followed, budget.exceeded()) {
        (Ok(route), _) => played(puzzle, &route).map(|_| Keyed::Played(route)),
        (Err(stuck), Some(limit)) => Ok(Keyed::Stopped(limit, stuck.made)),
        (Err(stuck), None) => Ok(blame(stuck, &steps)),
    }
}

/// The cut model's best solution. A quick try usually finds one, and otherwise it gets all the time.
fn find_plan(relaxed: &Puzzle, options: &Options) -> Result<Result<Solution, Keyed>, InternalError> {
    let mut planned = plan(relaxed, planning_time(options), options)?;
    if planned.claim.status == Status::Unknown {
        planned = plan(relaxed, options.time_limit.saturating_sub(planning_time(options)), options)?;
    }
    let failed = planned.limit.map_or(Keyed::NoPlan, |limit| Keyed::Stopped(limit, 0));
    Ok(planned.claim.solution.ok_or(failed))
}

fn blame(stuck: Stuck, steps: &[PlanStep]) -> Keyed {
    let Stuck { made, survived, .. } = stuck;
    if made > survived {
        return Keyed::Fatal(made, steps[made - 1].clone());
    }
    steps.get(made).map_or(Keyed::GoalUnmet, |step| Keyed::Unmade(made + 1, step.clone()))
}

/// Carries keys on until the player leaves the room conquered, if a short search finds how with keys alone.
pub fn walk_out(puzzle: &TurnPuzzle, start: Start, keys: &[Key], options: &Options) -> Option<Vec<Key>> {
    let route = Route::new(start, keys.iter().copied().map(Command::Press).collect());
    let victory = carry_to_victory(puzzle, &route, options)?;
    (victory.keys.len() == victory.commands.len()).then_some(victory.keys)
}

/// The same for a route that may have placements and switches, and may gain more.
#[doc(hidden)]
pub fn carry_to_victory(puzzle: &TurnPuzzle, route: &Route, options: &Options) -> Option<Route> {
    let budget = options.budget().part(WALK_OUT_TIME, u64::MAX);
    options.pool().ok()?.install(|| tarstuff_turns::walk_out(puzzle, route, &budget))
}
