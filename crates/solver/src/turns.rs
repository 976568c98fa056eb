//! Runs the turn model, led by the cut model, and replays its keys before anyone sees them.

use std::time::Duration;

use tarstuff_proof::{Failure, Position, replay};
use tarstuff_puzzle::turns::{DoorColour, Ground, Key, Scene, Start, Thing, TurnPuzzle};
use tarstuff_puzzle::{Action, Claim, Corner, Goal, Overrides, Puzzle, Room, Setup, Solution, Status};
use tarstuff_search::{Budget, Limit};
use tarstuff_turns::{Hint, Method, PlanStep, Play, Route, Stuck};

use crate::{Algorithm, Answer, InternalError, Options, Progress, Stats};

/// The cut model gets this share of the time, and no more than a second.
const PLANNING_SHARE: u32 = 8;

pub(crate) fn solve(
    puzzle: &TurnPuzzle,
    options: &Options,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Answer, InternalError> {
    let (scene, budget, mut hint) = (puzzle.scene(), options.budget(), Hint::default());
    let method = match options.algorithm {
        Algorithm::Auto => Method::Auto,
        Algorithm::Bfs => Method::Bfs,
        Algorithm::AStar => Method::AStar,
    };
    let goal = planning_goal(scene).filter(|_| method == Method::Auto && !scene.has_mother());
    if let Some(relaxed) = goal.and_then(|goal| in_cuts(scene, goal)) {
        let planned = plan(&relaxed, options)?;
        if planned.claim.status == Status::Impossible
            && relaxed.goal() == scene.goal
            && is_covered_by_cuts(scene)
        {
            let (claim, reason) = (
                planned.claim.clone(),
                format!("even with no monsters, {}; the turn model has no certificates", planned.reason),
            );
            return Ok(Answer { claim, reason, ..planned });
        }
        hint.plan = planned
            .claim
            .solution
            .map_or(Ok(Vec::new()), |solution| steps(&relaxed, &solution))
            .unwrap_or_default();
    }
    let report = |value, bound| on_progress(Progress::new(value, Some(bound)));
    let outcome = options.pool()?.install(|| tarstuff_turns::solve(puzzle, &hint, method, &budget, &report));

    let best = outcome.best.as_ref().map(|route| played(puzzle, route)).transpose()?;
    let mut claim = Claim::new(scene.goal, best, outcome.bound, None);
    if outcome.limit.is_some() && claim.status == Status::Optimal {
        // As few turns as can be, for fewer squares than might be.
        claim.status = Status::Feasible;
    }
    let how = match outcome.stored {
        _ if outcome.limit.is_some() => "the search over all states did not finish".to_owned(),
        _ if scene.goal == Goal::Win && !scene.has_way_out() => {
            "the room has no known way out: no stairs, and no edge with a room beyond it to step into"
                .to_owned()
        }
        0 => "by counting the steps and strikes needed".to_owned(),
        states => format!("by search over {states} states"),
    };
    let start = outcome.best.map(|route| route.start);
    Ok(Answer {
        claim,
        start: start.map(|start| start.square),
        facing: start.map(|start| start.facing),
        reason: format!("{how}; the turn model has no certificates"),
        limit: outcome.limit,
        stats: Stats { expanded: outcome.expanded, stored: outcome.stored, peak_bytes: outcome.peak_bytes },
        certificate: None,
    })
}

/// The solution, and its value when played afresh.
fn played(puzzle: &TurnPuzzle, route: &Route) -> Result<(Solution, u32), InternalError> {
    let (_, value) = play(puzzle, route.start, &route.keys)?;
    Ok((Solution::from_keys(route.keys.iter().copied()), value))
}

fn play(puzzle: &TurnPuzzle, start: Start, keys: &[Key]) -> Result<(Play, u32), InternalError> {
    let mut play = Play::new(puzzle, start);
    keys.iter().for_each(|&key| play.press(key));
    let value = play.value().filter(|_| play.turns() as usize == keys.len());
    Ok((play, value.ok_or_else(|| InternalError::new("the keys do not meet the goal".to_owned()))?))
}

/// The squares that an answer leaves covered, if its goal cares about that before turns.
pub(crate) fn squares_lost(puzzle: &TurnPuzzle, answer: &Answer) -> Result<usize, InternalError> {
    let Some((start, keys)) = answer.route() else { return Ok(0) };
    let (scene, (play, _)) = (puzzle.scene(), play(puzzle, start, &keys)?);
    let counts =
        |square| scene.goal == Goal::LeastLeft || scene.goal == Goal::MostTargets && scene[square].target;
    Ok(scene.squares().filter(|&square| counts(square) && play.cell(square).kind().is_some()).count())
}

/// The goal of the cut model whose solution would help.
fn planning_goal(scene: &Scene) -> Option<Goal> {
    let has_black_gate =
        scene.squares().any(|square| scene[square].ground == Ground::Closed(DoorColour::Black));
    match scene.goal {
        Goal::Reach | Goal::Conquer | Goal::Win => has_black_gate.then_some(Goal::Clear),
        goal => Some(goal),
    }
}

fn plan(puzzle: &Puzzle, options: &Options) -> Result<Answer, InternalError> {
    let time_limit = (options.time_limit / PLANNING_SHARE).min(Duration::from_secs(1));
    let options = Options {
        time_limit,
        algorithm: Algorithm::Auto,
        certify: false,
        fewest_cuts: true,
        ..options.clone()
    };
    crate::solve(&puzzle.clone().into(), &options, &|_| ())
}

/// The room in the cut model, with every doubt settled in the player's favour.
fn in_cuts(scene: &Scene, goal: Goal) -> Option<Puzzle> {
    let mut room = Room::new(scene.width(), scene.height()).ok()?;
    scene.squares().for_each(|square| room[square] = scene[square].into());
    room.unstable().collect::<Vec<_>>().into_iter().for_each(|square| room[square].item = None);
    room.swords = 1 + mimics(scene).min(3) as u8;
    room.stabs_anywhere = room.swords > 1;
    if scene.starts.iter().all(|start| room[start.square].is_walkable()) {
        room.starts = scene.starts.iter().map(|start| start.square).collect();
    }
    let mut setup = Setup::new(room);
    setup.goal = goal;
    setup.into_puzzle(&Overrides::default()).ok()
}

fn mimics(scene: &Scene) -> usize {
    scene.monsters.iter().filter(|monster| !monster.species.is_hostile()).count()
}

/// Whether all that keys can do to the tarstuff, the cut model can do too. Its blasts ignore doors and arrows.
fn is_covered_by_cuts(scene: &Scene) -> bool {
    let is_off_floor = |square| {
        matches!(scene[square].thing, Some(Thing::Switcher(_))) && !scene[square].ground.is_walkable()
    };
    !scene.has_mother()
        && mimics(scene) <= 3
        && scene.squares().all(|square| scene[square].thing != Some(Thing::Bomb) && !is_off_floor(square))
}

/// Each cut and blast of a solution, with the corners that it takes.
fn steps(puzzle: &Puzzle, solution: &Solution) -> Result<Vec<PlanStep>, Failure> {
    let played = replay(puzzle, solution);
    played.failure.map_or(Ok(()), Err)?;
    let (mut position, mut steps) = (Position::new(puzzle.room(), played.start), Vec::new());
    for step in solution.steps() {
        let (squares, struck): (Vec<_>, Vec<_>) = match *step.actions() {
            [Action::Bomb(bomb)] => (vec![bomb], position.blast(bomb)),
            _ => (step.cuts().collect(), step.cuts().collect()),
        };
        let mut corners: Vec<Corner> = struck
            .iter()
            .flat_map(|square| square.corners())
            .filter(|&corner| position.room().encloses(corner))
            .collect();
        corners.sort_unstable();
        corners.dedup();
        _ = position.play(step);
        steps.extend((!corners.is_empty()).then_some(PlanStep { squares, corners }));
    }
    Ok(steps)
}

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
    /// No solution was given, and the cut model found none.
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
    let (scene, budget) = (puzzle.scene(), options.budget());
    let goal =
        if Goal::OF_CUTS.contains(&scene.goal) && solution.is_none() { scene.goal } else { Goal::Clear };
    let Some(relaxed) = in_cuts(scene, goal) else { return Ok(Keyed::NoPlan) };
    let best = if solution.is_none() { plan(&relaxed, options)?.claim.solution } else { None };
    let Some(chosen) = solution.or(best.as_ref()) else { return Ok(Keyed::NoPlan) };
    let steps = match steps(&relaxed, chosen) {
        Ok(steps) => steps,
        Err(failure) => return Ok(Keyed::Illegal(failure)),
    };
    let pool = options.pool()?;
    let follow =
        |in_order, budget: &Budget| pool.install(|| tarstuff_turns::follow(puzzle, &steps, in_order, budget));
    // Only in a fixed order is there one cut to blame.
    let in_any_order =
        (!in_order).then(|| follow(false, &budget.part(budget.remaining() / 2, u64::MAX)).ok());
    let followed = in_any_order.flatten().map_or_else(|| follow(true, &budget), Ok);
    if let (Err(stuck), Some(limit)) = (&followed, budget.exceeded()) {
        return Ok(Keyed::Stopped(limit, stuck.made));
    }
    Ok(match followed {
        Ok(route) => played(puzzle, &route).map(|_| Keyed::Played(route))?,
        Err(Stuck { made, survived, .. }) if made > survived => Keyed::Fatal(made, steps[made - 1].clone()),
        Err(Stuck { made, .. }) => {
            steps.get(made).map_or(Keyed::GoalUnmet, |step| Keyed::Unmade(made + 1, step.clone()))
        }
    })
}

/// Carries keys on until the player leaves the room with no hostile monster alive, if a short search finds how.
pub fn walk_out(puzzle: &TurnPuzzle, start: Start, keys: &[Key], options: &Options) -> Option<Vec<Key>> {
    let budget = options.budget().part(Duration::from_secs(2), u64::MAX);
    options.pool().ok()?.install(|| tarstuff_turns::walk_out(puzzle, start, keys, &budget))
}
