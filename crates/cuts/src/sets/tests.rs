//! Each bound and pruning rule by itself, against plays and plain search. Small rooms would
//! otherwise be settled by the first search, before most of them have a turn.

use std::time::Duration;

use tarstuff_proof::format::Fact;
use tarstuff_puzzle::{Goal, Puzzle};
use tarstuff_search::{Budget, Limit, Method, Reservation};
use tarstuff_testing::{crowded_puzzle, small_puzzle, small_puzzle_with_extras};

use super::bounds::{Gap, Matching, counting, landmarks};
use super::branch::{Case, Learning, Tree};
use super::cdcl::Cdcl;
use super::circuit::{Draft, Moves, Playout, Var, wire};
use super::control::value_of;
use super::log::{ProofLog, Row};
use super::lp::separation::Separation;
use super::lp::{Relaxation, cores, local};
use super::parts::{Part, Split, split};
use super::primal::Improver;
use crate::objective::Objective;
use crate::states::search_states;

fn puzzles(count: u64) -> impl Iterator<Item = Puzzle> {
    let draw = move |(seed, &goal)| {
        if seed < count / 2 { small_puzzle(seed, goal) } else { small_puzzle_with_extras(seed, goal) }
    };
    (0..count).zip(Goal::OF_CUTS.iter().cycle()).map(draw)
}

/// The parts of a puzzle that has a solution, and a log that draws on this budget.
fn taken_apart(puzzle: &Puzzle, budget: &Budget) -> (ProofLog, Split) {
    let unlimited = Budget::unlimited();
    let moves = Moves::new(puzzle.room(), &unlimited).unwrap();
    let room = wire(puzzle, &moves, &mut Reservation::empty(&unlimited)).unwrap();
    let mut log = ProofLog::new(Fact::first_defined(puzzle.room(), moves.strikes.len()), budget);
    let split = split(room, &mut log).expect("nothing needed is dropped");
    (log, split)
}

/// The puzzles that plain search solves, each with its parts and its best value.
fn solved(count: u64) -> impl Iterator<Item = (Puzzle, ProofLog, Split, u32)> {
    puzzles(count).filter_map(|puzzle| {
        let budget = Budget::unlimited();
        let best = search_states(&puzzle, Method::Bfs, Objective::Value, &budget, &|_| ()).bound?;
        let (log, split) = taken_apart(&puzzle, &budget);
        Some((puzzle, log, split, best))
    })
}

fn random_playout<'a>(part: &'a Part, random: &mut fastrand::Rng) -> Playout<'a> {
    let mut playout = Playout::new(&part.circuit);
    while random.u32(..20) > 0 {
        let is_ready = |&choice: &Var| playout.can_make(choice) && !playout.is_true(choice);
        let ready: Vec<_> = playout.opened().iter().copied().filter(is_ready).collect();
        let Some(choice) = random.choice(ready) else { break };
        playout.make(choice);
    }
    playout
}

