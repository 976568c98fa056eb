//! Shares the threads among the parts that a glance did not settle.

use std::sync::Mutex;

use tarstuff_search::Budget;

use super::glance::glance;
use super::lemma::Notebook;
use super::part::Part;
use super::prover::Prover;
use super::row::Row;
use super::standing::Standing;
use super::windows::Improver;

enum Worker<'a> {
    Prover(Box<Prover<'a>>),
    Improver(Box<Improver<'a>>),
}

/// Works until every part is closed, one is impossible, or the budget is spent.
pub(super) fn close(
    parts: &[Part],
    standings: &[Standing],
    book: &Notebook,
    budget: &Budget,
    report: &(dyn Fn() + Sync),
) {
    let mut workers = Vec::new();
    for (part, standing) in parts.iter().zip(standings) {
        let rows = glance(part, standing, book, budget);
        if standing.is_impossible() {
            return;
        }
        if !standing.is_closed() {
            trace!("part {} vars [{} {}]", part.circuit.len(), standing.bound(), standing.to_beat());
            workers.push((standing, Worker::Prover(Box::new(Prover::new(part, standing, book, rows)))));
            workers.push((standing, Worker::Improver(Box::new(Improver::new(part, standing, 1)))));
        }
    }
    let share = super::prover::opt("SHARE", 3.0) as u64;
    while budget.exceeded().is_none() && !standings.iter().any(Standing::is_impossible) {
        workers.retain(|(standing, _)| !standing.is_closed());
        let Some((_, worker)) = workers.iter_mut().min_by_key(|(_, worker)| match worker {
            Worker::Prover(w) => w.ticks(),
            Worker::Improver(w) => share * w.ticks(),
        }) else {
            break;
        };
        match worker {
            Worker::Prover(w) => w.work(budget),
            Worker::Improver(w) => w.work(budget),
        }
        report();
    }
}
