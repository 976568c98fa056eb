//! The best state of each kind that has been met, and which to go on from.
//!
//! States are grouped by era, within that by stage, and within that by position. At each level the picks
//! alternate between trusting the ratings and wanting what has had few tries, as in FESS. So an era in which
//! the room is lost beyond the sight of its rating cannot take all the effort.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::HashMap;

use super::features::Signature;
use crate::rules::Input;

/// In each queue, what the square root of a stage's tries weighs, in moves.
const CURIOSITY: [u32; 3] = [3, 15, 80];
/// The same for the tries of an era.
const ERA_CURIOSITY: [u32; 4] = [2, 8, 8, 1000];
/// What each try of a position weighs within its stage.
const WEARINESS: u32 = 4;
/// A state that has been tried gives way to one that is worse by this times its tries squared: it may be doomed.
const AGEING: u32 = 8;
/// What one move weighs in a burden.
pub(super) const BURDEN_OF_A_MOVE: u32 = 16;

/// The first so many commands of a segment, after all that led to that.
#[derive(Clone, Copy)]
pub(super) enum History {
    Root(usize),
    Along(u32, u32),
}

struct Segment {
    before: History,
    inputs: Box<[Input]>,
}

/// A state on its way into the archive.
pub(super) struct Newcomer {
    pub(super) signature: Signature,
    /// What can be told at a glance, of which a move is [`BURDEN_OF_A_MOVE`]. Less is better.
    pub(super) burden: u32,
    /// Roughly the moves that are left.
    pub(super) rating: u32,
    pub(super) words: Box<[u64]>,
}

struct Elite {
    burden: u32,
    rating: u32,
    /// Of this position, and of the state that is there now.
    tries: u32,
    own_tries: u32,
    words: Box<[u64]>,
    history: History,
}

#[derive(Default)]
struct Stage {
    elites: Vec<Elite>,
    /// The elites by priority. An entry with another than its elite has now is stale.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    rating: u32,
    tries: u32,
    era: usize,
    /// With what it stands in each queue. Its other entries there are stale.
    queued: [u32; CURIOSITY.len()],
}

#[derive(Default)]
struct Era {
    key: u64,
    rating: u32,
    tries: u32,
    /// Its stages, each with its priority.
    queues: [BinaryHeap<Reverse<(u32, u32)>>; CURIOSITY.len()],
}

#[derive(Default)]
pub(super) struct Archive {
    stages: Vec<Stage>,
    stage_numbers: HashMap<u64, u32>,
    /// A stage's number, and a position's within it.
    places: HashMap<(u64, u64), (u32, u32)>,
    eras: Vec<Era>,
    segments: Vec<Segment>,
    picks: usize,
    /// The lowest rating, and how it was reached.
    furthest: Option<(u32, History)>,
    pub(super) bytes: u64,
}

impl Elite {
    fn priority(&self) -> u32 {
        self.rating + WEARINESS * self.tries
    }

    /// The burden that a newcomer must stay below.
    fn bar(&self) -> u32 {
        self.burden + AGEING * self.own_tries.min(200).pow(2)
    }
}

impl Stage {
    fn priority(&self, queue: usize) -> u32 {
        priority(self.rating, CURIOSITY[queue], self.tries)
    }
}

fn priority(rating: u32, curiosity: u32, tries: u32) -> u32 {
    rating + curiosity * (16 * u64::from(tries)).isqrt() as u32 / 4
}

impl Archive {
    pub(super) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    fn elite(&self, signature: Signature) -> Option<&Elite> {
        let &(stage, place) = self.places.get(&(signature.stage, signature.position))?;
        Some(&self.stages[stage as usize].elites[place as usize])
    }

    /// Whether such a state is likely to be kept, and so is worth rating.
    pub(super) fn wants(&self, signature: Signature, burden: u32) -> bool {
        self.elite(signature).is_none_or(|elite| burden < elite.bar())
    }

    fn era(&mut self, key: u64) -> usize {
        self.eras.iter().position(|era| era.key == key).unwrap_or_else(|| {
            self.eras.push(Era { key, rating: u32::MAX, ..Era::default() });
            self.eras.len() - 1
        })
    }

    /// Returns its number.
    pub(super) fn add_segment(&mut self, before: History, inputs: &[Input]) -> u32 {
        self.bytes += (2 * size_of::<Segment>() + size_of_val(inputs)) as u64;
        self.segments.push(Segment { before, inputs: inputs.into() });
        self.segments.len() as u32 - 1
    }

