//! Beam search: of the states after each move, only so many of the most promising go on.
//!
//! States are told apart by their hashes alone, so a beam proves nothing. It spreads over the player's
//! squares and the room's doors, since many near copies of one state die together.

use std::ops::Range;

use ahash::{HashMap, HashSet, RandomState};
use rayon::prelude::*;
use tarstuff_puzzle::turns::{Key, MAX_TURNS};
use tarstuff_search::{Budget, Cost, Reservation};

use super::guide::{Guess, Guide, MOST_VIEWS};
use super::plan::Stuck;
use crate::problem::{Found, Problem};
use crate::rules::{Encoding, Input, Layer, State, Turn};

/// A beam gives up after so many moves without a better score.
const PATIENCE: usize = 150;
/// What a state pays if the whole beam is in its bucket, and for each move in which it was.
const CROWDING: u64 = 320;
const LINGERING: u64 = 80;
/// The states that a thread takes at a time.
const CHUNK: usize = 256;
/// The same on every run, so that a beam is too.
const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);

/// A state that could go on, by the state and the command that it comes from.
#[derive(Clone, Copy)]
struct Candidate {
    score: u32,
    hash: u64,
    /// Near copies are in the same diversity bucket.
    bucket: u32,
    link: Link,
}

#[derive(Clone, Copy)]
struct Link {
    /// Its place in the beam before.
    parent: u32,
    input: Input,
}

/// What trying every command on some states gave.
#[derive(Default)]
struct Expansion {
    candidates: Vec<Candidate>,
    best: Option<(Cost, Link)>,
    stuck: Stuck,
}

/// What one thread needs to expand states.
#[derive(Clone)]
struct Expander<'a> {
    guide: Guide<'a>,
    encoding: Encoding,
    words: Vec<u64>,
}

pub(crate) struct Beam<'a> {
    problem: &'a Problem,
    expanders: Vec<Expander<'a>>,
    width: usize,
    /// The hashes of the states that have gone on.
    seen: HashSet<u64>,
    /// How many states of each bucket went on, since the score last improved.
    visits: HashMap<u32, u64>,
    pub(crate) expanded: u64,
    pub(super) stuck: Stuck,
}

impl<'a> Beam<'a> {
    pub(crate) fn new(guide: Guide<'a>, width: usize) -> Self {
        let problem = guide.problem;
        let threads = rayon::current_num_threads().min(width.div_ceil(CHUNK / 4));
        let expander = Expander { guide, encoding: Encoding::new(&problem.layout), words: Vec::new() };
        Self {
            problem,
            expanders: vec![expander; threads],
            width,
            seen: HashSet::default(),
            visits: HashMap::default(),
            expanded: 0,
            stuck: Stuck::default(),
        }
    }

    /// Looks for a solution that beats a known one.
    pub(crate) fn run(&mut self, known: Option<&Found>, budget: &Budget) -> Option<Found> {
        let mut memory = Reservation::empty(budget);
        let mut states = self.problem.roots.clone();
        let mut links: Vec<Vec<Link>> = Vec::new();
        let mut best = self.solved_on_entering().filter(|found| known.is_none_or(|known| found.beats(known)));
        let mut lowest_score = u32::MAX;
        let mut last_gain = 0;
        while !states.is_empty() && links.len() < self.horizon(last_gain) {
            if memory.resize(self.bytes(states.len())).is_err() || budget.exceeded().is_some() {
                break;
            }
            let to_beat = best.as_ref().or(known).map_or(Cost::MAX, |found| found.cost);
            let expansion = self.expand(&states, to_beat, budget);
            if let Some((cost, link)) = expansion.best {
                best = Some(trace(&links, link, cost));
            }
            let chosen = self.choose(expansion.candidates);
            if let Some(score) = chosen.iter().map(|candidate| candidate.score).min()
                && score < lowest_score
            {
                lowest_score = score;
                last_gain = links.len();
                self.visits.clear();
            }
            let chosen: Vec<Link> = chosen.iter().map(|candidate| candidate.link).collect();
            states = self.children(&states, &chosen);
            links.push(chosen);
        }
        best
    }

    /// The most moves to play, if the score last improved after so many.
    fn horizon(&self, last_gain: usize) -> usize {
        match self.problem.costs.max_moves {
            Some(most) => most as usize,
            None => (last_gain + PATIENCE).min(MAX_TURNS as usize),
        }
    }

    fn solved_on_entering(&mut self) -> Option<Found> {
        let expander = &mut self.expanders[0];
        let solved = self.problem.roots.iter().enumerate().filter_map(|(root, state)| {
            let made = expander.guess(state)?.made;
            Some(Found { root, inputs: Vec::new(), cost: expander.cost(state, made)? })
        });
        solved.min_by_key(|found| found.cost)
    }

    /// What the next move will hold, at most.
    fn bytes(&self, states: usize) -> u64 {
        let spots = self.problem.layout.len();
        let children = states * Key::ALL.len();
        let next = self.width.min(children);
        let seen = self.seen.len() + next;
        let for_states = (states + next) * (spots + 400);
        let for_candidates = children * 3 * size_of::<Candidate>();
        let for_views = self.expanders.len() * MOST_VIEWS.min(seen) * 4 * spots;
        (for_states + for_candidates + seen * 32 + for_views) as u64
    }

