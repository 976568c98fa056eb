//! Both searches on games whose answers are known by other means.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fastrand::Rng;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tarstuff_search::{Budget, Cost, Game, Limit, Path, Progress, Report, astar, bfs};

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

type Search<G> = fn(&G, &Budget, &mut dyn FnMut(Progress)) -> Report;

fn searches<G: Game>() -> [Search<G>; 2] {
    [|game, budget, report| bfs(game, budget, report), |game, budget, report| astar(game, budget, report)]
}

/// A random graph with free moves, loops and several starts. Its states differ only in their last word.
struct Graph {
    /// In half of the graphs, what every move costs.
    uniform_cost: Option<Cost>,
    words: usize,
    starts: Vec<usize>,
    moves: Vec<Vec<(usize, Cost)>>,
    finishes: Vec<Option<Cost>>,
    /// The true cost from each node on.
    costs: Vec<Option<Cost>>,
    /// Anywhere from zero to the truth, so that A* has to reopen states.
    estimates: Vec<Option<Cost>>,
}

impl Graph {
    fn new(seed: u64, nodes: usize) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let uniform_cost = rng.bool().then(|| rng.u32(..3));
        let moves: Vec<Vec<_>> = (0..nodes)
            .map(|_| {
                (0..rng.u32(..6))
                    .map(|_| (rng.usize(..nodes), uniform_cost.unwrap_or(rng.u32(..5))))
                    .collect()
            })
            .collect();
        let mut finishes = vec![None; nodes];
        (0..rng.u32(..4)).for_each(|_| finishes[rng.usize(..nodes)] = Some(rng.u32(..12)));

        let mut costs = finishes.clone();
        loop {
            let from = |node: usize| {
                let onwards = moves[node].iter().filter_map(|&(next, step)| Some(step + costs[next]?));
                onwards.chain(costs[node]).min()
            };
            let lower: Vec<_> = (0..nodes).map(from).collect();
            if std::mem::replace(&mut costs, lower) == costs {
                break;
            }
        }
        let estimates = costs.iter().map(|cost| cost.map(|cost| rng.u32(..=cost))).collect();
        let starts = (0..rng.u32(..4)).map(|_| rng.usize(..nodes)).collect();
        Self { uniform_cost, words: rng.usize(1..4), starts, moves, finishes, costs, estimates }
    }

    fn state(&self, node: usize) -> Vec<u64> {
        [vec![7; self.words - 1], vec![node as u64]].concat()
    }

    fn optimum(&self) -> Option<Cost> {
        self.starts.iter().filter_map(|&start| self.costs[start]).min()
    }

    fn replay(&self, path: &Path) -> Cost {
        let nodes: Vec<_> = path.states.iter().map(|state| node(state)).collect();
        assert!(self.starts.contains(&nodes[0]));
        let step = |pair: &[usize]| {
            self.moves[pair[0]]
                .iter()
                .filter(|&&(next, _)| next == pair[1])
                .map(|&(_, step)| step)
                .min()
                .unwrap()
        };
        nodes.windows(2).map(step).sum::<Cost>() + self.finishes[nodes[nodes.len() - 1]].unwrap()
    }
}

fn node(state: &[u64]) -> usize {
    state[state.len() - 1] as usize
}

impl Game for Graph {
    type Scratch = ();

    fn words(&self) -> usize {
        self.words
    }

    fn scratch(&self) {}

    fn starts(&self, mut emit: impl FnMut(&[u64])) {
        self.starts.iter().for_each(|&start| emit(&self.state(start)));
    }

    fn successors(&self, state: &[u64], (): &mut (), mut emit: impl FnMut(&[u64], Cost)) {
        self.moves[node(state)].iter().for_each(|&(next, step)| emit(&self.state(next), step));
    }

    fn has_uniform_cost(&self) -> bool {
        self.uniform_cost.is_some()
    }

    fn finish(&self, state: &[u64], (): &mut ()) -> Option<Cost> {
        self.finishes[node(state)]
    }

    fn estimate(&self, state: &[u64], (): &mut ()) -> Option<Cost> {
        self.estimates[node(state)]
    }
}

#[test]
fn both_searches_find_the_optimum_and_report_soundly() {
    let pools = [pool(1), pool(3)];
    let mut solvable = 0;
    for seed in 0..300 {
        let graph = Graph::new(seed, if seed % 30 == 0 { 40_000 } else { 60 });
        let optimum = graph.optimum();
        solvable += u32::from(optimum.is_some());
        for (search, pool) in
            searches().into_iter().flat_map(|search| pools.iter().map(move |pool| (search, pool)))
        {
            let mut seen = vec![Progress::default()];
            let report =
                pool.install(|| search(&graph, &Budget::unlimited(), &mut |progress| seen.push(progress)));
            assert_eq!((report.bound, report.limit), (optimum, None), "seed {seed}");
            let costs = report.best.map(|path| (path.cost, graph.replay(&path)));
            assert_eq!(costs, optimum.zip(optimum), "seed {seed}");

            let cost = |progress: Progress| progress.cost.unwrap_or(Cost::MAX);
            for pair in seen.windows(2) {
                assert!(
                    pair[0] != pair[1] && pair[0].bound <= pair[1].bound && cost(pair[0]) >= cost(pair[1])
                );
            }
            let last = seen[seen.len() - 1];
            assert!(
                last.cost == optimum && optimum.is_none_or(|optimum| last.bound == optimum),
                "seed {seed}"
            );
        }
    }
    assert!((100..250).contains(&solvable), "{solvable} solvable");
}

