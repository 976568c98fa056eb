//! Sets A* against breadth-first search, and both against the checker and the closed forms.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tarstuff_proof::replay;
use tarstuff_puzzle::{Goal, Puzzle};
use tarstuff_search::{Cost, Game, Limit};
use tarstuff_testing::random_puzzle;

use super::space::Scratch;
use super::*;

const METHODS: [Method; 2] = [Method::Bfs, Method::AStar];
const OBJECTIVES: [Objective; 2] = [Objective::Value, Objective::ValueThenFewestCuts];

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// The value and the number of cuts, as the checker sees them.
fn score(puzzle: &Puzzle, outcome: &Outcome<Solution>) -> Option<(u32, u32)> {
    let played = replay(puzzle, outcome.solution.as_ref()?);
    Some((played.value.expect("the solution is legal and meets the goal"), played.cuts))
}

/// The best value, and the fewest cuts if those were asked for, once the outcome is seen to prove them.
fn decide(puzzle: &Puzzle, method: Method, objective: Objective) -> Option<(u32, u32)> {
    let budget = Budget::new(Duration::MAX, 1 << 30, Arc::default());
    let outcome = search_states(puzzle, method, objective, &budget, &|_| ());
    let score = score(puzzle, &outcome);
    assert_eq!(outcome.limit, None, "{puzzle}");
    assert_eq!(outcome.bound, score.map(|(value, _)| value), "{puzzle}");
    let minds_cuts = puzzle.goal().counts_cuts() || objective == Objective::ValueThenFewestCuts;
    let (value, cuts) = score?;
    assert_eq!(
        outcome.tie_bound,
        if minds_cuts && !puzzle.goal().counts_cuts() { cuts } else { 0 },
        "{puzzle}"
    );
    Some((value, if minds_cuts { cuts } else { 0 }))
}

fn value(text: &str, method: Method) -> Option<u32> {
    decide(&text.parse().unwrap(), method, Objective::Value).map(|(value, _)| value)
}

/// Seeded puzzles with few enough corners to search in full.
fn small_puzzles(goal: Goal, count: usize) -> impl Iterator<Item = Puzzle> {
    let is_small = |puzzle: &Puzzle| {
        let board = Board::new(puzzle.room());
        board.count(|y| board.corners[y]) + board.count(|y| board.corners[y] & board.mud[y]) <= 20
    };
    (0..).map(move |seed| random_puzzle(seed, 8, 7, goal)).filter(is_small).take(count)
}

#[test]
fn astar_agrees_with_bfs_on_any_number_of_threads() {
    let pools = [pool(1), pool(2)];
    for &goal in Goal::OF_CUTS {
        let mut with_cuts = 0;
        for puzzle in small_puzzles(goal, 150) {
            for objective in OBJECTIVES {
                let best = pools[0].install(|| decide(&puzzle, Method::Bfs, objective));
                for (threads, method) in [(1, Method::AStar), (2, Method::AStar), (2, Method::Bfs)] {
                    let found = pools[threads - 1].install(|| decide(&puzzle, method, objective));
                    assert_eq!(found, best, "{method:?} on {threads} threads, {objective:?}\n{puzzle}");
                }
                with_cuts += u32::from(best.is_some_and(|(_, cuts)| cuts > 1));
            }
        }
        assert!(with_cuts >= 20, "only {with_cuts} puzzles for {goal} need several cuts");
    }
}

