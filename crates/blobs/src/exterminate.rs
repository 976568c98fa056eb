//! Shares the budget among the construction, the bounds and the searches.

use std::time::{Duration, Instant};

use tarstuff_proof::blobs::Proof;
use tarstuff_puzzle::{Action, BlobPuzzle, Solution, Square};
use tarstuff_search::{Budget, Method, Outcome, Reservation};

use crate::anneal::Annealer;
use crate::bounds::{self, Bound, landmarks};
use crate::grid::difference;
use crate::pair_off::pair_off;
use crate::play::Move;
use crate::regroup::regroup;
use crate::{states, timeline};

/// For the bounds and the construction.
const BYTES_PER_BLOB: u64 = 400;
/// For a move here, in the solution, and in its text.
const BYTES_PER_MOVE: u64 = 160;
/// To put a move into the solution, replay it and write it.
const TIME_PER_MOVE: Duration = Duration::from_nanos(1500);
/// The search over states seldom adds to the bound of a longer solution.
const SEARCHED_POKES: u64 = 14;
/// It has enough states for the largest certificate well before this.
const SEARCH_BYTES: u64 = 512 << 20;
/// Regrouping gets time in proportion to the pokes for each blob, and would get all of it at this many.
const REGROUP_POKES_PER_BLOB: f64 = 8.0;
const MAX_REGROUP_SHARE: f64 = 0.8;
/// The sweeps of local search that come before the search over states.
const SWEEPS_BEFORE_SEARCH: u32 = 16;
/// The most of the remaining time that goes to the bound by landmarks.
const LANDMARK_SHARE: f64 = 0.2;
/// The times of pokes crowd together as they are replaced, and each round spreads them out again.
const MAX_SWEEPS: u32 = 1024;

/// Solves a puzzle. `on_progress` hears of the moves in the best solution so far, and of the bound.
/// The search over states runs on the current rayon pool.
///
/// The proof is of the outcome's bound. With a bound there is a solution, so with no limit either, an outcome
/// that has none means that it is too long to write.
pub fn exterminate(
    puzzle: &BlobPuzzle,
    method: Method,
    budget: &Budget,
    on_progress: &dyn Fn(Option<u32>, u32),
) -> (Outcome<Solution>, Proof) {
    let blobs = puzzle.blobs();
    if difference(blobs) % 5 != 0 {
        return (Outcome::new(None, None), Proof::default());
    }
    let unsolved = |pokes| Outcome {
        limit: budget.exceeded(),
        peak_bytes: budget.peak_bytes(),
        ..Outcome::new(None, Some(moves_with(blobs, pokes)))
    };
    let blob_bytes = blobs.len() as u64 * BYTES_PER_BLOB;
    let Ok(_blob_memory) = budget.reserve(blob_bytes) else {
        return (unsolved(bounds::round_up(difference(blobs), 0)), Proof::default());
    };
    let bound = bounds::bound(blobs);
    let least = moves_with(blobs, bound.pokes);
    on_progress(None, least);
    let Some((best, _move_memory)) = first_solution(blobs, least, budget) else {
        return (unsolved(bound.pokes), bound.proof);
    };
    budget.keep_back(TIME_PER_MOVE * best.len() as u32);

    let mut work = Work { blobs, budget, on_progress, best, bound, outcome: Outcome::new(None, None) };
    work.report();
    match method {
        Method::Bfs | Method::AStar => work.search(method),
        Method::Auto => {
            work.regroup();
            let mut annealer = Annealer::new(0);
            let may_search = u64::from(states::horizon(blobs)) > work.bound.pokes;
            let first_sweeps = if may_search { SWEEPS_BEFORE_SEARCH } else { 1 };
            work.anneal(&mut annealer, 1, Some(first_sweeps));
            if work.pokes() <= SEARCHED_POKES {
                work.search(Method::AStar);
            }
            work.count_landmarks();
            work.anneal(&mut annealer, 2 * first_sweeps, None);
            work.outcome.expanded += annealer.attempts;
        }
    }
    let outcome = Outcome {
        solution: Some(work.best.iter().map(|&next| Action::from(next).into()).collect()),
        bound: Some(moves_with(blobs, work.bound.pokes)),
        limit: budget.exceeded().or(work.outcome.limit),
        peak_bytes: budget.peak_bytes(),
        ..work.outcome
    };
    (outcome, work.bound.proof)
}

/// The constructed solution and its memory, unless it is too long to write or the budget runs out.
fn first_solution(blobs: &[Square], least_moves: u32, budget: &Budget) -> Option<(Vec<Move>, Reservation)> {
    if least_moves as usize > BlobPuzzle::MAX_MOVES {
        return None;
    }
    let moves = pair_off(blobs, BlobPuzzle::MAX_MOVES, None, budget)?;
    let memory = budget.reserve(moves.len() as u64 * BYTES_PER_MOVE).ok()?;
    Some((moves, memory))
}

/// A bound too large to state is lowered, which keeps it true.
fn moves_with(blobs: &[Square], pokes: u64) -> u32 {
    u32::try_from((blobs.len() as u64 + 5 * pokes) / 2).unwrap_or(u32::MAX)
}