    fn expand(&mut self, states: &[State], to_beat: Cost, budget: &Budget) -> Expansion {
        let share = states.len().div_ceil(self.expanders.len());
        let work = |(thread, expander): (usize, &mut Expander)| {
            let parents = thread * share..states.len().min((thread + 1) * share);
            expander.expand(states, parents, &self.seen, to_beat, budget)
        };
        let parts: Vec<Expansion> = self.expanders.par_iter_mut().enumerate().map(work).collect();
        self.expanded += states.len() as u64;
        self.stuck = parts.iter().fold(self.stuck, |stuck, part| stuck.max(part.stuck));
        Expansion {
            best: parts.iter().filter_map(|part| part.best).min_by_key(|&(cost, _)| cost),
            candidates: parts.into_iter().flat_map(|part| part.candidates).collect(),
            stuck: self.stuck,
        }
    }

    /// The best candidates. Each pays for the better ones in its bucket, and for earlier ones that got nowhere.
    fn choose(&mut self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        candidates.sort_by_key(|candidate| candidate.score);
        let mut met = HashSet::default();
        candidates.retain(|candidate| met.insert(candidate.hash));
        let mut crowds: HashMap<u32, u64> = HashMap::default();
        let mut ranked = Vec::with_capacity(candidates.len());
        for candidate in candidates {
            let crowd = crowds.entry(candidate.bucket).or_default();
            let visits = self.visits.get(&candidate.bucket).unwrap_or(&0);
            let rank =
                u64::from(candidate.score) * self.width as u64 + CROWDING * *crowd + LINGERING * visits;
            ranked.push((rank, candidate));
            *crowd += 1;
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.truncate(self.width);
        for (_, candidate) in &ranked {
            self.seen.insert(candidate.hash);
            *self.visits.entry(candidate.bucket).or_default() += 1;
        }
        ranked.into_iter().map(|(_, candidate)| candidate).collect()
    }

    fn children(&self, states: &[State], links: &[Link]) -> Vec<State> {
        let layout = &self.problem.layout;
        let child = |link: &Link| {
            let mut turn = Turn::resume(layout, states[link.parent as usize].clone());
            turn.play(link.input);
            turn.state
        };
        links.par_iter().with_min_len(CHUNK).map(child).collect()
    }
}

impl Expander<'_> {
    fn expand(
        &mut self,
        states: &[State],
        parents: Range<usize>,
        seen: &HashSet<u64>,
        to_beat: Cost,
        budget: &Budget,
    ) -> Expansion {
        let mut expansion = Expansion::default();
        let mut turn = Turn::resume(&self.guide.problem.layout, State::default());
        let mut inputs = Vec::new();
        for parent in parents {
            if parent % CHUNK == 0 && budget.exceeded().is_some() {
                break;
            }
            turn.state.clone_from(&states[parent]);
            turn.list_inputs(&mut inputs);
            for &input in &inputs {
                turn.state.clone_from(&states[parent]);
                turn.play(input);
                self.weigh(&turn.state, Link { parent: parent as u32, input }, seen, to_beat, &mut expansion);
            }
        }
        expansion
    }

    /// Adds a state as a candidate or as a solution, if it could be either.
    fn weigh(&mut self, state: &State, link: Link, seen: &HashSet<u64>, to_beat: Cost, into: &mut Expansion) {
        let problem = self.guide.problem;
        let paid = problem.costs.per_move() * state.moves;
        if problem.estimate(state).is_none_or(|rest| paid + rest >= to_beat) {
            return;
        }
        self.encoding.encode(state, &mut self.words);
        let hash = HASHER.hash_one(&self.words);
        if seen.contains(&hash) && state.ending.is_none() {
            return;
        }
        let Some(Guess { score, made }) = self.guess(state) else { return };
        let survived = if state.counts.hostile == 0 { made } else { 0 };
        into.stuck = into.stuck.max(Stuck { made, survived });
        if let Some(cost) = self.cost(state, made)
            && cost < into.best.map_or(to_beat, |(best, _)| best)
        {
            into.best = Some((cost, link));
        }
        if state.ending.is_none() {
            into.candidates.push(Candidate { score, hash, bucket: bucket(state), link });
        }
    }

    fn guess(&mut self, state: &State) -> Option<Guess> {
        self.guide.guess(state, HASHER.hash_one(state.layers.scenery()))
    }

    /// What a solution that stops here costs, if it is one.
    fn cost(&self, state: &State, made: usize) -> Option<Cost> {
        let is_done = self.guide.plan.is_none_or(|plan| !plan.is_binding || made == plan.len());
        self.guide.problem.costs.cost(state).filter(|_| is_done)
    }
}

fn bucket(state: &State) -> u32 {
    let layers = &state.layers;
    let kinds = [Layer::Tar, Layer::Mud].map(|layer| layers.words(layer).iter().any(|&word| word != 0));
    HASHER.hash_one((state.player, kinds, layers.words(Layer::Changed), layers.words(Layer::Spent))) as u32
}

fn trace(links: &[Vec<Link>], mut link: Link, cost: Cost) -> Found {
    let mut inputs = vec![link.input];
    for earlier in links.iter().rev() {
        link = earlier[link.parent as usize];
        inputs.push(link.input);
    }
    inputs.reverse();
    Found { root: link.parent as usize, inputs, cost }
}
