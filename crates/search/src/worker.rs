//! One thread's share of a round: visiting states and storing their children.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use crate::children::Children;
use crate::lineage::Lineage;
use crate::open::{Open, Rank};
use crate::store::{Allotment, Halt, Id, Link};
use crate::table::{Change, Table};
use crate::{Budget, Cost, Game, Limit};

/// A sweep stores children in batches, after this many visits or this many words of them.
const BATCH_VISITS: usize = 128;
const BATCH_WORDS: usize = 2048;
/// A dive shares what it has queued after this many visits.
const DIVE_VISITS: usize = 1024;

const WRONG_LENGTH: &str = "every state must have as many words as its game says";

/// The best solution so far: its cost in the high half, and where it stops in the low half.
pub(crate) struct Best(AtomicU64);

impl Best {
    const NONE: u64 = u64::MAX;

    pub(crate) fn new() -> Self {
        Self(AtomicU64::new(Self::NONE))
    }

    pub(crate) fn get(&self) -> Option<(Cost, Id)> {
        let best = self.0.load(Relaxed);
        (best != Self::NONE).then_some(((best >> 32) as Cost, Id(best as u32)))
    }

    pub(crate) fn costs_at_most(&self, cost: Cost) -> bool {
        self.get().is_some_and(|(best, _)| best <= cost)
    }

    fn offer(&self, cost: Cost, id: Id) {
        if !self.costs_at_most(cost) {
            self.0.fetch_min(u64::from(cost) << 32 | u64::from(id.0), Relaxed);
        }
    }
}

/// What the threads share while they visit the states of one level.
pub(crate) struct Round<'a, G> {
    pub(crate) game: &'a G,
    pub(crate) budget: &'a Budget,
    pub(crate) table: &'a Table,
    pub(crate) open: Mutex<&'a mut Open>,
    pub(crate) best: &'a Best,
    pub(crate) level: Cost,
}

impl<'a, G> Round<'a, G> {
    fn open(&self) -> MutexGuard<'_, &'a mut Open> {
        self.open.lock().expect("no thread panics while it holds the queue")
    }

    /// Whether there is reason and budget to visit more states.
    fn goes_on(&self) -> Result<bool, Limit> {
        if self.best.costs_at_most(self.level) { Ok(false) } else { self.budget.check().map(|()| true) }
    }
}

/// Everything unfinished is kept here, so that a round can pause while the table grows.
// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(crate) struct Worker<G: Game> {
    /// The states that this thread has queued in this round.
    pub(crate) queued: Open,
    pub(crate) expanded: u64,
    pub(crate) stored: u64,
    pub(crate) allotment: Allotment,
    pub(crate) lineage: Lineage,
    scratch: G::Scratch,
    /// The state being visited.
    state: Vec<u64>,
    /// The blocks that this thread has taken on in a sweep, and the rest of the current one.
    share: Open,
    block: VecDeque<Id>,
    children: Children,
}

impl<G: Game> Worker<G> {
    pub(crate) fn new(game: &G, budget: &Budget) -> Self {
        Self {
            queued: Open::new(budget),
            expanded: 0,
            stored: 0,
            allotment: Allotment::new(budget),
            lineage: Lineage::new(budget),
            scratch: game.scratch(),
            state: Vec::new(),
            share: Open::new(budget),
            block: VecDeque::new(),
            children: Children::new(game.words(), budget),
        }
    }

    /// Takes on the starts, to be stored in the first round.
    pub(crate) fn add_starts(&mut self, game: &G, table: &Table) {
        game.starts(|state| {
            assert_eq!(state.len(), game.words(), "{WRONG_LENGTH}");
            self.children.push(state, table.hash(state.iter().copied()), Link::START);
        });
    }

    /// Breadth first: expands the states that were on this level when the round began.
    pub(crate) fn sweep(&mut self, round: &Round<G>) -> Result<(), Halt> {
        self.store_children(round)?;
        while round.goes_on()? {
            if self.block.is_empty() {
                if self.share.lowest_level().is_none() {
                    round.open().share(round.level, &mut self.share)?;
                }
                let Some(block) = self.share.pop_block(round.level) else { break };
                self.block = block.into();
            }
            for _ in 0..BATCH_VISITS {
                let Some(id) = self.block.pop_front() else { break };
                if self.visit(round, id, round.level) {
                    self.expand(round, id, round.level);
                }
                if self.children.words() >= BATCH_WORDS {
                    break;
                }
            }
            self.store_children(round)?;
        }
        Ok(())
    }

    /// Depth first within the level, its own children before anything shared.
    ///
    /// A child is queued on its parent's level and estimated only when its turn comes. A dive with
    /// a good estimate never gets to most of them.
    pub(crate) fn dive(&mut self, round: &Round<G>) -> Result<(), Halt> {
        self.store_children(round)?;
        for _ in 0..DIVE_VISITS {
            if !round.goes_on()? {
                break;
            }
            let next = self.queued.pop(round.level).or_else(|| round.open().pop(round.level));
            let Some((rank @ Rank { cost: Reverse(cost), .. }, id)) = next else { break };
            if !self.visit(round, id, cost) {
                continue;
            }
            let Some(estimate) = round.game.estimate(&self.state, &mut self.scratch) else { continue };
            let level = total(cost, estimate);
            if level > round.level {
                self.queued.push(Rank { level, ..rank }, id)?;
            } else {
                self.expand(round, id, cost);
                self.store_children(round)?;
            }
        }
        Ok(())
    }

    /// Loads a state and tries stopping there. Returns whether to go further.
    fn visit(&mut self, round: &Round<G>, id: Id, cost: Cost) -> bool {
        let node = round.table.store.node(id);
        if node.link().is_some_and(|link| link.cost() < cost) {
            // It was queued again at the lower cost.
            return false;
        }
        self.state.clear();
        self.state.extend(node.words());
        let Some(finish) = round.game.finish(&self.state, &mut self.scratch) else { return true };
        round.best.offer(total(cost, finish), id);
        !round.best.costs_at_most(round.level)
    }

    fn expand(&mut self, round: &Round<G>, id: Id, cost: Cost) {
        self.expanded += 1;
        round.game.successors(&self.state, &mut self.scratch, |child, step| {
            assert_eq!(child.len(), round.game.words(), "{WRONG_LENGTH}");
            let hash = round.table.hash(child.iter().copied());
            self.children.push(child, hash, Link::new(id, total(cost, step)));
        });
    }

    fn store_children(&mut self, round: &Round<G>) -> Result<(), Halt> {
        let width = round.game.words();
        self.children.drop_repeats(width);
        round.table.offer_all(&self.children, width, &mut self.allotment, |change, id, link| {
            self.stored += u64::from(change == Change::New);
            if !round.table.store.has_links() {
                self.lineage.note(id, link.parent(), &round.table.store)?;
            }
            self.queued.push(Rank { level: round.level.max(link.cost()), cost: Reverse(link.cost()) }, id)
        })?;
        Ok(self.children.reset(width, round.table.slots())?)
    }
}

#[inline]
fn total(cost: Cost, more: Cost) -> Cost {
    cost.checked_add(more).filter(|&sum| sum < Cost::MAX).expect("total costs must stay below Cost::MAX")
}
