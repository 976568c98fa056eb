//! The engine behind `auto`: it searches over sets of cuts, and proves every bound that it gives.
//!
//! [`wiring`] turns the room into a [`circuit`], which is split into [`part`]s. A [`glance`] settles the
//! easy ones. For each of the others, [`windows`] improves the play while the [`prover`] raises the bound.

mod barriers;
mod case;
mod circuit;
mod cores;
mod counting;
mod depth;
mod dig;
mod glance;
mod improver;
mod keep;
mod landmarks;
mod learn;
mod lemma;
mod literal;
mod local;
mod masks;
mod moves;
mod part;
mod pdhg;
mod perform;
mod play;
mod price;
mod prover;
mod relaxation;
mod row;
mod separate;
mod standing;
mod strikes;
mod sweep;
mod team;
#[cfg(test)]
mod tests;
mod tiling;
mod transcript;
mod windows;
mod wiring;

use tarstuff_proof::format::{Cite, Fact, MAX_BOMBS, Proof, Step};
use tarstuff_puzzle::{Floor, Goal, Overrides, Puzzle};
use tarstuff_search::{Budget, Reservation};

pub use self::keep::{Keeper, KeptPart};
use self::lemma::{Because, Notebook};
use self::moves::Moves;
use self::part::{Cap, Part, Split};
use self::perform::perform;
use self::row::Inequality;
use self::standing::{Record, Standing};
use self::team::Team;
use self::transcript::transcribe;
use crate::{Objective, Outcome, Progress};

/// What wiring, splitting and a glance hold for each fact of the room.
const BYTES_PER_FACT: u64 = 160;

