//! Each bound and pruning rule by itself, against plays and plain search. Small rooms would
//! otherwise be settled by the first search, before most of them have a turn.

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Goal, Puzzle};
use tarstuff_search::Budget;
use tarstuff_testing::{small_puzzle, small_puzzle_with_extras};

use super::case::Case;
use super::learn::Learner;
use super::lemma::Notebook;
use super::moves::Moves;
use super::part::{Part, Split};
use super::play::Play;
use super::relaxation::Relaxation;
use super::row::Row;
use super::standing::Standing;
use super::tiling::Tiling;
use super::{cores, counting, landmarks, local, separate, value_of, wiring};
use crate::{Method, Objective, explore};

fn puzzles(count: u64) -> impl Iterator<Item = Puzzle> {
    let draw = move |(seed, &goal)| {
        if seed < count / 2 { small_puzzle(seed, goal) } else { small_puzzle_with_extras(seed, goal) }
    };
    (0..count).zip(Goal::OF_CUTS.iter().cycle()).map(draw)
}

/// The puzzles that plain search solves, each with its parts and its best value.
fn solved(count: u64) -> impl Iterator<Item = (Puzzle, Notebook, Split, u32)> {
    puzzles(count).filter_map(|puzzle| {
        let best = explore(&puzzle, Method::Bfs, Objective::Value, &Budget::unlimited(), &|_| ()).bound?;
        let moves = Moves::new(puzzle.room(), &Budget::unlimited())?;
        let mut book = Notebook::new(Fact::first_defined(puzzle.room(), moves.strikes.len()));
        let split = wiring::wire(&puzzle, &moves).split(&mut book).expect("nothing needed is dropped");
        Some((puzzle, book, split, best))
    })
}

fn random_play<'a>(part: &'a Part, random: &mut fastrand::Rng) -> Play<'a> {
    let mut play = Play::new(&part.circuit);
    while random.u32(..20) > 0 {
        let ready: Vec<_> = play.opened().iter().copied().filter(|&choice| play.can_make(choice)).collect();
        let Some(choice) = random.choice(ready) else { break };
        play.make(choice);
    }
    play
}

#[test]
fn no_row_rules_out_a_play() {
    let (random, budget, mut counts) = (&mut fastrand::Rng::with_seed(0), Budget::unlimited(), [0; 3]);
    for (puzzle, book, split, _) in solved(600) {
        for part in &split.parts {
            let point: Vec<f32> = part.circuit.vars().map(|_| random.f32().powi(3)).collect();
            let barriers = separate::barriers(part, &point, &vec![true; point.len()], &book, 0, &budget).0;
            let landmarks =
                if part.is_dig() { landmarks::disjoint(part, &book, || false).0 } else { Vec::new() };
            let rows = [local::rows(part, &book), barriers, landmarks];
            counts.iter_mut().zip(&rows).for_each(|(count, rows)| *count += rows.len());
            for play in (0..10).map(|_| random_play(part, random)) {
                let holds = |row: &Row| row.says.least_slack(|var| Some(play.holds(var.is(true)))) >= 0;
                assert!(rows.iter().flatten().all(holds), "{puzzle}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

/// Asserts that the parts' bounds never pass the best value, and returns how often they meet it.
fn share_met(bound: impl Fn(&Part, &Notebook) -> u32) -> f32 {
    let (mut met, mut all) = (0.0, 0.0);
    for (puzzle, book, split, best) in solved(600).filter(|(.., split, _)| !split.parts.is_empty()) {
        let cost: u32 = split.parts.iter().map(|part| bound(part, &book)).sum();
        let bound = value_of(&puzzle, split.fixed_cost + cost);
        assert!(!puzzle.goal().prefers(best, bound), "{bound} rules out {best} in\n{puzzle}");
        (met, all) = (met + f32::from(bound == best), all + 1.0);
    }
    met / all
}

#[test]
fn counting_is_a_bound() {
    let met = share_met(|part, book| {
        let prices = counting::prices(part, &Tiling::new(&part.circuit).hall_sets(&part.circuit), book);
        prices.bound(|var| part.required.contains(&var).then_some(true))
    });
    assert!(met > 0.3, "{met}");
}

#[test]
fn the_relaxation_with_its_barriers_and_cores_is_a_bound() {
    let budget = Budget::unlimited();
    let met = share_met(|part, book| {
        let (mut learner, mut relaxation) = (Learner::new(part, Some(book.clone())), Relaxation::new(part));
        relaxation.add_local_rows(local::rows(part, book));
        for round in 0..6 {
            let (mut looks, is_possible) = (0..8, vec![true; part.circuit.len()]);
            let rows = separate::barriers(part, &relaxation.point, &is_possible, book, round, &budget).0;
            rows.into_iter().for_each(|row| relaxation.add(row, 0.0));
            relaxation.name_slacks(&mut learner);
            cores::find(&mut learner, &mut relaxation, 10_000, &budget);
            relaxation.solve(&learner, |_| looks.next().is_none());
        }
        relaxation.prices(learner.numbers().len(), false).bound(|var| learner.fixed(var))
    });
    assert!(met > 0.9, "{met}");
}

#[test]
fn the_two_cases_of_a_split_hold_every_play() {
    let met = share_met(|part, book| {
        let standing = Standing::new(part);
        let whole = Case::new(part, &standing, book.suppose(), Vec::new());
        let open = part.circuit.choices().find(|&choice| whole.learner.fixed(choice).is_none());
        let cases =
            open.map_or(vec![whole.clone()], |var| [false, true].map(|to| whole.with(var.is(to))).into());
        for mut case in cases {
            while !case.is_closed() && !standing.is_closed() {
                case.round(&Budget::unlimited());
            }
        }
        standing.to_beat()
    });
    assert_eq!(met, 1.0);
}
