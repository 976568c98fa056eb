//! One thread of the explorer, and what the threads share.

use std::sync::{Mutex, MutexGuard};

use fastrand::Rng;
use tarstuff_puzzle::Goal;
use tarstuff_search::{Budget, Cost};

use super::archive::{Archive, BURDEN_OF_A_MOVE, History, Newcomer};
use super::beam::{Beam, Brief, Leg, Trail};
use super::features::{Signature, load};
use super::itinerary::{Itinerary, Stop, Weights};
use super::outlook::Outlook;
use super::plan::Stuck;
use super::rating::rate;
use super::roads::Roads;
use super::rota::Rota;
use super::trim::Trimmer;
use super::{legs, milestones};
use crate::problem::Found;
use crate::rules::{Encoding, Input, State, Turn};

/// What a thread does next.
#[derive(Clone, Copy)]
enum Job {
    /// A leg from a state of the archive, by a beam of this width.
    Leg(usize),
    /// The whole room in the plain order: breeders, tarstuff, monsters, the way out.
    Sweep(usize),
    /// The best solution again from some point on, in a varied order.
    Rework(usize),
    Trim,
}

/// Each job with its share of the effort, and what one costs in turns.
const FINDING: &[(Job, u64, u64)] = &[
    (Job::Leg(1), 10, 0),
    (Job::Leg(3), 14, 0),
    (Job::Leg(8), 9, 0),
    (Job::Leg(30), 5, 15_000),
    (Job::Leg(120), 2, 60_000),
    (Job::Sweep(16), 1, 0),
    (Job::Sweep(256), 1, 700_000),
];
const SHORTENING: &[(Job, u64, u64)] = &[
    (Job::Trim, 2, 0),
    (Job::Rework(12), 4, 0),
    (Job::Rework(48), 4, 100_000),
    (Job::Rework(200), 4, 400_000),
    (Job::Rework(1000), 3, 2_000_000),
    (Job::Rework(6000), 2, 12_000_000),
    (Job::Sweep(64), 1, 0),
    (Job::Sweep(1000), 1, 2_000_000),
    (Job::Leg(6), 2, 0),
];
/// Along a leg, the archive is offered one state in so many, and each that begins a new stage.
const OFFER_EVERY: usize = 6;
/// The turns of one [`Job::Trim`].
const TRIM_TURNS: u64 = 30_000;
/// Each job is charged so many turns more, since even one that finds nothing to play takes its time.
const OVERHEAD: u64 = 20;
/// Until there is a solution, a beam's memory is reckoned for so many moves.
const LIKELY_MOVES: usize = 1000;
/// A beam that was this wide gives its memory back.
const WIDE: usize = 1000;
/// What it adds to a rating to have left a plan that is only advice.
const OFF_PLAN: u32 = 100;

#[derive(Default)]
pub(super) struct Shared {
    pub(super) archive: Archive,
    pub(super) best: Option<Found>,
    pub(super) stuck: Stuck,
    /// The turns played by all threads.
    pub(super) turns: u64,
    /// How many that was when the archive was begun, when its best rating last fell, and when any did.
    pub(super) begun: u64,
    pub(super) last_gain: u64,
    pub(super) last_record: u64,
    /// The lowest rating of any archive, and the start and the commands that lead to it.
    pub(super) furthest: Option<(u32, usize, Vec<Input>)>,
    /// How often the archive has been emptied.
    pub(super) restarts: u32,
}

impl Shared {
    fn note_gain(&mut self) {
        self.last_gain = self.turns;
        if let Some((rating, history)) = self.archive.furthest()
            && self.furthest.as_ref().is_none_or(|&(lowest, ..)| rating < lowest)
        {
            let (root, inputs) = self.archive.unwind(history);
            self.furthest = Some((rating, root, inputs));
            self.last_record = self.turns;
        }
    }
}

pub(super) struct Worker<'a> {
    roads: &'a Roads<'a>,
    shared: &'a Mutex<Shared>,
    beam: Beam<'a>,
    trimmer: Trimmer<'a>,
    outlook: Outlook<'a>,
    encoding: Encoding,
    turn: Turn<'a>,
    finding: Rota<Job>,
    shortening: Rota<Job>,
    rng: Rng,
}

