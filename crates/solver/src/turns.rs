//! Runs the turn model, led by the cut model, and replays its keys before anyone sees them.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use tarstuff_puzzle::turns::{DoorColour, Ground, Scene, TurnPuzzle};
use tarstuff_puzzle::{Claim, Goal, Puzzle, Solution, Status};
use tarstuff_turns::{Hint, Listener, Play, Route, Searched, replay_commands};

use crate::{Algorithm, Answer, FirstSolution, InternalError, Options, Progress, Stats, bridge};

const NO_CERTIFICATES: &str = "the turn model has no certificates";

/// What earlier work on a puzzle left, and where to leave this work now and then.
pub(crate) struct Trail<'a> {
    pub(crate) routes: Vec<Route>,
    /// How often it has been searched. Each search tries other things.
    pub(crate) searches: u32,
    pub(crate) keep: &'a (dyn Fn(Route) + Sync),
}

impl Trail<'_> {
    pub(crate) const NONE: Self = Self { routes: Vec::new(), searches: 0, keep: &|_| () };
}

pub(crate) fn solve(
    puzzle: &TurnPuzzle,
    options: &Options,
    trail: &Trail,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Answer, InternalError> {
    let began = Instant::now();
    let budget = options.budget();
    let intended = intended(puzzle);
    let mut hint = Hint::default();
    hint.routes = intended.iter().chain(&trail.routes).cloned().collect();
    hint.seed = trail.searches.into();
    hint.stops_at_first = options.stops_at_first;
    if options.algorithm == Algorithm::Auto
        && let Some(impossible) = consult_cut_model(puzzle.scene(), options, &mut hint)?
    {
        return Ok(impossible);
    }
    let first = OnceLock::new();
    let report = |value: Option<u32>, bound| {
        if let Some(value) = value {
            first.get_or_init(|| FirstSolution { value, after: began.elapsed() });
        }
        on_progress(Progress::new(value, Some(bound)));
    };
    let listener = Listener { on_progress: &report, on_route: trail.keep };
    let search = || tarstuff_turns::solve(puzzle, &hint, options.method(), &budget, &listener);
    let answer = judge(puzzle, options.pool()?.install(search))?;
    let given = intended.and_then(|route| tarstuff_turns::best_value(puzzle, &route));
    Ok(Answer { first: first.into_inner(), given, ..answer })
}

/// The answer, if the cut model proves the goal impossible. Otherwise what it has found goes into the hint.
fn consult_cut_model(
    scene: &Scene,
    options: &Options,
    hint: &mut Hint,
) -> Result<Option<Answer>, InternalError> {
    if let Some(relaxed) = planning_goal(scene).and_then(|goal| bridge::in_cuts(scene, goal)) {
        let planned = plan(&relaxed, planning_time(options), options)?;
        let is_impossible = planned.claim.status == Status::Impossible && bridge::is_relaxation(scene);
        if is_impossible && relaxed.goal() == scene.goal {
            let reason = format!("even with no monsters, {}; {NO_CERTIFICATES}", planned.reason);
            return Ok(Some(Answer { reason, ..planned }));
        }
        hint.tarstuff_stays = is_impossible && relaxed.goal() == Goal::Clear;
        if let Some(solution) = &planned.claim.solution {
            hint.plan = bridge::steps(&relaxed, solution).unwrap_or_default();
        }
    }
    let Some(what) = walled_off(scene, options) else { return Ok(None) };
    let reason = format!("no cuts can get the player to {what}; {NO_CERTIFICATES}");
    Ok(Some(Answer::new(Claim::new(scene.goal, None, None, None), reason)))
}

/// The cut model gets its usual share of the time for all its questions together.
fn walled_off(scene: &Scene, options: &Options) -> Option<&'static str> {
    let deadline = Instant::now() + planning_time(options);
    bridge::walled_off(scene, |relaxed| {
        let options = Options {
            time_limit: deadline.saturating_duration_since(Instant::now()),
            stops_at_first: true,
            certify: false,
            ..options.clone()
        };
        crate::solve(&relaxed.into(), &options, &|_| ()).is_ok_and(|it| it.claim.status == Status::Impossible)
    })
}

/// The author's commands, from the start at which they get furthest.
fn intended(puzzle: &TurnPuzzle) -> Option<Route> {
    let commands = puzzle.scene().solution.as_ref()?.commands()?;
    Some(Route::new(replay_commands(puzzle, &commands).start(), commands))
}

