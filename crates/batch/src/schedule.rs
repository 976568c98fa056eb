//! Which puzzle is tried next, for how long, and with how much of the machine.
//!
//! Every puzzle gets a short try before any gets a longer one. After each try a puzzle has had eight times
//! as long in all as before it, and after the last it has had the whole limit.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use tarstuff_jobs::Settings;

use crate::record::Record;

const GROWTH: u32 = 8;
const SHORTEST_TRY: Duration = Duration::from_millis(125);
/// The round of those that ran out of memory. Each gets the machine to itself.
const ALONE: usize = usize::MAX;

pub(crate) struct Schedule {
    settings: Settings,
    /// Whether the seats divide the threads and the memory among them.
    is_shared: bool,
    seats: usize,
    /// How many tries are worked on at a time.
    pace: f64,
    free_seats: usize,
    /// The time that a puzzle has had after each try.
    rungs: Vec<Duration>,
    rounds: BTreeMap<usize, VecDeque<Waiting>>,
    /// For the estimate: puzzles without a try so far, those with one, and the time they took or may yet take.
    untried: usize,
    tried: usize,
    spent: Duration,
    owed: Duration,
}

struct Waiting {
    entry: usize,
    /// Boxed, since most of a large batch wait without one.
    earlier: Option<Box<Record>>,
}

#[derive(Debug)]
pub(crate) struct Try {
    pub(crate) entry: usize,
    pub(crate) earlier: Option<Record>,
    pub(crate) settings: Settings,
    /// The puzzle's time after this try.
    pub(crate) reaches: Duration,
    round: usize,
    seats: usize,
}

impl Schedule {
    /// `elsewhere` counts the workers on other machines, if it is they who do the tries.
    pub(crate) fn new(settings: Settings, seats: usize, elsewhere: Option<usize>) -> Self {
        let shorter = |rung: &Duration| Some(*rung / GROWTH).filter(|&rung| rung >= SHORTEST_TRY);
        let mut rungs: Vec<Duration> = std::iter::successors(Some(settings.time_limit), shorter).collect();
        rungs.reverse();
        Self {
            settings,
            is_shared: elsewhere.is_none(),
            pace: elsewhere.unwrap_or(seats).clamp(1, seats) as f64,
            seats,
            free_seats: seats,
            rungs,
            rounds: BTreeMap::new(),
            untried: 0,
            tried: 0,
            spent: Duration::ZERO,
            owed: Duration::ZERO,
        }
    }

    pub(crate) fn add(&mut self, entry: usize, earlier: Option<Record>) {
        if earlier.is_none() {
            self.untried += 1;
        }
        self.queue(entry, earlier, 0);
    }

    fn queue(&mut self, entry: usize, earlier: Option<Record>, least_round: usize) {
        let had = had(earlier);
        let round = match self.rungs.iter().position(|&rung| rung > had) {
            Some(round) => round.max(least_round),
            None => ALONE,
        };
        self.owed += self.owed_to(earlier);
        self.rounds.entry(round).or_default().push_back(Waiting { entry, earlier: earlier.map(Box::new) });
    }

    fn owed_to(&self, earlier: Option<Record>) -> Duration {
        earlier.map_or(Duration::ZERO, |record| self.settings.time_limit.saturating_sub(record.time_limit))
    }

    /// `None` if no try can start before another has ended. With `time_left`, a round shares that evenly.
    pub(crate) fn next(&mut self, time_left: Option<Duration>) -> Option<Try> {
        let waiting: usize = self.rounds.values().map(VecDeque::len).sum();
        let mut first = self.rounds.first_entry()?;
        let round = *first.key();
        let in_round = first.get().len();
        let seats = if !self.is_shared {
            1
        } else if round == ALONE {
            self.seats
        } else {
            (self.free_seats / waiting).max(1)
        };
        self.free_seats = self.free_seats.checked_sub(seats)?;
        let Waiting { entry, earlier } = first.get_mut().pop_front()?;
        if first.get().is_empty() {
            first.remove();
        }
        let earlier = earlier.as_deref().copied();
        let had = had(earlier);
        let mut settings = self.settings;
        let rung = self.rungs.iter().copied().find(|&rung| rung > had).unwrap_or(settings.time_limit);
        let whole = rung - had.min(rung / GROWTH);
        let share = |left: Duration| left.mul_f64(self.pace / in_round as f64).max(SHORTEST_TRY).min(left);
        settings.time_limit = time_left.map_or(whole, |left| whole.min(share(left)));
        if self.is_shared {
            settings.threads = (settings.threads * seats / self.seats).max(1);
            settings.memory_limit =
                (u128::from(settings.memory_limit) * seats as u128 / self.seats as u128) as u64;
        }
        let reaches = if settings.time_limit < whole { rung.min(had + settings.time_limit) } else { rung };
        Some(Try { entry, earlier, settings, reaches, round, seats })
    }