    pub(super) fn add(&mut self, newcomer: Newcomer, history: History) {
        let Newcomer { signature, burden, rating, words } = newcomer;
        let is_no_worse =
            |old: &Elite| BURDEN_OF_A_MOVE * old.rating + old.bar() <= BURDEN_OF_A_MOVE * rating + burden;
        if self.elite(signature).is_some_and(is_no_worse) {
            return;
        }
        let era = self.era(signature.era);
        self.eras[era].rating = self.eras[era].rating.min(rating);
        if self.furthest.is_none_or(|(lowest, _)| rating < lowest) {
            self.furthest = Some((rating, history));
        }
        let number = *self.stage_numbers.entry(signature.stage).or_insert_with(|| {
            self.stages.push(Stage { rating: u32::MAX, era, ..Stage::default() });
            self.bytes += 4 * size_of::<Stage>() as u64;
            self.stages.len() as u32 - 1
        });
        let stage = &mut self.stages[number as usize];
        let mut elite = Elite { burden, rating, tries: 0, own_tries: 0, words, history };
        self.bytes += size_of_val(&*elite.words) as u64;
        let new_place = (number, stage.elites.len() as u32);
        let (_, place) = *self.places.entry((signature.stage, signature.position)).or_insert(new_place);
        if let Some(old) = stage.elites.get_mut(place as usize) {
            elite.tries = if rating < old.rating { old.tries / 2 } else { old.tries };
            self.bytes -= size_of_val(&*old.words) as u64;
            *old = elite;
        } else {
            self.bytes += 4 * size_of::<Elite>() as u64;
            stage.elites.push(elite);
        }
        stage.queue.push(Reverse((stage.elites[place as usize].priority(), place)));
        self.bytes += 2 * size_of::<(u32, u32)>() as u64;
        if rating < stage.rating {
            stage.rating = rating;
            stage.tries -= stage.tries / 8;
            for queue in 0..CURIOSITY.len() {
                self.enqueue(queue, number);
            }
        }
    }

    fn enqueue(&mut self, queue: usize, number: u32) {
        let stage = &mut self.stages[number as usize];
        stage.queued[queue] = stage.priority(queue);
        self.eras[stage.era].queues[queue].push(Reverse((stage.queued[queue], number)));
    }

    /// The state to go on from. `None` if there is none at all.
    pub(super) fn pick(&mut self) -> Option<(&[u64], History)> {
        self.picks += 1;
        let curiosity = ERA_CURIOSITY[self.picks % ERA_CURIOSITY.len()];
        let era = (0..self.eras.len())
            .min_by_key(|&era| priority(self.eras[era].rating, curiosity, self.eras[era].tries))?;
        self.eras[era].tries += 1;
        let number = self.pick_stage(era, self.picks % CURIOSITY.len())?;
        let stage = &mut self.stages[number as usize];
        let mut queued = std::iter::from_fn(|| stage.queue.pop());
        let Reverse((_, place)) =
            queued.find(|&Reverse((priority, place))| stage.elites[place as usize].priority() == priority)?;
        let elite = &mut stage.elites[place as usize];
        elite.tries += 1;
        elite.own_tries += 1;
        stage.queue.push(Reverse((elite.priority(), place)));
        Some((&elite.words, elite.history))
    }

    fn pick_stage(&mut self, era: usize, queue: usize) -> Option<u32> {
        loop {
            let Reverse((priority, number)) = self.eras[era].queues[queue].pop()?;
            let stage = &mut self.stages[number as usize];
            if priority != stage.queued[queue] {
                continue;
            }
            let is_due = stage.priority(queue) <= priority;
            if is_due {
                stage.tries += 1;
            }
            self.enqueue(queue, number);
            if is_due {
                return Some(number);
            }
        }
    }

    pub(super) fn lowest_rating(&self) -> u32 {
        self.furthest.map_or(u32::MAX, |(rating, _)| rating)
    }

    /// The rating of the state that looks nearest to the goal, and the way to it.
    pub(super) fn furthest(&self) -> Option<(u32, History)> {
        self.furthest
    }

    /// The start, and the commands from there.
    pub(super) fn unwind(&self, mut history: History) -> (usize, Vec<Input>) {
        let mut parts = Vec::new();
        loop {
            match history {
                History::Root(root) => return (root, parts.into_iter().rev().flatten().copied().collect()),
                History::Along(number, moves) => {
                    let segment = &self.segments[number as usize];
                    parts.push(&segment.inputs[..moves as usize]);
                    history = segment.before;
                }
            }
        }
    }
}