struct Work<'a> {
    blobs: &'a [Square],
    budget: &'a Budget,
    on_progress: &'a dyn Fn(Option<u32>, u32),
    best: Vec<Move>,
    bound: Bound,
    /// Its counts and its limit so far.
    outcome: Outcome<Solution>,
}

impl Work<'_> {
    fn pokes(&self) -> u64 {
        debug_assert!(
            (2 * self.best.len() - self.blobs.len()).is_multiple_of(5),
            "n blobs take (n + 5p) / 2 moves"
        );
        (2 * self.best.len() - self.blobs.len()) as u64 / 5
    }

    fn goes_on(&self) -> bool {
        self.bound.pokes < self.pokes() && self.budget.exceeded().is_none()
    }

    fn report(&self) {
        debug_assert!(self.bound.pokes <= self.pokes(), "no solution beats a proven bound");
        (self.on_progress)(Some(self.best.len() as u32), moves_with(self.blobs, self.bound.pokes));
    }

    /// Takes a share of the time, and more of it the further apart the blobs are.
    fn regroup(&mut self) {
        if !self.goes_on() {
            return;
        }
        let Ok(_memory) = self.budget.reserve(self.best.len() as u64 * BYTES_PER_MOVE) else { return };
        self.budget.keep_back(2 * TIME_PER_MOVE * self.best.len() as u32);
        let share =
            (self.pokes() as f64 / self.blobs.len() as f64 / REGROUP_POKES_PER_BLOB).min(MAX_REGROUP_SHARE);
        self.best = regroup(self.blobs, &self.best, &self.share_of_time(share, 0));
        self.report();
    }

    /// Takes a share of the time, unless the bound stalls sooner.
    fn count_landmarks(&mut self) {
        if !self.goes_on() {
            return;
        }
        let part = self.share_of_time(LANDMARK_SHARE, u64::MAX);
        let bound = landmarks::bound(self.blobs, self.pokes(), &part);
        drop(self.budget.reserve(part.peak_bytes()));
        if let Some(bound) = bound.filter(|bound| bound.pokes > self.bound.pokes) {
            self.bound = bound;
            self.report();
        }
    }

    fn share_of_time(&self, share: f64, bytes: u64) -> Budget {
        let time = Duration::try_from_secs_f64(share * self.budget.remaining().as_secs_f64());
        self.budget.part(time.unwrap_or(Duration::MAX), bytes)
    }

    /// Rounds of doubling length from `first`: up to `last` sweeps, or else for as long as there is time.
    fn anneal(&mut self, annealer: &mut Annealer, first: u32, last: Option<u32>) {
        if !self.goes_on() {
            return;
        }
        let bytes = (self.pokes() + self.blobs.len() as u64 / 4) * timeline::BYTES_PER_POKE;
        let Ok(_memory) = self.budget.reserve(bytes) else { return };
        // A round begins and ends with a pass over the whole solution, which cannot be cut short.
        self.budget.keep_back(2 * TIME_PER_MOVE * self.best.len() as u32);
        let mut sweeps = first;
        while self.goes_on() && last.is_none_or(|last| sweeps <= last) {
            let began = Instant::now();
            let moves = annealer.round(self.blobs, &self.best, sweeps, self.bound.pokes as u32, self.budget);
            if moves.len() <= self.best.len() {
                self.best = moves;
                self.report();
            }
            // A round that is cut short has not cooled down, so the last one is made to fit.
            let affordable = self.budget.remaining().div_duration_f64(began.elapsed()) * f64::from(sweeps);
            sweeps = (2 * sweeps).min(MAX_SWEEPS).min(affordable as u32).max(1);
        }
    }

    /// Searching and proving each get a part of the budget, so that running out ends neither the run nor the other.
    fn search(&mut self, method: Method) {
        let to_beat = states::horizon(self.blobs).min(self.pokes() as u32);
        if !self.goes_on() || u64::from(to_beat) <= self.bound.pokes {
            return;
        }
        let part = |share| self.budget.part(self.budget.remaining() / share, SEARCH_BYTES);
        let searching = part(if method == Method::Auto { 4 } else { 2 });
        let (moves, report) = states::search(self.blobs, method, to_beat, &searching);
        let proving = part(if method == Method::Auto { 2 } else { 1 });
        while u64::from(report.bound.unwrap_or(0)) > self.bound.pokes {
            // Each set is many times the last, so little is lost by keeping every one until the next is whole.
            let Some(bound) = states::closed_set(self.blobs, self.bound.pokes as u32 + 2, &proving) else {
                break;
            };
            self.bound = bound;
        }
        drop(self.budget.reserve(searching.peak_bytes().max(proving.peak_bytes())));
        self.outcome.expanded = report.expanded;
        self.outcome.stored = report.stored;
        self.outcome.limit = report.limit.or(proving.exceeded());
        if let Some(moves) = moves {
            self.best = moves;
        }
        self.report();
    }
}
