//! The states that wait for a visit, at four bytes each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use crate::store::Id;
use crate::{Budget, Cost, Limit, Reservation};

/// Ids are kept in blocks of up to this many, so that no list is ever copied whole to grow.
const BLOCK_IDS: usize = 256;
/// A generous guess at what a block costs besides its ids: its place in a pile, and in the map.
const BLOCK_OVERHEAD: u64 = 128;
/// Memory is reserved in steps of this size, to keep off the budget's shared counter.
const RESERVE_STEP: u64 = 4096;

type Block = Vec<Id>;

/// A state's place in the queue. Within a level, the state that has come furthest goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// No solution through the state costs less.
    pub(crate) level: Cost,
    /// What it cost to get there.
    pub(crate) cost: Reverse<Cost>,
}

/// A pile of blocks for each rank. No pile and no block is empty.
pub(crate) struct Open {
    piles: BTreeMap<Rank, VecDeque<Block>>,
    bytes: u64,
    memory: Reservation,
}

impl Open {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { piles: BTreeMap::new(), bytes: 0, memory: Reservation::empty(budget) }
    }

    pub(crate) fn lowest_level(&self) -> Option<Cost> {
        self.piles.first_key_value().map(|(rank, _)| rank.level)
    }

    pub(crate) fn push(&mut self, rank: Rank, id: Id) -> Result<(), Limit> {
        let pile = self.piles.entry(rank).or_default();
        match pile.back_mut().filter(|block| block.len() < BLOCK_IDS) {
            Some(block) => {
                self.bytes -= bytes_of(block);
                block.push(id);
                self.bytes += bytes_of(block);
            }
            None => {
                let block = vec![id];
                self.bytes += bytes_of(&block);
                pile.push_back(block);
            }
        }
        if self.bytes > self.memory.bytes() { self.settle() } else { Ok(()) }
    }

    /// The newest state of the first rank, if that is on this level.
    pub(crate) fn pop(&mut self, level: Cost) -> Option<(Rank, Id)> {
        let mut pile = self.piles.first_entry().filter(|pile| pile.key().level == level)?;
        let rank = *pile.key();
        let block = pile.get_mut().back_mut()?;
        let id = block.pop()?;
        if block.is_empty() {
            self.take_block(level, VecDeque::pop_back);
        }
        Some((rank, id))
    }

    /// The oldest block of the first rank, if that is on this level.
    pub(crate) fn pop_block(&mut self, level: Cost) -> Option<Block> {
        self.take_block(level, VecDeque::pop_front)
    }

    /// Hands one thread its share of the oldest blocks on this level. States that were queued close
    /// together have many children in common, so shares are long runs. They shrink towards the
    /// end, so that the threads finish together.
    pub(crate) fn share(&mut self, level: Cost, with: &mut Self) -> Result<(), Limit> {
        let Some((&rank, pile)) = self.piles.first_key_value() else { return Ok(()) };
        let count = pile.len().div_ceil(2 * rayon::current_num_threads());
        for block in std::iter::from_fn(|| self.pop_block(level)).take(count) {
            with.bytes += bytes_of(&block);
            with.piles.entry(rank).or_default().push_back(block);
        }
        with.settle()
    }

    fn take_block(&mut self, level: Cost, take: fn(&mut VecDeque<Block>) -> Option<Block>) -> Option<Block> {
        let mut pile = self.piles.first_entry().filter(|pile| pile.key().level == level)?;
        let block = take(pile.get_mut())?;
        if pile.get().is_empty() {
            pile.remove();
        }
        self.bytes -= bytes_of(&block);
        self.memory.shrink_to(self.bytes.next_multiple_of(RESERVE_STEP));
        Some(block)
    }

    /// Moves all of `other` on top of this one's piles.
    pub(crate) fn absorb(&mut self, other: &mut Self) -> Result<(), Limit> {
        while let Some((rank, mut blocks)) = other.piles.pop_first() {
            self.piles.entry(rank).or_default().append(&mut blocks);
        }
        self.bytes += std::mem::take(&mut other.bytes);
        other.settle()?;
        self.settle()
    }

    fn settle(&mut self) -> Result<(), Limit> {
        self.memory.resize(self.bytes.next_multiple_of(RESERVE_STEP))
    }
}

fn bytes_of(block: &Block) -> u64 {
    (block.capacity() * size_of::<Id>()) as u64 + BLOCK_OVERHEAD
}