#[test]
fn one_thread_takes_the_same_course_every_time() {
    let pool = pool(1);
    for graph in (0..6).map(|seed| Graph::new(seed, 20_000)) {
        for search in searches() {
            let run = || pool.install(|| search(&graph, &Budget::unlimited(), &mut |_| ()));
            assert_eq!(run(), run());
        }
    }
}

/// Lamps to put out, one a move. Stopping costs 2 for each lamp still lit, if it is allowed at all.
struct Lamps {
    count: usize,
    may_stop: bool,
    has_estimate: bool,
}

fn lit(state: &[u64]) -> Cost {
    state.iter().map(|word| word.count_ones()).sum()
}

impl Game for Lamps {
    type Scratch = Vec<u64>;

    fn words(&self) -> usize {
        self.count.div_ceil(64)
    }

    fn scratch(&self) -> Vec<u64> {
        vec![0; self.words()]
    }

    fn starts(&self, mut emit: impl FnMut(&[u64])) {
        let mut state = self.scratch();
        (0..self.count).for_each(|lamp| state[lamp / 64] |= 1 << (lamp % 64));
        emit(&state);
    }

    fn successors(&self, state: &[u64], child: &mut Vec<u64>, mut emit: impl FnMut(&[u64], Cost)) {
        for lamp in (0..self.count).filter(|lamp| state[lamp / 64] >> (lamp % 64) & 1 == 1) {
            child.copy_from_slice(state);
            child[lamp / 64] ^= 1 << (lamp % 64);
            emit(child, 1);
        }
    }

    fn has_uniform_cost(&self) -> bool {
        true
    }

    fn finish(&self, state: &[u64], _: &mut Vec<u64>) -> Option<Cost> {
        self.may_stop.then(|| 2 * lit(state))
    }

    fn estimate(&self, state: &[u64], _: &mut Vec<u64>) -> Option<Cost> {
        Some(if self.has_estimate { lit(state) } else { 0 })
    }
}

#[test]
fn racing_threads_store_and_expand_each_state_once() {
    let lamps = Lamps { count: 17, may_stop: false, has_estimate: false };
    for search in searches() {
        let report = pool(4).install(|| search(&lamps, &Budget::unlimited(), &mut |_| ()));
        assert_eq!((report.bound, report.stored, report.expanded), (None, 1 << 17, 1 << 17));
    }
}

#[test]
fn at_a_uniform_cost_breadth_first_search_finds_its_way_back_without_links() {
    let lamps = Lamps { count: 18, may_stop: true, has_estimate: false };
    let [without_links, with_links] = searches().map(|search| {
        let budget = Budget::unlimited();
        let path = pool(3).install(|| search(&lamps, &budget, &mut |_| ())).best.unwrap();
        assert!(path.states.iter().map(|state| lit(state)).eq((0..=18).rev()));
        assert!(path.states.windows(2).all(|pair| pair[1][0] & !pair[0][0] == 0));
        budget.peak_bytes()
    });
    assert!(without_links + 6 * (1 << 18) < with_links, "{without_links} against {with_links}");
}

#[test]
fn a_perfect_estimate_leads_straight_to_the_goal() {
    let lamps = Lamps { count: 300, may_stop: true, has_estimate: true };
    let report = pool(1).install(|| astar(&lamps, &Budget::unlimited(), |_| ()));
    assert_eq!((report.bound, report.expanded), (Some(300), 300));
}

#[test]
fn a_game_may_have_states_of_no_words() {
    let lamps = Lamps { count: 0, may_stop: true, has_estimate: false };
    for search in searches() {
        assert_eq!(search(&lamps, &Budget::unlimited(), &mut |_| ()).bound, Some(0));
    }
}

#[test]
fn each_limit_leaves_the_best_so_far_and_a_sound_bound() {
    let lamps = Lamps { count: 60, may_stop: true, has_estimate: false };
    for search in searches() {
        for (limit, memory) in [(Limit::Memory, 1 << 20), (Limit::Interrupt, u64::MAX)] {
            let interrupt = Arc::new(AtomicBool::new(false));
            let budget = Budget::new(Duration::MAX, memory, interrupt.clone());
            let report = pool(2).install(|| {
                search(&lamps, &budget, &mut |progress| {
                    interrupt.store(limit == Limit::Interrupt && progress.bound >= 3, Relaxed);
                })
            });
            let path = report.best.unwrap();
            assert_eq!(report.limit, Some(limit));
            assert!((2..=60).contains(&report.bound.unwrap()));
            assert!(path.cost < 120 && path.cost + path.states.len() as Cost == 121);
            assert!(budget.reserve(memory).is_ok(), "the search gives all its memory back");
        }
        let report = search(&lamps, &Budget::new(Duration::ZERO, u64::MAX, Arc::default()), &mut |_| ());
        assert_eq!((report.best, report.bound, report.limit), (None, Some(0), Some(Limit::Time)));
    }
}
