//! Keeps each part's best play and the proof of its bound, so that later work can go on from them.

use std::time::{Duration, Instant};

use tarstuff_proof::format::Step;

use super::lemma::Notebook;
use super::part::Part;
use super::play::Play;
use super::standing::Standing;
use super::transcript::transcribe;

const LEAST_PAUSE: Duration = Duration::from_secs(1);
/// Keeping takes at most one part in this many of the time.
const PAUSE_PER_COST: u32 = 20;

/// How far one part has come.
#[derive(Clone, Debug)]
pub struct KeptPart {
    /// The number of its first fact and how many it has, by which it is known again.
    pub facts: (u32, u32),
    /// The facts that its best play chooses, in rising order.
    pub choices: Vec<u32>,
    /// No play of it costs less.
    pub bound: u32,
    /// The last of these says so.
    pub steps: Vec<Step>,
}

/// Earlier work to go on from, and where to put this work now and then.
#[derive(Default)]
pub struct Keeper<'a> {
    earlier: Vec<KeptPart>,
    put: Option<&'a (dyn Fn(Vec<KeptPart>) + Sync)>,
    due: Option<Instant>,
    has_news: bool,
}

impl<'a> Keeper<'a> {
    /// `earlier` must be about the same puzzle, or else the proof will not check.
    pub fn new(earlier: Vec<KeptPart>, put: &'a (dyn Fn(Vec<KeptPart>) + Sync)) -> Self {
        Self { earlier, put: Some(put), due: Some(Instant::now() + LEAST_PAUSE), has_news: false }
    }

    pub(super) fn restore(&mut self, parts: &[Part], standings: &[Standing], book: &Notebook) {
        for (kept, (part, standing)) in self.earlier.drain(..).zip(parts.iter().zip(standings)) {
            if kept.facts == facts(part) {
                let is_chosen = |var| kept.choices.binary_search(&part.circuit.numbers[var]).is_ok();
                Play::of(&part.circuit, is_chosen)
                    .plan(part)
                    .into_iter()
                    .for_each(|plan| standing.offer(plan));
                if !kept.steps.is_empty() {
                    standing.raise(kept.bound, |_| book.earlier(kept.steps));
                }
            }
        }
    }

    /// Keeps them if they have improved, and it has been a while.
    pub(super) fn now_and_then(
        &mut self,
        is_news: bool,
        parts: &[Part],
        standings: &[Standing],
        book: &Notebook,
    ) {
        self.has_news |= is_news;
        if self.has_news && self.due.is_some_and(|due| Instant::now() >= due) {
            self.keep(parts, standings, book);
        }
    }

    pub(super) fn keep(&mut self, parts: &[Part], standings: &[Standing], book: &Notebook) {
        let (Some(put), began) = (self.put, Instant::now()) else { return };
        put(parts.iter().zip(standings).map(|(part, standing)| kept(part, standing, book)).collect());
        (self.has_news, self.due) =
            (false, Some(Instant::now() + LEAST_PAUSE.max(PAUSE_PER_COST * began.elapsed())));
    }
}

fn kept(part: &Part, standing: &Standing, book: &Notebook) -> KeptPart {
    let record = standing.record().clone();
    let mut choices: Vec<u32> =
        record.best.iter().flat_map(|plan| &plan.choices).map(|&var| part.circuit.numbers[var]).collect();
    choices.sort_unstable();
    let steps = record.because.map(|because| {
        let mut book = book.clone();
        book.rely_on(because);
        transcribe(&book)
    });
    KeptPart { facts: facts(part), choices, bound: record.bound, steps: steps.unwrap_or_default() }
}

fn facts(part: &Part) -> (u32, u32) {
    (part.circuit.numbers[0], part.circuit.len() as u32)
}
