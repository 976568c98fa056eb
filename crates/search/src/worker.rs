//! One thread's share of a round: visiting states and storing their children.

use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use crate::open::{Open, Rank};
use crate::store::{Allotment, Halt, Id, Link};
use crate::table::{Offer, Table};
use crate::{Budget, Cost, Game, Limit, Reservation};

/// A sweep stores children in batches, after this many visits or this many words of them.
const BATCH_VISITS: usize = 32;
const BATCH_WORDS: usize = 2048;
/// A dive shares what it has queued after this many visits.
const DIVE_VISITS: usize = 1024;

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

/// States on their way into the table.
#[derive(Default)]
struct Children {
    words: Vec<u64>,
    hashes: Vec<u64>,
    links: Vec<Link>,
}

impl Children {
    #[inline]
    fn push(&mut self, table: &Table, state: &[u64], link: Link) {
        self.words.extend_from_slice(state);
        self.hashes.push(table.hash(state.iter().copied()));
        self.links.push(link);
    }

    fn clear(&mut self) {
        self.words.clear();
        self.hashes.clear();
        self.links.clear();
    }

    fn bytes(&self) -> u64 {
        8 * (self.words.capacity() + self.hashes.capacity() + self.links.capacity()) as u64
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
    scratch: G::Scratch,
    /// The state being visited.
    state: Vec<u64>,
    /// The rest of the block being swept.
    block: Vec<Id>,
    children: Children,
    children_memory: Reservation,
    allotment: Allotment,
}

impl<G: Game> Worker<G> {
    pub(crate) fn new(game: &G, budget: &Budget) -> Self {
        Self {
            queued: Open::new(budget),
            expanded: 0,
            stored: 0,
            scratch: game.scratch(),
            state: Vec::new(),
            block: Vec::new(),
            children: Children::default(),
            children_memory: Reservation::empty(budget),
            allotment: Allotment::new(budget),
        }
    }

    /// Takes on the starts, to be stored in the first round.
    pub(crate) fn add_starts(&mut self, game: &G, table: &Table) {
        game.starts(|state| self.children.push(table, state, Link::START));
    }

    /// Breadth first: expands the states that were on this level when the round began.
    pub(crate) fn sweep(&mut self, round: &Round<G>) -> Result<(), Halt> {
        self.store_children(round)?;
        while round.goes_on()? {
            if self.block.is_empty() {
                let Some(block) = round.open().pop_block(round.level) else { break };
                self.block = block;
            }
            for _ in 0..BATCH_VISITS {
                let Some(id) = self.block.pop() else { break };
                if self.visit(round, id, round.level) {
                    self.expand(round, id, round.level);
                }
                if self.children.words.len() >= BATCH_WORDS {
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
        let record = round.table.store.record(id);
        if record.link().cost() < cost {
            // It was queued again at the lower cost.
            return false;
        }
        self.state.clear();
        self.state.extend(record.words());
        let Some(finish) = round.game.finish(&self.state, &mut self.scratch) else { return true };
        round.best.offer(total(cost, finish), id);
        !round.best.costs_at_most(round.level)
    }

    fn expand(&mut self, round: &Round<G>, id: Id, cost: Cost) {
        self.expanded += 1;
        round.game.successors(&self.state, &mut self.scratch, |child, step| {
            self.children.push(round.table, child, Link::new(id, total(cost, step)));
        });
    }

    /// After a halt this starts over, which is harmless: the states already stored are then known.
    fn store_children(&mut self, round: &Round<G>) -> Result<(), Halt> {
        let Children { words, hashes, links } = &self.children;
        let width = round.game.words();
        assert_eq!(words.len(), width * links.len(), "every state must have as many words as the game says");
        self.children_memory.resize(self.children.bytes())?;
        round.table.warm(hashes);
        for (i, (&hash, &link)) in hashes.iter().zip(links).enumerate() {
            let id = match round.table.offer(&words[i * width..][..width], hash, link, &mut self.allotment)? {
                Offer::Known => continue,
                Offer::Cheaper(id) => id,
                Offer::New(id) => {
                    self.stored += 1;
                    id
                }
            };
            self.queued.push(Rank { level: round.level.max(link.cost()), cost: Reverse(link.cost()) }, id)?;
        }
        self.children.clear();
        Ok(())
    }
}

#[inline]
fn total(cost: Cost, more: Cost) -> Cost {
    cost.checked_add(more).filter(|&sum| sum < Cost::MAX).expect("total costs must stay below Cost::MAX")
}
