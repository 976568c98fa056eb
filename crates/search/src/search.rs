//! Breadth-first search and A*: one loop over levels, with two ways to work through a level.
//!
//! Each waiting state has a *level*, a cost that no solution through it can beat. Some state of
//! an optimal solution is always waiting, so the lowest level is a bound, and a solution that meets
//! it is optimal. A round visits states of the lowest level only, on all threads. The order within
//! a level decides which optimal solution turns up, but never its cost.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::lineage;
use crate::open::Open;
use crate::store::{Halt, Id};
use crate::table::Table;
use crate::worker::{Best, Round, Worker};
use crate::{Budget, Cost, Game, Limit, Path, Progress, Report, Reservation};

/// Visits every state in order of cost, until no cheaper solution can exist. It asks for no estimate.
pub fn bfs<G: Game>(game: &G, budget: &Budget, on_progress: impl FnMut(Progress)) -> Report {
    Search::new(game, budget, Worker::sweep, !game.has_uniform_cost()).run(on_progress)
}

/// Visits states in order of cost plus estimate, and dives on ties: with a perfect estimate it goes
/// straight to the goal.
pub fn astar<G: Game>(game: &G, budget: &Budget, on_progress: impl FnMut(Progress)) -> Report {
    Search::new(game, budget, Worker::dive, true).run(on_progress)
}

type Work<G> = fn(&mut Worker<G>, &Round<G>) -> Result<(), Halt>;

struct Search<'a, G: Game> {
    game: &'a G,
    budget: &'a Budget,
    work: Work<G>,
    table: Table,
    open: Open,
    best: Best,
    /// The lowest level that may still hold a state.
    level: Cost,
    workers: Vec<Worker<G>>,
}

impl<'a, G: Game> Search<'a, G> {
    fn new(game: &'a G, budget: &'a Budget, work: Work<G>, has_links: bool) -> Self {
        let table = Table::new(game.words(), has_links, budget);
        let mut workers: Vec<_> =
            (0..rayon::current_num_threads()).map(|_| Worker::new(game, budget)).collect();
        workers[0].add_starts(game, &table);
        Self { game, budget, work, table, open: Open::new(budget), best: Best::new(), level: 0, workers }
    }

    fn run(mut self, mut on_progress: impl FnMut(Progress)) -> Report {
        let mut reported = Progress::default();
        let mut path_memory = Reservation::empty(self.budget);
        let limit = loop {
            let more = self.advance();
            let cost = self.best.get().map(|(cost, _)| cost);
            let bound = match cost {
                Some(cost) if more == Ok(false) => cost,
                _ => self.level,
            };
            if let Some((_, id)) = self.best.get().filter(|_| cost != reported.cost) {
                // A long path of wide states is a real share of the memory. A refusal ends the next
                // round, through the budget; the path is worth returning even so.
                let _ = path_memory.resize(self.path_bytes(id));
            }
            let progress = Progress { cost, bound };
            if progress != reported {
                reported = progress;
                on_progress(progress);
            }
            match more {
                Ok(true) => {}
                Ok(false) => break None,
                Err(limit) => break Some(limit),
            }
        };
        let best = self.best.get().map(|(cost, id)| Path { states: self.path_to(id), cost });
        Report {
            bound: (best.is_some() || limit.is_some()).then_some(reported.bound),
            best,
            limit,
            expanded: self.workers.iter().map(|worker| worker.expanded).sum(),
            stored: self.workers.iter().map(|worker| worker.stored).sum(),
        }
    }

    /// Plays one round, or as much of it as the table has room for. Returns whether any work is left.
    fn advance(&mut self) -> Result<bool, Limit> {
        let round = Round {
            game: self.game,
            budget: self.budget,
            table: &self.table,
            open: Mutex::new(&mut self.open),
            best: &self.best,
            level: self.level,
        };
        let halts: Vec<_> =
            self.workers.par_iter_mut().filter_map(|worker| (self.work)(worker, &round).err()).collect();
        if self.best.costs_at_most(self.level) {
            return Ok(false);
        }
        if let Some(&Halt::Limit(limit)) = halts.iter().find(|&&halt| halt != Halt::Full) {
            return Err(limit);
        }
        if !halts.is_empty() {
            let unfilled: Vec<_> = self.workers.iter().map(|worker| worker.allotment.ids.clone()).collect();
            return self.table.grow(&unfilled, self.budget).map(|()| true);
        }
        for worker in &mut self.workers {
            self.open.absorb(&mut worker.queued)?;
        }
        let Some(level) = self.open.lowest_level() else { return Ok(false) };
        self.level = level;
        Ok(!self.best.costs_at_most(level))
    }

    /// The states from a start to this one.
    fn path_to(&self, last: Id) -> Vec<Vec<u64>> {
        let mut states: Vec<_> =
            self.back_from(last).map(|id| self.table.store.node(id).words().collect()).collect();
        states.reverse();
        states
    }

    /// The memory that [`Self::path_to`] needs.
    fn path_bytes(&self, last: Id) -> u64 {
        (self.back_from(last).count() * (size_of::<Vec<u64>>() + 8 * self.game.words())) as u64
    }

    fn back_from(&self, last: Id) -> impl Iterator<Item = Id> {
        let store = &self.table.store;
        let mut scratch = None;
        std::iter::successors(Some(last), move |&id| match store.node(id).link() {
            Some(link) => link.parent(),
            None => {
                let lineages = self.workers.iter().map(|worker| &worker.lineage);
                let scratch = scratch.get_or_insert_with(|| self.game.scratch());
                lineage::parent(id, lineages, store, self.game, scratch)
            }
        })
    }
}