#[test]
fn a_room_that_fits_a_word_has_the_same_moves_there() {
    fn children<G: Game>(game: &G, state: &[u64]) -> Vec<(u64, Cost)> {
        let mut children = Vec::new();
        game.successors(state, &mut game.scratch(), |child, cost| children.push((child[0], cost)));
        children
    }
    let mut rng = fastrand::Rng::with_seed(0);
    let mut with_many_squares = 0;
    let mut with_several_starts = 0;
    for (seed, &goal) in (0..1500).zip(Goal::OF_CUTS.iter().cycle()) {
        let puzzle = random_puzzle(seed, 20, 14, goal);
        let board = Board::new(puzzle.room());
        let scoring = Scoring::new(&board, goal, OBJECTIVES[rng.usize(..2)]);
        let space = Space { board: &board, scoring: &scoring };
        let Some(word_space) = WordSpace::new(&space) else { continue };
        with_many_squares += u32::from(board.count(|y| board.tarstuff[y]) > 64);
        with_several_starts += u32::from(board.starts().count() > 1);
        for start in board.starts() {
            let mut next = Some(start[0]);
            while let Some(state) = next.map(|word| [word]) {
                let all = children(&space, &state);
                assert_eq!(children(&word_space, &state), all, "{puzzle}");
                let finish = space.finish(&state, &mut space.scratch());
                assert_eq!(word_space.finish(&state, &mut space.scratch()), finish, "{puzzle}");
                next = rng.choice(all).map(|(child, _)| child);
            }
        }
    }
    assert!(
        with_many_squares >= 20 && with_several_starts >= 5,
        "{with_many_squares}, {with_several_starts}"
    );
}

/// The true cost from a state on, checking the estimate there and at every state beyond.
fn true_cost<'a>(
    space: &Space<'a>,
    state: &[u64],
    scratch: &mut Scratch<'a>,
    known: &mut HashMap<Vec<u64>, Option<Cost>>,
) -> Option<Cost> {
    if let Some(&cost) = known.get(state) {
        return cost;
    }
    let mut children = Vec::new();
    space.successors(state, scratch, |child, step| children.push((child.to_vec(), step)));
    let stop = space.finish(state, scratch);
    let onwards =
        children.iter().filter_map(|(child, step)| Some(step + true_cost(space, child, scratch, known)?));
    let cost = onwards.chain(stop).min();

    let estimate = space.estimate(state, scratch);
    assert_eq!(estimate, space.estimate(state, &mut space.scratch()), "earlier states must not matter");
    assert!(cost.is_none() || estimate.is_some() && estimate <= cost, "{estimate:?} for {cost:?}");
    known.insert(state.to_vec(), cost);
    cost
}

#[test]
fn no_estimate_is_too_high() {
    for puzzle in Goal::OF_CUTS.iter().flat_map(|&goal| small_puzzles(goal, 150)) {
        println!("{}, {}", puzzle.name(), puzzle.goal());
        let board = Board::new(puzzle.room());
        for objective in OBJECTIVES {
            let space = Space { board: &board, scoring: &Scoring::new(&board, puzzle.goal(), objective) };
            for start in board.starts() {
                true_cost(&space, &start, &mut space.scratch(), &mut HashMap::new());
            }
        }
    }
}

/// A rectangle, either bare or with a player on a margin of floor.
fn rectangle(kind: &str, width: u32, height: u32, goal: Goal, player: bool) -> Puzzle {
    let row = kind.repeat(width as usize);
    let margin = ".".repeat(width as usize + 1);
    let map = match player {
        true => format!("@{margin}\n{}.{margin}", format!(".{row}.\n").repeat(height as usize)),
        false => format!("{row}\n").repeat(height as usize),
    };
    format!("goal: {goal}\n{map}").parse().unwrap()
}

#[test]
fn astar_meets_the_closed_forms_on_rectangles() {
    let small = (2..=7).flat_map(|m| (2..=7).flat_map(move |n| [(m, n, false), (m, n, true)]));
    for (m, n, player) in small.chain([(38, 32, false), (37, 32, false), (36, 30, true)]) {
        let best = |kind, goal| {
            let puzzle = rectangle(kind, m, n, goal, player);
            decide(&puzzle, Method::AStar, Objective::ValueThenFewestCuts)
        };
        let corners = (m - 1) * (n - 1);
        let left = 4 * (corners % 2);
        let cuts = corners / 2;
        assert_eq!(best("T", Goal::Clear), (left == 0).then_some((cuts, cuts)));
        assert_eq!(best("T", Goal::LeastLeft), Some((left, cuts)));
        assert_eq!(best("T", Goal::MostBabies), Some((m * n - cuts - left, cuts)));
        assert_eq!(best("M", Goal::Clear), Some((corners, corners)));
        assert_eq!(best("M", Goal::LeastLeft), Some((0, corners)));
        assert_eq!(best("M", Goal::MostBabies), Some((m + n - 1, corners)));
    }
}

