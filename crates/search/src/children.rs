//! States on their way into the table.
//!
//! Most children have been met before, and often just now, by the same moves in another order. A
//! trip to a large table costs far more than making a child, so each thread first checks a small
//! cache of its own, and takes only the rest to the table, many at a time.

use crate::budget::{Budget, Limit, Reservation};
use crate::prefetch::prefetch;
use crate::store::Link;

/// The cache grows with the table up to this size, which a core can keep close.
const MAX_CACHE_WORDS: usize = 1 << 16;
const SLOTS_PER_CACHE_WORD: usize = 32;

pub(crate) struct Children {
    words: Vec<u64>,
    hashes: Vec<u64>,
    links: Vec<Link>,
    /// How many states have been past the cache. They wait here if the table is full.
    checked: usize,
    /// A power of two of entries, each a cost and a state that was sent on at that cost.
    cache: Vec<u64>,
    cache_mask: usize,
    memory: Reservation,
}

impl Children {
    pub(crate) fn new(width: usize, budget: &Budget) -> Self {
        Self {
            words: Vec::new(),
            hashes: Vec::new(),
            links: Vec::new(),
            checked: 0,
            cache: vec![u64::MAX; width + 1],
            cache_mask: 0,
            memory: Reservation::empty(budget),
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, state: &[u64], hash: u64, link: Link) {
        prefetch(&self.cache[self.entry(hash, state.len())]);
        self.words.extend_from_slice(state);
        self.hashes.push(hash);
        self.links.push(link);
    }

    /// Drops the states that this thread has lately sent to the table at no higher cost.
    #[inline]
    pub(crate) fn drop_repeats(&mut self, width: usize) {
        let mut kept = self.checked;
        for i in self.checked..self.links.len() {
            let hash = self.hashes[i];
            let link = self.links[i];
            let start = self.entry(hash, width);
            let cost = u64::from(link.cost());
            let entry = &mut self.cache[start..][..=width];
            // Everything is copied either way: that beats a branch that goes either way at random.
            let mut is_repeat = std::mem::replace(&mut entry[0], cost) <= cost;
            for (offset, cached) in entry[1..].iter_mut().enumerate() {
                let word = self.words[i * width + offset];
                is_repeat &= std::mem::replace(cached, word) == word;
                self.words[kept * width + offset] = word;
            }
            self.hashes[kept] = hash;
            self.links[kept] = link;
            kept += usize::from(!is_repeat);
        }
        self.keep(kept, width);
    }

    /// How many words of states it holds.
    pub(crate) fn words(&self) -> usize {
        self.words.len()
    }

    pub(crate) fn hashes(&self) -> &[u64] {
        &self.hashes
    }

    #[inline]
    pub(crate) fn get(&self, index: usize, width: usize) -> (&[u64], Link) {
        (&self.words[index * width..][..width], self.links[index])
    }

    /// Empties the batch, sizes the cache for a table of this many slots, and accounts for both.
    pub(crate) fn reset(&mut self, width: usize, slots: usize) -> Result<(), Limit> {
        self.keep(0, width);
        let most_words = (slots / SLOTS_PER_CACHE_WORD).min(MAX_CACHE_WORDS);
        let entries = 1 << (most_words / (width + 1)).max(1).ilog2();
        let cache_words = entries * (width + 1);
        let words = cache_words + self.words.capacity() + self.hashes.capacity() + self.links.capacity();
        self.memory.resize(8 * words as u64)?;
        if cache_words != self.cache.len() {
            self.cache = vec![u64::MAX; cache_words];
            self.cache_mask = entries - 1;
        }
        Ok(())
    }

    #[inline]
    fn entry(&self, hash: u64, width: usize) -> usize {
        (hash as usize & self.cache_mask) * (width + 1)
    }

    #[inline]
    fn keep(&mut self, count: usize, width: usize) {
        self.checked = count;
        self.words.truncate(count * width);
        self.hashes.truncate(count);
        self.links.truncate(count);
    }
}