fn barriers(
    part: &Part,
    point: &[f32],
    log: &ProofLog,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Row>, Limit> {
    let is_possible = &vec![true; part.circuit.len()];
    let found = Separation { part, point, is_possible, least_violation: 0.05, log, budget }.run(seed)?;
    Ok(found.rows)
}

#[test]
fn no_row_rules_out_a_play() {
    let random = &mut fastrand::Rng::with_seed(0);
    let budget = Budget::unlimited();
    let mut counts = [0; 3];
    for (puzzle, log, split, _) in solved(600) {
        for part in &split.parts {
            let point: Vec<f32> = part.circuit.vars().map(|_| random.f32().powi(3)).collect();
            let families = [
                local::rows(part, &log, &budget).unwrap(),
                barriers(part, &point, &log, 0, &budget).unwrap(),
                landmarks::lm_cut(part, &log, |_| part.is_dig()).rows,
            ];
            for (count, rows) in counts.iter_mut().zip(&families) {
                *count += rows.len();
            }
            for playout in (0..10).map(|_| random_playout(part, random)) {
                let holds = |row: &Row| row.says.least_slack(|var| Some(playout.is_true(var))) >= 0;
                assert!(families.iter().flatten().all(holds), "{puzzle}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

/// Asserts that the parts' bounds never pass the best value, and returns how often they meet it.
fn share_met(bound: impl Fn(&Part, &ProofLog) -> u32) -> f32 {
    let mut met = 0.0;
    let mut all = 0.0;
    for (puzzle, log, split, best) in solved(600).filter(|(.., split, _)| !split.parts.is_empty()) {
        let cost: u32 = split.parts.iter().map(|part| bound(part, &log)).sum();
        let bound = value_of(&puzzle, split.fixed_cost + cost);
        assert!(!puzzle.goal().prefers(best, bound), "{bound} rules out {best} in\n{puzzle}");
        all += 1.0;
        if bound == best {
            met += 1.0;
        }
    }
    met / all
}

#[test]
fn counting_is_a_bound() {
    let met = share_met(|part, log| {
        let hall_sets = Matching::new(&part.circuit).hall_sets(&part.circuit);
        counting::duals(part, &hall_sets, log).bound(|var| part.required.contains(&var).then_some(true))
    });
    assert!(met > 0.3, "{met}");
}

#[test]
fn the_relaxation_with_its_barriers_and_cores_is_a_bound() {
    let budget = Budget::unlimited();
    let met = share_met(|part, log| {
        let mut cdcl = Cdcl::new(part, Some(log.clone()));
        let mut relaxation = Relaxation::new(part);
        relaxation.add_local_rows(local::rows(part, log, &budget).unwrap());
        for round in 0..6 {
            relaxation.add(barriers(part, &relaxation.point, log, round, &budget).unwrap(), 0.0);
            relaxation.define_slacks(&mut cdcl);
            cores::find(&mut cdcl, &mut relaxation, 10_000, &budget);
            let mut looks = 0..8;
            relaxation.solve(&cdcl, |_| looks.next().is_none());
        }
        relaxation.duals(&cdcl).bound(|var| cdcl.fixed(var))
    });
    assert!(met > 0.9, "{met}");
}

#[test]
fn the_two_cases_of_a_split_hold_every_play() {
    let budget = Budget::unlimited();
    let met = share_met(|part, log| {
        let gap = Gap::new(part);
        let whole = Case::new(part, &gap, log, Vec::new(), &budget).unwrap();
        let cases = match part.circuit.choices().find(|&choice| whole.cdcl.fixed(choice).is_none()) {
            Some(var) => [false, true].map(|value| whole.with(var.is(value), &budget).unwrap()).into(),
            None => vec![whole],
        };
        for mut case in cases {
            while !case.is_closed() && !gap.is_closed() {
                case.round(&budget).unwrap();
            }
        }
        gap.cutoff()
    });
    assert_eq!(met, 1.0);
}

#[test]
fn a_draft_is_always_the_play_of_the_choices_that_it_has_left() {
    let random = &mut fastrand::Rng::with_seed(0);
    let mut undone = 0;
    for (puzzle, _, split, _) in solved(600) {
        for part @ Part { circuit, .. } in &split.parts {
            let made = random_playout(part, random).made().to_vec();
            let mut draft = Draft::new(circuit, &part.cost);
            made.iter().for_each(|&choice| draft.make(choice));
            let whole = draft.mark();
            let ruined: Vec<Var> = random.choose_multiple(made.iter().copied(), 2);
            assert!(draft.take_back(&ruined, usize::MAX));
            undone += draft.undone.len();
            // What was undone for want of one support may have had another.
            while let Some(&again) = made.iter().find(|&it| !ruined.contains(it) && draft.can_make(*it)) {
                draft.make(again);
            }
            let is_like = |draft: &Draft, playout: &Playout| {
                draft.cost() == playout.cost(&part.cost)
                    && circuit.vars().all(|var| draft.is_true(var) == playout.is_true(var))
            };
            let rest = Playout::of(circuit, |choice| made.contains(&choice) && !ruined.contains(&choice));
            assert!(is_like(&draft, &rest), "{puzzle}");
            draft.roll_back(whole);
            assert!(is_like(&draft, &Playout::of(circuit, |choice| made.contains(&choice))), "{puzzle}");
        }
    }
    assert!(undone > 200, "{undone}");
}

/// A room of `medium` that takes many rounds.
fn hard_gel() -> Puzzle {
    let suite = include_str!("../../../../data/suites/medium.room");
    suite.split("---\n").find(|room| room.contains("gel-tight-least-left")).unwrap().parse().unwrap()
}

#[test]
fn improvers_by_themselves_find_the_best_play_in_tight_gel() {
    let budget = Budget::unlimited();
    let puzzle = hard_gel();
    let best = super::prove(&puzzle, Objective::Value, 1, &budget, &|_| ()).0.bound.unwrap();
    let (_, split) = taken_apart(&puzzle, &budget);
    let mut cost = split.fixed_cost;
    for part in &split.parts {
        let gap = Gap::new(part);
        // With no guide there is no neighbourhood search, so all that building lacks is left to annealing.
        Improver::new(part, &gap, 0, &budget).unwrap().work(20_000_000, &budget).unwrap();
        cost += gap.cutoff();
    }
    assert_eq!(value_of(&puzzle, cost), best);
}

#[test]
fn a_tree_that_is_taught_starts_where_the_last_one_stopped() {
    let budget = Budget::unlimited();
    let (log, split) = taken_apart(&hard_gel(), &budget);
    let part = largest(&split);
    let after = |rounds, learning: Option<&Learning>| {
        let gap = Gap::new(part);
        let mut tree = Tree::new(part, &gap, &log, Vec::new(), learning, &budget).unwrap();
        for _ in 0..rounds {
            tree.round(&budget, 0);
        }
        (tree.value(), gap.incumbent(), serde_json::to_string(&tree.learning().unwrap()).unwrap())
    };
    let (learnt, incumbent, stored) = after(8, None);
    let learning: Learning = serde_json::from_str(&stored).unwrap();
    let (untaught, ..) = after(2, None);
    assert!(untaught < learnt - 1.0, "{untaught} against {learnt}");

    let gap = Gap::new(part);
    gap.offer(incumbent.unwrap());
    let mut taught = Tree::new(part, &gap, &log, Vec::new(), Some(&learning), &budget).unwrap();
    taught.round(&budget, 0);
    assert!(taught.value() > learnt - 0.1, "{} against {learnt}", taught.value());
    // Without that incumbent, what was learnt about better plays does not hold.
    assert_eq!(after(2, Some(&learning)).0, untaught);
}

fn budget_of(bytes: u64) -> Budget {
    Budget::new(Duration::MAX, bytes, Default::default())
}

fn largest(split: &Split) -> &Part {
    split.parts.iter().max_by_key(|part| part.circuit.len()).unwrap()
}

#[test]
fn no_stage_builds_what_it_cannot_pay_for() {
    let unlimited = Budget::unlimited();
    let (log, split) = taken_apart(&crowded_puzzle(0, 30, 30, Goal::LeastLeft), &unlimited);
    let part = largest(&split);
    let gap = Gap::new(part);
    // Each stage holds several words for each fact.
    let too_little = || budget_of(8 * part.circuit.len() as u64);
    let case = Case::new(part, &gap, &log, Vec::new(), &unlimited).unwrap();
    let open = part.circuit.choices().find(|&choice| case.cdcl.fixed(choice).is_none()).unwrap();
    let refusals = [
        Case::new(part, &gap, &log, Vec::new(), &too_little()).err(),
        case.with(open.is(true), &too_little()).err(),
        Improver::new(part, &gap, 0, &too_little()).err(),
        local::rows(part, &log, &too_little()).err(),
        barriers(part, &vec![0.5; part.circuit.len()], &log, 0, &too_little()).err(),
    ];
    assert_eq!(refusals, [Some(Limit::Memory); 5]);
}

#[test]
fn lemmas_are_paid_for_as_they_are_written_and_all_is_given_back() {
    const BYTES: u64 = 1 << 30;
    let budget = budget_of(BYTES);
    let (log, split) = taken_apart(&crowded_puzzle(0, 30, 30, Goal::LeastLeft), &budget);
    let spare_before = budget.spare_bytes();
    let rows = local::rows(largest(&split), &log, &Budget::unlimited()).unwrap();
    let paid = spare_before - budget.spare_bytes();
    assert!(paid > 100 * rows.len() as u64, "{paid} bytes for {} rows", rows.len());
    drop((rows, log, split));
    assert_eq!(budget.spare_bytes(), BYTES);
}