#[test]
fn the_player_picks_the_best_start_and_only_one() {
    for method in METHODS {
        let room = "\n.TT#TT.\n.TT#TT.\n.TT#TT.\n...#TT.\n...#TT.";
        assert_eq!(value(&format!("goal: least-left\nstarts: 0,0{room}"), method), Some(10));
        assert_eq!(value(&format!("goal: least-left\nstarts: 0,0 6,0{room}"), method), Some(6));
        assert_eq!(value(&format!("starts: 0,0 6,0{room}"), method), None);
        assert_eq!(value(room, method), Some(3));
    }
}

#[test]
fn a_cut_over_a_pit_loses_no_baby() {
    for method in METHODS {
        assert_eq!(value("goal: most-babies\nmap:\nTTT\nTTT\nfloor:\n...\n._.", method), Some(5));
        assert_eq!(value("goal: most-babies\nmap:\nTTT\nTTT\nfloor:\n...\n_..", method), Some(4));
    }
}

#[test]
fn a_room_without_tarstuff_needs_no_cut() {
    for method in METHODS {
        assert_eq!(value("...", method), Some(0));
        assert_eq!(value("goal: reach\n@.x", method), Some(0));
        assert_eq!(value("goal: reach\n@*x", method), Some(0));
        assert_eq!(value("goal: reach\n@#x", method), None);
    }
}

#[test]
fn a_limit_leaves_a_legal_solution_and_a_sound_bound() {
    let puzzle = rectangle("T", 20, 20, Goal::MostBabies, false);
    let most = (21 * 21 - 9) / 2;
    for method in METHODS {
        for memory in [0, 300_000] {
            let budget = Budget::new(Duration::MAX, memory, Arc::default());
            let outcome = pool(1).install(|| search_states(&puzzle, method, OBJECTIVES[1], &budget, &|_| ()));
            let (babies, _) = score(&puzzle, &outcome).unwrap();
            assert_eq!((outcome.limit, outcome.tie_bound), (Some(Limit::Memory), 0));
            assert_eq!(babies > 0, memory > 0);
            assert!(babies < most && outcome.bound >= Some(most));
        }
    }
}

#[test]
fn progress_is_in_the_goals_units_and_can_be_interrupted() {
    let puzzle = rectangle("T", 9, 9, Goal::LeastLeft, false);
    let interrupt = Arc::new(AtomicBool::new(false));
    let seen = Mutex::new(Vec::new());
    let budget = Budget::new(Duration::MAX, u64::MAX, interrupt.clone());
    let outcome = search_states(&puzzle, Method::Bfs, Objective::Value, &budget, &|progress| {
        seen.lock().unwrap().push(progress.value);
        interrupt.store(progress.value.is_some_and(|left| left < 81), Relaxed);
    });
    // The best first cut is beside a corner of the blob, which then falls off.
    assert_eq!(seen.into_inner().unwrap(), [Some(81), Some(79)]);
    assert_eq!((outcome.limit, outcome.bound), (Some(Limit::Interrupt), Some(0)));
    assert_eq!(score(&puzzle, &outcome), Some((79, 1)));
}

#[test]
fn one_thread_gives_the_same_solution_every_time() {
    let puzzle = rectangle("T", 6, 6, Goal::MostBabies, true);
    let pool = pool(1);
    for method in METHODS {
        let solve = || {
            pool.install(|| {
                search_states(&puzzle, method, Objective::Value, &Budget::unlimited(), &|_| ()).solution
            })
        };
        assert_eq!(solve(), solve());
    }
}
