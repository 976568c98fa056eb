//! Beam search: of the states after each turn, only so many of the most promising go on.
//!
//! States are told apart by their hashes alone, so a beam proves nothing. It spreads over the player's
//! squares and the room's doors, since many near copies of one state die together.

use ahash::{HashMap, HashSet};
use rayon::prelude::*;
use tarstuff_puzzle::turns::{Key, MAX_TURNS};
use tarstuff_search::{Budget, Cost, Reservation};

use super::Problem;
use super::guide::{Guide, HASHER, MOST_VIEWS};
use super::packing::phase;
use super::plan::Stuck;
use crate::rules::{Layer, State, Turn};

/// A beam gives up after so many turns without a better score.
const PATIENCE: usize = 150;
/// What a state pays if the whole beam is in its niche, and for each turn in which it was.
const CROWDING: u64 = 320;
const LINGERING: u64 = 80;
/// The states that a thread takes at a time.
const BATCH: usize = 256;

/// A solution.
#[derive(Clone)]
pub(super) struct Found {
    /// Which start it uses.
    pub(super) root: usize,
    pub(super) keys: Vec<Key>,
    pub(super) cost: Cost,
}

impl Found {
    pub(super) fn beats(&self, other: &Self) -> bool {
        (self.cost, self.keys.len()) < (other.cost, other.keys.len())
    }
}

/// A state that could go on, by the state and the key that it comes from.
#[derive(Clone, Copy)]
struct Candidate {
    score: u32,
    hash: u64,
    /// Near copies have the same.
    niche: u32,
    link: Link,
}

/// The parent's place in the last turn's beam, and the key pressed.
type Link = (u32, Key);

/// What trying every key on some states gave.
#[derive(Default)]
struct Harvest {
    candidates: Vec<Candidate>,
    best: Option<(Cost, Link)>,
    stuck: Stuck,
}

pub(super) struct Beam<'a> {
    problem: &'a Problem,
    /// One for each thread.
    guides: Vec<Guide<'a>>,
    width: usize,
    /// How many states of each niche went on, since the score last improved.
    visits: HashMap<u32, u64>,
    pub(super) expanded: u64,
    pub(super) stuck: Stuck,
}

impl<'a> Beam<'a> {
    pub(super) fn new(problem: &'a Problem, guide: Guide<'a>, width: usize) -> Self {
        let threads = rayon::current_num_threads().min(width.div_ceil(BATCH / 4));
        Self {
            problem,
            guides: vec![guide; threads],
            width,
            visits: HashMap::default(),
            expanded: 0,
            stuck: Stuck::default(),
        }
    }

    /// Looks for a solution that beats a known one.
    pub(super) fn run(&mut self, known: Option<&Found>, budget: &Budget) -> Option<Found> {
        let (problem, mut memory) = (self.problem, Reservation::empty(budget));
        let (mut states, mut links) = (problem.roots.clone(), Vec::<Vec<Link>>::new());
        let mut best = self.solved_on_entering().filter(|found| known.is_none_or(|known| found.beats(known)));
        let (mut seen, mut lowest) = (HashSet::default(), (u32::MAX, 0));
        while !states.is_empty()
            && links.len()
                < problem
                    .aim
                    .max_turns
                    .map_or((lowest.1 + PATIENCE).min(MAX_TURNS as usize), |most| most as usize)
        {
            if memory.resize(self.bytes(states.len(), seen.len())).is_err() || budget.exceeded().is_some() {
                break;
            }
            let to_beat = best.as_ref().or(known).map_or(Cost::MAX, |found| found.cost);
            let harvest = self.harvest(&states, &seen, to_beat, budget);
            if let Some((cost, link)) = harvest.best {
                best = Some(trace(&links, link, cost));
            }
            let chosen = self.choose(harvest.candidates, &mut seen);
            let score = chosen.iter().map(|candidate| candidate.score).min().unwrap_or(u32::MAX);
            if score < lowest.0 {
                lowest = (score, links.len());
                self.visits.clear();
            }
            links.push(chosen.iter().map(|candidate| candidate.link).collect());
            let child = |candidate: &Candidate| {
                let mut turn = Turn::resume(&problem.stage, states[candidate.link.0 as usize].clone());
                turn.play(candidate.link.1);
                turn.state
            };
            states = chosen.par_iter().with_min_len(BATCH).map(child).collect();
        }
        best
    }

    fn solved_on_entering(&mut self) -> Option<Found> {
        let solved = self.problem.roots.iter().enumerate().filter_map(|(root, state)| {
            let (_, made) = self.guides[0].score(state, HASHER.hash_one(state.scenery()))?;
            Some(Found { root, keys: Vec::new(), cost: cost(self.problem, &self.guides[0], state, made)? })
        });
        solved.min_by_key(|found| found.cost)
    }

    /// What the next turn will hold, at most.
    fn bytes(&self, states: usize, seen: usize) -> u64 {
        let spots = self.problem.stage.cells.len();
        let next = self.width.min(states * Key::ALL.len());
        let views = self.guides.len() * MOST_VIEWS.min(seen + next) * 4 * spots;
        ((states + next) * (spots + 400)
            + states * Key::ALL.len() * 3 * size_of::<Candidate>()
            + (seen + next) * 32
            + views) as u64
    }

