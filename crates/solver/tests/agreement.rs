//! `auto` against plain search, on seeded random rooms.

use std::time::Duration;

use tarstuff_proof::replay;
use tarstuff_puzzle::{Action, Claim, Goal, Puzzle, Step};
use tarstuff_solver::{Algorithm, Answer, Options, solve};
use tarstuff_testing::{random_puzzle, small_puzzle, small_puzzle_with_extras};

fn options(algorithm: Algorithm, fewest_cuts: bool) -> Options {
    let mut options = Options::default();
    options.algorithm = algorithm;
    options.fewest_cuts = fewest_cuts;
    options.threads = 1;
    options.time_limit = Duration::MAX;
    options.certify = algorithm == Algorithm::Auto;
    options
}

fn answer(puzzle: &Puzzle, options: &Options) -> Answer {
    solve(&puzzle.clone().into(), options, &|_| ()).unwrap_or_else(|error| panic!("{error} on\n{puzzle}"))
}

fn without_solution(claim: &Claim) -> Claim {
    Claim { solution: None, ..claim.clone() }
}

fn assert_no_needless_cut(puzzle: &Puzzle, claim: &Claim) {
    let Some(solution) = &claim.solution else { return };
    for left_out in solution.cuts() {
        let is_kept = |action: &Action| *action != Action::Cut(left_out);
        let steps =
            solution.steps().iter().map(|step| step.actions().iter().copied().filter(is_kept).collect());
        let value = replay(puzzle, &steps.filter_map(Step::new).collect()).value;
        let is_worse = value.is_none_or(|value| puzzle.goal().prefers(claim.value.unwrap(), value));
        assert!(is_worse, "{left_out} is needless in {solution} on\n{puzzle}");
    }
}

fn compare(draw: fn(u64, Goal) -> Puzzle, seeds: std::ops::Range<u64>, goals: &[Goal], fewest_cuts: bool) {
    let auto = options(Algorithm::Auto, fewest_cuts);
    let plain = options(Algorithm::Bfs, fewest_cuts);
    let mut with_cuts = 0;
    for (seed, &goal) in seeds.clone().zip(goals.iter().cycle()) {
        let puzzle = draw(seed, goal);
        let ours = answer(&puzzle, &auto);
        let reference = answer(&puzzle, &plain);
        assert!(reference.claim.status.is_decided());
        assert_eq!(
            without_solution(&ours.claim),
            without_solution(&reference.claim),
            "seed {seed}:\n{puzzle}"
        );
        assert_eq!(ours.certificate.unwrap().check(), Ok(()), "seed {seed}:\n{puzzle}");
        assert_no_needless_cut(&puzzle, &ours.claim);
        assert_no_needless_cut(&puzzle, &reference.claim);
        with_cuts += ours.claim.solution.is_some_and(|solution| solution.steps().len() > 1) as u64;
    }
    assert!(4 * with_cuts > seeds.end - seeds.start, "only {with_cuts} rooms took more than one cut");
}

#[test]
fn auto_agrees_with_plain_search_on_every_goal() {
    compare(small_puzzle, 0..3600, Goal::OF_CUTS, false);
}

#[test]
fn auto_agrees_with_plain_search_on_the_fewest_cuts_among_the_best() {
    compare(small_puzzle, 10_000..11_500, &[Goal::MostBabies, Goal::LeastLeft, Goal::MostTargets], true);
}

#[test]
fn auto_agrees_with_plain_search_with_every_mixture_of_extras() {
    compare(small_puzzle_with_extras, 0..1680, Goal::OF_CUTS, false);
    compare(
        small_puzzle_with_extras,
        10_000..10_420,
        &[Goal::MostBabies, Goal::LeastLeft, Goal::MostTargets],
        true,
    );
}

#[test]
fn larger_rooms_have_one_value_on_any_threads_and_one_solution_on_one() {
    let one = options(Algorithm::Auto, false);
    let mut two = options(Algorithm::Auto, false);
    two.threads = 2;
    for (seed, &goal) in (0..120).zip(Goal::OF_CUTS.iter().cycle()) {
        let puzzle = random_puzzle(seed, 13, 11, goal);
        let [first, again, shared] = [&one, &one, &two].map(|options| answer(&puzzle, options));
        assert_eq!(first.claim, again.claim, "seed {seed}");
        assert_eq!(without_solution(&first.claim), without_solution(&shared.claim), "seed {seed}");
        assert_eq!(shared.certificate.unwrap().check(), Ok(()), "seed {seed}");
        assert_no_needless_cut(&puzzle, &first.claim);
    }
}

#[test]
fn searches_over_states_are_certified_too() {
    for (seed, &goal) in (0..120).zip(Goal::OF_CUTS.iter().cycle()) {
        let puzzle = if seed < 60 { small_puzzle(seed, goal) } else { small_puzzle_with_extras(seed, goal) };
        for algorithm in [Algorithm::Bfs, Algorithm::AStar] {
            let mut options = options(algorithm, true);
            options.certify = true;
            let answer = answer(&puzzle, &options);
            assert!(answer.claim.status.is_decided());
            assert_eq!(answer.certificate.unwrap().check(), Ok(()), "seed {seed}");
        }
    }
}
