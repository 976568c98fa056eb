//! The set of states met so far, which all threads add to without locks.
//!
//! It is an open-addressed index of four-byte slots over the [`Store`]. A slot holds an id, and in
//! the bits that the id leaves free, part of the state's hash. That part only saves most looks at
//! the wrong record: states are always compared whole.
//!
//! A large index is 54 to 76% full, so a state costs 8 bytes a word, 8 for its link, and 5.3 to 7.4
//! in the index. The index is rebuilt from the store, so the old and the new one never coexist.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use ahash::RandomState;
use rayon::prelude::*;

use crate::store::{Allotment, Halt, Id, Link, Store};
use crate::{Budget, Limit, Reservation};

const EMPTY: u32 = 0;
const MAX_LOAD_PERCENT: u64 = 76;
const FIRST_SLOTS: u64 = 1 << 13;
/// Below this size, rebuilding seldom matters more than wasting little.
const SMALL_SLOTS: u64 = 1 << 21;
/// How many slots are cleared between two looks at the budget.
const SLOTS_PER_STRIDE: usize = 1 << 20;

/// What came of offering a state to the table.
pub(crate) enum Offer {
    New(Id),
    /// Known, but not at so low a cost.
    Cheaper(Id),
    Known,
}

pub(crate) struct Table {
    pub(crate) store: Store,
    slots: Vec<AtomicU32>,
    /// The bits of a slot that hold its id, plus one.
    id_mask: u32,
    hasher: RandomState,
    memory: Reservation,
}

impl Table {
    /// A table with room for nothing yet.
    pub(crate) fn new(words: usize, budget: &Budget) -> Self {
        Self {
            store: Store::new(words, budget),
            slots: Vec::new(),
            id_mask: 0,
            // No result depends on the hashes, since states are visited in the order they were met.
            hasher: RandomState::new(),
            memory: Reservation::empty(budget),
        }
    }

    #[inline]
    pub(crate) fn hash(&self, state: impl Iterator<Item = u64>) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        state.for_each(|word| hasher.write_u64(word));
        hasher.finish()
    }

    /// Pulls the slots of these hashes into the cache. The loads do not wait for each other, so a
    /// batch pays for a few trips to memory instead of one each.
    pub(crate) fn warm(&self, hashes: &[u64]) {
        if !self.slots.is_empty() {
            black_box(hashes.iter().fold(0, |sum, &hash| sum ^ self.slots[self.home(hash)].load(Relaxed)));
        }
    }

    /// Stores the state, or lowers its cost. After a halt, nothing has changed.
    #[inline]
    pub(crate) fn offer(
        &self,
        state: &[u64],
        hash: u64,
        link: Link,
        allotment: &mut Allotment,
    ) -> Result<Offer, Halt> {
        if allotment.ids.is_empty() {
            self.store.allot(allotment)?;
        }
        let mut place = self.home(hash);
        loop {
            let slot = self.slots[place].load(Acquire);
            if slot == EMPTY {
                let id = Id(allotment.ids.start);
                let record = self.store.record(id);
                record.write(state, link);
                if self.occupy(place, hash, id) {
                    allotment.ids.start += 1;
                    return Ok(Offer::New(id));
                }
                // Another thread was quicker, perhaps with this very state: look at the slot again.
                record.vacate();
                continue;
            }
            if (slot ^ hash as u32) & !self.id_mask == 0 {
                let id = Id((slot & self.id_mask) - 1);
                let record = self.store.record(id);
                if record.holds(state) {
                    return Ok(if record.improve(link) { Offer::Cheaper(id) } else { Offer::Known });
                }
            }
            place = self.after(place);
        }
    }

    /// Makes room for more states. After a limit, only the store is of any use.
    pub(crate) fn grow(&mut self, budget: &Budget) -> Result<(), Limit> {
        let slots = match self.slots.len() as u64 {
            0 => FIRST_SLOTS,
            small @ ..SMALL_SLOTS => small * 2,
            large => large * 7 / 5,
        };
        let records = u32::try_from(slots * MAX_LOAD_PERCENT / 100).map_err(|_| Limit::Memory)?;
        self.memory.resize(slots * size_of::<AtomicU32>() as u64)?;
        self.store.allow(records as usize)?;
        self.id_mask = u32::MAX >> records.leading_zeros();

        let slots = slots as usize;
        self.slots = Vec::new();
        self.slots.reserve_exact(slots);
        while self.slots.len() < slots {
            budget.check()?;
            let stride = (0..SLOTS_PER_STRIDE.min(slots - self.slots.len())).into_par_iter();
            self.slots.par_extend(stride.with_min_len(1 << 16).map(|_| AtomicU32::new(EMPTY)));
        }
        (0..self.store.chunks_claimed()).into_par_iter().try_for_each_init(Vec::new, |hashes, chunk| {
            self.index_chunk(chunk, hashes);
            budget.check()
        })
    }

    fn index_chunk(&self, chunk: usize, hashes: &mut Vec<u64>) {
        let ids = self.store.ids_in(chunk).map(Id);
        let records = ids.clone().map(|id| self.store.record(id)).take_while(|record| !record.is_vacant());
        hashes.clear();
        hashes.extend(records.map(|record| self.hash(record.words())));
        self.warm(hashes);
        for (id, &hash) in ids.zip(hashes.iter()) {
            let mut place = self.home(hash);
            while self.slots[place].load(Relaxed) != EMPTY || !self.occupy(place, hash, id) {
                place = self.after(place);
            }
        }
    }

    /// Publishes a record, if the slot is still empty.
    #[inline]
    fn occupy(&self, place: usize, hash: u64, id: Id) -> bool {
        let slot = (hash as u32 & !self.id_mask) | (id.0 + 1);
        self.slots[place].compare_exchange(EMPTY, slot, Release, Relaxed).is_ok()
    }

    /// Scales the hash to the index, which therefore can have any size.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.slots.len() { 0 } else { place + 1 }
    }
}
