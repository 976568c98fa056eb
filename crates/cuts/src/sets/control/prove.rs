//! From a puzzle to its outcome, and the proof of the outcome's bounds.

use tarstuff_proof::format::{Fact, MAX_BOMBS, Proof, Step};
use tarstuff_puzzle::{Floor, Overrides, Puzzle, Solution};
use tarstuff_search::{Budget, Outcome, Reservation};

use super::exhaust::Exhaustion;
use super::keep::Keeper;
use super::perform::perform;
use super::task::Task;
use super::team::Team;
use super::totals::{tie_breaks, total_bound, total_proof, value_of};
use crate::objective::{Objective, Progress};
use crate::sets::circuit::{Moves, WiredRoom, wire};
use crate::sets::log::{ProofLog, transcribe};
use crate::sets::memory::keep_time_for;
use crate::sets::parts::{Split, split};

/// Solves a puzzle, and returns the proof of the outcome's bounds with it. The solution may hold cuts that
/// could be left out.
pub fn prove(
    puzzle: &Puzzle,
    objective: Objective,
    threads: usize,
    budget: &Budget,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> (Outcome<Solution>, Proof) {
    prove_with(Keeper::default(), puzzle, objective, threads, budget, on_progress)
}

/// The same, going on from earlier work and keeping this.
pub fn prove_with(
    keeper: Keeper,
    puzzle: &Puzzle,
    objective: Objective,
    threads: usize,
    budget: &Budget,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> (Outcome<Solution>, Proof) {
    let mut circuit_memory = Reservation::empty(budget);
    let (mut outcome, proof) = match prepare(puzzle, objective, &mut circuit_memory, budget) {
        Some((room, mut log)) => match split(room, &mut log) {
            Some(split) => {
                let team = Team { log: &log, threads, budget, keeps_learning: keeper.is_wanted() };
                solve_parts(puzzle, objective, split, &team, keeper, on_progress)
            }
            None => impossible(transcribe(&log, None), 0),
        },
        None => {
            circuit_memory = Reservation::empty(budget);
            let exhausted = Exhaustion { puzzle, objective, threads, budget }.run();
            exhausted.unwrap_or_else(|| (without_proof(puzzle, objective, threads, budget), Proof::default()))
        }
    };
    drop(circuit_memory);
    if !proof.exhaustive {
        outcome.stored = (proof.steps.len() + proof.tie_break.len()) as u64;
    }
    outcome.peak_bytes = outcome.peak_bytes.max(budget.peak_bytes());
    (outcome, proof)
}

/// The room's circuit and an empty log, unless the room is too large for a proof or for the budget.
fn prepare(
    puzzle: &Puzzle,
    objective: Objective,
    memory: &mut Reservation,
    budget: &Budget,
) -> Option<(WiredRoom, ProofLog)> {
    let moves = Moves::new(puzzle.room(), budget)?;
    let mut room = wire(puzzle, &moves, memory).ok()?;
    keep_time_for(memory.bytes(), budget);
    // No square is cut twice, so with this many cuts to spare, they cost nothing.
    if let Objective::AsGoodAs(cuts) = objective
        && puzzle.goal().counts_cuts()
        && cuts as usize >= puzzle.room().tarstuff().count()
    {
        room.cost.clear();
    }
    let first_defined = Fact::first_defined(puzzle.room(), moves.strikes.len());
    Some((room, ProofLog::new(first_defined, budget)))
}

/// For a room that could not be wired. Only the bound that holds under any rules is left.
fn without_proof(
    puzzle: &Puzzle,
    objective: Objective,
    threads: usize,
    budget: &Budget,
) -> Outcome<Solution> {
    let mut outcome = match with_less(puzzle) {
        Some(lesser) => prove(&lesser, objective, threads, budget, &|_| ()).0,
        // One can still stop before the first cut.
        None => Outcome::new((!puzzle.goal().counts_cuts()).then(Solution::default), None),
    };
    outcome.bound = Some(value_of(puzzle, 0));
    outcome.tie_bound = 0;
    outcome.limit = budget.exceeded();
    outcome
}

/// The puzzle without its bombs if they are too many, or else with a sword less. A solution of that is still one.
fn with_less(puzzle: &Puzzle) -> Option<Puzzle> {
    let mut setup = puzzle.to_setup();
    if puzzle.room().bombs().count() > MAX_BOMBS {
        for bomb in puzzle.room().bombs() {
            setup.room[bomb].item = None;
            setup.room[bomb].floor = Floor::Wall;
        }
    } else if setup.room.swords > 1 {
        setup.room.swords -= 1;
    } else {
        return None;
    }
    Some(setup.into_puzzle(&Overrides::default()).expect("it has the same tarstuff and starts"))
}

/// The outcome when these steps contradict the goal.
fn impossible(steps: Vec<Step>, conflicts: u64) -> (Outcome<Solution>, Proof) {
    let mut proof = Proof::default();
    proof.steps = steps;
    (Outcome { expanded: conflicts, ..Outcome::new(None, None) }, proof)
}

fn solve_parts(
    puzzle: &Puzzle,
    objective: Objective,
    Split { parts, fixed_cost }: Split,
    team: &Team,
    mut keeper: Keeper,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> (Outcome<Solution>, Proof) {
    let log = team.log;
    let mut tasks: Vec<Task> = parts.into_iter().map(Task::new).collect();
    keeper.restore(&tasks, log);
    let mut told = Progress::default();
    let exhaustion = Exhaustion { puzzle, objective, threads: team.threads, budget: team.budget };
    let mut exhausted = None;
    let mut rounds = 0..;
    let due_round = Exhaustion::due_round(tasks.iter().map(|task| task.part.circuit.wires()).sum());
    let conflicts = team.close(&tasks, &mut |write_down_learning| {
        let progress = progress(puzzle, &tasks, fixed_cost);
        if progress != told {
            told = progress;
            on_progress(progress);
            keeper.note_news();
        }
        keeper.keep_if_due(&tasks, log, write_down_learning);
        let is_answered = objective.is_answered_by(progress, puzzle.goal());
        if rounds.next() == Some(due_round) && !is_answered && !are_optimal(&tasks) {
            exhausted = exhaustion.run();
        }
        is_answered || exhausted.is_some()
    });
    if let Some(exhausted) = exhausted {
        return exhausted;
    }
    if let Some(hopeless) = tasks.iter().find(|task| task.gap.is_impossible()) {
        return impossible(transcribe(log, hopeless.gap.bounds().why.as_ref()), conflicts);
    }

    let bound = value_of(puzzle, fixed_cost + total_bound(&tasks));
    let mut outcome = Outcome { expanded: conflicts, ..Outcome::new(None, Some(bound)) };
    let mut proof = Proof::default();
    proof.steps = total_proof(&tasks, fixed_cost, log);

    let has_ties = objective == Objective::ValueThenFewestCuts && !puzzle.goal().counts_cuts();
    if has_ties || !are_optimal(&tasks) {
        keeper.keep(&tasks, log, &|| ());
    }
    if has_ties && are_optimal(&tasks) {
        tasks = tie_breaks(&tasks, log);
        Team { keeps_learning: false, ..*team }.close(&tasks, &mut |_| false);
        outcome.tie_bound = total_bound(&tasks);
        proof.tie_break = total_proof(&tasks, 0, log);
    }
    outcome.solution = solution(puzzle, &tasks);
    if !are_optimal(&tasks) {
        outcome.limit = team.budget.exceeded();
    }
    (outcome, proof)
}

fn are_optimal(tasks: &[Task]) -> bool {
    tasks.iter().all(|task| task.gap.is_optimal())
}

fn progress(puzzle: &Puzzle, tasks: &[Task], fixed_cost: u32) -> Progress {
    let value = |cost: u32| value_of(puzzle, fixed_cost + cost);
    let cost: Option<u32> = tasks.iter().map(|task| task.gap.incumbent_cost()).sum();
    Progress::new(cost.map(value), Some(value(total_bound(tasks))))
}

/// The incumbents together, if every part has one.
fn solution(puzzle: &Puzzle, tasks: &[Task]) -> Option<Solution> {
    let mut plans = Vec::new();
    for task in tasks {
        plans.push((&task.part.circuit, task.gap.incumbent()?));
    }
    Some(perform(puzzle.room(), &plans))
}