fn judge(puzzle: &TurnPuzzle, searched: Searched) -> Result<Answer, InternalError> {
    let scene = puzzle.scene();
    let outcome = &searched.outcome;
    let best = outcome.solution.as_ref().map(|route| played(puzzle, route)).transpose()?;
    let mut claim = Claim::new(scene.goal, best, outcome.bound, None);
    if outcome.limit.is_some() && claim.status == Status::Optimal {
        // As few turns as can be, for fewer squares than might be.
        claim.status = Status::Feasible;
    }
    let start = outcome.solution.as_ref().map(|route| route.start);
    let reason = format!("{}; {NO_CERTIFICATES}", how(scene, &searched));
    Ok(Answer {
        start: start.map(|start| start.square),
        facing: start.map(|start| start.facing),
        limit: outcome.limit,
        stats: Stats::of(outcome),
        furthest: searched.furthest,
        ..Answer::new(claim, reason)
    })
}

fn how(scene: &Scene, Searched { outcome, dead_end, .. }: &Searched) -> String {
    let has_nowhere_else_to_go = || {
        let mut first_starts = scene.ways_in().into_iter().map(|starts| starts[0]);
        first_starts.all(|start| scene.wanted_ways_out(start.square).is_empty())
    };
    if outcome.limit.is_some() {
        "the search over all states did not finish".to_owned()
    } else if scene.goal == Goal::Win && !scene.has_way_out() {
        "the room has no known way out: no stairs, and no edge with a room beyond it to step into".to_owned()
    } else if !scene.leave_by.is_empty() && has_nowhere_else_to_go() {
        "the room has no way out but the way in".to_owned()
    } else if let Some(dead_end) = dead_end {
        format!("even if no monster is in the way, {dead_end}")
    } else if outcome.stored == 0 {
        "by counting the steps and strikes needed".to_owned()
    } else {
        format!("by search over {} states", outcome.stored)
    }
}

/// The solution, and its value when played afresh.
pub(crate) fn played(puzzle: &TurnPuzzle, route: &Route) -> Result<(Solution, u32), InternalError> {
    let (_, value) = play(puzzle, route)?;
    Ok((route.solution(), value))
}

fn play(puzzle: &TurnPuzzle, route: &Route) -> Result<(Play, u32), InternalError> {
    let mut play = Play::new(puzzle, route.start);
    match (play.act_all(&route.commands), play.value()) {
        (true, Some(value)) => Ok((play, value)),
        _ => Err(InternalError::new("the keys do not meet the goal".to_owned())),
    }
}

/// The squares that an answer leaves covered, if its goal cares about that before turns.
pub(crate) fn squares_lost(puzzle: &TurnPuzzle, answer: &Answer) -> Result<usize, InternalError> {
    let Some(route) = answer.full_route() else { return Ok(0) };
    let (play, _) = play(puzzle, &route)?;
    Ok(squares_lost_in(puzzle.scene(), &play))
}

/// The same for a play.
pub(crate) fn squares_lost_in(scene: &Scene, play: &Play) -> usize {
    let counts =
        |square| scene.goal == Goal::LeastLeft || scene.goal == Goal::MostTargets && scene[square].target;
    scene.squares().filter(|&square| counts(square) && play.cell(square).kind().is_some()).count()
}

/// The goal of the cut model whose solution would help. With a mother none does, as her tarstuff grows back.
fn planning_goal(scene: &Scene) -> Option<Goal> {
    let has_black_gate =
        scene.squares().any(|square| scene[square].ground == Ground::Closed(DoorColour::Black));
    match scene.goal {
        _ if scene.has_mother() => None,
        Goal::Reach | Goal::Conquer | Goal::Win => has_black_gate.then_some(Goal::Clear),
        goal => Some(goal),
    }
}

/// The cut model's share of the time.
pub(crate) fn planning_time(options: &Options) -> Duration {
    (options.time_limit / 8).min(Duration::from_secs(1))
}

/// The cut model's best solution, with the fewest cuts.
pub(crate) fn plan(
    puzzle: &Puzzle,
    time_limit: Duration,
    options: &Options,
) -> Result<Answer, InternalError> {
    let options = Options {
        time_limit,
        algorithm: Algorithm::Auto,
        certify: false,
        stops_at_first: false,
        fewest_cuts: true,
        ..options.clone()
    };
    crate::solve(&puzzle.clone().into(), &options, &|_| ())
}