impl<'a> Worker<'a> {
    pub(super) fn new(roads: &'a Roads<'a>, shared: &'a Mutex<Shared>, seed: u64) -> Self {
        let mut encoding = Encoding::new(roads.layout);
        encoding.counts_moves = true;
        encoding.counts_babies = true;
        Self {
            roads,
            shared,
            beam: Beam::new(roads),
            trimmer: Trimmer::new(roads),
            outlook: Outlook::new(roads),
            encoding,
            turn: Turn::resume(roads.layout, roads.problem.roots[0].clone()),
            finding: Rota::new(FINDING),
            shortening: Rota::new(SHORTENING),
            rng: Rng::with_seed(seed),
        }
    }

    fn lock(&self) -> MutexGuard<'a, Shared> {
        self.shared.lock().expect("no thread panics with the lock held")
    }

    /// Does one job, with beams of no more than so many bytes. Returns a solution that is no worse than the best.
    pub(super) fn work(&mut self, budget: &Budget, beam_bytes: u64) -> Option<Found> {
        let best = self.lock().best.clone();
        let (number, job) = if best.is_some() { self.shortening.next() } else { self.finding.next() };
        let moves = best.as_ref().map_or(LIKELY_MOVES, |best| best.inputs.len());
        let widest = (beam_bytes / Beam::bytes(&self.roads.problem.roots[0], 1, moves)).max(1) as usize;
        let ceiling = best.as_ref().map_or(Cost::MAX, |best| best.cost);
        let turns_before = self.beam.turns + self.trimmer.turns;
        let is_shortening = best.is_some();
        let found = match (job, best) {
            (Job::Leg(width), _) => self.play_leg(width.min(widest), ceiling, budget),
            (Job::Sweep(width), _) => self.sweep(width.min(widest), ceiling, budget),
            (Job::Rework(width), Some(best)) => self.rework(&best, width.min(widest), budget),
            (Job::Trim, Some(best)) => Some(self.trimmer.trim(best, TRIM_TURNS, &mut self.rng)),
            (Job::Rework(_) | Job::Trim, None) => None,
        };
        if matches!(job, Job::Sweep(WIDE..) | Job::Rework(WIDE..)) {
            self.beam.shrink();
        }
        let turns = self.beam.turns + self.trimmer.turns - turns_before + OVERHEAD;
        let rota = if is_shortening { &mut self.shortening } else { &mut self.finding };
        rota.charge(number, turns);
        self.lock().turns += turns;
        found
    }

    fn play_leg(&mut self, width: usize, ceiling: Cost, budget: &Budget) -> Option<Found> {
        let (history, restarts) = {
            let mut shared = self.lock();
            let (words, history) = shared.archive.pick()?;
            self.encoding.decode(self.roads.layout, words, &mut self.turn.state);
            (history, shared.restarts)
        };
        self.turn.state.tag_monsters();
        self.outlook.survey(&self.turn.state);
        let itinerary = legs::choose(self.roads, &self.turn, &self.outlook, &mut self.rng);
        let width = if legs::is_a_stroll(&itinerary, &self.turn.state, &self.outlook) { 1 } else { width };
        let from = [self.turn.state.clone()];
        let leg = self.run_beam(&from, &Brief { itinerary: &itinerary, width, ceiling, budget });
        for trail in &leg.trails {
            self.offer(&from[0], history, restarts, &trail.inputs);
        }
        let found = leg.solution?;
        let shared = Some(self.lock()).filter(|shared| shared.restarts == restarts)?;
        let (root, mut inputs) = shared.archive.unwind(history);
        inputs.extend(found.inputs);
        Some(Found { root, inputs, cost: found.cost })
    }

    fn sweep(&mut self, width: usize, ceiling: Cost, budget: &Budget) -> Option<Found> {
        let stops = milestones::finale(self.roads, &mut self.rng);
        let itinerary = self.whole_way(stops);
        let leg = self
            .run_beam(&self.roads.problem.roots, &Brief { itinerary: &itinerary, width, ceiling, budget });
        for Trail { root, inputs } in &leg.trails {
            self.seed(*root, inputs);
        }
        leg.solution
    }

    fn rework(&mut self, best: &Found, width: usize, budget: &Budget) -> Option<Found> {
        let problem = self.roads.problem;
        let kept = if self.rng.u8(..4) == 0 { 0 } else { self.rng.usize(..=best.inputs.len()) };
        let (kept, rest) = best.inputs.split_at(kept);
        let mut from = problem.after(&problem.roots[best.root], kept)?;
        self.beam.turns += best.inputs.len() as u64;
        from.tag_monsters();
        let stops = milestones::varied(self.roads, &from, rest, &mut self.rng);
        let itinerary = self.whole_way(stops);
        let brief = Brief { itinerary: &itinerary, width, ceiling: best.cost, budget };
        if kept.is_empty() {
            return self.run_beam(&problem.roots, &brief).solution;
        }
        let found = self.run_beam(&[from], &brief).solution?;
        Some(Found { root: best.root, inputs: [kept, &found.inputs].concat(), cost: found.cost })
    }

    fn whole_way(&mut self, stops: Vec<Stop>) -> Itinerary {
        let costs = &self.roads.problem.costs;
        let is_farming = costs.goal == Goal::MostBabies;
        let weights = Weights::for_shortening(&mut self.rng);
        let keeps_to_plan = self.roads.plan.is_some_and(|plan| plan.is_binding || self.rng.u8(..4) > 0);
        let usual_patience = if self.rng.bool() { 45 } else { 100 };
        let patience = costs.max_moves.filter(|_| is_farming).unwrap_or(usual_patience);
        Itinerary { stops, weights, keeps_to_plan, patience, most_moves: u32::MAX }
    }

    fn run_beam(&mut self, roots: &[State], brief: &Brief) -> Leg {
        let leg = self.beam.run(roots, brief, &mut self.rng);
        let mut shared = self.lock();
        shared.stuck = shared.stuck.max(leg.stuck);
        leg
    }

    /// Offers the archive a start, and the states that these commands lead through from there.
    pub(super) fn seed(&mut self, root: usize, inputs: &[Input]) {
        let state = &self.roads.problem.roots[root];
        let restarts = self.lock().restarts;
        self.turn.state.clone_from(state);
        if let Some(newcomer) = self.newcomer(self.roads.signature(state), false) {
            let mut shared = self.lock();
            shared.archive.add(newcomer, History::Root(root));
            shared.note_gain();
        }
        self.offer(state, History::Root(root), restarts, inputs);
    }

    /// `history` leads to `from` in the archive as it was after so many restarts.
    fn offer(&mut self, from: &State, history: History, restarts: u32, inputs: &[Input]) {
        self.turn.state.clone_from(from);
        self.beam.turns += inputs.len() as u64;
        let mut stage = self.roads.signature(from).stage;
        let mut newcomers = Vec::new();
        for (moves, &input) in (1..).zip(inputs) {
            self.turn.play(input);
            let signature = self.roads.signature(&self.turn.state);
            let is_last = moves == inputs.len();
            if signature.stage != stage || moves % OFFER_EVERY == 0 || is_last {
                newcomers.extend(self.newcomer(signature, is_last).map(|newcomer| (moves, newcomer)));
            }
            stage = signature.stage;
        }
        let mut shared = self.lock();
        if let Some(&(longest, _)) = newcomers.last().filter(|_| shared.restarts == restarts) {
            let lowest = shared.archive.lowest_rating();
            let segment = shared.archive.add_segment(history, &inputs[..longest]);
            for (moves, newcomer) in newcomers {
                shared.archive.add(newcomer, History::Along(segment, moves as u32));
            }
            if shared.archive.lowest_rating() < lowest {
                shared.note_gain();
            }
        }
    }

    /// The turn's state, if the archive may have a use for it. One that is notable is rated in any case.
    fn newcomer(&mut self, signature: Signature, is_notable: bool) -> Option<Newcomer> {
        let state = &self.turn.state;
        let grows = state.mothers().next().is_some() || self.roads.minds_tarstuff();
        let tarstuff = if grows { state.counts.tarstuff } else { 0 };
        let burden = BURDEN_OF_A_MOVE * load(state) + 2 * (state.moves + tarstuff);
        if state.ending.is_some() || !is_notable && !self.lock().archive.wants(signature, burden) {
            return None;
        }
        let off_plan = match self.roads.plan.filter(|plan| plan.headway(self.roads.layout, state).is_none()) {
            Some(left) if left.is_binding => return None,
            Some(_) => OFF_PLAN,
            None => 0,
        };
        self.outlook.survey(state);
        let rating = rate(&self.outlook, state)? + off_plan + state.moves / 16;
        let mut words = Vec::new();
        self.encoding.encode(state, &mut words);
        Some(Newcomer { signature, burden, rating, words: words.into() })
    }
}