    fn harvest(&mut self, states: &[State], seen: &HashSet<u64>, to_beat: Cost, budget: &Budget) -> Harvest {
        let (problem, share) = (self.problem, states.len().div_ceil(self.guides.len()));
        let work = |(at, guide): (usize, &mut Guide)| {
            let (mut harvest, mut turn) =
                (Harvest::default(), Turn::resume(&problem.stage, states[0].clone()));
            let mine = states.iter().enumerate().skip(at * share).take(share);
            for (parent, state) in
                mine.take_while(|(parent, _)| parent % BATCH > 0 || budget.exceeded().is_none())
            {
                for key in Key::ALL.into_iter().filter(|_| state.ending.is_none()) {
                    turn.state.clone_from(state);
                    turn.play(key);
                    harvest.add(problem, guide, &turn.state, (parent as u32, key), seen, to_beat);
                }
            }
            harvest
        };
        let harvests: Vec<Harvest> = self.guides.par_iter_mut().enumerate().map(work).collect();
        self.expanded += states.len() as u64;
        self.stuck = harvests.iter().fold(self.stuck, |stuck, harvest| stuck.max(harvest.stuck));
        let best = harvests.iter().filter_map(|harvest| harvest.best).min_by_key(|&(cost, _)| cost);
        Harvest {
            candidates: harvests.into_iter().flat_map(|harvest| harvest.candidates).collect(),
            best,
            stuck: self.stuck,
        }
    }

    /// The best candidates, where each pays for the better ones in its niche, and for earlier ones that got nowhere.
    fn choose(&mut self, mut candidates: Vec<Candidate>, seen: &mut HashSet<u64>) -> Vec<Candidate> {
        candidates.sort_by_key(|candidate| candidate.score);
        let (mut crowds, mut met) = (HashMap::<u32, u64>::default(), HashSet::default());
        candidates.retain(|candidate| met.insert(candidate.hash));
        let mut crowded = |candidate: &Candidate| {
            let crowd = crowds.entry(candidate.niche).and_modify(|crowd| *crowd += 1).or_default();
            u64::from(candidate.score) * self.width as u64
                + CROWDING * *crowd
                + LINGERING * self.visits.get(&candidate.niche).unwrap_or(&0)
        };
        let mut ranked: Vec<(u64, Candidate)> =
            candidates.into_iter().map(|candidate| (crowded(&candidate), candidate)).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked
            .into_iter()
            .take(self.width)
            .map(|(_, candidate)| candidate)
            .inspect(|candidate| {
                seen.insert(candidate.hash);
                *self.visits.entry(candidate.niche).or_default() += 1;
            })
            .collect()
    }
}

impl Harvest {
    fn add(
        &mut self,
        problem: &Problem,
        guide: &mut Guide,
        state: &State,
        link: Link,
        seen: &HashSet<u64>,
        to_beat: Cost,
    ) {
        let Problem { stage, aim, estimator, .. } = problem;
        if estimator
            .estimate(stage, aim, state)
            .is_none_or(|rest| rest + aim.per_turn() * state.turn >= to_beat)
        {
            return;
        }
        let squares_hash = HASHER.hash_one(state.scenery());
        let hash = HASHER.hash_one((
            squares_hash,
            state.player,
            state.facing,
            phase(state),
            &state.actors,
            state.layer(Layer::Lit),
            state.layer(Layer::Down),
        ));
        let is_new = !seen.contains(&hash) || state.ending.is_some();
        let Some((score, made)) = is_new.then(|| guide.score(state, squares_hash)).flatten() else { return };
        self.stuck = self.stuck.max(Stuck { made, survived: if state.hostile == 0 { made } else { 0 } });
        if let Some(cost) =
            cost(problem, guide, state, made).filter(|&cost| cost < self.best.map_or(to_beat, |best| best.0))
        {
            self.best = Some((cost, link));
        }
        let kinds = [Layer::Tar, Layer::Mud].map(|layer| state.layer(layer).iter().any(|&word| word != 0));
        let niche =
            HASHER.hash_one((state.player, kinds, state.layer(Layer::Changed), state.layer(Layer::Spent)))
                as u32;
        self.candidates.extend(state.ending.is_none().then_some(Candidate { score, hash, niche, link }));
    }
}

/// What a solution that stops here costs, if it is one.
fn cost(problem: &Problem, guide: &Guide, state: &State, made: usize) -> Option<Cost> {
    problem.aim.cost(state).filter(|_| guide.plan.is_none_or(|plan| !plan.is_binding || made == plan.len()))
}

fn trace(links: &[Vec<Link>], (mut parent, last): Link, cost: Cost) -> Found {
    let mut keys = vec![last];
    for turn in links.iter().rev() {
        keys.push(turn[parent as usize].1);
        parent = turn[parent as usize].0;
    }
    keys.reverse();
    Found { root: parent as usize, keys, cost }
}