/// Solves a puzzle, and returns the proof of the outcome's bounds with it.
pub fn prove(
    puzzle: &Puzzle,
    objective: Objective,
    threads: usize,
    budget: &Budget,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> (Outcome, Proof) {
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
) -> (Outcome, Proof) {
    let Some(moves) = Moves::new(puzzle.room(), budget) else {
        return with_less(puzzle, objective, threads, budget);
    };
    let mut whole = wiring::wire(puzzle, &moves);
    // No square is cut twice, so with this many cuts to spare, they cost nothing.
    if matches!(objective, Objective::AsGoodAs(cuts) if puzzle.goal().counts_cuts() && cuts as usize >= puzzle.room().tarstuff().count())
    {
        whole.cost.clear();
    }
    // A refusal shows in the budget, and leaves what a glance can tell.
    let mut memory = Reservation::empty(budget);
    _ = team::hold(&mut memory, BYTES_PER_FACT * whole.circuit.len() as u64, 0, budget);
    let mut book = Notebook::new(Fact::first_defined(puzzle.room(), moves.strikes.len()));
    let (mut outcome, proof) = match whole.split(&mut book) {
        Some(split) => {
            solve_parts(puzzle, objective, split, &Team { book: &book, threads, budget }, keeper, on_progress)
        }
        None => impossible(&book, 0),
    };
    outcome.stored = (proof.steps.len() + proof.tie_break.len()) as u64;
    (outcome, proof)
}

/// For a room with too many strikes or bombs to list in time. A solution that uses a sword less, or no bomb, is
/// still a solution, but only the bound that holds under any rules is left.
fn with_less(puzzle: &Puzzle, objective: Objective, threads: usize, budget: &Budget) -> (Outcome, Proof) {
    let mut setup = puzzle.to_setup();
    if puzzle.room().bombs().count() <= MAX_BOMBS {
        setup.room.swords -= 1;
    } else {
        puzzle
            .room()
            .bombs()
            .for_each(|bomb| (setup.room[bomb].item, setup.room[bomb].floor) = (None, Floor::Wall));
    }
    let lesser = setup.into_puzzle(&Overrides::default()).expect("it has the same tarstuff and starts");
    let (outcome, _) = prove(&lesser, objective, threads, budget, &|_| ());
    (
        Outcome {
            bound: Some(value_of(puzzle, 0)),
            cuts_bound: 0,
            stored: 0,
            limit: budget.exceeded(),
            ..outcome
        },
        Proof::default(),
    )
}

/// The outcome when the notebook's latest lemma contradicts the goal.
fn impossible(book: &Notebook, expanded: u64) -> (Outcome, Proof) {
    let mut proof = Proof::default();
    proof.steps = transcribe(book);
    (Outcome { solution: None, bound: None, cuts_bound: 0, limit: None, expanded, stored: 0 }, proof)
}

fn solve_parts(
    puzzle: &Puzzle,
    objective: Objective,
    split: Split,
    team: &Team,
    mut keeper: Keeper,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> (Outcome, Proof) {
    let (Split { parts, fixed_cost }, book) = (split, team.book);
    let value = |cost: u32| value_of(puzzle, fixed_cost + cost);
    let standings: Vec<Standing> = parts.iter().map(Standing::new).collect();
    keeper.restore(&parts, &standings, book);
    let mut told = Progress::default();
    let expanded = team.close(&parts, &standings, &mut || {
        let costs = standings.iter().map(|standing| Some(standing.record().best.as_ref()?.cost));
        let bound = standings.iter().map(Standing::bound).sum();
        let progress = Progress { value: costs.sum::<Option<u32>>().map(value), bound: Some(value(bound)) };
        let is_news = std::mem::replace(&mut told, progress) != progress;
        if is_news {
            on_progress(progress);
        }
        keeper.now_and_then(is_news, &parts, &standings, book);
        let Objective::AsGoodAs(wanted) = objective else { return false };
        progress.value.is_some_and(|value| !puzzle.goal().prefers(wanted, value))
            || puzzle.goal().prefers(wanted, value(bound))
    });
    if let Some(hopeless) = standings.iter().find(|standing| standing.is_impossible()) {
        let mut book = book.clone();
        hopeless.record().because.iter().for_each(|because| book.rely_on(because.clone()));
        return impossible(&book, expanded);
    }
    let mut records: Vec<Record> = standings.iter().map(|standing| standing.record().clone()).collect();
    let bound = Some(value(records.iter().map(|record| record.bound).sum()));
    let (mut proof, mut cuts_bound) = (Proof::default(), 0);
    proof.steps = add_up(&records, fixed_cost, book);

    let is_optimal = records.iter().all(Record::is_optimal);
    let has_ties = objective == Objective::ValueThenFewestCuts && !puzzle.goal().counts_cuts();
    if !is_optimal || has_ties {
        keeper.keep(&parts, &standings, book);
    }
    if is_optimal && has_ties {
        records = break_ties(&parts, &records, team);
        cuts_bound = records.iter().map(|record| record.bound).sum();
        proof.tie_break = add_up(&records, 0, book);
    }
    let plans = parts.iter().zip(&records).map(|(part, record)| Some((&part.circuit, record.best.as_ref()?)));
    let solution = plans.collect::<Option<Vec<_>>>().map(|plans| perform(puzzle.room(), &plans));
    let limit = team.budget.exceeded().filter(|_| !records.iter().all(Record::is_optimal));
    (Outcome { solution, bound, cuts_bound, limit, expanded, stored: 0 }, proof)
}

/// What a total cost is in the goal's own units.
fn value_of(puzzle: &Puzzle, cost: u32) -> u32 {
    let room = puzzle.room();
    let most = match puzzle.goal() {
        Goal::MostBabies => room.tarstuff().filter(|&(square, _)| room[square].floor != Floor::Pit).count(),
        Goal::MostTargets => room.targets().count(),
        _ => return cost,
    };
    (most as u32).saturating_sub(cost)
}

/// The steps that add the parts' bounds up to a contradiction with a better total.
fn add_up(records: &[Record], fixed_cost: u32, book: &Notebook) -> Vec<Step> {
    let mut of: Vec<_> = records.iter().filter_map(|record| Some((1, record.because.clone()?))).collect();
    if of.is_empty() && fixed_cost == 0 {
        return Vec::new();
    }
    of.push((1, Because::Given(Cite::BETTER)));
    let mut book = book.clone();
    book.rely_on(book.sum(&[], of, 0, &Inequality::absurd()));
    transcribe(&book)
}

/// Finds the fewest cuts among the best plays. No part can do better than its best, so none may do worse.
fn break_ties(parts: &[Part], records: &[Record], team: &Team) -> Vec<Record> {
    let book = team.book;
    let tied = |(at, (part, record)): (usize, (&Part, &Record))| {
        let others = records.iter().enumerate().filter(|(other, _)| *other != at);
        let of = others.filter_map(|(_, other)| other.because.clone()).chain([Because::Given(Cite::GOAL)]);
        let says = Inequality::at_most(record.bound.into(), &part.cost);
        let because = book.sum(&part.circuit.numbers, of.map(|because| (1, because)).collect(), 1, &says);
        let cap = Cap { cost: part.cost.clone(), most: record.bound, because };
        Part { cost: part.circuit.cuts(|_| true).collect(), cap: Some(cap), ..part.clone() }
    };
    let parts: Vec<Part> = parts.iter().zip(records).enumerate().map(tied).collect();
    let standings: Vec<Standing> = parts.iter().map(Standing::new).collect();
    for ((part, standing), record) in parts.iter().zip(&standings).zip(records) {
        let best = record.best.as_ref().and_then(|plan| plan.play(&part.circuit).plan(part));
        best.into_iter().for_each(|plan| standing.offer(plan));
    }
    team.close(&parts, &standings, &mut || false);
    standings.iter().map(|standing| standing.record().clone()).collect()
}