    /// Frees its seats. `again` is its new record, if that leaves more to try.
    pub(crate) fn ended(&mut self, ended: &Try, took: Duration, again: Option<Record>) {
        self.free_seats += ended.seats;
        self.owed -= self.owed_to(ended.earlier);
        self.spent += took;
        if ended.earlier.is_none() {
            self.untried -= 1;
            self.tried += 1;
        }
        if again.is_some() {
            self.queue(ended.entry, again, ended.round.saturating_add(1));
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.rounds.is_empty() && self.free_seats == self.seats
    }

    /// Takes the puzzles not yet tried to be like those that were.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        let each = (self.spent + self.owed).as_secs_f64() / self.tried as f64;
        let untried = if self.untried == 0 { 0.0 } else { self.untried as f64 * each };
        Duration::try_from_secs_f64((self.owed.as_secs_f64() + untried) / self.pace).ok()
    }
}

fn had(earlier: Option<Record>) -> Duration {
    earlier.map_or(Duration::ZERO, |record| record.time_limit)
}

#[cfg(test)]
mod tests {
    use tarstuff_puzzle::Status;

    use super::*;

    fn schedule(seconds: u64, puzzles: usize) -> Schedule {
        let time_limit = Duration::from_secs(seconds);
        let settings = Settings {
            algorithm: Default::default(),
            fewest_cuts: false,
            stops_at_first: false,
            time_limit,
            memory_limit: 1000,
            threads: 2,
        };
        let mut schedule = Schedule::new(settings, 2, None);
        for entry in 0..puzzles {
            schedule.add(entry, None);
        }
        schedule
    }

    fn undecided(schedule: &mut Schedule, ended: &Try, memory_limit: u64) {
        let record =
            Record { status: Status::Feasible, seconds: 0.0, time_limit: ended.reaches, memory_limit };
        schedule.ended(
            ended,
            ended.settings.time_limit,
            Some(record).filter(|it| !it.is_final(&schedule.settings)),
        );
    }

    #[test]
    fn all_get_a_short_try_first_and_the_tries_add_up_to_the_limit() {
        let mut schedule = schedule(16, 2);
        let mut tries = Vec::new();
        while let Some(next) = schedule.next(None) {
            tries.push((next.entry, next.settings.time_limit.as_millis()));
            undecided(&mut schedule, &next, 1000);
        }
        assert_eq!(tries, [(0, 250), (1, 250), (0, 1750), (1, 1750), (0, 14000), (1, 14000)]);
        assert!(schedule.is_over());
    }

    #[test]
    fn tries_share_the_machine_and_one_short_of_memory_gets_it_alone() {
        let mut schedule = schedule(1, 2);
        schedule.rungs.remove(0);
        let share = |next: &Try| (next.entry, next.settings.threads, next.settings.memory_limit);
        let (first, second) = (schedule.next(None).unwrap(), schedule.next(None).unwrap());
        assert_eq!([share(&first), share(&second)], [(0, 1, 500), (1, 1, 500)]);
        undecided(&mut schedule, &first, 500);
        assert!(schedule.next(None).is_none() && !schedule.is_over());
        undecided(&mut schedule, &second, 1000);
        assert_eq!(share(&schedule.next(None).unwrap()), (0, 2, 1000));
    }

    #[test]
    fn a_round_shares_the_time_that_is_left() {
        let mut schedule = schedule(600, 10);
        schedule.rungs.drain(..schedule.rungs.len() - 1);
        let first = schedule.next(Some(Duration::from_secs(100))).unwrap();
        assert_eq!((first.settings.time_limit.as_secs(), first.reaches.as_secs()), (20, 20));
        undecided(&mut schedule, &first, 1000);
        assert_eq!(schedule.time_left(), Some(Duration::from_secs((580 + 9 * 600) / 2)));
    }
}
