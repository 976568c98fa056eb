//! The engine behind `auto`: it searches over sets of cuts, and proves every bound that it gives.
//!
//! [`wiring`] turns the room into a [`circuit`], which is split into [`part`]s. A [`glance`] settles the
//! easy ones. For each of the others, [`windows`] improves the play while the [`prover`] raises the bound.

macro_rules! trace {
    ($($t:tt)*) => { if crate::auto::T0.1 { eprint!("{:6.3} ", crate::auto::T0.0.elapsed().as_secs_f32()); eprintln!($($t)*); } };
}
static T0: std::sync::LazyLock<(std::time::Instant, bool)> =
    std::sync::LazyLock::new(|| (std::time::Instant::now(), std::env::var("TRACE").is_ok()));

fn opt(name: &str, default: f32) -> f32 {
    static V: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| std::env::vars().filter_map(|(k, v)| Some((k, v.parse().ok()?))).collect());
    V.iter().find(|(k, _)| k == name).map_or(default, |x| x.1)
}

mod barriers;
mod case;
mod circuit;
mod cores;
mod counting;
mod depth;
mod dig;
mod glance;
mod improver;
mod landmarks;
mod learn;
mod lemma;
mod literal;
mod local;
mod part;
mod pdhg;
mod play;
mod price;
mod prover;
mod relaxation;
mod row;
mod separate;
mod standing;
mod sweep;
mod team;
mod tiling;
mod transcript;
mod windows;
mod wiring;

use tarstuff_proof::format::{Cite, Fact, Proof, Step};
use tarstuff_puzzle::{Floor, Goal, Puzzle};
use tarstuff_search::Budget;

use self::lemma::{Because, Notebook};
use self::part::{Cap, Part, Split};
use self::row::Inequality;
use self::standing::{Record, Standing};
use self::team::Team;
use self::transcript::transcribe;
use crate::{Objective, Outcome, Progress};

/// Solves a puzzle with one sword, and returns the proof of the outcome's bounds with it.
pub fn prove(
    puzzle: &Puzzle,
    objective: Objective,
    threads: usize,
    budget: &Budget,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> (Outcome, Proof) {
    let mut outcome = Outcome { cuts: None, bound: None, cuts_bound: 0, limit: None, expanded: 0, stored: 0 };
    let mut proof = Proof::default();
    let mut book = Notebook::new(Fact::first_defined(puzzle.room()));
    let Some(Split { parts, fixed_cost }) = wiring::wire(puzzle).split(&mut book) else {
        proof.steps = transcribe(&book);
        return (outcome, proof);
    };
    let value = |cost: u32| value_of(puzzle, fixed_cost + cost);
    let standings: Vec<Standing> = parts.iter().map(Standing::new).collect();
    let team = Team { book: &book, threads, budget };
    outcome.expanded = team.close(&parts, &standings, &|| {
        let costs = standings.iter().map(|standing| Some(standing.record().best.as_ref()?.cost));
        let bound = standings.iter().map(Standing::bound).sum();
        on_progress(Progress { value: costs.sum::<Option<u32>>().map(value), bound: Some(value(bound)) });
    });
    if let Some(hopeless) = standings.iter().find(|standing| standing.is_impossible()) {
        hopeless.record().because.iter().for_each(|because| book.rely_on(because.clone()));
        proof.steps = transcribe(&book);
        return (outcome, proof);
    }
    let is_closed = standings.iter().all(Standing::is_closed);
    let mut records: Vec<Record> = standings.iter().map(|standing| standing.record().clone()).collect();
    outcome.bound = Some(value(records.iter().map(|record| record.bound).sum()));
    proof.steps = add_up(&records, fixed_cost, &book);

    if is_closed && objective == Objective::ValueThenFewestCuts && !puzzle.goal().counts_cuts() {
        records = break_ties(&parts, &records, &team);
        outcome.cuts_bound = records.iter().map(|record| record.bound).sum();
        proof.tie_break = add_up(&records, 0, &book);
    }
    let plans = parts.iter().zip(&records).map(|(part, record)| {
        Some(
            record
                .best
                .as_ref()?
                .choices
                .iter()
                .filter_map(|&choice| part.circuit.square(choice))
                .collect::<Vec<_>>(),
        )
    });
    outcome.cuts = plans.collect::<Option<Vec<_>>>().map(|plans| plans.concat());
    if records.iter().any(|record| record.best.as_ref().is_none_or(|plan| plan.cost > record.bound)) {
        outcome.limit = budget.exceeded();
    }
    (outcome, proof)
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
        let cuts = part.circuit.vars().filter(|&var| part.circuit.square(var).is_some());
        let cap = Cap { cost: part.cost.clone(), most: record.bound, because };
        Part { cost: cuts.map(|cut| cut.is(true)).collect(), cap: Some(cap), ..part.clone() }
    };
    let parts: Vec<Part> = parts.iter().zip(records).enumerate().map(tied).collect();
    let standings: Vec<Standing> = parts.iter().map(Standing::new).collect();
    for ((part, standing), record) in parts.iter().zip(&standings).zip(records) {
        let best = record.best.as_ref().and_then(|plan| plan.play(&part.circuit).plan(part));
        best.into_iter().for_each(|plan| standing.offer(plan));
    }
    team.close(&parts, &standings, &|| ());
    standings.iter().map(|standing| standing.record().clone()).collect()
}
