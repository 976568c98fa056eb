//! Plain search, for a room that has few states but a hard circuit, as with several swords in a small space.
//!
//! Its proof is that the checker visits the states too, so it allows every element.

use ahash::HashSet;
use tarstuff_proof::format::Proof;
use tarstuff_proof::{Position, most_states};
use tarstuff_puzzle::{Action, Puzzle, Room, Solution, Square, Step};
use tarstuff_search::{Budget, Method, Outcome};

use crate::objective::Objective;
use crate::states::search_states;

/// It has its turn once the rounds so far, times the wires of the circuit, come to this.
const WIRE_ROUNDS: u64 = 400_000;
/// It is not tried where a rough estimate of the states has more binary digits than this.
const MOST_DIGITS: f32 = 22.0;
const TRIAL_PLAYS: u64 = 4;
/// More than a state takes besides its squares.
const BYTES_PER_STATE: u64 = 16;
/// The same in the checker, which must fit in the memory limit too.
const CHECKER_BYTES_PER_STATE: u64 = 100;

/// One try at plain search, if the search over sets takes long.
pub(super) struct Exhaustion<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) objective: Objective,
    pub(super) threads: usize,
    pub(super) budget: &'a Budget,
}

impl Exhaustion<'_> {
    /// The round after which to try it, counted from 0 for the root.
    pub(super) fn due_round(wires: u64) -> u64 {
        WIRE_ROUNDS / wires.max(1)
    }

    /// The outcome with its proof, if the states are few enough. It takes at most half of the time.
    pub(super) fn run(&self) -> Option<(Outcome<Solution>, Proof)> {
        let room = self.puzzle.room();
        let square_bytes = (room.width() * room.height()) as u64 / 8;
        let fitting = self.budget.spare_bytes() / (CHECKER_BYTES_PER_STATE + square_bytes);
        let most = fitting.min(most_states(room) / Position::entrances(room).count() as u64);
        if most == 0 || !(0..TRIAL_PLAYS).all(|seed| is_narrow(room, seed, self.budget)) {
            return None;
        }
        let bytes = most * (BYTES_PER_STATE + square_bytes);
        let share = self.budget.part(self.budget.remaining() / 2, bytes);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.max(1)).build().ok()?;
        let outcome =
            pool.install(|| search_states(self.puzzle, Method::Bfs, self.objective, &share, &|_| ()));
        let mut proof = Proof::default();
        proof.exhaustive = true;
        (outcome.limit.is_none() && outcome.stored <= most).then_some((outcome, proof))
    }
}

/// Whether a random play suggests few states. If it has w cuts apart to choose from at one moment, and n steps in
/// all, it is taken for w independent chains of n/w steps.
fn is_narrow(room: &Room, seed: u64, budget: &Budget) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut position = Position::new(room, room.starts.first().copied());
    let others = room.bombs().map(Action::Bomb).chain(room.switchers().map(|(_, it)| Action::Switch(it)));
    let mut others: Vec<Action> = others.collect();
    let mut width = 1.0f32;
    let mut steps = 0.0;
    loop {
        let cuttable = position.cuttable();
        width = width.max(count_apart(&cuttable) as f32);
        steps += 1.0;
        if width * (1.0 + steps / width).log2() > MOST_DIGITS || budget.exceeded().is_some() {
            return false;
        }
        let Some(action) = random.choice(cuttable).map(Action::Cut).or_else(|| others.pop()) else {
            return true;
        };
        // A bomb may be gone already, and a switcher out of reach.
        _ = Step::new(vec![action]).map(|step| position.play(&step));
    }
}

/// How many of these squares can be picked so that no two touch, at least.
fn count_apart(squares: &[Square]) -> usize {
    let mut apart = HashSet::default();
    for &square in squares {
        if !square.neighbours().iter().any(|near| apart.contains(near)) {
            apart.insert(square);
        }
    }
    apart.len()
}
