//! Shortens a solution by local search on its [`Timeline`].
//!
//! An *attempt* takes one poke back, which leaves some lives single, and then adds and removes pokes
//! near those until none is single: a focused Metropolis walk, as in local search for satisfiability.
//! It is kept if it ends in a solution that is no longer, and now and then if it is longer.

use fastrand::Rng;
use tarstuff_puzzle::Square;
use tarstuff_search::Budget;

use crate::play::Move;
use crate::timeline::{Fate, LifeId, Snapshot, Time, Timeline};

// These were set by trial on random arrangements. None is critical.
/// The pokes that it is guessed to take to be rid of five singles of one colour, and of one of each.
const FIVE_ALIKE: f64 = 1.2;
const ONE_OF_EACH: f64 = 2.2;
/// In pokes.
const TEMPERATURE: f64 = 0.9;
/// The chance, at the start of a round, that a solution with two more pokes is kept.
const LENIENCY: f64 = 0.12;
/// That chance falls to nothing over this share of the round.
const LENIENT_SHARE: f64 = 0.8;
/// The chances that a change passes on to a rival, takes a poke back, and pokes the blob itself.
const PASS_ON: f64 = 0.35;
const TAKE_BACK: f64 = 0.4;
const POKE_ITSELF: f64 = 0.25;
/// The changes in an attempt. Short attempts pay most at first, and long ones in long rounds.
const CHANGES: std::ops::RangeInclusive<u32> = 16..=100;

pub(crate) struct Annealer {
    rng: Rng,
    before_attempt: Snapshot,
    before_step: Snapshot,
    choices: Vec<LifeId>,
    times: Vec<Time>,
    pub(crate) attempts: u64,
}

impl Annealer {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            before_attempt: Snapshot::default(),
            before_step: Snapshot::default(),
            choices: Vec::new(),
            times: Vec::new(),
            attempts: 0,
        }
    }

    /// Makes an attempt on every poke, `sweeps` times over, growing stricter as it goes. Stops early
    /// at `enough` pokes. The solution that it returns may be longer than the one it was given.
    pub(crate) fn round(
        &mut self,
        blobs: &[Square],
        moves: &[Move],
        sweeps: u32,
        enough: u32,
        budget: &Budget,
    ) -> Vec<Move> {
        let mut timeline = Timeline::new(blobs, moves);
        let changes = (CHANGES.start() + 2 * sweeps).min(*CHANGES.end());
        'sweeps: for sweep in 1..=sweeps {
            let leniency = LENIENCY * (1.0 - f64::from(sweep) / (LENIENT_SHARE * f64::from(sweeps)));
            for life in 0..timeline.len() {
                if matches!(timeline.life(life).fate, Fate::Poked(_)) {
                    if timeline.pokes() <= enough || budget.exceeded().is_some() {
                        break 'sweeps;
                    }
                    self.attempt(&mut timeline, life, changes, leniency);
                }
            }
        }
        timeline.moves()
    }

    fn attempt(&mut self, timeline: &mut Timeline, poked: LifeId, changes: u32, leniency: f64) {
        let most = timeline.pokes() + if self.rng.f64() < leniency { 2 } else { 0 };
        timeline.mark(&mut self.before_attempt);
        if !timeline.unpoke(poked) {
            return;
        }
        self.attempts += 1;
        timeline.rematch(usize::MAX);
        for _ in 0..changes {
            let allowed = energy(timeline) - TEMPERATURE * self.rng.f64().ln();
            timeline.mark(&mut self.before_step);
            if self.change(timeline) != Some(true) {
                continue;
            }
            let is_allowed = rematch_within(timeline, allowed);
            let is_solution = timeline.singles().is_empty();
            if is_solution && timeline.pokes() <= most {
                return timeline.commit();
            }
            if is_solution || !is_allowed {
                timeline.go_back(&self.before_step);
            }
        }
        timeline.go_back(&self.before_attempt);
    }

    /// Adds or removes a poke in a way that could help some single.
    fn change(&mut self, timeline: &mut Timeline) -> Option<bool> {
        let mut id = *self.rng.choice(timeline.singles())?;
        // Helping a rival for one of its neighbours is as good as helping the single itself.
        while self.rng.f64() < PASS_ON {
            let rivals = timeline.neighbours(timeline.life(id)).filter_map(|(_, other)| match other.fate {
                Fate::Fights(rival) if rival != id => Some(rival),
                _ => None,
            });
            let Some(rival) = self.pick(rivals) else { break };
            id = rival;
        }
        let life = timeline.life(id);
        if self.rng.f64() < TAKE_BACK {
            // The poke that bore it, that cuts its life short, or that took a neighbour away.
            let pokes = timeline.lives_beside(life.place).filter(|(_, other)| {
                matches!(other.fate, Fate::Poked(time) if time == life.born || other.overlaps(&life))
            });
            let poked = self.pick(pokes.map(|(id, _)| id))?;
            return Some(timeline.unpoke(poked));
        }
        if self.rng.f64() >= POKE_ITSELF {
            // A poke two squares away gives it a new neighbour.
            let around = timeline.known_beside(life.place).flat_map(|near| timeline.lives_beside(near));
            let others = around.filter(|(other_id, other)| {
                *other_id != id
                    && matches!(other.fate, Fate::Single | Fate::Fights(_))
                    && other.born < life.until
            });
            id = self.pick(others.map(|(id, _)| id)).unwrap_or(id);
        }
        let time = self.time(timeline, id, life.until)?;
        Some(timeline.poke(id, time))
    }

    fn pick(&mut self, lives: impl Iterator<Item = LifeId>) -> Option<LifeId> {
        self.choices.clear();
        lives.for_each(|life| self.choices.push(life));
        self.rng.choice(&self.choices).copied()
    }

    /// A time to poke this life, before `until`. Only the order among nearby pokes matters, so each
    /// gap between those is equally likely.
    fn time(&mut self, timeline: &Timeline, id: LifeId, until: Time) -> Option<Time> {
        let life = timeline.life(id);
        let from = life.born;
        let until = life.until.min(until);
        self.times.clear();
        self.times.extend([from, until]);
        let births = timeline.lives_beside(life.place).map(|(_, other)| other.born);
        births.filter(|time| (from..until).contains(time)).for_each(|time| self.times.push(time));
        self.times.sort_unstable();
        self.times.dedup();
        let gap = self.rng.choice(0..self.times.len() - 1)?;
        let early = self.times[gap] + 1;
        let late = self.times[gap + 1];
        (early < late).then(|| self.rng.u64(early..late))
    }
}

/// The pokes, and a guess at how many more the singles will take.
fn energy(timeline: &Timeline) -> f64 {
    let [lights, darks] = timeline.singles_by_colour();
    least_energy(timeline) + ONE_OF_EACH * lights.min(darks) as f64
}

/// Finds mates for the singles, and stops with false as soon as the energy is sure to be above `allowed`.
fn rematch_within(timeline: &mut Timeline, allowed: f64) -> bool {
    let spare = allowed - least_energy(timeline);
    spare >= 0.0 && timeline.rematch((spare / ONE_OF_EACH) as usize)
}

/// The energy if every single of the scarcer colour finds a mate.
fn least_energy(timeline: &Timeline) -> f64 {
    let [lights, darks] = timeline.singles_by_colour();
    f64::from(timeline.pokes()) + FIVE_ALIKE * (lights.abs_diff(darks) / 5) as f64
}
